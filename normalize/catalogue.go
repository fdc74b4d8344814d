package normalize

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"kebiao/internal/notation"
	"kebiao/normalize/internal/lexicon"
	"kebiao/normalize/internal/region"
	"kebiao/schedule"
)

// takeUnscheduled returns the listed courses that have no meeting. Those that
// have one lend it what the list knows.
func (t *timetable) takeUnscheduled() []schedule.Unscheduled {
	meetings, shorter := map[string][]*draft{}, map[string][]*draft{}
	for _, d := range t.drafts {
		meetings[d.key] = append(meetings[d.key], d)
		// A list may leave off the choice that the grid adds: 体育(4) for 体育(4)(排球).
		if open := strings.LastIndexAny(d.Name, "(（"); open > 0 {
			shorter[lexicon.Key(d.Name[:open])] = append(shorter[lexicon.Key(d.Name[:open])], d)
		}
	}
	var courses []schedule.Unscheduled
	for _, p := range t.parts {
		for _, u := range p.unscheduled {
			timed := meetings[u.key]
			if timed == nil {
				timed = shorter[u.key]
			}
			if timed == nil && p.Kind == region.Catalogue {
				timed = meetings[abbreviationOf(u.key, meetings, p.unscheduled)]
			}
			for _, d := range timed {
				d.learnFrom(u)
			}
			wholeWeeks := fillsWeeks(u)
			if timed != nil && (!wholeWeeks || p.Kind != region.List) || p.Kind == region.Catalogue && !p.Enrolled {
				continue
			}
			course := schedule.Unscheduled{Course: u.Course, Teacher: u.Teacher, Location: u.Location, Note: u.Note, Weeks: u.Weeks, WholeWeeks: wholeWeeks, Source: u.Source}
			i := slices.IndexFunc(courses, func(c schedule.Unscheduled) bool { return lexicon.Key(c.Name) == u.key })
			if i < 0 {
				courses = append(courses, course)
				continue
			}
			courses[i].Teacher = cmp.Or(courses[i].Teacher, u.Teacher)
			if u.Weeks.List != nil {
				courses[i].WholeWeeks = wholeWeeks && (courses[i].WholeWeeks || courses[i].Weeks.List == nil)
				courses[i].Weeks.List = union(courses[i].Weeks.List, u.Weeks.List)
			}
		}
	}
	return courses
}

// abbreviationOf returns the name under which the meetings have a listed course: 高数 for 高等数学. It must fit no other in the list.
func abbreviationOf(full string, meetings map[string][]*draft, listed []*draft) string {
	const longest, mostCourses = 3, 60
	if len(meetings) > mostCourses || len(listed) > mostCourses {
		return ""
	}
	for _, short := range slices.Sorted(maps.Keys(meetings)) {
		if n := utf8.RuneCountInString(short); n > 1 && n <= longest && isDrawnFrom(short, full) &&
			!slices.ContainsFunc(listed, func(other *draft) bool { return other.key != full && isDrawnFrom(short, other.key) }) {
			return short
		}
	}
	return ""
}

// isDrawnFrom reports whether full has all the characters of short, in their order.
func isDrawnFrom(short, full string) bool {
	for _, r := range short {
		var found bool
		if _, full, found = strings.Cut(full, string(r)); !found {
			return false
		}
	}
	return true
}

// learnFrom completes a meeting from its course's row in a catalogue.
func (d *draft) learnFrom(listed *draft) {
	d.fillCourse(listed.Course)
	if listed.part.Kind != region.Catalogue {
		return
	}
	if d.hasListedWeeks && listed.Weeks.List != nil && !slices.Equal(listed.Weeks.List, d.Weeks.List) {
		d.doubt(codeUnsureWeeks, "课程列表里「%s」有不止一行，只用了第一行的周次和教室，请核对。", d.Name)
	}
	if !d.namesWeeks && listed.namesWeeks || d.Weeks.List == nil && listed.Weeks.List != nil {
		d.Weeks = weeksOf(d.weeks().Under(listed.weeks()))
		d.namesWeeks, d.hasListedWeeks = true, true
	}
	if d.Location == "" {
		d.Location, d.LocationRaw = listed.Location, listed.LocationRaw
	}
	// The catalogue names all who teach the course, who need not all give this meeting.
	if d.Teacher == "" && listed.Teacher != "" {
		d.Note = joinNotes(d.Note, "任课教师："+listed.Teacher)
	}
}

// fillsWeeks reports whether a course with no time takes its weeks whole, as
// 军训 does. One that runs through the term is fitted around the lessons.
func fillsWeeks(u *draft) bool {
	const longestPractice = 8
	weeks := len(u.Weeks.List)
	return weeks > 0 && (strings.HasPrefix(u.Note, "整周") || weeks <= longestPractice && lexicon.IsPractice(notation.Folded(u.Name), weeks))
}
