package attend

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"kebiao/internal/agenda"
	"kebiao/internal/brief/brieftest"
	"kebiao/internal/entity"
	"kebiao/internal/message"
	"kebiao/internal/scheduletest"
	"kebiao/internal/store"
	"kebiao/schedule"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func pick[T any](r *rand.Rand, choices ...T) T { return choices[r.IntN(len(choices))] }

// A trial is a random term with random answers, and what the test knows of them.
type trial struct {
	*planner
	change Change
	// labs are course IDs, and exams are a course ID with a date.
	labs, exams map[string]bool
	caught      map[string]int
}

func examKey(courseID string, day schedule.Date) string { return courseID + " " + day.String() }

func newTrial(t *testing.T, seed uint64) trial {
	r := rand.New(rand.NewPCG(seed, 7))
	book := must(entity.FromSchedule(pick(r, scheduletest.Random, scheduletest.Weekly)(t, seed)))
	term := entity.All[*entity.Term](book)[0]
	studies := agenda.Studies{Book: book, Term: term, Courses: book.CoursesOf(term)}
	now := (term.First() + schedule.Date(r.IntN(45)-7)).At(schedule.Clock(r.IntN(24*60)), term.Zone())
	tr := trial{labs: map[string]bool{}, exams: map[string]bool{}, caught: map[string]int{}}
	tr.change.Profile.Profile = Profile{FreePerWeek: new(r.IntN(6)), Weeks: r.IntN(7), Partial: pick(r, nil, new(true), new(true), new(false)),
		MaxRisk: pick(r, "", NoRisk, LowRisk, HighRisk), Allowed: pick(r, nil, new(3))}
	lessons := must(newPlanner(studies, now, message.English))
	for _, c := range studies.Courses {
		change := CourseChange{Course: c.ID, Exams: map[schedule.Date]Verdict{}, Habits: Habits{Frequency: pick(r, "", Never, Rarely, Rarely, Sometimes, Often, Always),
			Timing: pick(r, "", AtStart, AtStart, "end"), Strictness: pick(r, "", Strict, Lax), Allowed: pick(r, nil, new(r.IntN(3)), new(r.IntN(8)))}}
		switch r.IntN(12) {
		case 0:
			change.Lab, tr.labs[c.ID] = Yes, true
		case 1:
			c.Title, tr.labs[c.ID] = c.Title+"实验", true
		case 2:
			tr.change.Profile.MustAttend = append(tr.change.Profile.MustAttend, c.ID)
		}
		reported := map[schedule.Date]bool{}
		for _, o := range lessons.lessonsOf(c) {
			switch draw := r.IntN(14); {
			case o.Start.Before(now) && draw < 8 && !reported[o.Date]:
				report := Report{c.ID, o.Date, new(whenOf(o).Time), Outcome{Roll: pick(r, NoRoll, NoRoll, NoRoll, SampleRoll), Me: pick(r, Present, Present, Present, Present, Absent, Caught)}}
				if tr.change.Reports, reported[o.Date] = append(tr.change.Reports, report), true; report.Me == Caught {
					tr.caught[c.ID]++
				}
			case draw == 8:
				change.Exams[o.Date], tr.exams[examKey(c.ID, o.Date)] = Yes, true
			case draw == 9:
				exam := entity.NewEvent()
				exam.Title, exam.Category, exam.Date, exam.AllDay, exam.TermID = c.Title, entity.ExamCategory, o.Date, true, term.ID
				book.Put(exam)
				tr.exams[examKey(c.ID, o.Date)] = true
			}
		}
		if r.IntN(3) == 0 {
			tr.caught[c.ID] += r.IntN(3)
			change.Absences = new(tr.caught[c.ID])
		}
		tr.change.Courses = append(tr.change.Courses, change)
	}
	tr.planner = must(newPlanner(studies, now, message.English))
	if err := tr.apply(tr.change); err != nil {
		t.Fatalf("seed %d: %v", seed, err)
	}
	return tr
}

