package region

import (
	"kebiao/internal/notation"
	"kebiao/normalize/internal/lexicon"
	"slices"
	"strings"
)

// fillBlanks repeats the row above where a list leaves out what has not changed.
func (l *list) fillBlanks(boxes []*box) {
	filled := func(roles ...lexicon.Role) bool {
		for i, c := range l.columns {
			if boxes[i] != nil && slices.Contains(roles, c.role) && !boxes[i].isBlank() {
				return true
			}
		}
		return false
	}
	timed := filled(lexicon.Periods, lexicon.When, lexicon.StartTime, lexicon.PeriodCount)
	nameless := !filled(lexicon.Name, lexicon.Mixed) && l.columns.has(lexicon.Name)
	// A row with other weeks and no time takes over the time of the row above.
	sameTime := !timed && !filled(lexicon.Day, lexicon.Date) && (nameless || !l.nameComesFirst()) && l.hasOtherWeeks(boxes)
	sameCourse := (timed || sameTime) && nameless
	// A row that does not repeat its weeks, or its time, does not repeat its room either.
	sameWeeks := l.columns.has(lexicon.Weeks) && !filled(lexicon.Weeks)
	for i, c := range l.columns {
		ditto := boxes[i] != nil && lexicon.IsDitto(boxes[i].text)
		if boxes[i] != nil && !ditto {
			continue
		}
		leading := !slices.ContainsFunc(boxes[:i], func(b *box) bool { return b != nil && !slices.Contains(l.previous, b) })
		switch c.role {
		case lexicon.Name, lexicon.Code, lexicon.Teacher, lexicon.Credits, lexicon.Type, lexicon.Assessment:
			// Only a list that is arranged by course goes on with one; in one arranged by time, a blank is a free period.
			ditto = ditto || sameCourse && l.nameComesFirst()
		case lexicon.Day, lexicon.Date:
			ditto = ditto || sameTime || timed && l.under.Days == nil && (!l.nameComesFirst() || sameCourse && c.role == lexicon.Day && !filled(lexicon.When, lexicon.Date))
		case lexicon.Periods, lexicon.LastPeriod, lexicon.PeriodCount, lexicon.When, lexicon.StartTime, lexicon.EndTime:
			ditto = ditto || sameTime
		case lexicon.Weeks:
			ditto = ditto || leading || sameCourse && l.nameComesFirst() && l.previous[i] != nil && strings.ContainsAny(l.previous[i].text, "0123456789")
		case lexicon.Room:
			ditto = ditto || sameCourse && l.nameComesFirst() && (sameWeeks || sameTime)
		case lexicon.Classes, lexicon.Grade, lexicon.Student:
			ditto = ditto || leading
		}
		// Below an empty cell, the mark stays for the lesson before to answer.
		if ditto && (l.previous[i] != nil || c.role != lexicon.Room) {
			boxes[i] = l.previous[i]
		}
	}
}

// hasOtherWeeks reports whether a row and the one above each have weeks, and none in common.
func (l *list) hasOtherWeeks(boxes []*box) bool {
	i := slices.IndexFunc(l.columns, func(c column) bool { return c.role == lexicon.Weeks })
	if i < 0 || boxes[i] == nil || l.previous[i] == nil {
		return false
	}
	own, _ := notation.ParseWeeks(boxes[i].text)
	above, _ := notation.ParseWeeks(l.previous[i].text)
	return own.List != nil && above.List != nil && !slices.ContainsFunc(own.List, func(week int) bool { return slices.Contains(above.List, week) })
}

func (l *list) nameComesFirst() bool {
	first := slices.IndexFunc(l.columns, func(c column) bool {
		return c.role == lexicon.Name || c.role == lexicon.Day || c.role == lexicon.Periods || c.role == lexicon.When || c.role == lexicon.Date
	})
	return first >= 0 && l.columns[first].role == lexicon.Name
}
