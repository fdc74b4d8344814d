package web

import (
	"bytes"
	"context"
	_ "embed" // For the sample.
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"path"
	"path/filepath"
	"strings"

	"kebiao/ingest"
	"kebiao/internal/message"
	"kebiao/internal/pipeline"
	"kebiao/internal/roster"
	"kebiao/internal/termfile"
	"kebiao/internal/web/internal/editor"
	"kebiao/normalize"
)

// The bounds on uploads. An archive is bounded further by package pipeline.
const (
	maxUploadBytes = ingest.MaxFileBytes
	// maxFiles is for one drop or one archive, and maxTimetables for one request.
	maxFiles        = 500
	maxTimetables   = 2000
	parallelUploads = 2
)

//go:embed sample.pdf
var sample []byte

// A Reading is one line of the answer to an upload. Each file gives one that
// only names it, then one with its timetables, its bells or its problem.
type Reading struct {
	File string `json:"file"`
	// Done of the upload's Total files are finished.
	Done  int `json:"done"`
	Total int `json:"total"`
	// Status explains a long wait.
	Status  string            `json:"status,omitempty"`
	Drafts  []Draft           `json:"drafts,omitempty"`
	Preview *pipeline.Preview `json:"preview,omitempty"`
	Bells   *editor.BellsForm `json:"bells,omitempty"`
	Problem *Problem          `json:"problem,omitempty"`
}

// An upload is one request to read.
type upload struct {
	*Server
	w        http.ResponseWriter
	language message.Language
	isSample bool
	// timetables counts those that were sent.
	timetables int
}

// readUpload takes the file as the body. Its name and folder are only labels, and are empty for pasted text.
func (s *Server) readUpload(w http.ResponseWriter, r *http.Request) {
	s.read(w, r, false, func(finder *pipeline.Finder) ([]*pipeline.Item, error) {
		name := path.Base("/" + strings.ReplaceAll(r.URL.Query().Get("name"), `\`, "/"))
		in, err := pipeline.NewInput(strings.TrimPrefix(name, "/"), r.Body)
		return finder.Unpack(in), err
	})
}

func (s *Server) readSample(w http.ResponseWriter, r *http.Request) {
	s.read(w, r, true, func(finder *pipeline.Finder) ([]*pipeline.Item, error) {
		return finder.Unpack(pipeline.Input{Name: message.PageSampleName.In(s.languageOf(r)), Data: bytes.Clone(sample)}), nil
	})
}

// readOpened reads the files of the command line, once.
func (s *Server) readOpened(w http.ResponseWriter, r *http.Request) {
	s.read(w, r, false, func(finder *pipeline.Finder) ([]*pipeline.Item, error) {
		s.mutex.Lock()
		paths := s.opts.Opened
		s.opts.Opened = nil
		s.mutex.Unlock()
		return finder.Find(paths), nil
	})
}

// admit waits for room for one more upload. It returns nil if the client has gone meanwhile.
func (s *Server) admit(ctx context.Context) (release func()) {
	select {
	case s.reading <- struct{}{}:
		return func() { <-s.reading }
	case <-ctx.Done():
		return nil
	}
}

func (s *Server) read(w http.ResponseWriter, r *http.Request, isSample bool, find func(*pipeline.Finder) ([]*pipeline.Item, error)) {
	release := s.admit(r.Context())
	if release == nil {
		return
	}
	defer release()
	var shelf pipeline.Shelf
	defer shelf.Close()
	finder := pipeline.Finder{Shelf: &shelf, Stdin: func() io.Reader { return http.NoBody }}
	defer finder.Close()
	items, err := find(&finder)
	if err != nil {
		refuse(w, err)
		return
	}
	w.Header().Set("Content-Type", "application/x-ndjson")
	u := &upload{Server: s, w: w, language: s.languageOf(r), isSample: isSample}
	if len(items) > maxFiles {
		u.send(Reading{File: r.URL.Query().Get("name"), Problem: problemOf(message.PageTooManyFiles.With(maxFiles), u.language)})
		return
	}
	for i, item := range items {
		if r.Context().Err() != nil {
			return
		}
		line := Reading{File: path.Join(r.URL.Query().Get("folder"), shownName(item, len(items) > 1)), Done: i, Total: len(items)}
		u.send(line)
		if err := u.readItem(item, &line); err != nil {
			line = Reading{File: line.File, Done: i, Total: len(items), Problem: problemOf(err, u.language)}
		}
		line.Done++
		u.send(line)
	}
}

// shownName keeps the folder of one file among others, since that may be all that tells whose it is.
func shownName(item *pipeline.Item, amongOthers bool) string {
	name := filepath.ToSlash(item.Name)
	if !amongOthers {
		return name[strings.LastIndex(name, "/")+1:]
	}
	return path.Join(path.Base(path.Dir(name)), path.Base(name))
}

func (u *upload) send(line Reading) {
	// If the client has gone, its context ends the work.
	_ = json.NewEncoder(u.w).Encode(line)
	_ = http.NewResponseController(u.w).Flush()
}

func (u *upload) readItem(item *pipeline.Item, line *Reading) error {
	terms := pipeline.Terms{Today: u.today()}
	if !u.isSample {
		terms.Saved = u.savedAnswers
	}
	notify := func(status message.Localized) {
		waiting := *line
		waiting.Status = editor.Sentence(status.In(u.language), u.language)
		u.send(waiting)
	}
	source, err := item.Read(pipeline.ReadOptions{Now: u.opts.Now(), Near: terms.Near(), Preview: true,
		Pictures: pipeline.Pictures{Engine: u.opts.Engine, Home: u.opts.Home, Notify: notify}})
	if errors.Is(err, normalize.ErrOnlyBells) {
		bells, review, err := item.ReadBells(terms.Near())
		line.Bells = new(editor.BellsOf(bells, review))
		return err
	} else if err != nil {
		return err
	}
	if u.timetables += len(source.Timetables); u.timetables > maxTimetables {
		return fmt.Errorf("over %d timetables: %w", maxTimetables, ingest.ErrTooLarge)
	}
	if err := terms.Settle(source); err != nil {
		return err
	}
	line.Preview = source.Preview
	for _, t := range source.Timetables {
		name := roster.Names([]roster.Entry{{File: line.File, Label: t.Label, Schedule: t.Schedule}})[0]
		if line.File == "" && t.Name() == "" {
			name = source.Stem
		}
		d := Draft{Name: name, File: line.File, Label: t.Label, Stem: strings.TrimSuffix(source.Stem+"-"+t.Label, "-"), Sample: u.isSample}
		if d, err = d.holding(editor.Timetable{Schedule: t.Schedule}); err != nil {
			return err
		}
		line.Drafts = append(line.Drafts, d)
	}
	return nil
}

// savedAnswers passes over a file that cannot be read: the page then asks again.
func (s *Server) savedAnswers(semester string) termfile.Settings {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	answers, _ := s.opts.Home.Term(semester)
	return answers
}

// A PageRequest asks for a picture of one page of a PDF.
type PageRequest struct {
	PDF    []byte `json:"pdf"`
	Number int    `json:"number"`
}

func (s *Server) drawPage(r PageRequest, _ message.Language) (pipeline.PreviewPicture, error) {
	defer s.admit(context.Background())()
	picture, err := pipeline.DrawPage(r.PDF, r.Number)
	return pipeline.PreviewPicture{Page: r.Number, JPEG: picture}, err
}
