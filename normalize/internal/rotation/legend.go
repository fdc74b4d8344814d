package rotation

import (
	"cmp"
	"slices"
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
	if r := []rune(key); len(r) == 1 && r[0] >= '①' && r[0] <= '⑳' {
		return notation.Ranges([]int{int(r[0]-'①') + 1})
	}
	if key = notation.GroupKey(key); len(key) > 3 || strings.ContainsFunc(key, notation.IsHan) {
		return ""
	}
	return key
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

// readLine reads A：单摆（201室，王明）；B：杨氏模量.
func (l legend) readLine(line string) (found bool) {
	for part := range strings.FieldsFuncSeq(line, func(r rune) bool { return strings.ContainsRune(";；。", r) }) {
		for _, lead := range []string{"注：", "说明：", "备注："} {
			part = strings.TrimPrefix(strings.TrimSpace(part), lead)
		}
		at := strings.IndexAny(part, ":：=—-、. ")
		if at <= 0 || codeKey(part[:at]) == "" || lexicon.IsProse(notation.Folded(part)) {
			continue
		}
		if turn := describe(strings.TrimLeft(part[at:], ":：=—-、. ")); turn.Topic != "" && l[codeKey(part[:at])].Topic == "" {
			l[codeKey(part[:at])], found = turn, true
		}
	}
	return found
}

func (l legend) explain(t *Table) {
	for i := range t.Turns {
		turn := &t.Turns[i]
		code := codeKey(turn.Topic)
		known, ok := l[cmp.Or(code, lexicon.Reduce(turn.Topic))]
		if ok {
			turn.Topic, turn.Room, turn.Teacher = known.Topic, cmp.Or(turn.Room, known.Room), cmp.Or(turn.Teacher, known.Teacher)
		} else if code != "" && len(l) > 0 && !slices.Contains(t.Unexplained, turn.Topic) {
			t.Unexplained = append(t.Unexplained, turn.Topic)
		}
	}
}
