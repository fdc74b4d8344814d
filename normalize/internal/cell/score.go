package cell

import (
	"slices"
	"strings"

	"kebiao/internal/notation"
	"kebiao/normalize/internal/lexicon"
)

// A field is a run of atoms, from first up to but not including end, in one role.
type field struct {
	first, end int
	role       lexicon.Role
	// cost is how badly the text fits the role: below zero where it fits well.
	cost float64
	// key identifies the text in the file's vocabulary.
	key string
	// pattern does the same for the kind of a room or a class.
	pattern string
	// opens is set on a lesson's first field.
	opens bool
	// contested is set where another reading of the lesson was nearly as good.
	contested bool
	// unsure is set where nothing but its place speaks for the role.
	unsure bool
}

// The cost of each role for text that is lexicon.Unlike, Possible, Likely and Certain to have it.
var (
	nameCosts    = [...]float64{3.5, 0.4, -0.3, -0.7}
	teacherCosts = [...]float64{4, 1.4, -0.8, -2}
	roomCosts    = [...]float64{3.2, 1.1, -0.7, -1.1}
	campusCosts  = [...]float64{never, never, -0.1, -1.5}
	classCosts   = [...]float64{never, 1.3, -0.2, -1}
	// misnamedCosts is added to a name that looks like a person, a room or a class.
	misnamedCosts = [...]float64{0, 0, 2, 3}
)

const (
	never    = 99
	noteCost = 2.1
	// styleCost is for going against the bold type that marks names in a cell.
	styleCost = 2.5
	// latinSpaceCost is for joining two English words, which need their space.
	latinSpaceCost = 0.1
	// longestField bounds the atoms of one field.
	longestField = 14
)

// candidates lists every field that the atoms from first on could form.
func (c *Cell) candidates(first int) []field {
	head := c.atoms[first]
	if head.role != lexicon.NoRole {
		start, end := c.extent(first, first+1)
		return []field{{first: first, end: first + 1, role: head.role, key: lexicon.Key(string(c.Text.folded[start:end]))}}
	}
	var fields []field
	joins, listJoins, looseJoins := 0.0, 0.0, 0.0
	for end := first + 1; end <= min(len(c.atoms), first+longestField); end++ {
		if a := c.atoms[end-1]; end > first+1 {
			if a.role != lexicon.NoRole || a.afterLabel || a.floor < head.depth {
				break
			}
			join := jointCosts[a.before].join
			if a.before == spaceJoint && c.Text.betweenLatinWords(c.atoms[end-2].end, a.start) {
				join = latinSpaceCost
			}
			// 1-16 is rarely part of a name or a room, and never its start.
			if previous := c.atoms[end-2]; previous.numbers && end == first+2 && (len(previous.when.weeks.List) > 1 || a.before == commaJoint) {
				break
			}
			if a.numbers && len(a.when.weeks.List) > 1 {
				join += 2
			}
			if a.bold != head.bold {
				join += styleCost
			}
			// A bracket is joined once, not again for the space or the break before it.
			if a.depth > a.floor && (a.before == spaceJoint || a.before == lineJoint || a.before == unsureJoint) {
				join = min(join, 1.3)
			}
			// Lists of people and classes are made of separators, and so is a remark.
			if listed := a.before == commaJoint || a.before == slashJoint || a.before == spaceJoint || a.before == stopJoint && c.Text.at(a.start-1) == ';' || a.depth > a.floor; !listed {
				listJoins += join
			}
			if a.before >= wideJoint {
				looseJoins += join
			}
			if joins += join; min(listJoins, looseJoins) > 6 {
				break
			}
		}
		if end < len(c.atoms) && c.atoms[end].floor > head.depth && c.atoms[end-1].depth > head.depth {
			continue
		}
		fields = c.score(fields, field{first: first, end: end}, joins, listJoins, looseJoins)
	}
	if len(fields) == 0 {
		fields = append(fields, field{first: first, end: first + 1, role: lexicon.Note, cost: noteCost})
	}
	return fields
}

