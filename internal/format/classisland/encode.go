package classisland

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"

	"kebiao/internal/format/dayplan"
	"kebiao/schedule"
)

// Encode writes a settled schedule as a profile.
func Encode(w io.Writer, s *schedule.Schedule, mode Mode) error {
	a, err := arrange(s, mode)
	if err != nil {
		return err
	}
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(a.profile())
}

// guids derives the ids of one profile. Rooms, teachers, times and dates stay
// out of them, since those get corrected; equal names are told apart by order.
type guids struct {
	term string
	uses map[string]int
}

func (g guids) next(kind, name string) string {
	key := kind + "\x00" + name
	sum := sha256.Sum256(fmt.Appendf(nil, "%s\x00%s\x00%d", g.term, key, g.uses[key]))
	g.uses[key]++
	// Version 8 is for UUIDs that are derived in a way of their maker's own.
	sum[6], sum[8] = sum[6]&0x0f|0x80, sum[8]&0x3f|0x80
	return fmt.Sprintf("%x-%x-%x-%x-%x", sum[:4], sum[4:6], sum[6:8], sum[8:10], sum[10:16])
}

func (a *arrangement) profile() *profile {
	s := a.schedule
	ids := guids{s.Term.ID, map[string]int{}}
	subjects, initials := dayplan.Subjects(a.plans)
	home := homeRoom(subjects)
	p := &profile{Name: caption{s.Meta, s.Term, home}.String(), ID: ids.next("profile", ""), SelectedGroup: defaultGroup,
		Groups: keyed[group]{{defaultGroup, group{Name: "默认"}}, {zeroID, group{Name: "全局课表群", IsGlobal: true}}}}
	subjectIDs := map[string]string{}
	for i, initial := range initials {
		id := ids.next("subject", subjects[i].Courses())
		subjectIDs[subjects[i].Key()] = id
		p.Subjects.add(id, subjectOf(subjects[i], initial, home))
	}
	layoutIDs := a.addLayouts(p, ids)
	for i, from := range a.plans {
		byRule, kind := i < a.weekly, "booked plan"
		to := plan{Name: a.planName(i), Layout: layoutIDs[i], Classes: []class{}, IsEnabled: &byRule, Group: defaultGroup,
			TimeRule: timeRule{WeekDay: int(from.Weekday) % 7, Week: cycleWeek(from.Parity), Cycle: 2}}
		for _, period := range from.Day {
			to.Classes = append(to.Classes, class{Subject: subjectIDs[period.Subject.Key()]})
		}
		name := from.Name()
		if byRule {
			kind = "weekly plan"
		} else if len(from.Day) == 0 {
			name = dayOffName
		}
		p.ClassPlans.add(ids.next(kind, name), to)
	}
	for _, b := range a.bookings {
		// An offset would move the date on a computer in another zone.
		p.Bookings.add(b.date.String()+"T00:00:00", booking{p.ClassPlans[b.plan].key})
	}
	// The app lists plans in the file's order: the weekly ones, then the others by weekday.
	slices.SortStableFunc(p.ClassPlans[a.weekly:], func(x, y entry[plan]) int { return listOrder(x.value) - listOrder(y.value) })
	return p
}

func listOrder(p plan) int {
	if len(p.Classes) == 0 {
		return -1
	}
	return (p.TimeRule.WeekDay + 6) % 7
}

func cycleWeek(parity schedule.Parity) int {
	switch parity {
	case schedule.Odd:
		return 1
	case schedule.Even:
		return 2
	}
	return 0
}

// homeRoom returns the room of a class that stays put, which its own screen need not show.
// That is a room that most courses are in, and only if every course names one.
func homeRoom(subjects []dayplan.Subject) string {
	const fewest = 4
	uses, all, home := map[string]int{}, 0, ""
	for _, s := range subjects {
		for _, l := range s {
			if l.Room == "" {
				return ""
			}
			if uses[l.Room]++; uses[l.Room] > uses[home] {
				home = l.Room
			}
			all++
		}
	}
	if uses[home] < fewest || 4*uses[home] < 3*all {
		return ""
	}
	return home
}

func subjectOf(s dayplan.Subject, initial, homeRoom string) subject {
	name := s.Join(func(l dayplan.Lesson) string {
		if l.Room == homeRoom {
			return l.Name
		}
		return dayplan.WithRoom(l.Name, l.Room)
	})
	// The app warns earlier of a lesson that is held outdoors.
	outdoors := slices.ContainsFunc([]string{"体育", "体锻", "体活"}, func(word string) bool { return strings.Contains(s.Courses(), word) })
	return subject{Name: name, Initial: initial, TeacherName: s.Teachers(), IsOutDoor: outdoors}
}

// addLayouts adds a layout for each distinct row of times, and returns each plan's.
// A layout holds only real lessons, since the app rings for an empty period too.
func (a *arrangement) addLayouts(p *profile, ids guids) []string {
	layoutIDs := make([]string, len(a.plans))
	var users [][]string
	for i, from := range a.plans {
		items := a.items(from.Day)
		at := slices.IndexFunc(p.TimeLayouts, func(e entry[layout]) bool { return slices.Equal(e.value.Items, items) })
		if at < 0 {
			at, users = len(users), append(users, nil)
			p.TimeLayouts.add(ids.next("layout", from.Name()), layout{Items: items})
		}
		layoutIDs[i], users[at] = p.TimeLayouts[at].key, append(users[at], a.planName(i))
	}
	for at, names := range users {
		const mostNamed = 3
		name := strings.Join(names, "、")
		if len(names) > mostNamed {
			name = fmt.Sprintf("%s等%d张课表", names[0], len(names))
		}
		p.TimeLayouts[at].value.Name = name
	}
	return layoutIDs
}

// items lists a day's periods with a break in each gap, since the app infers none.
func (a *arrangement) items(day dayplan.Day) []item {
	items := []item{}
	for i, p := range day {
		if i > 0 && day[i-1].End < p.Start {
			gap := schedule.Span{Start: day[i-1].End, End: p.Start}
			items = append(items, a.item(gap, breakItem, breakName(a.schedule.Bells, gap)))
		}
		items = append(items, a.item(p.Span, lessonItem, ""))
	}
	return items
}

func (a *arrangement) item(span schedule.Span, timeType int, name string) item {
	start, end, date := span.Start.String()+":00", span.End.String()+":00", a.schedule.Term.Start.String()+"T"
	return item{StartSecond: date + start, EndSecond: date + end, StartTime: start, EndTime: end, TimeType: timeType, BreakName: name}
}

// breakName returns the name of the printed break that fills at least half of a gap.
func breakName(bells schedule.Bells, gap schedule.Span) string {
	for _, p := range bells.Periods {
		if p.Break && 2*(min(p.End, gap.End)-max(p.Start, gap.Start)) >= gap.End-gap.Start {
			return dayplan.OneLine(p.Name)
		}
	}
	return ""
}
