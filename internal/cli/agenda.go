package cli

import (
	"context"

	"github.com/spf13/cobra"

	"kebiao/internal/agenda"
	"kebiao/internal/entity"
	"kebiao/internal/message"
	"kebiao/schedule"
)

type agendaOptions struct {
	store                 storeFlags
	days                  int
	search                string
	try                   []string
	conflicts, free, json bool
}

func newAgendaCommand(c *console) *cobra.Command {
	opts := agendaOptions{days: 1}
	command := &cobra.Command{
		Use:         "agenda",
		Short:       message.AgendaShort.In(c.language),
		Example:     message.AgendaExamples.In(c.language),
		Annotations: c.helpParts(message.AgendaUsage, verbatim("")),
		Args:        wantArgs(0, 0),
		RunE: func(*cobra.Command, []string) error {
			return c.withService(opts.store, func(ctx context.Context, s *agenda.Service) error { return c.runAgenda(ctx, s, opts) })
		},
	}
	flags := c.flagsOf(command)
	flags.number("days", message.FlagAgendaDays, agenda.MaxDays, &opts.days)
	flags.toggle("conflicts", message.FlagConflicts, &opts.conflicts)
	flags.toggle("free", message.FlagFreeTime, &opts.free)
	flags.text("search", message.FlagSearch, &opts.search)
	flags.value("try", "", message.FlagTry, cobra.NoFileCompletions, appendTo(&opts.try))
	flags.toggle("json", message.FlagJSON, &opts.json)
	opts.store.declare(c, flags)
	return command
}

// daysFromToday returns a range in the zone of the service's clock.
func daysFromToday(s *agenda.Service, days int) agenda.Range {
	today := schedule.DateOf(s.Now())
	return agenda.Range{From: today, To: today + schedule.Date(days), Timezone: s.Now().Location().String()}
}

// checkSaved fails where nothing is saved, since an empty day would then mislead.
func checkSaved(book *entity.Book) error {
	if len(entity.All[entity.Entity](book)) == 0 {
		return message.NothingSaved.With()
	}
	return nil
}

func savedBook(ctx context.Context, s *agenda.Service) (*entity.Book, error) {
	book, err := s.Book(ctx)
	if err != nil {
		return nil, err
	}
	return book, checkSaved(book)
}

func (opts agendaOptions) query(s *agenda.Service, book *entity.Book) (agenda.Query, error) {
	const shortestGap = 30
	query := agenda.Query{Range: daysFromToday(s, opts.days), Views: []agenda.View{agenda.AgendaView}, MinFreeMinutes: shortestGap, Limit: agenda.MaxLimit}
	query.Search = opts.search
	for _, name := range opts.try {
		course, err := agenda.Named(entity.All[*entity.Course](book), name)
		if err != nil {
			return query, err
		}
		query.SimulateEnable = append(query.SimulateEnable, course.ID)
	}
	if opts.conflicts {
		query.Views = append(query.Views, agenda.ConflictsView)
	}
	if opts.free {
		query.Views = append(query.Views, agenda.FreeView)
	}
	return query, nil
}

func (c *console) runAgenda(ctx context.Context, s *agenda.Service, opts agendaOptions) error {
	opts.conflicts = opts.conflicts || len(opts.try) > 0
	list := dayList{console: c, zone: s.Now().Location()}
	answer, err := s.QueryWith(ctx, func(book *entity.Book) (agenda.Query, error) {
		if err := checkSaved(book); err != nil {
			return agenda.Query{}, err
		}
		list.book = book
		return opts.query(s, book)
	})
	if err != nil {
		return err
	}
	if opts.json {
		return c.printJSON(answer)
	}
	list.printDays(answer, opts.search == "")
	if opts.conflicts {
		list.printConflicts(answer)
	}
	for _, page := range answer.Pagination {
		if page.HasMore {
			c.say(message.AgendaCut.With(page.Limit, page.Total))
		}
	}
	c.sayCoverage(answer.Coverage)
	return nil
}

// sayCoverage tells what the lessons rest on, with the command that settles it.
func (c *console) sayCoverage(coverage *agenda.Coverage) {
	cures := map[string]string{schedule.CodeTermStart: "term set --start DATE", schedule.CodeTermWeeks: "term set --weeks N",
		schedule.CodeBells: "term bells 08:00-08:45,...", schedule.CodeMakeupDay: "term makeup DATE=DATE", schedule.CodeHolidayData: "term off DATE"}
	for _, a := range coverage.Assumptions {
		if cure := cures[a.Code]; cure != "" {
			c.say(message.WithDetail.With(a.Message, "kebiao "+cure))
		} else {
			c.say(message.Doubt.With(a.Message))
		}
	}
	var untimed message.List
	for _, issue := range coverage.Issues {
		if !issue.Acknowledged {
			untimed = append(untimed, issue.Title)
		}
	}
	if untimed != nil {
		c.say(message.AgendaUntimed.With(untimed))
	}
}
