package lines

import (
	"image"
	"slices"
	"strings"

	"kebiao/ingest/internal/ocr"
	"kebiao/internal/notation"
)

// Characters of plain strokes carry the days, the periods and the levels of
// courses, and engines are worst at them: they turn 三 into E and lose count in
// III. The ink is a better witness.

// A blob is the box of a stretch of inked columns.
type blob = image.Rectangle

// blobs returns the strip's ink from the left, cut at each blank column.
func (s *sample) blobs() []blob {
	_, columns := s.ink.profiles(s.Rectangle)
	var list []blob
	for _, across := range spans(columns, 0) {
		b := image.Rect(s.Min.X+across.from, s.Min.Y, s.Min.X+across.to, s.Max.Y)
		rows, _ := s.ink.profiles(b)
		down := spans(rows, len(rows))[0]
		b.Min.Y, b.Max.Y = s.Min.Y+down.from, s.Min.Y+down.to
		list = append(list, b)
	}
	return list
}

func middle(b blob) float64 { return float64(b.Min.X+b.Max.X) / 2 }

func isFlat(r image.Rectangle) bool { return 4*r.Dy() <= r.Dx() }

// levelStrokes counts the strokes of a lone 一, 二 or 三, and is 0 for anything else.
func (s *sample) levelStrokes() int {
	if float64(s.Dx()) > 2*s.em || s.Dy() > s.Dx()+1 {
		return 0
	}
	// A thin stroke that falls between two rows of pixels is pale in both, so sums count here.
	rows := make([]int, s.ink.H)
	for y := range rows {
		for _, v := range s.ink.Row(y) {
			rows[y] += int(v)
		}
	}
	fullest := slices.Max(rows)
	for y := range rows {
		rows[y] -= fullest / 4
	}
	strokes := spans(rows, 0)
	if len(strokes) == 0 || len(strokes) > 3 || len(strokes) == 1 != (5*s.Dy() < 2*s.Dx()) {
		return 0
	}
	var widths []int
	for i, stroke := range strokes {
		columns := make([]int, s.ink.W)
		for y := stroke.from; y < stroke.to; y++ {
			for x, v := range s.ink.Row(y) {
				columns[x] += int(v)
			}
		}
		for x := range columns {
			columns[x] /= solid
		}
		parts := spans(columns, 0)
		// Ink between two strokes makes 工 or 王.
		if len(parts) != 1 || 10*stroke.length() > 3*s.Dx() || 5*parts[0].length() < 2*s.Dx() ||
			i > 0 && slices.Max(s.ink.Row((strokes[i-1].to+stroke.from-1)/2)) >= solid {
			return 0
		}
		widths = append(widths, parts[0].length())
	}
	// The strokes of = and of a menu's icon are equal.
	if n := len(widths); n > 1 && slices.Min(widths) == slices.Max(widths) || widths[0] > widths[n-1] {
		return 0
	}
	return len(widths)
}

// readStrokes reads the lone 一, 二 and 三, and returns the other samples. One
// stroke is a dash unless a 二 stands in its row or its column.
func readStrokes(samples []*sample) (rest []*sample) {
	counts := make([]int, len(samples))
	var twos []*sample
	for i, s := range samples {
		if counts[i] = s.levelStrokes(); counts[i] == 2 {
			twos = append(twos, s)
		}
	}
	for i, s := range samples {
		inLine := func(two *sample) bool {
			off := s.Min.Add(s.Max).Sub(two.Min).Sub(two.Max)
			return 4*abs(s.Dx()-two.Dx()) <= two.Dx() && min(abs(off.X), abs(off.Y)) < two.Dx()
		}
		switch {
		case counts[i] > 1 || counts[i] == 1 && slices.ContainsFunc(twos, inLine):
			s.text = ocr.Text{{Rune: []rune("一二三")[counts[i]-1], Centre: 0.5, Confidence: sure}}
		case counts[i] == 1:
			s.text = ocr.Text{{Rune: '-', Centre: 0.5, Confidence: sure}}
		default:
			rest = append(rest, s)
		}
	}
	return rest
}

