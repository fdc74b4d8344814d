package cli

import (
	"cmp"
	"context"
	"os"
	"time"

	"github.com/spf13/cobra"

	"kebiao/internal/agenda"
	"kebiao/internal/message"
	"kebiao/internal/pipeline"
	"kebiao/internal/store"
	"kebiao/schedule"
)

// databaseVariable names the store's file where --db does not.
const databaseVariable = "KEBIAO_DB"

// storeFlags are the flags of every command that uses the store.
type storeFlags struct {
	db string
	// day, if set, is taken for today, at the time clock.
	day   schedule.Date
	clock schedule.Clock
}

// declare adds --db and --date.
func (f *storeFlags) declare(c *console, flags flagSet) {
	flags.value("date", "", message.FlagMoment, cobra.NoFileCompletions, func(text string) (err error) {
		f.day, f.clock, err = parseMoment(text, c.today(), 0)
		return err
	})
	f.declareDB(flags)
}

func (f *storeFlags) declareDB(flags flagSet) {
	flags.value("db", "", message.FlagDB, nil, into(&f.db, nonEmpty))
}

func (c *console) today() schedule.Date { return schedule.DateOf(c.now) }

func (f storeFlags) path(c *console) (string, error) {
	if path := cmp.Or(f.db, os.Getenv(databaseVariable)); path != "" {
		return path, nil
	}
	return c.home.DatabasePath()
}

// withService opens the store for the length of a call. The service's clock
// runs, unless --date stops it, and shows the time in the current term's zone.
func (c *console) withService(f storeFlags, use func(context.Context, *agenda.Service) error) (err error) {
	defer pipeline.Catch(&err)
	ctx := context.Background()
	path, err := f.path(c)
	if err != nil {
		return err
	}
	db, err := store.Open(ctx, path)
	if err != nil {
		return err
	}
	defer db.Close()
	service := &agenda.Service{Store: db, Language: c.language}
	zone, err := service.Zone(ctx, cmp.Or(f.day, c.today()))
	if err != nil {
		return err
	}
	service.Now = func() time.Time {
		if f.day != 0 {
			return f.day.At(f.clock, zone)
		}
		return time.Now().In(zone)
	}
	return use(ctx, service)
}

// edit changes the book and prints the warnings.
func (c *console) edit(f storeFlags, action string, change func(d *agenda.Draft, today schedule.Date) error) error {
	return c.withService(f, func(ctx context.Context, s *agenda.Service) error {
		receipt, err := s.Edit(ctx, action, agenda.Write{}, func(d *agenda.Draft) error { return change(d, schedule.DateOf(s.Now())) })
		c.sayAll(receipt.Warnings)
		return err
	})
}

// declareTermChoice adds the --term of a command that works on one saved term.
func declareTermChoice(flags flagSet, reference *string) {
	flags.value("term", "", message.FlagSavedTerm, cobra.NoFileCompletions, into(reference, nonEmpty))
}
