package normalize

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"kebiao/normalize/internal/dated"
	"kebiao/normalize/internal/lexicon"
	"kebiao/schedule"
)

// ownersOf lists those whose entries a list keeps apart. It is empty where
// the classes that it names only describe one person's entries.
func ownersOf(entries []*dated.Entry, timetables []*schedule.Schedule) (owners []dated.Owner) {
	seen, first := map[dated.Owner]bool{}, map[string]*dated.Entry{}
	hasTimetable := false
	// A seat is one person's, so the grade or the class beside it is only the course's.
	apart, seated := false, slices.ContainsFunc(entries, func(e *dated.Entry) bool { return e.Seat != "" && !strings.ContainsAny(e.Seat, "-~～—至") })
	for _, e := range entries {
		for _, o := range e.Owners {
			if !seen[o] {
				owners, seen[o] = append(owners, o), true
				if len(timetables) > 1 && slices.ContainsFunc(timetables, func(s *schedule.Schedule) bool { return includes(o, s.Meta) }) {
					hasTimetable = true
				}
			}
			isGroup := o.Class == "" || lexicon.AsClass(o.Class) >= lexicon.Likely && !lexicon.IsCourseSection(o.Class) && len(e.Owners) == 1
			apart = apart || o.Person != "" || isGroup && !seated
		}
		// One person has no two exams at once.
		key := fmt.Sprint(e.Dates, e.Week, e.Day, e.Times(), e.Part)
		if other := first[key]; other == nil {
			first[key] = e
		} else if e.HasDay() && !slices.Equal(other.Owners, e.Owners) {
			apart = true
		}
	}
	// A class that shares every exam with others is the one whose list this is.
	sitsAll := func(o dated.Owner) bool {
		return o.Class != "" && !slices.ContainsFunc(entries, func(e *dated.Entry) bool { return e.Owners != nil && !slices.Contains(e.Owners, o) })
	}
	if len(owners) > 1 && !hasTimetable && (!apart || len(entries[0].Owners) > 1 && slices.ContainsFunc(owners, sitsAll)) {
		return nil
	}
	return owners
}

func gradeKey(grade string) string { return strings.TrimSuffix(lexicon.Key(grade), "年级") }

// includes reports whether what is an owner's is also a timetable's.
func includes(o dated.Owner, m schedule.Meta) bool {
	switch {
	case o.Person != "":
		return lexicon.Key(o.Person) == lexicon.Key(m.Owner)
	case o.Class != "":
		return lexicon.Key(o.Class) == lexicon.Key(m.Class) && (o.Grade == "" || m.Grade == "" || gradeKey(o.Grade) == gradeKey(m.Grade))
	}
	return gradeKey(o.Grade) == gradeKey(m.Grade) || m.Grade == "" && m.Class != "" && strings.HasPrefix(lexicon.Key(m.Class), gradeKey(o.Grade))
}

// shareEvents gives each timetable its entries. An owner with no timetable gets a schedule that blank makes.
func shareEvents(schedules []*schedule.Schedule, list *dated.List, m eventMaker, blank func() *schedule.Schedule) []*schedule.Schedule {
	timetables, owners := len(schedules), ownersOf(list.Entries, schedules)
	sole := timetables == 1 && (len(owners) < 2 || schedules[0].Meta.Whose() == "" && schedules[0].Meta.Grade == "")
	for _, o := range owners {
		if !sole && !slices.ContainsFunc(schedules[:timetables], func(s *schedule.Schedule) bool { return includes(o, s.Meta) }) {
			s := blank()
			s.Meta.Grade, s.Meta.Class, s.Meta.Owner = o.Grade, o.Class, o.Person
			schedules = append(schedules, s)
		}
	}
	if len(schedules) == 0 {
		schedules = append(schedules, blank())
	}
	sheets := map[string]bool{}
	for _, s := range schedules {
		sheets[sheetOf(s)] = true
	}
	for _, s := range schedules {
		var own []*dated.Entry
		included := map[dated.Owner]bool{}
		for _, o := range owners {
			included[o] = includes(o, s.Meta)
		}
		for _, e := range list.Entries {
			switch {
			case e.Owners == nil:
				if e.Pos.Sheet == sheetOf(s) || !sheets[e.Pos.Sheet] || len(s.Meetings) == 0 {
					own = append(own, e)
				}
			case sole || owners == nil:
				if len(owners) != 1 {
					e.Notes = appendOwners(e.Notes, e.Owners)
				}
				own = append(own, e)
			case slices.ContainsFunc(e.Owners, func(o dated.Owner) bool { return included[o] }):
				own = append(own, e)
			}
		}
		m.addEvents(s, own)
	}
	if sole && len(owners) > 1 {
		s := schedules[0]
		s.Review = append(s.Review, item(schedule.Doubt, codeOwnerUnknown, schedule.Source{File: m.opts.File}, "日程分属几个年级或班级，而课表没有写明是谁的，已全部保留，请核对。"))
	}
	return schedules
}

func sheetOf(s *schedule.Schedule) string {
	if len(s.Meetings) == 0 {
		return ""
	}
	return s.Meetings[0].Source.Sheet
}

func appendOwners(notes []string, owners []dated.Owner) []string {
	names := make([]string, len(owners))
	for i, o := range owners {
		names[i] = cmp.Or(o.Person, o.Class, o.Grade)
	}
	if note := strings.Join(names, "、"); !slices.Contains(notes, note) {
		return append(slices.Clip(notes), note)
	}
	return notes
}
