package pipeline

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"kebiao/schedule"
)

const (
	// defaultStem names the outputs of pasted text.
	defaultStem = "课程表"
	dataPrefix  = "Data-"
	// The bounds leave room for a stem, a label and a suffix in a name of 255 bytes.
	maxStemBytes  = 120
	maxLabelBytes = 45
)

func stemOf(name string, isData bool) string {
	if isData {
		name = strings.TrimPrefix(name, dataPrefix)
	}
	stem := cmp.Or(legalName(name, maxStemBytes), defaultStem)
	if isDevice(stem) {
		return "_" + stem
	}
	return stem
}

// FileStems turns names into stems that are legal on every system and differ from each other.
func FileStems(names ...string) []string {
	stems, used := make([]string, len(names)), nameSet{}
	for i, name := range names {
		stems[i] = used.claim(stemOf(name, false))
	}
	return stems
}

// legalName makes text fit to be part of a file name on Windows, whatever system this is.
func legalName(text string, maxBytes int) string {
	var b strings.Builder
	for _, r := range strings.Join(strings.Fields(text), " ") {
		if strings.ContainsRune(`<>:"/\|?*`, r) || r == unicode.ReplacementChar || unicode.In(r, unicode.Cc, unicode.Cf) {
			r = '_'
		}
		if b.Len()+len(string(r)) > maxBytes {
			break
		}
		b.WriteRune(r)
	}
	return strings.Trim(b.String(), " .")
}

// isDevice reports whether Windows takes the name for a device, as it does with any extension.
func isDevice(name string) bool {
	head, _, _ := strings.Cut(strings.ToUpper(name), ".")
	head = strings.TrimRight(head, " ")
	if strings.HasPrefix(head, "COM") || strings.HasPrefix(head, "LPT") {
		number := []rune(head[3:])
		return len(number) == 1 && strings.ContainsRune("0123456789¹²³", number[0])
	}
	return slices.Contains([]string{"CON", "PRN", "AUX", "NUL", "CONIN$", "CONOUT$"}, head)
}

// nameKey is equal for names that Windows and macOS take for the same.
func nameKey(name string) string { return strings.ToLower(name) }

// A nameSet holds the names that are in use.
type nameSet map[string]bool

// claim takes name, or else the first of name-2, name-3… that is free.
func (used nameSet) claim(name string) string {
	free := name
	for n := 2; used[nameKey(free)]; n++ {
		free = fmt.Sprintf("%s-%d", name, n)
	}
	used[nameKey(free)] = true
	return free
}

// tellApart gives each item the first of its traits that no other item shares, or "" if it has none.
func tellApart[T any](items []T, traits ...func(T) string) []string {
	marks := make([]string, len(items))
	for _, trait := range traits {
		values, count := make([]string, len(items)), map[string]int{}
		for i, item := range items {
			values[i] = legalName(trait(item), maxLabelBytes)
			count[nameKey(values[i])]++
		}
		for i, value := range values {
			if marks[i] == "" && count[nameKey(value)] == 1 {
				marks[i] = value
			}
		}
	}
	return marks
}

// labels names the timetables of one file.
func labels(schedules []*schedule.Schedule) []string {
	if len(schedules) == 1 {
		return []string{""}
	}
	whose := func(s *schedule.Schedule) string { return s.Meta.Whose() }
	marks := tellApart(schedules, whose,
		func(s *schedule.Schedule) string { return s.Meta.Grade + whose(s) },
		func(s *schedule.Schedule) string { return joinNames(sheetOf(s), whose(s)) },
		func(s *schedule.Schedule) string { return joinNames(whose(s), s.Meta.Semester) })
	used := nameSet{}
	for i, s := range schedules {
		marks[i] = used.claim(cmp.Or(marks[i], joinNames(legalName(whose(s), maxLabelBytes), fmt.Sprint(i+1))))
	}
	return marks
}

func sheetOf(s *schedule.Schedule) string {
	if len(s.Meetings) == 0 {
		return ""
	}
	return s.Meetings[0].Source.Sheet
}

// joinNames joins the parts that are not empty with a dash.
func joinNames(parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), "-")
}

// NameOutputs changes the stems of sources with equal names, adding the
// printed owner, else the folder, else the extension. The result does not
// depend on the order of the sources.
func NameOutputs(sources []*Source) {
	sources = slices.SortedStableFunc(slices.Values(sources), func(a, b *Source) int { return cmp.Compare(a.Path, b.Path) })
	groups, used := map[string][]*Source{}, nameSet{}
	for _, s := range sources {
		groups[nameKey(s.Stem)] = append(groups[nameKey(s.Stem)], s)
	}
	marks := map[*Source]string{}
	for key, group := range groups {
		if len(group) == 1 {
			used[key] = true
			continue
		}
		both := func(s *Source) string { return joinNames(s.folder(), s.kind()) }
		for i, mark := range tellApart(group, (*Source).owner, (*Source).folder, (*Source).kind, both) {
			marks[group[i]] = mark
		}
	}
	for _, s := range sources {
		if mark, shared := marks[s]; shared {
			s.Stem = used.claim(joinNames(s.Stem, mark))
		}
	}
	// 课表.xls may hold 1班 while 课表-1班.pdf lies beside it.
	for _, s := range sources {
		for _, t := range s.Timetables {
			if usual := joinNames(s.Stem, t.Label); t.Label != "" {
				if stem := used.claim(usual); stem != usual {
					t.stem = stem
				}
			}
		}
	}
}

func (s *Source) owner() string {
	if len(s.Timetables) != 1 || s.Timetables[0].Label != "" {
		return ""
	}
	return s.Timetables[0].owner.name()
}

func (s *Source) folder() string {
	if s.Path == "" {
		return ""
	}
	return strings.Trim(filepath.Base(filepath.Dir(s.Path)), `/\`)
}

func (s *Source) kind() string { return strings.TrimPrefix(s.extension, ".") }