func (c *Cell) score(fields []field, f field, joins, listJoins, looseJoins float64) []field {
	head := c.atoms[f.first]
	start, end := c.extent(f.first, f.end)
	text := c.Text.slice(c.Text.folded, start, end, "")
	f.key = lexicon.Key(text)
	add := func(role lexicon.Role, cost float64) {
		if c.boldNames && head.bold != (role == lexicon.Name) && head.labelled == lexicon.NoRole {
			cost += styleCost
		}
		if f.pattern = ""; role == lexicon.Room || role == lexicon.Classes {
			f.pattern = patternOf(f.key)
		}
		if f.role, f.cost = role, cost+c.Legend.cost(role); f.cost < 9 {
			fields = append(fields, f)
		}
	}
	if lexicon.IsModifier(text) && f.end < len(c.atoms) && head.depth > 0 && c.atoms[f.end].before == bracketJoint && c.atoms[f.end].role == lexicon.NoRole && head.before >= spaceJoint {
		// It begins the name that it is glued to.
		joins += 4
	}
	if role := lexicon.Keyword(text); role != lexicon.NoRole {
		add(role, joins-1.5)
	}
	place, people := lexicon.AsPlace(text), lexicon.AsPeople(text)
	if head.labelled != lexicon.NoRole {
		if head.labelled == lexicon.Teacher || head.labelled == lexicon.Assistant {
			// The label vouches for one odd word, not for a run of them.
			add(head.labelled, listJoins+min(teacherCosts[people], float64(f.end-f.first)))
		} else {
			add(head.labelled, joins/2-1)
		}
		return fields
	}
	if head.numbers && f.end == f.first+1 {
		c.scoreNumbers(f.first, add)
		return fields
	}
	if lexicon.IsBlank(text) && place == lexicon.Unlike {
		add(lexicon.Ignored, 0)
	}
	course, classes := lexicon.AsCourse(text), lexicon.AsClasses(text)
	inName, inRoom := c.swallowCosts(f)
	if classes == lexicon.Certain && lexicon.IsCourseSection(text) {
		classes = lexicon.Possible
	}
	misnamed := misnamedCosts[max(people, place, classes)]
	if course >= lexicon.Likely && max(place, classes) < lexicon.Likely && people == lexicon.Likely {
		misnamed /= 2
	}
	name := nameCosts[course] + joins + inName + misnamed
	// A bracket that is glued to what follows it, after a space, begins a name: [高级]篮球.
	prefixed := f.end > f.first+1 && head.before >= spaceJoint && c.atoms[f.first+1].before == bracketJoint && c.atoms[f.first+1].depth == head.floor
	if head.depth > head.floor && f.first > 0 && !prefixed || lexicon.IsModifier(text) || lexicon.IsRemark(text) {
		name += 1.5
	}
	add(lexicon.Name, name+c.asideCost(f))
	if people >= lexicon.Likely || people == lexicon.Possible && notation.IsLatin(c.Text.folded[start]) {
		add(lexicon.Teacher, teacherCosts[people]+listJoins)
	} else {
		add(lexicon.Teacher, teacherCosts[people]+joins)
	}
	// What is left of a list's column of times is most likely the room.
	if c.Mode == Row && course < lexicon.Certain && len(text) > len("字") {
		add(lexicon.Room, min(roomCosts[place], 0.9)+joins*0.8+c.tailCost(f))
	}
	add(lexicon.Room, roomCosts[place]+joins*0.8+inRoom+c.tailCost(f)+c.roomAsideCost(f))
	// A word that is like nothing may be a room, if it stands where the file's rooms do.
	if place == lexicon.Unlike && course == lexicon.Possible && people < lexicon.Likely && f.first > 0 && f.end == f.first+1 && !lexicon.IsModifier(text) {
		f.unsure = true
		add(lexicon.Room, noteCost+0.2)
		f.unsure = false
	}
	add(lexicon.Campus, campusCosts[lexicon.AsCampus(text)]+joins)
	if c.beginsPlace(f, text) {
		add(lexicon.Campus, -1+joins)
	}
	// 车辆2401 is a class if the lesson has a room already.
	if lexicon.IsNumberedClass(text) {
		add(lexicon.Classes, -0.5+joins)
	} else if classes == lexicon.Possible && place == lexicon.Likely {
		add(lexicon.Classes, 0.5+joins)
	}
	add(lexicon.Classes, classCosts[classes]+min(joins*0.6, listJoins+0.2*joins))
	note := noteCost + joins*0.3 + looseJoins*0.7
	if course >= lexicon.Likely && (f.first == 1 || f.first > 0 && c.atoms[f.first-1].role == lexicon.Parity) {
		note += 0.8
	}
	if looseJoins == 0 && lexicon.IsRemark(text) {
		note = 0.3
	} else if f.first == 1 && len(c.atoms) == 2 && c.atoms[0].role == lexicon.NoRole && head.depth == 0 && course == lexicon.Possible && head.before.isBreak() {
		// With nothing else in the cell, a second line that is like nothing is the rest of the name.
		note += 0.8
	}
	add(lexicon.Note, note)
	if f.first > 0 && lexicon.IsSectionName(text) {
		add(lexicon.Ignored, looseJoins-0.5)
	}
	if len(text) < 4 && strings.Trim(text, "0123456789") == "" {
		add(lexicon.Size, 0.5)
	}
	if cost := codeCost(text); cost < never {
		add(lexicon.Code, cost+joins)
	}
	return fields
}

