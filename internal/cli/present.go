package cli

import (
	"fmt"
	"slices"
	"strings"

	"kebiao/internal/message"
	"kebiao/internal/pipeline"
	"kebiao/schedule"
)

// maxTables is the number of timetables beyond which only their owners are shown.
const maxTables = 2

// present tells the user how the run went. Failures come last, where they are seen.
func (v *conversion) present() {
	assumed := slices.Concat(v.termNotices(), v.reviewNotices(schedule.Assumption))
	doubts := v.reviewNotices(schedule.Doubt)
	files := v.listFiles(v.outputs())
	if v.width > 0 && !v.opts.json && v.opts.output != standardStream {
		v.showTimetables()
		v.section(message.HeadAssumed, "  - ", assumed)
		v.section(message.HeadDoubts, "  ! ", doubts)
		v.section(message.HeadNotes, "  - ", v.formatNotices())
		v.section(message.HeadWritten, "  ", slices.Concat(files, v.fileNotices()))
		v.showHowToLoad()
		if len(files) > 0 && len(v.live()) < len(v.jobs) {
			fmt.Fprintln(v.stderr)
		}
	} else {
		v.logLines(assumed, doubts, files)
	}
	for _, j := range v.jobs {
		if j.err != nil {
			v.reportFailure(explain(j.err))
		}
		for _, o := range slices.Concat(j.outputs...) {
			if o.Err != nil {
				f := explainFormat(o.Err)
				f.cause = message.About.With(inputName(j.path), message.FormatFailed.With(o.Format, f.cause))
				v.reportFailure(f)
			}
		}
	}
	if v.termFileErr != nil {
		v.say(explain(v.termFileErr).cause)
	}
}

// logLines is the form for a log: one whole line for each notice.
func (v *conversion) logLines(assumed, doubts []string, files message.List) {
	for _, text := range assumed {
		v.say(verbatim(text))
	}
	for _, text := range doubts {
		v.say(message.Doubt.With(text))
	}
	for _, text := range slices.Concat(v.formatNotices(), v.fileNotices()) {
		v.say(verbatim(text))
	}
	if len(files) > 0 {
		v.say(message.Wrote.With(files))
	}
}

func (c *console) section(heading message.Localized, bullet string, items []string) {
	if len(items) > 0 {
		c.paragraph(heading)
	}
	for _, item := range items {
		c.wrapped(bullet, item)
	}
}

func (v *conversion) showTimetables() {
	many := len(v.timetables()) > maxTables
	var names message.List
	for _, j := range v.live() {
		for _, t := range j.source.Timetables {
			name := t.Name()
			if name == "" {
				name = v.nameOf(j, t)
			}
			if names = append(names, name); !many {
				v.showTimetable(name, t)
			}
		}
	}
	if many {
		v.paragraph(message.ManyTimetables.With(len(names), names))
	}
}

func (c *console) showTimetable(name string, t *pipeline.Timetable) {
	s := t.Schedule
	title := slices.DeleteFunc([]string{name, s.Meta.Semester, c.word(message.TermLine.With(s.Term.Start, s.Term.Weeks))},
		func(part string) bool { return part == "" })
	c.paragraph(verbatim(strings.Join(title, " | ")))
	for _, line := range c.weekTable(s) {
		fmt.Fprintln(c.stderr, line)
	}
	var unscheduled message.List
	for _, u := range s.Unscheduled {
		unscheduled = append(unscheduled, u.Name)
	}
	if unscheduled != nil {
		c.wrapped("", c.word(message.NoSlot.With(unscheduled)))
	}
}

func (v *conversion) showHowToLoad() {
	for _, format := range v.opts.formats {
		var steps []string
		for _, step := range format.Loading() {
			steps = append(steps, v.word(formatNote(step)))
		}
		if hasFormat(v.outputs(), format.Name) {
			v.section(message.HeadLoad.With(format.Name), "  - ", steps)
		}
	}
}
