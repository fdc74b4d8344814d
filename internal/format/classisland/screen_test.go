package classisland_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math"
	"strings"
	"testing"
	"time"
)

// A screen does with a profile what the app does. It shares no code with the package.
type screen struct {
	Name        string
	ID          string `json:"Id"`
	TimeLayouts map[string]struct {
		Name    string
		Layouts []screenItem
	}
	ClassPlans                map[string]screenPlan
	Subjects                  map[string]screenSubject
	SelectedClassPlanGroupID  string `json:"SelectedClassPlanGroupId"`
	IsOverlayClassPlanEnabled bool
	OrderedSchedules          map[string]struct {
		ClassPlanID string `json:"ClassPlanId"`
	}

	planOrder []string
	// weekStart is the app's setting 学期开始时间.
	weekStart time.Time
}

type screenItem struct {
	StartSecond, EndSecond, StartTime, EndTime, BreakName string
	TimeType                                              int
}

type screenSubject struct {
	Name, Initial, TeacherName string
	IsOutDoor                  bool
}

type screenPlan struct {
	Name, AssociatedGroup string
	TimeLayoutID          string `json:"TimeLayoutId"`
	TimeRule              struct{ WeekDay, WeekCountDiv, WeekCountDivTotal int }
	IsEnabled, IsOverlay  bool
	Classes               []struct {
		SubjectID string `json:"SubjectId"`
	}
}

// load also checks what the schema cannot: ids resolve, items are in order with no gaps, and both versions get the same times.
func load(t testing.TB, file []byte, weekStart string) *screen {
	t.Helper()
	s := &screen{weekStart: day(t, weekStart)}
	if err := json.Unmarshal(file, s); err != nil {
		t.Fatal(err)
	}
	var ordered struct{ ClassPlans json.RawMessage }
	if err := json.Unmarshal(file, &ordered); err != nil {
		t.Fatal(err)
	}
	for decoder := json.NewDecoder(bytes.NewReader(ordered.ClassPlans)); ; {
		token, err := decoder.Token()
		if err != nil {
			break
		}
		if id, _ := token.(string); s.ClassPlans[id].Name != "" {
			s.planOrder = append(s.planOrder, id)
		}
	}
	if len(s.planOrder) != len(s.ClassPlans) {
		t.Fatalf("%d plans have %d ids", len(s.planOrder), len(s.ClassPlans))
	}
	for _, p := range s.ClassPlans {
		s.check(t, p)
	}
	for date, booking := range s.OrderedSchedules {
		if _, ok := s.ClassPlans[booking.ClassPlanID]; !ok {
			t.Fatalf("%s has no plan", date)
		}
	}
	initials := map[string]bool{"": true}
	for _, subject := range s.Subjects {
		if initials[subject.Initial] {
			t.Fatalf("%s has the initial %q", subject.Name, subject.Initial)
		}
		initials[subject.Initial] = true
	}
	return s
}

func (s *screen) check(t testing.TB, p screenPlan) {
	t.Helper()
	layout, ok := s.TimeLayouts[p.TimeLayoutID]
	lessons := 0
	for i, item := range layout.Layouts {
		ok = ok && item.StartTime < item.EndTime && (i == 0 || layout.Layouts[i-1].EndTime == item.StartTime) &&
			strings.HasSuffix(item.StartSecond, "T"+item.StartTime) && strings.HasSuffix(item.EndSecond, "T"+item.EndTime)
		if item.TimeType == 0 {
			lessons++
		}
	}
	for _, class := range p.Classes {
		ok = ok && s.Subjects[class.SubjectID].Name != ""
	}
	if !ok || lessons != len(p.Classes) || p.TimeRule.WeekCountDiv > p.TimeRule.WeekCountDivTotal {
		t.Fatalf("the plan %+v does not fit the layout %+v", p, layout)
	}
}

func day(t testing.TB, date string) time.Time {
	t.Helper()
	at, err := time.Parse(time.DateOnly, date)
	if err != nil {
		t.Fatal(err)
	}
	return at
}

// plan is the zero plan on a day with no timetable.
func (s *screen) plan(date time.Time) screenPlan {
	if p, ok := s.ClassPlans[s.OrderedSchedules[date.Format("2006-01-02T15:04:05")].ClassPlanID]; ok && (!p.IsOverlay || s.IsOverlayClassPlanEnabled) {
		return p
	}
	weeks := int(math.Floor(date.Sub(s.weekStart).Hours() / 24 / 7))
	for _, group := range []string{s.SelectedClassPlanGroupID, "00000000-0000-0000-0000-000000000000"} {
		for _, id := range s.planOrder {
			p := s.ClassPlans[id]
			rule, n := p.TimeRule, p.TimeRule.WeekCountDivTotal
			if p.IsEnabled && !p.IsOverlay && p.AssociatedGroup == group && rule.WeekDay == int(date.Weekday()) && n <= 4 &&
				(rule.WeekCountDiv == 0 || rule.WeekCountDiv == (weeks%n+n)%n+1) {
				return p
			}
		}
	}
	return screenPlan{}
}

type shown struct {
	start, end string
	screenSubject
}

func (s *screen) lessons(date time.Time) []shown {
	p := s.plan(date)
	var lessons []shown
	for _, item := range s.TimeLayouts[p.TimeLayoutID].Layouts {
		if item.TimeType == 0 {
			lessons = append(lessons, shown{item.StartTime[:5], item.EndTime[:5], s.Subjects[p.Classes[len(lessons)].SubjectID]})
		}
	}
	return lessons
}

// expect checks a date's lessons, given as "08:00-08:45 语文, 08:55-09:40 数学".
func (s *screen) expect(t *testing.T, date, want string) {
	t.Helper()
	var got []string
	for _, l := range s.lessons(day(t, date)) {
		got = append(got, fmt.Sprintf("%s-%s %s", l.start, l.end, l.Name))
	}
	if strings.Join(got, ", ") != want {
		t.Errorf("%s shows %q, want %q", date, strings.Join(got, ", "), want)
	}
}
