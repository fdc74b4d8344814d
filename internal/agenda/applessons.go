package agenda

import (
	"maps"

	"kebiao/internal/format/dayplan"
	"kebiao/schedule"
)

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
