package layoutgen_test

import (
	"cmp"
	"flag"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"kebiao/ingest"
	"kebiao/internal/layoutgen"
	"kebiao/internal/notation"
	"kebiao/normalize"
	"kebiao/schedule"
)

var (
	firstSeed = flag.Uint64("seed", 1, "the first seed")
	documents = flag.Int("documents", 400, "how many documents to generate")
	only      = flag.String("format", "", "pass over the seeds of other formats")
	keep      = flag.String("keep", "", "a folder for the documents that are not read exactly")
)

const termWeeks = 20

// A verdict lists the faults in the reading of one document.
type verdict struct {
	faults []string
	// silent is set if a lesson's time or room, or a bell, is wrong in a timetable that has no doubt.
	silent bool
	doubts []string
}

// TestUnseenLayouts wants 99% of the documents read exactly, and none silently wrong.
func TestUnseenLayouts(t *testing.T) {
	if !slices.Contains([]string{"", "xlsx", "docx", "html", "pdf", "csv", "tsv", "md"}, *only) {
		t.Fatalf("no document has the format %q", *only)
	}
	exact, silent, falseAlarms := 0, 0, 0
	for seed, left := *firstSeed, *documents; left > 0; seed++ {
		if *only != "" && layoutgen.FormatOf(seed) != *only {
			continue
		}
		left--
		d, err := layoutgen.Generate(seed)
		if err != nil {
			t.Fatalf("seed %d: %v", seed, err)
		}
		v := judge(d)
		switch {
		case v.silent:
			silent++
			t.Errorf("seed %d is silently wrong: %s", seed, v.faults[0])
		case v.faults != nil:
			t.Logf("seed %d is inexact: %s", seed, v.faults[0])
		case v.doubts != nil:
			exact, falseAlarms = exact+1, falseAlarms+1
			t.Logf("seed %d is a false alarm: %s", seed, v.doubts[0])
		default:
			exact++
		}
		if *keep != "" && (v.faults != nil || v.doubts != nil) {
			save(t, filepath.Join(*keep, fmt.Sprint(seed)), d, v)
		}
	}
	t.Logf("%d documents: %d exact, %d silently wrong, %d false alarms", *documents, exact, silent, falseAlarms)
	if 100*exact < 99**documents {
		t.Errorf("%d of %d documents are exact, under 99%%", exact, *documents)
	}
}

// TestHardSeeds keeps the documents whose faults take a whole file to show, and so have no small case.
func TestHardSeeds(t *testing.T) {
	for seed, hardship := range map[uint64]string{
		635621:   "a second teacher is named like a room",
		1037316:  "a ruled table's last row is alone on a page, above another table",
		4058225:  "a teacher with a title wraps below a name",
		5113068:  "a page ends with times in brackets",
		5157193:  "weeks go on after a parity, up to the next line's bullet",
		6091699:  "a page break joins two rows of a list",
		6109534:  "a teacher after an English one stands above the next name",
		6118113:  "a room wraps before its number and its aside",
		6148910:  "a slash before a teacher looks like a pair of courses",
		6150306:  "a teacher's name has a word of courses in it",
		8007618:  "a teacher with a title is named like a building",
		9048523:  "a room with no number stands before a name that wraps",
		9050207:  "a labelled class wraps before its 班, and marks part the fields",
		10012003: "a digit ends a name on the line above the credits",
		10022675: "a ruled table has only its header and one tall row on a page",
		10037484: "a teacher with a word of courses in the name follows a room in brackets",
		10122114: "a teacher wraps below a name that has no known word",
		11018554: "a teacher whose name ends like a course comes first",
	} {
		d, err := layoutgen.Generate(seed)
		if err != nil {
			t.Fatal(err)
		}
		if v := judge(d); v.silent {
			t.Errorf("seed %d, where %s: %s", seed, hardship, v.faults[0])
		}
	}
}

func save(t *testing.T, stem string, d layoutgen.Document, v verdict) {
	notes := strings.Join(slices.Concat([]string{strings.Join(d.Choices, " ")}, v.faults, v.doubts, []string{d.Sketch}), "\n")
	if err := cmp.Or(os.WriteFile(stem+filepath.Ext(d.Name), d.Data, 0o644), os.WriteFile(stem+".notes", []byte(notes), 0o644)); err != nil {
		t.Fatal(err)
	}
}

