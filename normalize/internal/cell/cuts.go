package cell

import (
	"slices"
	"strings"
	"unicode"

	"kebiao/internal/notation"
	"kebiao/normalize/internal/lexicon"
)

// This file prices the places at which a field ends, or fails to.

// cutCost is the cost of ending a field before atom i.
func (c *Cell) cutCost(i int) float64 {
	a, previous := &c.atoms[i], &c.atoms[i-1]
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
	t := c.Text
	left, right := func() string { return string(t.folded[previous.start:previous.end]) }, func() string { return string(t.folded[a.start:a.end]) }
	switch {
	case a.punctuation.latin && (lexicon.IsLinkingWord(left()) || lexicon.IsLinkingWord(right())):
		return 3
	case a.punctuation.latin && !lexicon.IsEnglishName(right()):
		// Among Chinese fields, English words in a row are one name.
		endsPerson := lexicon.IsEnglishName(left()) || i > 1 && lexicon.IsEnglishName(c.traitsOf(i-2, i-1).text)
		if slices.ContainsFunc(t.folded, notation.IsHan) && lexicon.AsPlace(right()) == lexicon.Unlike && !endsPerson {
			return 1.6
		}
		return 0.6
	case a.before == dashJoint && a.start == previous.end+1 && notation.IsDigit(t.at(a.start)) && !a.numbers:
		// A building's short name is no field of its own: 东二-404.
		if word := c.glossary.of(left()); word.place >= lexicon.Likely {
			return 4
		} else if max(word.people, word.course) < lexicon.Likely {
			return 2
		}
	case c.numbersBuilding(i):
		return 2
	case t.at(a.start-1) == '、' && c.followsPerson(i) && c.glossary.of(right()).people >= lexicon.Likely:
		// This mark lists things of one kind.
		return 2
	case a.before == bracketJoint && a.opensBracket() && a.start == previous.end+1 && (c.glossary.of(left()).place == lexicon.Certain || previous.before == wrapJoint && t.at(a.start-1) == '(' && !strings.ContainsFunc(right(), notation.IsDigit) && t.hanAt(a.start) && t.digitsAround(previous.end) >= len("101")) && a.end-a.start > 1 && lexicon.DescribesPlace(t.upToCloser(a.start)):
		// 东楼416(多媒体) is one room.
		return 2
	case c.continuesLabelledName(i):
		// Where the name has a label, the next field would have one too.
		return 2
	case a.before == bracketJoint && right() == "班":
		// 法学[1-2]班 is one word.
		return hopelessCost
	case a.before == bracketJoint && i == 1 && a.opensBracket() && isCloser(t.at(a.end)) && lexicon.IsMark(t.at(a.end+1)):
		// A mark of the course's kind follows its whole name: 围棋(网络课程)◆.
		return 2.5
	case a.before == wrapJoint && notation.IsDigit(t.at(a.start-1)) && strings.ContainsRune("级届号", t.at(a.start)):
		// A number keeps its unit: 2024↩级.
		return 4
	case a.before == wrapJoint && lexicon.EndsCourse(string(t.folded[a.start-1:a.start+1])) && !lexicon.EndsCourse(left()) && lexicon.AsPerson(left()) < lexicon.Likely:
		// A word goes on over the wrap: 西方音↩乐史.
		return 3
	case a.before == wrapJoint || a.before == tightJoint:
		// A change of script, or a word that ends a name, suggests that the line was full by chance.
		if notation.IsHan(t.at(previous.end-1)) != notation.IsHan(t.at(a.start)) {
			cut *= 0.6
		}
		if lexicon.EndsCourse(left()) && (!c.boldNames || !a.bold) {
			cut *= 0.6
		}
	}
	return cut
}

// upToCloser returns the few characters from i to the next closing bracket, over any wrap.
func (t *Text) upToCloser(i int) string {
	const longest = 10
	end := i
	for end < min(t.Len(), i+longest) && !isCloser(t.folded[end]) {
		end++
	}
	return string(t.folded[i:end])
}

