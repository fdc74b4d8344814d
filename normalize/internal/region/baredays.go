package region

import (
	"slices"
	"strings"

	"kebiao/internal/notation"
	"kebiao/normalize/internal/lexicon"
)

// promoteBareDays reads 一 二 三 四 五 as weekdays in a sheet that names none
// in full. Periods are numbered in the same way, so only the likeliest line is taken.
func (s *sheet) promoteBareDays() {
	if slices.ContainsFunc(s.boxes, func(b *box) bool { return isDayLabel(b.label) }) {
		return
	}
	var best [][]*box
	bestScore := 0
	for _, v := range []view{{s, 0}, {s, 1}} {
		for row := range v.rows() {
			days, score := v.bareDays(row)
			// Across the top is the usual way round.
			if score > 0 && v.down == 0 {
				score++
			}
			if score > bestScore {
				best, bestScore = nil, score
			}
			if score == bestScore && score > 0 {
				best = append(best, days)
			}
		}
	}
	for _, b := range slices.Concat(best...) {
		day, _ := bareDay(b)
		b.label = &label{Coordinates: Coordinates{Days: []int{day}}}
	}
}

func bareDay(b *box) (int, bool) {
	first, _, _ := strings.Cut(b.text, "\n")
	return notation.ParseWeekday(first)
}

// bareDays returns the boxes of a row that count through a week, and how sure that is.
func (v view) bareDays(row int) (days []*box, score int) {
	last, most, headed := 0, 0, false
	for _, b := range v.starting(row, 0, v.cols()) {
		day, ok := bareDay(b)
		switch {
		case !ok && days == nil:
			name := lexicon.Squeeze(string(notation.Fold(b.text)))
			headed = name == "星期" || name == "周" || name == "礼拜"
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
	if above := v.at(row-1, v.left(days[0])); above != nil && above.label.field == lexicon.Day {
		headed = true
	} else if above != nil && above.label.Part == "上午" && !headed {
		// What 上午 heads are periods.
		return nil, 0
	}
	eighth := v.at(row, v.right(days[len(days)-1]))
	switch {
	case headed || slices.ContainsFunc(days, func(b *box) bool { return strings.HasPrefix(b.text, "日") }):
		return days, 6
	case notation.IsDigit(notation.Fold(days[0].text)[0]) || eighth != nil && eighth.label.numbered():
		return nil, 0
	case most == 5:
		return days, 4
	}
	return days, 2
}
