package diff

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"kebiao/internal/notation"
	"kebiao/schedule"
)

func (c *comparer) compareLessons() error {
	before, err := c.courses(c.before.Schedule)
	if err != nil {
		return err
	}
	after, err := c.courses(c.after.Schedule)
	if err != nil {
		return err
	}
	c.findRenamed(before, after)
	keys := slices.AppendSeq(slices.Collect(maps.Keys(before)), maps.Keys(after))
	slices.Sort(keys)
	bellsChanged := false
	for _, key := range slices.Compact(keys) {
		a, b := cmp.Or(before[key], &course{}), cmp.Or(after[key], &course{})
		name, pairs := cmp.Or(b.name, a.name), c.match(a.sessions, b.sessions)
		forgiveLength(a, b, c.after.Schedule.Term.Weeks)
		forgiveLength(b, a, c.before.Schedule.Term.Weeks)
		bellsChanged = c.compareTimes(name, pairs, b) || bellsChanged
		c.compareDetails(name, append(pairs, c.comparePatterns(name, patternsOf(a), patternsOf(b))...), b)
	}
	if bellsChanged {
		c.compareBells()
	}
	return nil
}

// findRenamed files a course under its new name if it has kept its times, and its code, its teacher or most of its name.
func (c *comparer) findRenamed(before, after map[string]*course) {
	sameTimes := func(a, b *course) bool {
		return slices.EqualFunc(a.sessions, b.sessions, func(x, y *session) bool {
			return x.week == y.week && x.day() == y.day() && (sameClock(x, y) || samePeriods(x, y))
		})
	}
	for _, oldKey := range slices.Sorted(maps.Keys(before)) {
		for _, newKey := range slices.Sorted(maps.Keys(after)) {
			a, b := before[oldKey], after[newKey]
			if a == nil || after[oldKey] != nil || before[newKey] != nil || !sameTimes(a, b) {
				continue
			}
			x, y := a.sessions[0], b.sessions[0]
			if x.meeting.Code != "" && x.meeting.Code == y.meeting.Code || x.teacher != "" && samePeople(x.teacher, y.teacher) ||
				strings.Contains(oldKey, newKey) || strings.Contains(newKey, oldKey) {
				c.add(Change{Kind: Renamed, Subject: OfLesson, Name: b.name, From: a.name, To: b.name})
				before[newKey] = a
				delete(before, oldKey)
			}
		}
	}
}

// forgiveLength passes over the sessions that only a longer term gives, since its length is a change of its own.
func forgiveLength(longer, shorter *course, weeks int) {
	for _, s := range unmatched(longer.sessions) {
		s.dropped = s.dropped || s.week > weeks && s.meeting.OpenEnded() &&
			slices.ContainsFunc(shorter.sessions, func(other *session) bool { return other.meeting.OpenEnded() })
	}
}

// compareTimes lists the lessons whose periods have other times now. It reports
// whether any of them merely follows a change of the bells.
func (c *comparer) compareTimes(name string, pairs []pair, after *course) (bellsChanged bool) {
	var changed []pair
	for _, p := range pairs {
		switch a, b := p.before, p.after; {
		case a.estimated != b.estimated && a.extent() != b.extent():
			c.skip(AspectTimes)
		case a.estimated || b.estimated || !samePeriods(a, b) || a.extent() == b.extent():
		case a.irregular || b.irregular:
			changed = append(changed, p)
		default:
			bellsChanged = true
		}
	}
	for _, change := range changesOf(changed, after, func(s *session) string { return s.extent().String() }) {
		change.Kind, change.Name = Time, name
		c.add(change)
	}
	return bellsChanged
}