// asideCost keeps a name from taking in the teacher or the room that follows it in brackets, or an English teacher.
func (c *Cell) asideCost(f field) float64 {
	for i := f.first + 1; i < f.end; i++ {
		if a := &c.atoms[i]; notation.IsLatin(c.Text.folded[a.start]) && lexicon.IsEnglishName(string(c.Text.folded[a.start:a.end])) {
			return 2
		} else if a.opensBracket() && a.floor == c.atoms[f.first].depth {
			text := c.Text.slice(c.Text.folded, a.start, c.atoms[f.end-1].end, "")
			aside := c.glossary.of(text)
			if len(text) > len("字") && aside.people >= lexicon.Likely || aside.place >= lexicon.Likely && lexicon.IsRoom(text) {
				return 2
			}
		}
	}
	return 0
}

// roomAsideCost keeps a room from taking in a teacher or a remark that follows it in brackets.
func (c *Cell) roomAsideCost(f field) float64 {
	for i := f.first + 1; i < f.end; i++ {
		a := &c.atoms[i]
		if !a.opensBracket() || a.floor != c.atoms[f.first].depth {
			continue
		}
		text := c.Text.slice(c.Text.folded, a.start, c.atoms[f.end-1].end, "")
		// A whole room in brackets needs no course or teacher before it.
		if head := c.traitsOf(f.first, i); head.place == lexicon.Unlike && max(head.course, head.people) >= lexicon.Likely && lexicon.IsRoom(text) {
			return 2
		}
		if lexicon.DescribesPlace(text) || !notation.IsHan(c.Text.at(a.start)) {
			continue
		}
		if aside := c.glossary.of(text); aside.remark || aside.people >= lexicon.Likely {
			return 5
		}
		if a.before.isBreak() {
			return 2.5
		}
	}
	return 0
}

// tailCost keeps a word that is no place from being swallowed by the room number before it.
func (c *Cell) tailCost(f field) float64 {
	for i := f.first + 1; i < f.end; i++ {
		a := &c.atoms[i]
		if a.before < spaceJoint && a.before != wrapJoint || a.depth != c.atoms[f.first].depth || !notation.IsDigit(c.Text.at(c.atoms[i-1].end-1)) || notation.IsDigit(c.Text.at(a.start)) {
			continue
		}
		// After a break that may be a wrap, what says more of the room may stay.
		tail := string(c.Text.folded[a.start:c.atoms[f.end-1].end])
		if lexicon.AsPlace(tail) < lexicon.Likely && (a.before.told() || len(tail) > len("字") && !lexicon.DescribesPlace(tail)) {
			return unsureCost + 0.5
		}
	}
	return 0
}

