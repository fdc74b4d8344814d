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
	beamWidth   = 24
)

// A state is all that the rest of a reading depends on.
type state struct {
	// has is cleared when a second meeting begins; had is not.
	has, had filled
	last     lexicon.Role
	// timed is set once the lesson has a parity or a time, and later on every lesson but the first.
	timed, later bool
}

// A path is the cheapest reading of the atoms so far that ends in its state.
type path struct {
	state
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
	next := path{state: p.state, field: f, opens: opens, previous: p}
	if opens {
		next.state = state{later: p.field != nil}
	}
	if f.role != lexicon.Ignored {
		repeat, allowed := c.repeatCost(&next, f)
		if !allowed {
			return
		}
		cost += repeat + order.cost(next.last, f.role)
		next.has, next.had, next.last = next.has|fills[f.role], next.had|fills[f.role]&(hasWeeks|hasSlot), f.role
		next.timed = next.timed || f.role == lexicon.Parity || f.role == lexicon.Time || f.role == partOfDay
		if f.role != lexicon.Name && f.role != lexicon.Note {
			next.has |= hasDetail
		}
	}
	next.cost = p.cost + cost
	for _, rival := range *beam {
		if rival.state == next.state {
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
	if f.role == lexicon.Exam {
		p.has &^= hasRoom
	}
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
		// A cell may hold nothing but a room or a class.
		if !anotherFollows && len(c.atoms) < 3 && !p.later {
			cost -= 1.6
		}
	}
	complete := p.timed || p.had&hasWeeks != 0
	if c.Mode == Prose {
		if !p.timed && p.had&hasSlot == 0 {
			cost += slotlessCost
		}
		return cost
	}
	switch {
	case c.namesWeeks && !complete:
		cost += weeklessCost
	case p.has&hasDetail == 0 && (anotherFollows || p.later):
		cost += bareNameCost / 2
	}
	return cost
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
