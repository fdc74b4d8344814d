package cli

import (
	"cmp"
	"math"
	"path/filepath"
	"runtime"
	"slices"
	"sync/atomic"

	"github.com/spf13/cobra"

	"kebiao/internal/message"
	"kebiao/internal/pipeline"
	"kebiao/schedule"
)

// batchFlags are the flags of every command that reads timetables.
type batchFlags struct {
	term    termFlags
	workers int
	engine  pipeline.Engine
}

func (f *batchFlags) declare(flags flagSet) {
	f.term.declare(flags.under(message.HeadTermFlags))
	flags = flags.under(message.HeadInputFlags)
	oneOf(flags, "ocr", message.FlagOCR, &f.engine, pipeline.PPOCR, pipeline.Tesseract, pipeline.Vision)
	const mostWorkers = 256
	flags.value("jobs", "j", message.FlagJobs, cobra.NoFileCompletions, into(&f.workers, wholeNumber(1, mostWorkers)))
}

// A batch is the inputs of one run.
type batch struct {
	*console
	flags   batchFlags
	terms   pipeline.Terms
	answers *answers
	shelf   pipeline.Shelf
	finder  pipeline.Finder
	jobs    []*job

	// recalled and seenTerms are gathered by noteTerm.
	recalled  []string
	seenTerms []schedule.Term
	// said keeps a second call of loadTimetables from repeating a notice.
	said []string
}

// A job is the work on one input. A step that fails sets err, and the later ones pass it by.
type job struct {
	// path is the input as the user knows it.
	path   string
	source *pipeline.Source
	// err names the input; explain words it.
	err error

	item *pipeline.Item
	// replaces is that of the item, and beside is its folder, if it is a file.
	replaces, beside string
	// parts are the inputs of a job that combines several.
	parts   []string
	results []*result
	files   *fileList
}

func (j *job) fail(err error) { j.err = fileError{inputName(j.path), err} }

func newBatch(c *console, flags batchFlags) (*batch, error) {
	b := &batch{console: c, flags: flags, answers: newAnswers(c)}
	b.finder = pipeline.Finder{Shelf: &b.shelf, Stdin: c.pasted, Except: []string{flags.term.termFile, flags.term.bellFile}}
	var err error
	b.terms, err = flags.term.load(c)
	b.terms.Saved = b.answers.of
	return b, err
}

// loadTimetables reads all that the arguments name, and returns a job for each
// input: either its err is set, or its source holds settled timetables. It says
// which saved answers it used, and leaves failures and review items to the caller.
func (b *batch) loadTimetables(args []string) []*job {
	b.find(args)
	b.read(math.MaxInt)
	for _, j := range b.live() {
		if j.replaces != "" {
			b.say(message.StandsIn.With(j.path, j.replaces))
		}
		for _, t := range j.source.Timetables {
			if b.noteTerm(t); t.Edited != "" {
				b.say(message.StandsIn.With(t.Edited, j.path))
			}
		}
	}
	for _, notice := range b.termNotices() {
		if !slices.Contains(b.said, notice) {
			b.said = append(b.said, notice)
			b.say(verbatim(notice))
		}
	}
	return b.jobs
}

// find makes a job of each input that the arguments name.
func (b *batch) find(args []string) []*pipeline.Item {
	if b.width > 0 && slices.ContainsFunc(args, pipeline.IsAddress) {
		b.draw(b.word(message.Downloading))
		defer b.clear()
	}
	items := b.finder.Find(args)
	b.jobs = make([]*job, len(items))
	for i, item := range items {
		b.jobs[i] = &job{path: item.Name, item: item, replaces: item.Replaces}
		if item.OnDisk() {
			b.jobs[i].beside = filepath.Dir(item.Name)
		}
	}
	return items
}

func (b *batch) workers() int { return cmp.Or(b.flags.workers, runtime.GOMAXPROCS(0)) }

func (b *batch) readOptions() pipeline.ReadOptions {
	return pipeline.ReadOptions{Now: b.now, Near: b.terms.Near(), RoomAliases: b.terms.File.Rooms, Pictures: b.pictures(b.flags.engine)}
}

// read reads and settles each input. It keeps so many timetables in memory, and parks the rest.
func (b *batch) read(inMemory int) {
	defer b.finder.Close()
	defer b.clear()
	opts, advance := b.readOptions(), b.progressBar(message.Reading, len(b.jobs))
	var count atomic.Int64
	read := func(j *job) (err error) {
		if j.source, err = j.item.Read(opts); err != nil {
			return err
		}
		if err := b.terms.Settle(j.source); err != nil {
			return err
		}
		for _, t := range j.source.Timetables {
			if count.Add(1) > int64(inMemory) {
				err = cmp.Or(err, b.shelf.Park(t))
			}
		}
		return err
	}
	pipeline.Each(len(b.jobs), b.workers(), func(i int) {
		j := b.jobs[i]
		if err := read(j); err != nil {
			j.fail(err)
		}
		j.item = nil
		advance()
	})
}

func (b *batch) live() []*job {
	return slices.DeleteFunc(slices.Clone(b.jobs), func(j *job) bool { return j.err != nil })
}

func (b *batch) sources() (all []*pipeline.Source) {
	for _, j := range b.live() {
		all = append(all, j.source)
	}
	return all
}

func (b *batch) timetables() []*pipeline.Timetable { return pipeline.TimetablesOf(b.sources()) }
