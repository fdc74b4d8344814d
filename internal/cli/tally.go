package cli

import (
	"bytes"
	"cmp"
	"io"
	"slices"

	"kebiao/export"
	"kebiao/internal/message"
	"kebiao/internal/pipeline"
	"kebiao/internal/wording"
	"kebiao/schedule"
)

// A result is the little that is remembered of a timetable once it is written.
type result struct {
	job       *job
	timetable *pipeline.Timetable
	oddity    pipeline.Oddity
	// counted is unset if the run was interrupted before its turn.
	counted bool
	// err is why nothing was written, and formatErr is the first format that could not be made.
	err, formatErr error
	doubts         int
	// summary is the timetable's part of --json.
	summary *io.SectionReader
}

// A tally gathers what is to be said about the timetables, so that each can be dropped once it is written.
type tally struct {
	// Of the planned timetables, those counted have had their turn.
	planned, counted, written, toCheck int
	unsure                             bool
	files                              fileList
	// firstMade holds the path of the first file in each format that was made.
	firstMade map[string]string
	// inputOf names the sources that an oddity refers to.
	inputOf map[*pipeline.Source]string

	estimates, assumptions, doubts, oddities, notes, renamings, formatFailures noticeList

	firstWritten *pipeline.Timetable
	firstTerm    []byte
	termsDiffer  bool
}

func (v *conversion) begin(all []*result) {
	v.planned, v.firstMade = len(all), map[string]string{}
	// Each estimate is to be said, and one timetable may have a note for each of many formats.
	if v.estimates.room = 2 * maxNotices; len(all) == 1 {
		v.notes.room = 3 * maxNotices
	}
	v.inputOf = map[*pipeline.Source]string{}
	for _, r := range all {
		for _, other := range []*pipeline.Source{r.oddity.Copies, r.oddity.Rivals} {
			v.inputOf[other] = ""
		}
	}
	for _, j := range v.live() {
		if _, wanted := v.inputOf[j.source]; wanted {
			v.inputOf[j.source] = j.path
		}
	}
}

// count takes note of a timetable that is still open.
func (v *conversion) count(r *result, outputs []pipeline.Output) {
	v.counted, r.counted = v.counted+1, true
	if r.err != nil {
		return
	}
	t, s := r.timetable, r.timetable.Schedule
	v.written++
	v.noteTerm(t)
	v.unsure = v.unsure || pipeline.Unsure(s, v.opts.formats) || r.oddity.Semester != ""
	v.countReview(r)
	v.countOutputs(r, outputs)
	for _, text := range v.wordOddity(r.oddity) {
		v.oddities.add(message.About.With(v.nameOf(r.job, t), text), "")
	}
	if r.doubts > 0 || r.oddity != (pipeline.Oddity{}) {
		v.toCheck++
	}
	if v.opts.json {
		var part []byte
		if part, r.err = v.summarize(r, outputs); r.err == nil {
			r.summary = v.shelf.Put(part)
		}
	}
	switch {
	case v.opts.saveTerm == "":
	case v.firstWritten == nil:
		v.firstWritten, v.firstTerm = t, v.terms.TermFile(t)
	default:
		v.termsDiffer = v.termsDiffer || !bytes.Equal(v.terms.TermFile(t), v.firstTerm)
	}
}

func (v *conversion) countReview(r *result) {
	s, name := r.timetable.Schedule, v.nameOf(r.job, r.timetable)
	dated, _ := pipeline.Needs(v.opts.formats)
	for _, item := range s.Review {
		text := wordReview(s, item)
		switch {
		case item.Kind == schedule.Doubt:
			r.doubts++
			v.doubts.add(text, name)
		case isEstimate(item):
			v.estimates.add(text, name)
		case !dated && concernsOnlyDates(item):
		// Each person loses lessons on other days, and the lists would crowd out all else.
		case item.Code == schedule.CodeHolidays && v.planned > maxTables:
			v.assumptions.add(message.HolidaysInReports, name)
		default:
			v.assumptions.add(text, name)
		}
	}
}

