package free

import (
	"math"

	"kebiao/internal/message"
	"kebiao/internal/notation"
	"kebiao/schedule"
)

// The types in this file are the table as JSON, which docs/compare.md describes.

// A Summary is a table for scripts.
type Summary struct {
	Semester string `json:"semester"`
	// Start is nil if it is only an estimate.
	Start  *schedule.Date   `json:"start"`
	Weeks  notation.WeekSet `json:"weeks"`
	People []personSummary  `json:"people"`
	Slots  []slotSummary    `json:"slots"`
	Best   []slotSummary    `json:"best"`
	Notes  []noteSummary    `json:"notes"`
}

type personSummary struct {
	Name     string                `json:"name"`
	Input    string                `json:"input"`
	Standing Standing              `json:"status"`
	Error    string                `json:"error,omitempty"`
	Doubts   []schedule.ReviewItem `json:"doubts,omitempty"`
}

type slotSummary struct {
	Day       schedule.Weekday `json:"day"`
	Period    string           `json:"period,omitempty"`
	Periods   []int            `json:"periods,omitempty"`
	Start     schedule.Clock   `json:"start"`
	End       schedule.Clock   `json:"end"`
	Estimated bool             `json:"estimated"`
	Average   float64          `json:"average_free"`
	Everyone  notation.WeekSet `json:"all_free_weeks"`
	Free      []freeSummary    `json:"free"`
}

type freeSummary struct {
	Names []string         `json:"names"`
	Weeks notation.WeekSet `json:"weeks"`
}

type noteSummary struct {
	Code    string `json:"code"`
	Message string `json:"message"`
}

// Summary returns the table with a slot for each single period, and its messages in a language.
func (t *Table) Summary(l message.Language) Summary {
	s := Summary{Semester: t.Semester, Weeks: t.Weeks, Best: []slotSummary{}, Notes: []noteSummary{}}
	if t.Term.Origin.Start != schedule.FromEstimate {
		s.Start = &t.Term.Start
	}
	for _, p := range t.People {
		person := personSummary{Name: p.Name, Input: p.File, Standing: p.Standing, Doubts: p.Doubts}
		if p.Failure != nil {
			person.Error = p.Failure.In(l)
		}
		s.People = append(s.People, person)
	}
	for _, day := range t.Days {
		for period := range t.Periods {
			s.Slots = append(s.Slots, summarize(t.newBlock(day, period)))
		}
	}
	for _, b := range t.Best() {
		s.Best = append(s.Best, summarize(b))
	}
	for _, note := range t.Notes {
		s.Notes = append(s.Notes, noteSummary{note.Code, note.Text.In(l)})
	}
	return s
}

func summarize(b Block) slotSummary {
	s := slotSummary{Day: b.Day, Period: b.Slot.PeriodText(), Periods: b.Slot.Periods, Start: b.Span.Start, End: b.Span.End,
		Estimated: b.Estimated, Average: math.Round(b.Average*100) / 100, Everyone: b.Everyone, Free: []freeSummary{}}
	for _, g := range b.Groups {
		if g.Weeks != 0 {
			s.Free = append(s.Free, freeSummary{namesOf(g.People), g.Weeks})
		}
	}
	return s
}
