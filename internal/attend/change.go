package attend

import (
	"cmp"
	"slices"

	"kebiao/internal/agenda"
	"kebiao/internal/entity"
	"kebiao/internal/message"
	"kebiao/schedule"
)

// A Change sets the fields that it gives, and leaves the others as they are.
type Change struct {
	Term    string         `json:"term,omitempty" jsonschema:"学期的 ID 或名称，默认为当前学期"`
	Profile ProfileChange  `json:"profile,omitzero"`
	Courses []CourseChange `json:"courses,omitempty" jsonschema:"各门课的情况，只填要改的字段；填 unknown 可撤回此前的回答"`
	Reports []Report       `json:"reports,omitempty" jsonschema:"已上过的课的点名情况和执行反馈，每次课一条；重复报告同一次课会覆盖"`
}

// A ProfileChange is a change to the profile. Its lists add to the saved ones.
type ProfileChange struct {
	Profile
	MustAttend       []string `json:"mustAttend,omitempty" jsonschema:"追加本学期必须去的课程"`
	ClearMustAttend  bool     `json:"clearMustAttend,omitempty" jsonschema:"先清空必去课程"`
	ClearSchoolNotes bool     `json:"clearSchoolNotes,omitempty" jsonschema:"先清空 schoolNotes"`
}

// A CourseChange is a change to what is known of a course.
type CourseChange struct {
	Course string `json:"course" jsonschema:"课程的 ID、名称或名称的一部分"`
	Habits
	Absences *int                      `json:"absences,omitempty" jsonschema:"本学期至今被记缺勤的总次数，含已报告的和本次 reports 里的"`
	Exams    map[schedule.Date]Verdict `json:"exams,omitempty" jsonschema:"上课日期→那次课是否考试，用于纠正自动识别"`
	Asked    bool                      `json:"-"`
}

// A Report is how a lesson went.
type Report struct {
	Course string          `json:"course" jsonschema:"课程的 ID、名称或名称的一部分"`
	Date   schedule.Date   `json:"date" jsonschema:"实际上课的日期"`
	Time   *schedule.Clock `json:"time,omitempty" jsonschema:"同一天有多次课时，填那次课中的任一时刻"`
	Outcome
}

// The bounds on counts.
const (
	MostLessons  = 200
	MostWeeks    = 30
	MostStudents = 2000
)

// apply takes the reports first, so that a count of absences in the same change includes them.
func (p *planner) apply(change Change) error {
	for _, report := range change.Reports {
		if err := p.report(report); err != nil {
			return err
		}
	}
	for _, c := range change.Courses {
		course, err := agenda.Named(p.Courses, c.Course)
		if err != nil {
			return err
		}
		if fault := p.changeCourse(course, c); fault != nil {
			fault.Entity = course
			return fault
		}
	}
	return p.changeProfile(change.Profile)
}

func count(field string, n *int) *entity.Fault {
	return entity.Within(field, *cmp.Or(n, new(0)), 0, MostLessons)
}

// answer sets a field, unless no answer is given.
func answer[T ~string](field *T, given T) {
	if *field = cmp.Or(given, *field); given == unknown || string(given) == string(Auto) {
		*field = ""
	}
}

func (p *planner) changeCourse(course *entity.Course, c CourseChange) *entity.Fault {
	if fault := cmp.Or(count("allowed", c.Allowed), count("absences", c.Absences), entity.Within("classSize", c.ClassSize, 0, MostStudents)); fault != nil {
		return fault
	}
	r := p.records[course.ID]
	answer(&r.Method, c.Method)
	answer(&r.Frequency, c.Frequency)
	answer(&r.Strictness, c.Strictness)
	answer(&r.Timing, c.Timing)
	answer(&r.Lab, c.Lab)
	r.Allowed, r.ClassSize, r.Notes, r.Asked = cmp.Or(c.Allowed, r.Allowed), cmp.Or(c.ClassSize, r.ClassSize), cmp.Or(c.Notes, r.Notes), r.Asked || c.Asked
	if c.Absences != nil {
		logged := r.absences() - r.Earlier
		if r.Earlier = *c.Absences - logged; r.Earlier < 0 {
			return entity.Faulty("absences", message.AttendFewerThanLogged.With(logged))
		}
	}
	for day, verdict := range c.Exams {
		switch {
		case verdict == Auto || verdict == "":
			delete(r.Exams, day)
		case !slices.ContainsFunc(p.lessonsOf(course), func(o *entity.Occurrence) bool { return o.Date == day }):
			return entity.Faulty("exams", message.AttendNoLesson.With(day))
		case r.Exams == nil:
			r.Exams = map[schedule.Date]Verdict{day: verdict}
		default:
			r.Exams[day] = verdict
		}
	}
	return nil
}

