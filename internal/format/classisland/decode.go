package classisland

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"kebiao/internal/format/appfile"
	"kebiao/internal/format/dayplan"
	"kebiao/internal/message"
	"kebiao/internal/notation"
	"kebiao/schedule"
)

var profileKey = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`"(TimeLayouts|ClassPlans)"\s*:`) })

// Detect reports whether text is meant as a profile. It does not parse it, so that a damaged one gets [Decode]'s message.
func Detect(text []byte) bool {
	return appfile.HasKeys(text, "{") && profileKey().Match(text)
}

// Decode reads a profile of 1.x or 2.x, choosing each day's plan as the app does. near is a day in or near the term.
func Decode(text []byte, near schedule.Date) ([]*schedule.Schedule, error) {
	var p profile
	if err := appfile.DecodeJSON(text, 1, &p); err != nil {
		return nil, err
	}
	if p.ScheduleType != 0 {
		return nil, fmt.Errorf("the profile keeps its lessons in a way that came after ClassIsland 2.1: %w", errors.ErrUnsupported)
	}
	c := parseCaption(p.Name)
	d := decoder{profile: &p, layouts: p.TimeLayouts.byID(), plans: p.ClassPlans.byID(), subjects: p.Subjects.byID(), homeRoom: c.homeRoom,
		days: map[string]dayplan.Day{}, source: dayplan.Source{Meta: c.meta, Term: c.term, Booked: map[schedule.Date]dayplan.Day{}}}
	d.readRules()
	if err := d.readBookings(); err != nil {
		return nil, err
	}
	d.listUnused()
	// Weekly plans may well be in use after the term that they were written for.
	if term := &d.source.Term; d.source.Weekly != nil && term.Start != 0 && near > dayplan.LastDay(*term) {
		term.Origin.Start = schedule.FromEstimate
	}
	s := d.source.Schedule()
	if len(s.Meetings) == 0 && d.firstFault != nil {
		return nil, d.firstFault
	}
	return []*schedule.Schedule{s}, nil
}

type decoder struct {
	*profile
	layouts  map[string]layout
	plans    map[string]plan
	subjects map[string]subject
	homeRoom string

	source dayplan.Source
	// days holds the plans that some day uses, by id.
	days       map[string]dayplan.Day
	firstFault error
}

// doubt records a fault that costs part of a plan.
func (d *decoder) doubt(p plan, fault message.Text) {
	phrase := fault.With(p.Name)
	d.firstFault = cmp.Or(d.firstFault, error(phrase))
	item := appfile.Doubt(dayplan.CodeUnsurePlan, schedule.Source{Text: p.Name}, phrase.In(message.Chinese)+"。")
	if n := len(d.source.Review); n == 0 || d.source.Review[n-1].Message != item.Message {
		d.source.Review = append(d.source.Review, item)
	}
}

func enabled(flag *bool) bool { return flag == nil || *flag }

// readRules finds the plan for each weekday of each week: the first that
// matches in the selected group, or else in the global one.
func (d *decoder) readRules() {
	var candidates []entry[plan]
	for _, group := range slices.Compact([]string{strings.ToLower(cmp.Or(d.SelectedGroup, defaultGroup)), zeroID}) {
		for _, e := range d.ClassPlans {
			p := e.value
			if !enabled(p.IsEnabled) || p.IsOverlay || strings.ToLower(cmp.Or(p.Group, defaultGroup)) != group {
				continue
			}
			if p.TimeRule.Type != 0 {
				d.doubt(p, message.PlanRuleUnknown)
				continue
			}
			if p.TimeRule.RestrictsEnableRange {
				d.doubt(p, message.PlanRangeIgnored)
			}
			candidates = append(candidates, e)
		}
	}
	var chosen [notation.MaxWeek + 1][7]dayplan.Day
	for week := 1; week <= notation.MaxWeek; week++ {
		for weekday := range 7 {
			if at := slices.IndexFunc(candidates, func(e entry[plan]) bool { return e.value.TimeRule.matches(week, weekday) }); at >= 0 {
				chosen[week][weekday] = d.day(candidates[at].key)
			}
		}
	}
	if len(d.days) > 0 {
		d.source.Weekly = func(week int, day schedule.Weekday) dayplan.Day { return chosen[week][day%7] }
	}
}

func (r timeRule) matches(week, weekday int) bool {
	const longestCycle = 9
	cycle := cmp.Or(r.Cycle, 2)
	return r.WeekDay == weekday && cycle > 0 && cycle <= longestCycle && (r.Week == 0 || r.Week == (week-1)%cycle+1)
}

