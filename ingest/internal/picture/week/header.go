// Package week finds the frame of a week in a picture: the row of weekdays and
// the column of periods. The labels count up, which mends those that were
// misread, and they give the rows and columns where no rules do.
package week

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"kebiao/ingest/internal/layout"
	"kebiao/ingest/internal/picture/lines"
	"kebiao/internal/notation"
)

// inferred is the confidence of a label that follows from its neighbours.
const inferred = 0.95

var dayNames = []rune("一二三四五六日")

// A day is the heading of a column.
type day struct {
	*lines.Line
	// number runs from 1 for Monday.
	number int
	bare   bool
}

// asDay reads a line as a weekday, which may have a date beside it.
func asDay(l *lines.Line) (day, bool) {
	folded := l.Folded()
	if n := slices.Index(dayNames, folded[0]) + 1; len(folded) == 1 {
		return day{l, n, true}, n > 0
	}
	for i := range folded {
		if number, n := notation.ScanWeekday(folded[i:]); n > 0 {
			rest := string(folded[:i]) + string(folded[i+n:])
			return day{l, number, false}, strings.Trim(rest, "0123456789/-.()月日今天") == "" || !strings.ContainsFunc(rest, func(r rune) bool { return !notation.IsLatin(r) })
		}
	}
	return day{}, false
}

// splitDays cuts up the lines in which several headings have run together.
func splitDays(text []*lines.Line) []*lines.Line {
	var split []*lines.Line
	for _, l := range text {
		folded := l.Folded()
		var starts []int
		for i := 0; i < len(folded); i++ {
			if _, n := notation.ScanWeekday(folded[i:]); n > 0 && (i+n == len(folded) || l.Chars[i+n].Spaced) {
				starts, i = append(starts, i), i+n-1
			}
		}
		if len(starts) < 2 || len(folded) > 4*len(starts) {
			split = append(split, l)
			continue
		}
		for cuts := slices.Compact(slices.Concat([]int{0}, starts, []int{len(folded)})); len(cuts) > 1; cuts = cuts[1:] {
			part := l.Part(cuts[0], cuts[1])
			split = append(split, &part)
		}
	}
	return split
}

func level(a, b layout.Box) bool {
	return math.Abs(a.CenterY()-b.CenterY()) < 0.6*max(a.Height(), b.Height())
}

func byLeft(a, b *lines.Line) int { return cmp.Compare(a.Left, b.Left) }

func byTop(a, b *lines.Line) int { return cmp.Compare(a.CenterY(), b.CenterY()) }

// headers returns the rows that count through one week.
func headers(text []*lines.Line) [][]day {
	var days []day
	for _, l := range slices.SortedStableFunc(slices.Values(text), byTop) {
		if d, ok := asDay(l); ok {
			days = append(days, d)
		}
	}
	var rows [][]day
	for len(days) > 0 {
		n := 1
		for n < len(days) && days[n].CenterY()-days[n-1].CenterY() < 0.6*days[n].Size {
			n++
		}
		row := slices.SortedFunc(slices.Values(days[:n]), func(a, b day) int { return byLeft(a.Line, b.Line) })
		if chain := countingChain(row); len(chain) >= 3 && len(chain) >= n-2 && (len(chain) > 3 || !chain[0].bare || evenness(chain) > 0.9) {
			rows = append(rows, chain)
		}
		days = days[n:]
	}
	return rows
}

// countingChain returns the most days of a row that follow each other within a
// week, which may start on Sunday. Of equal chains it takes the most evenly spaced.
func countingChain(row []day) []day {
	if len(row) > 9 {
		return nil
	}
	var best []day
	evenest := 0.0
	for subset := 1; subset < 1<<len(row); subset++ {
		var chain []day
		for i, d := range row {
			if subset>>i&1 == 1 {
				chain = append(chain, d)
			}
		}
		total := 0
		for i := 1; i < len(chain); i++ {
			total += daysBetween(chain[i-1], chain[i])
		}
		if even := evenness(chain); total < 7 && (len(chain) > len(best) || len(chain) == len(best) && even > evenest) {
			best, evenest = chain, even
		}
	}
	return best
}

// evenness is the narrowest column's share of the widest.
func evenness(chain []day) float64 {
	narrowest, widest := math.Inf(1), 0.0
	for i := 1; i < len(chain); i++ {
		pitch := (chain[i].CenterX() - chain[i-1].CenterX()) / float64(daysBetween(chain[i-1], chain[i]))
		narrowest, widest = min(narrowest, pitch), max(widest, pitch)
	}
	return narrowest / widest
}

