package rotation

import (
	"cmp"
	"slices"
	"strings"

	"kebiao/internal/notation"
	"kebiao/normalize/internal/lexicon"
	"kebiao/normalize/internal/outline"
)

// readMatrix reads a table whose headers are at the top. It returns no turns if it is no rotation.
func readMatrix(m outline.Matrix, titled bool) (t Table) {
	m = m.Transposed().Transposed()
	if len(m) < 2 || len(m[0]) < 2 {
		return t
	}
	// Weekdays or periods along an edge make it a timetable.
	if slices.ContainsFunc(slices.Concat(m[:2], m.Transposed()[:2]), func(edge []*outline.Text) bool { return most(edge[1:], isSlot) }) {
		return t
	}
	stub, columns, top := stubRole(m), make([]column, len(m[0])), 0
	for top < min(len(m)-1, 4) && readHeader(columns, m, top, stub) {
		top++
	}
	if top == 0 {
		return t
	}
	columns[0].role = stub
	body := m[top:]
	has := map[role]bool{}
	var keys []string
	for i := range columns {
		c := &columns[i]
		if c.role == slotRole && most(columnOf(body, i), func(text string) bool { return marked(text) == weekRole }) {
			c.role = weekRole
		} else if c.role == slotRole && most(columnOf(body, i), func(text string) bool { return marked(text) == dateRole && !strings.ContainsAny(text, ":：节") }) {
			c.role = dateRole
		}
		has[c.role] = true
		has[weekRole] = has[weekRole] || c.weeks != nil || c.Date.Day != 0 || c.role == dateRole
		has[groupRole], has[topicRole] = has[groupRole] || c.groups != nil, has[topicRole] || c.Topic != ""
		if c.key != "" && !slices.Contains(keys, c.key) {
			keys = append(keys, c.key)
		}
	}
	// The cells of a grid hold whichever of the three its labels do not.
	missing := slices.DeleteFunc([]role{topicRole, weekRole, groupRole}, func(r role) bool { return has[r] })
	isLab := titled || slices.ContainsFunc(m[0], func(cell *outline.Text) bool { return lexicon.Words("实验 实训").Within(cell.String()) })
	if has[slotRole] || keys != nil && !has[groupRole] && !isLab && !has[topicRole] || keys == nil && (!has[weekRole] || !has[topicRole] || !has[groupRole] && !isLab) || len(missing) > 1 {
		return t
	}
	if keys == nil {
		keys = []string{""}
	}
	var above facts
	for _, row := range body {
		for _, key := range keys {
			above = t.readPlace(columns, row, key, append(missing, topicRole)[0], above)
		}
	}
	return t
}

func columnOf(m outline.Matrix, col int) (cells []*outline.Text) {
	for _, row := range m {
		cells = append(cells, row[col])
	}
	return cells
}

// readPlace reads the cells of a row that stand under one label, with those that stand under none.
func (t *Table) readPlace(columns []column, row []*outline.Text, key string, inCells role, above facts) facts {
	var f facts
	var read []*outline.Text
	filled, sound := key == "", true
	for i, c := range columns {
		if c.key != "" && c.key != key {
			continue
		}
		r := c.role
		if c.key != "" {
			r, filled = cmp.Or(r, inCells), filled || !lexicon.IsBlank(lexicon.Reduce(row[i].String()))
			f.Turn = Turn{Date: cmp.Or(c.Date, f.Date), Topic: cmp.Or(c.Topic, f.Topic), Room: cmp.Or(c.Room, f.Room), Teacher: cmp.Or(c.Teacher, f.Teacher), Course: f.Course}
			f.weeks, f.groups = firstOf(c.weeks, f.weeks), firstOf(c.groups, f.groups)
		}
		switch {
		case row[i] != nil && r != noRole && r != remarkRole && r != codeRole:
			sound, read = f.set(r, row[i].Printed) && sound, append(read, row[i])
		// A value that is not merged is printed on the first of its rows alone.
		case r == weekRole && c.key == "":
			f.weeks, f.Date = above.weeks, above.Date
		case r == groupRole && c.key == "" && i == 0:
			f.groups = above.groups
		case r == courseRole:
			f.Course = above.Course
		}
	}
	if !filled || f.Topic+f.Room+f.Teacher == "" {
		return f
	}
	if !sound || f.weeks == nil && f.Date.Day == 0 {
		t.Unread = append(t.Unread, &outline.Text{Printed: outline.Quote(read), Pos: read[len(read)-1].Pos})
		return f
	}
	for _, cell := range read {
		if (cell.Unsure != nil || cell.Struck != "") && !slices.Contains(t.Unsure, cell) {
			t.Unsure = append(t.Unsure, cell)
		}
	}
	turn := f.Turn
	for _, turn.Week = range firstOf(f.weeks, []int{0}) {
		for _, turn.Group = range firstOf(f.groups, []string{""}) {
			t.Turns = append(t.Turns, turn)
		}
	}
	return f
}

// read tries the band both ways round.
func (t *Table) read(band outline.Matrix) bool {
	const largest = 200
	if len(band) < 2 || len(band[0]) > largest {
		return false
	}
	titled := slices.ContainsFunc(t.Titles, isRotationTitle)
	best := readMatrix(band, titled)
	if len(band) <= largest {
		if other := readMatrix(band.Transposed(), titled); len(other.Turns)-len(other.Unread) > len(best.Turns)-len(best.Unread) {
			best = other
		}
	}
	if len(best.Turns) <= len(best.Unread) {
		return false
	}
	t.Turns, t.Unread, t.Unsure = best.Turns, best.Unread, best.Unsure
	// A rota of names for sweeping the classroom has weeks and groups too.
	people := 0
	for _, turn := range t.Turns {
		if lexicon.AsPeople(notation.Folded(turn.Topic)) >= lexicon.Likely {
			people++
		}
	}
	isLab := slices.ContainsFunc(t.Titles, func(title string) bool { return lexicon.Words("实验 实训").Within(title) })
	return (isLab || 4*people < 3*len(t.Turns)) && !slices.ContainsFunc(t.Titles, func(title string) bool { return lexicon.Words("值日 值班 卫生").Within(title) })
}
