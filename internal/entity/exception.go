package entity

import (
	"cmp"
	"time"

	"kebiao/internal/message"
	"kebiao/internal/notation"
	"kebiao/schedule"
)

// An Exception cancels or changes one lesson. Its notes are shown with the lesson.
type Exception struct {
	Common
	CourseID     string        `json:"courseId"`
	OriginalDate schedule.Date `json:"originalDate,omitzero" jsonschema:"取自 agenda"`
	RuleIndex    int           `json:"ruleIndex" jsonschema:"取自 agenda"`
	Cancelled    bool          `json:"cancelled,omitempty"`
	Start        time.Time     `json:"start,omitzero" jsonschema:"新的时间，与 end 同填；也可改填 date、periods"`
	End          time.Time     `json:"end,omitzero"`
	Date         schedule.Date `json:"date,omitzero" jsonschema:"改到哪一天"`
	Periods      []int         `json:"periods,omitempty" jsonschema:"改到第几节"`
	PeriodName   string        `json:"periodName,omitempty"`
	Location     string        `json:"location,omitempty"`
	Teacher      string        `json:"teacher,omitempty"`
}

func (e *Exception) exact() bool { return !e.Start.IsZero() || !e.End.IsZero() }

// model converts the exception, whose Meeting the caller sets.
func (e *Exception) model(zone *time.Location) schedule.Exception {
	m := schedule.Exception{Date: e.OriginalDate, Cancelled: e.Cancelled, MoveTo: e.Date,
		Slot: schedule.Slot{Periods: e.Periods, PeriodName: e.PeriodName}, Location: e.Location, Teacher: e.Teacher, Note: e.Notes}
	if e.exact() {
		m.MoveTo = schedule.DateOf(e.Start.In(zone))
		m.Time = schedule.Span{Start: clockOn(m.MoveTo, e.Start, zone), End: clockOn(m.MoveTo, e.End, zone)}
	}
	return m
}

// dayEnd is midnight at the end of a day.
const dayEnd schedule.Clock = 24 * 60

// clockOn returns what the clock shows at a moment, which passes 24:00 on later days.
func clockOn(day schedule.Date, moment time.Time, zone *time.Location) schedule.Clock {
	moment = moment.In(zone)
	return schedule.Clock(schedule.DateOf(moment)-day)*dayEnd + schedule.Clock(moment.Hour()*60+moment.Minute())
}

// Time returns where the lesson is moved to. A zero day or slot stays as it was.
func (e *Exception) Time(zone *time.Location) (schedule.Date, schedule.Slot) {
	m := e.model(zone)
	return m.MoveTo, m.Slot
}

// SetTime moves the lesson. A zero day or slot stays as it was.
func (e *Exception) SetTime(day schedule.Date, slot schedule.Slot, zone *time.Location) {
	e.Date, e.Periods, e.PeriodName, e.Start, e.End = day, slot.Periods, slot.PeriodName, time.Time{}, time.Time{}
	if slot.Time != (schedule.Span{}) {
		day = cmp.Or(day, e.OriginalDate)
		e.Date, e.Start, e.End = 0, day.At(slot.Time.Start, zone), day.At(slot.Time.End, zone)
	}
}

func (*Exception) complete(*Book) {}

func (e *Exception) parents(b *Book) []string {
	if course, ok := Get[*Course](b, e.CourseID); ok {
		return []string{course.ID, course.TermID}
	}
	return []string{e.CourseID}
}

func (e *Exception) check(b *Book) *Fault {
	course, fault := referred[*Course](b, "courseId", e.CourseID)
	if fault != nil {
		return fault
	}
	term, fault := referred[*Term](b, "courseId", course.TermID)
	if fault := cmp.Or(fault, refuse(e.OriginalDate == 0, "originalDate", message.FieldMissing)); fault != nil || !e.Enabled {
		return fault
	}
	if e.RuleIndex < 0 || e.RuleIndex >= len(course.Rules) {
		return Faulty("ruleIndex", message.NoSuchRule.With(course.Title, len(course.Rules)))
	}
	return cmp.Or(e.checkAlone(b), e.checkSameRule(b, course), e.checkTime(term))
}

