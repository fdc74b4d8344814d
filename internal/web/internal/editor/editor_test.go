package editor

import (
	"bytes"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"kebiao/internal/message"
	"kebiao/internal/scheduletest"
	"kebiao/schedule"
)

const bells = "08:00-08:45,08:55-09:40,10:00-10:45,10:55-11:40,14:00-14:45,14:55-15:40"

func date(text string) schedule.Date {
	d, _ := schedule.ParseDate("2026-" + text)
	return d
}

func sketch(t *testing.T, bells string, lessons ...string) Timetable {
	t.Helper()
	s := scheduletest.Sketch(t, bells, lessons...)
	s.Term.Holidays = schedule.NoHolidays
	if err := s.Settle(); err != nil {
		t.Fatal(err)
	}
	return Timetable{Schedule: s}
}

func encoded(t *testing.T, tt Timetable) []byte {
	t.Helper()
	var data bytes.Buffer
	if err := schedule.WriteJSON(&data, tt.Schedule); err != nil {
		t.Fatal(err)
	}
	return data.Bytes()
}

// apply also checks that the original is untouched, and passes the result through JSON as the page does.
func apply(t *testing.T, tt Timetable, edits ...Edit) Timetable {
	t.Helper()
	for _, e := range edits {
		before := encoded(t, tt)
		changed, _, err := tt.Apply(e, date("09-16"))
		if err == nil {
			changed.Schedule, err = schedule.ReadJSON(encoded(t, changed))
		}
		if err == nil {
			err = changed.Settle()
		}
		if err != nil {
			t.Fatalf("%+v: %v", e, err)
		}
		if !bytes.Equal(before, encoded(t, tt)) {
			t.Fatalf("%+v changed the original", e)
		}
		tt = changed
	}
	return tt
}

func view(t *testing.T, tt Timetable, week int) View {
	t.Helper()
	v, err := tt.View(week, date("09-16"), message.English)
	if err != nil {
		t.Fatal(err)
	}
	return v
}

func cards(v View) (all []Card) {
	for _, stack := range v.Stacks {
		all = append(all, stack.Cards...)
	}
	return all
}

func wantLessons(t *testing.T, tt Timetable, want string) {
	t.Helper()
	var got []string
	for _, l := range scheduletest.Expand(t, tt.Schedule).Lessons {
		got = append(got, strings.TrimSpace(fmt.Sprint(l.Date.String()[5:], " ", l.Extent(), " ", l.Location)))
	}
	if strings.Join(got, ", ") != want {
		t.Errorf("got  %s\nwant %s", strings.Join(got, ", "), want)
	}
}

// drag moves the first card of a week, or with week 0 of all.
func drag(t *testing.T, tt Timetable, week int, once bool, to Place) Timetable {
	t.Helper()
	card := cards(view(t, tt, week))[0]
	card.Target.Once = once
	return apply(t, tt, Edit{Move: &Move{card.Target, card.Place, to}})
}

func TestDragging(t *testing.T) {
	for _, c := range []struct {
		bells, lesson string
		to            Place
		want          string
	}{
		{bells, "数学 周一 1-2节 1周", Place{2, 2, 3}, "09-08 10:00-11:40"},
		{bells, "数学 周一 1-2节 1周", Place{1, 0, 2}, "09-07 08:00-10:45"},
		{bells, "数学 周一 1-2节 1周", Place{1, 6, 7}, "09-07 16:00-17:40"},
		{bells, "数学 周一 1,5节 1周", Place{1, 1, 1}, "09-07 08:55-14:45"},
		{bells, "语文 周一 早读 1周", Place{3, 1, 1}, "09-09 08:00-08:45"},
		{bells, "语文 周一 早读 1周", Place{1, 0, 1}, "09-07 07:25-08:45"},
		{bells, "讲座 周一 08:10-09:30 1周", Place{1, 2, 3}, "09-07 10:10-11:30"},
		{"", "讲座 周一 09:20-10:50 1周", Place{5, 6, 7}, "09-11 14:20-15:50"},
		{"", "讲座 周一 09:20-10:50 1周", Place{1, 1, 3}, "09-07 09:20-12:00"},
	} {
		tt := sketch(t, c.bells, c.lesson)
		moved := drag(t, tt, 0, false, c.to)
		if wantLessons(t, moved, c.want); moved.Meetings[0].ID != tt.Meetings[0].ID {
			t.Errorf("%s lost its ID, and its calendar events with it", c.lesson)
		}
	}
}

