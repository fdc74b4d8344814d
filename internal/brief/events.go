package brief

import (
	"context"
	"slices"
	"time"

	"kebiao/internal/entity"
	"kebiao/internal/message"
	"kebiao/internal/reminder"
)

const eventsModule = "events"

// events lists the spans and the moments whose turn has come, until they are over.
func events(_ context.Context, p *page) (Section, error) {
	section := Section{Title: p.say(message.BriefEvents)}
	waiting, err := p.Events()
	for _, o := range waiting {
		start, end := o.Bounds()
		count, over := p.Settings.Advance.Event.Briefings, !end.After(p.now)
		if o.Type == entity.MomentEvent {
			count, over = p.Settings.Advance.Moment.Briefings, end.Before(p.now.Truncate(time.Minute))
		}
		if o.Type != entity.DeadlineEvent && !over && p.amongLast(count, eventsModule, start) {
			section.Lines = append(section.Lines, Line{Text: p.when(p.dayOf(o)) + " " + p.Describe(o), ID: o.EntityID})
		}
	}
	return section, err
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