// checkAlone blames, of two exceptions to one lesson, the one that was written last.
func (e *Exception) checkAlone(b *Book) *Fault {
	if !b.isTouched(e.ID) {
		return nil
	}
	isLater := false
	for _, other := range b.exceptionsOf(e.CourseID) {
		isLater = isLater || other == e
		if other.RuleIndex == e.RuleIndex && other.OriginalDate == e.OriginalDate && (!isLater || !b.isTouched(other.ID)) {
			return Faulty("originalDate", message.SecondException.With(other.ID))
		}
	}
	return nil
}

// checkSameRule keeps reordered rules from handing an exception to another lesson of its day.
func (e *Exception) checkSameRule(b *Book, course *Course) *Fault {
	before, edited := b.touched[course.ID].(*Course)
	if !edited || b.isTouched(e.ID) || e.RuleIndex >= len(before.Rules) {
		return nil
	}
	if index := course.RuleIndex(before.Rules[e.RuleIndex].ID); index >= 0 && index != e.RuleIndex {
		return Faulty("ruleIndex", message.RuleMoved.With(index, e.ID))
	}
	return nil
}

func (e *Exception) checkTime(term *Term) *Fault {
	m := e.model(term.Zone())
	order := checkNumbers("periods", e.Periods, 0, notation.MaxPeriod)
	switch {
	case e.exact():
		return cmp.Or(order, checkMoments(e.Start, e.End), refuse(e.Date != 0, "date", message.OneFormOfTime),
			refuse(m.Time.End >= dayEnd || e.Start.Second()+e.End.Second() != 0, "end", message.LessonWithinDay))
	case m.Label() != "":
		return cmp.Or(order, term.checkRung(m.Slot, cmp.Or(e.Date, e.OriginalDate)))
	}
	return refuse(!e.Cancelled && e.Date == 0 && e.Location+e.Teacher+e.Notes == "", "cancelled", message.ChangesNothing)
}

func checkMoments(start, end time.Time) *Fault {
	return cmp.Or(refuse(start.IsZero(), "start", message.FieldMissing), refuse(end.IsZero(), "end", message.FieldMissing),
		refuse(!end.After(start), "end", message.EndBeforeStart))
}

// IdleExceptions returns the enabled exceptions of a term that name a day on
// which their rule has no lesson, such as after the term's start was corrected.
func (b *Book) IdleExceptions(term *Term) (idle []*Exception, err error) {
	view := b.view(term, func(c *Course) bool { return len(b.exceptionsOf(c.ID)) > 0 })
	// A cancelled lesson leaves no trace in an expansion, so each exception is made a move to its own day.
	for i, e := range view.Exceptions {
		view.Exceptions[i] = schedule.Exception{Meeting: e.Meeting, Date: e.Date}
		if e.Cancelled || e.MoveTo != 0 {
			view.Exceptions[i].MoveTo = e.Date
		}
	}
	// Parallel groups would be joined in one lesson.
	for i := range view.Meetings {
		view.Meetings[i].Group = ""
	}
	expansion, err := view.Expand()
	if err != nil {
		return nil, err
	}
	applied := map[*Exception]bool{}
	for _, l := range expansion.Lessons {
		applied[view.exceptions[lessonKey{l.Meeting.ID, l.Original}]] = true
	}
	for _, course := range b.CoursesOf(term) {
		for _, e := range b.exceptionsOf(course.ID) {
			othersOwn := e.RuleIndex >= 0 && e.RuleIndex < len(course.Rules) && !course.Rules[e.RuleIndex].isFor(course)
			if !applied[e] && !othersOwn {
				idle = append(idle, e)
			}
		}
	}
	return idle, nil
}
