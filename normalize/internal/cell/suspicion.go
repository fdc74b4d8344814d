package cell

import (
	"slices"
	"strings"

	"kebiao/internal/notation"
	"kebiao/normalize/internal/lexicon"
)

// This file finds the fields that are in doubt though no other reading came close.

// isSuspect asks all of the questions in this file of a path's last field.
func (d *decoder) isSuspect(p *path) bool {
	f := p.field
	return d.beginsOddly(p) || d.stopsShort(f) || d.joinsOddly(f) || d.isStrayNumber(f) || d.leavesItsColumn(f) ||
		d.partsNumberOddly(p.previous.field, f) || d.joinsNumberOddly(f) || d.mixesStyles(f)
}

// beginsOddly reports whether a path's last field begins where it hardly should, though no rival came close.
func (d *decoder) beginsOddly(p *path) bool {
	f, before := p.field, p.previous.field
	switch {
	case before == nil:
		return false
	case d.cutsList(before), f.role == lexicon.Name && d.lostStart(f.first), d.hangsBetweenMeetings(before, f):
		return true
	case f.role == lexicon.Code && before.role == lexicon.Name && d.edgeBefore(f.first) < wrapJoint && d.wrapsAfterOneDigit(f.first):
		// That digit may end the name: 俄语2↩10608982.
		return true
	case f.role == lexicon.Room && d.isGuessedEdge(f.first) && before.role == lexicon.Teacher && strings.Trim(f.key, "0123456789") == "":
		// What is above may be the building: 文渊↩612.
		return !d.seen(word{f.pattern, lexicon.Room}, d.Cell) && !d.seen(word{before.key, lexicon.Teacher}, d.Cell)
	case p.opens:
		return false
	}
	// A name that looks like none should stand where the file's names do.
	misplaced := f.role == lexicon.Name && f.cost > 0 && d.order != nil && d.orderCost(p.previous.last, f.role) > narrowMargin
	return misplaced || d.habits.missesMark(d.Cell, before, f)
}

func (c *Cell) wrapsAfterOneDigit(i int) bool {
	a := &c.atoms[i]
	return a.end > a.start+1 && notation.IsDigit(c.Text.at(a.start)) && c.Text.glyphs[a.start+1].before == wrapSeam
}

// hangsBetweenMeetings reports whether a parity begins a printed line, after one meeting's periods or room and before the next one's day.
func (c *Cell) hangsBetweenMeetings(before, f *field) bool {
	if f.role != lexicon.Parity || before.role != lexicon.Periods && before.role != lexicon.Room || f.end == len(c.atoms) {
		return false
	}
	next := &c.atoms[f.end]
	return c.Text.glyphs[c.atoms[f.first].start].before == wrapSeam && next.role == lexicon.Day && next.before <= spaceJoint
}

// isBareNumber reports whether a field is a number with no unit and no label.
func (c *Cell) isBareNumber(f *field) bool {
	a := &c.atoms[f.first]
	return f.end == f.first+1 && (a.numbers || a.role == lexicon.Credits && !a.afterLabel && notation.IsDigit(c.Text.at(a.end-1)))
}

// isStrayNumber reports whether such a number was taken for periods or credits, or was dropped,
// in a grid that has no habit of that. It may as well end the name, be the room or, after a grade, a class.
func (d *decoder) isStrayNumber(f *field) bool {
	const rare = 4
	if d.Mode != Grid || len(d.Periods) == 0 || f.first == 0 || d.cells < 3 || !d.isBareNumber(f) || rare*(d.bare[f.role]-1) >= d.cells {
		return false
	}
	afterGrade := lexicon.IsGrade(d.traitsOf(f.first-1, f.first).text)
	return f.role == lexicon.Periods || f.role == lexicon.Ignored || f.role == lexicon.Weeks && afterGrade ||
		f.role == lexicon.Credits && d.atoms[f.first].before == spaceJoint && notation.IsLatin(d.Text.at(d.atoms[f.first].start-2))
}

