package schedule_test

import (
	"errors"
	"os"
	"reflect"
	"strings"
	"testing"
	"time"

	"kebiao/internal/scheduletest"
	"kebiao/schedule"
)

func TestVersionlessDocument(t *testing.T) {
	s, err := schedule.ReadJSON(append([]byte("\uFEFF"), must(os.ReadFile("testdata/versionless.json"))...))
	if err != nil {
		t.Fatal(err)
	}
	want := schedule.Meeting{Course: schedule.Course{Name: "地图学", Type: schedule.Elective, Assessment: schedule.ByCoursework, Credits: 1.5},
		ID: schedule.DraftID(0), Day: schedule.Wednesday, Slot: schedule.Slot{Periods: []int{2, 3}}, Weeks: schedule.Weeks{List: []int{1, 2}},
		Teacher: "周岩", Assistant: "何苗", Location: "测绘楼B-210", ClassSize: 62, WeeklyHours: 2}
	if !reflect.DeepEqual(s.Meetings, []schedule.Meeting{want}) {
		t.Errorf("got %+v", s.Meetings)
	}
	if m := s.Meta; m.Grade != "2025级" || m.TotalStudents != 31 || m.ExtractedAt.Format(time.RFC3339) != "2026-08-30T09:15:00+08:00" {
		t.Errorf("got %+v", m)
	}
	s.Term.Start = s.EstimateStart(day("01-20"))
	wantLessons(t, s, "09-09 地图学 09:00-10:55 测绘楼B-210", "09-16 地图学 09:00-10:55 测绘楼B-210")
	wantNoReview(t, s, schedule.CodeBells, "week-list")
}

func TestRoundTrip(t *testing.T) {
	for seed := range uint64(200) {
		s := scheduletest.Random(t, seed)
		if back := edited(t, s); !reflect.DeepEqual(back, s) {
			t.Fatalf("seed %d:\n got %+v\nwant %+v", seed, back, s)
		}
	}
}

func TestWrittenShape(t *testing.T) {
	s := autumn(meeting("C<甲>&乙", schedule.Monday, "双周", 1, 2))
	s.Term.Weeks = 6
	got := strings.Join(strings.Fields(jsonOf(t, settled(t, s))), "")
	for _, want := range []string{`{"version":1,"schedule":{"meta":{"semester":null,`, `"name":"C<甲>&乙"`, `"teacher":null`, `"credits":null`,
		`"day":"周一","period":"1-2节","weeks":"双周","week_list":[2,4,6]`, `"calendar":{}`, `"unscheduled":[]`,
		`{"id":2,"type":"break","start":"08:45","end":"08:55","label":"课间休息"}`} {
		if !strings.Contains(got, want) {
			t.Errorf("%s is not in %s", want, got)
		}
	}
}

func TestWeeksWinOverWeekList(t *testing.T) {
	s := edited(t, autumn(meeting("甲", schedule.Monday, "1-3周", 1)), `"1-3周"`, `"2周"`)
	wantLessons(t, s, "09-14 甲 08:00-08:45")
	if r := wantReview(t, s, "week-list", "2周", "1-3"); r.Kind != schedule.Doubt || !r.Concerns(s.Meetings[0].ID) {
		t.Errorf("got %+v", r)
	}
	// The file written next has no mismatch, so the doubt must not outlive it.
	wantNoReview(t, edited(t, s), "week-list")
}

func allEstimated() *schedule.Schedule {
	s := autumn(meeting("甲", schedule.Monday, "", 1))
	s.Bells, s.Term.Origin.Start = schedule.Bells{}, schedule.FromEstimate
	return s
}

func TestEstimatesStayUntilEdited(t *testing.T) {
	codes := []string{schedule.CodeTermStart, schedule.CodeTermWeeks, schedule.CodeBells}
	for corrected, edits := range map[string][]string{
		"":                     nil,
		"only the bell's end":  {`"end": "08:45"`, `"end": "08:50"`},
		schedule.CodeTermStart: {`"start": "2026-09-07"`, `"start": "2026-08-31"`},
		schedule.CodeTermWeeks: {`"weeks": 18`, `"weeks": 16`},
		schedule.CodeBells:     {`"start": "08:00"`, `"start": "08:05"`, `"end": "08:45"`, `"end": "08:50"`},
	} {
		t.Run(corrected, func(t *testing.T) {
			s := edited(t, edited(t, allEstimated(), edits...))
			for _, code := range codes {
				if code == corrected {
					wantNoReview(t, s, code)
				} else {
					wantReview(t, s, code)
				}
			}
			wantNoReview(t, edited(t, allEstimated(), edits...), "week-list")
		})
	}
}

func TestStartIsMovedToItsMonday(t *testing.T) {
	for _, start := range []string{"2026-09-13", "2026/9/16"} {
		if s := edited(t, allEstimated(), "2026-09-07", start); s.Term.Start != day("09-14") {
			t.Errorf("%s became %s", start, s.Term.Start)
		}
	}
}

