package cli

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"kebiao/internal/agenda"
	"kebiao/internal/entity"
	"kebiao/internal/message"
	"kebiao/internal/wording"
	"kebiao/schedule"
)

// list shows what is still to come, and the deadlines that have passed without being done.
func (v *eventCommand) list(args []string) error {
	return v.withService(v.store, func(ctx context.Context, s *agenda.Service) error {
		book, err := s.Book(ctx)
		if err != nil {
			return err
		}
		events, err := agenda.EventsOf(book)
		if err != nil {
			return err
		}
		today := schedule.DateOf(s.Now())
		events = slices.DeleteFunc(events, func(o *entity.Occurrence) bool {
			_, end := o.Bounds()
			over := !end.After(today.At(0, s.Now().Location())) && o.Type != entity.DeadlineEvent
			return !v.all && (over || !isPending(o.Entity.(*entity.Event))) || v.kind != "" && v.kind != string(o.Type) && v.kind != o.Category ||
				len(args) > 0 && !strings.Contains(strings.ToLower(o.Title), strings.ToLower(args[0]))
		})
		switch {
		case v.json:
			return v.printJSON(append([]*entity.Occurrence{}, events...))
		case len(events) == 0:
			fmt.Fprintln(v.stdout, v.word(message.NoEvents))
		}
		v.printEvents(book, events, today)
		return nil
	})
}

// printEvents counts down the days to deadlines and exams, unless today is zero.
func (c *console) printEvents(book *entity.Book, events []*entity.Occurrence, today schedule.Date) {
	var lines [][]string
	for _, o := range events {
		e := o.Entity.(*entity.Event)
		start, _ := o.Bounds()
		zone, _ := entity.ParseZone(e.Timezone)
		if e.Start.IsZero() {
			zone = start.Location()
		}
		cells := dayList{console: c, book: book, zone: zone}.cellsOf(o, o.Date)
		day := o.Date.String() + " " + wording.Weekday(o.Date.Weekday(), c.language)
		details := []string{cells[3], o.Notes, o.Link}
		if e.EndDate != 0 {
			details = slices.Insert(details, 0, c.word(message.EventUntil.With(e.EndDate)))
		}
		switch left := int(o.Date - today); {
		case !o.Enabled:
			details = slices.Insert(details, 0, c.word(message.EventCancelled))
		case today == 0 || !isPending(e) || o.Type != entity.DeadlineEvent && o.Category != entity.ExamCategory:
		case left >= 0:
			details = slices.Insert(details, 0, c.word(message.EventDaysLeft.With(left)))
		case o.Type == entity.DeadlineEvent:
			details = slices.Insert(details, 0, c.word(message.EventOverdue))
		}
		details = slices.DeleteFunc(details, func(text string) bool { return text == "" })
		lines = append(lines, []string{o.ID, day, cells[0], cells[2], strings.Join(details, "  ")})
	}
	c.printColumns(lines)
}
