package brief

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"kebiao/internal/entity"
	"kebiao/internal/message"
	"kebiao/internal/wording"
	"kebiao/schedule"
)

func (w *Writer) date(d schedule.Date) string { return w.dated(message.BriefDate, d) }

// dated fills a text with a day's month, number and weekday.
func (w *Writer) dated(text message.Text, d schedule.Date) string {
	_, month, day := d.Civil()
	return w.say(text.With(month, day, wording.Weekday(d.Weekday(), w.Language)))
}

func (w *Writer) clock(moment time.Time) string { return moment.In(w.Zone).Format("15:04") }

// when words a day as seen from now.
func (p *page) when(d schedule.Date) string {
	switch d - p.DayOf(p.now) {
	case 0:
		return p.say(message.BriefToday)
	case 1:
		return p.say(message.BriefTomorrow)
	}
	return p.date(d)
}

func (w *Writer) times(o *entity.Occurrence) string {
	switch {
	case o.Start.IsZero():
		return w.say(o.Slot)
	case o.End.Equal(o.Start):
		return w.clock(o.Start)
	case w.DayOf(o.End.Add(-time.Second)) != w.DayOf(o.Start):
		return w.clock(o.Start) + " - " + w.date(w.DayOf(o.End)) + " " + w.clock(o.End)
	}
	return w.clock(o.Start) + "-" + w.clock(o.End)
}

// Describe puts a lesson or an event on one line without its date, and says whatever about it is not certain.
func (w *Writer) Describe(o *entity.Occurrence) string {
	return OneLine(w.times(o) + " " + w.details(o))
}

func (w *Writer) details(o *entity.Occurrence) string {
	parts := []string{o.Title}
	if IsExam(o) {
		// A list of exams gives only the course's name.
		parts[0] = (&schedule.Event{Title: o.Title, Kind: schedule.KindExam}).Caption()
	}
	if len(o.Topics) == 1 {
		parts = append(parts, o.Topics[0].Title)
	} else if len(o.Topics) > 1 {
		parts = append(parts, w.say(message.BriefByGroup))
	}
	parts = append(parts, o.Location, o.Teacher)
	if o.Seat != "" {
		parts = append(parts, w.say(message.BriefSeat.With(o.Seat)))
	}
	if o.ExceptionID != "" {
		parts = append(parts, w.say(message.BriefChanged))
	}
	// A course's own notes would be the same in every reminder.
	if o.Kind != entity.CourseKind || o.ExceptionID != "" {
		parts = append(parts, o.Notes, o.Link)
	}
	text := strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), " · ")
	if caveats := w.caveats(o); len(caveats) > 0 {
		return w.say(message.WithDetail.With(text, caveats))
	}
	return text
}

func (w *Writer) caveats(o *entity.Occurrence) (caveats message.List) {
	if o.EstimatedDate {
		caveats = append(caveats, w.say(message.BriefEstimatedStart))
	}
	if o.EstimatedTime {
		caveats = append(caveats, w.say(message.BriefEstimatedTime))
	}
	if len(o.Doubts) > 0 {
		caveats = append(caveats, w.say(message.BriefDoubt))
	}
	return caveats
}

// Open returns, in order of time, the lessons that are held and the events still
// waiting that touch [from, to). A lesson with a long gap comes as one for each part.
func (w *Writer) Open(from, to time.Time) (open []*entity.Occurrence, err error) {
	all, err := w.Book.Occurrences(from, to)
	for _, o := range all {
		if !w.waiting(o) {
			continue
		}
		if len(o.Spans) < 2 {
			open = append(open, o)
			continue
		}
		for _, span := range o.Spans {
			part, zone := *o, o.Start.Location()
			if part.Start, part.End = o.Date.At(span.Start, zone), o.Date.At(span.End, zone); part.Start.Before(to) && part.End.After(from) {
				open = append(open, &part)
			}
		}
	}
	slices.SortStableFunc(open, byStart)
	return open, err
}

func byStart(a, b *entity.Occurrence) int {
	first, _ := a.Bounds()
	second, _ := b.Bounds()
	return first.Compare(second)
}

func (w *Writer) waiting(o *entity.Occurrence) bool {
	task, isBlock := entity.Get[*entity.Task](w.Book, o.TaskID)
	return o.Enabled && o.Status != string(entity.Done) && (!isBlock || !task.Completed)
}

// waitingEvents returns all the events that are neither done nor cancelled, in order of time.
func (w *Writer) waitingEvents() (waiting []*entity.Occurrence, err error) {
	for _, e := range entity.All[*entity.Event](w.Book) {
		o, failed := w.Book.EventOccurrence(e)
		if err = cmp.Or(err, failed); failed == nil && w.waiting(&o) {
			waiting = append(waiting, &o)
		}
	}
	slices.SortStableFunc(waiting, byStart)
	return waiting, err
}

// dayOf returns the day on which an occurrence begins.
func (w *Writer) dayOf(o *entity.Occurrence) schedule.Date {
	if o.Start.IsZero() {
		return o.Date
	}
	return w.DayOf(o.Start)
}
