package lines

import (
	"fmt"
	"image"
	"math"
	"slices"
	"strings"
	"unicode"

	"kebiao/ingest/internal/ocr"
	"kebiao/ingest/internal/picture/raster"
	"kebiao/internal/notation"
)

// A sample is a strip's ink, and what was read from it.
type sample struct {
	Strip
	ink ink
	// em is the size of text that the strip is taken to have.
	em   float64
	text ocr.Text
	// twin is an earlier sample that looks the same.
	twin *sample
	// doubled is set to show the engine the ink twice over. It cannot tell which
	// way up a character or two stand, and reads 2 as N and 下 as F.
	doubled bool
	// incomplete is set if the text leaves out some of the ink.
	incomplete bool
}

// cropHeight is the height at which the engines read.
const cropHeight = 48

// The shares of a crop's height that an em takes. Time goes with the width, so
// the first reading is small; what it leaves unsure is read again larger.
const firstFill, secondFill = 0.68, 0.84

// sure is the confidence above which a second reading is not worth its time.
const sure = 0.9

// passable is the confidence of a character that raises no doubt, but yields to its context.
const passable = 0.85

// Read recognizes the strips, and leaves out those that are not text.
func Read(planes raster.Planes, strips []Strip, em float64, engine ocr.Engine) ([]*Line, error) {
	samples := make([]*sample, len(strips))
	raster.Each(len(strips), func(i int) { samples[i] = newSample(planes, strips[i], em) })
	distinct := withoutTwins(readStrokes(samples))
	if err := recognize(distinct, firstFill, engine, func(s *sample, read ocr.Text) { s.text = read }); err != nil {
		return nil, err
	}
	unsure := slices.DeleteFunc(distinct, (*sample).isSettled)
	for _, s := range unsure {
		s.doubled = float64(s.Dx()) < 2.1*s.em && (s.isLone() || weakest(s.text) < 0.8)
	}
	if err := recognize(unsure, secondFill, engine, (*sample).reread); err != nil {
		return nil, err
	}
	for _, s := range unsure {
		s.incomplete = s.skipped(s.text) > 0 && !isTimeRange(s.text)
	}
	var lines []*Line
	for _, s := range samples {
		if s.twin != nil {
			s.text, s.incomplete = s.twin.text, s.twin.incomplete
		}
		s.readBars(em)
		if l := s.line(em); s.isText(&l, em) {
			lines = append(lines, &l)
		}
	}
	return lines, nil
}

func (s *sample) isLone() bool { return len(s.text) <= 1 && float64(s.Dx()) < 1.2*s.em }

// isSettled reports whether a second reading would add nothing.
func (s *sample) isSettled() bool {
	switch {
	case s.isLone() && len(s.text) == 1 && notation.IsLatin(s.text[0].Rune):
		return false
	case !s.detected && mean(s.text) < 0.3:
		return true
	}
	return len(s.text) > 0 && weakest(s.text) >= sure && s.skipped(s.text) == 0
}

// reread takes in a second reading.
func (s *sample) reread(second ocr.Text) {
	if s.doubled {
		second = slices.DeleteFunc(second, func(c ocr.Char) bool { return c.Rune == ' ' })
		n := len(second) / 2
		once := second[:n]
		if n == 0 || !slices.EqualFunc(once, second[n:], func(a, b ocr.Char) bool { return alike(a.Rune, b.Rune) }) {
			return
		}
		for i := range once {
			once[i].Centre = min(once[i].Centre*(2+0.2*s.em/float64(s.ink.W)), 1)
			once[i].Confidence = max(once[i].Confidence, second[n+i].Confidence)
		}
		if weakest(once) >= sure || mean(once) > mean(s.text) {
			s.text = once
		}
		return
	}
	switch before, now := s.skipped(s.text), s.skipped(second); {
	case now < before && len(second) > len(s.text) && mean(second) > mean(s.text)-0.1:
		s.text = second
	case now <= before || len(second) >= len(s.text):
		s.text = reconcile(s.text, second)
	}
}

func newSample(planes raster.Planes, s Strip, em float64) *sample {
	own := float64(s.Dy()) / hanHeight
	if 3*s.Dy() < int(em) {
		own = em
	}
	// Digits and small letters are lower than their em.
	return &sample{Strip: s, ink: inkIn(planes, s.Inset(-1).Intersect(planes[0].Bounds())), em: min(max(own, em), 1.25*own)}
}

// withoutTwins returns the samples that must be read. Timetables repeat
// themselves, and a screen draws the same text in the same pixels.
func withoutTwins(samples []*sample) []*sample {
	var distinct []*sample
	bySize := map[image.Point][]*sample{}
	for _, s := range samples {
		size := s.ink.box.Size()
		if i := slices.IndexFunc(bySize[size], func(o *sample) bool { return s.ink.matches(o.ink) }); i >= 0 {
			s.twin = bySize[size][i]
			continue
		}
		bySize[size], distinct = append(bySize[size], s), append(distinct, s)
	}
	return distinct
}

// matches reports whether no pixel of two inks of one size differs by as much as a stroke would.
func (k ink) matches(other ink) bool {
	for i, v := range k.Pix {
		if abs(int(v)-int(other.Pix[i])) > 70 {
			return false
		}
	}
	return true
}

