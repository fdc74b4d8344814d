package cell

import (
	"slices"

	"kebiao/normalize/internal/lexicon"
)

// meetings shares out the values of a course that meets more than once. They
// may be printed in turn (time, room, time, room) or side by side (times, then
// rooms). What a meeting lacks it has in common with the one before or after.
func meetings(values []value) [][]value {
	values, usual := cutUsual(crossDatesWithTimes(pairDaysWithPeriods(withoutSummary(values))))
	shared := shareOut(values, usual)
	for i := range shared {
		for _, v := range usual {
			if !hasRole(shared[i], v.role) {
				shared[i] = append(slices.Clip(shared[i]), v)
			}
		}
	}
	return shared
}

// shareOut does not lend one meeting's weeks or room to another if the course has usual ones.
func shareOut(values, usual []value) [][]value {
	var counts [lexicon.Roles]int
	most := 1
	for _, v := range values {
		if counts[v.role]++; saysWhen(v.role) || v.role == partOfDay {
			most = max(most, counts[v.role])
		}
	}
	if most == 1 {
		most = runsWithRooms(values)
	}
	if most == 1 {
		return [][]value{joinRepeats(values)}
	}
	values = splitWeeks(splitRooms(values, most, &counts), most, &counts)
	even := !slices.ContainsFunc(usual, func(v value) bool { return counts[v.role] != most })
	for role, n := range counts {
		// One parity among several ranges belongs to the range beside it.
		even = even && (n == 0 || n == most || n == 1 && (lexicon.Role(role) != lexicon.Parity || counts[lexicon.Weeks] < 2 && counts[lexicon.Periods] < 2))
	}
	if even {
		return dealOut(values, most, &counts)
	}
	// A column of rooms stands apart from the times, and has one for each.
	isListed := func(v value) bool { return v.role == lexicon.Room && v.inColumn }
	rooms := slices.DeleteFunc(slices.Clone(values), func(v value) bool { return !isListed(v) })
	if len(rooms) > 1 {
		if turns := inTurn(slices.DeleteFunc(slices.Clone(values), isListed), usual); len(rooms) == len(turns) {
			for i := range turns {
				turns[i] = append(turns[i], rooms[i])
			}
			return turns
		}
	}
	return inTurn(values, usual)
}

// hasRoomAmidTimes reports whether a course's only room stands after one of its times and before
// another. It may be the room of both, or the later may have none.
func hasRoomAmidTimes(values []value) bool {
	i := slices.IndexFunc(values, func(v value) bool { return v.role == lexicon.Room })
	return i > 0 && !values[i].inColumn && hasRole(values[:i], lexicon.Day) && hasRole(values[i+1:], lexicon.Day) && !hasRole(values[i+1:], lexicon.Room)
}

func hasRole(values []value, role lexicon.Role) bool {
	return slices.ContainsFunc(values, func(v value) bool { return v.role == role })
}

func saysWhen(role lexicon.Role) bool {
	switch role {
	case lexicon.Weeks, lexicon.Parity, lexicon.Day, lexicon.Date, lexicon.Periods, lexicon.Time:
		return true
	}
	return false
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
func inTurn(values []value, usual []value) [][]value {
	var turns [][]value
	for _, v := range values {
		if n := len(turns); n == 0 {
			turns = append(turns, nil)
		} else if hasRole(turns[n-1], v.role) {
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
			if !hasRole(turns[to], v.role) && v.role != lexicon.Parity && !hasRole(usual, v.role) {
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