func TestAChangeToOneWeekStaysWithIt(t *testing.T) {
	tt := drag(t, sketch(t, bells, "数学 周一 1-2节 1-3周"), 2, true, Place{3, 4, 5})
	wantLessons(t, tt, "09-07 08:00-09:40, 09-16 14:00-15:40, 09-21 08:00-09:40")
	third := cards(view(t, tt, 3))[0].Target
	third.Once = true
	tt = drag(t, apply(t, tt, Edit{Delete: &third}), 0, false, Place{2, 2, 3})
	wantLessons(t, tt, "09-08 10:00-11:40, 09-16 14:00-15:40")
	tt = apply(t, tt, Edit{Term: &TermForm{Start: "2026-09-02"}})
	wantLessons(t, tt, "09-01 10:00-11:40, 09-09 14:00-15:40")

	absent := cards(view(t, tt, 3))[0]
	if !absent.Absent {
		t.Fatalf("the cancelled lesson shows as %+v", absent)
	}
	tt = drag(t, apply(t, tt, Edit{Restore: &absent.Target}), 2, true, Place{2, 2, 3})
	if wantLessons(t, tt, "09-01 10:00-11:40, 09-08 10:00-11:40, 09-15 10:00-11:40"); len(tt.Exceptions) > 0 {
		t.Errorf("a lesson that was dragged back is still an exception: %+v", tt.Exceptions)
	}
}

func TestAMakeupDayStandsForTheDayItFollows(t *testing.T) {
	days := &Calendar{Days: []SpecialDay{{Date: "2026-09-19", Follows: "2026-09-15"}}}
	tt := apply(t, sketch(t, bells, "数学 周二 1节 1-2周"), Edit{Term: &TermForm{Calendar: days}})
	if v := view(t, tt, 2); !v.Days[1].Off || v.Days[5].Follows != "Tue" || !slices.Equal(v.Term.Calendar.Days, days.Days) {
		t.Errorf("the days are %+v and %+v", v.Days, v.Term.Calendar)
	}
	wantLessons(t, drag(t, tt, 2, false, Place{6, 2, 2}), "09-08 10:00-10:45, 09-19 10:00-10:45")
	wantLessons(t, apply(t, tt, Edit{Term: &TermForm{Calendar: &Calendar{}}}), "09-08 08:00-08:45, 09-15 08:00-08:45")
}

func faultyFields(err error) (fields []string) {
	if joined, ok := err.(interface{ Unwrap() []error }); ok {
		for _, one := range joined.Unwrap() {
			fields = append(fields, faultyFields(one)...)
		}
	} else if fault, ok := errors.AsType[*FieldError](err); ok {
		fields = []string{fault.Field}
	}
	return fields
}

func TestFormsNameEachFault(t *testing.T) {
	tt := sketch(t, bells, "数学 周一 1-2节 1-3周")
	once := Target{Meeting: tt.Meetings[0].ID, Date: date("09-07"), Once: true}
	for want, e := range map[string]Edit{
		"name day periods": {Lesson: &Change{Form: Form{Name: " \n"}}},
		"periods weeks":    {Lesson: &Change{Form: Form{Name: "甲", Day: 1, Periods: "随便", Weeks: "0-99"}}},
		"teacher start":    {Lesson: &Change{Form: Form{Name: "甲", Day: 1, Teacher: strings.Repeat("长", 201), Start: "25:00", End: "9:00"}}},
		"end":              {Lesson: &Change{Form: Form{Name: "甲", Day: 1, Start: "900", End: "0800"}}},
		"date":             {Lesson: &Change{Target: once, Form: Form{Periods: "1", Date: "2026-01-01"}}},
		"start weeks":      {Term: &TermForm{Start: "2026-02-30", Weeks: "61"}},
		"day-1":            {Term: &TermForm{Calendar: &Calendar{Days: []SpecialDay{{}, {Date: "2026-10-10", Follows: "2026-10-10"}}}}},
		"end-1":            {Bells: &BellsForm{Times: []Bell{{"1", "8:00", ""}}}},
		"start-2":          {Bells: &BellsForm{Times: []Bell{{"1", "8:00", "9:00"}}}},
	} {
		if _, _, err := tt.Apply(e, 0); strings.Join(faultyFields(err), " ") != want {
			t.Errorf("got %v, want faults in %s", err, want)
		}
	}
	for _, e := range []Edit{
		{Move: &Move{Target{Meeting: once.Meeting}, Place{1, 0, 1}, Place{8, 0, 99}}}, {Delete: &Target{Meeting: "x"}}, {Delete: &Target{Unscheduled: 1}},
		{Restore: &Target{}}, {Confirm: "x"}, {Bells: &BellsForm{Table: 1}}, {Bells: &BellsForm{Times: []Bell{{Period: "99"}}}},
	} {
		if _, _, err := tt.Apply(e, 0); !errors.Is(err, errGone()) {
			t.Errorf("%+v gives %v", e, err)
		}
	}
}