func (d *decoder) readBookings() error {
	// A plan that was picked by hand for one day yields to a booking.
	if _, exists := d.plans[strings.ToLower(d.TempPlan)]; exists {
		if date, err := dateOf(d.TempPlanTime); err == nil {
			d.source.Booked[date] = d.day(d.TempPlan)
		}
	}
	for _, e := range d.Bookings {
		date, err := dateOf(e.key)
		if err != nil {
			return message.NotDate.With(e.key)
		}
		if p, exists := d.plans[strings.ToLower(e.value.Plan)]; !exists {
			d.doubt(plan{Name: date.String()}, message.PlanMissing)
		} else if !p.IsOverlay || d.OverlaysOn {
			d.source.Booked[date] = d.day(e.value.Plan)
		}
	}
	return nil
}

// dateOf ignores a time's offset, which is that of the screen itself.
func dateOf(dateTime string) (schedule.Date, error) {
	date, _, _ := strings.Cut(dateTime, "T")
	return schedule.ParseDate(date)
}

// day reads a plan, once.
func (d *decoder) day(id string) dayplan.Day {
	id = strings.ToLower(id)
	if day, read := d.days[id]; read {
		return day
	}
	p := d.plans[id]
	layout, exists := d.layouts[strings.ToLower(p.Layout)]
	if !exists && len(p.Classes) > 0 {
		d.doubt(p, message.PlanLayoutMissing)
	}
	var day dayplan.Day
	for i, it := range slices.DeleteFunc(slices.Clone(layout.Items), func(it item) bool { return it.TimeType != lessonItem }) {
		var c class
		if i < len(p.Classes) {
			c = p.Classes[i]
		}
		var shown dayplan.Subject
		if enabled(c.IsEnabled) {
			shown = d.subject(p, c.Subject, it.DefaultSubject)
		}
		if span, ok := it.span(); ok {
			day = append(day, dayplan.Period{Span: span, Subject: shown})
		} else if len(shown) > 0 {
			d.doubt(p, message.PlanTimeUnread)
		}
	}
	slices.SortStableFunc(day, func(a, b dayplan.Period) int { return cmp.Compare(a.Start, b.Start) })
	d.days[id] = day
	return day
}

// subject returns the first of the subjects that is given.
func (d *decoder) subject(p plan, ids ...string) dayplan.Subject {
	at := slices.IndexFunc(ids, func(id string) bool { return id != "" && id != zeroID })
	if at < 0 {
		return nil
	}
	found := d.subjects[strings.ToLower(ids[at])]
	lessons := dayplan.Split(cmp.Or(strings.TrimSpace(found.Name), found.Initial), found.TeacherName, "")
	if len(lessons) == 0 {
		d.doubt(p, message.PlanSubjectMissing)
	}
	for i, l := range lessons {
		name, room := dayplan.CutRoom(l.Name)
		lessons[i].Name, lessons[i].Room = name, cmp.Or(room, d.homeRoom)
	}
	return lessons
}

// span takes the times of 2.x, or else those of 1.x.
func (it item) span() (schedule.Span, bool) {
	for _, times := range [][2]string{{it.StartTime, it.EndTime}, {it.StartSecond, it.EndSecond}} {
		start, hasStart := clockOf(times[0])
		if end, hasEnd := clockOf(times[1]); hasStart && hasEnd && start < end {
			return schedule.Span{Start: start, End: end}, true
		}
	}
	return schedule.Span{}, false
}

// clockOf reads the time of day from 08:00:00 or 2026-09-07T08:00:00+08:00, dropping the seconds.
func clockOf(text string) (schedule.Clock, bool) {
	// The app writes the screen's own offset. Only another program writes UTC, which a screen in China shows 8 hours on.
	if at, err := time.Parse(time.RFC3339, text); err == nil && strings.HasSuffix(text, "Z") {
		text = at.Add(8 * time.Hour).Format(time.TimeOnly)
	}
	minutes, n := notation.ScanClock([]rune(text[strings.IndexByte(text, 'T')+1:]))
	return schedule.Clock(minutes), n > 0
}

// listUnused names the plans that are switched off, in another group, hidden by an earlier one, or booked only in the past.
func (d *decoder) listUnused() {
	var names []string
	for _, e := range d.ClassPlans {
		if _, used := d.days[strings.ToLower(e.key)]; !used && len(e.value.Classes) > 0 {
			names = append(names, e.value.Name)
		}
	}
	if len(names) == 0 {
		return
	}
	list := dayplan.Some(names).In(message.Chinese)
	d.firstFault = cmp.Or(d.firstFault, error(message.PlansAllUnused.With(dayplan.Some(names))))
	d.source.Review = append(d.source.Review, schedule.ReviewItem{Kind: schedule.Assumption, Code: dayplan.CodeUnusedPlans, Source: schedule.Source{Text: list},
		Message: "档案里有些课表哪一天都用不到（未启用、不在当前课表群，或预定的日期已过），已略去：" + list + "。"})
}
