package cell

import (
	"slices"
	"strings"

	"kebiao/internal/notation"
	"kebiao/normalize/internal/lexicon"
)

// scoreNumbers scores 1-16, 3-4 or 7 that carry no unit.
func (s *scorer) scoreNumbers(i int) {
	c, a, add := s.Cell, s.head, s.add
	// The number in 体育(2) is most likely part of the name.
	if i > 0 && a.before <= bracketJoint && c.Text.at(a.start-1) == '(' && a.end == a.start+1 && c.atoms[i-1].role == lexicon.NoRole {
		add = func(role lexicon.Role, cost float64) { s.add(role, cost+1.5) }
	}
	weeks, periods := a.when.weeks.List, a.when.periods.List
	startsLine := i == 0 || a.before >= unsureJoint && a.before != stopJoint
	// A lone number after the name, in a cell that has its weeks, counts the course's sections.
	section := len(weeks) == 1 && c.namesWeeks && i > 0 && c.atoms[i-1].role == lexicon.NoRole && a.before == stopJoint
	switch {
	case len(weeks) > 1:
		add(lexicon.Weeks, -0.3)
	case i+1 < len(c.atoms) && c.atoms[i+1].role == lexicon.Weeks && c.atoms[i+1].before == spaceJoint:
		// In 英语 1 3-16周 the weeks are whole without it.
		add(lexicon.Weeks, 3)
	case section:
		add(lexicon.Ignored, 0.5)
	default:
		add(lexicon.Weeks, 1.4)
	}
	switch consecutive := len(periods) > 0 && periods[len(periods)-1]-periods[0] == len(periods)-1; {
	case !consecutive || len(periods) > 6 || a.when.periods.RunTogether && len(c.Periods) > 0 && periods[0] != c.Periods[0]:
	case startsLine && len(periods) == 1 && strings.ContainsRune(".、)", c.Text.at(a.end)):
		// The number of an item in a list.
		add(lexicon.Periods, slotlessCost+0.3)
	case len(c.Periods) == 0 && (len(periods) > 1 || startsLine) && c.Mode != Remark:
		add(lexicon.Periods, -0.5)
	case i > 0 && a.before < spaceJoint && c.atoms[i-1].when.weeks.List != nil && (a.opensBracket() || c.Text.at(a.start) == '['):
		// 1-16[3-4]: periods in brackets straight after the weeks.
		add(lexicon.Periods, -0.5)
	case len(periods) > 1 && len(c.Periods) > 0 && slices.Contains(periods, c.Periods[0]):
		add(lexicon.Periods, -0.1)
	default:
		add(lexicon.Periods, 2.4)
	}
	add(lexicon.Room, 1.6)
	if len(weeks) == 1 && weeks[0] > notation.MaxPeriod {
		add(lexicon.Size, 1)
	}
	if len(weeks) == 1 && startsLine && c.Mode == Prose {
		add(lexicon.Ignored, 0)
	} else if afterWeeks := i > 0 && c.atoms[i-1].role == lexicon.Weeks && a.before == commaJoint; len(weeks) == 1 && !afterWeeks {
		add(lexicon.Ignored, 1.8)
	}
	add(lexicon.Note, noteCost+0.5)
}
