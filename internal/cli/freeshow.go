package cli

import (
	"slices"
	"strings"

	"kebiao/internal/free"
	"kebiao/internal/message"
	"kebiao/internal/pipeline"
	"kebiao/internal/roster"
)

// presentFree says who is not counted and what was assumed, and on a terminal also the best times.
func (c *console) presentFree(table *free.Table, outputs []pipeline.Output, opts freeOptions) {
	var notes, missing, renamed []string
	for _, note := range table.Notes {
		notes = append(notes, c.word(note.Text))
	}
	for _, p := range table.Missing() {
		missing = append(missing, c.word(message.FreeNotCounted.With(p.Name, c.whyMissing(p))))
	}
	if slices.ContainsFunc(table.People, func(p *free.Person) bool { return p.Standing == free.Doubtful }) {
		missing = append(missing, c.word(message.FreeTrustHint))
	}
	var files message.List
	for _, out := range outputs {
		if files = append(files, harmless(out.Path)); out.Instead != "" {
			renamed = append(renamed, c.word(message.OtherName.With(out.Instead, out.Path)))
		}
	}
	if c.width == 0 || opts.json || opts.output == standardStream {
		for _, text := range slices.Concat(notes, missing, renamed) {
			c.say(verbatim(text))
		}
		if len(outputs) > 0 {
			c.say(message.Wrote.With(files))
		}
		return
	}
	counted := len(table.Counted())
	c.section(message.FreeHeadBest.With(roster.Weeks(table.Weeks), counted, counted+len(table.Missing())), "  ", c.bestTimes(table))
	c.section(message.HeadAssumed, "  - ", notes)
	c.section(message.FreeHeadMissing, "  ! ", missing)
	c.section(message.HeadWritten, "  ", slices.Concat(files, renamed))
}

func (c *console) whyMissing(p *free.Person) message.Localized {
	switch why := p.WhyMissing(); {
	case why != nil:
		return why
	case len(p.Doubts) > 1:
		return message.FreeHasDoubts.With(c.wordItem(p.Schedule, p.Doubts[0]), len(p.Doubts))
	}
	return verbatim(c.wordItem(p.Schedule, p.Doubts[0]))
}

func (c *console) bestTimes(table *free.Table) []string {
	const shown = 5
	var rows [][2]string
	for _, b := range table.Best() {
		var who message.Localized = message.FreeSome.With(table.Range(b))
		if b.Everyone == table.Weeks {
			who = message.FreeAllAlways
		} else if b.Everyone != 0 {
			who = message.FreeAllSometime.With(who, roster.Weeks(b.Everyone))
		}
		when := roster.When{Day: b.Day, Slot: b.Slot}
		if when.Slot.PeriodText() == "" {
			when.Slot.Time = b.Span
		}
		if len(rows) < shown {
			rows = append(rows, [2]string{c.word(when), c.word(who)})
		}
	}
	return strings.FieldsFunc(twoColumns(rows), func(r rune) bool { return r == '\n' })
}

// A freeSummary is the output of free --json.
type freeSummary struct {
	Version int `json:"version"`
	free.Summary
	Files []string `json:"files"`
}

func summarizeFree(table *free.Table, outputs []pipeline.Output, l message.Language) freeSummary {
	s := freeSummary{Version: 1, Summary: table.Summary(l), Files: []string{}}
	for _, out := range outputs {
		s.Files = append(s.Files, out.Path)
	}
	return s
}
