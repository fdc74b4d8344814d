package brief

import (
	"context"
	"slices"
	"strings"
	"time"

	"kebiao/internal/entity"
	"kebiao/internal/message"
	"kebiao/internal/reminder"
)

const eventsModule = "events"

// examDays is how long ahead an exam is counted down to, as in a calendar's first alarm.
const examDays = 7

// events lists the spans, the moments and the exams whose turn has come, until they are over.
func events(_ context.Context, p *page) (Section, error) {
	section := Section{Title: p.say(message.BriefEvents)}
	waiting, err := p.waitingEvents()
	for _, o := range waiting {
		start, end := o.Bounds()
		count, over := p.Settings.Advance.Event.Briefings, !end.After(p.now)
		if o.Type == entity.MomentEvent {
			count, over = p.Settings.Advance.Moment.Briefings, end.Before(p.now.Truncate(time.Minute))
		}
		nearExam := IsExam(o) && count != 0 && p.dayOf(o)-p.DayOf(p.now) <= examDays
		if o.Type != entity.DeadlineEvent && !over && (nearExam || p.amongLast(count, eventsModule, start)) {
			section.Lines = append(section.Lines, Line{Text: p.eventLine(o), ID: o.EntityID})
		}
	}
	return section, err
}

// IsExam is false for a deadline, such as that of signing up for an exam.
func IsExam(o *entity.Occurrence) bool {
	return o.Kind == entity.EventKind && o.Category == entity.ExamCategory && o.Type != entity.DeadlineEvent
}

func (p *page) eventLine(o *entity.Occurrence) string {
	day, today := p.dayOf(o), p.DayOf(p.now)
	parts := []string{p.Describe(o)}
	if e, ok := o.Entity.(*entity.Event); ok && o.Start.IsZero() && e.EndDate > day {
		if day = max(day, today); e.EndDate > day {
			parts = append(parts, p.say(message.BriefUntil.With(p.when(e.EndDate))))
		}
	}
	if IsExam(o) && day > today+1 {
		parts = append(parts, p.say(message.BriefDaysLeft.With(int(day-today))))
	}
	return p.when(day) + " " + strings.Join(parts, " · ")
}

// amongLast reports whether this is one of the last briefings before a moment, or a
// later one. Only those with the module count, or a thing could miss its every turn.
func (p *page) amongLast(count reminder.Count, module string, moment time.Time) bool {
	if count == reminder.All {
		return true
	}
	for day := p.DayOf(p.turn); day <= p.DayOf(moment) && count > 0; day++ {
		for _, slot := range p.Slots(day) {
			if slot.Due.After(p.turn) && slot.Due.Before(moment) && slices.Contains(slot.Modules, module) {
				count--
			}
		}
	}
	return count > 0
}
