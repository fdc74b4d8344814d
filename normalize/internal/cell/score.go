package cell

import (
	"slices"
	"strings"

	"kebiao/internal/notation"
	"kebiao/normalize/internal/lexicon"
)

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
	// hopelessCost is the cost at which a role is not worth trying.
	hopelessCost = 9
)

// A scorer prices each role for the runs of atoms that begin at one head.
type scorer struct {
	*Cell
	head   *atom
	joins  joins
	fields []field

	// These describe the run that is being scored.
	run field
	*traits
}

func (s *scorer) add(role lexicon.Role, cost float64) {
	if s.boldNames && s.head.bold != (role == lexicon.Name) && s.head.labelled == lexicon.NoRole {
		cost += styleCost
	}
	f := s.run
	if f.role, f.cost = role, cost+s.Legend.cost(role); f.cost >= hopelessCost {
		return
	}
	if role == lexicon.Room || role == lexicon.Classes {
		f.pattern = patternOf(f.key)
	}
	s.fields = append(s.fields, f)
}

func (s *scorer) score(first, end int) {
	s.traits = s.traitsOf(first, end)
	s.run = field{first: first, end: end, key: s.key}
	j := s.joins
	if s.beginsName() {
		j.all += 4
	}
	// 中文 is noise beside a course, and a course alone.
	if s.keyword != lexicon.NoRole && (len(s.atoms) > 1 || s.keyword != lexicon.Ignored || s.course < lexicon.Likely) {
		s.add(s.keyword, j.all-1.5)
	}
	switch label := s.head.labelled; {
	case label == lexicon.Teacher || label == lexicon.Assistant:
		// The label vouches for one odd word, not for a run of them.
		s.add(label, j.list+min(teacherCosts[s.people], float64(end-first)))
	case label == lexicon.Room:
		s.add(label, j.all/2-1+s.tailCost(s.run)/2)
	case label != lexicon.NoRole:
		s.add(label, j.all/2-1)
	case s.head.numbers && end == first+1:
		s.scoreNumbers(first)
	default:
		if s.blank && s.place == lexicon.Unlike {
			s.add(lexicon.Ignored, 0)
		}
		inName, inRoom := s.swallowCosts(s.run)
		s.scoreName(j.all + inName)
		s.scoreTeacher(j)
		s.scorePlace(j.all, inRoom)
		s.scoreClasses(j)
		s.scoreNote(j)
		s.scoreIncidentals(j)
	}
}

// beginsName reports whether the run is a bracketed modifier that is glued to the word after it: (双语)物理.
func (s *scorer) beginsName() bool {
	if !s.modifier || s.run.end == len(s.atoms) || s.head.depth == 0 || s.head.before < spaceJoint {
		return false
	}
	next := &s.atoms[s.run.end]
	return next.before == bracketJoint && next.role == lexicon.NoRole
}

func (s *scorer) scoreName(cost float64) {
	f := s.run
	misnamed := misnamedCosts[max(s.people, s.place, s.classes)]
	if s.course >= lexicon.Likely && max(s.place, s.classes) < lexicon.Likely && s.people == lexicon.Likely {
		misnamed /= 2
	}
	// A bracket that is glued to what follows it, after a space, begins a name: [高级]篮球.
	prefixed := f.end > f.first+1 && s.head.before >= spaceJoint && s.atoms[f.first+1].before == bracketJoint && s.atoms[f.first+1].depth == s.head.floor
	if s.head.opensBracket() && f.first > 0 && !prefixed || s.modifier || s.remark {
		cost += 1.5
	}
	s.add(lexicon.Name, nameCosts[s.course]+cost+misnamed+s.asideCost(f))
}

func (s *scorer) scoreTeacher(j joins) {
	cost := j.all
	if s.people >= lexicon.Likely || s.people == lexicon.Possible && strings.IndexFunc(s.text, notation.IsLatin) == 0 {
		cost = j.list
	}
	// Nothing but its place makes a teacher of a subject's name: 文学.
	s.run.unsure = s.people == lexicon.Possible && s.course == lexicon.Certain && len(s.text) == len("文学")
	people := s.people
	// 外教 may name a lesson, but not from the brackets after another name.
	if s.text == "外教" && s.head.opensBracket() {
		people = lexicon.Certain
	}
	s.add(lexicon.Teacher, teacherCosts[people]+cost)
	s.run.unsure = false
}

