package agenda

import (
	"slices"

	"kebiao/internal/entity"
	"kebiao/internal/message"
)

// settleIdleExceptions deals with the changes to lessons that a new edition no longer has.
// Each goes to the lesson that took its lesson's place that day, or else is set aside.
func (d *Draft) settleIdleExceptions(termID string) error {
	term, ok := entity.Get[*entity.Term](d.Book, termID)
	if !ok {
		return nil
	}
	idle, err := d.IdleExceptions(term)
	if err != nil {
		return err
	}
	for _, e := range idle {
		if index := d.successor(term, e); index >= 0 {
			e = entity.Copy(e)
			e.RuleIndex = index
			d.Put(e)
		}
	}
	idle, err = d.IdleExceptions(term)
	for _, e := range idle {
		_, written := d.Touched(e.ID)
		if _, rewritten := d.Touched(e.CourseID); written || rewritten {
			course, _ := entity.Get[*entity.Course](d.Book, e.CourseID)
			d.Warn(message.ExceptionIdle.With(course.Title, e.OriginalDate))
			d.setEnabled(e, false)
		}
	}
	return err
}

// successor returns the one rule that has just gained a lesson on an exception's day, or -1.
func (d *Draft) successor(term *entity.Term, e *entity.Exception) int {
	course, _ := entity.Get[*entity.Course](d.Book, e.CourseID)
	loaded, _ := d.Touched(course.ID)
	before, ok := loaded.(*entity.Course)
	if !ok {
		return -1
	}
	day := e.OriginalDate
	if teaching := term.Calendar[day]; teaching != nil {
		day = *teaching
	}
	isHeld := func(r entity.Rule) bool {
		return r.Weekday == int(day.Weekday()) && slices.Contains(r.WeeksIn(term), term.Weeks().WeekOf(day))
	}
	gained := matches(course.Rules, func(r entity.Rule) bool {
		was := before.RuleIndex(r.ID)
		return isHeld(r) && (was < 0 || !isHeld(before.Rules[was]))
	})
	if len(gained) != 1 {
		return -1
	}
	index := course.RuleIndex(gained[0].ID)
	if d.ExceptionFor(course.ID, index, e.OriginalDate) != nil {
		return -1
	}
	return index
}

// warnOfLessonsOnDaysOff tells of lessons that an exception keeps on a day which was just made a day off.
func (d *Draft) warnOfLessonsOnDaysOff() {
	for _, e := range entity.All[*entity.Exception](d.Book) {
		if !d.Active(e) || e.Cancelled {
			continue
		}
		course, _ := entity.Get[*entity.Course](d.Book, e.CourseID)
		term, _ := entity.Get[*entity.Term](d.Book, course.TermID)
		loaded, _ := d.Touched(term.ID)
		before, edited := loaded.(*entity.Term)
		day, _ := e.Time(term.Zone())
		if edited && term.IsDayOff(day) && !before.IsDayOff(day) {
			d.Warn(message.HeldOnDayOff.With(course.Title, day))
		}
	}
}
