package pipeline

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/unicode"

	"kebiao/export"
	"kebiao/internal/termfile"
	"kebiao/schedule"
)

func autumn() Terms { return Terms{Today: schedule.NewDate(2026, 9, 1)} }

func settled(t *testing.T, terms Terms, schedules ...*schedule.Schedule) *Source {
	t.Helper()
	source := sourceOf("/课表.xls", schedules...)
	if err := terms.Settle(source); err != nil {
		t.Fatal(err)
	}
	return source
}

func settings(t *testing.T, text string) termfile.Settings {
	t.Helper()
	s, err := termfile.Parse([]byte("version: 1\n" + text))
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestOriginsRankInOrder(t *testing.T) {
	flag := settings(t, "start: 2026-08-03\nweeks: 11\nbells: 7:00-7:40")
	file := settings(t, "start: 2026-08-10\nweeks: 12\nbells: 7:10-7:50")
	document := settings(t, "start: 2026-08-17\nweeks: 13\nbells: 7:20-8:00")
	saved := settings(t, "start: 2026-08-24\nweeks: 14\nbells: 7:30-8:10")
	estimate := settings(t, "start: 2026-09-07\nweeks: 18\nbells: 8:00-8:45")
	layers := []*termfile.Settings{&flag, &file, &document, &saved, &estimate}
	for i, origin := range []schedule.Origin{schedule.FromFlag, schedule.FromTermFile, schedule.FromDocument, schedule.FromSaved, schedule.FromEstimate} {
		read, terms := ofClass("", "1班"), autumn()
		read.Term.Start, read.Term.Weeks, read.Bells = document.Start, document.Weeks, document.Bells
		terms.Flags, terms.File, terms.Saved = flag, file, func(string) termfile.Settings { return saved }
		s, want := settled(t, terms, read).Timetables[0].Schedule, layers[i]
		if s.Term.Origin != (schedule.Origins{Start: origin, Weeks: origin, Bells: origin}) ||
			s.Term.Start != want.Start || s.Term.Weeks != want.Weeks || s.Bells.Periods[0].Span != want.Bells.Periods[0].Span {
			t.Errorf("with %s the highest: %+v, %+v", origin, s.Term, s.Bells)
		}
		*want = termfile.Settings{}
	}
}

func describe(periods []schedule.Period) string {
	var parts []string
	for _, p := range periods {
		part := p.Label() + p.Start.String()
		if p.StartEstimated {
			part += "?"
		}
		parts = append(parts, part)
	}
	return strings.Join(parts, " ")
}

func TestGivenBellsKeepOnlyPrintedPeriodsThatFit(t *testing.T) {
	read, terms := ofClass("", "1班"), autumn()
	printed := settings(t, `bells: {早读: 7:20-7:45, 1: 8:00-8:45, 2: 8:55-9:40, 3: 10:00-10:45, 4: 10:55-11:40}
breaks: [课间操: 9:40-10:00, 午休: 12:00-14:00]
switches: [{season: 10-01..04-30, bells: {1: 8:30-9:15}}]
switch_dates_assumed: true`)
	read.Bells, read.Review = printed.Bells, printed.BellReview
	read.Bells.Estimate([]schedule.Slot{{Periods: []int{5}}}, schedule.DayParts{})
	terms.Flags = settings(t, "bells: 8:30-9:15,9:25-10:10")
	s := settled(t, terms, read).Timetables[0].Schedule
	if got, want := describe(s.Bells.Periods), "早读07:20 第1节08:30 第2节09:25 第4节10:55 午休12:00"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	if len(s.Bells.Switches) > 0 || len(withCode(s.Review, termfile.CodeBellSeason)) > 0 {
		t.Errorf("the replaced switch remains: %+v, %+v", s.Bells.Switches, s.Review)
	}
	if len(read.Bells.Switches[0].Periods) != 1 || len(read.Review) != 1 || read.Term.Start != 0 {
		t.Errorf("settling changed what was read: %+v", read)
	}
}

func TestSavedBellsCompleteOnlyATableThatTheyAgreeWith(t *testing.T) {
	for saved, want := range map[string]string{"8:00-8:45,9:05-9:50": "第1节08:00 第2节09:05", "8:10-8:55,9:05-9:50": "第1节08:00 第2节08:55?"} {
		read, terms := ofClass("", "1班"), autumn()
		read.Bells, read.Meetings[0].Periods = settings(t, "bells: 8:00-8:45").Bells, []int{2}
		terms.Saved = func(string) termfile.Settings { return settings(t, "bells: "+saved) }
		if got := describe(settled(t, terms, read).Timetables[0].Schedule.Bells.Periods); got != want {
			t.Errorf("with %s saved: got %s, want %s", saved, got, want)
		}
	}
}

func TestTwoDaysCanSwap(t *testing.T) {
	terms := autumn()
	terms.File = settings(t, "makeup: {2026-11-02: 2026-11-03, 2026-11-03: 2026-11-02}")
	expansion, err := settled(t, terms, ofClass("", "1班")).Timetables[0].Schedule.Expand()
	if err != nil {
		t.Fatal(err)
	}
	i := slices.IndexFunc(expansion.Lessons, func(l schedule.Lesson) bool { return l.Week == 9 })
	if i < 0 || expansion.Lessons[i].Date.String() != "2026-11-03" {
		t.Errorf("week 9 is lesson %d of %v", i, expansion.Lessons)
	}
}

func TestUnnamedTimetablesHaveTheirOwnIDs(t *testing.T) {
	seen := map[string]bool{}
	for _, timetable := range settled(t, autumn(), ofClass("", ""), ofClass("", ""), ofClass("", "")).Timetables {
		seen[timetable.Schedule.Meetings[0].ID] = true
	}
	if len(seen) != 3 {
		t.Errorf("the IDs are %v", seen)
	}
}

func TestADataFileIsReadInAnyEncoding(t *testing.T) {
	for _, e := range []encoding.Encoding{unicode.UTF8BOM, simplifiedchinese.GBK, unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)} {
		data, err := e.NewEncoder().Bytes([]byte(` {"schedule": {"courses": [{"name": "语文", "day": "周一", "period": "1节"}]}}`))
		if err != nil {
			t.Fatal(err)
		}
		if source, err := Read(Input{Data: data}, ReadOptions{}); err != nil || source.Timetables[0].read.Meetings[0].Name != "语文" {
			t.Errorf("%v: %v", e, err)
		}
	}
}

func TestAPanicLeavesNoOutput(t *testing.T) {
	source, folder := settled(t, autumn(), ofClass("", "1班"), ofClass("", "2班")), filepath.Join(t.TempDir(), "out")
	source.Timetables[1].Schedule = nil
	writer := Writer{Formats: export.Formats()}
	if _, err := writer.WriteFolder(folder, source, source.Timetables[1]); !errors.Is(err, ErrInternal) {
		t.Errorf("the error is %v", err)
	}
	if _, err := os.Stat(folder); err == nil {
		t.Error("the folder was made")
	}
}

func TestAFileNameCannotEndTheManifest(t *testing.T) {
	const name = "a --> b"
	report, err := manifest{Version: manifestVersion, Files: map[string]string{name: "1"}}.appendTo([]byte("text" + manifestOpen + "{}" + manifestClose))
	m, body, ok := splitReport(report)
	if err != nil || !ok || m.Files[name] != "1" || !strings.HasSuffix(string(body), "{}"+manifestClose) {
		t.Errorf("%s gives %v, %q, %v", report, m, body, err)
	}
}
