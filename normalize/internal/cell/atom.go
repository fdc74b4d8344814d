package cell

import (
	"kebiao/internal/notation"
	"kebiao/normalize/internal/lexicon"
)

// An atom is a word, or a field that the lexer recognized.
type atom struct {
	start, end int
	// role is set for a recognized field, which never joins its neighbours.
	role lexicon.Role
	// labelled is the role that a label gives the field that starts here.
	labelled lexicon.Role
	// afterLabel is set on the first atom after any label.
	afterLabel bool
	// numbers marks a word such as 1-16, which may be weeks, periods or part of a name.
	numbers bool
	bold    bool
	// before is what parts the atom from the one before.
	before joint
	// punctuation is the same in more detail.
	punctuation punctuation
	// depth counts the open brackets. floor is its lowest value since the atom before.
	depth, floor int
	when         when
}

func (a *atom) opensBracket() bool { return a.depth > a.floor }

// when is the value of an atom that says when.
type when struct {
	weeks   notation.Weeks
	periods notation.Periods
	days    []int
	time    notation.TimeRange
	part    string
	// until is set for a range of dates.
	date, until notation.Date
}

// A joint is what stands between two atoms, from the weakest to the strongest.
type joint uint8

const (
	// tightJoint and looseJoint have no separator, only a change that may be a boundary.
	tightJoint joint = iota
	looseJoint
	wrapJoint
	dashJoint
	bracketJoint
	spaceJoint
	colonJoint
	commaJoint
	slashJoint
	unsureJoint
	wideJoint
	lineJoint
	stopJoint
	gapJoint
)

// told reports whether an author chose the joint, as against a line that happened to be full.
func (j joint) told() bool { return j > wrapJoint && j != unsureJoint }

func (j joint) isSpace() bool {
	return j == spaceJoint || j == wideJoint || j.isBreak()
}

// shows reports whether the joint is printed, and so survives wrapping.
func (j joint) shows() bool { return j.told() && !j.isSpace() && j != gapJoint }

func (j joint) isBreak() bool { return j == unsureJoint || j == lineJoint }

// jointCosts says what it costs to read across a joint as one field, to end a
// field there, and to begin another lesson there.
var jointCosts = [...]struct{ join, cut, lesson float64 }{
	tightJoint:   {0, 2.5, 2},
	looseJoint:   {0, 0.6, 2},
	wrapJoint:    {0, 0.9, 1},
	dashJoint:    {0.4, 0, 3},
	bracketJoint: {0.7, 0, 1.5},
	spaceJoint:   {1.1, 0, 1.6},
	colonJoint:   {1, 0, 4},
	commaJoint:   {1.2, 0, 1.3},
	slashJoint:   {1.3, 0, 1.5},
	unsureJoint:  {1.6, 0, 0.8},
	wideJoint:    {2, 0, 1.1},
	lineJoint:    {2.2, 0, 0.8},
	stopJoint:    {4, 0, 0.9},
	gapJoint:     {4, 0.8, -0.8},
}

var seamJoints = [...]joint{runSeam: looseJoint, wrapSeam: wrapJoint, unsureSeam: unsureJoint, lineSeam: lineJoint, gapSeam: gapJoint}
