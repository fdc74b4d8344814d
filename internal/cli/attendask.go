package cli

import (
	"fmt"
	"strings"

	"kebiao/internal/attend"
	"kebiao/internal/message"
	"kebiao/internal/wording"
)

// askOneOf offers a type's values by number. labels names them in their order, with | between.
func askOneOf[T enum](c *console, question message.Localized, labels message.Text, target *T) bool {
	values, names := valuesOf[T](), strings.Split(c.word(labels), "|")
	var offered []string
	for i, name := range names {
		offered = append(offered, fmt.Sprintf("%d %s", i+1, name))
	}
	return c.ask(message.AskNumbered.With(question, strings.Join(offered, "  ")), func(answer string) error {
		for i, name := range names {
			if strings.EqualFold(answer, name) || strings.EqualFold(answer, string(values[i])) {
				*target = values[i]
				return nil
			}
		}
		n, err := wholeNumber(1, len(names))(answer)
		if err == nil {
			*target = values[n-1]
		}
		return err
	})
}

// askProfile asks everything the first time, and nothing once the number of lessons is known.
func (s *sitting) askProfile() error {
	known := s.state.Profile
	if !s.interactive || known.FreePerWeek != nil {
		return nil
	}
	var change attend.ProfileChange
	s.wrapped("", s.word(message.AskAttendIntro))
	s.ask(message.AskFreePerWeek, intoNew(&change.FreePerWeek, lessonCount))
	if known.Purpose == "" {
		s.ask(message.AskPurpose, into(&change.Purpose, anyText))
	}
	if len(known.MustAttend) == 0 {
		s.ask(message.AskMustAttend, func(list string) error {
			for _, name := range splitNames(list) {
				if _, err := s.state.Course(name); err != nil {
					return err
				}
			}
			change.MustAttend = splitNames(list)
			return nil
		})
	}
	var partial attend.Verdict
	if known.Partial == nil && askOneOf(s.console, message.AskPartial, message.LabelsYesNo, &partial) {
		change.Partial = new(partial == attend.Yes)
	}
	if known.Allowed == nil {
		s.ask(message.AskSchoolAllowed, intoNew(&change.Allowed, lessonCount))
	}
	if len(known.SchoolNotes) == 0 {
		s.ask(message.AskSchoolNotes, appendTo(&change.SchoolNotes))
	}
	return s.save(attend.Change{Profile: change})
}

// askCourses passes over those that are attended in any case. Each is saved before the next is asked.
func (s *sitting) askCourses(ask func(attend.Course) error) error {
	for _, course := range s.state.Courses {
		if s.interactive && course.Plannable {
			if err := ask(course); err != nil {
				return err
			}
		}
	}
	return nil
}

// askCourse asks once for what is optional, and each time for what a plan needs and for the recent roll calls.
func (s *sitting) askCourse(c attend.Course) error {
	needsTiming := c.Timing == "" && s.state.Profile.Partial != nil && *s.state.Profile.Partial && c.Risk.Level.Above(s.state.Profile.MaxRisk)
	if c.Asked && len(c.Missing) == 0 && !needsTiming {
		return s.askRolls(c)
	}
	s.paragraph(message.AskAboutCourse.With(c.Title))
	change := attend.CourseChange{Course: c.ID, Asked: true}
	if c.Method == "" && !c.Asked {
		askOneOf(s.console, message.LabelMethod, message.LabelsMethod, &change.Method)
	}
	if c.Frequency == "" {
		askOneOf(s.console, message.LabelFrequency, message.LabelsFrequency, &change.Frequency)
	}
	if c.Strictness == "" && !c.Asked {
		askOneOf(s.console, message.LabelStrictness, message.LabelsStrictness, &change.Strictness)
	}
	if c.Timing == "" && s.state.Profile.Partial != nil && *s.state.Profile.Partial {
		askOneOf(s.console, message.LabelTiming, message.LabelsTiming, &change.Timing)
	}
	if c.Allowed == nil {
		s.ask(message.AskAllowed, intoNew(&change.Allowed, lessonCount))
	}
	if c.Notes == nil && !c.Asked {
		s.ask(message.AskCourseNotes, intoNew(&change.Notes, anyText))
	}
	reports := s.askReports(c)
	if !c.Asked && c.Absences == 0 && s.course.Absences == nil {
		caught := 0
		for _, report := range reports {
			if report.IsCaught() {
				caught++
			}
		}
		s.ask(message.AskAbsences.With(caught), intoNew(&change.Absences, wholeNumber(caught, attend.MostLessons)))
	}
	return s.save(attend.Change{Courses: []attend.CourseChange{change}, Reports: reports})
}

func (s *sitting) askRolls(c attend.Course) error {
	if len(c.Unreported) == 0 {
		return nil
	}
	s.paragraph(message.AskAboutCourse.With(c.Title))
	return s.save(attend.Change{Reports: s.askReports(c)})
}

func (s *sitting) askReports(c attend.Course) (reports []attend.Report) {
	for _, when := range c.Unreported {
		r := attend.Report{Course: c.ID, Date: when.Date, Time: &when.Time}
		if !askOneOf(s.console, verbatim(s.lessonStart(when)), message.LabelsRoll, &r.Roll) {
			continue
		}
		if r.Roll == attend.SampleRoll {
			s.ask(message.AskNamed, into(&r.Named, wholeNumber(1, attend.MostStudents)))
		}
		askOneOf(s.console, message.AskPresence, message.LabelsPresence, &r.Me)
		reports = append(reports, r)
	}
	return reports
}

func (c *console) lessonStart(when attend.When) string {
	return fmt.Sprintf("%s %s %s", when.Date.String()[len("2026-"):], wording.Weekday(when.Date.Weekday(), c.language), when.Time)
}
