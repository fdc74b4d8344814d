// Package heading reads the text around a timetable: whose it is, and for when.
package heading

import (
	"cmp"

	"kebiao/internal/notation"
	"kebiao/normalize/internal/lexicon"
)

// Facts is what a title or a line of labelled details says. What it does not say is zero.
type Facts struct {
	Semester, Grade, Major, Class, Owner string
	// Room is where the lessons that name no room are held.
	Room string
	// RoomIsVague is set where only 地点 labels it. Below a timetable, that may be the place of anything.
	RoomIsVague bool
	// Subject is what a teacher teaches in the lessons that name only a class.
	Subject string
	// Teaching is set where the timetable is a teacher's.
	Teaching bool
	Students int
	// Start is a day of week 1, and TermWeeks the length of the term.
	Start     notation.Date
	TermWeeks int
	// Weeks and Day are set where the title limits the table to them: 单周课表, 第7周, 星期一.
	Weeks *notation.Weeks
	Day   int
	// OneWeek is set where the title dates the table to some days, and Evening where it says that all is late in the day.
	OneWeek, Evening bool
	// Title is set where the text calls something a timetable.
	Title bool
}

// Over returns f with its gaps filled from earlier.
func (f Facts) Over(earlier Facts) Facts {
	if f.Room == "" {
		f.Room, f.RoomIsVague = earlier.Room, earlier.RoomIsVague
	}
	return Facts{
		Semester: cmp.Or(f.Semester, earlier.Semester), Grade: cmp.Or(f.Grade, earlier.Grade), Major: cmp.Or(f.Major, earlier.Major),
		Class: cmp.Or(f.Class, earlier.Class), Owner: cmp.Or(f.Owner, earlier.Owner), Room: f.Room, RoomIsVague: f.RoomIsVague, Teaching: f.Teaching || earlier.Teaching,
		Students: cmp.Or(f.Students, earlier.Students), Start: cmp.Or(f.Start, earlier.Start), TermWeeks: cmp.Or(f.TermWeeks, earlier.TermWeeks),
		Weeks: cmp.Or(f.Weeks, earlier.Weeks), Day: cmp.Or(f.Day, earlier.Day), Title: f.Title || earlier.Title, Subject: cmp.Or(f.Subject, earlier.Subject),
		OneWeek: f.OneWeek || earlier.OneWeek, Evening: f.Evening || earlier.Evening,
	}
}

// IsHeading reports whether the facts begin a timetable: they are a title, or say whose it is.
func (f Facts) IsHeading() bool { return f.Title || f.Class != "" || f.Owner != "" }

// longestHeading keeps paragraphs of prose from being searched for names.
const longestHeading = 240

// Read finds the facts in one line of text.
func Read(text string) Facts {
	var f Facts
	l := newLine(text)
	if len(l.raw) > longestHeading {
		return f
	}
	if _, start, end := notation.FindSemester(l.folded); end > 0 {
		f.Semester = l.take(start, end)
	}
	f.readTerm(l)
	f.readLabelled(l)
	if !lexicon.IsProse(string(l.folded)) {
		f.readTitle(l)
	}
	return f
}
