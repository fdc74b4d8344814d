package region

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"kebiao/internal/notation"
	"kebiao/normalize/internal/lexicon"
)

// restarts returns the rows at which the periods begin again.
func (a *axis) restarts() []int {
	rows, last := []int{a.from}, -1
	for _, s := range a.slots {
		if list := s.Periods.List; len(list) > 0 {
			if list[0] < last {
				rows = append(rows, s.from)
			}
			last = list[0]
		}
	}
	return rows
}

// governing returns the label of a lane that governs each row, from a.from on.
func (a *axis) governing(l lane) []*box {
	governs := make([]*box, a.to-a.from)
	restarts := a.restarts()
	// A label that is not merged may stand anywhere beside its run of periods.
	centred := len(restarts) == len(l.boxes) && len(restarts) > 1
	for i, b := range l.boxes {
		centred = centred && a.v.top(b) >= restarts[i] && (i+1 == len(restarts) || a.v.top(b) < restarts[i+1]) && a.v.bottom(b)-a.v.top(b) <= 3
	}
	centred = centred && len(a.slotsIn(a.from, a.v.top(l.boxes[0]))) > 0
	// Where 单 and 双 share out one period, they say nothing of the next.
	local := false
	for i := 1; i < len(l.boxes) && l.kind == weeksLane; i++ {
		local = local || len(a.slotsIn(a.v.top(l.boxes[i-1]), a.v.bottom(l.boxes[i]))) == 1
	}
	pitch := a.to
	for i, b := range l.boxes {
		from, to := max(a.v.top(b), a.from), a.to
		switch {
		case local:
			to = min(a.v.bottom(b), a.to)
		case centred && i+1 < len(restarts):
			from, to = restarts[i], restarts[i+1]
		case centred:
			from = restarts[i]
		case i+1 < len(l.boxes):
			to = a.v.top(l.boxes[i+1])
			pitch = min(pitch, to-from)
		case len(a.slots) == 0:
			to = min(max(a.v.bottom(b), from+pitch), a.to)
		}
		for row := from; row < to && b.label.field != lexicon.Note; row++ {
			governs[row-a.from] = b
		}
	}
	return governs
}

// divide makes the bands: a new one wherever the slot, the day, the owner or the weeks change.
// Banners holds what the rows across the whole grid announce.
func (a *axis) divide(banners map[int]Coordinates) {
	var lanes []lane
	var governs [][]*box
	for _, l := range a.lanes {
		switch l.kind {
		case fieldLane:
			for _, b := range l.boxes {
				for row := a.v.top(b); row < a.v.bottom(b); row++ {
					a.fields[row] = b.label.field
				}
			}
		case dayLane, ownerLane, gradeLane, weeksLane, subjectLane:
			lanes, governs = append(lanes, l), append(governs, a.governing(l))
		}
	}
	var current *band
	var slot *band
	var announced Coordinates
	last := make([]*box, len(lanes))
	for row := a.from; row < a.to; row++ {
		banner, isBanner := banners[row]
		if isBanner {
			announced.Part = ""
		}
		if banner.Weeks != nil {
			announced.Weeks = nil
		}
		announced = banner.with(announced)
		var here *band
		if slots := a.slotsIn(row, row+1); len(slots) > 0 {
			here = slots[0]
		}
		changed, governed := here != slot || current == nil || current.to != row, here != nil
		for i := range lanes {
			b := governs[i][row-a.from]
			changed, governed, last[i] = changed || b != last[i], governed || b != nil && len(a.slots) == 0, b
		}
		if slot = here; !governed || isBanner {
			continue
		}
		if changed {
			current = &band{labelEnd: row + 1}
			if here != nil {
				*current = *here
			}
			current.from, current.Coordinates = row, current.with(announced)
			for i, l := range lanes {
				current.adopt(l, last[i])
			}
			a.bands = append(a.bands, current)
		}
		current.to = row + 1
	}
	a.renumber()
}

func (s *band) adopt(l lane, b *box) {
	if b == nil {
		return
	}
	switch l.kind {
	case ownerLane:
		s.Owner, s.Weeks = cmp.Or(b.label.Owner, strings.Join(strings.Fields(b.firstLine()), " ")), cmp.Or(s.Weeks, b.label.Weeks)
		if lexicon.KnownField(l.head) == lexicon.Room {
			s.Room = s.Owner
		}
		// The owner may be a room, or have its own on a later line.
		for line := range strings.SplitSeq(b.text, "\n") {
			if lexicon.IsRoom(notation.Folded(line)) && !lexicon.IsOffice(line) && (line != b.firstLine() || lexicon.AsClass(notation.Folded(line)) == lexicon.Unlike && line[0] > unicode.MaxASCII) {
				s.Room = strings.TrimLeft(strings.TrimPrefix(withoutBrackets(line), "教室"), ":： ")
			}
		}
	case subjectLane:
		s.subject = b
	case gradeLane:
		s.Grade = b.label.Grade
	case weeksLane:
		if weeks, ok := notation.ParseWeeks(b.text); ok && b.label.Dates == nil {
			s.Weeks = &weeks
		}
	}
	if l.kind == dayLane || l.kind == weeksLane {
		s.Weeks, s.Room = cmp.Or(b.label.Weeks, s.Weeks), cmp.Or(b.label.Room, s.Room)
		if b.label.Days != nil {
			s.Days = b.label.Days
		}
		if b.label.Dates != nil {
			s.Dates = b.label.Dates
		}
	}
}

// sameRun reports whether two bands belong to one day of one timetable.
func (s *band) sameRun(other *band) bool {
	return s.Owner == other.Owner && s.Grade == other.Grade && slices.Equal(s.Days, other.Days) && slices.Equal(s.Dates, other.Dates) && s.Weeks == other.Weeks
}

func withoutBrackets(text string) string {
	if folded := notation.Folded(text); strings.HasPrefix(folded, "(") && strings.IndexByte(folded, ')') == len(folded)-1 {
		return strings.Trim(text, "()（）")
	}
	return text
}