func TestTheExamplesInTheFormAreUnderstood(t *testing.T) {
	for weeks, want := range map[string]string{"1-3": "1-3周", "1-5 odd": "1,3,5周", "1-5单": "1,3,5周", "1-2,4": "1-2,4周", "": ""} {
		tt := apply(t, sketch(t, bells), Edit{Lesson: &Change{Form: Form{Name: "甲", Day: 1, Periods: "１－２", Weeks: weeks}}})
		if m := tt.Meetings[0]; m.Weeks.String() != want || m.Label() != "1-2节" {
			t.Errorf("%q gives %s %s", weeks, m.Weeks, m.Label())
		}
	}
}

func TestACorrectedNameFindsItsCourse(t *testing.T) {
	tt := sketch(t, bells, "数学 周一 1节", "数掌 周二 1节", "英浯 周三 1节")
	rename := func(index int, name string) Edit {
		card := cards(view(t, tt, 0))[index]
		card.Form.Name = name
		return Edit{Lesson: &Change{Target: card.Target, Form: card.Form}}
	}
	joined := apply(t, tt, rename(1, "数学"), rename(2, "英语"))
	if m := joined.Meetings; m[1].CourseID != m[0].CourseID || m[2].CourseID != tt.Meetings[2].CourseID {
		t.Errorf("the courses are %+v", m)
	}
	if m := apply(t, joined, rename(1, "物理")).Meetings; m[1].CourseID == m[0].CourseID || m[0].Name != "数学" {
		t.Errorf("the courses are %+v", m)
	}
}

func TestDoubtsEnd(t *testing.T) {
	tt := sketch(t, bells, "数学 周一 1节 1周", "语文 周一 1节 1周")
	unread := schedule.Source{Row: 3, Text: "体育"}
	tt.Review = append(tt.Review, schedule.ReviewItem{Kind: schedule.Doubt, Code: "unplaced-text", Source: unread},
		schedule.ReviewItem{Kind: schedule.Doubt, Code: "unsure-field", Meeting: tt.Meetings[0].ID})
	v := view(t, tt, 0)
	if len(v.Doubts) != 3 || len(v.Stacks) != 1 || !cards(v)[1].Doubtful || v.Doubts[1].Remedy != "add" {
		t.Fatalf("the view is %+v", v)
	}
	tt = apply(t, tt, Edit{Confirm: v.Doubts[0].Key}, Edit{Confirm: v.Doubts[2].Key},
		Edit{Lesson: &Change{Resolves: v.Doubts[1].Key, Form: Form{Name: "体育", Day: 2, Periods: "3", Weeks: "1"}}})
	if left := tt.Reviewed().Review; len(left) > 0 || tt.Meetings[2].Source != unread {
		t.Errorf("left: %+v, with the source %+v", left, tt.Meetings[2].Source)
	}
	if drag(t, tt, 0, false, Place{2, 2, 2}).Summary().Doubts != 1 {
		t.Error("accepting one clash hides another")
	}
}

