package schedule_test

import (
	"fmt"
	"testing"

	"kebiao/schedule"
)

func TestBellsSwitchByDate(t *testing.T) {
	for name, switches := range map[string][]schedule.BellSwitch{
		"from":       {{From: day("10-01"), Periods: periods(5, "14:00-14:45")}},
		"season":     {{Season: schedule.Season{From: 1001, Until: 430}, Periods: periods(5, "14:00-14:45")}},
		"later wins": {{From: day("10-01"), Periods: periods(5, "14:00-14:45")}, {From: day("09-30"), Periods: periods(5, "13:00-13:45")}},
		"until":      {{From: day("10-12"), Until: day("10-12"), Periods: periods(5, "14:00-14:45")}, {Until: day("09-27"), Periods: periods(5, "13:00-13:45")}},
	} {
		t.Run(name, func(t *testing.T) {
			s := autumn(meeting("甲", schedule.Monday, "4,6周", 5))
			s.Bells = schedule.Bells{Periods: periods(5, "14:30-15:15"), Switches: switches}
			wantLessons(t, s, "09-28 甲 14:30-15:15", "10-12 甲 14:00-14:45")
			wantNoReview(t, s, schedule.CodeBells)
		})
	}
}

func eastBuilding(building, room, printed string) *schedule.Schedule {
	s := autumn(meeting("甲", schedule.Monday, "1周", 3))
	s.Meetings[0].Location, s.Meetings[0].LocationRaw = room, printed
	s.Bells.Switches = []schedule.BellSwitch{{Building: building, Periods: periods(3, "10:20-11:05")}, {From: day("09-01"), Periods: periods(3, "10:00-10:45")}}
	return s
}

func TestBellsSwitchByBuilding(t *testing.T) {
	wantLessons(t, eastBuilding("东楼", "东楼201", ""), "09-07 甲 10:20-11:05 东楼201")
	wantLessons(t, eastBuilding("东楼", "西楼201", ""), "09-07 甲 10:00-10:45 西楼201")
	wantLessons(t, eastBuilding("教A", "教学楼A-301", "教A301"), "09-07 甲 10:20-11:05 教学楼A-301")
}

func TestCorrectedRoomLeavesThePrintedBuilding(t *testing.T) {
	s := edited(t, eastBuilding("东楼", "东楼201", "东楼201"), `"location": "东楼201"`, `"location": "西楼201"`)
	wantLessons(t, s, "09-07 甲 10:00-10:45 西楼201")
}

func TestBellsSwitchByWeekday(t *testing.T) {
	s := autumn(meeting("甲", schedule.Thursday, "1周", 1), meeting("乙", schedule.Friday, "1-2周", 1))
	s.Bells.Switches = []schedule.BellSwitch{{Days: []schedule.Weekday{schedule.Friday}, Periods: periods(1, "07:45-08:30")}}
	s.Term.Calendar = map[schedule.Date]schedule.Date{day("09-20"): day("09-18"), day("09-18"): 0}
	wantLessons(t, s, "09-10 甲 08:00-08:45", "09-11 乙 07:45-08:30", "09-20 乙 07:45-08:30")
}

func TestPeriodBeyondTheBellsIsKeptAndReported(t *testing.T) {
	s := autumn(meeting("甲", schedule.Monday, "1周", 11), meeting("乙", schedule.Monday, "1周", 1))
	wantLessons(t, s, "09-07 乙 08:00-08:45", "09-07 甲 20:50-21:35")
	wantReview(t, s, schedule.CodeBells, "11节 20:50-21:35", "--bells")
	if lessons := must(s.Expand()).Lessons; lessons[0].EstimatedTime || !lessons[1].EstimatedTime || s.Term.Origin.Bells != schedule.FromDocument {
		t.Errorf("origin %s, lessons %+v", s.Term.Origin.Bells, lessons)
	}
}

func TestEstimatedBells(t *testing.T) {
	for _, c := range []struct {
		known []schedule.Period
		slot  schedule.Slot
		parts schedule.DayParts
		want  string
	}{
		{nil, schedule.Slot{Periods: []int{1, 2}}, schedule.DayParts{}, "08:00-09:40"},
		{nil, schedule.Slot{Periods: []int{5}}, schedule.DayParts{}, "14:00-14:45"},
		{nil, schedule.Slot{Periods: []int{5}}, schedule.DayParts{Afternoon: 6}, "11:50-12:35"},
		{nil, schedule.Slot{Periods: []int{0}}, schedule.DayParts{}, "07:20-07:50"},
		{nil, schedule.Slot{PeriodName: "晚自习"}, schedule.DayParts{}, "19:00-19:45"},
		{periods(1, "07:40-08:20"), schedule.Slot{PeriodName: "早读"}, schedule.DayParts{}, "07:05-07:35"},
		{periods(2, "08:20-09:00"), schedule.Slot{Periods: []int{1}}, schedule.DayParts{}, "07:25-08:10"},
	} {
		b := schedule.Bells{Periods: c.known}
		b.Estimate([]schedule.Slot{c.slot}, c.parts)
		if got := fmt.Sprint(b.Extent(c.slot)); got != c.want+" true" {
			t.Errorf("%s with %v: got %s, want %s", c.slot.Label(), c.known, got, c.want)
		}
	}
}

func TestEstimatedBellsNeverOverlap(t *testing.T) {
	for last := 1; last <= 20; last++ {
		var b schedule.Bells
		b.Estimate([]schedule.Slot{{Periods: []int{last}}}, schedule.DayParts{})
		for i, p := range b.Periods {
			if p.Number != i+1 || p.End <= p.Start || p.End >= 24*60 || i > 0 && p.Start < b.Periods[i-1].End {
				t.Fatalf("%d periods: %s is %s", last, p.Label(), p.Span)
			}
		}
	}
}
