package cli

import (
	"context"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"kebiao/internal/agenda"
	"kebiao/internal/entity"
	"kebiao/internal/message"
	"kebiao/internal/pipeline"
	"kebiao/schedule"
)

// importOptions are the flags of import: those of convert that concern reading, and its own.
type importOptions struct {
	convertOptions
	store                       storeFlags
	into, course, group         string
	add, replace, apart, dryRun bool
}

func newImportCommand(c *console) *cobra.Command {
	var opts importOptions
	command := &cobra.Command{
		Use:         "import",
		Short:       message.ImportShort.In(c.language),
		Long:        message.ImportAbout.In(c.language),
		Example:     message.ImportExamples.In(c.language),
		Annotations: c.helpParts(message.ImportUsage, verbatim("")),
		RunE:        func(_ *cobra.Command, args []string) error { return runImport(c, opts, args) },
	}
	flags := c.flagsOf(command)
	flags.text("into", message.FlagInto, &opts.into)
	flags.text("course", message.FlagRotationCourse, &opts.course)
	flags.text("group", message.FlagGroup, &opts.group)
	flags.toggle("add", message.FlagAdd, &opts.add)
	flags.toggle("replace", message.FlagReplace, &opts.replace)
	flags.toggle("new", message.FlagNewTerm, &opts.apart)
	flags.toggle("dry-run", message.FlagImportDryRun, &opts.dryRun)
	flags.toggle("strict", message.FlagStrict, &opts.strict)
	flags.toggle("json", message.FlagJSON, &opts.json)
	opts.store.declareDB(flags)
	opts.declareReading(flags)
	return command
}

// An importSummary is what import prints for --json.
type importSummary struct {
	agenda.Receipt
	Files []importedFile `json:"files"`
}

type importedFile struct {
	File string `json:"file"`
	*agenda.Imported

	read *schedule.Schedule
}

func runImport(c *console, opts importOptions, paths []string) (err error) {
	defer pipeline.Catch(&err)
	if opts.add && opts.replace {
		return usageError{message.FlagsConflict.With("--add", "--replace")}
	} else if opts.apart && (opts.add || opts.replace || opts.into != "" || len(paths) > 1 && !opts.merge) {
		return usageError{message.NewTermStandsAlone.With()}
	}
	if err := opts.check(paths); err != nil {
		return usageError{err}
	}
	opts.store.day = opts.term.today
	return c.withService(opts.store, func(ctx context.Context, s *agenda.Service) error {
		book, err := s.Book(ctx)
		if err != nil {
			return err
		}
		files, err := c.readForImport(opts, paths, book)
		if err != nil {
			c.pointToLedger(paths)
			return err
		}
		receipt, err := s.Edit(ctx, "import", agenda.Write{DryRun: opts.dryRun}, func(d *agenda.Draft) error { return opts.save(s, d, files) })
		if err != nil {
			return err
		}
		return c.presentImport(opts, importSummary{receipt, files})
	})
}

// readForImport fails if any input does, so that a term is never saved in part.
func (c *console) readForImport(opts importOptions, paths []string, book *entity.Book) (files []importedFile, err error) {
	c.interactive = c.interactive && (!opts.json || opts.ask)
	opts.formats = formatsNamed(calendarFormat)
	v, err := newConversion(c, opts.convertOptions, paths)
	if err != nil {
		return nil, err
	}
	defer v.shelf.Close()
	if err := v.findInputs(); err != nil {
		return nil, err
	}
	v.readInputs()
	if err := c.reportFailures(v.jobs); err != nil {
		return nil, err
	} else if len(v.faults) > 0 {
		return nil, v.faults[0]
	}
	known := true
	for _, j := range v.jobs {
		t := j.source.Timetables[0]
		if len(j.source.Timetables) > 1 {
			return nil, usageError{message.ImportWhich.With(inputName(j.path), someNames(v.names()))}
		} else if err := v.terms.Open(t); err != nil {
			return nil, err
		}
		term, _ := agenda.TermFor(book, agenda.Document{Schedule: t.Schedule, Into: opts.into, Mode: opts.mode()})
		known = known && term != nil && term.Origin.Start != schedule.FromEstimate
	}
	// The saved term answers what would be asked.
	if !known || opts.ask {
		v.settle()
	}
	for _, j := range v.jobs {
		t := j.source.Timetables[0]
		if err := v.terms.Open(t); err != nil {
			return nil, err
		}
		v.noteTerm(t)
		files = append(files, importedFile{File: c.word(inputName(j.path)), read: t.Schedule})
	}
	c.sayAll(v.termNotices())
	return files, nil
}

func (o importOptions) mode() agenda.Mode {
	switch {
	case o.add:
		return agenda.AddMode
	case o.replace:
		return agenda.ReplaceMode
	case o.apart:
		return agenda.NewMode
	}
	return ""
}

func (o importOptions) save(s *agenda.Service, d *agenda.Draft, files []importedFile) (err error) {
	doc := agenda.Document{Mode: o.mode(), Into: o.into, Course: o.course, Group: o.group}
	for i := range files {
		f := &files[i]
		doc.Schedule = f.read
		if f.Imported, err = s.ImportInto(d, doc); err != nil {
			return fileError{verbatim(f.File), err}
		}
	}
	return nil
}

func (c *console) presentImport(opts importOptions, summary importSummary) error {
	unsure := false
	for _, f := range summary.Files {
		if !opts.json {
			c.showImported(f, opts.dryRun)
		}
		for _, item := range f.Review {
			c.sayItem(f, item)
		}
		unsure = unsure || pipeline.Unsure(&schedule.Schedule{Review: f.Review}, formatsNamed(calendarFormat))
	}
	c.sayAll(summary.Warnings)
	if opts.json {
		if err := c.printJSON(summary); err != nil {
			return err
		}
	}
	if opts.strict && unsure {
		c.say(message.StrictFailed)
		return reportedError{errUnsure}
	}
	return nil
}

func (c *console) sayItem(f importedFile, item schedule.ReviewItem) {
	if item.Kind == schedule.Doubt && !item.Derived() {
		c.say(message.Doubt.With(c.wordItem(f.read, item)))
	} else {
		c.say(verbatim(c.wordItem(f.Saved, item)))
	}
}

func (c *console) showImported(f importedFile, dryRun bool) {
	var line message.Localized = message.ImportedChanges.With(f.File, f.TermTitle, len(f.Differences))
	switch {
	case f.TermID == "":
		line = message.ImportedEvents.With(f.File, f.Events)
	case f.NewTerm:
		line = message.ImportedTerm.With(f.File, f.TermTitle, f.Saved.Term.Start, f.Saved.Term.Weeks)
	case len(f.Differences) == 0:
		line = message.ImportedNothing.With(f.File, f.TermTitle)
	case len(f.Replaces) == 0:
		line = message.ImportedMore.With(f.File, f.TermTitle)
	}
	if dryRun {
		line = message.WouldBe.With(line)
	}
	lines := []string{c.word(line)}
	for _, difference := range f.Differences {
		lines = append(lines, "  "+harmless(difference))
	}
	if f.NewTerm && c.width > 0 {
		lines = slices.Concat(c.weekTable(f.Saved), lines)
	}
	for _, text := range lines {
		fmt.Fprintln(c.stdout, text)
	}
}
