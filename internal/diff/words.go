package diff

import (
	"cmp"
	"slices"
	"strings"

	"kebiao/internal/message"
	"kebiao/internal/notation"
	"kebiao/internal/roster"
	"kebiao/schedule"
)

// A wording puts changes into one language.
type wording struct{ message.Language }

func (w wording) say(text message.Text, args ...any) string { return text.With(args...).In(w.Language) }

// list joins the parts that are not empty.
func (w wording) list(parts ...string) (text string) {
	for _, part := range parts {
		if text == "" || part == "" {
			text += part
		} else {
			text = w.say(message.DiffSeveral, text, part)
		}
	}
	return text
}

// aside adds the parts that are not empty in brackets.
func (w wording) aside(text string, parts ...string) string {
	if detail := w.list(parts...); detail != "" {
		return w.say(message.WithDetail, text, detail)
	}
	return text
}

// In words the change as one sentence.
func (c Change) In(l message.Language) string {
	w := wording{l}
	switch c.Kind {
	case Added:
		return w.say(message.DiffAdded, c.Name, w.whole(c.Subject, c.New))
	case Removed:
		return w.say(message.DiffRemoved, c.Name, w.whole(c.Subject, c.Old))
	case Moved:
		return w.moved(c)
	case Weeks:
		return w.weeksChanged(c)
	case Renamed:
		return w.say(message.DiffRenamed, c.Name, c.From)
	case Semester:
		return w.say(message.DiffSemester, c.From, c.To)
	case TermStart:
		return w.say(message.DiffStart, c.To, c.From)
	case TermWeeks:
		return w.say(message.DiffLength, c.To, c.From)
	case Day:
		return w.say(message.DiffDay, c.Name, w.day(c.To), w.day(c.From))
	case Bells:
		return w.say(message.DiffTime, w.when(c.New), c.Old.Time, c.New.Time)
	}
	subject, none := c.Name, message.DiffNone.In(l)
	if c.Kind == Time {
		periods := *c.New
		periods.Slot.Time, c.New = schedule.Span{}, &periods
	}
	if c.Partial {
		subject = w.aside(c.Name, w.when(c.New), w.weeks(c.New))
	} else if c.New != nil {
		subject = w.aside(c.Name, w.when(c.New))
	}
	text := map[Kind]message.Text{Time: message.DiffTime, Room: message.DiffRoom, Teacher: message.DiffTeacher, Classes: message.DiffClasses,
		Seat: message.DiffSeat, Topic: message.DiffTopic}[c.Kind]
	return w.say(text, subject, cmp.Or(c.From, none), cmp.Or(c.To, none))
}

func (w wording) day(follows string) string {
	switch follows {
	case "":
		return w.say(message.DiffOrdinary)
	case dayOff:
		return w.say(message.DiffDayOff)
	}
	return w.say(message.DiffFollows, follows)
}

// when gives the day and the periods, or an event's date and time.
func (w wording) when(d *Detail) string {
	text := roster.When{Day: d.Day, Slot: d.Slot}.In(w.Language)
	if d.Until != 0 {
		text = d.Dates[0].String() + ".." + d.Until.String()
	} else if d.Day == 0 && len(d.Dates) > 0 {
		text = d.Dates[0].String() + " " + text
	}
	if d.Slot.PeriodText() != "" && d.Slot.Time != (schedule.Span{}) {
		text += " " + d.Slot.Time.String()
	}
	return strings.TrimSpace(text)
}

func (w wording) weeks(d *Detail) string {
	switch {
	case d.rule != nil:
		return w.say([...]message.Text{message.DiffEveryWeek, message.OddWeeks, message.EvenWeeks}[d.rule.Parity])
	case len(d.Weeks) == 0:
		return ""
	case len(d.Dates) == 0:
		return roster.Weeks(notation.WeeksOf(d.Weeks...)).In(w.Language)
	}
	var dates message.List
	for _, date := range d.Dates {
		dates = append(dates, date.String())
	}
	return dates.In(w.Language)
}

