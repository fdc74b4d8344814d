package cell

import (
	"slices"
	"strings"

	"kebiao/internal/notation"
	"kebiao/normalize/internal/lexicon"
)

// meetings shares out the values of a course that meets more than once. They
// may be printed in turn (time, room, time, room) or side by side (times, then
// rooms). What a meeting lacks it has in common with the one before or after.
func meetings(values []value) [][]value {
	values = withoutSummary(values)
	var counts [lexicon.Roles]int
	most := 1
	for _, v := range values {
		if counts[v.role]++; saysWhen(v.role) {
			most = max(most, counts[v.role])
		}
	}
	if most == 1 {
		return [][]value{joinRepeats(values)}
	}
	values = splitRooms(values, most, &counts)
	even := true
	for role, n := range counts {
		// One parity among several ranges belongs to the range beside it.
		even = even && (n == 0 || n == most || n == 1 && (lexicon.Role(role) != lexicon.Parity || counts[lexicon.Weeks] < 2 && counts[lexicon.Periods] < 2))
	}
	if even {
		return dealOut(values, most, &counts)
	}
	return inTurn(values)
}

func saysWhen(role lexicon.Role) bool {
	switch role {
	case lexicon.Weeks, lexicon.Parity, lexicon.Day, lexicon.Date, lexicon.Periods, lexicon.Time:
		return true
	}
	return false
}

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

// joinRepeats makes one value of a single meeting's several teachers, rooms or classes.
func joinRepeats(values []value) []value {
	var joined []value
	for _, v := range values {
		i := slices.IndexFunc(joined, func(other value) bool { return other.role == v.role })
		switch {
		case i < 0:
			joined = append(joined, v)
		case lexicon.IsBlank(joined[i].folded):
			joined[i] = v
		case v.role == lexicon.StartTime:
			v.role = lexicon.EndTime
			joined = append(joined, v)
		case joined[i].raw != v.raw && !lexicon.IsBlank(v.folded):
			joined[i].raw += "、" + v.raw
			joined[i].unsure = joined[i].unsure || v.role == lexicon.Room && !v.sure
		}
	}
	return joined
}

// splitRooms parts "A101;B202" where there is a room for each meeting.
func splitRooms(values []value, meetings int, counts *[lexicon.Roles]int) []value {
	i := slices.IndexFunc(values, func(v value) bool { return v.role == lexicon.Room })
	if counts[lexicon.Room] != 1 {
		return values
	}
	for _, separators := range []string{";；", ";；,，", ";；,，/、", " "} {
		parts := splitList(values[i].raw, separators)
		if len(parts) != meetings || separators == " " && slices.ContainsFunc(parts, func(p string) bool { return lexicon.AsPlace(p) < lexicon.Certain }) {
			continue
		}
		rooms := make([]value, len(parts))
		for j, part := range parts {
			rooms[j] = value{role: lexicon.Room, raw: part, folded: string(notation.Fold(part))}
		}
		counts[lexicon.Room] = meetings
		return slices.Concat(values[:i], rooms, values[i+1:])
	}
	return values
}

// dealOut gives the nth value of each role to the nth meeting, and a sole value to all.
func dealOut(values []value, meetings int, counts *[lexicon.Roles]int) [][]value {
	dealt := make([][]value, meetings)
	var seen [lexicon.Roles]int
	for _, v := range values {
		for i := range dealt {
			if counts[v.role] == 1 || seen[v.role] == i {
				dealt[i] = append(dealt[i], v)
			}
		}
		seen[v.role]++
	}
	return dealt
}

// turnLength says how many of a turn's values stay in it when next repeats one. Those
// that punctuation binds more closely to next go with it: 周一1节；(单)周二3节.
func turnLength(turn []value, next value) int {
	for i := len(turn) - 1; i > 0 && turn[i].role != next.role; i-- {
		glued := i == len(turn)-1 && turn[i].role == lexicon.Parity && next.before <= looseJoint && turn[i].before >= spaceJoint
		if glued || turn[i].before >= unsureJoint && next.before < unsureJoint && saysWhen(turn[i].role) {
			return i
		}
	}
	return len(turn)
}

// inTurn begins a meeting wherever a role comes again.
func inTurn(values []value) [][]value {
	var turns [][]value
	has := func(turn []value, role lexicon.Role) bool {
		return slices.ContainsFunc(turn, func(v value) bool { return v.role == role })
	}
	for _, v := range values {
		if n := len(turns); n == 0 {
			turns = append(turns, nil)
		} else if has(turns[n-1], v.role) {
			kept := turnLength(turns[n-1], v)
			turns = append(turns, turns[n-1][kept:])
			turns[n-1] = turns[n-1][:kept:kept]
		}
		turns[len(turns)-1] = append(turns[len(turns)-1], v)
	}
	// A turn that names no time is a surplus room or teacher, which fits no meeting for sure.
	for i := len(turns) - 1; i > 0; i-- {
		if !slices.ContainsFunc(turns[i], func(v value) bool { return saysWhen(v.role) }) {
			turns[i-1] = joinRepeats(append(turns[i-1], turns[i]...))
			turns[i-1][0].unsure = true
			turns = slices.Delete(turns, i, i+1)
		}
	}
	inherit := func(to, from int) {
		for _, v := range turns[from] {
			if !has(turns[to], v.role) && v.role != lexicon.Parity {
				turns[to] = append(turns[to], v)
			}
		}
	}
	for i := 1; i < len(turns); i++ {
		inherit(i, i-1)
	}
	for i := len(turns) - 2; i >= 0; i-- {
		inherit(i, i+1)
	}
	return turns
}
