package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"kebiao/internal/agenda"
	"kebiao/internal/entity"
	"kebiao/internal/message"
	"kebiao/schedule"
)

type planOptions struct {
	store                            storeFlags
	plan                             agenda.Plan
	days, minutes, least, most       int
	deadline                         string
	hours                            schedule.Slot
	whole, partial, done, list, json bool
}

const (
	dayMinutes  = 24 * 60
	usualBuffer = 10
)

func newPlanCommand(c *console) *cobra.Command {
	opts := planOptions{plan: agenda.Plan{BufferMinutes: usualBuffer}}
	command := &cobra.Command{
		Use:         "plan",
		Short:       message.PlanShort.In(c.language),
		Long:        message.PlanAbout.In(c.language),
		Example:     message.PlanExamples.In(c.language),
		Annotations: c.helpParts(message.PlanUsage, verbatim("")),
		Args:        wantArgs(0, 1),
		RunE: func(_ *cobra.Command, args []string) error {
			return c.withService(opts.store, func(ctx context.Context, s *agenda.Service) error {
				return c.runPlan(ctx, s, opts, strings.Join(args, ""))
			})
		},
	}
	flags, none := c.flagsOf(command), cobra.NoFileCompletions
	flags.number("minutes", message.FlagTaskMinutes, agenda.MaxDays*dayMinutes, &opts.minutes)
	flags.text("deadline", message.FlagTaskDeadline, &opts.deadline)
	flags.number("min-block", message.FlagMinBlock, dayMinutes, &opts.least)
	flags.number("max-block", message.FlagMaxBlock, dayMinutes, &opts.most)
	flags.toggle("whole", message.FlagTaskWhole, &opts.whole)
	flags.number("days", message.FlagPlanDays, agenda.MaxDays, &opts.days)
	oneOf(flags, "prefer", message.FlagPrefer, &opts.plan.Prefer, "morning", "afternoon", "evening")
	flags.value("hours", "", message.FlagPlanHours, none, into(&opts.hours, parseSlot))
	flags.value("buffer", "", message.FlagPlanBuffer.With(usualBuffer), none, into(&opts.plan.BufferMinutes, parseInt))
	flags.number("daily", message.FlagPlanDaily, dayMinutes, &opts.plan.MaxDailyMinutes)
	flags.toggle("commit", message.FlagPlanCommit, &opts.plan.Commit)
	flags.toggle("partial", message.FlagPlanPartial, &opts.partial)
	flags.toggle("done", message.FlagTaskDone, &opts.done)
	flags.toggle("list", message.FlagTaskList, &opts.list)
	flags.toggle("json", message.FlagJSON, &opts.json)
	opts.store.declare(c, flags)
	return command
}

func (c *console) runPlan(ctx context.Context, s *agenda.Service, opts planOptions, title string) error {
	book, err := s.Book(ctx)
	if err != nil {
		return err
	}
	open := slices.DeleteFunc(entity.All[*entity.Task](book), func(t *entity.Task) bool { return !t.Enabled || t.Completed })
	switch {
	case opts.list:
		return c.listTasks(ctx, s, opts.json)
	case opts.done:
		return c.finishTask(ctx, s, open, title)
	}
	plan, err := opts.request(s, open, title)
	if err != nil {
		return err
	}
	receipt, err := s.Plan(ctx, plan)
	if err != nil {
		return err
	}
	if opts.json {
		err = c.printJSON(receipt)
	} else {
		c.showPlan(dayList{c, book, s.Now().Location()}, receipt, plan.Commit)
	}
	if err == nil && plan.Commit && !receipt.Committed {
		return reportedError{errors.New("the plan was not saved")}
	}
	return err
}

