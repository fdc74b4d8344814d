package schedule_test

import (
	"os"
	"strings"
	"testing"
	"time"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"kebiao/internal/scheduletest"
	"kebiao/schedule"
)

func validator() func(document string) error {
	schema := must(jsonschema.NewCompiler().Compile("schedule.schema.json"))
	return func(document string) error {
		return schema.Validate(must(jsonschema.UnmarshalJSON(strings.NewReader(document))))
	}
}

// withEveryField fills in what random schedules leave out.
func withEveryField(s *schedule.Schedule) *schedule.Schedule {
	source := schedule.Source{File: "a.pdf", Sheet: "一年级", Page: 1, Table: 1, Row: 2, Col: 3, Line: 4, Box: [4]float64{0, 0.1, 0.5, 1}, Text: "甲"}
	s.Meta = schedule.Meta{Semester: "2026秋", Grade: "2025级", Major: "测绘", Class: "1班", Owner: "周岩", Teaching: true, Group: "A", TotalStudents: 30,
		Notes: []string{"注"}, SourceFile: "a.csv", SourceFormat: "csv", SourceEncoding: "GB18030", Layout: "list", ExtractedAt: time.Unix(1790000000, 0), Confidence: 0.9}
	m := &s.Meetings[0]
	m.Code, m.Assessment, m.Assistant, m.LocationRaw, m.Note, m.ClassSize, m.WeeklyHours, m.Source = "C1", schedule.ByExam, "何苗", "教A1", "注", 30, 4, source
	m.Topics = []schedule.Topic{{Week: 1, Teacher: "何苗"}}
	s.Bells.Switches = []schedule.BellSwitch{{Name: "夏季", Until: day("10-01"), Periods: []schedule.Period{{Name: "午休", Break: true, Span: span("12:00-14:00")}}}}
	s.Unscheduled = []schedule.Unscheduled{{Course: m.Course, Teacher: "周岩", Note: "注", Source: source}}
	return s
}

func TestSchemaAcceptsWhatIsWritten(t *testing.T) {
	validate := validator()
	documents := []string{string(must(os.ReadFile("testdata/versionless.json"))), jsonOf(t, &schedule.Schedule{}),
		jsonOf(t, withEveryField(scheduletest.Random(t, 0)))}
	for seed := range uint64(40) {
		documents = append(documents, jsonOf(t, scheduletest.Random(t, seed)))
	}
	for _, document := range documents {
		if err := validate(document); err != nil {
			t.Fatalf("%v\n%s", err, document)
		}
	}
}

func TestSchemaRefusesBadDocuments(t *testing.T) {
	validate := validator()
	for _, bad := range badDocuments() {
		if !bad.beyondSchema && validate(bad.json) == nil {
			t.Errorf("accepted %s", bad.json)
		}
	}
}

func TestManualsExampleIsValidAndLoads(t *testing.T) {
	_, rest, _ := strings.Cut(string(must(os.ReadFile("../docs/json.md"))), "```json")
	example, _, _ := strings.Cut(rest, "```")
	if err := validator()(example); err != nil {
		t.Error(err)
	}
	wantNoReview(t, settled(t, must(schedule.ReadJSON([]byte(example)))), schedule.CodeIdleException, schedule.CodeBells)
}
