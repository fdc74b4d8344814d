package lines

import (
	"math"
	"slices"
	"strings"
	"unicode"

	"kebiao/ingest/internal/layout"
	"kebiao/ingest/internal/ocr"
	"kebiao/internal/notation"
)

// line places what was read on the ink that it was read from.
func (s *sample) line(usualEm float64) Line {
	l := Line{Box: layout.Box{Left: float64(s.Min.X), Top: float64(s.Min.Y), Right: float64(s.Max.X), Bottom: float64(s.Max.Y)}}
	l.incomplete = s.incomplete
	spaced := false
	for _, c := range s.text {
		if unicode.IsSpace(c.Rune) {
			spaced = len(l.Chars) > 0
			continue
		}
		c.Centre = float64(s.ink.box.Min.X) + c.Centre*float64(s.ink.W)
		l.Chars, spaced = append(l.Chars, Char{Char: c, Spaced: spaced}), false
	}
	if len(l.Chars) == 0 {
		return l
	}
	l.Size = sizeOf(&l, usualEm)
	blobs := s.blobs()
	s.countBars(&l, blobs)
	l.restoreMarks(blobs)
	l.Chars[0].Left, l.Chars[len(l.Chars)-1].Right = l.Left, l.Right
	for i := 1; i < len(l.Chars); i++ {
		l.divide(&l.Chars[i-1], &l.Chars[i], blobs)
	}
	return l
}

// restoreMarks adds the commas and dashes that the engine skipped: 1-8,10 must not become 1-810.
func (l *Line) restoreMarks(blobs []blob) {
	for _, mark := range blobs {
		middle, width := middle(mark), float64(mark.Dx())/l.Size
		next := slices.IndexFunc(l.Chars, func(c Char) bool { return c.Centre > middle })
		if next < 0 {
			next = len(l.Chars)
		}
		top, height := (float64(mark.Min.Y)-l.Top)/l.Height(), float64(mark.Dy())/l.Size
		before, after := Char{Char: ocr.Char{Centre: math.Inf(-1)}}, Char{Char: ocr.Char{Centre: math.Inf(1)}}
		if next > 0 {
			before = l.Chars[next-1]
		}
		if next < len(l.Chars) {
			after = l.Chars[next]
		}
		claims := func(c Char) bool { return strings.ContainsRune(",.、。;:_-·一二=~", notation.FoldRune(c.Rune)) }
		flat, r := height < 0.2 && top > 0.3 && top < 0.7, rune(0)
		// 一 fills its square, and a dash does not.
		for _, i := range [2]int{next - 1, next} {
			if i > 0 && i+1 < len(l.Chars) && l.Chars[i].Rune == '一' && flat && width < 0.7 && math.Abs(l.Chars[i].Centre-middle) < 0.3*l.Size {
				l.Chars[i].Rune = '-'
			}
		}
		switch {
		case claims(before) || claims(after):
		case flat && width > 0.7 && width < 1.1 && (notation.IsHan(before.Rune) || next == 0 && notation.IsHan(after.Rune)) && middle-before.Centre > 0.7*l.Size && after.Centre-middle > 0.7*l.Size:
			r = '一'
		case flat && width > 0.2 && notation.IsDigit(before.Rune) && notation.IsDigit(after.Rune),
			flat && width > 0.12 && width < 0.6 && (before.Rune == 0 || after.Rune == 0) && notation.IsDigit(before.Rune+after.Rune):
			r = '-'
		case top > 0.6 && width < 0.25 && height > 0.17 && height > 1.3*width && before.Rune != 0 && after.Rune != 0 && (!notation.IsHan(before.Rune) || !notation.IsHan(after.Rune)):
			r = ','
		}
		if r != 0 {
			l.Chars = slices.Insert(l.Chars, next, Char{Char: ocr.Char{Rune: r, Centre: middle, Confidence: sure}})
		}
	}
}

// sizeOf estimates the em from the height of the ink, and from the width where the characters are square.
func sizeOf(l *Line, usualEm float64) float64 {
	text, han, width := l.Text(), 0, 0.0
	for _, c := range l.Chars {
		if width += advance(c.Rune); notation.IsHan(c.Rune) {
			han++
		}
	}
	switch byHeight := l.Height() / hanHeight; {
	case han == len(l.Chars) && han > 1 && l.Width() < 1.15*width*byHeight:
		return l.Width() / (width - (1 - hanHeight))
	case strings.Trim(text, "一二-—") == "":
		return max(l.Width()/width/hanHeight, min(usualEm, 2*l.Width()))
	case han > 0 || strings.ContainsAny(text, "()[]（）@/gjpqy"):
		return byHeight
	}
	return l.Height() / 0.74
}

