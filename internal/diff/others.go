package diff

import (
	"cmp"
	"slices"

	"kebiao/internal/notation"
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

// mayBeUnheld reports whether one of two values is missing only because its format has no place for it.
func (c *comparer) mayBeUnheld(from, to string) bool {
	return !c.sameFormat() && (from == "" || to == "")
}

// compareField lists the change of one value, unless the two are the same.
func (c *comparer) compareField(change Change, kind Kind, from, to string, same func(a, b string) bool) {
	if !same(from, to) && !c.mayBeUnheld(from, to) {
		change.Kind, change.From, change.To = kind, from, to
		c.add(change)
	}
}

func (c *comparer) compareRoomAndTeacher(change Change) {
	c.compareField(change, Room, change.Old.Room, change.New.Room, func(a, b string) bool { return roomKey(a) == roomKey(b) })
	c.compareField(change, Teacher, change.Old.Teacher, change.New.Teacher, samePeople)
}

// compareRotations goes week by week through a rotation table that was read apart from its timetable.
func (c *comparer) compareRotations(name string, before, after []schedule.Topic) {
	pairs, removed, added := pairUp(before, after, func(a, b schedule.Topic) bool { return a == b },
		func(a, b schedule.Topic) bool {
			return a.Week == b.Week && notation.GroupKey(a.Group) == notation.GroupKey(b.Group)
		})
	for _, t := range removed {
		pairs = append(pairs, [2]schedule.Topic{t, {Week: t.Week, Date: t.Date}})
	}
	for _, t := range added {
		pairs = append(pairs, [2]schedule.Topic{{Week: t.Week, Date: t.Date}, t})
	}
	slices.SortStableFunc(pairs, func(a, b [2]schedule.Topic) int { return cmp.Compare(a[1].Week, b[1].Week) })
	for _, p := range pairs {
		when := &Detail{Weeks: appendNew(nil, p[1].Week), Dates: appendNew(nil, p[1].Date)}
		if when.Dates != nil {
			when.Weeks = nil
		}
		describe := func(t schedule.Topic) string { return words(t.Group, t.Title, t.Location, t.Teacher) }
		c.compareField(Change{Subject: OfUnscheduled, Name: name, Old: when, New: when, Partial: true}, Topic, describe(p[0]), describe(p[1]), sameName)
	}
}

func (c *comparer) compareUnscheduled() {
	detail := func(u schedule.Unscheduled) *Detail {
		return &Detail{Weeks: u.Weeks.List, Room: u.Location, Teacher: u.Teacher}
	}
	sameCourse := func(a, b schedule.Unscheduled) bool { return sameName(a.Name, b.Name) }
	sameWeeks := func(a, b schedule.Unscheduled) bool { return slices.Equal(a.Weeks.List, b.Weeks.List) }
	pairs, removed, added := pairUp(c.before.Schedule.Unscheduled, c.after.Schedule.Unscheduled,
		func(a, b schedule.Unscheduled) bool { return sameCourse(a, b) && sameWeeks(a, b) }, sameCourse)
	for _, p := range pairs {
		change := Change{Kind: Weeks, Subject: OfUnscheduled, Name: p[1].Name, Old: detail(p[0]), New: detail(p[1])}
		if !sameWeeks(p[0], p[1]) {
			c.add(change)
		}
		c.compareRoomAndTeacher(change)
		c.compareRotations(change.Name, p[0].Topics, p[1].Topics)
	}
	for _, u := range removed {
		// A course that has been given its time is told as added lessons.
		if !slices.ContainsFunc(c.Changes, func(change Change) bool { return change.Kind == Added && sameName(change.Name, u.Name) }) {
			c.add(Change{Kind: Removed, Subject: OfUnscheduled, Name: u.Name, Old: detail(u)})
		}
	}
	for _, u := range added {
		c.add(Change{Kind: Added, Subject: OfUnscheduled, Name: u.Name, New: detail(u)})
	}
}

func (c *comparer) compareEvents() {
	detail := func(s roster.Entry, e schedule.Event) *Detail {
		d := &Detail{Dates: []schedule.Date{e.Date}, Until: e.Until, Slot: e.Slot, Room: e.Location}
		if extent, estimated := s.Schedule.Bells.Extent(e.Slot); !estimated {
			d.Time = extent
		}
		return d
	}
	sameTitle := func(a, b schedule.Event) bool { return sameName(a.Title, b.Title) }
	sameTime := func(a, b schedule.Event) bool {
		first, _ := c.before.Schedule.Bells.Extent(a.Slot)
		second, _ := c.after.Schedule.Bells.Extent(b.Slot)
		return a.Date == b.Date && a.LastDay() == b.LastDay() && (first == second || a.Label() == b.Label() && a.Time == b.Time)
	}
	pairs, removed, added := pairUp(c.before.Schedule.Events, c.after.Schedule.Events,
		func(a, b schedule.Event) bool { return sameTitle(a, b) && sameTime(a, b) }, sameTitle)
	for _, p := range pairs {
		change := Change{Kind: Moved, Subject: OfEvent, Name: p[1].Title, Old: detail(c.before, p[0]), New: detail(c.after, p[1])}
		if !sameTime(p[0], p[1]) {
			c.add(change)
		}
		c.compareRoomAndTeacher(change)
		c.compareField(change, Seat, p[0].Seat, p[1].Seat, sameName)
	}
	for _, e := range removed {
		c.add(Change{Kind: Removed, Subject: OfEvent, Name: e.Title, Old: detail(c.before, e)})
	}
	for _, e := range added {
		c.add(Change{Kind: Added, Subject: OfEvent, Name: e.Title, New: detail(c.after, e)})
	}
}
