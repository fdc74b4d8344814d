package cli

import (
	"cmp"
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"kebiao/internal/agenda"
	"kebiao/internal/brief"
	"kebiao/internal/message"
	"kebiao/internal/remind"
)

func newBriefCommand(c *console) *cobra.Command {
	var saved storeFlags
	var asJSON bool
	command := &cobra.Command{
		Use:               "brief",
		Short:             message.BriefShort.In(c.language),
		Example:           "kebiao brief\nkebiao brief morning --date tomorrow --json",
		Annotations:       c.helpParts(message.BriefUsage, message.BriefNotes),
		Args:              wantArgs(0, 1),
		ValidArgsFunction: cobra.FixedCompletions([]string{"morning", "noon", "evening", "night"}, cobra.ShellCompDirectiveNoFileComp),
		RunE: func(_ *cobra.Command, args []string) error {
			return c.withBriefings(saved, func(ctx context.Context, s *agenda.Service, w *brief.Writer, _ remind.Local) error {
				now := s.Now()
				slot, err := w.Find(append(args, "")[0], now)
				if err != nil {
					return usageError{err}
				}
				if saved.day != 0 && saved.clock == 0 {
					now = slot.Due
				}
				return c.printBrief(w.Write(ctx, slot, now), asJSON)
			})
		},
	}
	flags := c.flagsOf(command)
	flags.toggle("json", message.FlagResultJSON, &asJSON)
	saved.declare(c, flags)
	return command
}

func (c *console) printBrief(b brief.Brief, asJSON bool) error {
	text := b.Title + "\n" + cmp.Or(b.Body(), c.word(message.BriefNothing))
	if !asJSON {
		_, err := fmt.Fprintln(c.stdout, text)
		return err
	}
	return c.printJSON(struct {
		brief.Brief
		Text string `json:"text"`
	}{b, text})
}

// withBriefings is withService with all that briefings and reminders are made from.
func (c *console) withBriefings(f storeFlags, use func(context.Context, *agenda.Service, *brief.Writer, remind.Local) error) error {
	local, _, err := c.localReminders()
	if err != nil {
		return err
	}
	return c.withService(f, func(ctx context.Context, s *agenda.Service) error {
		w, err := brief.Load(ctx, s.Store, s.Now())
		if err != nil {
			return err
		}
		w.Language, w.Weather = c.language, local.Weather
		return use(ctx, s, w, local)
	})
}

func (c *console) localReminders() (local remind.Local, path string, err error) {
	if path, err = c.home.Path("remind.yaml"); err == nil {
		local, err = remind.ReadLocal(path)
	}
	return local, path, err
}
