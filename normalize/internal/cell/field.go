package cell

import (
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

func (f field) readsAs(other field) bool {
	return f.end == other.end && f.role == other.role && f.opens == other.opens && f.cost == other.cost
}

const (
	// styleCost is for going against the bold type that marks names in a cell.
	styleCost = 2.5
	// latinSpaceCost is for joining two English words, which need their space.
	latinSpaceCost = 0.1
	// longestField bounds the atoms of one field.
	longestField = 14
)

// joins sums what it costs to read across the joints inside a field.
type joins struct {
	all float64
	// list leaves out the separators, of which lists of people and classes are made.
	list float64
	// loose counts only wide spaces and breaks, which even a remark does not cross freely.
	loose float64
}

// candidates lists every field that the atoms from first on could form.
func (c *Cell) candidates(first int) []field {
	head := &c.atoms[first]
	if head.role != lexicon.NoRole {
		start, end := c.extent(first, first+1)
		return []field{{first: first, end: first + 1, role: head.role, key: lexicon.Key(string(c.Text.folded[start:end]))}}
	}
	s := scorer{Cell: c, head: head, fields: make([]field, 0, 8)}
	for end := first + 1; end <= min(len(c.atoms), first+longestField); end++ {
		if end > first+1 && !c.join(&s.joins, first, end-1) {
			break
		}
		insideBrackets := end < len(c.atoms) && c.atoms[end].floor > head.depth && c.atoms[end-1].depth > head.depth
		if !insideBrackets {
			s.score(first, end)
		}
	}
	if len(s.fields) == 0 {
		return []field{{first: first, end: first + 1, role: lexicon.Note, cost: noteCost}}
	}
	return s.fields
}

// join adds atom i to the field that begins at first. It reports whether a field can reach that far.
func (c *Cell) join(sum *joins, first, i int) bool {
	head, previous, a := &c.atoms[first], &c.atoms[i-1], &c.atoms[i]
	// 1-16 is rarely part of a name or a room, and never its start.
	startsWithList := i == first+1 && previous.numbers && (len(previous.when.weeks.List) > 1 || a.before == commaJoint)
	if a.role != lexicon.NoRole || a.afterLabel || a.floor < head.depth || startsWithList {
		return false
	}
	cost := jointCosts[a.before].join
	if a.punctuation.latin {
		cost = latinSpaceCost
	}
	if c.numbersBuilding(i) {
		cost = 0
	}
	if a.numbers && len(a.when.weeks.List) > 1 {
		cost += 2
	}
	if a.bold != head.bold {
		cost += styleCost
	}
	// A bracket is joined once, not again for the space or the break before it.
	if a.opensBracket() && (a.before == spaceJoint || a.before.isBreak()) {
		cost = min(cost, 1.3)
	}
	separates := a.before == commaJoint || a.before == slashJoint || a.before == spaceJoint || a.before == stopJoint && c.Text.at(a.start-1) == ';'
	if !separates && !a.opensBracket() {
		sum.list += cost
	}
	if a.before >= wideJoint {
		sum.loose += cost
	}
	sum.all += cost
	return min(sum.list, sum.loose) <= 6
}

// numbersBuilding reports whether atom i is a room's number after its building or the word for it: 思源楼, SY308 or Room 301.
func (c *Cell) numbersBuilding(i int) bool {
	t, a := c.Text, &c.atoms[i]
	if previous := &c.atoms[i-1]; a.before == spaceJoint && previous.end-previous.start == len("Room") && strings.EqualFold(string(t.folded[previous.start:previous.end]), "room") {
		return true
	}
	return (a.before == commaJoint || a.before == spaceJoint || a.before.isBreak()) && strings.ContainsRune("楼教", t.at(c.atoms[i-1].end-1)) && !a.numbers && a.end-a.start < 8 && isAlphanumeric(t.at(a.start)) && notation.IsDigit(t.at(a.end-1))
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
