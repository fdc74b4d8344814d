package cli

import (
	"cmp"
	"context"
	"runtime"
	"slices"
	"strconv"

	"github.com/spf13/cobra"

	"kebiao/internal/message"
	"kebiao/internal/pipeline"
)

// batchFlags are the flags of every command that reads timetables.
type batchFlags struct {
	term    termFlags
	workers int
	engine  pipeline.Engine
}

func (f *batchFlags) declare(flags flagSet) {
	f.term.declare(flags)
	oneOf(flags, "ocr", message.FlagOCR, &f.engine, pipeline.PPOCR, pipeline.Tesseract, pipeline.Vision)
	flags.value("jobs", "j", message.FlagJobs, cobra.NoFileCompletions, into(&f.workers, parseWorkers))
}

func parseWorkers(text string) (int, error) {
	const most = 256
	n, err := strconv.Atoi(text)
	if err != nil || n < 1 || n > most {
		return 0, strconv.ErrSyntax
	}
	return n, nil
}

// A batch is the inputs of one run.
type batch struct {
	*console
	flags   batchFlags
	terms   pipeline.Terms
	answers *answers
	jobs    []*job
}

// A job is the work on one input. A step that fails sets err, and the later ones pass it by.
type job struct {
	// path is the input as the user knows it.
	path   string
	source *pipeline.Source
	// outputs are those of each of the source's timetables.
	outputs [][]pipeline.Output
	// err names the input; explain words it.
	err error
}

func newBatch(c *console, flags batchFlags) (*batch, error) {
	b := &batch{console: c, flags: flags, answers: newAnswers(c)}
	var err error
	b.terms, err = flags.term.load(c)
	b.terms.Saved = b.answers.of
	return b, err
}

// loadTimetables reads all that the arguments name, and returns a job for each
// input: either its err is set, or its source holds settled timetables. It says
// which saved answers it used, and leaves failures and review items to the caller.
func (b *batch) loadTimetables(args []string) []*job {
	b.jobs = nil
	b.find(args)
	b.read(func(*job) error { return nil })
	for _, notice := range b.termNotices() {
		b.say(verbatim(notice))
	}
	return b.jobs
}

func (b *batch) find(args []string) {
	for _, path := range b.inputPaths(args) {
		b.jobs = append(b.jobs, &job{path: path})
	}
}

func (b *batch) workers() int { return cmp.Or(b.flags.workers, runtime.GOMAXPROCS(0)) }

func (b *batch) readOptions() pipeline.ReadOptions {
	return pipeline.ReadOptions{Now: b.now, Near: b.terms.Near(), RoomAliases: b.terms.File.Rooms, Pictures: b.pictures(b.flags.engine)}
}

// read reads and settles each input, and passes those that succeed to check, in order.
func (b *batch) read(check func(*job) error) {
	opts := b.readOptions()
	pipeline.InOrder(context.Background(), len(b.jobs), b.workers(), func(i int) {
		j := b.jobs[i]
		var in pipeline.Input
		if in, j.err = b.load(j.path); j.err == nil {
			j.source, j.err = pipeline.Read(in, opts)
		}
		if j.err == nil {
			j.err = b.terms.Settle(j.source)
		}
	}, func(i int) {
		j := b.jobs[i]
		if j.err == nil {
			j.err = check(j)
		}
		if j.err != nil {
			j.err = fileError{inputName(j.path), j.err}
		}
	})
}

func (b *batch) live() []*job {
	return slices.DeleteFunc(slices.Clone(b.jobs), func(j *job) bool { return j.err != nil })
}

func (b *batch) timetables() (all []*pipeline.Timetable) {
	for _, j := range b.live() {
		all = append(all, j.source.Timetables...)
	}
	return all
}
