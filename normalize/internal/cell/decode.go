package cell

import (
	"cmp"
	"math"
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
	// A beam keeps at most beamWidth paths, and none that costs beamDepth more than its best.
	beamWidth, beamDepth = 16, 6
	// narrowMargin is the lead over another reading below which a lesson is in doubt.
	narrowMargin = 0.5
)

// A state is all that the rest of a reading depends on.
type state struct {
	// has is cleared when a second meeting begins; had is not.
	has, had filled
	last     lexicon.Role
	// timed is set once the lesson has a parity, a date or a time, and later on every lesson but the first.
	timed, later bool
	// nameLate is set where the name came after periods.
	nameLate bool
}

func (s *state) take(role lexicon.Role) {
	s.nameLate = s.nameLate || role == lexicon.Name && s.had&hasSlot != 0
	s.has, s.had, s.last = s.has|fills[role], s.had|fills[role]&(hasWeeks|hasSlot), role
	s.timed = s.timed || role == lexicon.Parity || role == lexicon.Time || role == lexicon.Date || role == partOfDay
	if role != lexicon.Name && role != lexicon.Note {
		s.has |= hasDetail
	}
}

// A path is the cheapest reading of the atoms so far that ends in its state.
type path struct {
	state
	cost     float64
	field    *field
	opens    bool
	previous *path
	// gist sums up the names, rooms and times so far, and whose they are. The cheapest reading with
	// another gist costs margin more, and rejoins this one at atom contested.
	gist uint64
	// lessons counts those that have begun.
	lessons   uint64
	margin    float64
	contested int
	// oddness is the part of cost that comes from going against the file's order and punctuation.
	oddness float64
}

// beat notes a dearer reading of the same atoms, up to one at which both end.
// Distrust discounts its lead over one that keeps better to the file's habits.
func (p *path) beat(loser *path, at int, distrust float64) {
	margin, contested := loser.cost-p.cost-distrust*max(p.oddness-loser.oddness, 0), at
	if loser.gist == p.gist {
		margin, contested = margin+loser.margin, loser.contested
	}
	if margin < p.margin {
		p.margin, p.contested = margin, contested
	}
}

// gistOf is what a field adds to a path's gist.
func gistOf(f *field) uint64 {
	if f.role != lexicon.Name && f.role != lexicon.Room && f.role != lexicon.Weeks && f.role != lexicon.Periods {
		return 0
	}
	// A sum over atoms is the same for a room in one piece or in two.
	var sum uint64
	for i := f.first; i < f.end; i++ {
		n := uint64(i+1)*0x9E3779B97F4A7C15 ^ uint64(f.role)*0xC2B2AE3D27D4EB4F
		sum += n * (n >> 29)
	}
	return sum
}

// A decoder finds the cheapest division of a cell into lessons and fields, by a beam search over its atoms.
type decoder struct {
	*knowledge
	*Cell
	order  *fieldOrder
	habits *habits
	// beams holds the paths that end before each atom. Their memory serves for one cell after another.
	beams []beam
}

type beam struct {
	paths    []path
	cheapest float64
	// closing is what it costs each path to end its lesson here and begin another.
	closing [beamWidth]float64
	// untried are the fields that begin here and have yet to be reached, by their ends.
	untried []field
}

func (d *decoder) decode(c *Cell, known *knowledge) []field {
	d.Cell, d.knowledge, d.order, d.habits = c, known, known.orders[c.Style], known.habits[c.Style]
	for len(d.beams) <= len(c.atoms) {
		d.beams = append(d.beams, beam{})
	}
	for i := range len(c.atoms) + 1 {
		d.beams[i] = beam{paths: d.beams[i].paths[:0], cheapest: math.Inf(1)}
	}
	d.beams[0] = beam{paths: append(d.beams[0].paths, path{margin: never})}
	for i := range c.atoms {
		d.narrow(i)
		d.reach(i + 1)
	}
	last := d.beams[len(c.atoms)].paths
	var best *path
	for i := range last {
		p := &last[i]
		ending := d.orderCost(p.last, lexicon.NoRole)
		// A placeholder such as 空 stands for the field that is missing, which keeps to the file's order.
		if p.field == nil || p.field.role != lexicon.Ignored {
			p.oddness += ending
		}
		if p.cost += ending + c.closeCost(p, false); best == nil || p.cost < best.cost {
			best = p
		}
	}
	for i := range last {
		if p := &last[i]; p != best {
			best.beat(p, len(c.atoms)-1, d.order.strictness())
		}
	}
	return d.fieldsOf(best)
}

// reach fills the beam that ends before atom end. The short fields come first: they
// are mostly the cheap ones, and the paths through them rule out the rest.
func (d *decoder) reach(end int) {
	for first := end - 1; first >= max(end-longestField, 0); first-- {
		from := &d.beams[first]
		for ; len(from.paths) > 0 && len(from.untried) > 0 && from.untried[0].end == end; from.untried = from.untried[1:] {
			d.try(from, &from.untried[0])
		}
	}
}

