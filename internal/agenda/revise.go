package agenda

import (
	"maps"
	"slices"
	"strings"

	"kebiao/internal/entity"
	"kebiao/schedule"
)

// Revise saves the changes that were made to a copy of [entity.Book.Schedule], and words them.
// They count as the user's own, so a later edition of the school's file respects them. Events are left alone.
func (s *Service) Revise(d *Draft, term *entity.Term, edited *schedule.Schedule) (differences []string, err error) {
	before := d.Clone()
	shown, err := d.Schedule(term)
	if err != nil {
		return nil, err
	}
	r := reviser{Draft: d}
	if r.was, err = entity.FromSchedule(shown); err != nil {
		return nil, err
	}
	if r.now, err = entity.FromSchedule(edited); err != nil {
		return nil, err
	}
	r.reviseTerm(term, edited.Bells)
	// Exceptions are found by the index of their rule, which revising a course may change.
	for _, old := range exceptionsOnlyIn(r.was, r.now) {
		if saved := d.ExceptionFor(old.CourseID, ruleIndexIn(d.Book, r.was, old), old.OriginalDate); saved != nil {
			_ = d.Delete(saved) // Only events refuse.
		}
	}
	r.reviseCourses()
	for _, e := range exceptionsOnlyIn(r.now, r.was) {
		e = entity.Copy(e)
		e.ID, e.RuleIndex = "", ruleIndexIn(d.Book, r.now, e)
		d.Put(e)
	}
	if _, err := d.check(); err != nil {
		return nil, err
	}
	return s.differences(before, d.Book, term.ID)
}

// A reviser holds the copy as it was and as it is now. Only what differs between them is touched, since the copy does not show everything.
type reviser struct {
	*Draft
	was, now *entity.Book
}

func sameFields[T any](a, b T) bool {
	return maps.EqualFunc(entity.FieldsOf(a), entity.FieldsOf(b), sameJSON)
}

// exceptionsOnlyIn goes by ID, which there follows from the meeting and the date.
func exceptionsOnlyIn(book, other *entity.Book) []*entity.Exception {
	return slices.DeleteFunc(entity.All[*entity.Exception](book), func(e *entity.Exception) bool {
		twin, found := entity.Get[*entity.Exception](other, e.ID)
		return found && sameFields(e, twin)
	})
}

// ruleIndexIn returns where a book has the rule of an exception from another.
func ruleIndexIn(book, from *entity.Book, e *entity.Exception) int {
	course, _ := entity.Get[*entity.Course](book, e.CourseID)
	own, _ := entity.Get[*entity.Course](from, e.CourseID)
	return course.RuleIndex(own.Rules[e.RuleIndex].ID)
}

func (r reviser) reviseTerm(saved *entity.Term, bells schedule.Bells) {
	was, now := entity.All[*entity.Term](r.was)[0], entity.All[*entity.Term](r.now)[0]
	if sameFields(was, now) {
		return
	}
	t := entity.Copy(saved)
	if !sameFields(was.DefaultBells(), now.DefaultBells()) {
		reviseBells(t, bells)
	}
	if now.WeekOne != was.WeekOne {
		t.MoveStart(now.WeekOne)
	}
	t.SetSundayFirst(now.SundayFirst)
	if now.Weeks().Weeks != was.Weeks().Weeks {
		t.EndDate = now.EndDate
	}
	maps.DeleteFunc(t.Calendar, func(day schedule.Date, _ *schedule.Date) bool {
		_, had := was.Calendar[day]
		_, has := now.Calendar[day]
		return had && !has
	})
	for day, follows := range now.Calendar {
		if followed, had := was.Calendar[day]; !had || (followed == nil) != (follows == nil) || follows != nil && *followed != *follows {
			t.MapDay(day, follows)
		}
	}
	if now.Origin != was.Origin {
		t.Origin = now.Origin
	}
	t.Holidays, t.Timezone, t.Review = now.Holidays, now.Timezone, now.Review
	r.Put(t)
}

// reviseBells undoes [entity.Term.Bells], which shows each named table as a switch.
func reviseBells(t *entity.Term, bells schedule.Bells) {
	bells.Switches = slices.Clone(bells.Switches)
	t.TimetableSwitches = slices.DeleteFunc(t.TimetableSwitches, func(to entity.TimetableSwitch) bool {
		if to.Timetable == nil {
			return false
		}
		at := slices.IndexFunc(bells.Switches, func(w schedule.BellSwitch) bool { return w.Name == *to.Timetable && w.From == to.EffectiveFrom })
		if at >= 0 {
			t.SetTimetable(entity.Timetable{Name: *to.Timetable, Periods: entity.PeriodsOf(bells.Switches[at].Periods)})
			bells.Switches = slices.Delete(bells.Switches, at, at+1)
		}
		return at < 0
	})
	t.SetBells(bells)
}

func (r reviser) reviseCourses() {
	for _, was := range entity.All[*entity.Course](r.was) {
		saved, _ := entity.Get[*entity.Course](r.Book, was.ID)
		switch now, kept := entity.Get[*entity.Course](r.now, was.ID); {
		case !kept:
			// Its tasks and records stay with it.
			r.setEnabled(saved, false)
		case !sameFields(was, now):
			r.ReplaceCourse(revisedCourse(was, saved, now))
		}
	}
	for _, now := range entity.All[*entity.Course](r.now) {
		if _, shown := entity.Get[*entity.Course](r.was, now.ID); shown {
			continue
		}
		// A course that was dropped earlier comes back under the same name.
		if dropped, found := entity.Get[*entity.Course](r.Book, now.ID); found {
			back := entity.Copy(dropped)
			back.Title, back.Enabled, back.Status, back.ScheduleStatus = now.Title, true, "", ""
			back.Rules, back.Teacher, back.Location, back.Untimed = now.Rules, now.Teacher, now.Location, now.Untimed
			r.ReplaceCourse(back)
		} else {
			r.Put(entity.Copy(now))
		}
	}
}

func revisedCourse(was, saved, now *entity.Course) *entity.Course {
	was, saved, now = entity.Copy(was), entity.Copy(saved), entity.Copy(now)
	for _, c := range []*entity.Course{was, saved, now} {
		c.Spread()
	}
	// The copy shows the course's notes at the end of each rule's.
	for _, c := range []*entity.Course{was, now} {
		for i := range c.Rules {
			c.Rules[i].Notes = strings.TrimSuffix(strings.TrimSuffix(c.Rules[i].Notes, saved.Notes), "；")
		}
	}
	c := mergeFields(was, saved, now)
	c.Title, c.Rules = now.Title, mergeRules(was, saved, now)
	if (len(c.Rules) == 0) != (len(saved.Rules) == 0) || len(now.Untimed) != len(was.Untimed) {
		c.ScheduleStatus = ""
	}
	c.Hoist()
	return c
}
