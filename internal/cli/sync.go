package cli

import (
	"bytes"
	"context"
	"path/filepath"

	"github.com/spf13/cobra"

	"kebiao/export"
	"kebiao/internal/agenda"
	"kebiao/internal/atomicfile"
	"kebiao/internal/dbsync"
	"kebiao/internal/desktop"
	"kebiao/internal/message"
	"kebiao/internal/pipeline"
	"kebiao/internal/wording"
	"kebiao/schedule"
)

func newSyncCommand(c *console) *cobra.Command {
	return c.parentCommand("sync", message.SyncShort, message.SyncNotes,
		newSyncCalendarCommand(c), newSyncNotionCommand(c), newSyncDatabaseCommand(c), newSyncIslandCommand(c))
}

// syncFlags are the flags that every sync has.
type syncFlags struct {
	store storeFlags
	term  string
	json  bool
}

func (f *syncFlags) declare(c *console, flags flagSet) {
	declareTermChoice(flags, &f.term)
	flags.toggle("json", message.FlagResultJSON, &f.json)
	f.store.declare(c, flags)
}

// A savedTerm is a term as a settled schedule. Its stem is fit for a file's name.
type savedTerm struct {
	*schedule.Schedule
	stem string
	// neighbours are the other terms under which its events may have been synced.
	neighbours []string
}

// A syncOutcome is what a sync did, in words and for scripts. It may come with an error, if part of the work was done.
type syncOutcome[T any] struct {
	summary message.Localized
	result  T
}

// runSync hands the term to send, tells the outcome and notes it in the history. The target holds no secret.
func runSync[T any](c *console, f syncFlags, target string, send func(context.Context, savedTerm) (syncOutcome[T], error)) error {
	var term savedTerm
	var name string
	// The store is closed again before anything slow begins.
	err := c.withService(f.store, func(ctx context.Context, s *agenda.Service) (err error) {
		if term.Schedule, name, err = s.Schedule(ctx, f.term); err != nil {
			return err
		}
		book, err := s.Book(ctx)
		if err == nil {
			term.neighbours = book.Neighbours(term.Term.ID)
		}
		return err
	})
	if err != nil {
		return err
	}
	term.stem = pipeline.FileStems(name)[0]
	rewordForSaved(term.Schedule)
	c.sayUnsure(term.Schedule, formatsNamed(calendarFormat))
	ctx, stop := interruptible(context.Background())
	defer stop()
	outcome, err := send(ctx, term)
	err = orInterrupted(ctx, err)
	line := "sync " + target + " " + codeSpan(name)
	if outcome.summary != nil {
		c.say(outcome.summary)
		line += " " + c.word(outcome.summary)
	}
	if err != nil {
		line += " " + c.word(message.SyncFailed.With(codeSpan(c.word(explain(err).Cause))))
	}
	if c.note(line); err == nil && f.json {
		return c.printJSON(outcome.result)
	}
	return err
}

// render writes the term in a format, and says what that format loses.
func (c *console) render(term savedTerm, name string, opts export.Options) ([]byte, error) {
	var data bytes.Buffer
	format := formatsNamed(name)[0]
	if err := format.Write(&data, term.Schedule, opts); err != nil {
		return nil, &formatError{pipeline.Output{Format: name, Err: err}}
	}
	for _, note := range format.Notes(term.Schedule, opts) {
		c.say(wording.Note(note))
	}
	return data.Bytes(), nil
}

// A placedFile is the result of a sync that leaves a file.
type placedFile struct {
	Path    string `json:"path"`
	Written bool   `json:"written"`
}

func newSyncCalendarCommand(c *console) *cobra.Command {
	var shared syncFlags
	opts := export.Options{Now: c.now, Alarm: export.DefaultAlarm}
	command := c.leafCommand("sync calendar", "", message.SyncCalendarShort, message.SyncCalendarNotes, wantArgs(0, 0), func([]string) error {
		return runSync(c, shared, "calendar", func(_ context.Context, term savedTerm) (outcome syncOutcome[placedFile], err error) {
			// The calendar reads the file long after kebiao has ended, so it is no temporary one.
			path, err := c.home.Path(filepath.Join("calendars", term.stem+".ics"))
			if err != nil {
				return outcome, err
			}
			data, err := c.render(term, calendarFormat, opts)
			if err == nil {
				err = atomicfile.Write(atomicfile.File{Path: path, Data: data})
			}
			if err == nil {
				err = desktop.Open(path)
			}
			if err != nil {
				return outcome, err
			}
			return syncOutcome[placedFile]{message.SyncCalendarDone.With(absolute(path)), placedFile{absolute(path), true}}, nil
		})
	})
	flags := c.flagsOf(command)
	flags.value("alarm", "", message.FlagAlarm, cobra.NoFileCompletions, into(&opts.Alarm, parseAlarm))
	flags.toggle("ics-flat", message.FlagFlat, &opts.FlatICS)
	shared.declare(c, flags)
	return command
}

func newSyncDatabaseCommand(c *console) *cobra.Command {
	var shared syncFlags
	command := c.leafCommand("sync db", "URL", message.SyncDatabaseShort, message.SyncDatabaseNotes.With(dbsync.DefaultDatabase), wantArgs(1, 1), func(args []string) error {
		address, err := dbsync.ParseAddress(args[0])
		if err != nil {
			return usageError{err}
		}
		return runSync(c, shared, "db "+codeSpan(address.String()), func(ctx context.Context, term savedTerm) (outcome syncOutcome[dbsync.Result], err error) {
			if outcome.result, err = dbsync.Sync(ctx, address, term.Schedule, term.neighbours...); err == nil {
				outcome.summary = message.SyncDatabaseDone.With(outcome.result.Courses, outcome.result.Schedules, outcome.result.TimeLayouts)
			}
			return outcome, err
		})
	})
	command.Example = "kebiao sync db postgres://me@localhost\nkebiao sync db mysql://me@localhost:3306/school"
	shared.declare(c, c.flagsOf(command))
	return command
}
