package cli

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"kebiao/internal/agenda"
	"kebiao/internal/entity"
	"kebiao/internal/message"
	"kebiao/internal/wording"
	"kebiao/schedule"
)

// A dayList prints occurrences under their days.
type dayList struct {
	*console
	book *entity.Book
	zone *time.Location
}

// A timedRow is one line under a day.
type timedRow struct {
	start time.Time
	cells []string
}

func (l dayList) heading(day schedule.Date) string {
	heading := day.String() + " " + wording.Weekday(day.Weekday(), l.language)
	if term := l.book.TermOn(day); term != nil {
		heading += "  " + l.word(message.WeekNumber.With(term.Weeks().WeekOf(day)))
		if teaching := term.Calendar[day]; teaching != nil && *teaching != day {
			heading += "  " + l.word(message.LessonsOf.With(*teaching))
		}
	}
	return heading
}

func (l dayList) printDays(answer *agenda.Answer, withEmpty bool) {
	var lines [][]string
	for day := answer.From; day < answer.To; day++ {
		rows := l.rowsOn(day, answer)
		if len(rows) == 0 && !withEmpty {
			continue
		}
		lines = append(lines, []string{l.heading(day)})
		if len(rows) == 0 {
			lines = append(lines, []string{"  " + l.word(message.NothingOn)})
		}
		for _, row := range rows {
			lines = append(lines, append([]string{""}, row.cells...))
		}
	}
	if len(lines) == 0 {
		lines = [][]string{{l.word(message.NothingOn)}}
	}
	l.printColumns(lines)
}

func (l dayList) rowsOn(day schedule.Date, answer *agenda.Answer) (rows []timedRow) {
	for _, o := range answer.Agenda {
		if o.Touches(day.At(0, l.zone), (day+1).At(0, l.zone)) {
			start, _ := o.Bounds()
			rows = append(rows, timedRow{start, l.cellsOf(o, day)})
		}
	}
	for _, gap := range answer.Free {
		if gap.Date == day {
			rows = append(rows, timedRow{gap.Start, []string{l.times(gap.Start, gap.End, day), "", l.word(message.FreeFor.With(gap.Minutes))}})
		}
	}
	slices.SortStableFunc(rows, func(a, b timedRow) int { return a.start.Compare(b.start) })
	return rows
}

// times gives a date only with a time that is not on the day.
func (l dayList) times(start, end time.Time, day schedule.Date) string {
	clock := func(t time.Time) string {
		if t = t.In(l.zone); schedule.DateOf(t) != day {
			return t.Format("01-02 15:04")
		}
		return t.Format("15:04")
	}
	if start.Equal(end) {
		return clock(start)
	}
	return clock(start) + "-" + clock(end)
}

func (l dayList) when(o *entity.Occurrence, day schedule.Date) string {
	switch {
	case o.Occupancy != nil:
		return l.word(o.Slot)
	case o.EstimatedTime:
		return "~" + l.times(o.Start, o.End, day)
	}
	return l.times(o.Start, o.End, day)
}

func (l dayList) cellsOf(o *entity.Occurrence, day schedule.Date) []string {
	title := o.Title
	if e, ok := o.Entity.(*entity.Event); ok {
		named := schedule.Event{Title: e.Title, Kind: e.Category}
		if e.Type == entity.DeadlineEvent {
			named.Kind = string(e.Type)
		}
		title = named.Caption()
	}
	details := []string{o.Location, o.Teacher}
	for _, topic := range o.Topics {
		if len(o.Topics) > 1 {
			topic.Title = strings.TrimSpace(topic.Group + " " + topic.Title)
		}
		details = append(details, topic.Title)
	}
	if o.Seat != "" {
		details = append(details, l.word(message.SeatNumber.With(o.Seat)))
	}
	if e, ok := entity.Get[*entity.Exception](l.book, o.ExceptionID); ok {
		details = append(details, e.Notes)
		if o.Date != o.OriginalDate {
			details = append(details, l.word(message.MovedFrom.With(o.OriginalDate)))
		} else {
			details = append(details, l.word(message.ChangedOnce))
		}
	}
	if o.Status == string(entity.Done) {
		details = append(details, l.word(message.MarkedDone))
	}
	for _, doubt := range o.Doubts {
		details = append(details, "! "+doubt)
	}
	details = slices.DeleteFunc(details, func(text string) bool { return text == "" })
	return []string{l.when(o, day), schedule.Slot{Periods: o.Periods, PeriodName: o.PeriodName}.PeriodText(), title, strings.Join(details, "  ")}
}

func (l dayList) printConflicts(answer *agenda.Answer) {
	fmt.Fprintln(l.stdout)
	lines := [][]string{{l.word(message.ConflictCount.With(answer.Pagination[agenda.ConflictsView].Total))}}
	for _, conflict := range answer.Conflicts {
		day := schedule.DateOf(conflict.Start.In(l.zone))
		line := []string{"", day.String(), l.times(conflict.Start, conflict.End, day), conflict.A.Title + " / " + conflict.B.Title}
		if conflict.Certainty == "possible" {
			line = append(line, l.word(message.OnlyPossibly))
		}
		lines = append(lines, line)
	}
	l.printColumns(lines)
}
