package agenda

import (
	"bytes"
	"encoding/json"
	"maps"
	"slices"

	"kebiao/internal/entity"
	"kebiao/schedule"
)

// A merger applies to the saved entities what changed from one edition to the next.
type merger struct {
	*Draft
	base edition
	next *edition
	// others are the editions of all other files.
	others []edition
}

func (m merger) mergeAll() {
	m.adopt()
	m.mergeReview()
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
		if saved, ok := entity.Get[entity.Entity](m.Book, id); ok && returned && !m.isSuperseded(saved) {
			m.setEnabled(saved, true)
		}
	}
	m.next.Courses = withdraw(m, m.base.Courses, m.next.Courses)
	m.next.Exceptions = withdraw(m, m.base.Exceptions, m.next.Exceptions)
	m.next.Events = withdraw(m, m.base.Events, m.next.Events)
}

// adopt notes the user's own activities and events, which a file lists if it was exported from here.
func (m merger) adopt() {
	m.next.Adopted = m.base.Adopted
	for _, e := range m.next.Events {
		lists := func(file edition) bool { return withID(file.Events, e.ID) != nil }
		saved, ok := entity.Get[*entity.Event](m.Book, e.ID)
		if ok && saved.Category != entity.ExamCategory && !lists(m.base) && !slices.ContainsFunc(m.others, lists) {
			m.next.Adopted = append(m.next.Adopted, e.ID)
		}
	}
	for _, c := range m.next.Courses {
		saved, ok := entity.Get[*entity.Course](m.Book, c.ID)
		if ok && saved.Category == entity.Activity && withID(m.base.Courses, c.ID) == nil {
			m.next.Adopted = append(m.next.Adopted, c.ID)
		}
	}
}

// mergeReview leaves the doubts about other files, and does not raise again those that the user has cleared.
func (m merger) mergeReview() {
	term, ok := entity.Get[*entity.Term](m.Book, m.next.TermID)
	if !ok || len(m.next.Courses) == 0 {
		return
	}
	has := func(items []schedule.ReviewItem, item schedule.ReviewItem) bool {
		return slices.ContainsFunc(items, func(other schedule.ReviewItem) bool { return other.Code == item.Code && other.Message == item.Message })
	}
	term = entity.Copy(term)
	term.Review = matches(term.Review, func(item schedule.ReviewItem) bool { return !has(m.base.Review, item) || has(m.next.Review, item) })
	term.Review = append(term.Review, matches(m.next.Review, func(item schedule.ReviewItem) bool { return !has(m.base.Review, item) && !has(term.Review, item) })...)
	m.Put(term)
}

// isSuperseded reports whether an exception's lesson has been given another since it was withdrawn.
func (m merger) isSuperseded(withdrawn entity.Entity) bool {
	e, ok := withdrawn.(*entity.Exception)
	return ok && m.ExceptionFor(e.CourseID, e.RuleIndex, e.OriginalDate) != nil
}

// withdraw disables what the next edition dropped, and keeps it in the list in case it returns.
func withdraw[T entity.Entity](m merger, base, next []T) []T {
	for _, old := range base {
		id := old.Base().ID
		saved, ok := entity.Get[T](m.Book, id)
		listed := slices.ContainsFunc(next, func(e T) bool { return e.Base().ID == id })
		if !ok || listed || slices.Contains(m.base.Adopted, id) || m.keepsOtherRules(old) {
			continue
		}
		already := slices.Contains(m.base.Withdrawn, id)
		if !already && !saved.Base().Enabled {
			// The user dropped it, so it is not to return with a later edition.
			continue
		}
		next, m.next.Withdrawn = append(next, old), append(m.next.Withdrawn, id)
		if !already {
			m.setEnabled(saved, false)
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
	rest.Rules = slices.DeleteFunc(rest.Rules, func(r entity.Rule) bool { return old.RuleIndex(r.ID) >= 0 })
	if len(rest.Rules) == 0 {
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
	case sameFields(base, read):
		m.Put(saved)
		return
	}
	base, saved, read = entity.Copy(base), entity.Copy(saved), entity.Copy(read)
	for _, c := range []*entity.Course{base, saved, read} {
		c.Spread()
	}
	merged := mergeFields(base, saved, read)
	merged.Rules = mergeRules(base, saved, read)
	m.keepOtherFilesWeeks(merged, base, saved)
	if (len(merged.Rules) == 0) != (len(saved.Rules) == 0) {
		merged.ScheduleStatus = ""
	}
	if merged.Category == entity.Activity {
		merged.Credits = nil
	}
	merged.Hoist()
	m.ReplaceCourse(merged)
}

// keepOtherFilesWeeks keeps a file that lists some weeks of another file's rule from taking away the rest.
func (m merger) keepOtherFilesWeeks(merged, base, saved *entity.Course) {
	term, _ := entity.Get[*entity.Term](m.Book, m.next.TermID)
	for _, old := range saved.Rules {
		lists := func(file edition) bool {
			c := withID(file.Courses, saved.ID)
			return c != nil && c.RuleIndex(old.ID) >= 0
		}
		if base.RuleIndex(old.ID) >= 0 || !slices.ContainsFunc(m.others, lists) {
			continue
		}
		r := &merged.Rules[merged.RuleIndex(old.ID)]
		weeks := r.WeeksIn(term)
		if lost := matches(old.WeeksIn(term), func(week int) bool { return !slices.Contains(weeks, week) }); len(lost) > 0 {
			r.Weeks, r.Repeat, r.FromWeek, r.Dates = slices.Concat(weeks, lost), "", 0, nil
		}
	}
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

// mergeException gives way to one that the user made for the same lesson, unless it is new in a file that is the user's too.
func (m merger) mergeException(read *entity.Exception) {
	course, _ := entity.Get[*entity.Course](m.Book, read.CourseID)
	e := entity.Copy(read)
	e.RuleIndex = course.RuleIndex(withID(m.next.Courses, read.CourseID).Rules[read.RuleIndex].ID)
	other := m.ExceptionFor(course.ID, e.RuleIndex, e.OriginalDate)
	if other != nil && other.ID != e.ID && m.usersOwnFile && withID(m.base.Exceptions, e.ID) == nil {
		m.setEnabled(other, false)
	} else if e.RuleIndex < 0 || other != nil && other.ID != e.ID {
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
		{"type", "start", "end", "date", "week", "endDate", "slot", "periods", "periodName", "allDay", "time", "termId", "cancelled"},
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
	return slices.Contains([]string{"enabled", "status", "category", "busy", "rules"}, field)
}

// mergeFields returns saved with the fields in which read differs from base, which may be nil.
// A title that the user gave stays.
func mergeFields[T any](base, saved, read *T) *T {
	was, merged, now := entity.FieldsOf(base), entity.FieldsOf(saved), entity.FieldsOf(read)
	for _, field := range slices.Concat(slices.Collect(maps.Keys(was)), slices.Collect(maps.Keys(now))) {
		renamed := field == "title" && !sameJSON(was[field], merged[field])
		if isPersonal(field) || renamed || sameJSON(was[field], now[field]) {
			continue
		}
		for _, name := range together(field) {
			merged[name] = now[name]
			if now[name] == nil {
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