// asideCost keeps a name from taking in the teacher or the room that follows it in brackets, or an English teacher.
func (c *Cell) asideCost(f field) float64 {
	for i := f.first + 1; i < f.end; i++ {
		if a := c.atoms[i]; lexicon.IsEnglishName(string(c.Text.folded[a.start:a.end])) {
			return 2
		} else if a.depth > a.floor && a.floor == c.atoms[f.first].depth {
			text := c.Text.slice(c.Text.folded, a.start, c.atoms[f.end-1].end, "")
			if len(text) > len("字") && lexicon.AsPeople(text) >= lexicon.Likely || lexicon.AsPlace(text) == lexicon.Certain {
				return 2
			}
		}
	}
	return 0
}

// roomAsideCost keeps a room from taking in a teacher or a remark that follows it in brackets.
func (c *Cell) roomAsideCost(f field) float64 {
	for _, a := range c.atoms[f.first+1 : f.end] {
		if a.depth == a.floor || a.floor != c.atoms[f.first].depth {
			continue
		}
		text := c.Text.slice(c.Text.folded, a.start, c.atoms[f.end-1].end, "")
		if lexicon.DescribesPlace(text) || !notation.IsHan(c.Text.at(a.start)) {
			continue
		}
		if lexicon.IsRemark(text) {
			return 5
		}
		if a.before.isBreak() || lexicon.AsPeople(text) >= lexicon.Likely {
			return 2.5
		}
	}
	return 0
}

// beginsPlace reports whether a field is the campus that the legend promises:
// a word that shares the room's place between two slashes. Many campuses are
// named like people.
func (c *Cell) beginsPlace(f field, text string) bool {
	return slices.Contains(c.Legend, lexicon.Campus) && f.end < len(c.atoms) && c.atoms[f.first].before == slashJoint && c.atoms[f.end].before == spaceJoint &&
		!strings.ContainsFunc(text, func(r rune) bool { return !notation.IsHan(r) }) && lexicon.AsPlace(text) < lexicon.Likely
}

// tailCost keeps a word that is no place from being swallowed by the room number before it.
func (c *Cell) tailCost(f field) float64 {
	for i := f.first + 1; i < f.end; i++ {
		a := c.atoms[i]
		if a.before >= spaceJoint && a.before != unsureJoint && a.depth == c.atoms[f.first].depth && notation.IsDigit(c.Text.at(c.atoms[i-1].end-1)) &&
			lexicon.AsPlace(string(c.Text.folded[a.start:c.atoms[f.end-1].end])) < lexicon.Likely && !notation.IsDigit(c.Text.at(a.start)) {
			return unsureCost + 0.5
		}
	}
	return 0
}

// swallowCosts price reading across a wrap where the text on one side of it
// is a whole field: a teacher after a name, or a teacher before a room.
func (c *Cell) swallowCosts(f field) (name, room float64) {
	t := c.Text
	start, end := c.extent(f.first, f.end)
	for _, a := range c.atoms[f.first+1 : f.end] {
		spaced := a.before == spaceJoint || a.before == wideJoint
		if a.before != wrapJoint && a.before != unsureJoint && !spaced || c.boldNames && a.bold {
			continue
		}
		head, tail := t.slice(t.folded, start, a.start, ""), t.slice(t.folded, a.start, end, "")
		if spaced {
			if len(head) > len("字") && lexicon.AsPerson(head) >= lexicon.Likely && lexicon.AsPlace(tail) == lexicon.Certain && (a.before == wideJoint || t.hanAt(a.start)) {
				room = 2
			}
			continue
		}
		if people := lexicon.AsPeople(tail); people >= lexicon.Likely && len(tail) > len("字") {
			name = 0.7 * float64(people-1)
		}
		if len(head) > len("字") && lexicon.AsPerson(head) >= lexicon.Likely && lexicon.AsPlace(tail) >= lexicon.Likely && !strings.ContainsRune("楼馆堂", t.at(a.start)) {
			room = 1.2
		}
	}
	return name, room
}

// codeCost scores the codes that are too short for the lexer to be sure of: CS1021, 20431.
func codeCost(text string) float64 {
	letters, digits := 0, 0
	for _, r := range text {
		switch {
		case notation.IsLatin(r):
			letters++
		case notation.IsDigit(r):
			digits++
		case r != '.' && r != '-':
			return never
		}
	}
	switch {
	case letters >= 3 && digits >= 4 || digits >= 5 && strings.Contains(text, "."):
		return -1.2
	case digits >= 4 || letters >= 2 && digits >= 3:
		return 0.3
	case digits > 0:
		return 1.8
	}
	return never
}

