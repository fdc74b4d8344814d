package cli

import (
	"context"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"kebiao/internal/agenda"
	"kebiao/internal/grade"
	"kebiao/internal/message"
	"kebiao/internal/store"
)

type gradeOptions struct {
	store  storeFlags
	term   string
	change grade.Change
	json   bool
}

func newGradeCommand(c *console) *cobra.Command {
	var opts gradeOptions
	command := &cobra.Command{
		Use:         "grade",
		Short:       message.GradeShort.In(c.language),
		Example:     message.GradeExamples.In(c.language),
		Annotations: c.helpParts(message.GradeUsage, message.GradeNotes),
		Args:        wantArgs(0, 2),
		RunE:        func(_ *cobra.Command, args []string) error { return runGrade(c, opts, args) },
	}
	flags, none, change := c.flagsOf(command), cobra.NoFileCompletions, &opts.change
	flags.value("credits", "", message.FlagCredits, none, intoNew(&change.Credits, parseDecimal))
	flags.value("score", "", message.FlagScore, none, intoNew(&change.Score, parseDecimal))
	flags.number("rating", message.FlagRating, grade.TopRating, &change.Rating)
	flags.value("comment", "", message.FlagComment, none, intoNew(&change.Comment, anyText))
	flags.toggle("clear", message.FlagClearGrade, &change.Clear)
	flags.toggle("json", message.FlagJSON, &opts.json)
	declareTermChoice(flags, &opts.term)
	opts.store.declare(c, flags)
	return command
}

func runGrade(c *console, opts gradeOptions, args []string) error {
	if len(args) == 0 && opts.change != (grade.Change{}) {
		return usageError{message.GradeWhichCourse.With()}
	}
	return c.withService(opts.store, func(ctx context.Context, s *agenda.Service) error {
		var changes []grade.Change
		if len(args) > 0 {
			opts.change.Course, opts.change.Mark = args[0], grade.Mark(strings.Join(args[1:], ""))
			changes = append(changes, opts.change)
		}
		outcome, err := grade.Apply(ctx, s.Store, store.Request{Action: "grade", Now: s.Now()}, c.language, opts.term, changes...)
		if err != nil {
			return err
		}
		defer c.sayAll(outcome.Result.Warnings)
		if opts.json {
			return c.printJSON(outcome.Result)
		}
		c.showTranscript(outcome.Result)
		return nil
	})
}

func (c *console) showTranscript(t grade.Transcript) {
	number := func(n *float64) string {
		if n == nil {
			return "-"
		}
		return grade.Number(*n)
	}
	lines := [][]string{strings.Split(c.word(message.GradeColumns), "|")}
	for _, course := range t.Courses {
		rating := ""
		if course.Rating > 0 {
			rating = fmt.Sprintf("%d/%d", course.Rating, grade.TopRating)
		}
		lines = append(lines, []string{course.Title, number(course.Credits), course.Mark, number(course.Score), rating, course.Comment})
	}
	c.printColumns(lines)
	average := message.GradeNoAverage.With(t.Term)
	if t.Average != nil {
		average = message.GradeAverage.With(t.Term, fmt.Sprintf("%.2f", *t.Average), t.Counted, grade.Number(t.Credits))
	}
	fmt.Fprintf(c.stdout, "\n%s\n", c.word(average))
	var leftOut message.List
	count := func(reason message.Text, courses int) {
		if courses > 0 {
			leftOut = append(leftOut, c.word(reason.With(courses)))
		}
	}
	count(message.GradeLackMark, t.LackMark)
	count(message.GradeLackCredits, t.LackCredits)
	count(message.GradeUnscored, t.Unscored)
	if leftOut != nil {
		fmt.Fprintln(c.stdout, c.word(message.GradeLeftOut.With(leftOut)))
	}
}
