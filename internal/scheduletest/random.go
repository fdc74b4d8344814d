package scheduletest

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"kebiao/schedule"
)

// Random returns a settled schedule that depends only on the seed. Over
// a few dozen seeds, every feature of the model appears.
func Random(t testing.TB, seed uint64) *schedule.Schedule {
	t.Helper()
	g := generator{rand.New(rand.NewPCG(seed, 0))}
	s := &schedule.Schedule{Meta: schedule.Meta{Owner: g.text("林岚"), Group: pick(g, "", "A组")}, Term: g.term()}
	s.Bells = g.bells(s.Term)
	for i := range 2 + g.IntN(5) {
		s.Meetings = append(s.Meetings, g.meeting(i, s.Term))
	}
	if g.oneIn(3) {
		s.Unscheduled = []schedule.Unscheduled{{Course: schedule.Course{Name: g.text("军训")}, Location: g.text("操场"), Weeks: g.weeks(), WholeWeeks: true}}
	}
	for range g.IntN(3) {
		s.Events = append(s.Events, schedule.Event{Title: g.text("期末考试"), Kind: "exam", Date: g.date(s.Term), Slot: pick(g, schedule.Slot{}, g.slot())})
	}
	for range g.IntN(5) {
		m := s.Meetings[g.IntN(len(s.Meetings))]
		s.Exceptions = append(s.Exceptions, schedule.Exception{Meeting: m.ID, Date: s.Term.DateOf(1+g.IntN(6), m.Day), Cancelled: g.oneIn(4),
			MoveTo: pick(g, 0, g.date(s.Term)), Slot: pick(g, schedule.Slot{}, g.slot()), Location: pick(g, "", g.text("线上"))})
	}
	if err := s.Settle(); err != nil {
		t.Fatalf("seed %d: %v", seed, err)
	}
	return s
}

// Weekly returns a settled schedule that any timetable format can hold: eight
// periods with one bell table, and courses that never clash, each with a
// teacher, a room and a closed set of weeks. No day is off.
func Weekly(t testing.TB, seed uint64) *schedule.Schedule {
	t.Helper()
	g := generator{rand.New(rand.NewPCG(seed, 1))}
	s := &schedule.Schedule{Term: schedule.Term{Start: g.term().Start, Weeks: 16, Holidays: schedule.NoHolidays},
		Bells: schedule.Bells{Periods: eightPeriods(pick[schedule.Clock](g, 7*60+30, 8*60), 14*60)}}
	for i, cell := range g.Perm(7 * 4)[:4+g.IntN(12)] {
		first, weeks := 1+cell%4*2, g.weeks().In(s.Term.Weeks)
		s.Meetings = append(s.Meetings, schedule.Meeting{
			Course: schedule.Course{Name: pick(g, "高等数学", "大学英语", "线性代数", "大学物理", "程序设计", "体育", "中国近现代史纲要")},
			ID:     schedule.DraftID(i), Day: schedule.Weekday(1 + cell/4),
			Slot:    schedule.Slot{Periods: pick(g, []int{first, first + 1}, []int{first, first + 1}, []int{first})},
			Weeks:   schedule.Weeks{List: slices.DeleteFunc(weeks, func(week int) bool { return week > s.Term.Weeks })},
			Teacher: pick(g, "张明", "李华", "王芳", "张明、李华"), Location: pick(g, "东楼201", "西楼305", "A101", "体育馆")})
	}
	if err := s.Settle(); err != nil {
		t.Fatalf("seed %d: %v", seed, err)
	}
	return s
}

// HostileTexts are names that some format would take for markup, a formula or the end of a field.
func HostileTexts() []string {
	return []string{"=1+1", "+1", "-1", "@SUM(A1)", "'=1+1", "<script>alert(1)</script>", "a|b", "第一行\n第二行", `a,b;c:"d"\e`, "{{.}} &amp;", "𠮷😀"}
}

type generator struct{ *rand.Rand }

func pick[T any](g generator, choices ...T) T { return choices[g.IntN(len(choices))] }

func (g generator) oneIn(n int) bool { return g.IntN(n) == 0 }

func (g generator) date(t schedule.Term) schedule.Date { return t.Start + schedule.Date(g.IntN(70)) }

func (g generator) day() schedule.Weekday { return schedule.Weekday(1 + g.IntN(7)) }

// text has no backslash before n or punctuation, which Python's icalendar unescapes twice.
func (g generator) text(plain string) string {
	return plain + pick(g, "", "", "", ",甲;乙:丙", "\n第二行", ` "a\b"`, " <script>a|b *x*", "𠮷😀", strings.Repeat("很长的名字 long", 9))
}