// narrow keeps the best of the paths that end before atom i, and readies them to go on.
func (d *decoder) narrow(i int) {
	b := &d.beams[i]
	b.paths = slices.DeleteFunc(b.paths, func(p path) bool { return p.cost > b.cheapest+beamDepth })
	slices.SortStableFunc(b.paths, func(a, b path) int {
		return cmp.Or(cmp.Compare(a.cost, b.cost), cmp.Compare(a.field.first, b.field.first))
	})
	b.paths, b.untried = b.paths[:min(len(b.paths), beamWidth)], d.options[i]
	for k := range b.paths {
		b.closing[k] = d.closeCost(&b.paths[k], true) + d.openCost(i)
	}
}

// try extends each path of a beam by field f, which begins there.
func (d *decoder) try(from *beam, f *field) {
	to := &d.beams[f.end]
	// Familiarity takes off at most mostFamiliar, and nothing else lowers a cost but a gap.
	if from.paths[0].cost+f.cost-mostFamiliar+jointCosts[gapJoint].lesson > to.cheapest+beamDepth {
		return
	}
	cost, gist, joined := d.cuts[f.first]+f.cost+d.familiarity(f, d.Cell), gistOf(f), d.habits.joinCost(d.Cell, f)
	within, opening := joined+d.habits.cutCost(d.Cell, f, false), joined+d.habits.cutCost(d.Cell, f, true)
	mayOpen := f.first > 0 && d.Mode != Row && f.role != lexicon.Ignored && f.role != lexicon.Skipped
	for k := range from.paths {
		p := &from.paths[k]
		if p.cost+cost+within <= to.cheapest+beamDepth {
			d.extend(p, f, gist, cost, within, f.first == 0)
		}
		if !mayOpen {
			continue
		}
		if cost, oddness := cost+from.closing[k], opening+d.orderCost(p.last, lexicon.NoRole); p.cost+cost+oddness <= to.cheapest+beamDepth {
			d.extend(p, f, gist, cost, oddness, true)
		}
	}
}

// extend adds field f to path p, in a new lesson if opens is set, and keeps the result if it is the cheapest of its state.
func (d *decoder) extend(p *path, f *field, gist uint64, cost, oddness float64, opens bool) {
	to := &d.beams[f.end]
	next := path{state: p.state, field: f, opens: opens, previous: p, lessons: p.lessons, margin: p.margin, contested: p.contested}
	if opens {
		next.state, next.lessons = state{later: p.field != nil}, p.lessons+1
	}
	next.gist = p.gist + gist*next.lessons
	if f.role != lexicon.Ignored {
		repeat, allowed := d.repeatCost(&next, f)
		if !allowed {
			return
		}
		cost, oddness = cost+repeat, oddness+d.orderCost(next.last, f.role)
		next.take(f.role)
	}
	next.cost, next.oddness = p.cost+cost+oddness, p.oddness+oddness
	if next.cost > to.cheapest+beamDepth {
		return
	}
	to.cheapest = min(to.cheapest, next.cost)
	for i := range to.paths {
		if rival := &to.paths[i]; rival.state == next.state {
			if next.cost < rival.cost || next.cost == rival.cost && f.first < rival.field.first {
				*rival, next = next, *rival
			}
			rival.beat(&next, max(min(rival.field.first, next.field.first)-1, 0), d.order.strictness())
			return
		}
	}
	to.paths = append(to.paths, next)
}

// fieldsOf follows a path back to its start.
func (d *decoder) fieldsOf(best *path) []field {
	fields := make([]field, 0, cmp.Or(len(d.fields), len(d.atoms)/2+1))
	for p := best; p != nil && p.field != nil; p = p.previous {
		f := *p.field
		narrow := best.margin < narrowMargin && len(d.atoms) > 1 && f.first <= best.contested && best.contested < f.end
		f.opens, f.contested = p.opens, narrow || d.isSuspect(p)
		fields = append(fields, f)
	}
	slices.Reverse(fields)
	return fields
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
	head := &c.atoms[f.first]
	switch {
	case bit == hasName:
		// A row of a list cannot begin another lesson, so it must be able to take a second name.
		return namelessCost, c.Mode == Row && head.role == lexicon.Name
	case bit == hasRoom && p.has&hasSlot != 0 && f.end < len(c.atoms) && c.atoms[f.end].role == lexicon.Day:
		// Each meeting begins with its room.
		p.has = p.has&(hasName|hasDetail) | hasRoom
		return meetingCost, true
	case bit == hasTeacher || bit == hasRoom || bit == hasClasses:
		return repeatCost, true
	}
	p.has &= hasName | hasDetail
	// A course's meetings all stand on one side of its name.
	if head.role == lexicon.NoRole || p.nameLate && c.Mode == Prose && head.before >= lineJoint {
		return meetingCost + repeatCost, true
	}
	return meetingCost, true
}

// closeCost prices the end of a lesson by what it lacks.
func (c *Cell) closeCost(p *path, anotherFollows bool) (cost float64) {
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
	a := &c.atoms[i]
	cost := jointCosts[a.before].lesson
	if a.role == lexicon.Parity && c.Text.at(a.end) == ':' {
		return 0
	}
	if a.floor > 0 {
		cost += 2
	}
	return cost
}
