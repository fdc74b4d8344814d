package cli

import (
	"bufio"
	"bytes"
	"encoding/json"

	"kebiao/internal/pipeline"
	"kebiao/internal/wording"
	"kebiao/schedule"
)

// The types in this file are the output of --json, which docs/command-line.md describes.

type summary struct {
	Version  int           `json:"version"`
	Status   int           `json:"status"`
	Error    *errorSummary `json:"error,omitempty"`
	Report   string        `json:"report,omitempty"`
	TermFile string        `json:"term_file,omitempty"`
	Skipped  []string      `json:"skipped,omitempty"`
	// Inputs comes last, so that a large batch can be printed input by input.
	Inputs []inputSummary `json:"inputs"`
}

type inputSummary struct {
	Input      string            `json:"input"`
	Parts      []string          `json:"made_from,omitempty"`
	Replaces   string            `json:"replaces,omitempty"`
	Error      *errorSummary     `json:"error"`
	Timetables []json.RawMessage `json:"timetables"`
}

type errorSummary struct {
	Code    string `json:"code"`
	Message string `json:"message"`
}

type timetableSummary struct {
	Name          string                `json:"name"`
	Semester      string                `json:"semester"`
	Meetings      int                   `json:"meetings"`
	Events        int                   `json:"events"`
	Confidence    float64               `json:"confidence"`
	Start         schedule.Date         `json:"start"`
	Weeks         int                   `json:"weeks"`
	Origin        schedule.Origins      `json:"origin"`
	Edited        string                `json:"edited,omitempty"`
	DuplicateOf   string                `json:"duplicate_of,omitempty"`
	SameOwnerAs   string                `json:"same_owner_as,omitempty"`
	OtherSemester bool                  `json:"other_semester,omitempty"`
	Files         []fileSummary         `json:"files"`
	Failed        []failedFormat        `json:"failed,omitempty"`
	Review        []schedule.ReviewItem `json:"review"`
}

type fileSummary struct {
	Format  string        `json:"format"`
	Path    string        `json:"path"`
	Instead string        `json:"instead_of,omitempty"`
	Backup  string        `json:"backup,omitempty"`
	Notes   []noteSummary `json:"notes,omitempty"`
}

type noteSummary struct {
	Loss    bool   `json:"loss"`
	Message string `json:"message"`
}

type failedFormat struct {
	Format string `json:"format"`
	errorSummary
}

func (v *conversion) summarizeError(err error) *errorSummary {
	if err == nil {
		return nil
	}
	f := explain(err)
	return &errorSummary{f.Code, v.word(f.Cause)}
}

func (v *conversion) printSummary(status int) error {
	all := summary{Version: 1, Status: status, Report: v.reportPath, Skipped: v.finder.Skipped, Inputs: []inputSummary{}}
	if v.termFileSaved {
		all.TermFile = v.opts.saveTerm
	}
	if len(v.faults) > 0 {
		all.Error = v.summarizeError(v.faults[0])
	}
	head, err := encodeIndented(all, "")
	if err != nil {
		return err
	}
	// The writer keeps its first error for Flush.
	out := bufio.NewWriter(v.stdout)
	_, _ = out.Write(bytes.TrimSuffix(head, []byte("]\n}")))
	separator := "\n    "
	for _, j := range v.jobs {
		input, err := v.summarizeInput(j)
		if err != nil {
			return err
		}
		_, _ = out.Write(append([]byte(separator), input...))
		separator = ",\n    "
	}
	_, _ = out.WriteString("\n  ]\n}\n")
	return out.Flush()
}

func (v *conversion) summarizeInput(j *job) ([]byte, error) {
	input := inputSummary{Input: j.path, Parts: j.parts, Replaces: j.replaces, Error: v.summarizeError(j.firstFailure()), Timetables: []json.RawMessage{}}
	for _, r := range j.results {
		if !r.counted && input.Error == nil {
			input.Error = v.summarizeError(errInterrupted)
		}
		if r.summary == nil {
			continue
		}
		timetable, err := pipeline.Take(r.summary)
		if err != nil {
			return nil, err
		}
		input.Timetables = append(input.Timetables, timetable)
	}
	return encodeIndented(input, "    ")
}

// summarize encodes an open timetable's part of the summary.
func (v *conversion) summarize(r *result, outputs []pipeline.Output) ([]byte, error) {
	t, s := r.timetable, r.timetable.Schedule
	part := timetableSummary{Name: t.Name(), Semester: t.Semester, Meetings: len(s.Meetings), Events: len(s.Events), Confidence: s.Meta.Confidence,
		Start: s.Term.Start, Weeks: s.Term.Weeks, Origin: s.Term.Origin, Edited: t.Edited,
		DuplicateOf: v.inputOf[r.oddity.Copies], SameOwnerAs: v.inputOf[r.oddity.Rivals], OtherSemester: r.oddity.Semester != "",
		Files: []fileSummary{}, Review: append([]schedule.ReviewItem{}, s.Review...)}
	for _, o := range outputs {
		if o.Err != nil {
			part.Failed = append(part.Failed, failedFormat{o.Format, *v.summarizeError(&formatError{o})})
			continue
		}
		file := fileSummary{Format: o.Format, Path: o.Path, Instead: o.Instead, Backup: o.Backup}
		for _, note := range o.Notes {
			file.Notes = append(file.Notes, noteSummary{note.Loss, v.word(wording.Note(note))})
		}
		part.Files = append(part.Files, file)
	}
	return encodeIndented(part, "")
}