func (v *conversion) countOutputs(r *result, outputs []pipeline.Output) {
	name := v.nameOf(r.job, r.timetable)
	v.countNotes(outputs, name)
	for _, o := range outputs {
		if o.Err != nil {
			r.formatErr = cmp.Or(r.formatErr, error(&formatError{o}))
			v.formatFailures.addWithHint(wordFormatFailure(o), explainFormat(o.Err).Hint, name)
			continue
		}
		v.firstMade[o.Format] = cmp.Or(v.firstMade[o.Format], o.Path)
		if o.Path != standardStream {
			v.countFile(o)
		}
		if v.inputs <= maxListedFiles && o.Path != standardStream {
			r.job.files = cmp.Or(r.job.files, &fileList{})
			r.job.files.add(absolute(o.Path))
		}
	}
	switch edited := r.timetable.Edited; {
	case edited != "":
		v.renamings.add(message.StandsIn.With(edited, name), "")
	case r.job.replaces != "":
		v.renamings.add(message.StandsIn.With(r.job.path, r.job.replaces), "")
	// The only data file that goes unwritten beside a report is one that is the input.
	case hasFormat(outputs, pipeline.ReportFormat) && !hasFormat(outputs, pipeline.DataFormat):
		v.renamings.add(message.DataKept.With(r.job.path), "")
	}
}

// countNotes says a note once, however many formats have it.
func (v *conversion) countNotes(outputs []pipeline.Output, name string) {
	var notes []export.Note
	formats := map[export.Note]message.List{}
	for _, o := range outputs {
		for _, note := range o.Notes {
			if formats[note] = append(formats[note], o.Format); len(formats[note]) == 1 {
				notes = append(notes, note)
			}
		}
	}
	for _, note := range notes {
		v.notes.add(message.About.With(formats[note], wording.Note(note)), name)
	}
}

// wordReview words a review item in both languages, so that it outlives its schedule.
func wordReview(s *schedule.Schedule, item schedule.ReviewItem) message.Localized {
	english, chinese := &console{language: message.English}, &console{language: message.Chinese}
	return wording.Note{English: english.wordItem(s, item), Chinese: chinese.wordItem(s, item)}
}

// countFile also notes what was done so that nothing is lost.
func (v *conversion) countFile(o pipeline.Output) {
	v.files.add(o.Path)
	if o.Instead != "" {
		v.renamings.add(message.OtherName.With(o.Instead, o.Path), "")
	}
	if o.Backup != "" {
		v.renamings.add(message.BackedUp.With(o.Path, o.Backup), "")
	}
}

func wordFormatFailure(o pipeline.Output) message.Localized {
	return message.FormatFailed.With(o.Format, explainFormat(o.Err).Cause)
}

func (v *conversion) wordOddity(odd pipeline.Oddity) (texts []message.Localized) {
	if odd.Copies != nil {
		texts = append(texts, message.IsDuplicate.With(inputName(v.inputOf[odd.Copies])))
	}
	if odd.Rivals != nil {
		texts = append(texts, message.HasRival.With(inputName(v.inputOf[odd.Rivals])))
	}
	if odd.Semester != "" {
		texts = append(texts, message.OtherSemester.With(odd.Semester, v.usualSemester))
	}
	return texts
}

func isEstimate(item schedule.ReviewItem) bool {
	return item.Code == schedule.CodeTermStart || item.Code == schedule.CodeTermWeeks || item.Code == schedule.CodeBells
}

func concernsOnlyDates(item schedule.ReviewItem) bool {
	return item.Code == schedule.CodeHolidays || item.Code == schedule.CodeMakeupDay || item.Code == schedule.CodeHolidayData
}

func hasFormat(outputs []pipeline.Output, format string) bool {
	return slices.ContainsFunc(outputs, func(o pipeline.Output) bool { return o.Format == format })
}

// nameOf tells a timetable from the others of the run.
func (v *conversion) nameOf(j *job, t *pipeline.Timetable) string {
	switch {
	case j.parts != nil && t.Label == "":
		return j.source.Stem
	case t.Label == "":
		return v.word(inputName(j.path))
	case len(v.jobs) == 1 || j.parts != nil:
		return t.Label
	}
	return v.word(inputName(j.path)) + " " + t.Label
}

// firstFailure returns why the input, or some part of it, was not converted.
func (j *job) firstFailure() error {
	for _, r := range j.results {
		if r.err != nil {
			return fileError{inputName(j.path), r.err}
		}
	}
	for _, r := range j.results {
		if r.formatErr != nil {
			return fileError{inputName(j.path), r.formatErr}
		}
	}
	return j.err
}