// swallowCosts price reading across a wrap or a space where the text on one side of it
// is a whole field: a teacher or a room after a name, or a teacher, a class or a course before a room.
func (c *Cell) swallowCosts(f field) (name, room float64) {
	for i := f.first + 1; i < f.end; i++ {
		a := &c.atoms[i]
		spaced := a.before == spaceJoint || a.before == wideJoint
		if (spaced || a.before == lineJoint) && f.end == f.first+2 && lexicon.AreTwoSubjects(c.traitsOf(f.first, i).text+c.traitsOf(i, f.end).text) {
			name = 4
		}
		if (spaced || a.before == lineJoint) && lexicon.Words("学院 教研室").Ends(c.traitsOf(i, f.end).text) {
			name = 4
		}
		if (spaced || a.before == looseJoint) && c.traitsOf(f.first, i).classes >= lexicon.Likely && c.traitsOf(i, f.end).course >= lexicon.Likely {
			name, room = max(name, 2), max(room, 2)
		}
		if a.before != wrapJoint && a.before != unsureJoint && !spaced || c.boldNames && a.bold {
			continue
		}
		head, tail := c.traitsOf(f.first, i), c.traitsOf(i, f.end)
		isPerson := len(head.text) > len("字") && head.people >= lexicon.Likely
		if spaced {
			if isPerson && tail.place == lexicon.Certain && (a.before == wideJoint || c.Text.hanAt(a.start)) {
				room = 2
			}
			if head.place >= lexicon.Likely && len(head.text) > len("教室") && tail.course == lexicon.Certain {
				name = max(name, 2)
			}
			continue
		}
		if tail.people >= lexicon.Likely && len(tail.text) > len("字") {
			name = 0.7 * float64(tail.people-1)
			if f.end < len(c.atoms) && c.followsPerson(f.end) && c.traitsOf(f.end, f.end+1).people >= lexicon.Likely {
				name = 2
			}
		}
		if isPerson && (c.followsPerson(f.first) || c.atoms[f.first].before == commaJoint && notation.IsLatin(c.Text.at(c.atoms[f.first].start-2))) {
			name = max(name, 2)
		}
		if max(head.people, tail.people) == lexicon.Certain || lexicon.IsTitle(head.text) && f.first > 0 {
			name = 4
		}
		if tail.classes == lexicon.Certain && len(tail.text) > len("12班") {
			name = max(name, 2)
		}
		if (tail.place >= lexicon.Likely || tail.numberedClass) && len(tail.text) >= len("东406") && head.course >= lexicon.Possible && len(head.text) > len("字字字") {
			name = max(name, 1.4)
		}
		if head.place >= lexicon.Likely && tail.people >= lexicon.Likely && tail.place == lexicon.Unlike && len(tail.text) > len("字") {
			room = 2
		}
		if tail.place < lexicon.Likely || strings.ContainsRune("楼馆堂", c.Text.at(a.start)) {
			continue
		}
		wholeCourse := head.course == lexicon.Certain && head.place == lexicon.Unlike && len(head.text) > len("计算机")
		switch {
		case isPerson && c.followsPerson(f.first):
			room = 3
		case isPerson:
			room = 1.2 * float64(head.people-1)
		case head.people == lexicon.Possible && c.atoms[f.first].punctuation.latin, lexicon.IsTitle(head.text):
			// This is a surname or a title, and the rest of the name stands before it.
			room = 2
		case (head.numberedClass || head.classes == lexicon.Certain) && c.Text.at(a.start) > unicode.MaxASCII:
			room = 2
		case wholeCourse && (tail.place == lexicon.Certain || len(tail.text) > len("实验室")):
			room = 1.2
		}
	}
	return name, room
}

// followsPerson reports whether atom i goes on with a list of people.
func (c *Cell) followsPerson(i int) bool {
	return i > 0 && c.atoms[i].before == commaJoint && lexicon.AsPerson(string(c.Text.folded[c.atoms[i-1].start:c.atoms[i-1].end])) >= lexicon.Likely
}

// continuesLabelledName reports whether nothing but wraps stands between a labelled name and atom i.
func (c *Cell) continuesLabelledName(i int) bool {
	for back := 0; i > 0 && back < longestField && c.atoms[i].before <= wrapJoint; back++ {
		if i--; c.atoms[i].labelled == lexicon.Name {
			return true
		}
	}
	return false
}

// cutsList reports whether a field of weeks stops at a comma that a later week follows.
func (c *Cell) cutsList(f *field) bool {
	t, a := c.Text, &c.atoms[f.end-1]
	weeks := a.when.weeks.List
	if f.role != lexicon.Weeks || len(weeks) == 0 || !notation.IsDigit(t.at(a.end-1)) || !strings.ContainsRune(",、", t.at(a.end)) || c.atoms[f.end].role != lexicon.NoRole {
		return false
	}
	next := t.numberAt(a.end + 1)
	return next > weeks[len(weeks)-1] && next <= notation.MaxWeek
}

// isGuessedEdge reports whether only a wrap stands between two plain words before atom i.
func (c *Cell) isGuessedEdge(i int) bool {
	return i > 0 && i < len(c.atoms) && c.atoms[i].before == wrapJoint && !c.atoms[i].afterLabel && c.atoms[i].role == lexicon.NoRole && c.atoms[i-1].role == lexicon.NoRole
}

// lostStart reports whether atom i is glued to a labelled value that runs over a wrap, and so may have begun at that wrap.
func (c *Cell) lostStart(i int) bool {
	last := &c.atoms[i-1]
	return last.afterLabel && last.role != lexicon.NoRole && c.edgeBefore(i) < wrapJoint &&
		slices.ContainsFunc(c.Text.glyphs[last.start+1:last.end], func(g glyph) bool { return g.before >= wrapSeam })
}
