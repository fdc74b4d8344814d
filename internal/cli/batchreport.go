package cli

import (
	"slices"

	"kebiao/internal/message"
	"kebiao/internal/pipeline"
)

// isBatch reports whether the run has more to sum up than one report can say.
func (v *conversion) isBatch() bool { return v.inputs > 1 && !v.opts.merge && len(v.jobs) > 0 }

// writeBatchReport writes nothing where nothing else was written: a mistyped command leaves no trace.
func (v *conversion) writeBatchReport() {
	if !v.isBatch() || v.opts.bare || v.opts.output.isSingle() || v.written == 0 {
		return
	}
	report := pipeline.BatchReport{Arguments: v.args, Time: v.now, Semester: v.usualSemester, Inputs: v.inputs,
		Common:  v.wordNotices(message.Chinese, v.estimates, v.assumptions, v.notes, v.renamings),
		Skipped: v.finder.Skipped, SkippedOutputs: v.finder.SkippedOutputs}
	for _, j := range v.jobs {
		input := inputName(j.path).In(message.Chinese)
		if j.firstFailure() != nil {
			report.Failed++
		}
		if j.err != nil {
			report.Rows = append(report.Rows, pipeline.BatchRow{Input: input, Concerns: inChinese(explainUnnamed(j.err).texts())})
		}
		if j.parts != nil {
			input = message.MadeOfInputs.With(len(j.parts)).In(message.Chinese)
			report.Common = append(report.Common, message.About.With(input, message.List(j.parts)).In(message.Chinese))
		}
		for _, r := range j.results {
			report.Rows = append(report.Rows, pipeline.BatchRow{Input: input, Owner: r.timetable.Name(), Semester: r.timetable.Semester,
				Meetings: r.meetings, Files: r.files, Concerns: inChinese(v.concerns(r))})
		}
	}
	out, err := v.writer.WriteBatchReport(v.folderFor(v.live()[0]), report)
	if err != nil {
		v.faults = append(v.faults, err)
		return
	}
	v.batchReport = out
	v.countFile(out)
}

// concerns are the reasons for which a timetable needs a look.
func (v *conversion) concerns(r *result) (texts []message.Localized) {
	switch {
	case !r.counted:
		return []message.Localized{message.NotReached}
	case r.err != nil:
		return explain(r.err).texts()
	}
	for _, o := range r.failed {
		texts = append(texts, wordFormatFailure(o))
	}
	if r.doubts > 0 {
		texts = append(texts, message.HasDoubts.With(r.doubts, r.firstDoubt))
	}
	return slices.Concat(texts, v.wordOddity(r.oddity))
}

func inChinese(texts []message.Localized) (lines []string) {
	for _, text := range texts {
		lines = append(lines, harmless(text.In(message.Chinese)))
	}
	return lines
}

// batchLine sums the batch up.
func (v *conversion) batchLine() message.Localized {
	failed, concerned := 0, 0
	for _, j := range v.jobs {
		if j.firstFailure() != nil {
			failed++
		}
		for _, r := range j.results {
			if r.err == nil && r.counted && (r.doubts > 0 || r.oddity != pipeline.Oddity{}) {
				concerned++
			}
		}
	}
	line := message.BatchDone.With(v.inputs, v.written, concerned, failed)
	if v.batchReport.Path == "" {
		return line
	}
	return message.SeeBatchReport.With(line, v.batchReport.Path)
}