// broken returns the constraint that freeing a lesson breaks, given how many of its course's are freed with it.
func (tr trial) broken(s State, l Lesson, inPart bool, freed int) string {
	at := slices.IndexFunc(tr.change.Courses, func(c CourseChange) bool { return c.Course == l.CourseID })
	if at < 0 || tr.exams[examKey(l.CourseID, l.Date)] {
		return "an exam"
	}
	said, profile, risk := tr.change.Courses[at], tr.change.Profile, s.Courses[at].Risk
	allowed := said.Allowed
	if allowed == nil {
		allowed = profile.Allowed
	}
	switch {
	case tr.labs[l.CourseID]:
		return "a lab"
	case slices.Contains(profile.MustAttend, l.CourseID):
		return "a course that must be attended"
	case allowed == nil || tr.caught[l.CourseID]+freed > *allowed:
		return "beyond the allowance"
	case risk.Probability == nil:
		return "of unknown risk"
	case inPart && (profile.Partial == nil || !*profile.Partial || said.Timing != AtStart):
		return "in part without leave"
	case !inPart && *risk.Probability >= map[Level]float64{NoRisk: 0.05, LowRisk: 0.25, "": 0.5, HighRisk: 1}[profile.MaxRisk]:
		return "too risky"
	}
	return ""
}

// toCome lists the lessons of a week straight from the schedule, apart from the planner's own way there.
func (tr trial) toCome(w Week) (lessons []string) {
	expansion := must(must(tr.Book.Schedule(tr.Term)).Expand())
	for _, l := range expansion.Lessons {
		if start := l.Extent().Start; w.From <= l.Date && l.Date <= w.To && !l.Date.At(start, expansion.Zone).Before(tr.now) {
			lessons = append(lessons, fmt.Sprint(When{l.Date, start}))
		}
	}
	return lessons
}

func TestNoPlanBreaksAConstraint(t *testing.T) {
	missed, inPart := 0, 0
	for seed := range uint64(300) {
		tr := newTrial(t, seed)
		s, freed := tr.state(), map[string]int{}
		for i, w := range s.Weeks {
			if len(w.Miss)+len(w.Partial) > w.Wanted || w.Wanted > *tr.change.Profile.FreePerWeek || i >= s.Profile.Weeks || w.To-w.From != 6 {
				t.Errorf("seed %d: week %d is %+v", seed, i, w)
			}
			var planned []string
			for j, l := range slices.Concat(w.Miss, w.Partial, w.Attend) {
				if l.CourseID != "" {
					planned = append(planned, fmt.Sprint(l.When))
				}
				if j >= len(w.Miss)+len(w.Partial) {
					continue
				}
				freed[l.CourseID]++
				if constraint := tr.broken(s, l, j >= len(w.Miss), freed[l.CourseID]); constraint != "" {
					t.Errorf("seed %d: %+v is freed, and is %s", seed, l, constraint)
				}
			}
			if diff := scheduletest.Diff(planned, tr.toCome(w)); diff != "" {
				t.Errorf("seed %d: week %d is not the calendar's:\n%s", seed, w.Number, diff)
			}
			missed, inPart = missed+len(w.Miss), inPart+len(w.Partial)
		}
	}
	if t.Logf("%d lessons missed and %d attended in part", missed, inPart); missed < 300 || inPart < 30 {
		t.Error("the plans free too little to show anything")
	}
}

// mostFreed tries every way.
func mostFreed(choices []*choice, left map[*Course]int, wanted []int) int {
	if len(choices) == 0 {
		return 0
	}
	c, most := choices[0], mostFreed(choices[1:], left, wanted)
	if left[c.course] > 0 && wanted[c.week] > 0 {
		left[c.course], wanted[c.week] = left[c.course]-1, wanted[c.week]-1
		most = max(most, 1+mostFreed(choices[1:], left, wanted))
		left[c.course], wanted[c.week] = left[c.course]+1, wanted[c.week]+1
	}
	return most
}

func TestAllotmentFreesAsManyAsCanBe(t *testing.T) {
	for seed := range uint64(3000) {
		r := rand.New(rand.NewPCG(seed, 8))
		a, weeks, wanted := allotment{left: map[*Course]int{}}, make([]Week, 4), make([]int, 4)
		for i := range weeks {
			wanted[i] = 1 + r.IntN(2)
			weeks[i].Wanted = wanted[i]
		}
		for range 4 {
			course := &Course{Risk: Risk{Probability: new(r.Float64())}}
			a.left[course] = 1 + r.IntN(2)
			for range 1 + r.IntN(4) {
				a.choices = append(a.choices, &choice{course: course, week: r.IntN(4)})
			}
		}
		want, got := mostFreed(a.choices, a.left, wanted), 0
		a.fill(weeks)
		for _, c := range a.choices {
			if c.freed {
				got, wanted[c.week] = got+1, wanted[c.week]-1
			}
		}
		if got != want || slices.Min(wanted) < 0 {
			t.Errorf("seed %d: %d are freed of %d, and the weeks still want %v", seed, got, want, wanted)
		}
	}
}

