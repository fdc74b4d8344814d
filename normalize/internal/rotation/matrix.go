package rotation

import (
	"cmp"
	"slices"
	"strings"

	"kebiao/internal/notation"
	"kebiao/normalize/internal/lexicon"
	"kebiao/normalize/internal/outline"
)

// read tries the band both ways round, and reports whether it is a rotation.
func (t *Table) read(band outline.Matrix) bool {
	const largest = 200
	if len(band) < 2 || len(band[0]) > largest || hasOwnTimes(band) {
		return false
	}
	titled := slices.ContainsFunc(t.Titles, isRotationTitle)
	// Transposing leaves out the empty columns.
	across := band.Transposed()
	best := readMatrix(across.Transposed(), titled)
	if len(band) <= largest {
		if other := readMatrix(across, titled); other.soundness() > best.soundness() {
			best = other
		}
	}
	if best.soundness() <= 0 {
		return false
	}
	t.Turns, t.Faults = best.Turns, best.Faults
	return !t.isRota()
}

// hasOwnTimes reports whether the rows each name their course and say on which day and in which periods it is, as a list of lessons does.
func hasOwnTimes(band outline.Matrix) bool {
	named, timed := false, false
	for col, head := range band[0] {
		switch lexicon.Field(notation.Folded(head.String())) {
		case lexicon.Name:
			named = true
		case lexicon.When:
			timed = timed || most(columnOf(band[1:], col), func(text string) bool {
				m := notation.Mentioned(text)
				return m.Days != nil && (m.Periods != nil || m.Clock)
			})
		}
	}
	return named && timed
}

func (t *Table) soundness() int { return len(t.Turns) - len(t.Unread) }

// isRota reports whether the table names those who sweep the classroom, which has weeks and groups too.
func (t *Table) isRota() bool {
	people := 0
	for _, turn := range t.Turns {
		if lexicon.AsPeople(notation.Folded(turn.Topic)) >= lexicon.Likely {
			people++
		}
	}
	return slices.ContainsFunc(t.Titles, words("值日 值班 卫生").Within) || 4*people >= 3*len(t.Turns) && !slices.ContainsFunc(t.Titles, labWords.Within)
}

// A layout is what the headers of a table say of its body.
type layout struct {
	columns []column
	// keys are those of the columns' labels, or the empty one for a list.
	keys []string
	// inCells is what the cells of a grid hold: whichever of topic, week and group its labels do not give.
	inCells role
}

// readMatrix reads a table whose headers are at the top. It returns no turns if it is no rotation.
func readMatrix(m outline.Matrix, titled bool) (t Table) {
	const deepest = 4
	if len(m) < 2 || len(m[0]) < 2 {
		return t
	}
	// Weekdays or periods along an edge make it a timetable.
	if slices.ContainsFunc(outline.Matrix{m[0], m[1], columnOf(m, 0), columnOf(m, 1)}, func(edge []*outline.Text) bool { return most(edge[1:], isSlot) }) {
		return t
	}
	l, stub, top := layout{columns: make([]column, len(m[0]))}, stubRole(m), 0
	for top < min(len(m)-1, deepest) && readHeader(l.columns, m, top, stub, titled) {
		top++
	}
	l.columns[0].role = stub
	isLab := titled || slices.ContainsFunc(m[0], func(cell *outline.Text) bool { return labWords.Within(cell.String()) })
	if top == 0 || !l.settle(m[top:], isLab) {
		return t
	}
	var above facts
	for _, row := range withoutDittos(m[top:]) {
		for _, key := range l.keys {
			above = t.readPlace(l, row, key, above)
		}
	}
	return t
}

