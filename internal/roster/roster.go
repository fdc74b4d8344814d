// Package roster names the people behind a set of timetables.
package roster

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"kebiao/internal/message"
	"kebiao/internal/notation"
	"kebiao/schedule"
)

// An Entry is one timetable, or a file that could not be read.
type Entry struct {
	// File is the input as the user knows it.
	File string
	// Label tells the timetable from others in its file, and is empty if there are none.
	Label string
	// Schedule is settled. It is nil if the file failed, and Failure then says why.
	Schedule *schedule.Schedule
	Failure  message.Localized
	// IsData is set if the file is kebiao's own data file, which can hold everything.
	IsData bool
}

func (e Entry) meta() schedule.Meta {
	if e.Schedule == nil {
		return schedule.Meta{}
	}
	return e.Schedule.Meta
}

// slashed lets one rule serve the paths of Windows, of a zip and of a URL.
func (e Entry) slashed() string { return strings.ReplaceAll(e.File, `\`, "/") }

// Base returns the name of the file without its folder.
func (e Entry) Base() string { return path.Base(e.slashed()) }

func (e Entry) stem() string {
	return strings.TrimPrefix(strings.TrimSuffix(e.Base(), path.Ext(e.Base())), "Data-")
}

func (e Entry) folder() string { return strings.Trim(path.Base(path.Dir(e.slashed())), "./") }

// Names gives each entry a name of its own: the printed owner, else what the
// file is called. Namesakes are told apart in brackets.
func Names(entries []Entry) []string {
	classes := unique(entries, func(e Entry) string { return e.meta().Whose() })
	folders := unique(entries, Entry.folder)
	names := make([]string, len(entries))
	for i, e := range entries {
		// A class that several files print says nothing of whose each one is.
		words := telling(e.stem())
		name := cmp.Or(e.Label, e.meta().Owner, personIn(words), classes[i], strings.Join(words, " "), folders[i], e.meta().Whose(), e.stem())
		names[i] = cmp.Or(strings.Join(strings.Fields(name), " "), e.Base())
	}
	return tellApart(entries, names)
}

// unique returns each entry's trait, or nothing where another entry shares it.
func unique(entries []Entry, trait func(Entry) string) []string {
	traits, count := make([]string, len(entries)), map[string]int{}
	for i, e := range entries {
		traits[i] = trait(e)
		count[notation.NameKey(traits[i])]++
	}
	for i := range traits {
		if count[notation.NameKey(traits[i])] > 1 {
			traits[i] = ""
		}
	}
	return traits
}

func tellApart(entries []Entry, names []string) []string {
	namesakes := map[string][]int{}
	for i, name := range names {
		namesakes[notation.NameKey(name)] = append(namesakes[notation.NameKey(name)], i)
	}
	for _, group := range namesakes {
		if len(group) == 1 {
			continue
		}
		var fellows []Entry
		for _, i := range group {
			fellows = append(fellows, entries[i])
		}
		marks := make([]string, len(group))
		for _, trait := range []func(Entry) string{func(e Entry) string { return e.meta().Class }, Entry.folder, Entry.Base} {
			if traits := unique(fellows, trait); marks[0] == "" && !slices.Contains(traits, "") {
				marks = traits
			}
		}
		for n, i := range group {
			names[i] += "（" + cmp.Or(marks[n], fmt.Sprint(n+1)) + "）"
		}
	}
	return names
}
