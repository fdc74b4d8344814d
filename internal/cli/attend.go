package cli

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"kebiao/internal/agenda"
	"kebiao/internal/attend"
	"kebiao/internal/message"
	"kebiao/internal/store"
	"kebiao/schedule"
)

// attendCommand holds the flags of attend's subcommands, of which one runs.
type attendCommand struct {
	*console
	store       storeFlags
	term        string
	json, noAsk bool
	profile     attend.ProfileChange
	course      attend.CourseChange
	report      attend.Report
	// exams and notExams are days as they were typed, since a word such as "tomorrow" waits for --date.
	exams, notExams []string
}

func newAttendCommand(c *console) *cobra.Command {
	a := &attendCommand{console: c}
	command := c.verbsCommand("attend", message.AttendShort, message.AttendUsage, message.AttendExamples, message.AttendNotes)
	add := func(v verb, run func(*sitting, []string) error, declare func(flagSet)) {
		flags := c.addVerb(command, v, &a.store, func(args []string) error { return a.sit(v.name, args, run) })
		if declare != nil {
			declare(flags)
		}
		flags.toggle("no-ask", message.FlagNoAsk, &a.noAsk)
		flags.toggle("json", message.FlagJSON, &a.json)
		declareTermChoice(flags, &a.term)
	}
	add(verb{"plan", message.AttendPlanShort, message.AttendPlanUsage, 0, 0}, (*sitting).plan, nil)
	add(verb{"risk", message.AttendRiskShort, message.AttendRiskUsage, 0, 0}, (*sitting).risk, nil)
	add(verb{"course", message.AttendCourseShort, message.AttendCourseUsage, 1, 1}, (*sitting).setCourse, a.declareCourse)
	add(verb{"profile", message.AttendProfileShort, message.AttendProfileUsage, 0, 0}, (*sitting).setProfile, a.declareProfile)
	add(verb{"log", message.AttendLogShort, message.AttendLogUsage, 0, 3}, (*sitting).log, a.declareReport)
	return command
}

// A sitting is one run of a subcommand, with the store open.
type sitting struct {
	*attendCommand
	ctx     context.Context
	service *agenda.Service
	action  string
	state   attend.State
}

func (a *attendCommand) sit(action string, args []string, run func(*sitting, []string) error) error {
	a.interactive = a.interactive && !a.json && !a.noAsk
	return a.withService(a.store, func(ctx context.Context, service *agenda.Service) (err error) {
		s := &sitting{attendCommand: a, ctx: ctx, service: service, action: "attend " + action}
		if s.state, err = attend.Read(ctx, service.Store, a.term, service.Now(), a.language); err != nil {
			return err
		}
		return run(s, args)
	})
}

func (s *sitting) save(change attend.Change) error {
	change.Term = s.term
	outcome, err := attend.Apply(s.ctx, s.service.Store, store.Request{Action: s.action, Now: s.service.Now()}, s.language, change)
	if err == nil {
		s.state = outcome.Result
	}
	return err
}

func (s *sitting) today() schedule.Date { return schedule.DateOf(s.service.Now()) }

func (s *sitting) plan([]string) error {
	if err := s.askProfile(); err != nil {
		return err
	}
	if err := s.askCourses(s.askCourse); err != nil {
		return err
	}
	defer s.sayAll(s.state.Warnings)
	if s.json {
		return s.printJSON(s.state)
	}
	s.showAttendancePlan(s.state)
	return nil
}

func (s *sitting) risk([]string) error {
	if err := s.askCourses(s.askCourse); err != nil {
		return err
	}
	return s.showRisks()
}

func (s *sitting) showRisks() error {
	if s.json {
		return s.printJSON(s.state.Courses)
	}
	s.showRiskTable(s.state.Courses)
	return nil
}

func (s *sitting) setProfile([]string) error {
	if err := s.save(attend.Change{Profile: s.profile}); err != nil {
		return err
	}
	if err := s.askProfile(); err != nil {
		return err
	} else if s.json {
		return s.printJSON(s.state.Profile)
	}
	s.showProfile(s.state.Profile)
	return nil
}

func (s *sitting) setCourse(args []string) error {
	change := s.course
	change.Course, change.Exams = args[0], map[schedule.Date]attend.Verdict{}
	for i, text := range slices.Concat(s.exams, s.notExams) {
		day, err := parseDay(text, s.today())
		if err != nil {
			return usageError{err}
		}
		if change.Exams[day] = attend.No; i < len(s.exams) {
			change.Exams[day] = attend.Yes
		}
	}
	if err := s.save(attend.Change{Courses: []attend.CourseChange{change}}); err != nil {
		return err
	}
	return s.finishCourse(args[0], func(c attend.Course) error {
		if err := s.askCourse(c); err != nil || change.Absences == nil {
			return err
		}
		// --absences includes those that were just reported, unless they are more.
		err := s.save(attend.Change{Courses: []attend.CourseChange{{Course: c.ID, Absences: change.Absences}}})
		if errors.Is(err, message.AttendFewerThanLogged.With(0)) {
			return nil
		}
		return err
	})
}

// log records one lesson, or asks about those that are not yet in the log.
func (s *sitting) log(args []string) error {
	if len(args) < 2 && s.report != (attend.Report{}) || len(args) == 2 && s.report.Outcome == (attend.Outcome{}) {
		return usageError{message.WrongArguments.With(message.AttendLogUsage)}
	}
	switch len(args) {
	case 0:
		if err := s.askCourses(s.askRolls); err != nil {
			return err
		}
		return s.showRisks()
	case 1:
		return s.finishCourse(args[0], s.askRolls)
	}
	report := s.report
	day, err := parseDay(args[1], s.today())
	if err != nil {
		return usageError{err}
	}
	report.Course, report.Date, report.Roll = args[0], day, labelled[attend.Roll](strings.Join(args[2:], ""), message.LabelsRoll)
	if len(args) > 2 && !slices.Contains(valuesOf[attend.Roll](), report.Roll) {
		return usageError{message.NotOneOf.With(args[2], message.List(report.Roll.Values()))}
	}
	if err := s.save(attend.Change{Reports: []attend.Report{report}}); err != nil {
		return err
	}
	return s.finishCourse(args[0], s.askRolls)
}

// finishCourse asks what a course lacks, and shows it.
func (s *sitting) finishCourse(name string, ask func(attend.Course) error) error {
	course, err := s.state.Course(name)
	if err == nil && s.interactive {
		if err = ask(course); err == nil {
			course, err = s.state.Course(course.ID)
		}
	}
	if err != nil {
		return err
	} else if s.json {
		return s.printJSON(course)
	}
	s.showAttendance(course)
	return nil
}
