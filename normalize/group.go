package normalize

import (
	"cmp"
	"slices"
	"strings"

	"kebiao/internal/notation"
	"kebiao/normalize/internal/heading"
	"kebiao/normalize/internal/lexicon"
	"kebiao/normalize/internal/region"
)

// A timetable gathers what belongs to one owner.
type timetable struct {
	facts  heading.Facts
	drafts []*draft
	// parts are those that its lessons come from, then those that add notes, bells and courses with no time.
	parts []*part
	// nameless is set for one of several timetables that nothing names.
	nameless bool
}

type identity struct{ grade, class, owner, semester string }

func (t *timetable) identity() identity {
	semester, _, _ := notation.FindSemester(notation.Fold(t.facts.Semester))
	id := identity{class: lexicon.Key(t.facts.Class), owner: lexicon.Key(t.facts.Owner), semester: semester.String()}
	if id.owner != "" {
		id.class = ""
	} else if id.class != "" {
		id.grade = t.facts.Grade
	}
	return id
}

func (t *timetable) named() bool { return t.facts.Class != "" || t.facts.Owner != "" }

// group divides the drafts among timetables, and gives each the parts around it.
func group(parts []*part) []*timetable {
	dropWithdrawn(parts)
	dropImplausible(parts)
	var all []*timetable
	byIdentity := map[identity]*timetable{}
	served := map[*part][]*timetable{}
	for _, p := range parts {
		pieces := p.byOwner(false)
		if p.Kind == region.List && p.listsManyClasses() && (len(all) == 0 || len(pieces) != 1 || !all[len(all)-1].accountsFor(pieces[0])) {
			pieces = p.byOwner(true)
		}
		for _, piece := range pieces {
			home := byIdentity[piece.identity()]
			if last := len(all) - 1; home == nil && last >= 0 && len(pieces) == 1 && all[last].identity().semester == piece.identity().semester &&
				all[last].continuedBy(piece) {
				home = all[last]
				if master := home.parts[0]; len(served[master]) > 1 && !piece.named() {
					master.doubt(codeOwnerUnknown, p.source(p.Pos, ""), "总课表后面还有一张没写班级的表，可能是它的续表；已全部排给「%s」，请核对各班的课。", cmp.Or(home.facts.Owner, home.facts.Class))
				}
			}
			if home == nil || home.overlap(piece).rivals() {
				home, all = piece, append(all, piece)
			} else {
				home.facts, home.drafts, home.parts = home.facts.Over(piece.facts), append(home.drafts, piece.drafts...), append(home.parts, p)
			}
			if served[p] = append(served[p], home); home.named() {
				byIdentity[home.identity()] = home
			}
		}
	}
	attach(parts, served, all)
	tellApart(all)
	return all
}

// accountsFor reports whether a list that names several classes is still this
// one timetable: it repeats the lessons, or goes on with those of their teacher.
func (t *timetable) accountsFor(list *timetable) bool {
	o := t.overlap(list)
	return 5*o.same >= 4*o.all || t.facts.Teaching && t.facts.Owner != "" &&
		!slices.ContainsFunc(list.drafts, func(d *draft) bool { return d.Teacher != "" && !strings.Contains(d.Teacher, t.facts.Owner) })
}

// continuedBy reports whether the next table may be more of this timetable,
// or the same one in another form, though it does not name the same owner.
func (t *timetable) continuedBy(next *timetable) bool {
	otherForm := t.parts[0].Kind != next.parts[0].Kind
	if !next.named() || !t.named() && otherForm && next.parts[0].Kind != region.Grid {
		return true
	}
	o := t.overlap(next)
	return (otherForm || !t.named()) && 5*o.same >= 4*o.all
}

// byOwner divides a part's drafts by the class or person that labels name, and if told to by the classes that attend.
func (p *part) byOwner(byClass bool) []*timetable {
	var keys [][2]string
	index := map[[2]string]*timetable{}
	for _, d := range p.drafts {
		owners := []string{d.owner}
		if byClass && d.owner == "" && d.Classes != nil {
			owners = d.Classes
		}
		for _, owner := range owners {
			key := [2]string{d.grade, owner}
			if p.Kind == region.List && owner == "" {
				key[0] = ""
			}
			if index[key] == nil {
				index[key] = &timetable{facts: p.factsFor(key[0], owner), parts: []*part{p}}
				keys = append(keys, key)
			}
			copied := *d
			index[key].drafts = append(index[key].drafts, &copied)
		}
	}
	var pieces []*timetable
	for _, key := range slices.Concat(p.Owners, keys) {
		if index[key] != nil {
			pieces, index[key] = append(pieces, index[key]), nil
		}
	}
	return pieces
}

