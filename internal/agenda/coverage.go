package agenda

import (
	"slices"
	"strings"

	"kebiao/internal/entity"
	"kebiao/internal/message"
	"kebiao/schedule"
)

// Coverage says how far an answer can be trusted, given the times that are not known.
type Coverage struct {
	// Complete is set if there are no Issues. It speaks of this range and of what is saved.
	Complete           bool         `json:"complete"`
	Message            string       `json:"message"`
	Courses            CourseCounts `json:"courses"`
	Issues             []Issue      `json:"issues"`
	IssuesOutsideRange []Issue      `json:"issuesOutsideRange"`
	Pagination         Page         `json:"pagination"`
	AcknowledgedIssues int          `json:"acknowledgedIssues"`
	ApproximateEvents  int          `json:"approximateEvents"`
	// Assumptions are the estimates and doubts that the range's lessons rest on.
	Assumptions []Assumption `json:"assumptions,omitempty"`
}

// CourseCounts counts the courses and activities that bear on a range.
type CourseCounts struct {
	Included           int `json:"included"`
	WithOccurrences    int `json:"withOccurrences"`
	Scheduled          int `json:"scheduled"`
	MissingTime        int `json:"missingTime"`
	Partial            int `json:"partial"`
	IssuesOutsideRange int `json:"issuesOutsideRange"`
}

// An Issue is a course some of whose lessons cannot be placed.
type Issue struct {
	ID              string                `json:"id"`
	Title           string                `json:"title"`
	Reason          string                `json:"reason"`
	Status          entity.Selection      `json:"status,omitempty"`
	Notes           string                `json:"notes,omitempty"`
	ExpectedTiming  entity.ExpectedTiming `json:"expectedTiming,omitzero"`
	Acknowledged    bool                  `json:"acknowledged,omitempty"`
	AcknowledgeNote string                `json:"acknowledgeNote,omitempty"`
}

// An Assumption is an [entity.Caveat], worded.
type Assumption struct {
	Code    string `json:"code"`
	TermID  string `json:"termId"`
	Message string `json:"message"`
}

// Unscheduled is a course whose missing lessons may fall in the range.
type Unscheduled struct {
	Issue
	TermID         string                `json:"termId"`
	Enabled        bool                  `json:"enabled"`
	ScheduleStatus entity.ScheduleStatus `json:"scheduleStatus"`
	ScheduleSource entity.ScheduleSource `json:"scheduleSource,omitzero"`
	Untimed        []entity.Untimed      `json:"untimed,omitempty"`
}

func gapReason(c *entity.Course) string {
	switch c.Timing() {
	case entity.Unknown:
		return "time_not_imported"
	case entity.ToBeDecided:
		return "time_tbd"
	case entity.Partial:
		return "partial_schedule"
	}
	return ""
}

func (q *inquiry) issue(c *entity.Course, reason string) Issue {
	issue := Issue{ID: c.ID, Title: c.Title, Reason: reason, Status: c.Status, Notes: c.Notes, ExpectedTiming: c.ExpectedTiming}
	if reason == gapReason(c) && q.period.today <= c.Acknowledge.Until {
		issue.Acknowledged, issue.AcknowledgeNote = true, c.Acknowledge.Note
	}
	return issue
}

func (q *inquiry) termOf(c *entity.Course) *entity.Term {
	term, _ := entity.Get[*entity.Term](q.book, c.TermID)
	return term
}

func (q *inquiry) overlaps(term *entity.Term) bool {
	first, last := q.period.daysIn(term)
	return term.First() <= last && first <= term.EndDate
}

// mayHaveGap reports whether a lesson whose time is missing may fall in the range.
func (q *inquiry) mayHaveGap(c *entity.Course) bool {
	term := q.termOf(c)
	for day, last := q.period.daysIn(term); day <= last && gapReason(c) != ""; day++ {
		if c.ExpectedTiming.MayFallOn(term, day) {
			return true
		}
	}
	return false
}

func (q *inquiry) unscheduled() (all []Unscheduled) {
	for _, c := range matching[*entity.Course](q.shown) {
		if q.mayHaveGap(c) {
			all = append(all, Unscheduled{q.issue(c, gapReason(c)), c.TermID, q.book.Active(c), c.Timing(), c.ScheduleSource, c.Untimed})
		}
	}
	return all
}

