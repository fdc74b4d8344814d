package ics

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	ical "github.com/arran4/golang-ical"

	"kebiao/internal/format/calendar"
	"kebiao/schedule"
)

// An instance is one start of a series, before any change to it.
type instance struct {
	start  moment
	length time.Duration
}

// isAt reports whether m names the instance: by its start or, being a date, by its day.
func (i instance) isAt(m moment) bool {
	if m.allDay || i.start.allDay {
		return m.date() == i.start.date()
	}
	return m.instant().Equal(i.start.instant())
}

// entries expands the events, with their changes applied.
func (r *reader) entries(events []*event) []calendar.Entry {
	events = current(events)
	changes := map[string][]*event{}
	for _, e := range events {
		if e.replaces != nil {
			changes[e.uid] = append(changes[e.uid], e)
		}
	}
	var entries []calendar.Entry
	used, cancelled := map[*event]bool{}, map[string]bool{}
	horizon := r.horizon(events)
	for _, e := range events {
		switch {
		case e.replaces != nil || len(entries) > mostEntries:
		case e.cancelled:
			cancelled[e.uid] = true
			r.review = append(r.review, schedule.ReviewItem{Kind: schedule.Assumption, Code: "cancelled", Source: e.entry.Source,
				Message: fmt.Sprintf("「%s」（%s）在日历中已取消，没有排进课表。", e.entry.Title, e.start.date())})
		default:
			entries = append(entries, r.expand(e, changes[e.uid], horizon, used)...)
		}
	}
	// An invitation to one meeting of a series comes without the series.
	for _, e := range events {
		if e.replaces != nil && !used[e] && !e.cancelled && !cancelled[e.uid] {
			entries = append(entries, e.at(e.start, e.length, r.home))
		}
	}
	return entries
}

// current drops the revisions that a later one supersedes. Careless writers
// give many events one UID, so only those with the same title and day are compared.
func current(events []*event) []*event {
	type key struct {
		uid, title string
		day        schedule.Date
		isChange   bool
	}
	keyOf := func(e *event) key {
		if e.replaces != nil {
			return key{e.uid, e.replaces.wall.String(), 0, true}
		}
		return key{e.uid, e.entry.Title, e.start.date(), false}
	}
	latest := map[key]int{}
	for _, e := range events {
		latest[keyOf(e)] = max(latest[keyOf(e)], e.sequence)
	}
	return slices.DeleteFunc(slices.Clone(events), func(e *event) bool { return e.uid != "" && e.sequence >= 0 && e.sequence < latest[keyOf(e)] })
}

// horizon returns the day on which the rules with no end are taken to stop: that of
// the last timed event that does end, but no sooner than a usual term after the last of them begins.
func (r *reader) horizon(events []*event) schedule.Date {
	var horizon schedule.Date
	for _, e := range events {
		rule, ok := parseRecurrence(e.text("RRULE"), e.start.clock())
		switch {
		case ok && rule.isEndless():
			horizon = max(horizon, calendar.UsualEnd(e.start.date()))
		case ok && !e.start.allDay && !e.cancelled:
			if starts, ended := r.repeat(rule, e.start, e.start.date()+longestWalk); ended && len(starts) > 0 {
				horizon = max(horizon, starts[len(starts)-1].date())
			}
		}
	}
	return horizon
}

// repeat lists a rule's starts up to its end or the day last, and reports whether it reached its end.
func (r *reader) repeat(rule recurrence, first moment, last schedule.Date) (starts []moment, ended bool) {
	until, limited := parseMoment(rule.until, first.zone)
	if limited && until.date() < last {
		last, ended = until.date()+1, true
	}
	if r.walked > mostDays {
		return nil, true
	}
	for d := range rule.dates(first.date(), last) {
		start := first.on(d)
		if limited && (until.allDay && d > until.date() || !until.allDay && start.instant().After(until.instant())) {
			break
		}
		starts = append(starts, start)
	}
	if rule.count > 0 && len(starts) == rule.count {
		last, ended = starts[rule.count-1].date(), true
	}
	r.walked += max(int(last-first.date()), 0) + 1
	return starts, ended
}