func (p *planner) changeProfile(c ProfileChange) error {
	if fault := cmp.Or(count("freePerWeek", c.FreePerWeek), count("allowed", c.Allowed), entity.Within("weeks", cmp.Or(c.Weeks, 1), 1, MostWeeks)); fault != nil {
		return fault.Under("profile")
	}
	was := p.profile
	p.profile = Profile{cmp.Or(c.Purpose, was.Purpose), cmp.Or(c.FreePerWeek, was.FreePerWeek), cmp.Or(c.Weeks, was.Weeks),
		cmp.Or(c.Partial, was.Partial), cmp.Or(c.MaxRisk, was.MaxRisk), cmp.Or(c.Allowed, was.Allowed), was.SchoolNotes}
	if c.ClearSchoolNotes {
		p.profile.SchoolNotes = nil
	}
	for _, note := range c.SchoolNotes {
		if !slices.Contains(p.profile.SchoolNotes, note) {
			p.profile.SchoolNotes = append(p.profile.SchoolNotes, note)
		}
	}
	for _, r := range p.records {
		r.MustAttend = r.MustAttend && !c.ClearMustAttend
	}
	for _, name := range c.MustAttend {
		course, err := agenda.Named(p.Courses, name)
		if err != nil {
			return err
		}
		p.records[course.ID].MustAttend = true
	}
	return nil
}

func (p *planner) report(report Report) error {
	course, err := agenda.Named(p.Courses, report.Course)
	if err != nil {
		return err
	}
	lesson, badLesson := p.lessonOf(course, report)
	outcome, badOutcome := report.complete()
	if fault := cmp.Or(badLesson, badOutcome); fault != nil {
		fault.Entity = course
		return fault
	}
	r, call := p.records[course.ID], Call{lesson.Date, lessonKey(lesson), outcome}
	at := r.callAt(lesson)
	if at < 0 {
		// A later edition of the timetable may have given that day's lesson another rule.
		at = slices.IndexFunc(r.Log, func(old Call) bool {
			return old.Date == call.Date && !slices.ContainsFunc(p.lessonsOf(course), func(o *entity.Occurrence) bool { return lessonKey(o) == old.Lesson })
		})
	}
	if at >= 0 {
		r.Log[at] = call
		return nil
	}
	r.Log = append(r.Log, call)
	slices.SortStableFunc(r.Log, func(a, b Call) int { return cmp.Compare(a.Date, b.Date) })
	return nil
}

func (p *planner) lessonOf(course *entity.Course, report Report) (*entity.Occurrence, *entity.Fault) {
	if report.Date == 0 {
		return nil, entity.Faulty("date", message.FieldMissing.With())
	} else if report.Date > p.today {
		return nil, entity.Faulty("", message.AttendNotYet.With(report.Date))
	}
	var starts message.List
	var found []*entity.Occurrence
	for _, o := range p.lessonsOf(course) {
		if o.Date != report.Date {
			continue
		}
		start := whenOf(o).Time
		if starts = append(starts, start.String()); report.Time == nil || start <= *report.Time && o.Date.At(*report.Time, o.Start.Location()).Before(o.End) {
			found = append(found, o)
		}
	}
	switch {
	case starts == nil:
		return nil, entity.Faulty("", message.AttendNoLesson.With(report.Date))
	case len(found) == 0 || len(found) > 1 && report.Time == nil:
		return nil, entity.Faulty("", message.AttendWhichLesson.With(report.Date, starts))
	}
	// Of lessons that overlap, a time means the last to begin, and then the first that the log lacks.
	last := found[len(found)-1]
	if at := slices.IndexFunc(found, func(o *entity.Occurrence) bool {
		return o.Start.Equal(last.Start) && p.records[course.ID].callAt(o) < 0
	}); at >= 0 {
		return found[at], nil
	}
	return last, nil
}

// IsCaught reports whether an absence went on record, as any does at a full roll call.
func (o Outcome) IsCaught() bool { return o.Me == Caught || o.Me == Absent && o.Roll == FullRoll }

// complete fills in what follows from the rest.
func (o Outcome) complete() (Outcome, *entity.Fault) {
	if o == (Outcome{}) {
		return o, entity.Faulty("roll", message.FieldMissing.With())
	}
	if o.Named != 0 {
		if o.Roll = cmp.Or(o.Roll, SampleRoll); o.Roll != SampleRoll {
			return o, entity.Faulty("named", message.AttendNamedNeedsSample.With())
		}
	}
	o.Roll, o.Me = cmp.Or(o.Roll, UnknownRoll), cmp.Or(o.Me, Present)
	if o.IsCaught() {
		o.Me = Caught
	}
	return o, entity.Within("named", o.Named, 0, MostStudents)
}
