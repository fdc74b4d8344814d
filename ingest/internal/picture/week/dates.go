package week

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"kebiao/ingest/internal/layout"
	"kebiao/ingest/internal/picture/lines"
	"kebiao/internal/notation"
)

// A printedDate is the date beside a weekday. What it leaves out is 0.
type printedDate struct {
	*lines.Line
	notation.Date
}

func asDate(l *lines.Line) (notation.Date, bool) {
	text := string(l.Folded())
	if date, ok := notation.ParseDate(text); ok {
		return date, true
	}
	if date, n := notation.ScanShortDate(l.Folded()); n == len(l.Chars) {
		return date, true
	}
	if month, ok := strings.CutSuffix(text, "月"); ok {
		// Apps print the month in place of its first day.
		n, err := strconv.Atoi(month)
		return notation.Date{Month: n, Day: 1}, err == nil
	}
	n, err := strconv.Atoi(strings.TrimRight(text, "日号"))
	return notation.Date{Day: n}, err == nil && n >= 1 && n <= 31
}

// dateRow returns the line next above or below each day, if most of them are dates.
func (f *Frame) dateRow(side float64) []printedDate {
	row, found := make([]printedDate, len(f.days)), 0
	var middles []float64
	for _, l := range f.text {
		if away := side * (l.CenterY() - f.days[1].CenterY()) / f.days[1].Size; away > 0.6 && away < 2.6 && l.Right > f.days[0].Left {
			if _, ok := asDate(l); ok {
				middles = append(middles, l.CenterY())
			}
		}
	}
	middle, pitch := layout.Median(middles), f.dayPitch()
	for _, l := range f.text {
		i := slices.IndexFunc(f.days, func(d day) bool { return math.Abs(d.CenterX()-l.CenterX()) < 0.45*pitch })
		if i < 0 || math.Abs(l.CenterY()-middle) > 0.5*l.Size {
			continue
		}
		if row[i].Line != nil {
			return nil
		}
		row[i].Line = l
		if date, ok := asDate(l); ok {
			row[i].Date, found = date, found+1
		}
	}
	if 2*found <= len(f.days) {
		return nil
	}
	return row
}

// mendDates writes each day's date in full, from what the days and the month in
// the corner say together. Days of an unknown month are dropped: they would
// pass for periods.
func (f *Frame) mendDates() {
	f.head = f.days[0].Box
	for _, d := range f.days {
		f.head = f.head.Union(d.Box)
	}
	row := f.dateRow(1)
	if row == nil {
		row = f.dateRow(-1)
	}
	row = slices.Clip(row)
	for _, d := range row {
		if d.Line != nil {
			f.head = f.head.Union(d.Box)
		}
	}
	if row == nil || slices.ContainsFunc(row, func(d printedDate) bool { return d.Year != 0 }) {
		return
	}
	first, ok := firstDate(row, f.takeMonth())
	for i, d := range row {
		if date := first.AddDate(0, 0, i); ok && d.Line != nil {
			d.Rewrite(fmt.Sprintf("%d月%d日", date.Month(), date.Day()), inferred)
		} else if d.Month == 0 || d.Day == 1 {
			f.drop(func(l *lines.Line) bool { return l == d.Line })
		}
	}
}

// takeMonth removes the month from the corner and returns it, or 0.
func (f *Frame) takeMonth() int {
	em := f.days[0].Size
	corner := layout.Box{Left: f.head.Left - 1.5*f.dayPitch(), Top: f.head.Top - em, Right: f.head.Left, Bottom: f.head.Bottom + 0.3*em}
	var inside []*lines.Line
	text := ""
	for _, l := range slices.SortedStableFunc(slices.Values(f.text), byTop) {
		if corner.Contains(l.CenterX(), l.CenterY()) {
			inside, text = append(inside, l), text+l.Text()
		}
	}
	name := strings.TrimSuffix(text, "月")
	month, err := strconv.Atoi(name)
	if err != nil && name != text {
		month = lines.ParseNumber(name)
	}
	if month < 1 || month > 12 {
		return 0
	}
	f.drop(func(l *lines.Line) bool { return slices.Contains(inside, l) })
	return month
}

// firstDate returns the date of the first column that most of the dates agree with.
func firstDate(row []printedDate, month int) (time.Time, bool) {
	var best time.Time
	most, tied := 0, false
	// The year only says whether February has 29 days.
	for _, year := range []int{2001, 2004} {
		for first := time.Date(year, 1, 1, 0, 0, 0, 0, time.UTC); first.Year() == year; first = first.AddDate(0, 0, 1) {
			votes := 0
			if int(first.Month()) == month {
				votes++
			}
			for i, d := range row {
				date := first.AddDate(0, 0, i)
				if d.Day == date.Day() && d.Month == 0 {
					votes += 2
				} else if d.Day == date.Day() && d.Month == int(date.Month()) {
					votes += 3
				}
			}
			if votes > most {
				best, most, tied = first, votes, false
			} else if votes == most && first.Month() != best.Month() {
				tied = true
			}
		}
	}
	return best, !tied && most > len(row)+1
}