// instances applies RRULE, RDATE and EXDATE.
func (r *reader) instances(e *event, horizon schedule.Date) []instance {
	list := []instance{{e.start, e.length}}
	for _, p := range e.all("RRULE") {
		for _, start := range r.ruleStarts(e, p.Value, horizon) {
			list = append(list, instance{start, e.length})
		}
	}
	for _, p := range e.all("RDATE") {
		for value := range strings.SplitSeq(p.Value, ",") {
			if extra, ok := r.extraInstance(e, p, value); ok {
				list = append(list, extra)
			}
		}
	}
	slices.SortStableFunc(list, func(a, b instance) int { return a.start.instant().Compare(b.start.instant()) })
	list = slices.CompactFunc(list, func(a, b instance) bool { return a.isAt(b.start) })
	var excluded []moment
	for _, p := range e.all("EXDATE") {
		for value := range strings.SplitSeq(p.Value, ",") {
			if r.walked += len(list); r.walked > mostDays {
				return nil
			}
			if m, ok := r.moment(e, p, value, e.start.zone); ok {
				excluded = append(excluded, m)
			}
		}
	}
	all := slices.Clone(list)
	list = slices.DeleteFunc(list, func(i instance) bool { return slices.ContainsFunc(excluded, i.isAt) })
	for _, m := range excluded {
		if !slices.ContainsFunc(all, func(i instance) bool { return i.isAt(m) }) && r.sameDay(list, m) >= 0 {
			e.doubt("recurrence", "在 %s 的排除时间（EXDATE）与上课时间不符，这一天的课仍然保留，请核对。", m.date())
		}
	}
	if p := e.first("EXRULE"); p != nil {
		e.doubt("recurrence", "的排除规则（EXRULE:%s）没有采用，请核对。", p.Value)
	}
	return list
}

func (r *reader) sameDay(list []instance, m moment) int {
	day := schedule.DateOf(m.instant().In(r.home))
	return slices.IndexFunc(list, func(i instance) bool { return schedule.DateOf(i.start.instant().In(r.home)) == day })
}

func (r *reader) ruleStarts(e *event, text string, horizon schedule.Date) []moment {
	rule, ok := parseRecurrence(text, e.start.clock())
	if _, dated := parseMoment(rule.until, e.start.zone); !ok || rule.until != "" && !dated {
		e.doubt("recurrence", "的重复规则（%s）未能识别，只保留了第一次。", text)
		return nil
	}
	last := e.start.date() + longestWalk
	if e.entry.Endless = rule.isEndless(); e.entry.Endless {
		last = min(e.start.date()+10*longestWalk, horizon)
	}
	starts, ended := r.repeat(rule, e.start, last)
	if !ended && !rule.isEndless() {
		// An end that far away is a way to write that there is none.
		last = max(horizon, calendar.UsualEnd(e.start.date()))
		starts, e.entry.Endless = slices.DeleteFunc(starts, func(m moment) bool { return m.date() > last }), true
	}
	if len(starts) == 0 || starts[0].date() != e.start.date() {
		e.doubt("recurrence", "的第一次（%s）不符合它的重复规则，仍然保留，请核对。", e.start.date())
	}
	return starts
}

// extraInstance reads an RDATE: a start, a day, or a start with an end or a duration.
func (r *reader) extraInstance(e *event, p *ical.BaseProperty, value string) (instance, bool) {
	from, to, isPeriod := strings.Cut(value, "/")
	start, ok := r.moment(e, p, from, e.start.zone)
	if !ok {
		return instance{}, false
	}
	if start.allDay || e.start.allDay {
		return instance{e.start.on(start.date()), e.length}, true
	}
	extra := instance{start, e.length}
	if length, ok := parseDuration(to); ok {
		extra.length = length
	} else if isPeriod {
		if end, ok := r.moment(e, p, to, start.zone); ok {
			extra.length = end.instant().Sub(start.instant())
		}
	}
	return extra, true
}

// expand lists the entries of one series, and marks the changes that found their instance as used.
func (r *reader) expand(e *event, changes []*event, horizon schedule.Date, used map[*event]bool) []calendar.Entry {
	list := r.instances(e, horizon)
	changed := map[int]*event{}
	for _, change := range changes {
		if r.walked += len(list) + 1; r.walked > mostDays {
			return nil
		}
		at := slices.IndexFunc(list, func(i instance) bool { return i.isAt(*change.replaces) })
		if at < 0 {
			// Once a series is moved to another hour, its changes may still name the old one.
			at = r.sameDay(list, *change.replaces)
		}
		if at >= 0 && changed[at] == nil {
			changed[at], used[change] = change, true
		}
	}
	var entries []calendar.Entry
	var onward *event
	var shift time.Duration
	for at, i := range list {
		source, start, length := e, i.start, i.length
		if change := changed[at]; change != nil {
			source, start, length = change, change.start, change.length
			if change.onward {
				onward, shift = change, change.start.instant().Sub(i.start.instant())
			}
		} else if onward != nil {
			source, length = onward, onward.length
			start.wall = start.wall.Add(shift)
		}
		if !source.cancelled {
			entry := source.at(start, cmp.Or(length, i.length), r.home)
			entry.Title, entry.Repeats = cmp.Or(entry.Title, e.entry.Title), len(list) > 1
			entries = append(entries, entry)
		}
	}
	return entries
}
