package cses

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"go.yaml.in/yaml/v3"

	"kebiao/internal/format/appfile"
	"kebiao/internal/format/dayplan"
	"kebiao/internal/message"
	"kebiao/internal/notation"
	"kebiao/schedule"
)

var (
	listKey = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(^|[\r\n])(subjects|schedules) *:|"schedules"\s*:`) })
	ownKey  = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(^|[\r\n])version *:|\benable_day"?\s*:`) })
	goType  = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`cannot unmarshal !!\w+( .*)? into .*`) })
)

// Detect reports whether text is meant as CSES. It does not parse it, so that a damaged file gets [Decode]'s message.
func Detect(text []byte) bool {
	return (bytes.Contains(text, []byte("subjects")) || bytes.Contains(text, []byte("schedules"))) && listKey().Match(text) && ownKey().Match(text)
}

// Decode reads CSES of version 1 or 2.
func Decode(data []byte, _ schedule.Date) ([]*schedule.Schedule, error) {
	var f file
	err := yaml.Unmarshal(data, &f)
	if f.Version > 2 {
		return nil, fmt.Errorf("CSES version %d needs a newer kebiao: %w", f.Version, errors.ErrUnsupported)
	}
	if mistyped, ok := errors.AsType[*yaml.TypeError](err); ok {
		err = errors.New(goType().ReplaceAllString(mistyped.Errors[0], "the value$1 is of the wrong kind"))
	}
	if err != nil {
		return nil, message.NotYAML.With(strings.TrimPrefix(err.Error(), "yaml: "))
	}
	r := reader{subjects: map[text]dayplan.Subject{}, weeks: map[string][]int{}, cycle: make([]cycleDay, fortnight)}
	for _, s := range f.Subjects {
		if _, known := r.subjects[s.Name]; !known {
			r.subjects[s.Name] = r.subject(s)
		}
	}
	daysOf := weekdays
	if f.Version == 2 {
		working, length, err := f.Configuration.workingDays()
		if err != nil {
			return nil, err
		}
		r.cycle, daysOf = make([]cycleDay, length), working.named
	}
	for i, d := range f.Schedules {
		days, daysErr := daysOf(d)
		periods, periodsErr := r.periods(d)
		if err := cmp.Or(daysErr, periodsErr); err != nil {
			return nil, message.About.With(strings.TrimSpace(fmt.Sprintf("schedules[%d] %s", i, d.Name)), err)
		}
		r.add(string(d.Name), days, periods)
	}
	source := dayplan.Source{Weekly: r.day, Review: r.review}
	if name := strings.TrimSuffix(strings.TrimSuffix(f.Configuration.Name, "课程表"), "课表"); strings.HasSuffix(name, "班") {
		source.Meta.Class = name
	}
	return []*schedule.Schedule{source.Schedule()}, nil
}

const fortnight = 14

type reader struct {
	subjects map[text]dayplan.Subject
	// weeks lists the weeks of each label in the subjects' names.
	weeks map[string][]int
	// cycle begins on the Monday of week 1.
	cycle  []cycleDay
	review []schedule.ReviewItem
}

type cycleDay struct {
	name    string
	periods dayplan.Day
}

func (r *reader) subject(s subject) dayplan.Subject {
	lessons := dayplan.Split(string(s.Name), string(s.Teacher), string(cmp.Or(s.Room, s.Location)))
	for i := range lessons {
		lessons[i] = unlabel(lessons[i])
		weeks, _ := schedule.ParseWeeks(lessons[i].Weeks)
		r.weeks[lessons[i].Weeks] = weeks.In(notation.MaxWeek)
	}
	return lessons
}

