package cli

import (
	"context"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"kebiao/internal/agenda"
	"kebiao/internal/message"
	"kebiao/schedule"
)

func newNextCommand(c *console) *cobra.Command {
	var store storeFlags
	var asJSON bool
	command := &cobra.Command{
		Use:         "next",
		Short:       message.NextShort.In(c.language),
		Annotations: c.helpParts(message.NextUsage, verbatim("")),
		Args:        wantArgs(0, 0),
		RunE: func(*cobra.Command, []string) error {
			return c.withService(store, func(ctx context.Context, s *agenda.Service) error { return c.runNext(ctx, s, asJSON) })
		},
	}
	flags := c.flagsOf(command)
	flags.toggle("json", message.FlagJSON, &asJSON)
	store.declare(c, flags)
	return command
}

func (c *console) runNext(ctx context.Context, s *agenda.Service, asJSON bool) error {
	book, err := savedBook(ctx, s)
	if err != nil {
		return err
	}
	upcoming, err := s.Next(book)
	if err != nil {
		return err
	} else if asJSON {
		return c.printJSON(upcoming)
	}
	list, now := dayList{console: c, book: book, zone: s.Now().Location()}, s.Now()
	var lines [][]string
	for _, o := range upcoming.Current {
		lines = append(lines, []string{c.word(message.NextNow)}, append([]string{""}, list.cellsOf(o, schedule.DateOf(now))...))
	}
	for i, o := range upcoming.Next {
		start, _ := o.Bounds()
		day := schedule.DateOf(start.In(list.zone))
		if i == 0 && start.Sub(now) <= 2*time.Hour && o.Occupancy == nil {
			lines = append(lines, []string{c.word(message.NextIn.With(int((start.Sub(now) + time.Minute - 1) / time.Minute)))})
		} else if i == 0 {
			lines = append(lines, []string{c.word(message.NextOn.With(list.heading(day)))})
		}
		lines = append(lines, append([]string{""}, list.cellsOf(o, day)...))
	}
	c.printColumns(lines)
	if len(upcoming.Next) == 0 {
		fmt.Fprintln(c.stdout, c.word(message.NextNone.With(agenda.MaxDays)))
	}
	c.sayCoverage(upcoming.Coverage)
	return nil
}
