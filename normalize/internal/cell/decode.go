package cell

import (
	"cmp"
	"slices"

	"kebiao/normalize/internal/lexicon"
)

// filled is the set of things that the lesson being read already has.
type filled uint8

const (
	hasName filled = 1 << iota
	hasTeacher
	hasRoom
	hasWeeks
	hasSlot
	hasDay
	hasClasses
	// hasDetail is set by any field but the name.
	hasDetail
)

var fills = [lexicon.Roles]filled{
	lexicon.Name: hasName, lexicon.Teacher: hasTeacher, lexicon.Room: hasRoom, lexicon.Classes: hasClasses,
	lexicon.Weeks: hasWeeks, lexicon.Periods: hasSlot, lexicon.Day: hasDay, lexicon.Date: hasDay,
}

const (
	namelessCost = 5
	// bareNameCost is for a name with no detail beside another lesson: more often one name on two lines.
	bareNameCost = 3.5
	// weeklessCost is for a lesson with no weeks in a cell that has some.
	weeklessCost = 3
	slotlessCost = 1.4
	// repeatCost is for a second teacher or room, and meetingCost for a second time of one course.
	repeatCost  = 1.7
	meetingCost = 1
	beamWidth   = 16
)

// A path is the cheapest reading of the atoms so far that ends in its state.
type path struct {
	has  filled
	last lexicon.Role
	// timed is set once the lesson has a parity or a time, which a second one does not repeat.
	timed    bool
	cost     float64
	field    *field
	opens    bool
	previous *path
}

// decode finds the cheapest division of the cell into lessons and fields.
func (c *Cell) decode(k *knowledge) {
	order := k.orders[c.Style]
	beams := make([][]*path, len(c.atoms)+1)
	beams[0] = []*path{{}}
	for i := range c.atoms {
		beam := beams[i]
		slices.SortStableFunc(beam, func(a, b *path) int { return cmp.Compare(a.cost, b.cost) })
		beam = beam[:min(len(beam), beamWidth)]
		cut := 0.0
		if i > 0 {
			cut = c.cutCost(i)
		}
		for j := range c.options[i] {
			f := &c.options[i][j]
			cost := cut + f.cost + k.familiarity(f, c)
			for _, p := range beam {
				c.extend(&beams[f.end], p, f, cost, i == 0, order)
				if i > 0 && c.Mode != Row && f.role != lexicon.Ignored {
					c.extend(&beams[f.end], p, f, cost+c.closeCost(p, order, true)+c.openCost(i), true, order)
				}
			}
		}
		beams[i] = nil
	}
	var best *path
	for _, p := range beams[len(c.atoms)] {
		if p.cost += c.closeCost(p, order, false); best == nil || p.cost < best.cost {
			best = p
		}
	}
	c.fields = c.fields[:0]
	for p := best; p != nil && p.field != nil; p = p.previous {
		f := *p.field
		f.opens = p.opens
		c.fields = append(c.fields, f)
	}
	slices.Reverse(c.fields)
}

// extend adds field f to path p, in a new lesson if opens is set, and keeps the result if it is the cheapest of its state.
func (c *Cell) extend(beam *[]*path, p *path, f *field, cost float64, opens bool, order *fieldOrder) {
	next := path{has: p.has, last: p.last, timed: p.timed, field: f, opens: opens, previous: p}
	if opens {
		next.has, next.last, next.timed = 0, lexicon.NoRole, false
	}
	if f.role != lexicon.Ignored {
		repeat, allowed := c.repeatCost(&next, f)
		if !allowed {
			return
		}
		cost += repeat + order.cost(next.last, f.role)
		next.has, next.last = next.has|fills[f.role], f.role
		next.timed = next.timed || f.role == lexicon.Parity || f.role == lexicon.Time || f.role == partOfDay
		if f.role != lexicon.Name && f.role != lexicon.Note {
			next.has |= hasDetail
		}
	}
	next.cost = p.cost + cost
	for _, rival := range *beam {
		if rival.has == next.has && rival.last == next.last && rival.timed == next.timed {
			if next.cost < rival.cost {
				*rival = next
			}
			return
		}
	}
	kept := next
	*beam = append(*beam, &kept)
}

// repeatCost prices a role that the lesson already has. A second time begins
// another meeting, which may have a room and a teacher of its own.
func (c *Cell) repeatCost(p *path, f *field) (cost float64, allowed bool) {
	bit := fills[f.role]
	if p.has&bit == 0 {
		if f.role == lexicon.Parity && p.timed && p.last != lexicon.Weeks {
			p.has &^= hasTeacher | hasRoom
			return meetingCost, true
		}
		return 0, true
	}
	head := c.atoms[f.first]
	switch {
	case bit == hasName:
		// A row of a list cannot begin another lesson, so it must be able to take a second name.
		return namelessCost, c.Mode == Row && head.role == lexicon.Name
	case bit == hasTeacher || bit == hasRoom || bit == hasClasses:
		return repeatCost, true
	}
	p.has &= hasName | hasDetail
	if head.role == lexicon.NoRole {
		return meetingCost + repeatCost, true
	}
	return meetingCost, true
}

// closeCost prices the end of a lesson by what it lacks.
func (c *Cell) closeCost(p *path, order *fieldOrder, anotherFollows bool) float64 {
	cost := order.cost(p.last, lexicon.NoRole)
	if p.last == lexicon.NoRole {
		return 0
	}
	if p.has&hasName == 0 {
		cost += namelessCost
	}
	complete := p.timed || p.has&hasWeeks != 0 || p.lessonHas(lexicon.Weeks)
	if c.Mode == Prose {
		if !p.timed && p.has&hasSlot == 0 && !p.lessonHas(lexicon.Periods) {
			cost += slotlessCost
		}
		return cost
	}
	switch {
	case c.namesWeeks && !complete:
		cost += weeklessCost
	case p.has&hasDetail == 0 && (anotherFollows || p.lessonStart().field.first > 0):
		cost += bareNameCost / 2
	}
	return cost
}

// lessonStart returns the step at which the path's last lesson began.
func (p *path) lessonStart() *path {
	for steps := 0; !p.opens && steps < 64; steps++ {
		p = p.previous
	}
	return p
}

// lessonHas looks for a role that a second meeting has cleared from the state.
func (p *path) lessonHas(role lexicon.Role) bool {
	for start := p.lessonStart(); p != start.previous; p = p.previous {
		if p.field.role == role {
			return true
		}
	}
	return false
}

// openCost is the cost of beginning a lesson at atom i.
func (c *Cell) openCost(i int) float64 {
	a := c.atoms[i]
	cost := jointCosts[a.before].lesson
	if a.floor > 0 {
		cost += 2
	}
	return cost
}