func recognize(samples []*sample, fill float64, engine ocr.Engine, keep func(*sample, ocr.Text)) error {
	if len(samples) == 0 {
		return nil
	}
	crops, margins := make([]*image.RGBA, len(samples)), make([]float64, len(samples))
	raster.Each(len(samples), func(i int) { crops[i], margins[i] = samples[i].crop(fill) })
	texts, err := engine.Recognize(crops)
	if err != nil {
		return err
	}
	if len(texts) != len(crops) {
		return fmt.Errorf("the recognizer answered %d of %d lines", len(texts), len(crops))
	}
	for i, s := range samples {
		text := slices.Clone(texts[i])
		for j := range text {
			c := &text[j]
			c.Centre = (c.Centre - margins[i]) / (1 - 2*margins[i])
			if alike(c.Rune, c.RunnerUp) {
				c.Confidence, c.RunnerUp, c.RunnerUpConfidence = min(c.Confidence+c.RunnerUpConfidence, 1), 0, 0
			}
			// With no rival, the engine only doubts that anything is there, which the ink shows.
			if notation.IsHan(c.Rune) && c.Confidence > 0.5 && c.RunnerUp != 0 && (c.RunnerUpConfidence < 0.015 || c.Rune == '一' && !notation.IsHan(c.RunnerUp) && !mayBeDash(text, j)) {
				c.Confidence = max(c.Confidence, passable)
			}
		}
		keep(s, text)
	}
	return nil
}

// mayBeDash reports whether a 一 stands inside a line where no number is expected, as in 体育－排球.
func mayBeDash(text ocr.Text, i int) bool {
	return i > 0 && i+1 < len(text) && !strings.ContainsRune("期周第@(（", text[i-1].Rune) && !strings.ContainsRune("教号区楼层年班节)）", text[i+1].Rune)
}

// alike reports whether two characters differ only in width or case.
func alike(a, b rune) bool {
	return unicode.ToLower(notation.FoldRune(a)) == unicode.ToLower(notation.FoldRune(b))
}

// crop draws the ink black on white, alone and with room around it. Margin is
// the share of the width that is left free at each end.
func (s *sample) crop(fill float64) (crop *image.RGBA, margin float64) {
	h := max(int(math.Round(s.em/fill)), s.ink.H)
	side := max(int(0.2*s.em), (h*2/3-s.ink.W)/2)
	starts := []int{side}
	if s.doubled {
		starts = append(starts, side+s.ink.W+int(0.2*s.em))
	}
	page := image.NewRGBA(image.Rect(0, 0, starts[len(starts)-1]+s.ink.W+side, h))
	for i := range page.Pix {
		page.Pix[i] = 255
	}
	for _, start := range starts {
		for y := range s.ink.H {
			out := page.Pix[page.PixOffset(start, y+(h-s.ink.H)/2):]
			for x, v := range s.ink.Row(y) {
				out[4*x], out[4*x+1], out[4*x+2] = 255-v, 255-v, 255-v
			}
		}
	}
	return raster.Resize(page, page.Rect, max(1, page.Rect.Dx()*cropHeight/h), cropHeight), float64(side) / float64(page.Rect.Dx())
}

func meaningful(r rune) bool { return unicode.IsLetter(r) || unicode.IsNumber(r) }

// weakest returns the least confidence of a letter or a digit.
func weakest(text ocr.Text) float64 {
	least := 1.0
	for _, c := range text {
		if meaningful(c.Rune) {
			least = min(least, c.Confidence)
		}
	}
	return least
}

func mean(text ocr.Text) float64 {
	sum := 0.0
	for _, c := range text {
		sum += c.Confidence
	}
	return sum / float64(max(len(text), 1))
}

// reconcile makes one text of two readings. Where they agree, each supports the other.
func reconcile(first, second ocr.Text) ocr.Text {
	visible := func(text ocr.Text) (at []int) {
		for i, c := range text {
			if c.Rune != ' ' {
				at = append(at, i)
			}
		}
		return at
	}
	mine, theirs := visible(first), visible(second)
	if len(mine) != len(theirs) {
		// A reading that skips a hard character looks surer than it is.
		if mean(second)+0.02*float64(len(theirs)-len(mine)) > mean(first) {
			return second
		}
		return first
	}
	for n, i := range mine {
		a, b := &first[i], second[theirs[n]]
		if alike(a.Rune, b.Rune) {
			a.Confidence = max(a.Confidence, b.Confidence)
			continue
		}
		if b.Confidence > a.Confidence {
			*a, b = b, *a
		}
		a.Confidence, a.RunnerUp, a.RunnerUpConfidence = a.Confidence*(1-b.Confidence/4), b.Rune, b.Confidence/2
	}
	return first
}

// isText tells text, even if it is hard to read, from icons and specks.
func (s *sample) isText(l *Line, em float64) bool {
	confidence := l.Confidence()
	switch {
	case !strings.ContainsFunc(l.Text(), meaningful):
		return confidence >= 0.5 && s.detected
	case len(l.Chars) == 1 && notation.IsLatin(l.Chars[0].Rune) && l.Height() < 0.58*em:
		return false
	case s.detected && l.Width() > 1.5*em:
		return true
	case s.detected:
		return confidence >= 0.5
	}
	return confidence >= 0.75
}
