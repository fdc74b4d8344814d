package cli

import (
	"context"
	"errors"
	"slices"

	"github.com/spf13/cobra"

	"kebiao/export"
	"kebiao/internal/agenda"
	"kebiao/internal/desktop"
	"kebiao/internal/message"
	"kebiao/internal/pipeline"
	"kebiao/internal/wording"
	"kebiao/schedule"
)

// exportOptions are the flags of export: those of convert that concern writing, and its own.
type exportOptions struct {
	convertOptions
	store storeFlags
	term  string
	// kedazi is set by --to kedazi.
	kedazi bool
}

func newExportCommand(c *console) *cobra.Command {
	var opts exportOptions
	opts.export = export.Options{Now: c.now, Alarm: export.DefaultAlarm}
	command := &cobra.Command{
		Use:         "export",
		Short:       message.ExportShort.In(c.language),
		Long:        message.ExportAbout.In(c.language),
		Example:     message.ExportExamples.In(c.language),
		Annotations: c.helpParts(message.ExportUsage, verbatim("")),
		Args:        wantArgs(0, 0),
		RunE:        func(*cobra.Command, []string) error { return runExport(c, opts) },
	}
	flags := c.flagsOf(command)
	opts.declareWriting(flags)
	opts.acceptKedazi(flags)
	declareTermChoice(flags, &opts.term)
	opts.store.declare(c, flags)
	opts.formatFlags.declare(flags.under(message.HeadFormatFlags))
	return command
}

// An exportedFile is what export prints for --json.
type exportedFile struct {
	Format string `json:"format"`
	Path   string `json:"path,omitempty"`
	Error  string `json:"error,omitempty"`
}

func runExport(c *console, opts exportOptions) error {
	if opts.wantsKedazi() {
		return exportKedazi(c, opts)
	}
	if err := opts.checkOutput(); err != nil {
		return usageError{err}
	}
	if err := opts.resolve(); err != nil {
		return err
	}
	if len(opts.formats) == 0 {
		opts.formats = formatsNamed(calendarFormat)
	}
	if opts.output.isSingle() && len(opts.formats) > 1 {
		return usageError{message.OneFormat.With(opts.output)}
	}
	return c.withService(opts.store, func(ctx context.Context, s *agenda.Service) error {
		saved, name, err := s.Schedule(ctx, opts.term)
		if err != nil {
			return err
		}
		// The report repeats these messages.
		rewordForSaved(saved)
		writer := opts.writer(opts.store.day, opts.bare)
		writer.Protect(append(opts.templateFiles, s.Store.Path())...)
		source := pipeline.Saved(s.Store.Path(), name, saved)
		outputs, err := c.writeOutputs(writer, opts.output, string(opts.output), source, source.Timetables[0])
		if err != nil {
			return err
		}
		return c.presentExport(opts, saved, outputs)
	})
}

func (c *console) presentExport(opts exportOptions, saved *schedule.Schedule, outputs []pipeline.Output) error {
	c.sayUnsure(saved, opts.formats)
	var failures []error
	var written message.List
	files := []exportedFile{}
	for _, out := range outputs {
		file := exportedFile{Format: out.Format, Path: out.Path}
		if out.Err != nil {
			failures = append(failures, &formatError{out})
			file.Path, file.Error = "", c.word(wordFormatFailure(out))
			c.reportFailure(explain(&formatError{out}))
		} else if out.Path != standardStream {
			written = append(written, out.Path)
		}
		for _, note := range out.Notes {
			c.say(message.About.With(out.Format, wording.Note(note)))
		}
		files = append(files, file)
	}
	if len(written) > 0 {
		c.say(message.Wrote.With(written))
	}
	if opts.json {
		if err := c.printJSON(files); err != nil {
			return err
		}
	}
	switch {
	case failures != nil:
		return reportedError{errors.Join(failures...)}
	case opts.strict && pipeline.Unsure(saved, opts.formats):
		c.say(message.StrictFailed)
		return reportedError{errUnsure}
	case opts.open:
		return desktop.Open(outputs[max(slices.IndexFunc(outputs, isCalendar), 0)].Path)
	}
	return nil
}

func isCalendar(out pipeline.Output) bool { return out.Format == calendarFormat }

// rewordForSaved has the review items name the commands that change a saved term, in place of convert's flags.
func rewordForSaved(saved *schedule.Schedule) {
	for i := range saved.Review {
		saved.Review[i].Message = wording.ForSavedTerm(saved.Review[i].Message)
	}
}

// sayUnsure tells the doubts, and the estimates that these formats rest on.
func (c *console) sayUnsure(saved *schedule.Schedule, formats []export.Format) {
	for _, item := range saved.Review {
		if pipeline.Unsure(&schedule.Schedule{Review: []schedule.ReviewItem{item}}, formats) {
			c.say(c.wordSavedItem(saved, item))
		}
	}
}

// wordSavedItem is wordItem for the saved timetable. Its Chinese is the item's own message, which rewordForSaved changes.
func (c *console) wordSavedItem(saved *schedule.Schedule, item schedule.ReviewItem) message.Localized {
	text := c.wordItem(saved, item)
	if c.language != message.Chinese {
		text = wording.ForSavedTerm(text)
	}
	if item.Kind == schedule.Doubt {
		return message.Doubt.With(text)
	}
	return verbatim(text)
}
