package cli

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"kebiao/internal/message"
	"kebiao/internal/pipeline"
	"kebiao/internal/termfile"
	"kebiao/schedule"
)

// ask prompts until accept takes the answer. It reports false for Enter alone or the end of input.
func (c *console) ask(question message.Localized, accept func(string) error) bool {
	for {
		fmt.Fprint(c.stderr, c.word(question))
		line, readErr := c.stdin.ReadString('\n')
		if readErr != nil {
			fmt.Fprintln(c.stderr)
		}
		// A file that is dragged into the window arrives in quotes.
		answer := strings.Trim(strings.TrimSpace(line), `"'`)
		if answer == "" {
			return false
		}
		err := accept(answer)
		if err == nil {
			return true
		}
		c.wrapped("  ", c.word(explain(err).Cause))
		if readErr != nil {
			return false
		}
	}
}

func (c *console) askFormats() (formats formatList) {
	others := slices.DeleteFunc(formatNames(), func(name string) bool { return name == calendarFormat })
	answered := c.ask(message.AskFormat.With(append(others, allFormats), defaultFormat), func(answer string) error {
		formats = nil
		return eachOf(formats.add)(answer)
	})
	if !answered {
		return nil
	}
	return formats
}

// A questionnaire is the open questions of a run. Each holds the timetable
// whose present value it offers, or nil if it need not be asked.
type questionnaire struct{ start, weeks, bells *pipeline.Timetable }

func (v *conversion) questionsAbout(group []*pipeline.Timetable) (q questionnaire) {
	dated, timed := pipeline.Needs(v.opts.formats)
	if v.opts.ask {
		dated, timed = true, true
	}
	// A timetable that cannot be opened fails when it is to be written.
	consider := func(question **pipeline.Timetable, t *pipeline.Timetable, estimated, saved bool) {
		if *question == nil && (estimated || v.opts.ask && saved) && v.terms.Open(t) == nil {
			*question = t
		}
	}
	for _, t := range group {
		if dated {
			consider(&q.start, t, t.Estimated.Start, t.Saved.Start)
			consider(&q.weeks, t, t.Estimated.Weeks, t.Saved.Weeks)
		}
		if timed {
			consider(&q.bells, t, t.Estimated.Bells, t.Saved.Bells)
		}
	}
	return q
}

// askAboutTerm asks once for the whole run, and reports whether anything was
// typed. A stray file from another semester is not asked about, and keeps its estimates.
func (v *conversion) askAboutTerm() (answered bool) {
	group := v.terms.MainGroup(v.timetables())
	q := v.questionsAbout(group)
	if q == (questionnaire{}) {
		return false
	}
	v.wrapped("", v.word(message.AskIntro))
	var typed termfile.Settings
	semester := group[0].Semester
	if q.start != nil {
		if typed.Start = v.askStart(q.start.Schedule.Term); typed.Start != 0 {
			semester = pipeline.SemesterOf(q.start.Schedule, typed.Start)
		}
	}
	if q.weeks != nil {
		term := q.weeks.Schedule.Term
		v.ask(message.AskWeeks.With(offer(strconv.Itoa(term.Weeks), term.Origin.Weeks)), into(&typed.Weeks, termfile.ParseWeek))
	}
	if q.bells != nil {
		typed = typed.Updated(v.askBells(q.bells.Schedule))
	}
	if typed.Start == 0 && typed.Weeks == 0 && typed.Bells.Periods == nil {
		return false
	}
	v.answers.add(semester, typed)
	for _, t := range group {
		t.AssumeSemester(semester)
	}
	return true
}

func offer(value any, origin schedule.Origin) message.Localized {
	if origin == schedule.FromEstimate {
		return message.Estimated.With(value)
	}
	return message.Recalled.With(value)
}

func (v *conversion) askStart(term schedule.Term) (start schedule.Date) {
	v.ask(message.AskStart.With(offer(term.Start, term.Origin.Start)), func(answer string) error {
		if week, err := termfile.ParseWeek(answer); err == nil {
			start = pipeline.StartFromWeek(term, v.terms.Today, week)
			return nil
		}
		day, err := termfile.ParseDate(answer)
		if err != nil {
			return err
		}
		if start = pipeline.WeekOne(day); day.Weekday() == schedule.Sunday {
			v.wrapped("  ", v.word(message.SundayStart.With(day, start)))
		}
		return nil
	})
	return start
}

func (v *conversion) askBells(s *schedule.Schedule) (typed termfile.Settings) {
	var times []string
	for _, p := range s.Bells.Periods {
		if p.Name == "" && p.Number > 0 {
			times = append(times, p.String())
		}
	}
	// A list cannot give the time of a named period.
	if times == nil {
		return typed
	}
	v.wrapped("", v.word(message.ShowBells.With(strings.Join(times, ", "))))
	answered := v.ask(message.AskBells.With(offer(message.AsAbove, s.Term.Origin.Bells)), func(answer string) (err error) {
		typed = termfile.Settings{}
		if isBellFile(answer) {
			v.writer.Protect(answer)
			return readBellFile(answer, v.terms.Near(), &typed)
		}
		typed.Bells.Periods, err = termfile.ParseBellList(answer)
		return err
	})
	if !answered {
		return termfile.Settings{}
	}
	return typed
}
