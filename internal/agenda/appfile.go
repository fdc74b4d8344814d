package agenda

import (
	"maps"
	"slices"
	"strings"

	"kebiao/export"
	"kebiao/internal/entity"
	"kebiao/internal/format/appfile"
	"kebiao/internal/format/dayplan"
	"kebiao/internal/format/rules"
	"kebiao/internal/pipeline"
	"kebiao/schedule"
)

// An appFile is a saved term as it comes back from a phone or a screen.
//
// Those formats lose campuses, exams, the weeks of holidays and the numbers of
// periods, so the file is compared with the term's own export, not with the
// term: only what differs from that was changed in the app.
type appFile struct {
	format export.Format
	saved  *schedule.Schedule
	// sent is saved as that format holds it, and read is the file.
	sent, read *schedule.Schedule
}

// completeAppFile returns a document with all that its format lost put back, and the IDs
// of the saved courses that it leaves as they are. Any other document is returned as it is, with no IDs.
func (d *Draft) completeAppFile(doc Document, term *entity.Term) (complete *schedule.Schedule, intact map[string]bool) {
	name := doc.Schedule.Meta.SourceFormat
	isLossy := isFromApp(doc.Schedule.Meta) && slices.Contains([]string{"classisland", "cses", "wakeup", "csv", "shiguang"}, name)
	// A term that came from the app has nothing to lose, and takes its dates and bells from there.
	if !isLossy || term == nil || doc.Mode != "" || term.Document.SourceFormat == name {
		return doc.Schedule, nil
	}
	var f appFile
	f.format, _ = export.Lookup(name)
	if f.saved, _ = d.Schedule(term); f.saved == nil {
		return doc.Schedule, nil
	}
	f.sent, f.read = f.exported(f.saved), f.inSavedTerm(doc.Schedule)
	sent, read := lessonsByCourse(f.sent), lessonsByCourse(f.read)
	if !mostlyAtSameTimes(sent, read) {
		return doc.Schedule, nil
	}
	changed := differingCourses(sent, read)
	for _, u := range f.read.Unscheduled {
		changed[courseKey(u.Name)] = true
	}
	complete = f.rebuild(changed, nil)
	// Where editing the saved meetings does not give the file's lessons, the file's own meetings do.
	if missed := differingCourses(lessonsByCourse(f.exported(complete)), read); len(missed) > 0 {
		complete = f.rebuild(changed, missed)
	}
	complete.Meta = doc.Schedule.Meta
	if complete.Settle() != nil {
		return doc.Schedule, nil
	}
	intact = map[string]bool{}
	for _, c := range d.CoursesOf(term) {
		intact[c.ID] = !changed[courseKey(c.Title)]
	}
	return complete, intact
}

// exported returns nil for a schedule that the format cannot hold at all.
func (f appFile) exported(s *schedule.Schedule) *schedule.Schedule {
	if s.Settle() != nil {
		return nil
	}
	back, err := pipeline.ReadBack(s, f.format)
	if err != nil {
		return nil
	}
	return f.inSavedTerm(back)
}

// inSavedTerm returns a copy with the saved start, length and bells in place of estimated ones.
func (f appFile) inSavedTerm(file *schedule.Schedule) *schedule.Schedule {
	s := *file
	if s.Term.Origin.Start == schedule.FromEstimate {
		s.Term.Start = f.saved.Term.Start
	}
	if s.Term.Origin.Weeks == schedule.FromEstimate {
		s.Term.Weeks = f.saved.Term.Weeks
	}
	if s.Term.Origin.Bells == schedule.FromEstimate {
		s.Bells = f.saved.Bells
		s.Bells.Periods = slices.Clone(s.Bells.Periods)
		for _, m := range s.Meetings {
			s.Bells.Estimate([]schedule.Slot{m.Slot}, schedule.DayParts{})
		}
	}
	return &s
}

// courseKey is equal for a title and for what the apps make of it.
func courseKey(name string) string { return dayplan.OneLine(name) }

type lessonTime struct {
	date schedule.Date
	span schedule.Span
}

type appLesson struct {
	lessonTime
	teacher, location, note string
}

