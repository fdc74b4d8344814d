package web

import (
	"cmp"
	"errors"
	"slices"

	"kebiao/internal/free"
	"kebiao/internal/message"
	"kebiao/internal/roster"
	"kebiao/internal/wording"
)

// A FreeRequest asks for the 无课表 of some timetables.
type FreeRequest struct {
	Drafts []Draft `json:"drafts"`
	// Failures are the files that could not be read, whose owners the table must not count as free.
	Failures []Failure `json:"failures"`
	Format   string    `json:"format"`
}

// A Failure is a file that could not be read.
type Failure struct {
	File    string  `json:"file"`
	Problem Problem `json:"problem"`
}

func (s *Server) freeTable(r FreeRequest, l message.Language) (d Download, err error) {
	formats := free.Formats()
	at := slices.IndexFunc(formats, func(f free.Format) bool { return f.Name == r.Format })
	if at < 0 || len(r.Failures) > maxTimetables {
		return d, message.PageBadRequest.With()
	}
	if err := checkCount(r.Drafts); err != nil {
		return d, err
	}
	var entries []roster.Entry
	for _, draft := range r.Drafts {
		t, err := draft.open()
		if err != nil {
			return d, err
		}
		entries = append(entries, roster.Entry{File: cmp.Or(draft.File, draft.Name), Label: draft.Label, Schedule: t.Reviewed()})
	}
	for _, f := range r.Failures {
		entries = append(entries, roster.Entry{File: f.File, Failure: wording.Verbatim(f.Problem.Text)})
	}
	table, err := free.Compute(entries, free.Options{Near: s.today()})
	if errors.Is(err, free.ErrNobody) {
		return d, message.FreeNobody.With()
	} else if err != nil {
		return d, err
	}
	for _, p := range table.Missing() {
		addOnce(&d.Warnings, message.FreeNotCounted.With(p.Name, whyMissing(p)).In(l), l)
	}
	for _, note := range table.Notes {
		addOnce(&d.Notes, note.Text.In(l), l)
	}
	d.Name = "无课表." + r.Format
	d.Data, err = formats[at].Render(table, s.opts.Now())
	return d, err
}

func whyMissing(p *free.Person) message.Localized {
	if why := p.WhyMissing(); why != nil {
		return why
	}
	return message.PageFreeDoubts
}