func (p *part) factsFor(grade, owner string) heading.Facts {
	f := p.facts
	f.Grade = cmp.Or(grade, f.Grade)
	switch folded := notation.Folded(owner); {
	case owner == "" && grade != "":
		f.Class, f.Owner, f.Grade = grade, "", p.facts.Grade
	case owner == "":
	case lexicon.AsClass(folded) == lexicon.Unlike && lexicon.AsPerson(folded) > lexicon.Unlike && (lexicon.AsPerson(folded) >= lexicon.Likely || lexicon.AsCourse(folded) != lexicon.Likely):
		f.Class, f.Owner = "", owner
	default:
		f.Class, f.Owner = owner, ""
	}
	return f
}

// listsManyClasses reports whether a list's column of classes says whose each
// row is. In one person's list, different classes never meet at the same time.
func (p *part) listsManyClasses() bool {
	classes, clashes := map[string]bool{}, 0
	at := map[place]*draft{}
	for _, d := range p.drafts {
		if d.Classes == nil {
			continue
		}
		classes[d.grade+d.Classes[0]] = true
		for _, where := range d.places() {
			if other := at[where]; other != nil && !d.sharesClass(other) && d.sharesWeeks(other) {
				clashes++
				break
			}
			at[where] = d
		}
	}
	return len(classes) > 1 && clashes > 0 && 8*clashes >= len(p.drafts) && p.facts.Owner == ""
}

func (d *draft) sharesClass(other *draft) bool {
	return d.grade == other.grade && slices.ContainsFunc(d.Classes, func(class string) bool { return slices.Contains(other.Classes, class) })
}

// An overlap counts the meetings of a newcomer that repeat or contradict a timetable's.
type overlap struct{ same, different, all int }

func (o overlap) rivals() bool {
	return o.different > o.same && 3*o.different >= o.all || o.different > 3 && 4*o.different > o.same
}

func (t *timetable) overlap(newcomer *timetable) overlap {
	at := map[place][]*draft{}
	for _, d := range t.drafts {
		for _, where := range d.places() {
			at[where] = append(at[where], d)
		}
	}
	o := overlap{all: len(newcomer.drafts)}
	for _, d := range newcomer.drafts {
		there := slices.DeleteFunc(slices.Clone(at[d.places()[0]]), func(other *draft) bool { return !d.sharesWeeks(other) })
		if slices.ContainsFunc(there, d.sameCourse) {
			o.same++
		} else if len(there) > 0 && d.part.Kind == there[0].part.Kind {
			o.different++
		}
	}
	return o
}

// attach gives each part that holds no lessons to the timetables just before
// it in its sheet, or else to those just after, or else to all.
func attach(parts []*part, served map[*part][]*timetable, all []*timetable) {
	nearest := make([][]*timetable, len(parts))
	for _, order := range []func(func(int, *part) bool){slices.Backward(parts), slices.All(parts)} {
		var last *part
		for i, p := range order {
			if served[p] != nil {
				last = p
			} else if last != nil && last.section == p.section {
				nearest[i] = served[last]
			}
		}
	}
	for i, p := range parts {
		if served[p] != nil || p.Kind == region.Loose && !p.isHeeded() {
			continue
		}
		if p.Kind == region.BellTable || nearest[i] == nil {
			nearest[i] = all
		}
		for _, t := range nearest[i] {
			t.parts = append(t.parts, p)
		}
	}
}

// tellApart names by their sheets or grades the timetables that nothing else tells apart.
func tellApart(all []*timetable) {
	twins, sheets, grades := map[identity]int{}, map[string]int{}, map[string]int{}
	for _, t := range all {
		twins[t.identity()]++
		sheets[t.parts[0].sheet]++
		grades[t.facts.Grade]++
	}
	for _, t := range all {
		sheet := t.parts[0].sheet
		switch {
		case len(all) == 1 || twins[t.identity()] == 1 && (t.named() || t.facts.Semester != "" && !slices.ContainsFunc(all, (*timetable).named)):
		case sheet != "" && !t.named() && sheets[sheet] == 1:
			t.facts.Class = sheet
		case t.facts.Grade != "" && !t.named() && grades[t.facts.Grade] == 1:
			t.facts.Class, t.facts.Grade = t.facts.Grade, ""
		case sheet != "" && t.named() && t.facts.Grade == "" && sheets[sheet] < len(all):
			t.facts.Grade = sheet
		default:
			t.nameless = true
		}
	}
}