func (w wording) whole(subject Subject, d *Detail) string {
	when := w.when(d)
	if subject == OfUnscheduled {
		when = w.say(message.DiffNoTime)
	}
	return w.aside(when, w.weeks(d), d.Room, d.Teacher)
}

func (w wording) moved(c Change) string {
	from, to := w.when(c.Old), w.when(c.New)
	switch {
	case !slices.Equal(c.Old.Weeks, c.New.Weeks) && w.weeks(c.Old) != w.weeks(c.New):
		return w.say(message.DiffMoved, c.Name, w.aside(from, w.weeks(c.Old)), w.aside(to, w.weeks(c.New)))
	case c.Partial:
		return w.say(message.DiffMoved, w.aside(c.Name, w.weeks(c.New)), from, to)
	}
	return w.say(message.DiffMoved, c.Name, from, to)
}

func (w wording) weeksChanged(c Change) string {
	unknown := w.say(message.DiffUnknown)
	text := w.say(message.DiffWeeks, w.aside(c.Name, w.when(c.New)), cmp.Or(w.weeks(c.New), unknown), cmp.Or(w.weeks(c.Old), unknown))
	before, after := notation.WeeksOf(c.Old.Weeks...), notation.WeeksOf(c.New.Weeks...)
	// The difference is spelt out where it is small, and so easy to overlook.
	if before&after == 0 || (before^after).Len() > (before&after).Len()/2 {
		return text
	}
	var delta []string
	if gained := after &^ before; gained != 0 {
		delta = append(delta, w.say(message.DiffWeeksGained, roster.Weeks(gained)))
	}
	if lost := before &^ after; lost != 0 {
		delta = append(delta, w.say(message.DiffWeeksLost, roster.Weeks(lost)))
	}
	return w.aside(text, delta...)
}

// In names the aspect.
func (a Aspect) In(l message.Language) string {
	return map[Aspect]message.Text{
		AspectStart: message.AspectStart, AspectLength: message.AspectLength, AspectTimes: message.AspectTimes,
		AspectSwitches: message.AspectSwitches, AspectRooms: message.AspectRooms, AspectTeachers: message.AspectTeachers,
		AspectClasses: message.AspectClasses, AspectDays: message.AspectDays, AspectExceptions: message.AspectExceptions,
		AspectTopics: message.AspectTopics, AspectUnscheduled: message.AspectUnscheduled, AspectEvents: message.AspectEvents,
		AspectFormat: message.AspectFormat,
	}[a].In(l)
}

// Lines words the whole report. Text from the files is as they have it, line breaks and all.
func (r Report) Lines(l message.Language) (lines []string) {
	w := wording{l}
	many := len(r.Timetables) > 1 || len(r.OnlyOld)+len(r.OnlyNew) > 0
	var unchanged, skipped message.List
	for _, t := range r.Timetables {
		for _, aspect := range t.Skipped {
			skipped = appendNew(skipped, aspect.In(l))
		}
		heading := w.say(message.DiffMany, len(t.Changes))
		switch len(t.Changes) {
		case 0:
			unchanged = append(unchanged, t.Name)
			continue
		case 1:
			heading = w.say(message.DiffOne)
		}
		if many {
			heading = w.say(message.About, t.Name, heading)
		}
		lines = append(lines, heading)
		for _, c := range t.Changes {
			lines = append(lines, "  "+cmp.Or(map[Kind]string{Added: "+", Removed: "-"}[c.Kind], "~")+" "+c.In(l))
		}
		lines = append(lines, "")
	}
	if len(unchanged) > 0 && !many {
		lines, unchanged = append(lines, w.say(message.DiffSame)), nil
	}
	for _, part := range []struct {
		text  message.Text
		names message.List
	}{{message.DiffUnchanged, unchanged}, {message.DiffOnlyOld, r.OnlyOld}, {message.DiffOnlyNew, r.OnlyNew}, {message.DiffSkipped, skipped}} {
		if len(part.names) > 0 {
			lines = append(lines, w.say(part.text, part.names))
		}
	}
	if last := len(lines) - 1; last >= 0 && lines[last] == "" {
		lines = lines[:last]
	}
	return lines
}
