package cli

import (
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"kebiao/internal/atomicfile"
	"kebiao/internal/free"
	"kebiao/internal/message"
	"kebiao/internal/pipeline"
	"kebiao/schedule"
)

// freeStem names the outputs of free.
const freeStem = "无课表"

// freeOptions are the flags of free.
type freeOptions struct {
	batchFlags
	table        free.Options
	formats      []free.Format
	output       destination
	strict, json bool
}

func newFreeCommand(c *console) *cobra.Command {
	var opts freeOptions
	command := &cobra.Command{
		Use:         "free",
		Short:       message.FreeShort.In(c.language),
		Long:        message.FreeAbout.In(c.language),
		Example:     message.FreeExamples.In(c.language),
		Annotations: c.helpParts(message.FreeUsage, message.FreeNotes),
		RunE:        func(_ *cobra.Command, args []string) error { return runFree(c, opts, args) },
	}
	flags, none, names := c.flagsOf(command), cobra.NoFileCompletions, freeFormatNames()
	flags.value("to", "", message.FlagFreeTo.With(names, names[0]), cobra.FixedCompletions(names, cobra.ShellCompDirectiveNoFileComp), eachOf(opts.addFormat))
	flags.value("output", "o", message.FlagOutput, nil, into((*string)(&opts.output), nonEmpty))
	flags.value("during", "", message.FlagDuring, none, into(&opts.table.During, parseDuring))
	flags.text("title", message.FlagFreeTitle, &opts.table.Title)
	flags.toggle("trust", message.FlagTrust, &opts.table.Trust)
	opts.declare(flags)
	flags.toggle("strict", message.FlagFreeStrict, &opts.strict)
	flags.toggle("json", message.FlagFreeJSON, &opts.json)
	return command
}

func parseDuring(text string) (schedule.Weeks, error) {
	// PowerShell turns the commas of 3,5 into spaces.
	text, err := nonEmpty(strings.Join(strings.Fields(text), ","))
	if err != nil {
		return schedule.Weeks{}, err
	}
	return schedule.ParseWeeks(text)
}

func freeFormatNames() (names message.List) {
	for _, f := range free.Formats() {
		names = append(names, f.Name)
	}
	return names
}

func (o *freeOptions) addFormat(name string) error {
	known := false
	for _, f := range free.Formats() {
		if strings.EqualFold(strings.TrimPrefix(name, "."), f.Name) || strings.EqualFold(name, allFormats) {
			known = true
			if !slices.ContainsFunc(o.formats, func(chosen free.Format) bool { return chosen.Name == f.Name }) {
				o.formats = append(o.formats, f)
			}
		}
	}
	if !known {
		return message.NotOneOf.With(name, append(freeFormatNames(), allFormats))
	}
	return nil
}

// check finds the faults that need no input to be read, and settles the formats.
func (o *freeOptions) check(args []string) error {
	switch single := o.output.isSingle(); {
	case len(args) == 0:
		return message.FreeNeedInput.With()
	case o.json && o.output == standardStream:
		return message.FlagsConflict.With("--json", "-o -")
	case single && len(o.formats) > 1:
		return message.OneFormat.With(o.output)
	case len(o.formats) > 0 || o.json && o.output == "":
		return nil
	case o.output == standardStream:
		return o.addFormat(defaultFormat)
	case !single:
		return o.addFormat(freeFormatNames()[0])
	case o.addFormat(filepath.Ext(string(o.output))) != nil:
		return message.OddExtension.With(o.output, freeFormatNames())
	}
	return nil
}

func runFree(c *console, opts freeOptions, args []string) (err error) {
	defer pipeline.Catch(&err)
	if err := opts.check(args); err != nil {
		return usageError{err}
	}
	b, err := newBatch(c, opts.batchFlags)
	if err != nil {
		return err
	}
	opts.table.Near = b.terms.Near()
	jobs := slices.DeleteFunc(slices.Clone(b.loadTimetables(args)), isFreeTable)
	table, err := free.Compute(c.entriesOf(jobs), opts.table)
	switch {
	case errors.Is(err, free.ErrNobody):
		_ = c.reportFailures(jobs)
		return message.FreeNobody.With()
	case errors.Is(err, message.FreeOutsideTerm.With(0)):
		return usageError{err}
	case err != nil:
		return err
	}
	outputs, err := opts.write(b, table, jobs)
	c.presentFree(table, outputs, opts)
	failures := c.reportFailures(jobs)
	if opts.json && err == nil {
		err = c.printJSON(summarizeFree(table, outputs, c.language))
	}
	switch {
	case err != nil:
		return err
	case failures != nil:
		return failures
	case opts.strict && !table.IsSure():
		c.say(message.StrictFailed)
		return reportedError{errUnsure}
	}
	return nil
}

// isFreeTable reports whether an input is the output of an earlier run, which a wildcard or a folder has caught.
func isFreeTable(j *job) bool {
	if j.beside == "" || !slices.Contains(freeFormatNames(), strings.TrimPrefix(filepath.Ext(j.path), ".")) {
		return false
	}
	in, err := pipeline.Load(j.path)
	return err == nil && (strings.HasPrefix(in.Name, freeStem+".") || free.IsUnedited(in.Data))
}

// write stores all the documents, or none.
func (o *freeOptions) write(b *batch, table *free.Table, jobs []*job) (outputs []pipeline.Output, err error) {
	var inputs pipeline.Writer
	inputs.Protect(o.term.bellFile, o.term.termFile)
	// These are the archives and the edited data files, which are no job's path.
	inputs.Protect(b.finder.Files(nil)...)
	for _, j := range jobs {
		inputs.Protect(j.path)
	}
	var files []atomicfile.File
	for _, format := range o.formats {
		data, err := format.Render(table, b.now)
		if err != nil {
			return nil, err
		}
		out := pipeline.Output{Path: string(o.output)}
		switch {
		case o.output == standardStream:
			_, err = b.stdout.Write(data)
			return nil, err
		case !o.output.isSingle():
			out = pipeline.PlaceLone(string(o.output), freeStem, "."+format.Name, free.IsUnedited)
		case inputs.IsInput(out.Path):
			return nil, usageError{message.OutputIsInput.With(out.Path)}
		}
		out.Format = format.Name
		outputs, files = append(outputs, out), append(files, atomicfile.File{Path: out.Path, Data: data})
	}
	if err := atomicfile.Write(files...); err != nil {
		return nil, err
	}
	return outputs, nil
}