func (q *inquiry) coverage(simulated []entity.Entity) *Coverage {
	v, held := &Coverage{Assumptions: q.assumptions()}, map[string]bool{}
	for _, o := range q.busy {
		held[o.EntityID] = true
		if o.Occupancy != nil {
			v.ApproximateEvents++
		}
	}
	for _, c := range entity.All[*entity.Course](q.book) {
		if !q.book.Active(c) {
			continue
		}
		inRange := q.mayHaveGap(c)
		if !inRange && !held[c.ID] && !q.overlaps(q.termOf(c)) {
			continue
		}
		v.Courses.add(c, held[c.ID])
		if issue := q.issue(c, gapReason(c)); inRange {
			v.Issues = append(v.Issues, issue)
		} else if issue.Reason != "" {
			v.IssuesOutsideRange = append(v.IssuesOutsideRange, issue)
		}
	}
	for _, target := range simulated {
		if c, ok := target.(*entity.Course); ok && !q.termOf(c).Enabled {
			v.Issues = append(v.Issues, q.issue(c, "term_disabled"))
		} else if ok && !held[c.ID] && !q.overlaps(q.termOf(c)) {
			v.Issues = append(v.Issues, q.issue(c, "outside_term"))
		}
	}
	for _, issue := range v.Issues {
		if issue.Acknowledged {
			v.AcknowledgedIssues++
		}
	}
	v.Complete, v.Courses.IssuesOutsideRange = len(v.Issues) == 0, len(v.IssuesOutsideRange)
	v.Message = q.coverageMessage(v)
	v.Issues, v.Pagination = paged(q, v.Issues)
	v.IssuesOutsideRange, _ = paged(q, v.IssuesOutsideRange)
	return v
}

func (n *CourseCounts) add(c *entity.Course, held bool) {
	n.Included++
	if held {
		n.WithOccurrences++
	}
	switch c.Timing() {
	case entity.Scheduled:
		n.Scheduled++
	case entity.Partial:
		n.Partial++
	default:
		n.MissingTime++
	}
}

func (q *inquiry) assumptions() (all []Assumption) {
	for _, term := range entity.All[*entity.Term](q.book) {
		if !term.Enabled {
			continue
		}
		first, last := q.period.daysIn(term)
		caveats := q.book.Caveats(term, first, last)
		if slices.ContainsFunc(q.busy, func(o *entity.Occurrence) bool { return o.EstimatedTime && o.TermID == term.ID }) {
			caveats = append(caveats, entity.Caveat{Code: schedule.CodeBells, Text: message.CaveatBells.With(term.Title)})
		}
		for _, c := range caveats {
			all = append(all, Assumption{c.Code, term.ID, c.Text.In(q.language)})
		}
	}
	return all
}

func (q *inquiry) coverageMessage(v *Coverage) string {
	var text strings.Builder
	say := func(holds bool, sentence message.Localized) {
		if holds {
			text.WriteString(sentence.In(q.language))
		}
	}
	ignored := message.List(withoutEmpty(append([]string{q.shown.ignored.TermID}, q.shown.ignored.IDs...)))
	say(len(ignored) > 0, message.CoverIgnored.With(ignored))
	inTerm := slices.ContainsFunc(entity.All[*entity.Term](q.book), func(t *entity.Term) bool { return t.Enabled && q.overlaps(t) })
	say(!inTerm, message.CoverNoTerm)
	say(v.Complete, message.CoverComplete)
	say(!v.Complete, message.CoverGaps.With(len(v.Issues)))
	say(v.AcknowledgedIssues > 0, message.CoverAcknowledged.With(v.AcknowledgedIssues))
	say(len(v.IssuesOutsideRange) > 0, message.CoverOutside.With(len(v.IssuesOutsideRange)))
	say(v.ApproximateEvents > 0, message.CoverApproximate.With(v.ApproximateEvents))
	say(len(v.Assumptions) > 0, message.CoverAssumed)
	return strings.TrimSpace(text.String())
}
