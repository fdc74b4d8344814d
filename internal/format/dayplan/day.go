// Package dayplan is the model that the formats of classroom screens share: a
// day is a row of periods that never overlap, and each period shows one subject.
//
// [Lay] puts a schedule in that form, and [Source.Schedule] turns it back.
package dayplan

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"kebiao/schedule"
)

// A Lesson is what a screen shows of one course.
type Lesson struct {
	Name, Teacher, Room string
	// Weeks is set where the format cannot keep the lesson to its weeks, and so names them.
	Weeks string
}

// A Subject is the lessons that share a period. It usually holds one.
type Subject []Lesson

// A Period is a stretch of a day. One with no subject is free.
type Period struct {
	schedule.Span
	Subject Subject
}

// A Day is periods in order of time.
type Day []Period

// Equal reports whether two days show the same subjects at the same times.
func (d Day) Equal(other Day) bool {
	return slices.EqualFunc(d, other, func(a, b Period) bool { return a.Span == b.Span && slices.Equal(a.Subject, b.Subject) })
}

// taught returns the periods that are not free.
func (d Day) taught() Day {
	return slices.DeleteFunc(slices.Clone(d), func(p Period) bool { return len(p.Subject) == 0 })
}

// These marks pack into a subject's fields what the formats have no place for.
const (
	roomMark     = " @"
	parallelBar  = "｜"
	parallelMark = " " + parallelBar + " "
)

// OneLine returns text as a screen can show it, and free of the marks that [Subject.Join] and [WithRoom] add.
func OneLine(text string) string {
	words := strings.FieldsFunc(strings.ToValidUTF8(text, "\ufffd"), func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) })
	for i, word := range words {
		if rest, marked := strings.CutPrefix(word, "@"); marked && i > 0 {
			words[i] = "＠" + rest
		}
	}
	return strings.ReplaceAll(strings.Join(words, " "), parallelBar, "|")
}

// WithRoom adds a room, if there is one, to a course's name.
func WithRoom(name, room string) string {
	if room == "" {
		return name
	}
	return name + roomMark + room
}

// CutRoom undoes [WithRoom].
func CutRoom(label string) (name, room string) {
	name, room, _ = strings.Cut(label, roomMark)
	return name, room
}

// Join returns one field of all the lessons, or nothing if none of them has it.
func (s Subject) Join(field func(Lesson) string) string {
	values := make([]string, len(s))
	for i, l := range s {
		values[i] = field(l)
	}
	if cmp.Or(values...) == "" {
		return ""
	}
	return strings.TrimSpace(strings.Join(values, parallelMark))
}

// Teachers returns the teachers, joined.
func (s Subject) Teachers() string { return s.Join(func(l Lesson) string { return l.Teacher }) }

// Rooms returns the rooms, joined.
func (s Subject) Rooms() string { return s.Join(func(l Lesson) string { return l.Room }) }

// Courses returns the courses' names, joined.
func (s Subject) Courses() string { return s.Join(func(l Lesson) string { return l.Name }) }

// Key is equal for equal subjects.
func (s Subject) Key() string {
	return s.Join(func(l Lesson) string { return strings.Join([]string{l.Name, l.Teacher, l.Room, l.Weeks}, "\n") })
}

// Split undoes [Subject.Join]. A field that does not have a part for each name belongs to them all.
func Split(names, teachers, rooms string) Subject {
	parts := strings.Split(names, parallelMark)
	share := func(field string) []string {
		if shares := strings.Split(field, parallelBar); len(shares) == len(parts) {
			return shares
		}
		return slices.Repeat([]string{field}, len(parts))
	}
	teacher, room := share(teachers), share(rooms)
	var s Subject
	for i, name := range parts {
		if name = strings.TrimSpace(name); name != "" {
			s = append(s, Lesson{Name: name, Teacher: strings.TrimSpace(teacher[i]), Room: strings.TrimSpace(room[i])})
		}
	}
	return s
}

// A placed lesson has its time, and may still overlap others.
type placed struct {
	schedule.Span
	Lesson
}

// arrange cuts a day at every start and end, so that each minute shows all that is held in it.
func arrange(lessons []placed) Day {
	var edges []schedule.Clock
	for _, l := range lessons {
		edges = append(edges, l.Start, l.End)
	}
	slices.Sort(edges)
	edges = slices.Compact(edges)
	var day Day
	for i := 1; i < len(edges); i++ {
		p := Period{Span: schedule.Span{Start: edges[i-1], End: edges[i]}}
		for _, l := range lessons {
			if l.Start <= p.Start && p.End <= l.End {
				p.Subject = append(p.Subject, l.Lesson)
			}
		}
		if len(p.Subject) > 0 {
			p.Subject = p.Subject.tidied()
			day = append(day, p)
		}
	}
	return day
}

// tidied sorts the lessons, and makes one of those that differ only in the teacher.
func (s Subject) tidied() Subject {
	slices.SortFunc(s, func(a, b Lesson) int {
		return cmp.Or(cmp.Compare(a.Name, b.Name), cmp.Compare(a.Weeks, b.Weeks), cmp.Compare(a.Room, b.Room), cmp.Compare(a.Teacher, b.Teacher))
	})
	var tidy Subject
	for _, l := range slices.Compact(s) {
		if n := len(tidy) - 1; n >= 0 && tidy[n].Name == l.Name && tidy[n].Weeks == l.Weeks && tidy[n].Room == l.Room {
			tidy[n].Teacher = strings.TrimPrefix(tidy[n].Teacher+"、"+l.Teacher, "、")
		} else {
			tidy = append(tidy, l)
		}
	}
	return tidy
}
