package pipeline

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"kebiao/internal/notation"
	"kebiao/schedule"
)

// ErrNoTeachers is the failure to regroup timetables that name nobody.
var ErrNoTeachers = errors.New("no lesson names a teacher")

// The codes of the review items that regrouping adds.
const (
	codeNoTeacher    = "no-teacher"
	codeJointClasses = "joint-classes"
	codeTwoPlaces    = "two-places"
)

// teachersStem names the outputs that are regrouped from several inputs.
const teachersStem = "教师课表"

// ByTeacher regroups timetables into one for each teacher, whose lessons name
// the classes taught. missing names the inputs that could not be read.
func (t Terms) ByTeacher(sources []*Source, missing []string) (regrouped *Source, err error) {
	defer Catch(&err)
	type post struct{ teacher, semester string }
	shares := map[post][]*schedule.Schedule{}
	var untaught []string
	usual := t.UsualSemester(sources)
	for _, source := range sources {
		for _, timetable := range source.Timetables {
			if err := timetable.unpark(); err != nil {
				return nil, err
			}
			semester := cmp.Or(timetable.namedSemester, usual)
			class := classOf(timetable.read.Meta, cmp.Or(timetable.Label, source.Stem))
			for teacher, share := range sharesOf(timetable.read, class) {
				if teacher == "" {
					for _, m := range share.Meetings {
						untaught = appendNew(untaught, m.Name)
					}
				} else {
					shares[post{teacher, semester}] = append(shares[post{teacher, semester}], share)
				}
			}
			timetable.Close()
		}
	}
	var schedules []*schedule.Schedule
	for _, p := range slices.SortedFunc(maps.Keys(shares), func(a, b post) int {
		return cmp.Or(cmp.Compare(a.teacher, b.teacher), cmp.Compare(a.semester, b.semester))
	}) {
		s, err := t.combine(shares[p])
		if err != nil {
			return nil, err
		}
		dropUnusedPeriods(s)
		reviewTeaching(s, shares[p], untaught)
		schedules = append(schedules, s)
	}
	if len(schedules) == 0 {
		return nil, ErrNoTeachers
	}
	stem, names := teachersStem, labels(schedules)
	if len(sources) == 1 {
		stem = sources[0].Stem
	}
	if len(schedules) == 1 {
		names[0] = legalName(schedules[0].Meta.Owner, maxLabelBytes)
	}
	return t.combinedSource(sources, stem, names, schedules, missing)
}

// dropUnusedPeriods removes the named periods, such as a class's morning exercises, in which the teacher has nothing.
func dropUnusedPeriods(s *schedule.Schedule) {
	used := map[string]bool{"": true}
	for _, m := range s.Meetings {
		used[m.PeriodName] = true
	}
	for _, e := range s.Exceptions {
		used[e.PeriodName] = true
	}
	s.Bells.Periods = slices.DeleteFunc(slices.Clone(s.Bells.Periods), func(p schedule.Period) bool { return !p.Break && !used[p.Name] })
}

// classOf names the class that has a timetable. One that names nobody goes by its sheet or file.
func classOf(meta schedule.Meta, otherwise string) string {
	if meta.Whose() == "" {
		return otherwise
	}
	meta.Owner = ""
	return meta.Whose()
}

// sharesOf splits a timetable by teacher. Lessons that name none are filed under "".
func sharesOf(s *schedule.Schedule, class string) map[string]*schedule.Schedule {
	shares := map[string]*schedule.Schedule{}
	shareOf := func(teacher string) *schedule.Schedule {
		if shares[teacher] == nil {
			meta := s.Meta
			meta.Grade, meta.Major, meta.Class, meta.Group, meta.TotalStudents, meta.Notes = "", "", "", "", 0, nil
			meta.Owner, meta.Teaching = teacher, true
			shares[teacher] = &schedule.Schedule{Meta: meta, Term: s.Term, Bells: s.Bells}
			// IDs differ between owners, so they are derived anew.
			shares[teacher].Term.ID = ""
		}
		return shares[teacher]
	}
	teachersOf := func(names string) []string {
		if names == "" && s.Meta.Teaching {
			names = s.Meta.Owner
		}
		return appendNew(nil, strings.FieldsFunc(names, func(r rune) bool { return strings.ContainsRune("、，；;/", r) })...)
	}
	for i, m := range s.Meetings {
		id := m.ID
		if m.ID, m.CourseID = schedule.DraftID(i), ""; len(m.Classes) == 0 {
			m.Classes = appendNew(nil, class)
		}
		for teacher, taught := range taughtBy(m, teachersOf) {
			share := shareOf(teacher)
			share.Meetings = append(share.Meetings, taught)
			for _, e := range s.Exceptions {
				if e.Meeting == id {
					e.Meeting = m.ID
					share.Exceptions = append(share.Exceptions, e)
				}
			}
			for _, item := range s.Review {
				if item.Concerns(id) {
					item.Meeting, item.Other = m.ID, ""
					share.Review = append(share.Review, item)
				}
			}
		}
	}
	for _, u := range s.Unscheduled {
		u.CourseID = ""
		for _, teacher := range teachersOf(u.Teacher) {
			shareOf(teacher).Unscheduled = append(shareOf(teacher).Unscheduled, u)
		}
	}
	// Text that could not be read may have been anyone's lesson.
	general := slices.DeleteFunc(slices.Clone(s.Review), func(r schedule.ReviewItem) bool { return r.Meeting != "" })
	for _, share := range shares {
		share.Review = append(share.Review, general...)
	}
	return shares
}

