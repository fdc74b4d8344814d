package cli

import (
	"cmp"
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"kebiao/internal/message"
	"kebiao/internal/pipeline"
)

// A conversion is one run of convert.
type conversion struct {
	*batch
	opts   convertOptions
	args   []string
	writer *pipeline.Writer
	// inputs counts those that were found.
	inputs int
	// usualSemester is the one from which a timetable is noted to differ.
	usualSemester string
	tally

	// faults are the failures that are no single input's.
	faults []error
	report pipeline.BatchReport
	// reportPath is set once that is written.
	reportPath    string
	termFileSaved bool
}

// maxInMemory is the number of timetables beyond which the rest wait on the shelf.
const maxInMemory = 32

// droppedSuffix names the folder for the outputs of a folder or an archive that was dropped on the program.
const droppedSuffix = "-转换结果"

func newConversion(c *console, opts convertOptions, args []string) (*conversion, error) {
	b, err := newBatch(c, opts.batchFlags)
	if err != nil {
		return nil, err
	}
	if c.fromExplorer && opts.output == "" && len(args) > 0 {
		opts.output = outputForDropped(args[0])
	}
	return &conversion{batch: b, opts: opts, args: args, writer: opts.writer(opts.term.today, opts.bare)}, nil
}

// outputForDropped returns nothing for a file, whose outputs go beside it.
func outputForDropped(path string) destination {
	path = absolute(path)
	if extension := filepath.Ext(path); strings.EqualFold(extension, ".zip") {
		return destination(strings.TrimSuffix(path, extension) + droppedSuffix + string(filepath.Separator))
	}
	if info, err := os.Stat(path); err != nil || !info.IsDir() {
		return ""
	}
	return destination(path + droppedSuffix + string(filepath.Separator))
}

// findInputs also finds the faults that need no input to be read.
func (v *conversion) findInputs() error {
	opts := v.opts
	v.finder.Except = slices.Concat(v.finder.Except, opts.templateFiles, []string{opts.saveTerm})
	if opts.output.isSingle() {
		v.finder.Except = append(v.finder.Except, string(opts.output))
	} else {
		v.finder.OutputFolder = filepath.Clean(string(opts.output))
	}
	items := v.find(v.args)
	v.inputs = len(items)
	v.writer.Protect(slices.Concat(v.finder.Files(items), opts.templateFiles, []string{opts.term.bellFile})...)
	// --save-term may renew the file that --term read; nothing else may replace that.
	if v.writer.IsInput(opts.saveTerm) {
		return usageError{message.OutputIsInput.With(opts.saveTerm)}
	}
	v.writer.Protect(opts.term.termFile)
	switch {
	case !opts.output.isSingle():
	case opts.output != standardStream && v.writer.IsInput(string(opts.output)):
		return usageError{message.OutputIsInput.With(opts.output)}
	case len(items) > 1 && !opts.merge && len(opts.only) == 0:
		return usageError{message.OneInput.With(opts.output)}
	}
	return nil
}

func (v *conversion) readInputs() {
	v.read(maxInMemory)
	err := v.regroup()
	switch live := v.live(); {
	case err != nil && len(v.jobs) == 1:
		live[0].fail(err)
	case err != nil:
		v.faults = append(v.faults, err)
		v.jobs = slices.DeleteFunc(v.jobs, func(j *job) bool { return j.err == nil })
	}
	// --only leaves some inputs with nothing.
	v.jobs = slices.DeleteFunc(v.jobs, func(j *job) bool { return j.err == nil && len(j.source.Timetables) == 0 })
}

func (v *conversion) chooseFormats() {
	if len(v.opts.formats) == 0 && len(v.live()) > 0 && v.interactive {
		v.opts.formats = v.askFormats()
	}
	if len(v.opts.formats) == 0 {
		v.opts.formats = formatsNamed(defaultFormat)
	}
	v.writer.Formats = v.opts.formats
}

func (v *conversion) settle() {
	switch {
	case v.interactive && v.askAboutTerm():
		// They are settled anew when they are opened to be written.
		for _, t := range v.timetables() {
			t.Close()
		}
	case v.opts.ask && !v.interactive:
		v.say(message.NoTerminal)
	}
}

// write stores each timetable's files. An interrupt lets those that are under way finish; a second one ends the process.
func (v *conversion) write() {
	ctx, stop := interruptible(context.Background())
	defer stop()
	context.AfterFunc(ctx, stop)
	v.usualSemester = v.terms.UsualSemester(v.sources())
	oddities := pipeline.CrossCheck(v.sources(), v.usualSemester)
	var all []*result
	for _, j := range v.live() {
		for _, t := range j.source.Timetables {
			r := &result{job: j, timetable: t}
			if v.inputs > 1 {
				r.oddity = oddities[t]
			}
			all, j.results = append(all, r), append(j.results, r)
		}
	}
	if len(all) == 1 {
		v.writer.Workers = v.workers()
	}
	v.begin(all)
	v.reportInputs()
	outputs := make([][]pipeline.Output, len(all))
	advance := v.progressBar(message.Writing, len(all))
	pipeline.InOrder(ctx, len(all), v.workers(), func(i int) {
		r := all[i]
		if r.err = v.terms.Open(r.timetable); r.err == nil {
			outputs[i], r.err = v.writeOutputs(v.writer, v.opts.output, v.folderFor(r.job), r.job.source, r.timetable)
		}
		advance()
	}, func(i int) {
		v.count(all[i], outputs[i])
		v.reportTimetable(all[i], outputs[i])
		if outputs[i] = nil; len(all) > maxTables {
			all[i].timetable.Close()
		}
	})
	v.clear()
	for _, r := range all[v.counted:] {
		v.reportTimetable(r, nil)
	}
	if v.counted < len(all) {
		v.faults = append(v.faults, errInterrupted)
	}
	v.saveTerm()
	v.writeBatchReport()
}

func (v *conversion) folderFor(j *job) string {
	if v.opts.output == "" && v.fromExplorer {
		return j.beside
	}
	return string(v.opts.output)
}

// writeOutputs stores a timetable's files in folder, unless the destination is a file or stdout.
func (c *console) writeOutputs(w *pipeline.Writer, to destination, folder string, source *pipeline.Source, t *pipeline.Timetable) ([]pipeline.Output, error) {
	if !to.isSingle() {
		return w.WriteFolder(folder, source, t)
	}
	data, out := w.Render(t.Schedule, w.Formats[0])
	var err error
	switch out.Path = string(to); {
	case out.Err != nil:
	case out.Path == standardStream:
		_, err = c.stdout.Write(data)
	default:
		err = w.WriteFile(out.Path, data)
	}
	return []pipeline.Output{out}, err
}

// saveTerm writes the term of the first timetable, or with no input what the flags give.
func (v *conversion) saveTerm() {
	if v.opts.saveTerm == "" || len(v.args) > 0 && v.firstWritten == nil {
		return
	}
	if err := v.terms.SaveTermFile(v.opts.saveTerm, v.firstWritten); err != nil {
		v.faults = append(v.faults, err)
		return
	}
	v.termFileSaved = true
	v.files.add(v.opts.saveTerm)
}

// outcome returns what decides the exit status. A failure outranks --strict.
func (v *conversion) outcome() error {
	failures := slices.Clone(v.faults)
	for _, j := range v.jobs {
		failures = append(failures, j.firstFailure())
	}
	if v.opts.strict && v.unsure {
		return cmp.Or(errors.Join(failures...), errUnsure)
	}
	return errors.Join(failures...)
}
