package pipeline

import (
	"io"

	"kebiao/export"
	"kebiao/ingest"
	"kebiao/normalize"
	"kebiao/schedule"
)

// Rehearse converts a timetable of one lesson, and throws the result away. Run beside the
// parsing of a single file, it builds on an idle core the word lists, JSON encoders and
// templates that are made on first use, and for which that file would otherwise wait.
func Rehearse() {
	// Whatever fails here fails again where it matters, and is reported there.
	var err error
	defer Catch(&err)
	line := ingest.Line{Runs: []ingest.Run{{Text: "周一 1-2节 高等数学 王明 1-16周 教学楼101"}}}
	doc := &ingest.Document{Sections: []ingest.Section{{Blocks: []ingest.Block{{Paragraph: &ingest.Paragraph{Lines: []ingest.Line{line}}}}}}}
	schedules, _ := normalize.Timetables(doc, normalize.Options{})
	for _, s := range schedules {
		s.Term.Start, s.Term.Weeks, s.Meetings = schedule.NewDate(2026, 9, 7), 1, nil
		_ = schedule.WriteJSON(io.Discard, s)
		_ = export.WriteReport(io.Discard, s, export.ReportOptions{})
	}
}
