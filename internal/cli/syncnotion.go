package cli

import (
	"cmp"
	"context"
	"os"
	"time"

	"github.com/spf13/cobra"

	"kebiao/internal/message"
	"kebiao/internal/notion"
)

func newSyncNotionCommand(c *console) *cobra.Command {
	var shared syncFlags
	var opts notion.Options
	command := c.leafCommand("sync notion", c.word(message.SyncNotionLink), message.SyncNotionShort, message.SyncNotionNotes, wantArgs(0, 1), func(args []string) error {
		client, database, err := c.notionClient(append(args, "")[0])
		if err != nil {
			return err
		}
		opts.Database = database
		return runSync(c, shared, "notion "+database, func(ctx context.Context, term savedTerm) (syncOutcome[notion.Result], error) {
			return c.syncNotion(ctx, client, term, opts)
		})
	})
	flags := c.flagsOf(command)
	flags.text("source", message.FlagNotionSource, &opts.Source)
	flags.toggle("dry-run", message.FlagNotionDryRun, &opts.DryRun)
	shared.declare(c, flags)
	return command
}

// notionClient takes the token from no flag, since other users can read a command line.
func (c *console) notionClient(link string) (client *notion.Client, database string, err error) {
	settings, err := c.home.Settings()
	if err != nil {
		return nil, "", fileError{verbatim(c.home.SettingsPath()), err}
	}
	link, token := cmp.Or(link, settings.Notion.Database), cmp.Or(os.Getenv("NOTION_TOKEN"), settings.Notion.Token)
	if link == "" {
		return nil, "", usageError{message.SyncNotionNoLink.With(c.home.SettingsPath())}
	} else if token == "" {
		return nil, "", usageError{message.SyncNotionNoToken.With(c.home.SettingsPath())}
	}
	if database, err = notion.DatabaseID(link); err != nil {
		return nil, "", usageError{err}
	}
	client, err = notion.NewClient(cmp.Or(os.Getenv("KEBIAO_NOTION_URL"), settings.Notion.URL), token)
	return client, database, err
}

func (c *console) syncNotion(ctx context.Context, client *notion.Client, term savedTerm, opts notion.Options) (syncOutcome[notion.Result], error) {
	var advance func()
	opts.Progress = func(done, total int) {
		if done == 1 {
			advance = c.progressBar(message.SyncNotionProgress, total)
		}
		advance()
	}
	client.Waiting = func(pause time.Duration) { c.say(message.SyncNotionWaiting.With(int(pause.Seconds()))) }
	opts.Neighbours = term.neighbours
	r, err := client.Sync(ctx, term.Schedule, opts)
	c.clear()
	outcome := syncOutcome[notion.Result]{message.SyncNotionDone.With(r.Created, r.Updated, r.Trashed, r.Unchanged), r}
	switch {
	case err != nil && r.Created+r.Updated+r.Trashed == 0:
		outcome.summary = nil
	case err != nil:
		outcome.summary = message.SyncNotionPartly.With(outcome.summary)
	case opts.DryRun:
		outcome.summary = message.WouldBe.With(outcome.summary)
	case r.Created > 0:
		c.say(message.SyncNotionNoReminders)
	}
	if r.Copies > 0 {
		c.say(message.SyncNotionCopies.With(r.Copies))
	}
	return outcome, err
}
