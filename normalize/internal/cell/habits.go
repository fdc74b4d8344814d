package cell

import (
	"math"

	"kebiao/internal/notation"
	"kebiao/normalize/internal/lexicon"
)

// A punctuation is all that stands between two atoms, in a form that can be counted.
type punctuation struct {
	joint joint
	// opener is the bracket or the mark, such as @, just before the second atom.
	opener rune
	// latin is set between two English words, where a space says little.
	latin bool
}

func (c *Cell) punctuationBefore(i int) punctuation {
	a := c.atoms[i]
	p := punctuation{joint: a.before}
	if r := c.Text.at(a.start - 1); notation.Closer(r) != 0 || r == '@' {
		p.opener = r
	}
	p.latin = i > 0 && a.before == spaceJoint && c.Text.betweenLatinWords(c.atoms[i-1].end, a.start)
	return p
}

// habits is how a file punctuates: what parts its fields, what stands inside
// them, and what each kind of field is wrapped in.
type habits struct {
	uses map[punctuation]*uses
	// wrappers counts the fields of each role by their opener, and fields all of them.
	wrappers map[wrapped]float64
	fields   [lexicon.Note + 1]float64
	// marked counts the joints between a lesson's fields that would show at the end of a line, and blank the others.
	marked, blank float64
	// edges counts the same for each pair of roles.
	edges map[[2]lexicon.Role]*edges
}

// edges counts the joints that are printed, those that are spaces or breaks, and those that are nothing or a wrap.
type edges struct{ marked, blank, hidden int }

// edgeBefore returns the joint before atom i, counting the brackets that are part of weeks or periods.
func (c *Cell) edgeBefore(i int) joint {
	a := &c.atoms[i]
	if isCloser(c.Text.at(a.start-1)) || notation.Closer(c.Text.at(a.start)) != 0 {
		return max(a.before, bracketJoint)
	}
	return a.before
}

func (h *habits) countEdge(from, to lexicon.Role, j joint) {
	e := h.edges[[2]lexicon.Role{from, to}]
	if e == nil {
		e = &edges{}
		h.edges[[2]lexicon.Role{from, to}] = e
	}
	switch {
	case j.shows():
		e.marked++
	case j <= wrapJoint:
		e.hidden++
	default:
		e.blank++
	}
}

// missesMark reports whether nothing parts two fields that the file parts with a mark. Their edge
// is then most likely misplaced, as where a wrap cuts a number and the rest is taken for a week.
func (h *habits) missesMark(c *Cell, before, f *field) bool {
	const usual = 4
	// A label or a parity begins where it does whatever stands before it.
	fixed := c.atoms[f.first].afterLabel || f.role == lexicon.Parity
	if h == nil || c.edgeBefore(f.first) > wrapJoint || fixed || gistOf(before)|gistOf(f) == 0 {
		return false
	}
	e := h.edges[[2]lexicon.Role{before.role, f.role}]
	switch {
	case e == nil || e.blank > 0:
		return false
	case e.marked == 0:
		// These two roles meet nowhere else, so the other fields must tell.
		return e.hidden < usual && c.atoms[f.first].role == lexicon.NoRole && c.atoms[before.first].role == lexicon.NoRole && h.marked >= usual*h.blank
	}
	return e.marked >= usual*max(e.hidden, 1)
}

type wrapped struct {
	role   lexicon.Role
	opener rune
}

// uses counts where one punctuation stood: inside a field, between two, or between two lessons.
type uses struct{ inside, between, opening float64 }

func (h *habits) count(c *Cell) {
	if h.uses == nil {
		h.uses, h.wrappers, h.edges = map[punctuation]*uses{}, map[wrapped]float64{}, map[[2]lexicon.Role]*edges{}
	}
	for n, f := range c.fields {
		if n > 0 && !f.opens {
			h.countEdge(c.fields[n-1].role, f.role, c.edgeBefore(f.first))
		}
		if head := &c.atoms[f.first]; f.role < lexicon.Note && head.role == lexicon.NoRole {
			h.wrappers[wrapped{f.role, head.punctuation.opener}]++
			h.fields[f.role]++
		}
		for i := max(f.first, 1); i < f.end; i++ {
			p := c.atoms[i].punctuation
			if h.uses[p] == nil {
				h.uses[p] = &uses{}
			}
			switch u := h.uses[p]; {
			case i > f.first:
				u.inside++
			case f.opens:
				u.opening++
			case c.edgeBefore(i).shows():
				u.between++
				h.marked++
			default:
				u.between++
				h.blank++
			}
		}
	}
}

// surprise prices a use that was seen n times where the usual one was seen most times.
func surprise(n, most, ceiling float64) float64 {
	const tolerance, weight = 2, 0.6
	if rarity := (most + 1) / (n + 1) / tolerance; rarity > 1 {
		return min(weight*math.Log(rarity), ceiling)
	}
	return 0
}

// joinCost prices the punctuation inside a field, and its wrapping.
func (h *habits) joinCost(c *Cell, f *field) (cost float64) {
	head := &c.atoms[f.first]
	if h == nil || head.role != lexicon.NoRole || f.role > lexicon.Note {
		return 0
	}
	for i := f.first + 1; i < f.end; i++ {
		a := &c.atoms[i]
		// Lists of people and classes have commas whatever the file's habit.
		listed := (f.role == lexicon.Teacher || f.role == lexicon.Classes) && a.before == commaJoint
		if !a.before.told() || listed {
			continue
		}
		if u := h.uses[a.punctuation]; u != nil {
			cost += surprise(u.inside, u.between+u.opening, 1)
		}
	}
	if f.role < lexicon.Note && !head.afterLabel {
		n := h.wrappers[wrapped{f.role, head.punctuation.opener}]
		cost += surprise(n, h.fields[f.role]-n, 1.2)
	}
	return cost
}

// cutCost prices the punctuation before a field, which may open a lesson.
func (h *habits) cutCost(c *Cell, f *field, opens bool) float64 {
	p := c.atoms[f.first].punctuation
	// Where commas or slashes part the fields, a line that ends without one was merely full.
	if h != nil && !opens && c.isGuessedEdge(f.first) {
		return surprise(2*h.blank, h.marked, 1.5)
	}
	if h == nil || f.first == 0 || !p.joint.told() || h.uses[p] == nil {
		return 0
	}
	u := h.uses[p]
	if opens {
		return surprise(u.opening, u.inside, 1)
	}
	return surprise(u.between, max(u.inside, u.opening), 1.5)
}
