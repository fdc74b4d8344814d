package normalize

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"kebiao/ingest"
	"kebiao/internal/notation"
	"kebiao/normalize/internal/lexicon"
	"kebiao/normalize/internal/region"
	"kebiao/schedule"
)

var layoutNames = map[region.Kind]string{region.Grid: "grid", region.List: "list", region.Prose: "text", region.Remark: "text"}

func (t *timetable) build(doc *ingest.Document, opts Options) *schedule.Schedule {
	f := t.facts
	s := &schedule.Schedule{Meta: schedule.Meta{Semester: f.Semester, Grade: f.Grade, Major: f.Major, Class: f.Class, Owner: f.Owner,
		TotalStudents: f.Students, SourceFile: opts.File, SourceFormat: doc.Format, SourceEncoding: doc.Encoding, Layout: layoutNames[t.parts[0].Kind]}}
	t.drafts = merge(t.drafts)
	s.Unscheduled = t.takeUnscheduled()
	s.Meta.Teaching = t.teaching()
	t.settleTerm(&s.Term)
	review := t.settleBells(&s.Bells)
	slices.SortStableFunc(t.drafts, func(a, b *draft) int {
		first, _ := s.Bells.Extent(a.Slot)
		second, _ := s.Bells.Extent(b.Slot)
		return cmp.Or(cmp.Compare(a.Day, b.Day), cmp.Compare(first.Start, second.Start), slices.Compare(a.Weeks.List, b.Weeks.List))
	})
	for i, d := range t.drafts {
		d.ID = schedule.DraftID(i)
		s.Meetings = append(s.Meetings, d.Meeting)
		for _, doubt := range d.doubts {
			doubt.Meeting = d.ID
			s.Review = append(s.Review, doubt)
		}
	}
	for _, p := range t.parts {
		review, s.Meta.Notes = append(review, p.review...), append(s.Meta.Notes, p.notes...)
	}
	if t.nameless {
		review = append(review, item(schedule.Doubt, codeOwnerUnknown, t.parts[0].source(t.parts[0].Pos, ""), "文件里有多张课表，没有读出这一张是谁的，请核对。"))
	}
	review = append(review, omissions(doc, opts.File)...)
	s.Review, s.Meta.Confidence = append(s.Review, review...), t.confidence(review)
	return s
}

// confidence is the mean certainty of the meetings. One with a doubt counts
// half, and a doubt about no meeting counts as a meeting that may be missing.
func (t *timetable) confidence(review []schedule.ReviewItem) float64 {
	sum, count := 0.0, float64(len(t.drafts))
	for _, d := range t.drafts {
		sum += max(d.certainty, 0.2) / float64(1+min(len(d.doubts), 1))
	}
	for _, r := range review {
		if r.Kind == schedule.Doubt {
			count++
		}
	}
	return max(math.Round(100*sum/count)/100, 0.01)
}

// teaching reports whether the owner gives the lessons rather than takes them.
func (t *timetable) teaching() bool {
	own, classes := 0, 0
	for _, d := range t.drafts {
		if t.facts.Owner != "" && strings.Contains(d.Teacher, t.facts.Owner) {
			own++
		}
		if d.Teacher == "" && d.Classes != nil {
			classes++
		}
	}
	return t.facts.Class == "" && (t.facts.Teaching || 2*own > len(t.drafts) || 5*classes > 4*len(t.drafts))
}

func (t *timetable) settleTerm(term *schedule.Term) {
	if t.facts.TermWeeks > 0 {
		term.Weeks, term.Origin.Weeks = t.facts.TermWeeks, schedule.FromDocument
	}
	var starts []schedule.Date
	for _, d := range t.drafts {
		if d.start != 0 {
			starts = append(starts, d.start)
		}
	}
	if start := t.facts.Start; start.Day != 0 {
		// A Sunday means the week that follows it.
		starts = []schedule.Date{(t.parts[0].resolve(start, nil) + 1).Monday()}
	}
	if len(starts) > 0 {
		term.Start, term.Origin.Start = commonest(starts), schedule.FromDocument
	}
}

// commonest returns the value that occurs most often, and of those the first.
func commonest[T comparable](values []T) (best T) {
	counts := map[T]int{}
	for _, v := range values {
		counts[v]++
	}
	for _, v := range values {
		if counts[v] > counts[best] {
			best = v
		}
	}
	return best
}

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
		d.Weeks = weeksOf(notation.Weeks{List: listed.Weeks.List, Parity: listed.Weeks.Parity}.Restrict(d.Weeks.Parity))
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
	return weeks > 0 && (strings.HasPrefix(u.Note, "整周") || weeks <= longestPractice && lexicon.IsPractice(string(notation.Fold(u.Name)), weeks))
}
