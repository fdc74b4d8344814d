package region

import (
	"slices"
	"strconv"

	"kebiao/normalize/internal/lexicon"
)

// findRangeEnds finds the pairs of columns that give the two ends of periods, of weeks or of dates.
func (v listBody) findRangeEnds(cs columns) {
	for i := 1; i < len(cs); i++ {
		start, end := &cs[i-1], &cs[i]
		head := lexicon.Reduce(start.head.text)
		bounds := lexicon.Words("始 起 开课 start from").Within(head) && lexicon.Words("结 止 终 end to").Within(lexicon.Reduce(end.head.text))
		// Under one header, or after one that says it is a start, the second number is an end unless it is called something else.
		free := start.head == end.head || bounds || lexicon.Words("始 起").Within(head) && end.head.label.field == lexicon.NoRole
		switch {
		case bounds && v.most(start.at, (*box).givesDate) && v.most(end.at, (*box).givesDate):
			if !cs.has(lexicon.Weeks, lexicon.FirstWeek, lexicon.Date) {
				start.role, start.until = lexicon.Date, end.at
			} else {
				start.role = lexicon.Ignored
			}
			end.role = lexicon.Ignored
		case bounds && v.most(start.at, (*box).givesOneWeek) && v.most(end.at, (*box).givesOneWeek):
			start.role, end.role = lexicon.FirstWeek, lexicon.LastWeek
		case !v.most(start.at, (*box).isNumber) || !v.most(end.at, (*box).isNumber):
		case start.role == lexicon.Periods && free && !cs.has(lexicon.LastPeriod, lexicon.PeriodCount), start.role == lexicon.StartTime && end.role == lexicon.EndTime && !cs.has(lexicon.Periods):
			if start.role, end.role = lexicon.Periods, lexicon.LastPeriod; v.fallsBelow(start.at, end.at) {
				end.role = lexicon.PeriodCount
			}
		case start.role == lexicon.Periods && lexicon.Words("始 起").Within(head) && end.head.plain == "课时" && !cs.has(lexicon.LastPeriod, lexicon.PeriodCount) && v.most(end.at, (*box).isOneDigit):
			end.role = lexicon.PeriodCount
		case cs.has(lexicon.LastWeek, lexicon.WeekCount):
		case start.role == lexicon.FirstWeek && end.role == lexicon.Weeks:
			end.role = lexicon.WeekCount
		case (start.role == lexicon.Weeks || start.role == lexicon.FirstWeek) && free:
			if start.role, end.role = lexicon.FirstWeek, lexicon.LastWeek; v.fallsBelow(start.at, end.at) {
				end.role = lexicon.WeekCount
			}
		}
	}
}

func (b *box) givesOneWeek() bool {
	return b.givesWeeks() && len(b.label.Weeks.List) == 1 && b.label.Days == nil && b.hasDigit()
}

// fallsBelow reports whether some row's second number is less than its first, and so is a count.
func (v listBody) fallsBelow(start, end int) bool {
	return slices.ContainsFunc(v.cells(end), func(b *box) bool {
		other := v.at(v.top(b), start)
		if other == nil {
			return false
		}
		first, _ := strconv.Atoi(other.text)
		second, err := strconv.Atoi(b.text)
		return err == nil && second < first
	})
}