// leavesItsColumn reports whether a column of one kind of time gave another: a day among the weeks, or unmarked periods among the days.
func (c *Cell) leavesItsColumn(f *field) bool {
	column := c.Text.glyphs[c.atoms[f.first].start].field
	if column != lexicon.Weeks && column != lexicon.Day && column != lexicon.Periods || f.role == column {
		return false
	}
	return c.isBareNumber(f) && saysWhen(f.role) || column == lexicon.Weeks && f.role == lexicon.Day && slices.ContainsFunc(c.atoms, func(a atom) bool {
		return a.role == lexicon.Day && c.Text.glyphs[a.start].field != column
	})
}

// mixesStyles reports whether a name is only partly bold, where bold marks the names.
func (c *Cell) mixesStyles(f *field) bool {
	return f.role == lexicon.Name && c.boldNames && slices.ContainsFunc(c.atoms[f.first:f.end], func(a atom) bool { return a.bold != c.atoms[f.first].bold && a.before >= wrapJoint })
}

// stopsShort reports whether a name or a room runs straight on, in the text, into a longer one that another cell has.
func (d *decoder) stopsShort(f *field) bool {
	if f.role != lexicon.Name && f.role != lexicon.Room || f.end == len(d.atoms) || d.atoms[f.end].before > bracketJoint || d.atoms[f.end].afterLabel {
		return false
	}
	const reach = 12
	t := d.Text
	start, stop := d.extent(f.first, f.end)
	at, _ := slices.BinarySearchFunc(d.sorted, word{f.key, f.role}, word.compare)
	for _, longer := range d.sorted[at:min(at+reach, len(d.sorted))] {
		if longer.role != f.role || !strings.HasPrefix(longer.key, f.key) {
			break
		}
		if longer.key == f.key || !d.seen(longer, d.Cell) {
			continue
		}
		for end := stop + 1; end <= min(t.Len(), stop+reach); end++ {
			// The longer one must end where a word may: 体育 before 1-16周 is not 体育1.
			inWord := t.hanAt(end) || isAlphanumeric(t.at(end)) && t.glyphs[end].before < wrapSeam || t.at(end) == '-'
			if !inWord && lexicon.Key(string(t.folded[start:end])) == longer.key {
				return true
			}
		}
	}
	return false
}

// joinsOddly reports whether a name or a room takes in what may be another field. On one side of a wrap that
// is a teacher whom another cell has, or a whole room or class. Where spaces part the fields, it is a last word like a name.
func (d *decoder) joinsOddly(f *field) bool {
	if f.role != lexicon.Name && f.role != lexicon.Room {
		return false
	}
	const usual = 4
	teaches := func(t *traits) bool { return len(t.text) > len("字") && d.seen(word{t.key, lexicon.Teacher}, d.Cell) }
	for i := f.first + 1; i < f.end; i++ {
		switch a := &d.atoms[i]; {
		case a.before == wrapJoint || a.before == unsureJoint:
			head, tail := d.traitsOf(f.first, i), d.traitsOf(i, f.end)
			if f.role == lexicon.Name && (isRoomAndCourse(head, tail) || isCourseAndPerson(head, tail)) || f.role == lexicon.Room && head.numberedClass && tail.place == lexicon.Certain || teaches(head) || teaches(tail) {
				return true
			}
		case a.before == spaceJoint && f.role == lexicon.Name && d.habits != nil && notation.IsHan(d.Text.at(a.start)):
			if u := d.habits.uses[a.punctuation]; u != nil && u.between >= usual*max(u.inside, 1) && d.traitsOf(i, f.end).people >= lexicon.Possible {
				return true
			}
		}
	}
	return false
}

// isRoomAndCourse tells 物理实验室 above 石油地质 from the one name 实验室安全.
func isRoomAndCourse(head, tail *traits) bool {
	long := len(head.text) > len("实验室") && len(tail.text) > len("安全") && strings.HasSuffix(head.text, "室")
	return head.place >= lexicon.Likely && (long || lexicon.IsSubject(tail.text))
}

// isCourseAndPerson reports whether a whole name stands above a person whose own has a word of courses in it: 史学浩.
func isCourseAndPerson(head, tail *traits) bool {
	return head.course == lexicon.Certain && tail.course == lexicon.Likely && len(tail.text) == len("史学浩") && tail.people == lexicon.Possible && lexicon.EndsWithPossibleName("("+tail.text+")")
}
