package diff

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"kebiao/export"
	"kebiao/internal/message"
	"kebiao/internal/pipeline"
	"kebiao/internal/roster"
	"kebiao/internal/scheduletest"
	"kebiao/schedule"
)

// reread writes a timetable and reads it as the command would. It reports false if the format refuses it.
func reread(t *testing.T, s *schedule.Schedule, name string) (roster.Entry, bool) {
	t.Helper()
	format, ok := export.Lookup(name)
	if !ok {
		t.Fatalf("there is no format %s", name)
	}
	var file bytes.Buffer
	if format.Write(&file, s, export.Options{}) != nil {
		return roster.Entry{}, false
	}
	// Today is in another semester, so that an estimated start is far off.
	terms := pipeline.Terms{Today: schedule.NewDate(2027, 4, 1)}
	source, err := pipeline.Read(pipeline.Input{Name: format.FileName("课表"), Data: file.Bytes()}, pipeline.ReadOptions{Near: terms.Today})
	if err == nil {
		err = terms.Settle(source)
	}
	if err != nil {
		t.Fatalf("%s: %v", name, err)
	}
	return roster.Entry{File: name, Schedule: source.Timetables[0].Schedule, IsData: source.IsData()}, true
}

func appFormats() []string {
	return []string{"json", "ics", "classisland", "cses", "wakeup", "csv", "shiguang"}
}

func expectSame(t *testing.T, seed uint64, a, b roster.Entry) {
	t.Helper()
	for _, sides := range [][2]roster.Entry{{a, b}, {b, a}} {
		if changes, _ := told(t, message.Chinese, sides[0], sides[1]); len(changes) > 0 {
			t.Errorf("seed %d, from %s to %s:\n%s", seed, sides[0].File, sides[1].File, strings.Join(changes[:min(len(changes), 4)], "\n"))
			return
		}
	}
}

func TestNoFormatMakesAChange(t *testing.T) {
	for _, kind := range []struct {
		make    func(testing.TB, uint64) *schedule.Schedule
		formats []string
		// Two copies can be compared only if they have not each lost something else.
		plain bool
	}{{scheduletest.Random, appFormats(), false}, {scheduletest.Weekly, append(appFormats(), "md", "html"), true}} {
		compared := map[string]int{}
		for seed := range uint64(seeds) {
			original := roster.Entry{File: "original", Schedule: kind.make(t, seed), IsData: true}
			var copies []roster.Entry
			for _, name := range kind.formats {
				if e, ok := reread(t, original.Schedule, name); ok {
					expectSame(t, seed, original, e)
					copies = append(copies, e)
					compared[name]++
				}
			}
			if n := int(seed); kind.plain {
				expectSame(t, seed, copies[n%len(copies)], copies[(n+1+n/len(copies))%len(copies)])
			}
		}
		for _, name := range kind.formats {
			if compared[name] < seeds/2 {
				t.Errorf("%s was compared only %d times", name, compared[name])
			}
		}
	}
}

const seeds = 12

// Discounting what a format loses must not hide what really changed.
func TestNoFormatHidesAChange(t *testing.T) {
	for seed := range uint64(seeds) {
		original := roster.Entry{Schedule: scheduletest.Weekly(t, seed), IsData: true}
		edited := original.Schedule.Clone()
		at := rand.New(rand.NewPCG(seed, 1)).IntN(len(edited.Meetings))
		m := &edited.Meetings[at]
		name := m.Name
		if seed%2 == 0 || len(edited.Meetings) == 1 {
			m.Day = m.Day%7 + 1
		} else {
			edited.Meetings = slices.Delete(edited.Meetings, at, at+1)
		}
		if err := edited.Settle(); err != nil {
			t.Fatal(err)
		}
		if slices.ContainsFunc(edited.Review, func(r schedule.ReviewItem) bool { return r.Code == schedule.CodeClash }) {
			continue
		}
		for _, format := range appFormats() {
			after, ok := reread(t, edited, format)
			if !ok {
				continue
			}
			result, err := Timetables(original, after)
			if err != nil {
				t.Fatal(err)
			}
			if len(result.Changes) == 0 || slices.ContainsFunc(result.Changes, func(c Change) bool { return c.Name != name }) {
				changes, _ := told(t, message.Chinese, original, after)
				t.Errorf("seed %d, %s: %s changed, and the changes are %q", seed, format, name, changes)
			}
		}
	}
}