// scoreNumbers scores 1-16, 3-4 or 7 that carry no unit.
func (c *Cell) scoreNumbers(i int, add func(lexicon.Role, float64)) {
	a := c.atoms[i]
	// The number in 体育(2) is most likely part of the name.
	if i > 0 && a.before <= bracketJoint && c.Text.at(a.start-1) == '(' && a.end == a.start+1 && c.atoms[i-1].role == lexicon.NoRole {
		inner := add
		add = func(role lexicon.Role, cost float64) { inner(role, cost+1.5) }
	}
	weeks, periods := a.when.weeks.List, a.when.periods.List
	startsLine := i == 0 || a.before >= unsureJoint && a.before != stopJoint
	// A lone number after the name, in a cell that has its weeks, counts the course's sections.
	section := len(weeks) == 1 && c.namesWeeks && i > 0 && c.atoms[i-1].role == lexicon.NoRole && a.before == stopJoint
	switch {
	case len(weeks) > 1:
		add(lexicon.Weeks, -0.3)
	case section:
		add(lexicon.Ignored, 0.5)
	default:
		add(lexicon.Weeks, 1.4)
	}
	switch consecutive := len(periods) > 0 && periods[len(periods)-1]-periods[0] == len(periods)-1; {
	case !consecutive || len(periods) > 6:
	case startsLine && len(periods) == 1 && strings.ContainsRune(".、)", c.Text.at(a.end)):
		// The number of an item in a list.
		add(lexicon.Periods, slotlessCost+0.3)
	case len(c.Periods) == 0 && (len(periods) > 1 || startsLine) && c.Mode != Remark:
		add(lexicon.Periods, -0.5)
	case i > 0 && a.before < spaceJoint && c.atoms[i-1].when.weeks.List != nil && (a.depth > a.floor || c.Text.at(a.start) == '['):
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

// extent returns the stretch of text of a run of atoms, with the brackets that it opened closed.
func (c *Cell) extent(first, end int) (int, int) {
	return c.Text.balanced(c.atoms[first].start, c.atoms[end-1].end)
}

func (t *Text) balanced(start, stop int) (int, int) {
	open := 0
	for _, r := range t.folded[start:stop] {
		if notation.Closer(r) != 0 {
			open++
		} else if isCloser(r) {
			open--
		}
	}
	// (双语)物理 begins with its bracket.
	if open < 0 && notation.Closer(t.at(start-1)) != 0 {
		start--
	}
	for i := stop; open > 0 && (isCloser(t.at(i)) || t.at(i) == ' '); i++ {
		if t.at(i) != ' ' {
			open, stop = open-1, i+1
		}
	}
	return start, stop
}

// cutCost is the cost of ending a field before atom i.
func (c *Cell) cutCost(i int) float64 {
	a, previous := c.atoms[i], c.atoms[i-1]
	cut := jointCosts[a.before].cut
	if a.role != lexicon.NoRole || previous.role != lexicon.NoRole || a.afterLabel {
		if a.before < gapJoint {
			return 0
		}
		return cut
	}
	if a.before <= wrapJoint && a.bold != previous.bold {
		return 0
	}
	if t := c.Text; a.punctuation.latin {
		if lexicon.IsLinkingWord(string(t.folded[previous.start:previous.end])) || lexicon.IsLinkingWord(string(t.folded[a.start:a.end])) {
			return 3
		}
		if !lexicon.IsEnglishName(string(t.folded[a.start:a.end])) {
			return 0.6
		}
	}
	// A building's short name is no field of its own: 东二-404.
	if t := c.Text; a.before == dashJoint && a.start == previous.end+1 && notation.IsDigit(t.at(a.start)) && !a.numbers {
		if word := string(t.folded[previous.start:previous.end]); max(lexicon.AsPerson(word), lexicon.AsCourse(word)) < lexicon.Likely {
			return 2
		}
	}
	// 法学[1-2]班 is one word.
	if a.before == bracketJoint && a.end == a.start+1 && c.Text.at(a.start) == '班' {
		return 4
	}
	// A mark of the course's kind follows its whole name: 围棋(网络课程)◆.
	if t := c.Text; a.before == bracketJoint && a.depth > a.floor && isCloser(t.at(a.end)) && lexicon.IsMark(t.at(a.end+1)) && i == 1 {
		return 2.5
	}
	if a.before == wrapJoint || a.before == tightJoint {
		// A change of script, or a word that ends a name, suggests that the line was full by chance.
		t := c.Text
		if notation.IsHan(t.at(previous.end-1)) != notation.IsHan(t.at(a.start)) {
			cut *= 0.6
		}
		if lexicon.EndsCourse(string(t.folded[previous.start:previous.end])) && !(c.boldNames && a.bold) {
			cut *= 0.6
		}
	}
	return cut
}