// taughtBy gives a meeting to each of its teachers, and to the teacher of a topic the weeks of that topic.
func taughtBy(m schedule.Meeting, teachersOf func(string) []string) map[string]schedule.Meeting {
	taught := map[string]schedule.Meeting{}
	regular := teachersOf(m.Teacher)
	for _, teacher := range regular {
		taught[teacher] = m
	}
	for _, topic := range m.Topics {
		for _, teacher := range teachersOf(topic.Teacher) {
			if slices.Contains(regular, teacher) {
				continue
			}
			guest, begun := taught[teacher]
			if !begun {
				guest = m
				guest.Teacher, guest.Weeks, guest.Dates, guest.Topics = teacher, schedule.Weeks{}, nil, nil
			}
			// The week of a dated topic is not known until the term is settled.
			if topic.Date != 0 {
				guest.Dates = append(guest.Dates, schedule.Term{Start: topic.Date.Monday()}.DateOf(1, m.Day))
			} else {
				guest.Weeks.List = slices.Compact(slices.Sorted(slices.Values(append(guest.Weeks.List, topic.Week))))
			}
			guest.Topics = append(guest.Topics, topic)
			taught[teacher] = guest
		}
	}
	if len(taught) == 0 {
		taught[""] = m
	}
	return taught
}

// reviewTeaching says what regrouping assumed, and finds one course in two places at once, which is no clash to a student.
func reviewTeaching(s *schedule.Schedule, shares []*schedule.Schedule, untaught []string) {
	if len(untaught) > 0 {
		addItem(s, schedule.ReviewItem{Kind: schedule.Assumption, Code: codeNoTeacher,
			Message: fmt.Sprintf("有些课没有写明教师，不在任何一位教师的课表里：%s。", someOf(untaught))})
	}
	printedTogether := func(m schedule.Meeting) bool {
		return slices.ContainsFunc(shares, func(share *schedule.Schedule) bool {
			return slices.ContainsFunc(share.Meetings, func(other schedule.Meeting) bool { return slices.Equal(other.Classes, m.Classes) })
		})
	}
	for i, m := range s.Meetings {
		when := fmt.Sprintf("%s %s", m.Day, m.Label())
		if m.Location == "" && !printedTogether(m) {
			addItem(s, schedule.ReviewItem{Kind: schedule.Doubt, Code: codeJointClasses, Meeting: m.ID, Source: m.Source,
				Message: fmt.Sprintf("%s，%s 都有这位教师的「%s」，已按合班上课处理；也可能是排课冲突或教师同名，请核对。", when, strings.Join(m.Classes, "、"), m.Name)})
		}
		for _, other := range s.Meetings[:i] {
			if other.Name == m.Name && other.Day == m.Day && overlap(other, m) && !slices.Equal(other.Classes, m.Classes) && (m.Location == "" || other.Location != m.Location) {
				addItem(s, schedule.ReviewItem{Kind: schedule.Doubt, Code: codeTwoPlaces, Meeting: m.ID, Other: other.ID, Source: m.Source,
					Message: fmt.Sprintf("%s，这位教师同时有两处「%s」；可能是排课冲突或教师同名，请核对。", when, m.Name)})
			}
		}
	}
}

// overlap reports whether two meetings of one weekday share a period and a week.
func overlap(a, b schedule.Meeting) bool {
	together := a.Time == b.Time && (a.Label() == b.Label() || sharesAny(a.Periods, b.Periods))
	if len(a.Dates)+len(b.Dates) > 0 {
		return together && sharesAny(a.Dates, b.Dates)
	}
	return together && sharesAny(a.Weeks.In(notation.MaxWeek), b.Weeks.In(notation.MaxWeek))
}

func sharesAny[T comparable](a, b []T) bool {
	return slices.ContainsFunc(a, func(item T) bool { return slices.Contains(b, item) })
}
