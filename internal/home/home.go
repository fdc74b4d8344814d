// Package home keeps what kebiao remembers between runs: the answers given
// for each semester, and the history.
package home

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"kebiao/internal/atomicfile"
	"kebiao/internal/message"
	"kebiao/internal/termfile"
)

// A Home is the folder. If the system names none, it holds nothing and writing to it fails.
type Home struct {
	folder string
	err    error
}

// Find returns KEBIAO_HOME, or else kebiao's part of the user's settings. It creates nothing.
func Find(getenv func(string) string) Home {
	if folder := getenv("KEBIAO_HOME"); folder != "" {
		return Home{folder: folder}
	}
	settings, err := os.UserConfigDir()
	return Home{filepath.Join(settings, "kebiao"), err}
}

// TermPath returns the term file that holds the answers for a semester such as 2026-2027-1.
func (h Home) TermPath(semester string) string {
	return filepath.Join(h.folder, "terms", semester+".yaml")
}

// Term returns the answers saved for a semester, which are zero if there are none.
func (h Home) Term(semester string) (termfile.Settings, error) {
	if h.err != nil {
		return termfile.Settings{}, nil //nolint:nilerr // Nothing can have been saved.
	}
	data, err := os.ReadFile(h.TermPath(semester))
	if errors.Is(err, fs.ErrNotExist) {
		return termfile.Settings{}, nil
	} else if err != nil {
		return termfile.Settings{}, err
	}
	saved, err := termfile.Parse(data)
	// Other settings would have no effect here, and would be lost at the next save.
	if saved.SundayFirst != nil || saved.Holidays != "" || len(saved.Off)+len(saved.Makeups)+len(saved.Rooms) > 0 {
		return termfile.Settings{}, message.OnlyAnswers.With()
	}
	return saved, err
}

// SaveTerm adds answers to those saved for a semester. A file that it cannot
// read, such as one from a newer kebiao, is left as it is.
func (h Home) SaveTerm(semester string, answers termfile.Settings) error {
	saved, err := h.Term(semester)
	if err := cmp.Or(h.err, err); err != nil {
		return err
	}
	return atomicfile.Write(atomicfile.File{Path: h.TermPath(semester), Data: termfile.WriteAnswers(saved.Updated(answers))})
}

// Path returns a file or a folder within the home, which need not exist.
func (h Home) Path(name string) (string, error) { return filepath.Join(h.folder, name), h.err }

// DatabasePath returns the store's file, which need not exist.
func (h Home) DatabasePath() (string, error) { return filepath.Join(h.folder, "kebiao.sqlite"), h.err }

// Record adds a line to the day's history.
func (h Home) Record(now time.Time, line string) error {
	if h.err != nil {
		return h.err
	}
	if err := os.MkdirAll(h.folder, 0o700); err != nil {
		return err
	}
	path := filepath.Join(h.folder, "history-"+now.Format(time.DateOnly)+".md")
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	// One write keeps the lines of runs at the same time apart.
	_, err = fmt.Fprintf(file, "- %s %s\n", now.Format(time.TimeOnly), line)
	return errors.Join(err, file.Close())
}