func (g generator) term() schedule.Term {
	t := schedule.Term{Start: pick(g, schedule.NewDate(2026, 9, 7), schedule.NewDate(2026, 3, 2), schedule.NewDate(2025, 9, 15), schedule.NewDate(2024, 11, 25)),
		Weeks: pick(g, 0, 6, 16), SundayFirst: g.oneIn(3), Holidays: pick(g, schedule.MainlandHolidays, schedule.MainlandHolidays, schedule.NoHolidays),
		Timezone: pick(g, "", "", "", "America/New_York", "Europe/London", "Australia/Lord_Howe", "Asia/Kathmandu"),
		Origin:   schedule.Origins{Start: pick(g, schedule.FromFlag, schedule.FromEstimate)}}
	if g.oneIn(4) {
		return t
	}
	t.Calendar = map[schedule.Date]schedule.Date{g.date(t): 0}
	for range g.IntN(6) {
		teaching := g.date(t)
		t.Calendar[g.date(t)] = teaching
		if !g.oneIn(4) {
			t.Calendar[teaching] = 0
		}
	}
	return t
}

func eightPeriods(morning, afternoon schedule.Clock) []schedule.Period {
	var list []schedule.Period
	for i := range 8 {
		start := []schedule.Clock{morning, afternoon}[i/4] + schedule.Clock(i%4*55)
		list = append(list, schedule.Period{Number: i + 1, Span: schedule.Span{Start: start, End: start + 45}})
	}
	return list
}

func (g generator) bells(t schedule.Term) schedule.Bells {
	if g.oneIn(5) {
		return schedule.Bells{}
	}
	b := schedule.Bells{Periods: eightPeriods(pick[schedule.Clock](g, 7*60+30, 8*60), 14*60+30)}
	for _, w := range []schedule.BellSwitch{
		{From: g.date(t), Periods: eightPeriods(8*60, 12*60)},
		{Season: schedule.Season{From: 1001, Until: 430}, Periods: eightPeriods(8*60, 14*60)[4:]},
		{Days: []schedule.Weekday{g.day(), g.day()}, Periods: eightPeriods(7*60+15, 0)[:2]},
		{Building: "东楼", Periods: eightPeriods(8*60+20, 0)[2:4]},
	} {
		if g.oneIn(2) {
			b.Switches = append(b.Switches, w)
		}
	}
	return b
}

func (g generator) slot() schedule.Slot {
	return pick(g, schedule.Slot{Periods: []int{1, 2}}, schedule.Slot{Periods: []int{1}}, schedule.Slot{Periods: []int{3, 4, 5, 6}},
		schedule.Slot{Periods: []int{5, 6}}, schedule.Slot{Periods: []int{0, 2}}, schedule.Slot{Periods: []int{9, 10, 11}},
		schedule.Slot{PeriodName: "早读"}, schedule.Slot{Time: schedule.Span{Start: 7*60 + 30, End: 9 * 60}},
		schedule.Slot{Periods: []int{7}, Time: schedule.Span{Start: 22 * 60, End: 23*60 + 30}})
}

func (g generator) weeks() schedule.Weeks {
	list := []int{1 + g.IntN(4)}
	for range g.IntN(10) {
		list = append(list, list[len(list)-1]+pick(g, 1, 1, 2, 3))
	}
	return pick(g, schedule.Weeks{}, schedule.Weeks{Parity: schedule.Odd}, schedule.Weeks{Parity: schedule.Even, From: 3},
		schedule.Weeks{List: list}, schedule.Weeks{List: list})
}

func (g generator) meeting(i int, t schedule.Term) schedule.Meeting {
	m := schedule.Meeting{Course: schedule.Course{Name: g.text(fmt.Sprint("课程", g.IntN(4))), Credits: pick(g, 0, 2.5), Type: pick(g, "", schedule.Required)},
		ID: schedule.DraftID(i), Day: g.day(), Slot: g.slot(), Weeks: g.weeks(), Teacher: g.text("张明"), Classes: pick(g, nil, []string{"1班", "2班"}),
		Campus: pick(g, "", "南校区"), Location: pick(g, "", "南校区体育馆", g.text("东楼201"), g.text("西楼201")),
		Source: schedule.Source{Row: i + 1, Text: g.text("原文")}}
	if g.oneIn(6) {
		m.Dates = []schedule.Date{t.DateOf(g.IntN(3), m.Day), t.DateOf(4+g.IntN(3), m.Day)}
	}
	if g.oneIn(4) {
		m.Topics = []schedule.Topic{{Week: 2, Title: g.text("单摆"), Location: "东楼105"},
			{Week: 5, Group: "A组", Title: "示波器", Location: "实验楼1"}, {Week: 5, Group: "B组", Title: "电桥"}}
	}
	return m
}