func (s *scorer) scorePlace(joined, swallowed float64) {
	f := s.run
	cost := joined*0.8 + s.tailCost(f)
	// What is left of a list's column of times is most likely the room.
	if s.Mode == Row && s.course < lexicon.Certain && len(s.text) > len("字") {
		s.add(lexicon.Room, min(roomCosts[s.place], 0.9)+cost)
	}
	s.run.unsure = s.people >= lexicon.Likely && s.place < lexicon.Likely && (s.followsPerson(f.first) || f.end < len(s.atoms) && s.followsPerson(f.end))
	s.add(lexicon.Room, roomCosts[s.place]+cost+swallowed+s.roomAsideCost(f))
	s.run.unsure = false
	// A word that is like nothing may be a room, if it stands where the file's rooms do.
	if s.place == lexicon.Unlike && s.course == lexicon.Possible && s.people < lexicon.Likely && f.first > 0 && f.end == f.first+1 && !s.modifier {
		s.run.unsure = true
		s.add(lexicon.Room, noteCost+0.2)
		s.run.unsure = false
	}
	s.add(lexicon.Campus, campusCosts[s.campus]+joined)
	if s.isPromisedCampus() {
		s.add(lexicon.Campus, joined-1)
	}
}

// isPromisedCampus reports whether the run is the campus that the legend promises: a word
// that shares the room's place between two slashes. Many campuses are named like people.
func (s *scorer) isPromisedCampus() bool {
	return slices.Contains(s.Legend, lexicon.Campus) && s.run.end < len(s.atoms) && s.head.before == slashJoint && s.atoms[s.run.end].before == spaceJoint &&
		!strings.ContainsFunc(s.text, func(r rune) bool { return !notation.IsHan(r) }) && s.place < lexicon.Likely
}

func (s *scorer) scoreClasses(j joins) {
	// 车辆2401 is a class if the lesson has a room already.
	if s.numberedClass {
		s.add(lexicon.Classes, j.all-0.5)
	} else if s.classes == lexicon.Possible && s.place == lexicon.Likely {
		s.add(lexicon.Classes, j.all+0.5)
	}
	s.add(lexicon.Classes, classCosts[s.classes]+min(j.all*0.6, j.list+0.2*j.all))
}

func (s *scorer) scoreNote(j joins) {
	first := s.run.first
	cost := noteCost + j.all*0.3 + j.loose*0.7
	// Straight after the name, text that could be more of it is less likely a note.
	followsName := first == 1 || first > 0 && s.atoms[first-1].role == lexicon.Parity
	secondLine := first == 1 && len(s.atoms) == 2 && s.atoms[0].role == lexicon.NoRole && s.head.depth == 0 && s.head.before.isBreak()
	switch {
	case s.remark && j.loose == 0:
		cost = 0.3
	case s.course >= lexicon.Likely && followsName, s.course == lexicon.Possible && secondLine:
		cost += 0.8
	}
	s.add(lexicon.Note, cost)
}

// scoreIncidentals scores what says nothing of when or where: a section's name, a class's size and a code.
func (s *scorer) scoreIncidentals(j joins) {
	if s.run.first > 0 && s.section {
		s.add(lexicon.Ignored, j.loose-0.5)
	}
	if len(s.text) < 4 && strings.Trim(s.text, "0123456789") == "" {
		s.add(lexicon.Size, 0.5)
	}
	s.add(lexicon.Code, codeCost(s.text)+j.all)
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
	case lexicon.IsYears(text):
		return never
	case letters >= 3 && digits >= 4 || digits >= 5 && strings.Contains(text, "."):
		return -1.2
	case digits >= 4 || letters >= 2 && digits >= 3:
		return 0.3
	case digits > 0:
		return 1.8
	}
	return never
}
