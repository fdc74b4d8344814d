package dayplan

import (
	"slices"

	"kebiao/internal/format/appfile"
	"kebiao/internal/message"
	"kebiao/schedule"
)

// A Note is something that the user of a written file should know.
type Note struct {
	// Loss is set if the file does not hold part of the schedule as it is.
	Loss bool
	Text message.Localized
}

// Some returns the first few distinct items, for a message.
func Some(items []string) message.List {
	const most = 8
	var list message.List
	for _, item := range items {
		if slices.Contains(list, item) {
			continue
		}
		if len(list) == most {
			return append(list, "…")
		}
		list = append(list, item)
	}
	return list
}

// Losses says what no screen can show: lessons at one time, and whatever has no time.
func (t *Term) Losses() []Note {
	var parallel, timeless, topics []string
	for _, date := range t.Dates() {
		for _, p := range t.Days[date] {
			if len(p.Subject) > 1 {
				parallel = append(parallel, shortened(p.Subject).Courses())
			}
		}
	}
	for _, u := range t.schedule.Unscheduled {
		timeless = append(timeless, nameOf(u.Name))
	}
	for _, e := range t.expansion.Events {
		if len(e.Spans) == 0 || e.Event.Time.IsInstant() {
			timeless = append(timeless, nameOf(e.Event.Title))
		}
	}
	for _, m := range t.schedule.Meetings {
		if slices.ContainsFunc(m.Topics, func(topic schedule.Topic) bool { return topic.Title != "" }) {
			topics = append(topics, nameOf(m.Name))
		}
	}
	notes := slices.Concat(Loss(message.ScreenParallel, parallel), Loss(message.ScreenTimeless, timeless), Loss(message.ScreenTopics, topics))
	if campus := appfile.CommonCampus(t.schedule); campus != "" {
		notes = append(notes, Note{Text: message.ScreenCampus.With(OneLine(campus))})
	}
	if courses := t.runOn(); courses != nil {
		notes = append(notes, Note{Text: message.ScreenRunOn.With(Some(courses))})
	}
	return notes
}

// runOn names the courses with two lessons that nothing on a screen tells from one long one.
func (t *Term) runOn() (courses []string) {
	for i := 1; i < len(t.expansion.Lessons); i++ {
		a, b := &t.expansion.Lessons[i-1], &t.expansion.Lessons[i]
		pause := b.Extent().Start - a.Extent().End
		if a.Date == b.Date && a.Meeting.Name == b.Meeting.Name && a.Teacher == b.Teacher && a.Location == b.Location && pause >= 0 && pause <= longestBreak {
			courses = append(courses, nameOf(a.Meeting.Name))
		}
	}
	return courses
}

// Loss returns a note that names some of the items, or none if there are none.
func Loss(text message.Text, items []string) []Note {
	if len(items) == 0 {
		return nil
	}
	return []Note{{Loss: true, Text: text.With(Some(items))}}
}

// ParityNote says what to set in the app, if any of the plans depends on odd and even weeks.
func ParityNote(plans []Plan, term schedule.Term) []Note {
	if !slices.ContainsFunc(plans, func(p Plan) bool { return p.Parity != schedule.AnyParity }) {
		return nil
	}
	var start message.Localized = message.List{FirstDay(term).String()}
	if term.Origin.Start == schedule.FromEstimate {
		start = message.ScreenEstimated.With(start)
	}
	return []Note{{Text: message.ScreenParity.With(start)}}
}

// shortened keeps as many of a subject's lessons as a label has room for.
func shortened(s Subject) Subject {
	const most = 3
	if len(s) <= most {
		return s
	}
	return append(s[:most:most], Lesson{Name: "…"})
}