// compareDetails lists the changes of room, teacher, classes and topic. One that holds for the whole course is said once.
func (c *comparer) compareDetails(name string, pairs []pair, after *course) {
	room := func(s *session) string { return s.room }
	if slices.ContainsFunc(pairs, func(p pair) bool { return p.before.room == p.after.room && !sameRoom(p.before, p.after) }) {
		room = func(s *session) string { return strings.TrimSpace(s.meeting.Campus + " " + s.room) }
	}
	teacher := func(s *session) string { return s.teacher }
	topic := func(s *session) string { return s.topic }
	for _, field := range []struct {
		kind  Kind
		value func(*session) string
		same  func(a, b *session) bool
	}{
		{Room, room, sameRoom},
		{Teacher, teacher, func(a, b *session) bool { return samePeople(a.teacher, b.teacher) }},
		{Classes, (*session).classes, func(a, b *session) bool { return samePeople(a.classes(), b.classes()) }},
		{Topic, topic, func(a, b *session) bool { return sameName(a.topic, b.topic) || c.mayBeUnheld(a.topic, b.topic) }},
	} {
		changed := slices.DeleteFunc(slices.Clone(pairs), func(p pair) bool { return field.same(p.before, p.after) })
		changes := changesOf(changed, after, field.value)
		if len(changes) > 1 && len(changed) == len(pairs) &&
			!slices.ContainsFunc(changes, func(change Change) bool { return change.From != changes[0].From || change.To != changes[0].To }) {
			changes = []Change{{Subject: OfLesson, From: changes[0].From, To: changes[0].To}}
		}
		for _, change := range changes {
			change.Kind, change.Name = field.kind, name
			c.add(change)
		}
	}
}

// changesOf makes one change of the pairs that are at one time of the week and whose value changes alike.
func changesOf(pairs []pair, after *course, value func(*session) string) (changes []Change) {
	for _, group := range groupBy(pairs, func(p pair) [3]string { return [3]string{p.after.pattern(), value(p.before), value(p.after)} }) {
		var olds, news []*session
		for _, p := range group {
			olds, news = append(olds, p.before), append(news, p.after)
		}
		partial := slices.ContainsFunc(after.sessions, func(s *session) bool {
			return s.pattern() == news[0].pattern() && !s.dropped && !slices.Contains(news, s) && (s.matched || !news[0].matched) &&
				!slices.Contains(weeksOf(news), s.week)
		})
		changes = append(changes, Change{Subject: OfLesson, Old: detailOf(olds, !partial), New: detailOf(news, !partial),
			From: value(olds[0]), To: value(news[0]), Partial: partial})
	}
	return changes
}

// groupBy keeps the order in which keys first appear.
func groupBy[T any, K comparable](items []T, key func(T) K) (groups [][]T) {
	index := map[K]int{}
	for _, item := range items {
		k := key(item)
		if _, seen := index[k]; !seen {
			index[k], groups = len(groups), append(groups, nil)
		}
		groups[index[k]] = append(groups[index[k]], item)
	}
	return groups
}

func weeksOf(sessions []*session) (weeks []int) {
	for _, s := range sessions {
		weeks = append(weeks, s.week)
	}
	slices.Sort(weeks)
	return slices.Compact(weeks)
}

// detailOf describes sessions that share a time of the week. If they are all of it, a rule such as "every week" may stand for their weeks.
func detailOf(sessions []*session, whole bool) *Detail {
	first := sessions[0]
	d := &Detail{Day: first.day(), Slot: first.slot, Weeks: weeksOf(sessions)}
	if !first.estimated {
		d.Time = first.extent()
	}
	var rooms, teachers []string
	for _, s := range sessions {
		rooms, teachers = appendNew(rooms, s.room), appendNew(teachers, s.teacher)
		if d.Weeks[0] < 1 || d.Weeks[len(d.Weeks)-1] > notation.MaxWeek {
			d.Dates = appendNew(d.Dates, s.date)
		}
	}
	d.Room, d.Teacher = strings.Join(rooms, "、"), strings.Join(teachers, "、")
	if rule := first.meeting.Weeks; whole && first.meeting.OpenEnded() && rule.From <= 1 && len(d.Weeks) > 2 && slices.Equal(d.Weeks, rule.In(d.Weeks[len(d.Weeks)-1])) {
		d.rule = &schedule.Weeks{Parity: rule.Parity}
	}
	return d
}

// appendNew adds an item unless it is zero or there already.
func appendNew[T comparable](list []T, item T) []T {
	var zero T
	if item == zero || slices.Contains(list, item) {
		return list
	}
	return append(list, item)
}
