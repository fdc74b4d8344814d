package cell

import (
	"slices"
	"strings"

	"kebiao/internal/notation"
	"kebiao/normalize/internal/lexicon"
)

// This file readies a course's values to be shared out among its meetings.

// withoutSummary drops the first weeks of a course if they only sum up the others: they are its
// length, as in "(2周)/17-18周", or the whole of the shares that follow in brackets.
func withoutSummary(values []value) []value {
	first := slices.IndexFunc(values, func(v value) bool { return v.role == lexicon.Weeks })
	if first < 0 {
		return values
	}
	var later []int
	shares, bracketed := 0, true
	for _, v := range values[first+1:] {
		if v.role == lexicon.Weeks {
			later, shares, bracketed = append(later, v.when.weeks.List...), shares+1, bracketed && v.bracketed
		}
	}
	slices.Sort(later)
	summary := values[first].when.weeks.List
	isLength := values[first].bracketed && shares == 1 && !bracketed && len(summary) == 1 && summary[0] == len(later) && !strings.Contains(values[first].folded, "第") ||
		shares > 0 && values[first].bracketed && values[first+1].role == lexicon.Weeks && len(summary) == 1 && summary[0] == len(values[first+1].when.weeks.List)
	if isLength || shares > 1 && bracketed && slices.Equal(summary, later) {
		return slices.Delete(values, first, first+1)
	}
	return values
}

// cutUsual takes out the one value of a column of weeks or of rooms, where some of the times have their own.
func cutUsual(values []value) (rest, usual []value) {
	times := 0
	for _, v := range values {
		if v.role == lexicon.Day {
			times++
		}
	}
	for _, role := range []lexicon.Role{lexicon.Weeks, lexicon.Room} {
		inColumn := func(v value) bool { return v.role == role && v.inColumn }
		inTimes := func(v value) bool {
			return v.role == role && !v.inColumn && (v.when.weeks.List != nil || role == lexicon.Room && v.bracketed && times > 1)
		}
		if i := slices.IndexFunc(values, inColumn); i >= 0 && !slices.ContainsFunc(values[i+1:], inColumn) && slices.ContainsFunc(values, inTimes) {
			usual, values = append(usual, values[i]), slices.Concat(values[:i], values[i+1:])
		}
	}
	return values, usual
}

// runsWithRooms counts the parts of "1-8;9-16" if the column of rooms has as many, and otherwise returns 1.
func runsWithRooms(values []value) int {
	parts := func(role lexicon.Role) int {
		if i := slices.IndexFunc(values, func(v value) bool { return v.role == role && v.inColumn }); i >= 0 {
			return len(splitList(values[i].folded, ";"))
		}
		return 0
	}
	if n := parts(lexicon.Weeks); n > 1 && n == parts(lexicon.Room) {
		return n
	}
	return 1
}

// pairDaysWithPeriods parts a column's 一、三 and the next column's 1-2、3-4 into a day and a range for each meeting.
func pairDaysWithPeriods(values []value) []value {
	var days []int
	var ranges, lines []string
	var rest []value
	// A parity straight after a range goes with it.
	parities := map[int]value{}
	for i, v := range values {
		switch {
		case v.role == lexicon.Parity && i > 0 && values[i-1].role == lexicon.Periods && values[i-1].inColumn && v.before < spaceJoint:
			parities[len(ranges)-1] = v
		case v.role == lexicon.Day && v.inColumn:
			days = append(days, v.when.days...)
		case v.role == lexicon.Periods && v.inColumn:
			ranges, lines = append(ranges, splitList(v.folded, ",、;/")...), append(lines, v.folded)
		default:
			rest = append(rest, v)
		}
	}
	if len(lines) == len(days) && len(parities) == 0 {
		ranges = lines
	}
	if len(days) < 2 || len(ranges) != len(days) || len(values)-len(rest) == 2*len(days) && len(parities) == 0 {
		return values
	}
	var pairs []value
	for i, text := range ranges {
		periods, _ := notation.ParsePeriods(text)
		if periods.List == nil || len(periods.List) < 2 && len(lines) < len(days) {
			return values
		}
		pairs = append(pairs, value{role: lexicon.Day, folded: text, when: when{days: days[i : i+1]}}, value{role: lexicon.Periods, folded: text, when: when{periods: periods}})
		if parity, ok := parities[i]; ok {
			pairs = append(pairs, parity)
		}
	}
	return append(pairs, rest...)
}

// crossDatesWithTimes gives each of a column's dates all of another column's times, where they are not one for one.
func crossDatesWithTimes(values []value) []value {
	const mostMeetings = 200
	var dates, times, rest []value
	for _, v := range values {
		switch {
		case v.role == lexicon.Date && times == nil:
			dates = append(dates, v)
		case v.role == lexicon.Time:
			times = append(times, v)
		case saysWhen(v.role) && (v.role != lexicon.Day || hasRole(rest, v.role)):
			return values
		default:
			rest = append(rest, v)
		}
	}
	if min(len(dates), len(times)) < 2 || len(dates) == len(times) || len(dates)*len(times) > mostMeetings {
		return values
	}
	var crossed []value
	for _, date := range dates {
		for _, time := range times {
			crossed = append(crossed, date, time)
		}
	}
	return append(crossed, rest...)
}

// splitWeeks parts a column's "1-8;9-16" where there are weeks for each meeting.
func splitWeeks(values []value, meetings int, counts *[lexicon.Roles]int) []value {
	i := slices.IndexFunc(values, func(v value) bool { return v.role == lexicon.Weeks && v.inColumn })
	if i < 0 || counts[lexicon.Weeks] != 1 {
		return values
	}
	var shares []value
	for _, text := range splitList(values[i].folded, ";/") {
		if weeks, ok := notation.ParseWeeks(text); ok {
			shares = append(shares, value{role: lexicon.Weeks, folded: text, when: when{weeks: weeks}})
		}
	}
	if len(shares) != meetings {
		return values
	}
	counts[lexicon.Weeks] = meetings
	return slices.Concat(values[:i], shares, values[i+1:])
}

// splitRooms parts "A101;B202" where there is a room for each meeting.
func splitRooms(values []value, meetings int, counts *[lexicon.Roles]int) []value {
	i := slices.IndexFunc(values, func(v value) bool { return v.role == lexicon.Room })
	if counts[lexicon.Room] != 1 {
		return values
	}
	for _, separators := range []string{";；", ";；,，", ";；,，/、", " "} {
		parts := splitList(values[i].raw, separators)
		// A meeting with no room may keep its place: A101;;B202.
		if places := strings.Split(strings.ReplaceAll(values[i].raw, "；", ";"), ";"); len(places) == meetings {
			parts = places
		}
		if len(parts) != meetings || separators == " " && slices.ContainsFunc(parts, func(p string) bool { return lexicon.AsPlace(p) < lexicon.Certain }) {
			continue
		}
		rooms := make([]value, len(parts))
		for j, part := range parts {
			rooms[j] = value{role: lexicon.Room, raw: part, folded: notation.Folded(part), inColumn: values[i].inColumn}
		}
		counts[lexicon.Room] = meetings
		return slices.Concat(values[:i], rooms, values[i+1:])
	}
	return values
}
