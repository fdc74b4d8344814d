package cli

import (
	"cmp"
	"path/filepath"
	"slices"

	"kebiao/export"
	"kebiao/internal/message"
	"kebiao/internal/pipeline"
	"kebiao/schedule"
)

const (
	// maxNotices bounds each list of notices, so that the rest stays on the screen. Estimates are all said.
	maxNotices = 12
	// maxListedFiles is the number of files beyond which they are only counted.
	maxListedFiles = 12
)

// reviewNotices words the review items of one kind. What all timetables share is said once.
func (v *conversion) reviewNotices(kind schedule.ReviewKind) (notices []string) {
	dated, _ := pipeline.Needs(v.opts.formats)
	var estimates, others []string
	owners := map[string]message.List{}
	for _, j := range v.live() {
		for _, t := range j.source.Timetables {
			for _, item := range t.Schedule.Review {
				if item.Kind != kind || !dated && concernsOnlyDates(item) {
					continue
				}
				text := v.wordItem(t.Schedule, item)
				if owners[text] == nil && isEstimate(item) {
					estimates = append(estimates, text)
				} else if owners[text] == nil {
					others = append(others, text)
				}
				owners[text] = slices.Compact(append(owners[text], v.nameOf(j, t)))
			}
		}
	}
	shown := slices.Concat(estimates, others[:min(len(others), maxNotices)])
	timetables := len(v.timetables())
	for _, text := range shown {
		switch names := owners[text]; {
		case len(names) == timetables && (timetables > 1 || len(v.jobs) == 1):
		case len(names) > 2:
			text = v.word(message.About.With(message.AndOthers.With(names[0], len(names)-1), text))
		default:
			text = v.word(message.About.With(names, text))
		}
		notices = append(notices, text)
	}
	if len(others) > maxNotices {
		notices = append(notices, v.word(message.MoreItems.With(len(others)-maxNotices)))
	}
	return notices
}

func isEstimate(item schedule.ReviewItem) bool {
	return item.Code == schedule.CodeTermStart || item.Code == schedule.CodeTermWeeks || item.Code == schedule.CodeBells
}

func concernsOnlyDates(item schedule.ReviewItem) bool {
	return item.Code == schedule.CodeHolidays || item.Code == schedule.CodeMakeupDay || item.Code == schedule.CodeHolidayData
}

// nameOf tells a timetable from the others of the run.
func (v *conversion) nameOf(j *job, t *pipeline.Timetable) string {
	switch {
	case t.Label == "":
		return v.word(inputName(j.path))
	case len(v.jobs) == 1:
		return t.Label
	}
	return v.word(inputName(j.path)) + " " + t.Label
}

// termNotices says how the given dates were understood, and which saved answers were used.
func (b *batch) termNotices() (notices []string) {
	add := func(m message.Localized) {
		if m != nil && !slices.Contains(notices, b.word(m)) {
			notices = append(notices, b.word(m))
		}
	}
	start := cmp.Or(b.terms.Flags.Start, b.terms.File.Start)
	if start != 0 && start.Weekday() == schedule.Sunday && b.terms.CurrentWeek == 0 {
		add(message.SundayStart.With(start, pipeline.WeekOne(start)))
	}
	timetables := b.timetables()
	for _, t := range timetables {
		add(b.answers.recalled(t.Semester, t.Saved))
	}
	for _, day := range b.terms.StrayDays(timetables) {
		add(message.DayOutsideTerm.With(day))
	}
	return notices
}

// outputs lists the files that were written.
func (v *conversion) outputs() (all []pipeline.Output) {
	for _, j := range v.live() {
		all = append(all, j.files()...)
	}
	if v.termFileSaved {
		all = append(all, pipeline.Output{Path: v.opts.saveTerm})
	}
	return all
}

func (j *job) files() []pipeline.Output {
	return slices.DeleteFunc(slices.Concat(j.outputs...), func(o pipeline.Output) bool { return o.Path == standardStream || o.Err != nil })
}

// listFiles names the files, or if there are many says how many are in each folder.
func (c *console) listFiles(outputs []pipeline.Output) (list message.List) {
	if len(outputs) <= maxListedFiles {
		for _, o := range outputs {
			list = append(list, harmless(o.Path))
		}
		return list
	}
	var folders []string
	count := map[string]int{}
	for _, o := range outputs {
		folder := filepath.Dir(absolute(o.Path))
		if count[folder]++; count[folder] == 1 {
			folders = append(folders, folder)
		}
	}
	for _, folder := range folders {
		list = append(list, c.word(message.FilesIn.With(count[folder], folder)))
	}
	return list
}

func absolute(path string) string {
	if full, err := filepath.Abs(path); err == nil {
		return full
	}
	return path
}

// fileNotices says what was done so that nothing is lost.
func (v *conversion) fileNotices() (notices []string) {
	for _, o := range v.outputs() {
		if o.Instead != "" {
			notices = append(notices, v.word(message.OtherName.With(o.Instead, o.Path)))
		}
		if o.Backup != "" {
			notices = append(notices, v.word(message.BackedUp.With(o.Path, o.Backup)))
		}
	}
	for _, j := range v.live() {
		// The only data file that goes unwritten beside a report is one that is the input.
		if hasFormat(j.files(), pipeline.ReportFormat) && !hasFormat(j.files(), pipeline.DataFormat) {
			notices = append(notices, v.word(message.DataKept.With(j.path)))
		}
	}
	if v.termFileSaved && v.termsDiffer {
		notices = append(notices, v.word(message.TermsDiffer.With(v.opts.saveTerm)))
	}
	return notices
}

func hasFormat(outputs []pipeline.Output, format string) bool {
	return slices.ContainsFunc(outputs, func(o pipeline.Output) bool { return o.Format == format })
}

// formatNotices words the formats' notes, each once.
func (v *conversion) formatNotices() (notices []string) {
	for _, j := range v.live() {
		for _, o := range slices.Concat(j.outputs...) {
			for _, note := range o.Notes {
				if text := v.word(message.About.With(o.Format, formatNote(note))); !slices.Contains(notices, text) {
					notices = append(notices, text)
				}
			}
		}
	}
	return notices
}

// A formatNote is a note that can be worded.
type formatNote export.Note

func (n formatNote) In(l message.Language) string {
	if l == message.Chinese {
		return n.Chinese
	}
	return n.English
}
