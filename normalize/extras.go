package normalize

import (
	"cmp"
	"errors"
	"math"
	"path"
	"slices"
	"strings"
	"time"

	"kebiao/ingest"
	"kebiao/normalize/internal/dated"
	"kebiao/normalize/internal/outline"
	"kebiao/normalize/internal/rotation"
	"kebiao/schedule"
)

// ErrNoDates is the error for a list of exams or other events in which none has a day.
var ErrNoDates = errors.New("the list of events gives no dates")

// extras are the events and the lab rotations of a document, which are taken out before its lessons are read.
type extras struct {
	events    *dated.List
	rotations []*rotation.Table
	// rest is the document without them.
	rest *ingest.Document
}

// takeExtras asks for evidence that a dated list holds no lessons, unless anyDated is set.
func takeExtras(doc *ingest.Document, opts Options, anyDated bool) extras {
	x := extras{events: &dated.List{}, rest: doc}
	names := []string{strings.TrimSuffix(opts.File, path.Ext(opts.File)), doc.Title}
	titles := slices.Clone(names)
	for _, section := range doc.Sections {
		titles = append(titles, section.Name)
	}
	mentions := func(test func(string) bool) bool {
		return slices.ContainsFunc(titles, test) || outline.Mentions(doc, test)
	}
	hasEvents, hasRotations := anyDated || mentions(dated.MayMention), mentions(rotation.MayMention)
	if !hasEvents && !hasRotations {
		return x
	}
	items := outline.Items(doc)
	if hasRotations {
		x.rotations = rotation.Read(items, names)
	}
	if hasEvents {
		x.events = dated.Read(items, names, anyDated)
	}
	x.rest = outline.Rest(doc, items)
	return x
}

func (x extras) isEmpty() bool { return len(x.events.Entries)+len(x.rotations) == 0 }

// addTo completes the document's timetables, of which there may be none.
// A schedule that it makes itself begins with the given review items.
func (x extras) addTo(schedules []*schedule.Schedule, review []schedule.ReviewItem, opts Options) ([]*schedule.Schedule, error) {
	near, timetables := cmp.Or(opts.Near, schedule.DateOf(time.Now())), len(schedules)
	if timetables > 0 {
		x.events.Facts.Semester = cmp.Or(x.events.Facts.Semester, schedules[0].Meta.Semester)
		if start := schedules[0].Term.Start; start != 0 {
			near = start + 40
		}
	}
	blank := func() *schedule.Schedule {
		return &schedule.Schedule{Review: slices.Clone(review), Meta: schedule.Meta{Semester: x.events.Facts.Semester, Notes: slices.Compact(slices.Clone(x.events.Remarks)),
			SourceFile: opts.File, SourceFormat: x.rest.Format, SourceEncoding: x.rest.Encoding, Layout: "list"}}
	}
	if len(x.events.Entries) > 0 {
		schedules = shareEvents(schedules, x.events, eventMaker{opts, findYears(x.events, near)}, blank)
	}
	for _, s := range schedules[:timetables] {
		// A list of exams says more than a timetable's cell does.
		own := slices.DeleteFunc(examsOfLessons(s), func(e *dated.Entry) bool {
			return slices.ContainsFunc(x.events.Entries, func(listed *dated.Entry) bool { return listed.Title == e.Title && listed.HasDay() })
		})
		if len(own) > 0 {
			eventMaker{opts, findYears(&dated.List{Entries: own, Facts: x.events.Facts}, near)}.addEvents(s, own)
		}
	}
	if len(schedules) == 0 {
		schedules = append(schedules, blank())
	}
	addRotations(schedules, x.rotations, opts, near)
	for _, s := range schedules[timetables:] {
		rate(s)
	}
	if !slices.ContainsFunc(schedules, func(s *schedule.Schedule) bool { return len(s.Meetings)+len(s.Unscheduled)+len(s.Events) > 0 }) {
		if slices.ContainsFunc(x.events.Entries, func(e *dated.Entry) bool { return e.Kind != "" }) {
			return nil, ErrNoDates
		}
		return nil, ErrNoTimetable
	}
	return schedules, nil
}

// rate gives a schedule with no timetable its confidence, counting as [timetable.confidence] does.
func rate(s *schedule.Schedule) {
	sum := float64(len(s.Events) + len(s.Meetings))
	for _, u := range s.Unscheduled {
		sum += float64(len(u.Topics))
	}
	count, doubted := sum, map[string]bool{}
	for _, r := range s.Review {
		switch {
		case r.Kind != schedule.Doubt || doubted[r.Meeting]:
		case r.Meeting == "":
			count++
		default:
			sum, doubted[r.Meeting] = sum-0.5, true
		}
	}
	s.Meta.Confidence = max(math.Round(100*sum/max(count, 1))/100, 0.01)
}
