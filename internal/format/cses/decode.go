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

	"kebiao/internal/format/dayplan"
	"kebiao/internal/message"
	"kebiao/internal/notation"
	"kebiao/schedule"
)

var (
	listKey = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?m)^(subjects|schedules) *:|"schedules"\s*:`) })
	ownKey  = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?m)^version *:|\benable_day"?\s*:`) })
	goType  = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`cannot unmarshal !!\w+( .*)? into .*`) })
)

// Detect reports whether text is meant as CSES. It does not parse it, so that a damaged file gets [Decode]'s message.
func Detect(text []byte) bool {
	return (bytes.Contains(text, []byte("subjects")) || bytes.Contains(text, []byte("schedules"))) && listKey().Match(text) && ownKey().Match(text)
}

// Decode reads CSES of version 1 or 2.
func Decode(data []byte, _ schedule.Date) ([]*schedule.Schedule, error) {
	var f file
	if err := yaml.Unmarshal(data, &f); err != nil {
		if mistyped, ok := errors.AsType[*yaml.TypeError](err); ok {
			return nil, errors.New(goType().ReplaceAllString(mistyped.Errors[0], "the value$1 is of the wrong kind"))
		}
		return nil, errors.New(strings.TrimPrefix(err.Error(), "yaml: "))
	}
	if f.Version > 2 {
		return nil, fmt.Errorf("CSES version %d needs a newer kebiao: %w", f.Version, errors.ErrUnsupported)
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
			return nil, fmt.Errorf("schedules[%d] %s: %w", i, d.Name, err)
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
		if err := cmp.Or(p.Start.UnmarshalText([]byte(c.Start)), p.End.UnmarshalText([]byte(c.End))); err != nil {
			return nil, fmt.Errorf("%s: %w", c.Subject, err)
		}
		if p.End <= p.Start {
			return nil, fmt.Errorf("%s: %s does not end after it starts", c.Subject, p.Span)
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
			r.review = append(r.review, schedule.ReviewItem{Kind: schedule.Doubt, Code: dayplan.CodeUnsurePlan, Source: schedule.Source{Text: name},
				Message: message.PlansOverlap.With(d.name, name).In(message.Chinese) + "。"})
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
		return nil, fmt.Errorf("enable_day is %q, not a weekday from 1 to 7", name)
	}
	switch schedule.Parity(slices.Index(parityWords(), strings.ToLower(cmp.Or(d.Weeks, "all")))) {
	case schedule.AnyParity:
		return []int{weekday - 1, weekday + 6}, nil
	case schedule.Odd:
		return []int{weekday - 1}, nil
	case schedule.Even:
		return []int{weekday + 6}, nil
	}
	return nil, fmt.Errorf("weeks is %q, not all, odd or even", d.Weeks)
}

// workingDays gives the place in the cycle of each working day.
type workingDays []int

func (c configuration) workingDays() (working workingDays, length int, err error) {
	const longest = 7 * notation.MaxWeek
	for _, span := range c.Cycle.Spans {
		if span.Activity != "work" && span.Activity != "rest" || span.Count < 0 || span.Count > longest-length {
			return nil, 0, fmt.Errorf("a span of the cycle needs the activity work or rest and a count, and all may last at most %d days", longest)
		}
		for range span.Count {
			if span.Activity == "work" {
				working = append(working, length)
			}
			length++
		}
	}
	if len(working) == 0 {
		return nil, 0, errors.New("configuration.cycle.spans has no working days")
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
			return nil, fmt.Errorf("enable_day has %q, not a working day from 1 to %d", number, len(w))
		}
		days = append(days, w[n-1])
	}
	slices.Sort(days)
	return slices.Compact(days), nil
}
