package region

import (
	"slices"
	"strings"

	"kebiao/internal/notation"
	"kebiao/normalize/internal/lexicon"
)

// How sure it is that a line of numerals holds weekdays.
const (
	// countsToSeven is more often periods, since Sunday is 日.
	countsToSeven = 1
	countsToSix   = 3
	countsToFive  = 5
	namedAsDays   = 8
)

// promoteBareDays reads 一 二 三 四 五 as weekdays in a sheet that names none
// in full. Periods are numbered in the same way, so only the likeliest line is taken.
// It returns the first of the days if the other side of the grid was nearly as likely.
func (s *sheet) promoteBareDays() (unsure *box) {
	if slices.ContainsFunc(s.boxes, func(b *box) bool { return isDayLabel(b.label) }) {
		return nil
	}
	across, acrossScore := view{s, 0}.likeliestDays()
	days, downScore := view{s, 1}.likeliestDays()
	// Across the top is the usual way round.
	if acrossScore >= downScore {
		days = across
	}
	last := 0
	for _, b := range days {
		last, _ = bareDay(b, last)
		b.label = dayLabel(last)
	}
	if days != nil && acrossScore == downScore {
		return days[0]
	}
	return nil
}

// likeliestDays returns the boxes of the rows that score best as weekdays.
func (v view) likeliestDays() (best []*box, bestScore int) {
	var above []*box
	for row := range v.rows() {
		days, score := v.bareDays(row)
		// Numerals that count up under each day are its periods.
		if above != nil && changes(days) > changes(above) {
			score = 0
		}
		if above = days; score > bestScore {
			best, bestScore = nil, score
		}
		if score == bestScore && score > 0 {
			best = append(best, days...)
		}
	}
	return best, bestScore
}

// changes counts the boxes whose text differs from that of the one before.
func changes(boxes []*box) int {
	return len(slices.CompactFunc(slices.Clone(boxes), func(a, b *box) bool { return a.text == b.text }))
}

// bareDay reads 三 or 3 as Wednesday, and an initial such as T as the first day after last that has it.
func bareDay(b *box, last int) (int, bool) {
	if day, n := notation.ScanDayInitial([]rune(b.plain), last); n > 0 && n == len(b.plain) {
		return day, true
	}
	return notation.ParseWeekday(b.firstLine())
}

// bareDays returns the boxes of a row that count through a week, and how sure that is.
func (v view) bareDays(row int) (days []*box, score int) {
	last, most, headed := 0, 0, false
	for _, b := range v.starting(row, 0, v.cols()) {
		day, ok := bareDay(b, last)
		switch {
		case !ok && days == nil:
			headed = lexicon.Words("星期 周 礼拜").Has(b.plain)
		case !ok:
		case day == last || day == last%7+1 || day == 1 && last >= 5 || last == 0 && day == 7:
			days, last, most = append(days, b), day, max(most, day)
		default:
			return nil, 0
		}
	}
	if most < 5 || len(days) < 5 {
		return nil, 0
	}
	if side := v.at(v.bottom(days[0]), v.left(days[0])-1); v.down == 0 && side != nil && side.label.numbered() && !side.label.bare {
		// Beside a column of periods, the numerals can only be days.
		headed = true
	}
	if above := v.at(row-1, v.left(days[0])); above != nil && above.label.field == lexicon.Day {
		headed = true
	} else if above != nil && above.label.Part == "上午" && !headed {
		// What 上午 heads are periods.
		return nil, 0
	}
	eighth := v.at(row, v.right(days[len(days)-1]))
	timed := lane{boxes: v.starting(v.bottom(days[0]), v.left(days[0]), v.right(days[len(days)-1]))}.count(func(l *label) bool { return l.clocks != nil && l.rest == "" })
	switch {
	case headed || slices.ContainsFunc(days, func(b *box) bool { return strings.HasPrefix(b.text, "日") || notation.IsLatin(rune(b.text[0])) }):
		return days, namedAsDays
	case notation.IsDigit(notation.Fold(days[0].text)[0]) || eighth != nil && eighth.label.numbered() || timed == len(days):
		return nil, 0
	case most == 5:
		return days, countsToFive
	case most == 6:
		return days, countsToSix
	}
	return days, countsToSeven
}
