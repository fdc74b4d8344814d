package rotation

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"kebiao/internal/notation"
	"kebiao/normalize/internal/lexicon"
	"kebiao/normalize/internal/outline"
)

// A legend maps the codes of topics to what they stand for.
type legend map[string]Turn

// codeKey reduces 实验三, 3 and ③ to one.
func codeKey(text string) string {
	key := strings.Trim(lexicon.Reduce(text), "().")
	for _, word := range []string{"实验", "项目", "exp", "lab"} {
		key = strings.TrimPrefix(key, word)
	}
	if r := []rune(key); len(r) == 1 && notation.Circled(r[0]) > 0 {
		return strconv.Itoa(notation.Circled(r[0]))
	}
	if key = notation.GroupKey(key); len(key) > 3 || strings.ContainsFunc(key, notation.IsHan) {
		return ""
	}
	return key
}

// isLegendHeader reports whether each cell of a row names a field of a legend.
func isLegendHeader(row []*outline.Text) bool {
	hasTopic := false
	for _, cell := range row {
		if cell == nil {
			continue
		}
		r := roleOf(cell.Printed)
		if r != topicRole && r != codeRole && r != roomRole && r != teacherRole {
			return false
		}
		hasTopic = hasTopic || r == topicRole
	}
	return hasTopic && row[0] != nil && roleOf(row[0].Printed) != roleOf(outline.Distinct(row)[1].Printed)
}

// readTable reads 编号, 实验名称, 地点, 教师. Without codes it tells the rooms and teachers of named topics.
func (l legend) readTable(m outline.Matrix) bool {
	roles := make([]role, len(m[0]))
	for i, cell := range m[0] {
		roles[i] = roleOf(cell.String())
	}
	if !slices.Contains(roles, topicRole) || slices.ContainsFunc(roles, func(r role) bool { return r == weekRole || r == dateRole || r == slotRole }) {
		return false
	}
	for _, row := range m[1:] {
		var f facts
		code := ""
		for i, cell := range row {
			if roles[i] == codeRole {
				code = codeKey(cell.String())
			} else {
				f.set(roles[i], cell.String())
			}
			// The legend may be printed in two runs side by side.
			if (i+1 == len(row) || roles[i+1] == roles[0]) && f.Topic != "" {
				l[code], l[lexicon.Reduce(f.Topic)], f = f.Turn, f.Turn, facts{}
			}
		}
	}
	delete(l, "")
	return true
}

// readLine reads A：单摆（201室，王明）；B：杨氏模量. It keeps what a table has said.
func (l legend) readLine(line string) (found bool) {
	line = strings.TrimPrefix(line, words("注： 说明： 备注：").Prefix(line))
	// Only the next code in order parts items, since X 射线 and 201 室 begin like one.
	follows := func(item, next string) bool {
		code, _ := cutCode(item)
		nextCode, _ := cutCode(next)
		number, err := strconv.Atoi(code)
		return err == nil && nextCode == strconv.Itoa(number+1) || len(code) == 1 && nextCode == string(code[0]+1)
	}
	for _, item := range splitItems(line, follows) {
		code, rest := cutCode(item)
		if code == "" || lexicon.IsProse(notation.Folded(item)) {
			continue
		}
		if turn := describe(rest); turn.Topic != "" {
			l[code], found = cmp.Or(l[code], turn), true
		}
	}
	return found
}

// cutCode takes the code off the start of an item, if it has one.
func cutCode(item string) (code, rest string) {
	const marks = ":：=—-、. "
	end := strings.IndexAny(item, marks)
	if end <= 0 {
		return "", item
	}
	return codeKey(item[:end]), strings.TrimLeft(item[end:], marks)
}

// complete adds what another legend says and this one does not.
func (l legend) complete(other legend) {
	for key, turn := range other {
		l[key] = cmp.Or(l[key], turn)
	}
}

// spellOut replaces the codes among the table's topics by what the first legend that has them says.
func (t *Table) spellOut(legends ...legend) {
	hasLegend := slices.ContainsFunc(legends, func(l legend) bool { return len(l) > 0 })
	for i := range t.Turns {
		turn := &t.Turns[i]
		code := codeKey(turn.Topic)
		var known Turn
		for _, l := range legends {
			known = cmp.Or(known, l[cmp.Or(code, lexicon.Reduce(turn.Topic))])
		}
		if known.Topic != "" {
			turn.Topic, turn.Room, turn.Teacher = known.Topic, cmp.Or(turn.Room, known.Room), cmp.Or(turn.Teacher, known.Teacher)
		} else if code != "" && hasLegend && !slices.Contains(t.Unexplained, turn.Topic) {
			t.Unexplained = append(t.Unexplained, turn.Topic)
		}
	}
}