// settle completes the layout by the body, and reports whether it is a rotation's.
func (l *layout) settle(body outline.Matrix, isLab bool) bool {
	has := map[role]bool{}
	var inGrid []*outline.Text
	for i := range l.columns {
		c := &l.columns[i]
		if c.role == slotRole {
			c.role = roleOfTimes(columnOf(body, i))
		}
		has[c.role] = true
		has[weekRole] = has[weekRole] || c.saysWhen() || c.role == dateRole
		has[groupRole], has[topicRole] = has[groupRole] || c.groups != nil, has[topicRole] || c.Topic != ""
		if c.key != "" && !slices.Contains(l.keys, c.key) {
			l.keys = append(l.keys, c.key)
		}
		if c.key != "" && c.role == noRole {
			inGrid = append(inGrid, columnOf(body, i)...)
		}
	}
	for i, c := range l.columns {
		if c.role == classRole && (has[groupRole] || l.keys != nil || !differ(columnOf(body, i))) {
			l.columns[i].role = remarkRole
		}
	}
	missing := slices.DeleteFunc([]role{topicRole, weekRole, groupRole}, func(r role) bool { return has[r] })
	l.inCells = roleOfGrid(inGrid, cmp.Or(missing...))
	switch {
	case has[slotRole] || len(missing) > 1:
		return false
	case l.keys == nil:
		l.keys = []string{""}
		return has[weekRole] && has[topicRole] && (has[groupRole] || isLab)
	}
	return true
}

func differ(cells []*outline.Text) bool {
	return slices.ContainsFunc(cells, func(cell *outline.Text) bool { return cell != nil && cell.Printed != cells[0].String() })
}

// roleOfGrid says what the cells of a grid hold, given the role that its labels lack, if any.
func roleOfGrid(cells []*outline.Text, missing role) role {
	like := func(as func(string) lexicon.Likeness) bool {
		return most(cells, func(text string) bool { return as(notation.Folded(text)) >= lexicon.Likely })
	}
	switch {
	case missing == weekRole && most(cells, isDate):
		return dateRole
	case missing != noRole:
		return missing
	case like(lexicon.AsPlace):
		return roomRole
	case like(lexicon.AsPeople):
		return teacherRole
	}
	return topicRole
}

// roleOfTimes says what a column under 时间 holds.
func roleOfTimes(cells []*outline.Text) role {
	switch {
	case mostAre(cells, weekRole):
		return weekRole
	case most(cells, func(text string) bool { return isDate(text) && !strings.ContainsAny(text, ":：节") }):
		return dateRole
	}
	return slotRole
}

// readPlace reads the cells of a row that stand under one label, with those that stand under none.
func (t *Table) readPlace(l layout, row []*outline.Text, key string, above facts) facts {
	var f facts
	var read []*outline.Text
	filled, sound, sameWeek := key == "", true, false
	for i, c := range l.columns {
		if c.key != "" && c.key != key {
			continue
		}
		r := c.role
		if c.key != "" {
			f, r, filled = c.over(f), cmp.Or(r, l.inCells), filled || !isBlank(row[i].String())
		}
		switch {
		case row[i] != nil && r != noRole && r != remarkRole && r != codeRole:
			sound, read = f.set(r, row[i].Printed) && sound, append(read, row[i])
		// A value that is not merged is printed on the first of its rows alone.
		case r == weekRole && c.key == "":
			f.weeks, sameWeek = above.weeks, true
		case r == groupRole && c.key == "" && i == 0:
			f.groups = above.groups
		case r == topicRole && key == "" && sameWeek && f.Topic == "":
			f.Topic = above.Topic
		case r == courseRole:
			f.Course = above.Course
		}
	}
	switch {
	case !filled || read == nil || f.Topic+f.Room+f.Teacher == "":
	case !sound || !f.saysWhen():
		t.Unread = append(t.Unread, &outline.Text{Printed: outline.Quote(read), Pos: read[len(read)-1].Pos})
	default:
		t.add(f, read...)
	}
	return f
}

// add enters the turns that some cells or a line give.
func (t *Table) add(f facts, from ...*outline.Text) {
	t.Turns = append(t.Turns, f.turns()...)
	for _, text := range from {
		if (text.Unsure != nil || text.Struck != "") && !slices.Contains(t.Unsure, text) {
			t.Unsure = append(t.Unsure, text)
		}
		if strings.Contains(text.Printed, "停课") && t.Suspension == nil {
			t.Suspension = text
		}
	}
}

// withoutDittos returns a copy in which each 同上 is the cell above it.
func withoutDittos(m outline.Matrix) outline.Matrix {
	copied := make(outline.Matrix, len(m))
	for i, row := range m {
		copied[i] = slices.Clone(row)
		for j, cell := range row {
			if i > 0 && lexicon.IsDitto(cell.String()) {
				copied[i][j] = copied[i-1][j]
			}
		}
	}
	return copied
}
