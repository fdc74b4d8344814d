package brief

import (
	"context"
	"maps"
	"slices"

	"kebiao/internal/entity"
	"kebiao/internal/message"
	"kebiao/schedule"
)

func lessonsToday(_ context.Context, p *page) (Section, error) {
	return p.lessons(p.say(message.BriefLessons), p.day, 0)
}

func lessonsThisAfternoon(_ context.Context, p *page) (Section, error) {
	// A late morning lesson may end just after noon.
	const afternoon = 12*60 + 30
	return p.lessons(p.say(message.BriefLessonsPM), p.day, afternoon)
}

func lessonsTomorrow(_ context.Context, p *page) (Section, error) {
	return p.lessons(p.say(message.BriefLessonsTomorrow.With(p.date(p.day+1))), p.day+1, 0)
}

// lessons lists those of a day that end after a time. Between terms it says nothing.
func (p *page) lessons(title string, day schedule.Date, from schedule.Clock) (Section, error) {
	section := Section{Title: title}
	open, err := p.Open(day.At(from, p.Zone), (day+1).At(0, p.Zone))
	for _, o := range open {
		if o.Kind == entity.CourseKind {
			section.Lines = append(section.Lines, Line{Text: p.Describe(o), ID: o.EntityID})
		}
	}
	term := p.Book.TermOn(day)
	if term == nil || err != nil {
		return section, err
	}
	s, err := p.Book.Schedule(term)
	if err != nil {
		return section, err
	}
	x, err := s.Expand()
	if err != nil {
		return section, err
	}
	for _, practice := range x.Practices {
		if c := practice.Course; practice.First <= day && day <= practice.Last {
			o := entity.Occurrence{Title: c.Name, Location: c.Location, Teacher: c.Teacher, EstimatedDate: term.Origin.Start == schedule.FromEstimate}
			section.Lines = append(section.Lines, Line{Text: p.say(message.BriefWholeWeek) + " " + p.details(&o), ID: c.CourseID})
		}
	}
	if len(section.Lines) == 0 {
		section.add(p.say(whyNoLessons(s, day)))
	} else if teaching := s.Term.Calendar[day]; teaching != 0 && teaching != day {
		section.Lines = slices.Insert(section.Lines, 0, Line{Text: p.dated(message.BriefMakeup, teaching)})
	}
	vacated, err := p.Book.Vacated(day.At(from, p.Zone), (day+1).At(0, p.Zone))
	for _, o := range vacated {
		section.Lines = append(section.Lines, Line{Text: p.describeVacated(*o), ID: o.EntityID})
	}
	return section, err
}

// describeVacated says of a lesson that it is cancelled, or to which day it has moved, and why.
func (p *page) describeVacated(o entity.Occurrence) string {
	e, _ := entity.Get[*entity.Exception](p.Book, o.ExceptionID)
	o.ExceptionID = ""
	lesson := p.Describe(&o)
	if e.Notes != "" {
		lesson += " · " + e.Notes
	}
	if e.Cancelled {
		return p.say(message.BriefCancelled.With(lesson))
	}
	day, _ := e.Time(p.Zone)
	return p.say(message.BriefMoved.With(p.date(day), lesson))
}

func whyNoLessons(s *schedule.Schedule, day schedule.Date) message.Localized {
	reviewed := func(code string) bool {
		return slices.ContainsFunc(s.Review, func(item schedule.ReviewItem) bool { return item.Code == code && slices.Contains(item.Dates, day) })
	}
	switch teaching, mapped := s.Term.Calendar[day]; {
	case reviewed(schedule.CodeMakeupDay):
		return message.BriefUnmappedDay
	case mapped && teaching == 0 || reviewed(schedule.CodeHolidays) || !mapped && slices.Contains(slices.Collect(maps.Values(s.Term.Calendar)), day):
		return message.BriefDayOff
	case s.Term.Origin.Start == schedule.FromEstimate:
		return message.WithDetail.With(message.BriefNoLessons, message.BriefEstimatedStart)
	}
	return message.BriefNoLessons
}