// divide settles where one character ends and the next begins. The engines
// often drop spaces, which show as gaps in the ink.
func (l *Line) divide(a, b *Char, blobs []blob) {
	cut := a.Centre + (b.Centre-a.Centre)*advance(a.Rune)/(advance(a.Rune)+advance(b.Rune))
	cut = min(max(cut, a.Left+0.5), l.Right)
	a.Right, b.Left = cut, cut
	from, to := cut, cut
	var sides []blob
	for i := 1; i < len(blobs); i++ {
		left, right := float64(blobs[i-1].Max.X), float64(blobs[i].Min.X)
		if middle := (left + right) / 2; middle > max(a.Centre, a.Left) && middle < b.Centre && right-left > to-from && left > a.Left {
			from, to, sides = left, right, blobs[i-1:i+1]
		}
	}
	b.Room = (to-from)/l.Size - bearing(a.Rune, true) - bearing(b.Rune, false)
	if notation.IsDigit(a.Rune) && notation.IsDigit(b.Rune) && sides != nil {
		// All digits take the same width, however much of it they ink.
		inked := func(b blob) float64 { return min(float64(b.Dx())/l.Size, 0.48) }
		b.Room = (to-from)/l.Size + (inked(sides[0])+inked(sides[1]))/2 - 0.56
	}
	if b.Spaced = b.Room > 0.2 || b.Spaced && b.Room > 0.05; b.Spaced {
		a.Right, b.Left = from, to
	}
	// Ink between two characters that is wider than both is a character that was skipped.
	if stride := (b.Centre - a.Centre - (to - from)) / l.Size; stride > (advance(a.Rune)+advance(b.Rune))/2+0.75 && meaningful(a.Rune) && meaningful(b.Rune) {
		b.Confidence = min(b.Confidence, Doubtful)
	}
}

// bearing returns the most room, in ems, that a character leaves free on one side.
func bearing(r rune, after bool) float64 {
	folded := notation.FoldRune(r)
	switch {
	case strings.ContainsRune(",.:;、。!?", folded) && after, strings.ContainsRune(")]】》”", folded) && after, strings.ContainsRune("([【《“", folded) && !after:
		return 0.7
	case strings.ContainsRune("ⅠⅡⅢ·", r):
		return 0.35
	case strings.ContainsRune("1Iil|.,:;-日目口曰卜自白月", folded):
		return 0.17
	}
	return 0.07
}

// Glyphs returns the lines as a page's glyphs. Sizes that are only noise away from the usual one become that.
func Glyphs(lines []*Line, usual float64) []layout.Glyph {
	var glyphs []layout.Glyph
	for _, l := range lines {
		size := l.Size
		if size > 0.7*usual && size < 1.3*usual {
			size = usual
		}
		for i, c := range l.Chars {
			g := layout.Glyph{Text: string(c.Rune), Size: size, Confidence: max(c.Confidence, 0.01), Starts: i == 0}
			if l.incomplete {
				g.Confidence = min(g.Confidence, Doubtful)
			}
			g.Box = layout.Box{Left: c.Left, Top: l.CenterY() - size/2, Right: c.Right, Bottom: l.CenterY() + size/2}
			if !meaningful(c.Rune) && (i == 0 || i+1 == len(l.Chars) || !notation.IsDigit(l.Chars[i-1].Rune) || !notation.IsDigit(l.Chars[i+1].Rune)) {
				// Doubt about punctuation matters only between numbers.
				g.Confidence = max(g.Confidence, sure)
			}
			if c.Spaced && i > 0 {
				space := g
				space.Text, space.Left, space.Right = " ", l.Chars[i-1].Right, c.Left
				glyphs = append(glyphs, space)
			}
			glyphs = append(glyphs, g)
		}
	}
	return glyphs
}

// UsualSize returns the size of the median character, or 0.
func UsualSize(lines []*Line) float64 {
	var sizes []float64
	for _, l := range lines {
		sizes = append(sizes, slices.Repeat([]float64{l.Size}, len(l.Chars))...)
	}
	return layout.Median(sizes)
}
