package agenda

import (
	"fmt"
	"slices"

	"kebiao/internal/entity"
	"kebiao/internal/message"
	"kebiao/schedule"
)

// A LessonName is one lesson as a person names it.
type LessonName struct {
	// Course is an ID, a title or a part of one.
	Course string
	// Date is the day on which it is held, or was to be held.
	Date schedule.Date
	// At tells apart two lessons of one day by a period or a time within one of them.
	At schedule.Slot
}

// FindLesson returns a lesson as it is without any exception, so that a cancelled or moved one is found too.
func FindLesson(book *entity.Book, name LessonName) (*entity.Occurrence, error) {
	courses := matches(entity.All[*entity.Course](book), func(c *entity.Course) bool { return book.Active(c) })
	held, err := lessonsOn(book, name.Date, name.At)
	if err != nil {
		return nil, err
	}
	// A part of a title need only be unique among that day's courses.
	course, err := Named(matches(courses, func(c *entity.Course) bool {
		return c.Title == name.Course || slices.ContainsFunc(held, func(o *entity.Occurrence) bool { return o.EntityID == c.ID })
	}), name.Course)
	if err != nil {
		if course, err = Named(courses, name.Course); err != nil {
			return nil, err
		}
	}
	switch found := matches(held, func(o *entity.Occurrence) bool { return o.EntityID == course.ID }); len(found) {
	case 0:
		return nil, message.NoLessonThatDay.With(course.Title, name.Date)
	case 1:
		return found[0], nil
	default:
		var times message.List
		for _, o := range found {
			times = append(times, course.Rules[*o.RuleIndex].Slot().Label())
		}
		return nil, message.WhichLesson.With(course.Title, name.Date, times)
	}
}

// lessonsOn returns the lessons that are held on a day or were planned for it.
func lessonsOn(book *entity.Book, day schedule.Date, at schedule.Slot) (lessons []*entity.Occurrence, err error) {
	planned := book.Clone()
	for _, e := range entity.All[*entity.Exception](book) {
		if e.OriginalDate == day {
			// A move to its own day keeps a lesson that a holiday would drop.
			same := entity.Copy(e)
			same.Cancelled = false
			same.SetTime(day, schedule.Slot{}, nil)
			planned.Put(same)
		}
	}
	zone, _ := entity.ParseZone("")
	all, err := planned.Occurrences((day - 1).At(0, zone), (day + 2).At(0, zone))
	return matches(all, func(o *entity.Occurrence) bool {
		return o.Kind == entity.CourseKind && o.Enabled && o.Date == day && isAt(o, at)
	}), err
}

func isAt(o *entity.Occurrence, at schedule.Slot) bool {
	if at.Time != (schedule.Span{}) {
		moment := o.Date.At(at.Time.Start, o.Start.Location())
		return !moment.Before(o.Start) && moment.Before(o.End)
	}
	return (len(at.Periods) == 0 || slices.Contains(o.Periods, at.Periods[0])) && (at.PeriodName == "" || at.PeriodName == o.PeriodName)
}

// ExceptionTo returns a lesson's exception for the caller to change and put: a copy of the one that it has, or a new one.
func ExceptionTo(book *entity.Book, lesson *entity.Occurrence) *entity.Exception {
	if e := book.ExceptionFor(lesson.EntityID, *lesson.RuleIndex, lesson.OriginalDate); e != nil {
		return entity.Copy(e)
	}
	e := entity.NewException()
	e.Title = fmt.Sprintf("%s %s", lesson.Title, lesson.OriginalDate)
	e.CourseID, e.RuleIndex, e.OriginalDate = lesson.EntityID, *lesson.RuleIndex, lesson.OriginalDate
	return e
}
