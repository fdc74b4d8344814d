// Package normalize finds the timetables in a document and reads them.
//
// It works from evidence, not from known layouts. Labels such as weekdays and
// periods give each piece of text its coordinates; grammars and small lexicons
// say what each piece looks like; and the cells of a file vote on its field
// order. What it had to assume or could not read ends as a review item.
package normalize

import (
	"errors"
	"slices"

	"kebiao/ingest"
	"kebiao/internal/notation"
	"kebiao/normalize/internal/appendix"
	"kebiao/normalize/internal/region"
	"kebiao/schedule"
)

// Errors for a document that is readable but not what was asked for.
var (
	ErrNoTimetable = errors.New("no timetable was found")
	ErrNoLessons   = errors.New("the timetable holds no lessons")
	ErrOnlyBells   = errors.New("this is a table of bell times, with no lessons")
	ErrDateOrder   = errors.New("the dates end with the year, so day and month cannot be told apart")
	ErrNoBells     = errors.New("no bell times were found")
)

// Options are the facts that a document does not hold.
type Options struct {
	// File is the name to record in each source.
	File string
	// Near is a day in or near the term, which supplies the year of a date
	// printed without one. Zero means today.
	Near schedule.Date
	// RoomAliases maps the start of a printed room to its full name: 逸 to 逸夫楼.
	RoomAliases map[string]string
}

// Timetables returns the timetables in doc, in the order printed. Each still
// needs a start, if none is printed, and then [schedule.Schedule.Settle].
//
// Exams, other dated lists and lab rotations join the timetables that they
// concern. With none beside them, they make schedules of their own.
func Timetables(doc *ingest.Document, opts Options) ([]*schedule.Schedule, error) {
	body, found := appendix.Split(doc, true)
	x, parts, timetables, err := readBody(body, opts)
	if err == nil && !fitsAppendix(timetables, found) {
		body, found = appendix.Split(doc, false)
		x, parts, timetables, err = readBody(body, opts)
	}
	if err != nil {
		return nil, err
	}
	if len(timetables) == 0 {
		why := whyEmpty(doc, parts)
		if errors.Is(why, ErrNoTimetable) || !x.isEmpty() {
			x = takeExtras(body, opts, true)
		}
		if x.isEmpty() {
			return nil, why
		}
	}
	schedules := make([]*schedule.Schedule, len(timetables))
	for i, t := range timetables {
		schedules[i] = t.build(body, opts)
		t.addAppendix(schedules[i], found)
	}
	return x.addTo(schedules, slices.Concat(carriedItems(found, opts.File), omissions(body, opts.File)), opts)
}

// readBody takes the extras out of a document, and finds the timetables in the rest.
// Most documents have no extras, so the search does not wait to hear of them.
func readBody(body *ingest.Document, opts Options) (x extras, parts []*part, timetables []*timetable, err error) {
	panicked := make(chan any, 1)
	go func() {
		defer func() { panicked <- recover() }()
		x = takeExtras(body, opts, false)
	}()
	parts, timetables, err = findTimetables(body, opts)
	// The caller may catch a panic only on its own goroutine.
	if cause := <-panicked; cause != nil {
		panic(cause)
	}
	if x.rest != body {
		parts, timetables, err = findTimetables(x.rest, opts)
	}
	return x, parts, timetables, err
}

func findTimetables(doc *ingest.Document, opts Options) ([]*part, []*timetable, error) {
	parts, err := survey(doc, opts)
	if err != nil {
		return nil, nil, err
	}
	readParts(parts)
	return parts, group(parts), nil
}

func whyEmpty(doc *ingest.Document, parts []*part) error {
	has := func(kind region.Kind) bool {
		return slices.ContainsFunc(parts, func(p *part) bool { return p.Kind == kind && (kind != region.Grid || len(p.Entries) == 0) })
	}
	for _, o := range doc.Omissions {
		if o.Kind == ingest.OmittedPicture {
			return ingest.ErrPicture
		}
	}
	switch {
	case slices.ContainsFunc(parts, (*part).putsYearLast):
		return ErrDateOrder
	case has(region.BellTable):
		return ErrOnlyBells
	case has(region.Grid):
		return ErrNoLessons
	}
	return ErrNoTimetable
}

// putsYearLast reports whether the part has a date such as 07/09/2026.
func (p *part) putsYearLast() bool {
	return slices.ContainsFunc(p.Entries, func(e region.Entry) bool { return notation.HasYearLast(e.Text.String()) })
}

// Bells reads a 作息时间表, or the times printed in a timetable. The review
// items say what was assumed, such as the dates of summer time.
func Bells(doc *ingest.Document, opts Options) (schedule.Bells, []schedule.ReviewItem, error) {
	body, found := appendix.Split(doc, false)
	parts, err := survey(body, opts)
	if err != nil {
		return schedule.Bells{}, nil, err
	}
	var printed printedBells
	for _, p := range parts {
		printed.add(p, p.Bells)
	}
	bells, review := printed.build()
	markEstimates(&bells, found.Estimates)
	if !slices.ContainsFunc(bells.Periods, func(p schedule.Period) bool { return p.Name == "" }) {
		return schedule.Bells{}, nil, ErrNoBells
	}
	return bells, review, nil
}
