package cli

import (
	"context"
	"encoding/json"
	"fmt"
	"path/filepath"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"kebiao/export"
	"kebiao/internal/island"
	"kebiao/internal/message"
)

func newSyncIslandCommand(c *console) *cobra.Command {
	var shared syncFlags
	var folder string
	var watch, events bool
	opts := export.Options{Now: c.now}
	watcher := island.Watcher{Pipe: island.AppPipe, Patience: 10 * time.Second, Pause: 3 * time.Second}
	command := c.leafCommand("sync classisland", "", message.SyncIslandShort, message.SyncIslandNotes, wantArgs(0, 0), func([]string) error {
		switch {
		case watch && (folder != "" || opts.Booking != "" || shared.term != "" || events):
			return usageError{message.FlagsConflict.With("--watch", message.List{"--folder", "--classisland", "--term", "--events"})}
		case watch:
			return c.watchIsland(watcher, shared.json)
		}
		return runSync(c, shared, "classisland", func(_ context.Context, term savedTerm) (syncOutcome[placedFile], error) {
			// A classroom's screen is public.
			if !events && len(term.Events) > 0 {
				c.say(message.SyncIslandPrivate.With(len(term.Events)))
				term.Events = nil
			}
			return c.placeProfile(term, folder, opts)
		})
	})
	command.Example = `kebiao sync classisland --folder D:\ClassIsland` + "\nkebiao sync classisland --watch"
	flags := c.flagsOf(command)
	flags.value("folder", "", message.FlagIslandFolder, nil, into(&folder, nonEmpty))
	oneOf(flags, "classisland", message.FlagClassIsland, &opts.Booking, export.WeeklyBooking, export.DatedBooking)
	flags.toggle("events", message.FlagIslandEvents, &events)
	flags.toggle("watch", message.FlagIslandWatch, &watch)
	flags.text("pipe", message.FlagIslandPipe, &watcher.Pipe)
	shared.declare(c, flags)
	return command
}

func (c *console) placeProfile(term savedTerm, folder string, opts export.Options) (outcome syncOutcome[placedFile], err error) {
	profiles, err := island.FindProfiles(folder)
	if err != nil {
		return outcome, err
	}
	profile, err := c.render(term, bookingFormat, opts)
	if err != nil {
		return outcome, err
	}
	path, written, err := island.Place(profiles, term.stem, profile)
	if err != nil {
		return outcome, err
	}
	done := message.SyncIslandPresent
	if written {
		done = message.SyncIslandDone
	}
	return syncOutcome[placedFile]{done.With(path, filepath.Base(path)), placedFile{path, written}}, nil
}

// watchIsland runs until it is interrupted, which is how it is meant to end.
func (c *console) watchIsland(watcher island.Watcher, asJSON bool) error {
	ctx, stop := interruptible(context.Background())
	defer stop()
	var shown island.Status
	lines := json.NewEncoder(c.stdout)
	lines.SetEscapeHTML(false)
	return watcher.Watch(ctx, func(u island.Update) {
		now := time.Now().Truncate(time.Second)
		if shown.State == "" {
			c.note("sync classisland --watch")
		}
		if asJSON {
			_ = lines.Encode(struct {
				Time time.Time `json:"time"`
				island.Update
			}{now, u})
		} else if u.Status != shown {
			// The app announces each change twice: as what it is, and as a change of state.
			fmt.Fprintln(c.stdout, now.Format(time.TimeOnly), c.islandLine(u.Status))
		}
		shown = u.Status
	})
}

func (c *console) islandLine(s island.Status) string {
	lesson := func(l island.Lesson) string {
		return harmless(strings.TrimSpace(l.Start + "-" + l.End + " " + l.Subject + " " + l.Teacher))
	}
	line := c.word(map[island.State]message.Text{
		island.Idle: message.IslandIdle, island.InClass: message.IslandInClass, island.BeforeClass: message.IslandBeforeClass,
		island.InBreak: message.IslandInBreak, island.AfterSchool: message.IslandAfterSchool, island.Closed: message.IslandClosed,
	}[s.State])
	if s.Current != (island.Lesson{}) {
		line = c.word(message.About.With(line, lesson(s.Current)))
	}
	if s.Next != (island.Lesson{}) {
		line = c.word(message.IslandNext.With(line, lesson(s.Next)))
	}
	return line
}