// A badDocument is refused by ReadJSON with an error that holds cause. The
// schema refuses it too, unless the fault takes more than a schema to see.
type badDocument struct {
	json, cause  string
	beyondSchema bool
}

func badDocuments() []badDocument {
	in := func(fields string) string { return `{"schedule":{` + fields + `}}` }
	course := func(fields string) string {
		return in(`"courses":[{"id":"m","name":"甲","day":"周一","period":"1节",` + fields + `}]`)
	}
	bells := func(rows string) string { return in(`"time_layout":{"periods":[` + rows + `]}`) }
	return []badDocument{
		{``, "unexpected end", true},
		{"{\n\"schedule\": {,\n}}", "line 2", true},
		{`{"schedule":{}} x`, "after top-level value", true},
		{`[]`, "the file cannot be", false},
		{`{}`, `no "schedule"`, false},
		{`{"version":2,"schedule":{}}`, "newer kebiao", false},
		{course(`"teachr":"周岩"`), `"teachr"`, false},
		{course("\n\n" + `"credits":"四"`), "line 3", false},
		{course(`"credits":-1`), "negative", false},
		{course(`"type":"必修"`), "courses[0] 甲: type", false},
		{course(`"exam_type":"oral"`), "exam_type", false},
		{course(`"weeks":"随便"`), "随便", false},
		{course(`"start":"08:00"`), "start and end", false},
		{course(`"start":"25:00","end":"26:00"`), "25:00", false},
		{course(`"start":"09:00","end":"08:00"`), "after the start", true},
		{course(`"dates":["2026-09-08"]`), "2026-09-08 is not a 周一", true},
		{course(`"topics":[{"title":"绪论"}]`), "needs a week", false},
		{in(`"courses":[{"name":" ","day":"周一","period":"1节"}]`), "no name", false},
		{in(`"courses":[{"name":"甲","day":"周八","period":"1节"}]`), "周八", false},
		{in(`"courses":[{"name":"甲","period":"1节"}]`), "needs a day", false},
		{in(`"courses":[{"name":"甲","day":"周一","period":null}]`), "a period", false},
		{in(`"courses":[{"name":"甲","day":"周一","period":"99节"}]`), "99节", true},
		{in(`"unscheduled":[{"teacher":"周岩"}]`), "unscheduled[0]", false},
		{in(`"term":{"start":"2026-13-01"}`), "2026-13-01", false},
		{in(`"term":{"start":"2026-02-30"}`), "2026-02-30", true},
		{in(`"term":{"weeks":61}`), "at most 60", false},
		{in(`"term":{"weeks":-3}`), "negative", false},
		{in(`"term":{"holidays":"us"}`), "holidays", false},
		{in(`"term":{"timezone":"Beijing"}`), "Beijing", true},
		{in(`"term":{"origin":{"start":"guess"}}`), "guess", false},
		{in(`"term":{"calendar":{"soon":null}}`), "soon", false},
		{bells(`{"label":"第1节","end":"08:45"}`), "第1节 needs a start", false},
		{bells(`{"label":"第1节","start":"09:00","end":"08:45"}`), "must end after", true},
		{bells(`{"number":1,"start":"08:00","end":"08:45"},{"number":1,"start":"09:00","end":"09:45"}`), "twice", true},
		{bells(`{"type":"nap","start":"08:00","end":"08:45"}`), "nap", false},
		{in(`"time_layout":{"switches":[{"season":"summer","periods":[]}]}`), "summer", false},
		{in(`"exceptions":[{"meeting":"nobody","date":"2026-09-07"}]`), "exceptions[0]", true},
		{in(`"events":[{"title":"考试"}]`), "events[0]", false},
		{in(`"review":[{"kind":"worry","code":"c","message":"m"}]`), "review[0]", false},
	}
}

func TestBadDocuments(t *testing.T) {
	for _, bad := range badDocuments() {
		_, err := schedule.ReadJSON([]byte(bad.json))
		if err == nil || !strings.Contains(err.Error(), bad.cause) {
			t.Errorf("%s: got %v, want %q", bad.json, err, bad.cause)
		}
		if errors.Is(err, errors.ErrUnsupported) != (bad.cause == "newer kebiao") {
			t.Errorf("%s: %v confuses broken with unsupported", bad.json, err)
		}
	}
}

// FuzzReadJSON checks that whatever is read and settled can be written and read again.
func FuzzReadJSON(f *testing.F) {
	f.Add(must(os.ReadFile("testdata/versionless.json")))
	for _, bad := range badDocuments() {
		f.Add([]byte(bad.json))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		s, err := schedule.ReadJSON(data)
		if err != nil {
			return
		}
		s.Term.Start = day("09-07")
		if s.Settle() == nil {
			edited(t, s)
		}
	})
}