// A fixture is a term in a real database. Its times are like "09-07 06:40".
type fixture struct {
	*testing.T
	store *store.Store
}

func newFixture(t *testing.T, entities ...string) fixture {
	f := fixture{t, brieftest.NewStore(t, append([]string{brieftest.Term}, entities...)...)}
	must(f.change("09-07 00:00", Change{Profile: ProfileChange{Profile: Profile{FreePerWeek: new(1), Allowed: new(9), Weeks: 6}}}))
	return f
}

func (f fixture) at(text string) time.Time { return brieftest.At(f, text) }

func (f fixture) change(now string, c Change) (State, error) {
	outcome, err := Apply(f.Context(), f.store, store.Request{Now: f.at(now)}, message.English, c)
	return outcome.Result, err
}

func september(day int) schedule.Date { return schedule.NewDate(2026, 9, day) }

// outline lists the lessons that are freed, and the others with their reasons.
func outline(s State) string {
	var lines []string
	for _, w := range s.Weeks {
		for _, l := range w.Miss {
			lines = append(lines, l.Date.String()[5:])
		}
		for _, l := range w.Attend {
			lines = append(lines, fmt.Sprintf("(%s %s)", l.Date.String()[5:], l.Reason))
		}
	}
	return strings.Join(lines, " ")
}

func rarely(c CourseChange) Change {
	c.Course, c.Frequency = "maths", Rarely
	return Change{Courses: []CourseChange{c}}
}

func TestPlansFollowTheCalendarAndRecogniseDuties(t *testing.T) {
	f := newFixture(t, brieftest.Maths,
		`{"kind":"course","termId":"autumn","title":"跑步","category":"activity","rules":[{"weekday":1,"repeat":"every","periods":[4]}]}`,
		`{"kind":"course","termId":"autumn","title":"退了的课","status":"dropped","rules":[{"weekday":1,"repeat":"every","periods":[1]}]}`,
		`{"kind":"exception","title":"停课","courseId":"maths","originalDate":"2026-09-08","ruleIndex":0,"cancelled":true}`,
		`{"kind":"exception","title":"调课","courseId":"maths","originalDate":"2026-09-15","ruleIndex":0,"date":"2026-09-18"}`,
		`{"kind":"exception","title":"上机","courseId":"maths","originalDate":"2026-09-22","ruleIndex":0,"location":"3号机房"}`,
		`{"kind":"exception","title":"测验","courseId":"maths","originalDate":"2026-09-29","ruleIndex":0,"notes":"随堂测验"}`,
		`{"kind":"event","title":"高等数学期中考试","date":"2026-10-13","slot":"evening"}`,
		`{"kind":"event","title":"高等数学补考报名","type":"deadline","date":"2026-10-10"}`)
	want := "09-18 (09-22 a lab) (09-29 an exam) 10-10 (10-13 an exam) (10-13 an exam)"
	if got := outline(must(f.change("09-07 00:00", rarely(CourseChange{})))); got != want {
		t.Errorf("got %s", got)
	}
	overruled := CourseChange{Habits: Habits{Lab: No}, Exams: map[schedule.Date]Verdict{september(18): Yes, september(29): No}}
	if got := outline(must(f.change("09-07 00:00", rarely(overruled)))); !strings.HasPrefix(got, "(09-18 an exam) 09-22 09-29 10-10") {
		t.Errorf("overruled, it is %s", got)
	}
	back := CourseChange{Habits: Habits{Lab: Auto}, Exams: map[schedule.Date]Verdict{september(18): Auto, september(29): Auto}}
	if got := outline(must(f.change("09-07 00:00", rarely(back)))); got != want {
		t.Errorf("taken back, it is %s", got)
	}
}

