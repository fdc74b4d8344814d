package week

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"kebiao/ingest/internal/layout"
	"kebiao/ingest/internal/picture/lines"
	"kebiao/internal/notation"
)

// A label is the heading of a row.
type label struct {
	*lines.Line
	// number is set if the line is a period's number, and nothing else.
	number int
}

// withoutGlosses takes out of a column the lines such as (03,04小节) that stand close below a label.
func (f *Frame) withoutGlosses(column []*lines.Line) []*lines.Line {
	var labels []*lines.Line
	for _, l := range column {
		if n := len(labels) - 1; n >= 0 && l.Top-labels[n].Bottom < l.Size && l.Number() == 0 && !isClock(l) && wording(l) != wording(labels[n]) {
			f.glosses = append(f.glosses, l)
		} else {
			labels = append(labels, l)
		}
	}
	return labels
}

// wording returns a label without its numbers.
func wording(l *lines.Line) string {
	return string(slices.DeleteFunc(l.Folded(), func(r rune) bool {
		return notation.IsDigit(r) || strings.ContainsRune("一二三四五六七八九十-,、:", r)
	}))
}

func isClock(l *lines.Line) bool {
	_, n := notation.ScanClock([]rune(strings.TrimLeft(string(l.Folded()), "(-|")))
	return n > 0
}

// isPeriod reports whether a line names periods, perhaps with their times after them.
func isPeriod(l *lines.Line) bool {
	folded := l.Folded()
	for _, part := range []string{"上午", "下午", "晚上"} {
		folded = []rune(strings.TrimPrefix(string(folded), part))
	}
	if _, n := notation.ScanPeriods(folded); n > 0 {
		return true
	}
	if end := slices.IndexFunc(l.Chars, func(c lines.Char) bool { return c.Spaced }); end > 0 && end < len(folded) {
		if _, n := notation.ScanClock(folded[end:]); n > 0 {
			folded = folded[:end]
		}
	}
	_, n := notation.ScanBarePeriods(folded)
	return n > 0 && n == len(folded)
}

// namesRow reports whether a line names a row that has no number, such as 早读 or 午休.
func namesRow(l *lines.Line) bool {
	text := l.Text()
	return len(l.Chars) > 1 && len(l.Chars) <= 5 && strings.ContainsAny(text, "早午晚间操") && !slices.Contains([]string{"上午", "下午", "晚上", "时间"}, text)
}

func stacked(a, b layout.Box, em float64) bool { return a.Inset(-0.3*em).Intersect(b).Width() > 0 }

// findLabels finds the column of periods, or else of times, left of the first day.
func (f *Frame) findLabels() {
	first := f.days[0]
	var beside []*lines.Line
	for _, l := range slices.SortedStableFunc(slices.Values(f.text), byTop) {
		if l.Top > f.head.Bottom && l.Right < first.Left+0.3*f.em && l.CenterX() < f.xs[0] && l.Right > f.xs[0]-max(2*f.dayPitch(), 14*f.em) {
			beside = append(beside, l)
		}
	}
	column := f.longestColumn(beside, isPeriod)
	if clocks := f.rowsOfClocks(f.longestColumn(beside, isClock)); len(column) < 2 || 3*len(column) < len(clocks) {
		column = clocks
	}
	if column = f.withoutGlosses(column); len(column) < 2 {
		return
	}
	for _, l := range column {
		f.labels = append(f.labels, label{l, l.Number()})
	}
	f.dropStrayLabels()
	f.mendNumbers(beside)
	pitch, top, bottom := f.rowPitch(), f.labels[0].Top, f.labels[len(f.labels)-1].Bottom
	for _, l := range beside {
		if namesRow(l) && stacked(l.Box, column[0].Box, f.em) && l.Top > top-3*pitch && l.Top < bottom+2*pitch &&
			!slices.ContainsFunc(f.labels, func(o label) bool { return math.Abs(o.CenterY()-l.CenterY()) < 1.3*f.em }) {
			f.labels = append(f.labels, label{Line: l})
		}
	}
	slices.SortFunc(f.labels, func(a, b label) int { return byTop(a.Line, b.Line) })
}

