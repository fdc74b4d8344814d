package cli

import (
	"errors"
	"path/filepath"
	"runtime"

	"github.com/spf13/cobra"

	"kebiao/export"
	"kebiao/internal/message"
	"kebiao/internal/pipeline"
)

// convertOptions are the flags of convert.
type convertOptions struct {
	batchFlags
	formatFlags
	output   destination
	saveTerm string
	only     []string
	by       string

	merge, open, ask, strict, bare, json bool
}

func newConvertCommand(c *console) *cobra.Command {
	opts := convertOptions{formatFlags: formatFlags{export: export.Options{Now: c.now, Alarm: export.DefaultAlarm}}}
	command := &cobra.Command{
		Use:         "convert",
		Short:       message.ConvertShort.In(c.language),
		Long:        message.ConvertAbout.In(c.language),
		Example:     message.ConvertExamples.In(c.language),
		Annotations: c.helpParts(message.ConvertUsage, message.ConvertNotes),
		RunE:        func(_ *cobra.Command, args []string) error { return runConvert(c, opts, args) },
	}
	flags := c.flagsOf(command)
	opts.declareWriting(flags)
	opts.declareReading(flags)
	flags.under(message.HeadTermFlags).value("save-term", "", message.FlagSaveTerm, nil, into(&opts.saveTerm, nonEmpty))
	opts.formatFlags.declare(flags.under(message.HeadFormatFlags))
	return command
}

// declareWriting adds the flags that export has too.
func (o *convertOptions) declareWriting(flags flagSet) {
	flags.value("to", "", message.FlagTo.With(formatNames()), completeFormats, eachOf(o.formats.add))
	flags.value("output", "o", message.FlagOutput, nil, into((*string)(&o.output), nonEmpty))
	flags.toggle("open", message.FlagOpen, &o.open)
	flags.toggle("strict", message.FlagStrict, &o.strict)
	flags.toggle("bare", message.FlagBare, &o.bare)
	flags.toggle("json", message.FlagJSON, &o.json)
}

// declareReading adds the flags that import has too.
func (o *convertOptions) declareReading(flags flagSet) {
	o.batchFlags.declare(flags)
	flags.under(message.HeadTermFlags).toggle("ask", message.FlagAsk, &o.ask)
	inputs := flags.under(message.HeadInputFlags)
	inputs.value("only", "", message.FlagOnly, cobra.NoFileCompletions, appendTo(&o.only))
	oneOf(inputs, "by", message.FlagBy, &o.by, byTeacher)
	inputs.toggle("merge", message.FlagMerge, &o.merge)
}

func runConvert(c *console, opts convertOptions, paths []string) (err error) {
	defer pipeline.Catch(&err)
	if err := opts.check(paths); err != nil {
		return usageError{err}
	}
	if err := opts.resolve(); err != nil {
		return err
	}
	if opts.open && len(opts.formats) == 0 {
		opts.formats = formatsNamed(calendarFormat)
	}
	if opts.output.isSingle() && len(opts.formats) > 1 {
		return usageError{message.OneFormat.With(opts.output)}
	}
	// --json means a script, unless it also says --ask.
	c.interactive = c.interactive && (!opts.json || opts.ask)
	v, err := newConversion(c, opts, paths)
	if err != nil {
		return err
	}
	defer v.shelf.Close()
	if mayBeMany(paths) {
		defer paceCollector()()
	} else if runtime.GOMAXPROCS(0) > 1 {
		go pipeline.Rehearse()
	}
	if err := v.findInputs(); err != nil {
		return err
	}
	v.readInputs()
	v.chooseFormats()
	v.settle()
	v.write()
	v.openOutput()
	err = v.outcome()
	v.present()
	if errors.Is(err, errUnsure) {
		c.say(message.StrictFailed)
	}
	v.record()
	if opts.json {
		if err := v.printSummary(statusOf(err)); err != nil {
			return err
		}
	}
	if err != nil {
		return reportedError{err}
	}
	return nil
}

// check finds the faults that need no input to be read, and takes the format from a file's name.
func (o *convertOptions) check(paths []string) error {
	if len(paths) == 0 && o.saveTerm == "" {
		return message.NeedInput.With()
	}
	if o.merge && o.by != "" {
		return message.FlagsConflict.With("--merge", "--by")
	}
	// A forgotten value makes the timetable itself the value of --save-term.
	if exists(o.saveTerm) {
		if _, err := readTermFile(o.saveTerm); err != nil {
			return message.NotTermFile.With(o.saveTerm, explain(err).Cause)
		}
	}
	return o.checkOutput()
}

func (o *convertOptions) checkOutput() error {
	if !o.output.isSingle() {
		return nil
	}
	format, named := o.output.format()
	switch {
	case filepath.Clean(o.saveTerm) == filepath.Clean(string(o.output)):
		return message.FlagsConflict.With("-o "+o.output, "--save-term "+o.saveTerm)
	case o.json && o.output == standardStream:
		return message.FlagsConflict.With("--json", "-o -")
	case o.open && o.output == standardStream:
		return message.FlagsConflict.With("--open", "-o -")
	// The system goes by the extension, and would run a timetable that is called x.bat.
	case o.open && !named:
		return message.OddExtension.With(o.output, formatNames())
	case len(o.formats) > 0 || o.output == standardStream:
		return nil
	case !named:
		return message.OddExtension.With(o.output, formatNames())
	}
	o.formats = formatList{format}
	return nil
}
