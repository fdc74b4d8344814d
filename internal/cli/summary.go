package cli

import (
	"encoding/json"

	"kebiao/internal/pipeline"
	"kebiao/schedule"
)

// The types in this file are the output of --json, which docs/command-line.md describes.

type summary struct {
	Version  int            `json:"version"`
	Status   int            `json:"status"`
	Inputs   []inputSummary `json:"inputs"`
	TermFile string         `json:"term_file,omitempty"`
}

type inputSummary struct {
	Input      string             `json:"input"`
	Error      *errorSummary      `json:"error"`
	Timetables []timetableSummary `json:"timetables"`
}

type errorSummary struct {
	Code    string `json:"code"`
	Message string `json:"message"`
}

type timetableSummary struct {
	Name       string                `json:"name"`
	Semester   string                `json:"semester"`
	Meetings   int                   `json:"meetings"`
	Confidence float64               `json:"confidence"`
	Start      schedule.Date         `json:"start"`
	Weeks      int                   `json:"weeks"`
	Origin     schedule.Origins      `json:"origin"`
	Files      []fileSummary         `json:"files"`
	Review     []schedule.ReviewItem `json:"review"`
}

type fileSummary struct {
	Format  string `json:"format"`
	Path    string `json:"path"`
	Instead string `json:"instead_of,omitempty"`
	Backup  string `json:"backup,omitempty"`
}

func (v *conversion) printSummary(status int) error {
	all := summary{Version: 1, Status: status, Inputs: []inputSummary{}}
	if v.termFileSaved {
		all.TermFile = v.opts.saveTerm
	}
	for _, j := range v.jobs {
		input := inputSummary{Input: j.path, Timetables: []timetableSummary{}}
		if j.err != nil {
			f := explain(j.err)
			input.Error = &errorSummary{f.code, v.word(f.cause)}
		} else {
			for i, t := range j.source.Timetables {
				input.Timetables = append(input.Timetables, summarize(t, j.outputs[i]))
			}
		}
		all.Inputs = append(all.Inputs, input)
	}
	encoder := json.NewEncoder(v.stdout)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(all)
}

func summarize(t *pipeline.Timetable, outputs []pipeline.Output) timetableSummary {
	s := t.Schedule
	result := timetableSummary{Name: t.Name(), Semester: t.Semester, Meetings: len(s.Meetings), Confidence: s.Meta.Confidence,
		Start: s.Term.Start, Weeks: s.Term.Weeks, Origin: s.Term.Origin, Review: append([]schedule.ReviewItem{}, s.Review...)}
	for _, o := range outputs {
		if o.Err == nil {
			result.Files = append(result.Files, fileSummary{o.Format, o.Path, o.Instead, o.Backup})
		}
	}
	return result
}