func (o planOptions) request(s *agenda.Service, open []*entity.Task, title string) (plan agenda.Plan, err error) {
	plan, tasks := o.plan, open
	plan.RequireAll = new(!o.partial)
	if o.hours.Label() != "" {
		plan.DayStart, plan.DayEnd = &o.hours.Time.Start, &o.hours.Time.End
		if o.hours.Time.End <= o.hours.Time.Start {
			return plan, usageError{message.NotSpan.With(o.hours.Label())}
		}
	}
	describes := o.minutes+o.least+o.most > 0 || o.deadline != "" || o.whole
	switch {
	case describes && (title == "" || o.minutes == 0), title == "" && len(open) == 0:
		return plan, usageError{message.PlanNeedsTask.With()}
	case describes && slices.ContainsFunc(open, func(t *entity.Task) bool { return t.Title == title }):
		return plan, message.TaskExists.With(title)
	case describes:
		task, err := o.newTask(title, s.Now())
		if err != nil {
			return plan, usageError{err}
		}
		plan.NewTasks, tasks = []entity.Fields{entity.FieldsOf(task)}, []*entity.Task{task}
	case title != "":
		task, err := agenda.Named(open, title)
		if err != nil {
			return plan, err
		}
		plan.TaskIDs, tasks = []string{task.ID}, []*entity.Task{task}
	}
	days := 7
	for _, task := range tasks {
		days = max(days, int(schedule.DateOf(task.Deadline.In(s.Now().Location()))-schedule.DateOf(s.Now()))+1)
	}
	plan.Range = daysFromToday(s, cmp.Or(o.days, min(days, agenda.MaxDays)))
	return plan, nil
}

func (o planOptions) newTask(title string, now time.Time) (*entity.Task, error) {
	task := entity.NewTask()
	task.Title, task.DurationMinutes, task.MinBlockMinutes, task.MaxBlockMinutes, task.Splittable = title, o.minutes, o.least, o.most, !o.whole
	if o.deadline == "" {
		return task, nil
	}
	day, clock, err := parseMoment(o.deadline, schedule.DateOf(now), dayMinutes-1)
	task.Deadline = day.At(clock, now.Location())
	return task, err
}

func (c *console) showPlan(list dayList, receipt agenda.Receipt, commit bool) {
	var lines [][]string
	for i, block := range receipt.Blocks {
		if i == 0 || block.Date != receipt.Blocks[i-1].Date {
			lines = append(lines, []string{list.heading(block.Date)})
		}
		lines = append(lines, []string{"", list.times(block.Start, block.End, block.Date), block.Title})
	}
	c.printColumns(lines)
	c.sayAll(receipt.Warnings)
	c.sayCoverage(receipt.Coverage)
	for _, left := range receipt.Unplaced {
		c.say(message.PlanNoRoom.With(left.Title, left.RemainingMinutes))
	}
	switch {
	case receipt.Complete && len(receipt.Blocks) == 0:
		c.say(message.PlanNothingLeft)
	case receipt.Committed:
		c.say(message.PlanSaved)
	case commit:
		c.say(message.PlanRefused)
	default:
		c.say(message.PlanPreview)
	}
}

func (c *console) listTasks(ctx context.Context, s *agenda.Service, asJSON bool) error {
	answer, err := s.Query(ctx, agenda.Query{Views: []agenda.View{agenda.TasksView}, Limit: agenda.MaxLimit})
	if err != nil {
		return err
	} else if asJSON {
		return c.printJSON(answer.Tasks)
	}
	var lines [][]string
	for _, t := range answer.Tasks {
		line := []string{t.Title, "", c.word(message.TaskProgress.With(t.ScheduledMinutes, t.DurationMinutes))}
		if !t.Deadline.IsZero() {
			line[1] = t.Deadline.In(s.Now().Location()).Format("2006-01-02 15:04")
		}
		if t.Completed {
			line[2] = c.word(message.MarkedDone)
		}
		lines = append(lines, line)
	}
	c.printColumns(lines)
	return nil
}

func (c *console) finishTask(ctx context.Context, s *agenda.Service, open []*entity.Task, title string) error {
	if title == "" {
		return usageError{message.PlanNeedsTask.With()}
	}
	task, err := agenda.Named(open, title)
	if err == nil {
		err = s.FinishTask(ctx, task.ID)
	}
	if err == nil {
		fmt.Fprintln(c.stdout, c.word(message.About.With(task.Title, message.MarkedDone)))
	}
	return err
}
