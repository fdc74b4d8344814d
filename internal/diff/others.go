package diff

import (
	"slices"

	"kebiao/internal/roster"
	"kebiao/schedule"
)

// pairUp matches items by each test in turn, and returns with the pairs those that stay alone.
func pairUp[T any](before, after []T, tests ...func(a, b T) bool) (pairs [][2]T, removed, added []T) {
	removed, added = slices.Clone(before), slices.Clone(after)
	for _, same := range tests {
		removed = slices.DeleteFunc(removed, func(a T) bool {
			i := slices.IndexFunc(added, func(b T) bool { return same(a, b) })
			if i >= 0 {
				pairs, added = append(pairs, [2]T{a, added[i]}), slices.Delete(added, i, i+1)
			}
			return i >= 0
		})
	}
	return pairs, removed, added
}

// compareFields lists a changed room or teacher. Between formats, one that is merely missing is no change.
func (c *comparer) compareFields(change Change) {
	differs := func(from, to string, same bool) bool {
		change.From, change.To = from, to
		return !same && (c.sameFormat() || from != "" && to != "")
	}
	if a, b := change.Old.Room, change.New.Room; differs(a, b, roomKey(a) == roomKey(b)) {
		change.Kind = Room
		c.add(change)
	}
	if a, b := change.Old.Teacher, change.New.Teacher; differs(a, b, samePeople(a, b)) {
		change.Kind = Teacher
		c.add(change)
	}
}

func (c *comparer) compareUnscheduled() {
	detail := func(u schedule.Unscheduled) *Detail {
		return &Detail{Weeks: u.Weeks.List, Room: u.Location, Teacher: u.Teacher}
	}
	sameName := func(a, b schedule.Unscheduled) bool { return nameKey(a.Name) == nameKey(b.Name) }
	sameWeeks := func(a, b schedule.Unscheduled) bool { return slices.Equal(a.Weeks.List, b.Weeks.List) }
	pairs, removed, added := pairUp(c.before.Schedule.Unscheduled, c.after.Schedule.Unscheduled,
		func(a, b schedule.Unscheduled) bool { return sameName(a, b) && sameWeeks(a, b) }, sameName)
	for _, p := range pairs {
		change := Change{Kind: Weeks, Subject: OfUnscheduled, Name: p[1].Name, Old: detail(p[0]), New: detail(p[1])}
		if !sameWeeks(p[0], p[1]) {
			c.add(change)
		}
		c.compareFields(change)
	}
	for _, u := range removed {
		// A course that has been given its time is told as added lessons.
		if !slices.ContainsFunc(c.Changes, func(change Change) bool { return change.Kind == Added && nameKey(change.Name) == nameKey(u.Name) }) {
			c.add(Change{Kind: Removed, Subject: OfUnscheduled, Name: u.Name, Old: detail(u)})
		}
	}
	for _, u := range added {
		c.add(Change{Kind: Added, Subject: OfUnscheduled, Name: u.Name, New: detail(u)})
	}
}

func (c *comparer) compareEvents() {
	detail := func(s roster.Entry, e schedule.Event) *Detail {
		d := &Detail{Dates: []schedule.Date{e.Date}, Slot: e.Slot, Room: e.Location}
		if extent, estimated := s.Schedule.Bells.Extent(e.Slot); !estimated {
			d.Time = extent
		}
		return d
	}
	sameName := func(a, b schedule.Event) bool { return nameKey(a.Title) == nameKey(b.Title) }
	sameTime := func(a, b schedule.Event) bool {
		first, _ := c.before.Schedule.Bells.Extent(a.Slot)
		second, _ := c.after.Schedule.Bells.Extent(b.Slot)
		return a.Date == b.Date && (first == second || a.Label() == b.Label() && a.Time == b.Time)
	}
	pairs, removed, added := pairUp(c.before.Schedule.Events, c.after.Schedule.Events,
		func(a, b schedule.Event) bool { return sameName(a, b) && sameTime(a, b) }, sameName)
	for _, p := range pairs {
		change := Change{Kind: Moved, Subject: OfEvent, Name: p[1].Title, Old: detail(c.before, p[0]), New: detail(c.after, p[1])}
		if !sameTime(p[0], p[1]) {
			c.add(change)
		}
		c.compareFields(change)
	}
	for _, e := range removed {
		c.add(Change{Kind: Removed, Subject: OfEvent, Name: e.Title, Old: detail(c.before, e)})
	}
	for _, e := range added {
		c.add(Change{Kind: Added, Subject: OfEvent, Name: e.Title, New: detail(c.after, e)})
	}
}
