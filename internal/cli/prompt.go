package cli

import (
	"cmp"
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
		c.wrapped("  ", c.word(explain(err).cause))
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

// A questionnaire is the open questions of one semester. Each holds the
// timetable whose present value it offers, or nil if it need not be asked.
type questionnaire struct {
	semester            string
	start, weeks, bells *pipeline.Timetable
}

func (v *conversion) questionnaires() (all []*questionnaire) {
	dated, timed := pipeline.Needs(v.opts.formats)
	if v.opts.ask {
		dated, timed = true, true
	}
	for _, t := range v.timetables() {
		i := slices.IndexFunc(all, func(q *questionnaire) bool { return q.semester == t.Semester })
		if i < 0 {
			i, all = len(all), append(all, &questionnaire{semester: t.Semester})
		}
		q := all[i]
		if dated && (t.Estimated.Start || v.opts.ask && t.Saved.Start) {
			q.start = cmp.Or(q.start, t)
		}
		if dated && (t.Estimated.Weeks || v.opts.ask && t.Saved.Weeks) {
			q.weeks = cmp.Or(q.weeks, t)
		}
		if timed && (t.Estimated.Bells || v.opts.ask && t.Saved.Bells) {
			q.bells = cmp.Or(q.bells, t)
		}
	}
	// A timetable that cannot be opened fails when it is to be written.
	unopened := func(t *pipeline.Timetable) bool { return t != nil && v.terms.Open(t) != nil }
	return slices.DeleteFunc(all, func(q *questionnaire) bool {
		return cmp.Or(q.start, q.weeks, q.bells) == nil || unopened(q.start) || unopened(q.weeks) || unopened(q.bells)
	})
}

// askAboutTerms asks once for each semester, and reports whether anything was typed.
func (v *conversion) askAboutTerms() (answered bool) {
	all := v.questionnaires()
	if len(all) > 0 {
		v.wrapped("", v.word(message.AskIntro))
	}
	for _, q := range all {
		if len(all) > 1 {
			v.paragraph(verbatim(q.semester))
		}
		var typed termfile.Settings
		described := q.semester
		if q.start != nil {
			if typed.Start = v.askStart(q.start.Schedule.Term); typed.Start != 0 {
				described = pipeline.SemesterOf(q.start.Schedule, typed.Start)
			}
		}
		if q.weeks != nil {
			term := q.weeks.Schedule.Term
			v.ask(message.AskWeeks.With(offer(strconv.Itoa(term.Weeks), term.Origin.Weeks)), into(&typed.Weeks, termfile.ParseWeek))
		}
		if q.bells != nil {
			typed = typed.Updated(v.askBells(q.bells.Schedule))
		}
		if typed.Start != 0 || typed.Weeks != 0 || typed.Bells.Periods != nil {
			v.answers.add(q.semester, described, typed)
			answered = true
		}
	}
	return answered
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
