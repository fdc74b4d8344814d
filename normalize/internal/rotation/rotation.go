// Package rotation reads the tables that say which experiment each lab group
// does in each week. Weeks, groups and topics may each run along either axis
// or fill the cells, and a second table may spell out the topics' codes.
package rotation

import (
	"cmp"
	"slices"
	"strings"

	"kebiao/ingest"
	"kebiao/internal/notation"
	"kebiao/normalize/internal/lexicon"
	"kebiao/normalize/internal/outline"
)

// A Table is one course's rotation.
type Table struct {
	// Titles are the lines above it, the nearest first, and then what its sheet and its document are called.
	Titles []string
	Turns  []Turn
	// Unread are the cells that name no week, and Unsure those that a recognizer doubted.
	Unread, Unsure []*outline.Text
	// Unexplained are the codes that its legend lacks.
	Unexplained []string
	Pos         ingest.Pos
}

// A Turn is what one group, or all, does in one week.
type Turn struct {
	// Week is 0 where only the date is printed.
	Week                        int
	Date                        notation.Date
	Group, Topic, Room, Teacher string
	// Course is set where a column names it.
	Course string
}

// MayMention is a quick test of whether text speaks of groups or experiments.
func MayMention(text string) bool {
	return len(text) < 120 && (strings.ContainsAny(text, "组組") && !strings.Contains(text, "组成") || strings.Contains(text, "轮") || isLabTitle(text) ||
		topicHeader(plain(text)) || strings.Contains(text, "roup"))
}

// Read finds the rotations among a document's items, and marks their text as taken. names are what the document is called.
func Read(items []outline.Item, names []string) (tables []*Table) {
	var lines []*outline.Text
	var prose *proseReader
	legend := legend{}
	var legends []outline.Matrix
	for i, it := range items {
		if i > 0 && it.Sheet != items[i-1].Sheet {
			lines = nil
		}
		if it.Line != nil {
			if slices.ContainsFunc(lines, func(line *outline.Text) bool { return isLabTitle(line.Printed) }) {
				if prose == nil {
					prose = &proseReader{Table: &Table{Pos: it.Line.Pos, Titles: titlesAbove(lines, it.Sheet, names)}}
				}
				if first := prose.Turns == nil; prose.readLine(it.Line) {
					if first && prose.Turns != nil {
						tables = append(tables, prose.Table)
						takeTitles(lines)
					}
					continue
				}
			}
			if lines = append(lines[max(len(lines)-3, 0):], it.Line); isLabTitle(it.Line.Printed) {
				prose = nil
			}
			continue
		}
		t := &Table{Pos: outline.Distinct(it.Band[0])[0].Pos, Titles: titlesAbove(lines, it.Sheet, names)}
		switch {
		case t.read(it.Band):
			it.Band.Take()
			takeTitles(lines)
			// A table that goes on below has no title of its own.
			if last := len(tables) - 1; last >= 0 && len(lines) == 0 && it.Sheet == tables[last].Pos.Sheet {
				t.Titles = tables[last].Titles
			}
			tables = append(tables, t)
		case legend.readTable(it.Band):
			legends = append(legends, it.Band)
		}
		lines = nil
	}
	if tables == nil {
		return nil
	}
	for _, it := range items {
		if it.Line != nil && !it.Line.Taken && legend.readLine(it.Line.Printed) {
			it.Line.Taken = true
		}
	}
	for _, m := range legends {
		m.Take()
	}
	for _, t := range tables {
		legend.explain(t)
	}
	return tables
}

func titlesAbove(lines []*outline.Text, sheet string, names []string) (titles []string) {
	for _, line := range slices.Backward(lines) {
		titles = append(titles, line.Printed)
	}
	return slices.Concat(titles, []string{sheet}, names)
}

// takeTitles takes the lines that would otherwise be read as a lesson.
func takeTitles(lines []*outline.Text) {
	for _, line := range lines {
		line.Taken = line.Taken || isRotationTitle(line.Printed) || strings.HasPrefix(line.Printed, "上课时间")
	}
}

func isLabTitle(text string) bool {
	return len(text) < 150 && isRotationTitle(text) && containsAny(text, "实验 实训") && !containsAny(text, "。；")
}

func plain(text string) string { return strings.ToLower(lexicon.Squeeze(string(notation.Fold(text)))) }

func containsAny(text, words string) bool {
	return slices.ContainsFunc(strings.Fields(words), func(word string) bool { return strings.Contains(text, word) })
}

func isRotationTitle(text string) bool {
	return containsAny(plain(text), "轮换 轮转 循环表 轮次 分组 实验安排 实验进度 实验计划 rotation")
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
		if lexicon.AsPeople(string(notation.Fold(turn.Topic))) >= lexicon.Likely {
			people++
		}
	}
	isLab := slices.ContainsFunc(t.Titles, func(title string) bool { return containsAny(title, "实验 实训") })
	return (isLab || 4*people < 3*len(t.Turns)) && !slices.ContainsFunc(t.Titles, func(title string) bool { return containsAny(title, "值日 值班 卫生") })
}

// A legend maps the codes of topics to what they stand for.
type legend map[string]Turn

// codeKey reduces 实验三, 3 and ③ to one.
func codeKey(text string) string {
	key := strings.Trim(plain(text), "().")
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
				l[code], l[plain(f.Topic)], f = f.Turn, f.Turn, facts{}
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
		if at <= 0 || codeKey(part[:at]) == "" || lexicon.IsProse(string(notation.Fold(part))) {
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
		known, ok := l[cmp.Or(code, plain(turn.Topic))]
		if ok {
			turn.Topic, turn.Room, turn.Teacher = known.Topic, cmp.Or(turn.Room, known.Room), cmp.Or(turn.Teacher, known.Teacher)
		} else if code != "" && len(l) > 0 && !slices.Contains(t.Unexplained, turn.Topic) {
			t.Unexplained = append(t.Unexplained, turn.Topic)
		}
	}
}
