package web

import (
	"archive/zip"
	"bytes"
	"cmp"
	"slices"
	"time"

	"kebiao/export"
	"kebiao/internal/message"
	"kebiao/internal/pipeline"
	"kebiao/internal/web/internal/editor"
	"kebiao/internal/wording"
)

const calendarFormat = "ics"

// An ExportRequest asks for one timetable as a file, or for several as a zip.
type ExportRequest struct {
	Drafts []Draft `json:"drafts"`
	Format string  `json:"format"`
	// AlarmMinutes is how long before a lesson a calendar reminds, and 0 means not at all.
	AlarmMinutes int `json:"alarmMinutes"`
}

// A Download is a file, and what its user should know.
type Download struct {
	Name string `json:"name"`
	Data []byte `json:"data"`
	// Steps say how to load it in its app.
	Steps []string `json:"steps"`
	// Warnings are what is missing or uncertain, and Notes what was decided.
	Warnings []string `json:"warnings"`
	Notes    []string `json:"notes"`
}

func addOnce(list *[]string, text string, l message.Language) {
	if text = editor.Sentence(text, l); !slices.Contains(*list, text) {
		*list = append(*list, text)
	}
}

// A packing gathers the files of one download.
type packing struct {
	Download
	language message.Language
	format   export.Format
	// onlyReport is set where the report is asked for, and format is then zero.
	onlyReport bool
	writer     pipeline.Writer
	files      []packedFile
}

type packedFile struct {
	name string
	data []byte
}

func (s *Server) export(r ExportRequest, l message.Language) (Download, error) {
	const longestAlarm = 24 * 60
	format, known := export.Lookup(r.Format)
	p := &packing{language: l, format: format, onlyReport: r.Format == pipeline.ReportFormat}
	if !known && !p.onlyReport || len(r.Drafts) == 0 || r.AlarmMinutes < 0 || r.AlarmMinutes > longestAlarm {
		return Download{}, message.PageBadRequest.With()
	}
	if err := checkCount(r.Drafts); err != nil {
		return Download{}, err
	}
	p.writer.Options = export.Options{Now: s.opts.Now(), Alarm: time.Duration(r.AlarmMinutes) * time.Minute}
	var names []string
	for _, d := range r.Drafts {
		names = append(names, d.Stem)
	}
	var failure error
	for i, stem := range pipeline.FileStems(names...) {
		t, err := r.Drafts[i].open()
		if err == nil {
			err = p.add(t, stem, len(r.Drafts) > 1)
		}
		if failure = cmp.Or(failure, err); err != nil {
			addOnce(&p.Warnings, message.PageLeftOut.With(r.Drafts[i].Name, problemOf(err, l).Text).In(l), l)
		} else if i == 0 {
			s.remember(r.Drafts[i], t)
		}
	}
	for _, step := range format.Loading() {
		addOnce(&p.Steps, wording.Note(step).In(l), l)
	}
	switch {
	case len(p.files) == 0:
		return Download{}, failure
	case len(r.Drafts) == 1:
		p.Name, p.Data = p.files[0].name, p.files[0].data
		return p.Download, nil
	}
	p.Name = message.PageZipName.With(r.Format).In(l)
	return p.zipped(s.opts.Now())
}

func (p *packing) add(t editor.Timetable, stem string, withReport bool) error {
	s, l := t.Reviewed(), p.language
	var report export.ReportOptions
	if !p.onlyReport {
		data, out := p.writer.Render(s, p.format)
		if out.Err != nil {
			return formatFailure(out.Err)
		}
		name := p.format.FileName(stem)
		p.files, report.Files = append(p.files, packedFile{name, data}), []export.ReportFile{{Name: name, Notes: out.Notes, Loading: p.format.Loading()}}
		for _, note := range out.Notes {
			if note.Loss {
				addOnce(&p.Warnings, wording.Note(note).In(l), l)
			} else {
				addOnce(&p.Notes, wording.Note(note).In(l), l)
			}
		}
		warnOfOpenQuestions(&p.Warnings, t.Summary(), p.format, l)
	}
	if !p.onlyReport && !withReport {
		return nil
	}
	var text bytes.Buffer
	err := export.WriteReport(&text, s, report)
	p.files = append(p.files, packedFile{stem + ".report.md", text.Bytes()})
	return err
}

// formatFailure keeps a writer's own words, unless the failure is of a kind that has advice.
func formatFailure(err error) error {
	if wording.Explain(err).Hint != nil {
		return err
	}
	return message.PageNotMade.With(wording.ReasonOf(err))
}

func warnOfOpenQuestions(warnings *[]string, open editor.Summary, format export.Format, l message.Language) {
	for _, question := range []struct {
		matters bool
		text    message.Text
	}{
		{open.Estimated.Start && format.Dated, message.PageWarnStart},
		{open.Estimated.Weeks && format.Dated, message.PageWarnWeeks},
		{open.Estimated.Bells && format.Timed, message.PageWarnBells},
		{open.Doubts > 0, message.PageWarnDoubts},
	} {
		if question.matters {
			addOnce(warnings, question.text.In(l), l)
		}
	}
}

func (p *packing) zipped(now time.Time) (Download, error) {
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	for _, file := range p.files {
		w, err := archive.CreateHeader(&zip.FileHeader{Name: file.name, Method: zip.Deflate, Modified: now})
		if err == nil {
			_, err = w.Write(file.data)
		}
		if err != nil {
			return Download{}, err
		}
	}
	err := archive.Close()
	p.Data = packed.Bytes()
	return p.Download, err
}

// remember saves what the user said about the term, as the command line does with typed answers.
// That waits until the timetable is taken, since an edit may yet be undone.
func (s *Server) remember(d Draft, t editor.Timetable) {
	answers := t.Answers()
	if d.Sample || answers.Start == 0 && answers.Weeks == 0 && answers.Bells.Periods == nil {
		return
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	// The worst that follows from a failure is being asked again.
	_ = s.opts.Home.SaveTerm(t.Semester(), answers)
}