func TestBellsAreEditedTableByTable(t *testing.T) {
	tt := sketch(t, "", "数学 周一 1节 1-2周")
	tt.Bells.Switches = []schedule.BellSwitch{{From: date("09-14"), Periods: []schedule.Period{{Number: 1, Span: schedule.Span{Start: 500, End: 545}}}}}
	if !view(t, tt, 0).Term.Estimated.Bells {
		t.Error("the estimate is not asked about")
	}
	tt = apply(t, tt, Edit{Bells: &BellsForm{Times: []Bell{{"1", "750", "8：35"}, {"2", "", ""}}}})
	wantLessons(t, tt, "09-07 07:50-08:35, 09-14 08:20-09:05")
	tt = apply(t, tt, Edit{Bells: &BellsForm{Table: 1, Times: []Bell{{"1", "0830", "0915"}}}})
	if wantLessons(t, tt, "09-07 07:50-08:35, 09-14 08:30-09:15"); view(t, tt, 0).Term.Estimated.Bells || len(tt.Answers().Bells.Periods) != 1 {
		t.Errorf("the bells are %+v", tt.Bells)
	}
}

func TestAFileThatSaysOtherwiseDoesNotShareAnAnswer(t *testing.T) {
	own := sketch(t, bells, "数学 周一 1节")
	shares := func(tt Timetable, e Edit, other Timetable) bool { _, found := tt.Share(e, other); return found }
	for other, want := range map[string]bool{"": true, bells: true, "07:30-08:15": false} {
		if got := shares(sketch(t, other, "语文 周一 1节"), Edit{Bells: &BellsForm{}}, own); got != want {
			t.Errorf("with the bells %q: got %v", other, got)
		}
	}
	earlier := Edit{Term: &TermForm{Start: "2026-08-31"}}
	if spring := apply(t, own, Edit{Term: &TermForm{Start: "2027-03-01"}}); shares(spring, earlier, own) || shares(own, Edit{Delete: &Target{}}, own) {
		t.Error("another semester, or an edit to a lesson, is shared")
	}

	guessed := sketch(t, bells, "语文 周一 1节")
	guessed.Term.Origin.Start, guessed.Term.Origin.Weeks, own.Term.Origin.Weeks = schedule.FromEstimate, schedule.FromEstimate, schedule.FromDocument
	if !shares(guessed, earlier, own) || !shares(own, earlier, own) {
		t.Error("a corrected start does not reach a guess, or another class of the same file")
	}
	if shares(own, earlier, guessed) || shares(own, Edit{Term: &TermForm{Weeks: "12"}}, guessed) {
		t.Error("the answer to a guess overrules a file")
	}
	dayOff := func(day string) Edit {
		return Edit{Term: &TermForm{Calendar: &Calendar{Days: []SpecialDay{{Date: day, Off: true}}}}}
	}
	if !shares(own, dayOff("2026-09-14"), guessed) || shares(apply(t, own, dayOff("2026-09-21")), dayOff("2026-09-14"), guessed) {
		t.Error("days off are not shared, or replace a timetable's own")
	}
}

func TestNewPeriodsDropTheTimesOfTheOld(t *testing.T) {
	tt := apply(t, sketch(t, bells), Edit{Lesson: &Change{Form: Form{Name: "甲", Day: 1, Weeks: "1", Periods: "1-2", Start: "0810", End: "0930"}}})
	card := cards(view(t, tt, 0))[0]
	card.Form.Periods = "5-6"
	wantLessons(t, apply(t, tt, Edit{Lesson: &Change{Target: card.Target, Form: card.Form}}), "09-07 14:00-15:40")
	card.Form.Start, card.Form.End = "1410", "1530"
	wantLessons(t, apply(t, tt, Edit{Lesson: &Change{Target: card.Target, Form: card.Form}}), "09-07 14:10-15:30")
}

func TestALessonAddedOnASpecialDayIsHeldOrRefused(t *testing.T) {
	days := &Calendar{SkipHolidays: true, Days: []SpecialDay{{Date: "2026-09-14", Off: true}, {Date: "2026-10-10", Follows: "2026-10-07"}}}
	tt := apply(t, sketch(t, bells), Edit{Term: &TermForm{Calendar: days}})
	add := func(week string, day int) Edit {
		return Edit{Lesson: &Change{Form: Form{Name: "甲", Day: day, Weeks: week, Periods: "1"}}}
	}
	wantLessons(t, apply(t, tt, add("5", 2)), "10-06 08:00-08:45")
	wantLessons(t, apply(t, tt, add("5", 6)), "10-10 08:00-08:45")
	wantLessons(t, apply(t, tt, add("4-5", 2)), "09-29 08:00-08:45")
	if _, _, err := tt.Apply(add("2", 1), 0); !errors.Is(err, message.EditNeverHeld.With()) {
		t.Errorf("on a day off it gives %v", err)
	}
}

