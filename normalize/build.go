package normalize

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"kebiao/ingest"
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
	review := slices.Concat(t.heedRemarks(), t.settleBells(&s.Bells))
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
