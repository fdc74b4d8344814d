package diff

import (
	"kebiao/internal/message"
	"kebiao/schedule"
)

// The types in this file are a report as JSON, which docs/compare.md describes.

// A Summary is a report for scripts.
type Summary struct {
	Same       bool               `json:"same"`
	Timetables []timetableSummary `json:"timetables"`
	OnlyOld    []string           `json:"only_old"`
	OnlyNew    []string           `json:"only_new"`
}

type timetableSummary struct {
	Name    string          `json:"name"`
	Changes []changeSummary `json:"changes"`
	Skipped []Aspect        `json:"not_compared"`
}

type changeSummary struct {
	Kind    Kind           `json:"kind"`
	Subject Subject        `json:"subject"`
	Name    string         `json:"name,omitempty"`
	From    string         `json:"from,omitempty"`
	To      string         `json:"to,omitempty"`
	Old     *detailSummary `json:"old,omitempty"`
	New     *detailSummary `json:"new,omitempty"`
	Partial bool           `json:"partial,omitempty"`
	Message string         `json:"message"`
}

type detailSummary struct {
	Day     schedule.Weekday `json:"day,omitempty"`
	Period  string           `json:"period,omitempty"`
	Start   *schedule.Clock  `json:"start,omitempty"`
	End     *schedule.Clock  `json:"end,omitempty"`
	Weeks   []int            `json:"weeks,omitempty"`
	Dates   []schedule.Date  `json:"dates,omitempty"`
	Until   schedule.Date    `json:"until,omitzero"`
	Room    string           `json:"location,omitempty"`
	Teacher string           `json:"teacher,omitempty"`
}

// Summary returns the report with its messages in a language.
func (r Report) Summary(l message.Language) Summary {
	s := Summary{Same: r.Same(), Timetables: []timetableSummary{}, OnlyOld: append([]string{}, r.OnlyOld...), OnlyNew: append([]string{}, r.OnlyNew...)}
	for _, t := range r.Timetables {
		one := timetableSummary{Name: t.Name, Changes: []changeSummary{}, Skipped: append([]Aspect{}, t.Skipped...)}
		for _, c := range t.Changes {
			one.Changes = append(one.Changes, changeSummary{c.Kind, c.Subject, c.Name, c.From, c.To, c.Old.summary(), c.New.summary(), c.Partial, c.In(l)})
		}
		s.Timetables = append(s.Timetables, one)
	}
	return s
}

func (d *Detail) summary() *detailSummary {
	if d == nil {
		return nil
	}
	s := &detailSummary{Day: d.Day, Period: d.Slot.PeriodText(), Weeks: d.Weeks, Dates: d.Dates, Until: d.Until, Room: d.Room, Teacher: d.Teacher}
	if d.Time != (schedule.Span{}) {
		s.Start, s.End = &d.Time.Start, &d.Time.End
	}
	return s
}