func TestFeedbackChangesTheNextPlan(t *testing.T) {
	f := newFixture(t, brieftest.Maths)
	report := func(d schedule.Date, o Outcome) State {
		return must(f.change("09-22 12:00", Change{Reports: []Report{{Course: "数学", Date: d, Outcome: o}}}))
	}
	before := must(f.change("09-22 12:00", rarely(CourseChange{Habits: Habits{Allowed: new(3)}, Absences: new(1)})))
	if got := fmt.Sprint(outline(before), before.Courses[0].Unreported); got !=
		"09-29 10-10 (10-13 this plan uses up its allowance)[{2026-09-08 08:00} {2026-09-15 08:00} {2026-09-22 08:00}]" {
		t.Errorf("got %s", got)
	}
	caught := report(september(22), Outcome{Roll: FullRoll, Me: Absent})
	if c := caught.Courses[0]; c.Absences != 2 || len(c.Unreported) != 2 || *c.Risk.Probability <= *before.Courses[0].Risk.Probability || !strings.HasPrefix(outline(caught), "09-29 (10-10") {
		t.Errorf("got %+v and %s", c, outline(caught))
	}
	// A second report of a lesson replaces the first, and leave is no absence.
	if c := report(september(22), Outcome{Roll: FullRoll, Me: Excused}).Courses[0]; c.Absences != 1 || len(c.Log) != 1 {
		t.Errorf("got %+v", c)
	}
}

func TestALessonWithANewRuleIsNotLoggedTwice(t *testing.T) {
	f := newFixture(t, brieftest.Maths)
	caught := Change{Reports: []Report{{Course: "maths", Date: september(8), Outcome: Outcome{Me: Caught}}}}
	must(f.change("09-09 12:00", caught))
	brieftest.Put(t, f.store, `{"kind":"course","id":"maths","termId":"autumn","title":"高等数学","rules":[{"id":"new","weekday":2,"repeat":"every","periods":[4]}]}`)
	if c := must(f.change("09-09 12:00", caught)).Courses[0]; c.Absences != 1 || c.Unreported != nil {
		t.Errorf("got %+v", c)
	}
}

func TestALessonThatWasMissedCountsTowardsItsWeek(t *testing.T) {
	f := newFixture(t, brieftest.Maths, `{"kind":"course","termId":"autumn","title":"书法","rules":[{"weekday":5,"weeks":[1],"periods":[1]}]}`)
	s := must(f.change("09-08 12:00", Change{Courses: []CourseChange{{Course: "书法", Habits: Habits{Frequency: Never}}},
		Reports: []Report{{Course: "maths", Date: september(8), Outcome: Outcome{Roll: NoRoll, Me: Absent}}}}))
	if w := s.Weeks[0]; w.Number != 1 || w.Wanted != 0 || len(w.Miss) != 0 {
		t.Errorf("got %+v", w)
	}
}

func TestRefusalsChangeNothing(t *testing.T) {
	f := newFixture(t, brieftest.Maths, `{"kind":"course","termId":"autumn","title":"书法","rules":[{"weekday":5,"weeks":[1],"periods":[1]},{"weekday":5,"weeks":[1],"periods":[4]}]}`)
	none := Outcome{Roll: NoRoll}
	for want, change := range map[message.Text]Change{
		message.AttendNoLesson:         {Reports: []Report{{Course: "maths", Date: september(9), Outcome: none}}},
		message.AttendNotYet:           {Reports: []Report{{Course: "maths", Date: september(15), Outcome: none}}},
		message.AttendWhichLesson:      {Reports: []Report{{Course: "书法", Date: september(11), Outcome: none}}},
		message.AttendNamedNeedsSample: {Reports: []Report{{Course: "maths", Date: september(8), Outcome: Outcome{Roll: NoRoll, Named: 3}}}},
		message.FieldMissing:           {Reports: []Report{{Course: "maths", Date: september(8)}}},
		message.AttendFewerThanLogged:  rarely(CourseChange{Absences: new(0)}),
		message.FieldRange:             rarely(CourseChange{Habits: Habits{Allowed: new(-1)}}),
		message.NoSuchEntity:           {Profile: ProfileChange{MustAttend: []string{"围棋"}}},
	} {
		change.Reports = append([]Report{{Course: "maths", Date: september(8), Outcome: Outcome{Me: Caught}}}, change.Reports...)
		if _, err := f.change("09-14 00:00", change); !errors.Is(err, want.With()) {
			t.Errorf("%+v gave %v", change, err)
		}
	}
	if c := must(Read(t.Context(), f.store, "", f.at("09-14 00:00"), message.English)).Courses[0]; c.Log != nil || c.Frequency != "" {
		t.Errorf("got %+v", c)
	}
}
