package lines

import (
	"math"
	"strings"

	"kebiao/ingest/internal/ocr"
	"kebiao/internal/notation"
)

// skipped counts the marks among numbers, and at the end of a line, for which a
// reading has no character. Narrow ones are easily lost, and [12-17] becomes
// [2-17] with no sign of doubt.
func (s *sample) skipped(text ocr.Text) int {
	blobs, skipped := s.blobs(), 0
	place := func(i int) float64 { return float64(s.ink.box.Min.X) + text[i].Centre*float64(s.ink.W) }
	for start := 0; start <= len(text) && len(text) > 0; start++ {
		end, unread, digits := start, 0, false
		for ; end < len(text) && notation.FoldRune(text[end].Rune) < 0x80; end++ {
			digits, unread = digits || notation.IsDigit(text[end].Rune), unread-marksIn(text[end].Rune)
		}
		from, to := math.Inf(-1), math.Inf(1)
		if start > 0 {
			from = place(start-1) + 0.6*s.em
		}
		if end < len(text) {
			to = place(end) - 0.6*s.em
		}
		for _, b := range blobs {
			width := float64(b.Dx()) / s.em
			isIcon := width > 0.6 && float64(b.Max.X) < place(0) || width > 0.7 && float64(b.Min.X) > place(len(text)-1)
			if middle(b) > from && middle(b) < to && float64(b.Dy()) > 0.6*s.em && !isIcon {
				// Neighbours may touch.
				unread += max(1, int(width/0.55+0.3))
			}
		}
		if digits || start == len(text) {
			skipped += max(unread, 0)
		}
		start = end
	}
	return skipped
}

// marksIn returns the most tall marks of a digit's width that a character makes.
func marksIn(r rune) int {
	switch r = notation.FoldRune(r); {
	case strings.ContainsRune(" -,.", r):
		return 0
	case strings.ContainsRune("MWmw@%", r):
		return 2
	}
	return 1
}

// isTimeRange reports whether a text is two whole times, and so lacks nothing.
func isTimeRange(text ocr.Text) bool {
	folded := make([]rune, len(text))
	for i, c := range text {
		folded[i] = notation.FoldRune(c.Rune)
	}
	_, n := notation.ScanTimeRange(folded)
	return n == len(folded) && n == len("08:00-08:45")
}
