// Package scheduler has the system run one command of the user's every minute,
// through Task Scheduler, launchd, systemd or cron. It touches only its own entry.
package scheduler

import (
	"bytes"
	"cmp"
	"errors"
	"io/fs"
	"os"
	"slices"
	"strings"
	"unicode"

	"kebiao/internal/message"
)

// entryName names the entry, and marks each file of it as kebiao's.
const entryName = "kebiao-remind"

const description = entryName + ": delivers kebiao's reminders. Remove it with: kebiao remind uninstall"

// A Scheduler is one of the system's ways to run a command regularly. Its plans change nothing until they are applied.
type Scheduler interface {
	// Name is what a user types to choose it.
	Name() string
	Status() (Status, error)
	// install and uninstall plan the work. The latter is called only if there is an entry.
	install(command []string) (Plan, error)
	uninstall() (Plan, error)
}

// A Status describes kebiao's entry.
type Status struct {
	Installed bool
	// Command is the entry's command, as that scheduler spells it.
	Command string
}

// Schedulers lists those that the system has, the best first.
func (s System) Schedulers() (found []Scheduler) {
	switch s.OS {
	case "windows":
		return []Scheduler{taskScheduler{s}}
	case "darwin":
		return []Scheduler{launchd{s}}
	}
	if units := (systemd{s}); units.usable() {
		found = append(found, units)
	}
	if s.Has("crontab") {
		found = append(found, cron{s})
	}
	return found
}

// Names lists the schedulers of all systems.
func Names() []string {
	return []string{taskScheduler{}.Name(), launchd{}.Name(), systemd{}.Name(), cron{}.Name()}
}

// Install plans an entry for a command, whose program is an absolute path. It replaces an earlier one.
func Install(s Scheduler, command []string) (Plan, error) {
	for _, word := range command {
		if strings.ContainsFunc(word, unicode.IsControl) {
			return nil, message.SchedulerOddPath.With(s.Name(), word)
		}
	}
	return s.install(command)
}

// Uninstall plans the removal of the entry. The plan is empty if there is none.
func Uninstall(s Scheduler) (Plan, error) {
	if status, err := s.Status(); err != nil || !status.Installed {
		return nil, err
	}
	return s.uninstall()
}

// readOwn returns a file of the entry, which is nil if it is absent, and refuses one that kebiao did not write.
func readOwn(path string) ([]byte, error) {
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err == nil && !bytes.Contains(data, []byte(entryName+":")) {
		return nil, message.SchedulerForeign.With(path)
	}
	return data, err
}

func checkOwn(paths ...string) (err error) {
	for _, path := range paths {
		_, failed := readOwn(path)
		err = cmp.Or(err, failed)
	}
	return err
}

func joinWith(quote func(string) string, words []string) string {
	quoted := slices.Clone(words)
	for i, word := range words {
		quoted[i] = quote(word)
	}
	return strings.Join(quoted, " ")
}

// shellWord quotes a word for a POSIX shell.
func shellWord(word string) string {
	plain := func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune("-_./", r) }
	if word != "" && strings.TrimFunc(word, plain) == "" {
		return word
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}
