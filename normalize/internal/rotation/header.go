package rotation

import (
	"cmp"
	"slices"
	"strings"

	"kebiao/normalize/internal/lexicon"
	"kebiao/normalize/internal/outline"
)

// A column has a role, labels that hold for all its cells, or both.
type column struct {
	role role
	facts
	// key is equal for the columns under one label.
	key string
}

// readHeader labels the columns by one row, and reports whether it is a header.
func readHeader(columns []column, m outline.Matrix, at int, stub role, titled bool) bool {
	row := m[at]
	cells := slices.DeleteFunc(outline.Distinct(row[1:]), func(cell *outline.Text) bool { return at > 0 && slices.Contains(m[at-1], cell) })
	own := at == 0 || row[0] != m[at-1][0]
	// across is what bare labels are: the first cell may name it, or a header above.
	across := noRole
	switch named := roleOf(row[0].String()); {
	case at == 0:
		across = cmp.Or(slices.DeleteFunc(cornerRoles(row[0].String()), func(r role) bool { return r == stub })...)
		// Above cells of groups or weeks, what is not named is the topics.
		if below := m[1][1:]; across == noRole && titled && stub != noRole && (mostAre(below, groupRole) || mostAre(below, weekRole)) &&
			most(cells, func(text string) bool { return roleOf(text) == noRole && marked(text) == noRole }) {
			across = topicRole
		}
	case own && row[0] != nil && named == noRole:
		return false
	case own && named == classRole:
		// The classes of the groups above are not their names.
		across = remarkRole
	case own && named != stub:
		across = named
	}
	spanning := at > 0 && !own && slices.ContainsFunc(columns[1:], func(c column) bool { return c.role == weekRole || c.role == groupRole || c.role == topicRole })
	if across == noRole && !spanning && !most(cells, func(text string) bool { return roleOf(text) != noRole || marked(text) != noRole }) {
		return false
	}
	for i, cell := range row {
		c := &columns[i]
		if cell == nil || at > 0 && cell == m[at-1][i] {
			continue
		}
		r := cmp.Or(marked(cell.Printed), across)
		if spanning && marked(cell.Printed) == noRole {
			r = c.role
		}
		if named := roleOf(cell.Printed); named != noRole || i == 0 {
			c.role = named
		} else if r != noRole && c.set(r, cell.Printed) {
			c.key, c.role = c.key+cell.Printed, noRole
		}
	}
	return true
}

// stubRole says what the first column holds.
func stubRole(m outline.Matrix) role {
	cells := columnOf(m[1:], 0)
	for _, r := range []role{weekRole, groupRole, dateRole} {
		if mostAre(cells, r) {
			return r
		}
	}
	corner := m[0][0].String()
	roles := cornerRoles(corner)
	if r := roleOf(corner); r != noRole && len(roles) < 2 {
		return r
	}
	for _, r := range []role{weekRole, groupRole} {
		if mostAre(m[0][1:], r) {
			roles = slices.DeleteFunc(roles, func(other role) bool { return other == r })
		}
	}
	if slices.Contains(roles, topicRole) && most(cells, func(text string) bool { return codeKey(text) == "" }) {
		return topicRole
	}
	if len(roles) > 1 && roles[1] == groupRole {
		// A corner names its rows first where it is one line, and last where it is two.
		text := lexicon.Reduce(corner)
		if strings.Index(text, "组") < strings.Index(text, "周") != strings.Contains(corner, "\n") {
			return groupRole
		}
	}
	return cmp.Or(roles...)
}

// most reports whether more than half of the cells that are there pass a test.
func most(cells []*outline.Text, test func(string) bool) bool {
	passed, all := 0, 0
	for _, cell := range cells {
		if !isBlank(cell.String()) {
			if all++; test(cell.Printed) {
				passed++
			}
		}
	}
	return 2*passed > all
}

func mostAre(cells []*outline.Text, r role) bool {
	return most(cells, func(text string) bool { return marked(text) == r })
}

func columnOf(m outline.Matrix, col int) (cells []*outline.Text) {
	for _, row := range m {
		cells = append(cells, row[col])
	}
	return cells
}