func (r *reader) periods(d day) (dayplan.Day, error) {
	var periods dayplan.Day
	for _, c := range d.Classes {
		var p dayplan.Period
		if cmp.Or(p.Start.UnmarshalText([]byte(c.Start)), p.End.UnmarshalText([]byte(c.End))) != nil || p.End <= p.Start {
			return nil, message.About.With(c.Subject, message.NotSpan.With(c.Start+"-"+c.End))
		}
		// A subject that is not listed still has its name.
		if p.Subject = r.subjects[c.Subject]; p.Subject == nil {
			p.Subject = r.subject(subject{Name: c.Subject})
		}
		periods = append(periods, p)
	}
	return periods, nil
}

// add enters a schedule on some days of the cycle. Where one is there already,
// one app shows the first and another both; keeping both hides no lesson.
func (r *reader) add(name string, days []int, periods dayplan.Day) {
	doubted := false
	for _, at := range days {
		d := &r.cycle[at]
		if len(d.periods) > 0 && len(periods) > 0 && !doubted {
			doubted = true
			r.review = append(r.review, appfile.Doubt(dayplan.CodeUnsurePlan, schedule.Source{Text: name},
				fmt.Sprintf("「%s」和「%s」在同一天启用，两者的课都已保留，请核对。", d.name, name)))
		}
		d.name, d.periods = cmp.Or(d.name, name), append(d.periods, periods...)
		slices.SortStableFunc(d.periods, func(a, b dayplan.Period) int { return cmp.Compare(a.Start, b.Start) })
	}
}

func (r *reader) day(week int, weekday schedule.Weekday) dayplan.Day {
	periods := slices.Clone(r.cycle[((week-1)*7+int(weekday-schedule.Monday))%len(r.cycle)].periods)
	for i, p := range periods {
		periods[i].Subject = slices.DeleteFunc(slices.Clone(p.Subject), func(l dayplan.Lesson) bool { return !slices.Contains(r.weeks[l.Weeks], week) })
	}
	return periods
}

// weekdays returns the days of a fortnight on which a schedule of version 1 holds.
func weekdays(d day) ([]int, error) {
	var name string
	_ = d.EnableDay.Decode(&name) // Anything but a single value leaves the name empty, which is no weekday.
	weekday, ok := notation.ParseWeekday(name)
	if name == "0" {
		// Programs in .NET and JavaScript count from Sunday.
		weekday, ok = int(schedule.Sunday), true
	}
	if !ok {
		return nil, message.About.With("enable_day", message.NotWeek.With(name, 7))
	}
	switch schedule.Parity(slices.Index(parityWords(), strings.ToLower(cmp.Or(d.Weeks, "all")))) {
	case schedule.AnyParity:
		return []int{weekday - 1, weekday + 6}, nil
	case schedule.Odd:
		return []int{weekday - 1}, nil
	case schedule.Even:
		return []int{weekday + 6}, nil
	}
	return nil, message.About.With("weeks", message.NotOneOf.With(d.Weeks, message.List(parityWords())))
}

// workingDays gives the place in the cycle of each working day.
type workingDays []int

func (c configuration) workingDays() (working workingDays, length int, err error) {
	const longest = 7 * notation.MaxWeek
	for _, span := range c.Cycle.Spans {
		if span.Activity != "work" && span.Activity != "rest" || span.Count < 0 || span.Count > longest-length {
			return nil, 0, message.CSESBadCycle.With(longest)
		}
		for range span.Count {
			if span.Activity == "work" {
				working = append(working, length)
			}
			length++
		}
	}
	if len(working) == 0 {
		return nil, 0, message.CSESBadCycle.With(longest)
	}
	return working, length, nil
}

// named returns the days of the cycle on which a schedule of version 2 holds.
func (w workingDays) named(d day) ([]int, error) {
	var numbers []string
	if d.EnableDay.Decode(&numbers) != nil || d.EnableDay.IsZero() {
		numbers = []string{d.EnableDay.Value}
	}
	var days []int
	for _, number := range numbers {
		n, _ := strconv.Atoi(number)
		if n < 1 || n > len(w) {
			return nil, message.About.With("enable_day", message.NotWeek.With(number, len(w)))
		}
		days = append(days, w[n-1])
	}
	slices.Sort(days)
	return slices.Compact(days), nil
}
