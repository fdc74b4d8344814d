package brief

import (
	"context"
	"slices"
	"time"

	"kebiao/internal/entity"
	"kebiao/internal/message"
	"kebiao/schedule"
)

const deadlinesModule = "ddl"

// overdueDays is how long a missed deadline keeps a line of its own. Older ones are only counted.
const overdueDays = 7

// deadlines counts down to each deadline and unfinished task, on holidays too.
func deadlines(_ context.Context, p *page) (Section, error) {
	section := Section{Title: p.say(message.BriefDeadlines)}
	all, err := p.waitingEvents()
	all = slices.DeleteFunc(all, func(o *entity.Occurrence) bool { return o.Type != entity.DeadlineEvent })
	for _, t := range entity.All[*entity.Task](p.Book) {
		if t.Enabled && !t.Completed && !t.Deadline.IsZero() {
			all = append(all, &entity.Occurrence{EntityID: t.ID, Title: t.Title, Notes: t.Notes, Start: t.Deadline, End: t.Deadline})
		}
	}
	slices.SortStableFunc(all, func(a, b *entity.Occurrence) int { return dueTime(a).Compare(dueTime(b)) })
	rule, old := p.Settings.Advance.Deadline, 0
	for _, o := range all {
		if !p.amongLast(rule.Briefings, deadlinesModule, dueTime(o)) {
			continue
		}
		if days := p.dayOf(o) - p.DayOf(p.now); days < -overdueDays {
			old++
		} else {
			section.Lines = append(section.Lines, p.countdown(o, days))
		}
	}
	if old > 0 {
		section.add(p.say(message.BriefLongOverdue.With(old)))
	}
	return section, err
}

// dueTime is the end of the day for a deadline with no time.
func dueTime(o *entity.Occurrence) time.Time {
	_, end := o.Bounds()
	return end
}

func (p *page) countdown(o *entity.Occurrence, days schedule.Date) Line {
	due := p.date(p.dayOf(o))
	if !o.Start.IsZero() {
		due += " " + p.clock(o.Start)
	}
	var left message.Localized = message.BriefDaysLeft.With(int(days))
	switch {
	case days < 0 || dueTime(o).Before(p.now.Truncate(time.Minute)):
		return Line{p.say(message.BriefOverdue.With(p.details(o), due)), o.EntityID, true}
	case days == 0:
		left = message.BriefDueToday
	case days == 1:
		left = message.BriefDueTomorrow
	}
	line := Line{p.say(message.BriefCountdown.With(p.details(o), left, due)), o.EntityID, int(days) <= p.Settings.Advance.Deadline.UrgentDays}
	if line.Urgent {
		line.Text = p.say(message.BriefUrgent.With(line.Text))
	}
	return line
}