type courseLessons map[string]map[appLesson]bool

// lessonsByCourse finds none in a schedule that is nil or cannot be expanded.
func lessonsByCourse(s *schedule.Schedule) courseLessons {
	if s == nil {
		return nil
	}
	x, err := s.Expand()
	if err != nil {
		return nil
	}
	courses := courseLessons{}
	for _, l := range x.Lessons {
		key := courseKey(l.Meeting.Name)
		if courses[key] == nil {
			courses[key] = map[appLesson]bool{}
		}
		// Period by period, since a reader has to guess where one lesson ends.
		for _, span := range s.PeriodTimes(&l) {
			courses[key][appLesson{lessonTime{l.Date, span}, l.Teacher, l.Location, l.Meeting.Note}] = true
		}
	}
	return courses
}

// mostlyAtSameTimes tells the term's own timetable from another file of the term, or one under other bells.
func mostlyAtSameTimes(sent, read courseLessons) bool {
	all, kept := 0, 0
	for course, lessons := range sent {
		times := map[lessonTime]bool{}
		for l := range read[course] {
			times[l.lessonTime] = true
		}
		for l := range lessons {
			if all++; times[l.lessonTime] {
				kept++
			}
		}
	}
	return kept > 0 && 3*kept >= all
}

func differingCourses(a, b courseLessons) map[string]bool {
	differing := map[string]bool{}
	for _, courses := range []courseLessons{a, b} {
		for course := range courses {
			if !maps.Equal(a[course], b[course]) {
				differing[course] = true
			}
		}
	}
	return differing
}

// rebuild returns the saved term with the changed courses edited as the file has them, and the replaced ones taken from it whole.
func (f appFile) rebuild(changed, replaced map[string]bool) *schedule.Schedule {
	s := *f.saved
	s.Bells.Periods, s.Events = slices.Clone(s.Bells.Periods), slices.Clone(s.Events)
	s.Meetings = matches(s.Meetings, func(m schedule.Meeting) bool { return !changed[courseKey(m.Name)] })
	s.Unscheduled = slices.Concat(s.Unscheduled, f.read.Unscheduled)
	for _, course := range slices.Sorted(maps.Keys(changed)) {
		if !replaced[course] {
			s.Meetings = append(s.Meetings, f.edited(course)...)
			continue
		}
		for _, m := range meetingsOf(f.read, course) {
			s.Meetings = append(s.Meetings, f.adopted(m))
		}
	}
	isListed := func(id string) bool {
		return slices.ContainsFunc(s.Meetings, func(m schedule.Meeting) bool { return m.ID == id })
	}
	s.Exceptions = matches(slices.Concat(s.Exceptions, f.read.Exceptions), func(e schedule.Exception) bool { return isListed(e.Meeting) })
	s.Review = slices.Concat(matches(s.Review, func(item schedule.ReviewItem) bool { return isListed(item.Meeting) }),
		matches(f.read.Review, func(item schedule.ReviewItem) bool {
			return item.Kind == schedule.Doubt && (item.Meeting == "" || isListed(item.Meeting))
		}))
	return &s
}

func meetingsOf(s *schedule.Schedule, course string) []schedule.Meeting {
	return matches(s.Meetings, func(m schedule.Meeting) bool { return courseKey(m.Name) == course })
}

