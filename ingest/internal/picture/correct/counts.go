package correct

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"kebiao/ingest/internal/picture/lines"
	"kebiao/internal/notation"
)

// mendCounts goes through the rows and columns of lone numbers. Those that
// count up bear each other out, and say what an unreadable one among them is.
func mendCounts(text []*lines.Line) {
	lone := slices.DeleteFunc(slices.Clone(text), func(l *lines.Line) bool { return len(l.Chars) > 1 && l.Number() == 0 })
	x, y := func(l *lines.Line) float64 { return l.CenterX() }, func(l *lines.Line) float64 { return l.CenterY() }
	for _, way := range [][2]func(*lines.Line) float64{{x, y}, {y, x}} {
		across, along := way[0], way[1]
		slices.SortStableFunc(lone, func(a, b *lines.Line) int { return cmp.Compare(across(a), across(b)) })
		for rest := lone; len(rest) > 0; {
			n := 1
			for n < len(rest) && across(rest[n])-across(rest[n-1]) < 0.4*rest[n].Size {
				n++
			}
			series := slices.SortedFunc(slices.Values(rest[:n]), func(a, b *lines.Line) int { return cmp.Compare(along(a), along(b)) })
			mendCount(series, along)
			rest = rest[n:]
		}
	}
}

func mendCount(series []*lines.Line, along func(*lines.Line) float64) {
	for i, l := range series {
		for _, pair := range [][2]int{{i - 1, i + 1}, {i - 2, i - 1}, {i + 1, i + 2}} {
			if pair[0] < 0 || pair[1] >= len(series) {
				continue
			}
			a, b := series[pair[0]], series[pair[1]]
			wanted := a.Number() + i - pair[0]
			if a.Number() == 0 || b.Number()-a.Number() != pair[1]-pair[0] || wanted < 1 {
				continue
			}
			pitch := (along(b) - along(a)) / float64(pair[1]-pair[0])
			inPlace := math.Abs(along(a)+float64(i-pair[0])*pitch-along(l)) < 0.5*pitch
			if l.Number() == wanted {
				l.Confirm()
			} else if l.Number() == 0 && inPlace && (notation.IsLatin(l.Chars[0].Rune) || l.Confidence() < 0.6) {
				written := strconv.Itoa(wanted)
				if notation.IsHan(a.Chars[0].Rune) {
					written = lines.HanNumber(wanted)
				}
				l.Size = a.Size
				l.Rewrite(written, unsure)
			}
		}
	}
}
