package cli

import (
	"fmt"
	"slices"
	"strings"

	"kebiao/internal/message"
	"kebiao/internal/pipeline"
	"kebiao/internal/wording"
	"kebiao/schedule"
)

// maxTables is the number of timetables beyond which only their owners are shown.
const maxTables = 2

// present tells the user how the run went. Failures come last, where they are seen.
func (v *conversion) present() {
	if v.termFileSaved && v.termsDiffer {
		v.renamings.add(message.TermsDiffer.With(v.opts.saveTerm), "")
	}
	word := func(lists ...noticeList) []string { return v.wordNotices(v.language, lists...) }
	assumed, doubts := slices.Concat(v.termNotices(), word(v.estimates, v.assumptions)), word(v.oddities, v.doubts)
	files := v.listFiles(v.files)
	onScreen := v.width > 0 && !v.opts.json && v.opts.output != standardStream
	if onScreen {
		v.showTimetables()
		v.section(message.HeadAssumed, "  - ", assumed)
		v.section(message.HeadNotes, "  - ", word(v.notes))
		v.showHowToLoad()
		v.section(message.HeadDoubts, "  ! ", doubts)
		v.section(message.HeadWritten, "  ", slices.Concat(files, word(v.renamings)))
		if err := v.outcome(); len(files) > 0 && err != nil {
			fmt.Fprintln(v.stderr)
		}
	} else {
		v.logLines(assumed, doubts, word(v.notes, v.renamings), files)
	}
	v.showFailures()
	switch {
	case !v.isBatch():
	case onScreen:
		v.paragraph(v.batchLine())
	default:
		v.say(v.batchLine())
	}
}

// logLines is the form for a log: one whole line for each notice.
func (v *conversion) logLines(assumed, doubts, others []string, files message.List) {
	for _, text := range assumed {
		v.say(verbatim(text))
	}
	for _, text := range doubts {
		v.say(message.Doubt.With(text))
	}
	for _, text := range others {
		v.say(verbatim(text))
	}
	if len(files) > 0 {
		v.say(message.Wrote.With(files))
	}
}

// showFailures names every input that failed, and gives each hint once.
func (v *conversion) showFailures() {
	// A full disk fails every timetable alike.
	const maxUnwritten = 3
	hinted, unwritten := map[string]bool{}, 0
	report := func(f wording.Failure) {
		if f.Hint != nil {
			if hint := v.word(f.Hint); hinted[hint] {
				f.Hint = nil
			} else {
				hinted[hint] = true
			}
		}
		v.reportFailure(f)
	}
	for _, j := range v.jobs {
		if j.err != nil {
			report(explain(j.err))
		}
		for _, r := range j.results {
			if r.err == nil {
				continue
			}
			if unwritten++; unwritten <= maxUnwritten {
				report(explain(fileError{inputName(j.path), r.err}))
			}
		}
	}
	if unwritten > maxUnwritten {
		v.say(message.MoreUnwritten.With(unwritten - maxUnwritten))
	}
	for _, n := range v.formatFailures.notices {
		report(wording.Failure{Cause: n.named(), Hint: n.hint})
	}
	if more := v.formatFailures.more; more > 0 {
		v.say(message.MoreItems.With(more))
	}
	for _, err := range v.faults {
		report(explain(err))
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
	names := v.names()
	if len(names) > maxTables {
		v.paragraph(message.ManyTimetables.With(len(names), someNames(names)))
		return
	}
	for i, t := range v.timetables() {
		if t.Schedule != nil {
			v.showTimetable(names[i], t)
		}
	}
}

func (c *console) showTimetable(name string, t *pipeline.Timetable) {
	s := t.Schedule
	title := slices.DeleteFunc([]string{name, s.Meta.Semester}, func(part string) bool { return part == "" })
	if s.CountsWeeks() {
		title = append(title, c.word(message.TermLine.With(s.Term.Start, s.Term.Weeks)))
	}
	c.paragraph(verbatim(strings.Join(title, " | ")))
	for _, line := range c.weekTable(s) {
		fmt.Fprintln(c.stderr, line)
	}
	c.showEvents(s)
	var unscheduled message.List
	for _, u := range s.Unscheduled {
		unscheduled = append(unscheduled, u.Name)
	}
	if unscheduled != nil {
		c.wrapped("", c.word(message.NoSlot.With(unscheduled)))
	}
}

// showEvents lists the events that were read, for checking at a glance.
func (c *console) showEvents(s *schedule.Schedule) {
	const most = 20
	events := slices.SortedStableFunc(slices.Values(s.Events), func(a, b schedule.Event) int { return int(a.Date - b.Date) })
	for _, e := range events[:min(len(events), most)] {
		days := e.Date.String()
		if e.Until != 0 {
			days += ".." + e.Until.String()
		}
		c.wrapped("  ", strings.Join(strings.Fields(strings.Join([]string{days, e.Label(), e.Caption(), e.Location}, " ")), " "))
	}
	if len(events) > most {
		c.wrapped("  ", c.word(message.MoreItems.With(len(events)-most)))
	}
}

func (v *conversion) showHowToLoad() {
	for _, format := range v.opts.formats {
		var steps []string
		for _, step := range format.Loading() {
			steps = append(steps, v.word(wording.Note(step)))
		}
		if v.firstMade[format.Name] != "" {
			v.section(message.HeadLoad.With(format.Name), "  - ", steps)
		}
	}
}
