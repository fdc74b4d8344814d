package cli

import (
	"path/filepath"
	"slices"

	"kebiao/internal/message"
	"kebiao/internal/pipeline"
	"kebiao/schedule"
)

// isBatch reports whether the run has more to sum up than one report can say.
func (v *conversion) isBatch() bool { return v.inputs > 1 && !v.opts.merge && len(v.jobs) > 0 }

// reportInputs begins the batch's report with the inputs that failed, which most need a look.
func (v *conversion) reportInputs() {
	v.report = pipeline.BatchReport{Arguments: v.args, Time: v.now, Semester: v.usualSemester, Inputs: v.inputs,
		Skipped: v.finder.Skipped, SkippedOutputs: v.finder.SkippedOutputs, Shelf: &v.shelf}
	for _, j := range v.jobs {
		if j.err != nil {
			v.report.Add(pipeline.BatchRow{Input: inputName(j.path).In(message.Chinese), Concerns: inChinese(explainUnnamed(j.err).Texts())})
		}
	}
}

// reportTimetable adds the row of a timetable, which is open if it was written.
func (v *conversion) reportTimetable(r *result, outputs []pipeline.Output) {
	if !v.isBatch() {
		return
	}
	t := r.timetable
	row := pipeline.BatchRow{Input: inputName(r.job.path).In(message.Chinese), Owner: t.Name(), Semester: t.Semester}
	if r.job.parts != nil {
		row.Input = message.MadeOfInputs.With(len(r.job.parts)).In(message.Chinese)
	}
	var concerns []message.Localized
	switch {
	case !r.counted:
		concerns = append(concerns, message.NotReached)
	case r.err != nil:
		concerns = explain(r.err).Texts()
	default:
		s := t.Schedule
		for _, o := range outputs {
			if o.Err != nil {
				concerns = append(concerns, wordFormatFailure(o))
			} else {
				row.Files = append(row.Files, filepath.Base(o.Path))
			}
		}
		if at := slices.IndexFunc(s.Review, func(item schedule.ReviewItem) bool { return item.Kind == schedule.Doubt }); at >= 0 {
			concerns = append(concerns, message.HasDoubts.With(r.doubts, wordReview(s, s.Review[at])))
		}
		row.Meetings, concerns = len(s.Meetings), append(concerns, v.wordOddity(r.oddity)...)
	}
	row.Concerns = inChinese(concerns)
	v.report.Add(row)
}

// writeBatchReport writes nothing where nothing else was written: a mistyped command leaves no trace.
func (v *conversion) writeBatchReport() {
	if !v.isBatch() || v.opts.bare || v.opts.output.isSingle() || v.written == 0 {
		return
	}
	first := v.live()[0]
	v.report.Failed = v.failedInputs()
	v.report.Common = v.wordNotices(message.Chinese, v.estimates, v.assumptions, v.notes, v.renamings)
	if first.parts != nil {
		v.report.Common = append(v.report.Common, message.About.With(message.MadeOfInputs.With(len(first.parts)), message.List(first.parts)).In(message.Chinese))
	}
	out, err := v.writer.WriteBatchReport(v.folderFor(first), &v.report)
	if err != nil {
		v.faults = append(v.faults, err)
		return
	}
	v.reportPath = out.Path
	v.countFile(out)
}

func inChinese(texts []message.Localized) (lines []string) {
	for _, text := range texts {
		lines = append(lines, harmless(text.In(message.Chinese)))
	}
	return lines
}

func (v *conversion) failedInputs() (failed int) {
	for _, j := range v.jobs {
		if j.firstFailure() != nil {
			failed++
		}
	}
	return failed
}

// batchLine sums the batch up.
func (v *conversion) batchLine() message.Localized {
	line := message.BatchDone.With(v.inputs, v.written, v.toCheck, v.failedInputs())
	if v.reportPath == "" {
		return line
	}
	return message.SeeBatchReport.With(line, v.reportPath)
}
