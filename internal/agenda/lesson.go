package agenda

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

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
		// A lesson that a holiday drops can still be moved.
		if found, err := droppedLesson(book, course, name); found != nil || err != nil {
			return found, err
		}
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
			same.SetTime(day, schedule.Slot{}, time.UTC)
			planned.Put(same)
		}
	}
	all, err := planned.Occurrences((day-1).At(0, time.UTC), (day+2).At(0, time.UTC))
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

func droppedLesson(book *entity.Book, course *entity.Course, name LessonName) (*entity.Occurrence, error) {
	term, _ := entity.Get[*entity.Term](book, course.TermID)
	madeUp := slices.ContainsFunc(slices.Collect(maps.Values(term.Calendar)), func(d *schedule.Date) bool { return d != nil && *d == name.Date })
	if madeUp || term.Calendar[name.Date] != nil {
		return nil, nil
	}
	open := book.Clone()
	term = entity.Copy(term)
	term.MapDay(name.Date, &name.Date)
	open.Put(term)
	held, err := lessonsOn(open, name.Date, name.At)
	held = matches(held, func(o *entity.Occurrence) bool { return o.EntityID == course.ID })
	if len(held) == 1 {
		return held[0], err
	}
	return nil, err
}

// FindCourse returns the course that a person names, looking in the current term first.
func FindCourse(book *entity.Book, name string, today schedule.Date) (*entity.Course, error) {
	if term := book.CurrentTerm(today); term != nil {
		if course, err := Named(book.CoursesOf(term), name); !errors.Is(err, message.NoSuchEntity.With(name)) {
			return course, err
		}
	}
	return Named(entity.All[*entity.Course](book), name)
}

// WarnOfClashes checks an exception that was just put, and warns if it moves its lesson onto something else.
func (d *Draft) WarnOfClashes(e *entity.Exception) error {
	day, slot := e.Time(time.UTC)
	if _, err := d.check(); err != nil || day == 0 && slot.Label() == "" {
		return err
	}
	day = cmp.Or(day, e.OriginalDate)
	all, err := d.Occurrences((day-1).At(0, time.UTC), (day+2).At(0, time.UTC))
	conflicts, _ := newSweep(busyOf(all), func(o *entity.Occurrence) bool { return o.ExceptionID == e.ID }).pairs(0, usualLimit)
	for _, c := range conflicts {
		if c.A.ExceptionID == e.ID {
			c.A = c.B
		}
		d.Warn(message.LessonNowClashes.With(c.A.Title))
	}
	return err
}