// edited returns a course's saved meetings, with those fields changed that were changed in the app.
func (f appFile) edited(course string) []schedule.Meeting {
	saved, sent, read := meetingsOf(f.saved, course), meetingsOf(f.sent, course), meetingsOf(f.read, course)
	sameTime := func(was, now schedule.Meeting) bool {
		return was.Day == now.Day && extent(f.sent, was) == extent(f.read, now)
	}
	same := func(was, now schedule.Meeting) bool {
		return sameTime(was, now) && sameDays(was, now) && was.Teacher == now.Teacher && was.Location == now.Location && was.Note == now.Note
	}
	gone := matches(sent, func(was schedule.Meeting) bool {
		return !slices.ContainsFunc(read, func(now schedule.Meeting) bool { return same(was, now) })
	})
	meetings := matches(saved, func(m schedule.Meeting) bool {
		return !slices.ContainsFunc(gone, func(was schedule.Meeting) bool { return f.gave(m, was) })
	})
	for _, now := range read {
		if slices.ContainsFunc(sent, func(was schedule.Meeting) bool { return same(was, now) }) {
			continue
		}
		// It was made from one at the same time or, if it was moved, from any that is gone.
		atSameTime := matches(gone, func(was schedule.Meeting) bool { return sameTime(was, now) })
		origins := slices.Concat(matches(atSameTime, func(was schedule.Meeting) bool { return sameDays(was, now) }), atSameTime, gone)
		m := f.adopted(now)
		if len(origins) > 0 {
			if own := matches(saved, func(m schedule.Meeting) bool { return f.gave(m, origins[0]) }); len(own) > 0 {
				m = f.carryOver(own[0], origins[0], now)
			}
		}
		meetings = append(meetings, m)
	}
	return meetings
}

func extent(s *schedule.Schedule, m schedule.Meeting) schedule.Span {
	span, _ := s.Bells.Extent(m.Slot)
	return span
}

func sameDays(a, b schedule.Meeting) bool {
	return a.Weeks.String() == b.Weeks.String() && slices.Equal(a.Dates, b.Dates)
}

// gave reports whether a saved meeting was sent as this one, or as a part of it.
func (f appFile) gave(saved, sent schedule.Meeting) bool {
	a, b, weeks := extent(f.saved, saved), extent(f.sent, sent), sent.Weeks.In(f.sent.Term.Weeks)
	return saved.Day == sent.Day && a.Start < b.End && b.Start < a.End &&
		slices.ContainsFunc(saved.Weeks.In(f.saved.Term.Weeks), func(week int) bool { return slices.Contains(weeks, week) })
}

// carryOver changes in a saved meeting what differs between was and now.
func (f appFile) carryOver(m, was, now schedule.Meeting) schedule.Meeting {
	if extent(f.sent, was) != extent(f.read, now) {
		m.Slot = f.adopted(now).Slot
	}
	if was.Day != now.Day || !sameDays(was, now) {
		m.Day, m.Weeks, m.Dates = now.Day, now.Weeks, now.Dates
	}
	if was.Location != now.Location {
		// The campus or the class was written before the room.
		m.Location, m.LocationRaw = strings.TrimPrefix(now.Location, strings.TrimSuffix(was.Location, m.Location)), ""
	}
	if was.Teacher != now.Teacher {
		m.Teacher = now.Teacher
	}
	if was.Note != now.Note {
		m.Note = now.Note
	}
	return m
}

// adopted returns one of the file's meetings under the saved bells, as part of the saved course.
func (f appFile) adopted(m schedule.Meeting) schedule.Meeting {
	m.Slot = rules.SlotAt(f.saved.Bells, extent(f.read, m))
	if own := meetingsOf(f.saved, courseKey(m.Name)); len(own) > 0 {
		m.Course, m.Campus = own[0].Course, appfile.CommonCampus(f.saved)
	}
	return m
}

// keepIntact has an edition list the intact courses and all events as its predecessor
// did. What the user changed in them would otherwise pass for the school's word.
func (e *edition) keepIntact(base edition, intact map[string]bool) {
	isCurrent := func(id string) bool { return !slices.Contains(base.Withdrawn, id) }
	e.Courses = append(matches(e.Courses, func(c *entity.Course) bool { return !intact[c.ID] || !isCurrent(c.ID) }),
		matches(base.Courses, func(c *entity.Course) bool { return intact[c.ID] && isCurrent(c.ID) })...)
	e.Exceptions = append(matches(e.Exceptions, func(x *entity.Exception) bool { return !intact[x.CourseID] }),
		matches(base.Exceptions, func(x *entity.Exception) bool { return intact[x.CourseID] && isCurrent(x.CourseID) && isCurrent(x.ID) })...)
	e.Events = matches(base.Events, func(event *entity.Event) bool { return isCurrent(event.ID) })
	e.Review = slices.Concat(base.Review, e.Review)
}
