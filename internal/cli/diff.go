package cli

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"kebiao/internal/diff"
	"kebiao/internal/message"
	"kebiao/internal/pipeline"
	"kebiao/internal/roster"
	"kebiao/normalize"
	"kebiao/schedule"
)

// diffOptions are the flags of diff.
type diffOptions struct {
	batchFlags
	only         []string
	strict, json bool
}

func newDiffCommand(c *console) *cobra.Command {
	var opts diffOptions
	command := &cobra.Command{
		Use:         "diff",
		Short:       message.DiffShort.In(c.language),
		Long:        message.DiffAbout.In(c.language),
		Example:     message.DiffExamples.In(c.language),
		Annotations: c.helpParts(message.DiffUsage, message.DiffNotes),
		RunE:        func(_ *cobra.Command, args []string) error { return runDiff(c, opts, args) },
	}
	flags := c.flagsOf(command)
	flags.value("only", "", message.FlagDiffOnly, cobra.NoFileCompletions, appendTo(&opts.only))
	opts.declare(flags)
	flags.toggle("strict", message.FlagDiffStrict, &opts.strict)
	flags.toggle("json", message.FlagDiffJSON, &opts.json)
	return command
}

// A diffSummary is the output of diff --json.
type diffSummary struct {
	Version int `json:"version"`
	diff.Summary
	Doubts []inputDoubt   `json:"doubts"`
	Errors []errorSummary `json:"errors"`
}

type inputDoubt struct {
	Input string `json:"input"`
	schedule.ReviewItem
}

func runDiff(c *console, opts diffOptions, args []string) (err error) {
	defer pipeline.Catch(&err)
	if len(args) != 2 {
		return usageError{message.DiffNeedTwo.With()}
	}
	if args[0] == standardStream && args[1] == standardStream {
		return usageError{message.DiffOneStdin.With()}
	}
	b, err := newBatch(c, opts.batchFlags)
	if err != nil {
		return err
	}
	var jobs []*job
	var sides [2][]roster.Entry
	for i := range sides {
		found := b.loadTimetables(args[i : i+1])
		// A lone timetable is compared whoever it is for.
		if len(b.timetables()) > 1 {
			if err := pipeline.Keep(b.sources(), opts.only); err != nil {
				return usageError{fileError{inputName(args[i]), err}}
			}
		}
		jobs, sides[i] = append(jobs, found...), c.entriesOf(found)
	}
	failures := c.reportFailures(jobs)
	for i := range sides {
		if !slices.ContainsFunc(sides[i], func(e roster.Entry) bool { return e.Schedule != nil }) {
			return cmp.Or(failures, error(fileError{inputName(args[i]), normalize.ErrNoTimetable}))
		}
	}
	report, err := diff.Compare(sides[0], sides[1])
	if _, ofChoice := errors.AsType[*message.Phrase](err); ofChoice {
		return usageError{err}
	} else if err != nil {
		return err
	}
	doubts, err := c.presentDiff(report, jobs, opts)
	if err == nil && opts.strict && (!report.Same() || doubts > 0) {
		return cmp.Or(failures, error(reportedError{errUnsure}))
	}
	return cmp.Or(err, failures)
}

// presentDiff prints the changes, then the doubts about the timetables compared, and counts those.
func (c *console) presentDiff(report diff.Report, jobs []*job, opts diffOptions) (doubts int, err error) {
	summary := diffSummary{Version: 1, Summary: report.Summary(c.language), Doubts: []inputDoubt{}, Errors: []errorSummary{}}
	for _, j := range jobs {
		if j.err != nil {
			f := explain(j.err)
			summary.Same, summary.Errors = false, append(summary.Errors, errorSummary{f.Code, c.word(f.Cause)})
		}
	}
	var notices []message.Localized
	for _, t := range report.Timetables {
		for _, e := range t.Sources {
			for _, item := range e.Schedule.Review {
				if item.Kind == schedule.Doubt {
					summary.Doubts = append(summary.Doubts, inputDoubt{e.File, item})
					notices = append(notices, message.About.With(strings.TrimSpace(e.File+" "+e.Label), c.wordItem(e.Schedule, item)))
				}
			}
		}
	}
	if opts.json {
		return len(notices), c.printJSON(summary)
	}
	for _, line := range report.Lines(c.language) {
		if _, err := fmt.Fprintln(c.stdout, harmless(line)); err != nil {
			return 0, err
		}
	}
	if len(notices) > 0 {
		c.say(message.DiffDoubt)
	}
	for _, notice := range notices[:min(len(notices), maxNotices)] {
		c.say(message.Doubt.With(notice))
	}
	if len(notices) > maxNotices {
		c.say(message.DiffMoreDoubts.With(len(notices) - maxNotices))
	}
	return len(notices), nil
}