func judge(d layoutgen.Document) (v verdict) {
	doc, err := ingest.Read(d.Data, ingest.Options{Name: d.Name})
	var read []*schedule.Schedule
	if err == nil {
		read, err = normalize.Timetables(doc, normalize.Options{Near: schedule.NewDate(2026, 9, 1)})
	}
	if err != nil {
		return verdict{faults: []string{"error: " + err.Error()}}
	}
	if len(read) != len(d.Timetables) {
		v.doubts = doubts(read...)
		return verdict{[]string{fmt.Sprintf("%d timetables for %d", len(read), len(d.Timetables))}, v.doubts == nil, v.doubts}
	}
	for i, want := range d.Timetables {
		grave, slight := compare(want, read[i])
		grave = append(grave, compareBells(d, read[i])...)
		if whose := read[i].Meta.Whose(); len(read) > 1 && !strings.Contains(key(want.Owner), key(whose)) || len(read) > 1 && whose == "" {
			grave = append(grave, fmt.Sprintf("owner %q for %q", whose, want.Owner))
		}
		own := doubts(read[i])
		v = verdict{slices.Concat(v.faults, grave, slight), v.silent || grave != nil && own == nil, append(v.doubts, own...)}
	}
	return v
}

func doubts(schedules ...*schedule.Schedule) (found []string) {
	for _, s := range schedules {
		for _, r := range s.Review {
			if r.Kind == schedule.Doubt {
				found = append(found, fmt.Sprintf("doubt %s %s %q", r.Code, r.Message, r.Source.Text))
			}
		}
	}
	return found
}

// key ignores width, spaces and brackets.
func key(text string) string {
	return string(slices.DeleteFunc(notation.Fold(text), func(r rune) bool { return r == ' ' || r == '(' || r == ')' }))
}

// A slot is one course in one period of one weekday in one week.
type slot struct {
	day, period, week int
	name              string
}

type details struct{ room, teachers, printed string }

// compare returns the faults in times and rooms, and those in teachers alone.
func compare(want layoutgen.Timetable, got *schedule.Schedule) (grave, slight []string) {
	wanted, found := map[slot]details{}, map[slot]details{}
	for _, l := range want.Lessons {
		name, d := key(l.Name), details{room: key(l.Room), teachers: key(strings.Join(l.Teachers, "、"))}
		for period := l.First; period <= l.Last; period++ {
			for _, week := range l.WeekList(termWeeks) {
				wanted[slot{l.Day, period, week, name}] = d
			}
		}
	}
	for _, m := range got.Meetings {
		if m.Periods == nil {
			grave = append(grave, fmt.Sprintf("%s has no period: %q", m.Name, m.Source.Text))
		}
		name, d := key(m.Name), details{key(m.LocationRaw), key(m.Teacher), m.Source.Text}
		for _, period := range m.Periods {
			for _, week := range m.Weeks.In(termWeeks) {
				found[slot{int(m.Day), period, week, name}] = d
			}
		}
	}
	extra, missing, teachers := map[string]bool{}, map[string]bool{}, map[string]bool{}
	for at, g := range found {
		switch w, ok := wanted[at]; {
		case !ok:
			extra[fmt.Sprintf("extra %s from %q", at.name, g.printed)] = true
		case w.room != g.room:
			extra[fmt.Sprintf("room %q for %q from %q", g.room, w.room, g.printed)] = true
		case w.teachers != g.teachers:
			teachers[fmt.Sprintf("teacher %q for %q from %q", g.teachers, w.teachers, g.printed)] = true
		}
	}
	for at := range wanted {
		if _, ok := found[at]; !ok {
			missing[fmt.Sprintf("missing %s on day %d in period %d", at.name, at.day, at.period)] = true
		}
	}
	return slices.Concat(grave, slices.Sorted(maps.Keys(extra)), slices.Sorted(maps.Keys(missing))), slices.Sorted(maps.Keys(teachers))
}

// compareBells checks the edges of each pair of periods, which are all that some documents print.
func compareBells(d layoutgen.Document, got *schedule.Schedule) (faults []string) {
	for first := 1; first < len(d.Bells); first += 2 {
		extent, estimated := got.Bells.Extent(schedule.Slot{Periods: []int{first, first + 1}})
		if estimated || int(extent.Start) != d.Bells[first-1][0] || int(extent.End) != d.Bells[first][1] {
			faults = append(faults, fmt.Sprintf("bells of periods %d-%d are %s", first, first+1, extent))
		}
	}
	return faults
}