// stackStrokes joins the strokes of a 二 or a 三 that is larger than the usual
// text, and the slices of a line of thin letters.
func stackStrokes(strips []Strip, em float64) []Strip {
	var joined []Strip
	for _, s := range strips {
		i := slices.IndexFunc(joined, func(above Strip) bool {
			both := above.Union(s.Rectangle)
			if sliced := float64(both.Dy()) < 1.1*em && both.Dy() <= above.Dy()+s.Dy()+1; sliced && 4*min(above.Dx(), s.Dx()) > 3*both.Dx() {
				return true
			}
			return (isFlat(above.Rectangle) || isFlat(s.Rectangle)) && float64(both.Dx()) < 2*em && both.Dy() <= both.Dx() &&
				2*min(above.Dx(), s.Dx()) > both.Dx() && 4*max(above.Dy(), s.Dy()) < 3*both.Dx()
		})
		if i < 0 {
			joined = append(joined, s)
		} else {
			joined[i] = joined[i].with(s)
		}
	}
	return joined
}

// isBar reports whether a blob could be a capital I without serifs.
func (s *sample) isBar(b blob, em float64) bool {
	rows, _ := s.ink.profiles(b)
	height := float64(b.Dy()) / em
	if height < 0.6 || height > 0.88 || float64(b.Dx()) > 0.2*em+1 || len(rows) < 3 {
		return false
	}
	thinnest := slices.Min(rows[1 : len(rows)-1])
	return thinnest > 0 && b.Dx() <= thinnest+1+thinnest/3
}

// readBars reads a lone II or III that the engine could not.
func (s *sample) readBars(em float64) {
	blobs := s.blobs()
	if len(blobs) < 2 || len(blobs) > 3 || float64(s.Dx()) > em || slices.ContainsFunc(blobs, func(b blob) bool { return !s.isBar(b, em) }) ||
		len(s.text) >= len(blobs) && weakest(s.text) >= sure && !strings.ContainsRune(barLike, s.text[0].Rune) {
		return
	}
	s.text = nil
	for _, b := range blobs {
		s.text = append(s.text, ocr.Char{Rune: 'I', Centre: (middle(b) - float64(s.ink.box.Min.X)) / float64(s.ink.W), Confidence: sure})
	}
}

const barLike = "Il|!"

// countBars gives a Roman numeral as many I as the ink has bars.
func (s *sample) countBars(l *Line, blobs []blob) {
	for start := 0; start < len(l.Chars); start++ {
		end := start
		for end < len(l.Chars) && strings.ContainsRune(barLike, l.Chars[end].Rune) {
			end++
		}
		inWord := func(i int) bool {
			return i >= 0 && i < len(l.Chars) && notation.IsLatin(l.Chars[i].Rune) && !strings.ContainsRune("VX", l.Chars[i].Rune)
		}
		if end == start || inWord(start-1) || inWord(end) {
			continue
		}
		from, to := l.Left, l.Right
		if start > 0 {
			from = l.Chars[start-1].Centre + 0.4*advance(l.Chars[start-1].Rune)*l.Size
		}
		if end < len(l.Chars) {
			to = l.Chars[end].Centre - 0.4*advance(notation.FoldRune(l.Chars[end].Rune))*l.Size
		}
		var bars []Char
		for _, b := range blobs {
			if middle(b) >= from && middle(b) <= to && s.isBar(b, l.Size) {
				bars = append(bars, Char{Char: ocr.Char{Rune: 'I', Centre: middle(b), Confidence: sure}})
			}
		}
		if len(bars) >= end-start && len(bars) <= 3 && (len(bars) > 1 || start > 0 && notation.IsHan(l.Chars[start-1].Rune)) {
			bars[0].Spaced = l.Chars[start].Spaced
			l.Chars, end = slices.Replace(l.Chars, start, end, bars...), start+len(bars)
		}
		start = end
	}
}