// longestColumn returns the most lines of a kind that stand one above another.
func (f *Frame) longestColumn(text []*lines.Line, is func(*lines.Line) bool) []*lines.Line {
	candidates := slices.DeleteFunc(slices.Clone(text), func(l *lines.Line) bool { return !is(l) })
	var best []*lines.Line
	for _, c := range candidates {
		column := slices.DeleteFunc(slices.Clone(candidates), func(l *lines.Line) bool { return !stacked(l.Box, c.Box, f.em) })
		if len(column) > len(best) || len(column) == len(best) && c.Left > best[0].Right {
			best = column
		}
	}
	return best
}

// rowsOfClocks leaves out the ends that are printed close below their starts.
func (f *Frame) rowsOfClocks(clocks []*lines.Line) []*lines.Line {
	var starts []*lines.Line
	for i := 0; i < len(clocks); i++ {
		starts = append(starts, clocks[i])
		if i+1 < len(clocks) && len(clocks[i].Chars) < 8 && clocks[i+1].Top-clocks[i].Bottom < 1.2*clocks[i].Size {
			i++
		}
	}
	return starts
}

func (f *Frame) rowPitch() float64 {
	var pitches []float64
	for i, l := range f.labels[1:] {
		pitches = append(pitches, l.CenterY()-f.labels[i].CenterY())
	}
	return layout.Median(pitches)
}

// dropStrayLabels ends the column where its numbers stop counting up: a list
// below the timetable numbers its rows too.
func (f *Frame) dropStrayLabels() {
	pitch := f.rowPitch()
	for i := 2; i < len(f.labels); i++ {
		before, l := f.labels[i-1], f.labels[i]
		if gap := l.CenterY() - before.CenterY(); l.number > 0 && l.number <= before.number && gap > 1.8*pitch && before.number > 5 || gap > 6*pitch {
			f.labels = f.labels[:i]
		}
	}
}

// mendNumbers corrects a number that breaks the count, and supplies one that was missed.
func (f *Frame) mendNumbers(beside []*lines.Line) {
	for i := 1; i+1 < len(f.labels); i++ {
		if before := f.labels[i-1].number; before > 0 && f.labels[i+1].number == before+2 && f.labels[i].number != before+1 {
			f.labels[i].number = before + 1
			f.labels[i].Rewrite(strconv.Itoa(before+1), inferred)
		}
	}
	var pitches []float64
	for i, l := range f.labels[1:] {
		if before := f.labels[i]; before.number > 0 && l.number == before.number+1 {
			pitches = append(pitches, l.CenterY()-before.CenterY())
			before.Confirm()
			l.Confirm()
		}
	}
	if 2*len(pitches) < len(f.labels)-1 {
		return
	}
	pitch := layout.Median(pitches)
	for i := len(f.labels) - 1; i >= 0; i-- {
		l, above, wanted := f.labels[i], f.head.Bottom-0.4*pitch, f.labels[i].number-1
		if i > 0 {
			above = f.labels[i-1].CenterY()
		}
		if wanted < 1 || i > 0 && (f.labels[i-1].number == 0 || f.labels[i-1].number >= wanted) {
			continue
		}
		if missing := f.labelAbove(l, above, pitch, beside); missing != nil {
			missing.Rewrite(strconv.Itoa(wanted), inferred)
			f.labels = slices.Insert(f.labels, i, label{missing, wanted})
			i++
		}
	}
}

// labelAbove returns the line that should hold the number before a label's: a
// misread one, or a new one where there is room for its row.
func (f *Frame) labelAbove(l label, above, pitch float64, beside []*lines.Line) *lines.Line {
	for _, o := range slices.Backward(beside) {
		if len(o.Chars) <= 2 && !namesRow(o) && stacked(o.Box, l.Box, 0) && o.Bottom < l.Top && o.Top > max(above, l.Top-1.5*pitch) {
			o.Size = l.Size
			return o
		}
	}
	if l.CenterY()-above < 1.6*pitch {
		return nil
	}
	added := &lines.Line{Box: l.Box, Size: l.Size}
	added.Top, added.Bottom = l.Top-pitch, l.Bottom-pitch
	f.text = append(f.text, added)
	return added
}
