package agenda

import (
	"bytes"
	"encoding/json"
	"maps"
	"slices"

	"kebiao/internal/entity"
)

// A merger applies to the saved entities what changed from one edition to the next.
type merger struct {
	*Draft
	base edition
	next *edition
}

func (m merger) mergeAll() {
	for _, c := range m.next.Courses {
		m.mergeCourse(c)
	}
	for _, e := range m.next.Exceptions {
		m.mergeException(e)
	}
	for _, e := range m.next.Events {
		if saved, ok := entity.Get[*entity.Event](m.Book, e.ID); ok {
			m.Put(mergeFields(withID(m.base.Events, e.ID), saved, e))
		} else {
			m.Put(entity.Copy(e))
		}
	}
	for _, id := range m.base.Withdrawn {
		returned := withID(m.next.Courses, id) != nil || withID(m.next.Events, id) != nil || withID(m.next.Exceptions, id) != nil
		if saved, ok := entity.Get[entity.Entity](m.Book, id); ok && returned {
			m.setEnabled(saved, true)
		}
	}
	m.next.Courses = withdraw(m, m.base.Courses, m.next.Courses)
	m.next.Exceptions = withdraw(m, m.base.Exceptions, m.next.Exceptions)
	m.next.Events = withdraw(m, m.base.Events, m.next.Events)
}

// withdraw disables what the next edition dropped, and keeps it in the list in case it returns.
func withdraw[T entity.Entity](m merger, base, next []T) []T {
	for _, old := range base {
		id := old.Base().ID
		saved, ok := entity.Get[T](m.Book, id)
		if !ok || slices.ContainsFunc(next, func(e T) bool { return e.Base().ID == id }) || m.keepsOtherRules(old) {
			continue
		}
		if known := slices.Contains(m.base.Withdrawn, id); known || saved.Base().Enabled {
			if next, m.next.Withdrawn = append(next, old), append(m.next.Withdrawn, id); !known {
				m.setEnabled(saved, false)
			}
		}
	}
	return next
}

// keepsOtherRules takes a dropped course's rules from one that has more, from another file or the user.
func (m merger) keepsOtherRules(dropped entity.Entity) bool {
	old, ok := dropped.(*entity.Course)
	if !ok {
		return false
	}
	saved, _ := entity.Get[*entity.Course](m.Book, old.ID)
	rest := entity.Copy(saved)
	if rest.Rules = slices.DeleteFunc(rest.Rules, func(r entity.Rule) bool { return old.RuleIndex(r.ID) >= 0 }); len(rest.Rules) == 0 {
		return false
	}
	m.ReplaceCourse(rest)
	return true
}

func (m merger) mergeCourse(read *entity.Course) {
	saved, ok := entity.Get[*entity.Course](m.Book, read.ID)
	base := withID(m.base.Courses, read.ID)
	switch {
	case !ok:
		m.Put(entity.Copy(read))
		return
	case base == nil:
		base = &entity.Course{Common: entity.Common{Kind: entity.CourseKind}}
	case maps.EqualFunc(entity.FieldsOf(base), entity.FieldsOf(read), sameJSON):
		m.Put(saved)
		return
	}
	base, saved, read = entity.Copy(base), entity.Copy(saved), entity.Copy(read)
	for _, c := range []*entity.Course{base, saved, read} {
		c.Spread()
	}
	merged := mergeFields(base, saved, read)
	merged.Rules = mergeRules(base, saved, read)
	if (len(merged.Rules) == 0) != (len(saved.Rules) == 0) {
		merged.ScheduleStatus = ""
	}
	if merged.Category == entity.Activity {
		merged.Credits = nil
	}
	merged.Hoist()
	m.ReplaceCourse(merged)
}

func mergeRules(base, saved, read *entity.Course) (rules []entity.Rule) {
	for _, r := range saved.Rules {
		switch was, now := base.RuleIndex(r.ID), read.RuleIndex(r.ID); {
		case now >= 0 && was >= 0:
			rules = append(rules, *mergeFields(&base.Rules[was], &r, &read.Rules[now]))
		case now >= 0:
			rules = append(rules, *mergeFields(nil, &r, &read.Rules[now]))
		case was < 0:
			rules = append(rules, r)
		}
	}
	for _, r := range read.Rules {
		// One that the earlier edition had and that is not saved was removed by the user.
		if saved.RuleIndex(r.ID) < 0 && base.RuleIndex(r.ID) < 0 {
			rules = append(rules, r)
		}
	}
	return rules
}

// mergeException gives way to one that the user made for the same lesson.
func (m merger) mergeException(read *entity.Exception) {
	course, _ := entity.Get[*entity.Course](m.Book, read.CourseID)
	e := entity.Copy(read)
	e.RuleIndex = course.RuleIndex(withID(m.next.Courses, read.CourseID).Rules[read.RuleIndex].ID)
	if other := m.ExceptionFor(course.ID, e.RuleIndex, e.OriginalDate); e.RuleIndex < 0 || other != nil && other.ID != e.ID {
		return
	}
	if saved, ok := entity.Get[*entity.Exception](m.Book, e.ID); ok {
		index := e.RuleIndex
		e = mergeFields(withID(m.base.Exceptions, e.ID), saved, e)
		e.RuleIndex = index
	}
	m.Put(e)
}

// together returns the fields that only make sense as a whole with this one.
func together(field string) []string {
	for _, group := range [][]string{
		{"weekday", "weeks", "repeat", "fromWeek", "dates"},
		{"type", "start", "end", "date", "endDate", "slot", "periods", "periodName", "allDay", "time", "termId", "cancelled"},
		{"untimed", "expectedTiming"},
	} {
		if slices.Contains(group, field) {
			return group
		}
	}
	return []string{field}
}

// isPersonal reports whether a field is the user's alone once an entity is saved.
func isPersonal(field string) bool {
	return slices.Contains([]string{"title", "enabled", "status", "category", "busy", "rules"}, field)
}

// mergeFields returns saved with the fields in which read differs from base, which may be nil.
func mergeFields[T any](base, saved, read *T) *T {
	was, merged, now := entity.FieldsOf(base), entity.FieldsOf(saved), entity.FieldsOf(read)
	for _, field := range slices.Concat(slices.Collect(maps.Keys(was)), slices.Collect(maps.Keys(now))) {
		if isPersonal(field) || sameJSON(was[field], now[field]) {
			continue
		}
		for _, name := range together(field) {
			if merged[name] = now[name]; now[name] == nil {
				delete(merged, name)
			}
		}
	}
	// Each field was encoded from a T, so they all decode.
	data, _ := json.Marshal(merged)
	result := new(T)
	_ = json.Unmarshal(data, result)
	return result
}

func sameJSON(a, b json.RawMessage) bool { return bytes.Equal(a, b) }