// daysRunDown reports whether weekdays that are spelled out stand one above another.
func daysRunDown(text []*lines.Line) bool {
	var days []day
	for _, l := range text {
		if d, ok := asDay(l); ok && !d.bare {
			days = append(days, d)
		}
	}
	return slices.ContainsFunc(days, func(first day) bool {
		seen := map[int]bool{}
		for _, d := range days {
			if stacked(d.Box, first.Box, 0) {
				seen[d.number] = true
			}
		}
		return len(seen) >= 3
	})
}

// daysBetween counts from 1 to 7.
func daysBetween(a, b day) int { return (b.number-a.number+6)%7 + 1 }

func (f *Frame) dayPitch() float64 {
	var pitches []float64
	for i, d := range f.days[1:] {
		pitches = append(pitches, (d.CenterX()-f.days[i].CenterX())/float64(daysBetween(f.days[i], d)))
	}
	return layout.Median(pitches)
}

// mendDays fills in the weekdays that were misread or missed, and spells out bare ones.
func (f *Frame) mendDays() {
	pitch, bare := f.dayPitch(), f.days[1].bare
	for i := 0; i+1 < len(f.days); i++ {
		a, b := f.days[i], f.days[i+1]
		step := daysBetween(a, b)
		if step == 1 {
			continue
		}
		stride := (b.CenterX() - a.CenterX()) / float64(step)
		if l := f.headingNear(a, stride); l != nil || math.Abs(stride-pitch) < 0.15*pitch {
			f.days = slices.Insert(f.days, i+1, f.setDay(l, a, stride, a.number%7+1))
		}
	}
	for len(f.days) < 7 {
		first, last := f.days[0], f.days[len(f.days)-1]
		before, after := f.headingNear(first, -pitch), f.headingNear(last, pitch)
		// The few strokes of bare days are easily missed.
		missed := before == nil && first.number > 1 && first.number < 7 && (bare && first.Left > pitch || f.hasLessons(first, -pitch))
		if missed || couldBeDay(before, bare) && (first.number > 1 || strings.Contains(before.Text(), "今")) {
			f.days = slices.Insert(f.days, 0, f.setDay(before, first, -pitch, (first.number+5)%7+1))
			continue
		}
		if !couldBeDay(after, bare) && (after != nil || last.number == 7 || !f.hasLessons(last, pitch)) {
			break
		}
		f.days = append(f.days, f.setDay(after, last, pitch, last.number%7+1))
	}
	for _, d := range f.days {
		if d.bare || len(d.Chars) == 2 && notation.IsDigit(d.Chars[1].Rune) {
			d.Rewrite("周"+string(dayNames[d.number-1]), inferred)
		}
		// A date beside the day is not borne out by the count.
		if len(d.Chars) <= 3 {
			d.Confirm()
		}
	}
}

// hasLessons reports whether words that are no labels stand below the place a stride from a day.
func (f *Frame) hasLessons(d day, stride float64) bool {
	words := 0
	for _, l := range f.text {
		if l.Top > d.Bottom && math.Abs(l.CenterX()-d.CenterX()-stride) < 0.4*math.Abs(stride) {
			if isPeriod(l) || isClock(l) {
				words -= 2
			} else if len(l.Chars) > 1 && notation.IsHan(l.Chars[0].Rune) && !namesRow(l) {
				words++
			}
		}
	}
	// A menu may stand beside the week, but it does not keep to the columns' width.
	return words >= 2 && evenness(f.days) > 0.9 && d.CenterX()+1.4*stride > 0 && d.CenterX()+1.4*stride < float64(f.planes[0].W)
}

func couldBeDay(l *lines.Line, bare bool) bool {
	if l == nil || len(l.Chars) > 3 || strings.ContainsAny(l.Text(), "次数节/") {
		return false
	}
	text := l.Text()
	return strings.ContainsAny(text, "周星今") || bare && len(l.Chars) == 1 && !strings.ContainsAny(text, "月0123456789")
}

// headingNear returns the line that stands about a stride from a day, or nil.
func (f *Frame) headingNear(d day, stride float64) *lines.Line {
	for _, l := range f.text {
		if level(l.Box, d.Box) && math.Abs(l.CenterX()-d.CenterX()-stride) < 0.35*math.Abs(stride) {
			return l
		}
	}
	return nil
}

// setDay writes a weekday over a line, or over a new one a stride from another day.
func (f *Frame) setDay(l *lines.Line, beside day, stride float64, number int) day {
	if l == nil {
		l = &lines.Line{Box: beside.Box}
		l.Left, l.Right = l.Left+stride, l.Right+stride
		f.text = append(f.text, l)
	}
	l.Top, l.Bottom, l.Size = beside.Top, beside.Bottom, beside.Size
	l.Rewrite("周"+string(dayNames[number-1]), inferred)
	return day{Line: l, number: number}
}