func TestAPlacedCourseKeepsItsTopics(t *testing.T) {
	tt := sketch(t, bells)
	tt.Unscheduled = []schedule.Unscheduled{{Course: schedule.Course{Name: "实验"}, Weeks: schedule.Weeks{List: []int{1}},
		Topics: []schedule.Topic{{Week: 1, Title: "示波器", Location: "理科楼210"}}}}
	wantLessons(t, apply(t, tt, Edit{Place: &Placement{1, Place{1, 0, 0}}}), "09-07 08:00-08:45 理科楼210")
}

func TestACardGivesATimeThatItsRowsDoNot(t *testing.T) {
	tt := sketch(t, bells, "数学 周一 1节 1-2周")
	tt.Bells.Switches = []schedule.BellSwitch{{From: date("09-14"), Periods: []schedule.Period{{Number: 1, Span: schedule.Span{Start: 500, End: 545}}}}}
	if usual, switched := cards(view(t, tt, 1))[0], cards(view(t, tt, 2))[0]; usual.OwnTime || !switched.OwnTime || switched.Time != "08:20-09:05" {
		t.Errorf("the cards are %+v and %+v", usual, switched)
	}
}

func TestNoCourseHasTheAmberOfADoubt(t *testing.T) {
	palette, seen := Palette{}, map[int]bool{}
	for i := range 100 {
		hue := palette.Of(fmt.Sprint(i))
		if hue%360 >= 10 && hue%360 <= 80 || seen[hue] {
			t.Errorf("course %d has the hue %d", i, hue)
		}
		seen[hue] = true
	}
}

func TestAnyTimetableCanBeShownAndEdited(t *testing.T) {
	for seed := range uint64(40) {
		tt, random := Timetable{Schedule: scheduletest.Random(t, seed)}, rand.New(rand.NewPCG(seed, 1))
		before := scheduletest.Lessons(t, tt.Schedule)
		for _, m := range tt.Meetings {
			all := cards(view(t, tt, 0))
			at := slices.IndexFunc(all, func(c Card) bool { return c.Target.Meeting == m.ID })
			if at < 0 {
				t.Fatalf("seed %d: %s %s has no card", seed, m.Name, m.Label())
			}
			tt = apply(t, tt, Edit{Lesson: &Change{Target: all[at].Target, Form: all[at].Form}})
		}
		if diff := scheduletest.Diff(scheduletest.Lessons(t, tt.Schedule), before); diff != "" {
			t.Fatalf("seed %d: saving the forms as they were changes\n%s", seed, diff)
		}
		for range 6 {
			v := view(t, tt, random.IntN(6))
			all := slices.DeleteFunc(cards(v), func(c Card) bool { return c.Absent })
			if len(all) == 0 {
				continue
			}
			card, first := all[random.IntN(len(all))], random.IntN(len(v.Rows))
			card.Target.Once = v.Week > 0 && random.IntN(2) == 0
			to := Place{1 + random.IntN(7), first, min(first+random.IntN(3), len(v.Rows)-1)}
			tt = apply(t, tt, Edit{Move: &Move{card.Target, card.Place, to}})
			if !slices.ContainsFunc(cards(view(t, tt, 0)), func(c Card) bool { return c.Target.Meeting == card.Target.Meeting }) {
				t.Fatalf("seed %d: %s is lost by a move to %v", seed, card.Name, to)
			}
		}
	}
}

func TestAdviceAboutFlagsIsLeftOut(t *testing.T) {
	for text, want := range map[string]string{
		"已跳过国庆节。若照常上课，请加 --no-holidays。":    "已跳过国庆节。",
		"暂按第1周计算。用 --start 可以更正周次，上课日期不会变。": "暂按第1周计算。",
		"「甲--b」可能有误":                                                           "「甲--b」可能有误。",
		message.ReviewOutsideTerm.With(16).In(message.English):                 "Some lessons fall outside weeks 1 to 16, and are kept.",
		message.ReviewDateYear.In(message.English):                             "The year of some dates is not printed, and is assumed.",
		message.ReviewHolidays.With(message.List{"10-01"}).In(message.English): "Lessons on statutory holidays are left out: 10-01.",
	} {
		l := message.English
		if want[0] >= 0x80 {
			l = message.Chinese
		}
		if got := Sentence(text, l); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
