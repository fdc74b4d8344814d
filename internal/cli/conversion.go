package cli

import (
	"bytes"
	"errors"
	"path/filepath"
	"slices"

	"kebiao/internal/message"
	"kebiao/internal/pipeline"
)

// A conversion is one run of convert.
type conversion struct {
	*batch
	opts   convertOptions
	writer pipeline.Writer

	// termFileErr is the failure of --save-term, and termFileSaved its success.
	termFileErr   error
	termFileSaved bool
	termsDiffer   bool
}

func newConversion(c *console, opts convertOptions, paths []string) (*conversion, error) {
	v := &conversion{opts: opts}
	v.writer = pipeline.Writer{Options: opts.export, Templates: opts.templates, Bare: opts.bare,
		Inputs:  slices.Concat(paths, opts.templateFiles, []string{opts.term.bellFile}),
		Explain: func(err error) string { return explainFormat(err).cause.In(message.Chinese) }}
	v.writer.Options.Today = opts.term.today
	// --save-term may renew the file that --term read; nothing else may replace that.
	if v.writer.IsInput(opts.saveTerm) {
		return nil, usageError{message.OutputIsInput.With(opts.saveTerm)}
	}
	v.writer.Inputs = append(v.writer.Inputs, opts.term.termFile)
	if opts.output.isSingle() && opts.output != standardStream && v.writer.IsInput(string(opts.output)) {
		return nil, usageError{message.OutputIsInput.With(opts.output)}
	}
	var err error
	v.batch, err = newBatch(c, opts.batchFlags)
	v.find(paths)
	return v, err
}

// step does one stage for each input that has not failed.
func (v *conversion) step(do func(*job) error) {
	for _, j := range v.live() {
		if err := do(j); err != nil {
			j.err = fileError{inputName(j.path), err}
		}
	}
}

func (v *conversion) read() {
	var sources []*pipeline.Source
	v.batch.read(func(j *job) error {
		sources = append(sources, j.source)
		if err := j.source.Keep(v.opts.only); err != nil {
			return usageError{err}
		}
		if v.opts.output.isSingle() && len(j.source.Timetables) > 1 {
			return usageError{message.OneTimetable.With(v.opts.output, pipeline.Names(j.source.Timetables))}
		}
		return nil
	})
	pipeline.NameOutputs(sources)
}

// mayAsk reports whether questions are welcome. --json means a script, unless it also says --ask.
func (v *conversion) mayAsk() bool { return v.interactive && (!v.opts.json || v.opts.ask) }

func (v *conversion) chooseFormats() {
	if len(v.opts.formats) == 0 && len(v.live()) > 0 && v.mayAsk() {
		v.opts.formats = v.askFormats()
	}
	if len(v.opts.formats) == 0 {
		// The default is among the formats, so this cannot fail.
		_ = v.opts.formats.add(defaultFormat)
	}
	v.writer.Formats = v.opts.formats
}

func (v *conversion) settle() {
	switch {
	case v.mayAsk() && v.askAboutTerms():
		v.step(func(j *job) error { return v.terms.Settle(j.source) })
	case v.opts.ask && !v.interactive:
		v.say(message.NoTerminal)
	}
}

func (v *conversion) write() {
	v.step(func(j *job) (err error) {
		if v.opts.output.isSingle() {
			return v.writeSingle(j)
		}
		folder := string(v.opts.output)
		if folder == "" && v.fromExplorer {
			folder = filepath.Dir(j.path)
		}
		j.outputs, err = v.writer.WriteFolder(folder, j.source)
		return err
	})
}

func (v *conversion) writeSingle(j *job) error {
	format, path := v.opts.formats[0], string(v.opts.output)
	data, out := v.writer.Render(j.source.Timetables[0].Schedule, format)
	out.Path = path
	if j.outputs = [][]pipeline.Output{{out}}; out.Err != nil {
		return nil
	}
	if path == standardStream {
		_, err := v.stdout.Write(data)
		return err
	}
	return v.writer.WriteFile(path, data)
}

// saveTerm writes the term of the first timetable, or with no input what the flags give.
func (v *conversion) saveTerm() {
	timetables := v.timetables()
	if v.opts.saveTerm == "" || len(v.jobs) > 0 && len(timetables) == 0 {
		return
	}
	var first *pipeline.Timetable
	if len(timetables) > 0 {
		first = timetables[0]
	}
	v.termFileErr = v.terms.SaveTermFile(v.opts.saveTerm, first)
	v.termFileSaved = v.termFileErr == nil
	v.termsDiffer = slices.ContainsFunc(timetables, func(t *pipeline.Timetable) bool {
		return !bytes.Equal(v.terms.TermFile(t), v.terms.TermFile(first))
	})
}

// outcome returns what decides the exit status. A failure outranks --strict.
func (v *conversion) outcome() error {
	failures := []error{v.termFileErr}
	for _, j := range v.jobs {
		failures = append(failures, j.err)
		for _, o := range slices.Concat(j.outputs...) {
			failures = append(failures, o.Err)
		}
	}
	if err := errors.Join(failures...); err != nil {
		return err
	}
	unsure := func(t *pipeline.Timetable) bool { return pipeline.Unsure(t.Schedule, v.opts.formats) }
	if v.opts.strict && slices.ContainsFunc(v.timetables(), unsure) {
		return errUnsure
	}
	return nil
}
