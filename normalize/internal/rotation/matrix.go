package rotation

import (
	"cmp"
	"slices"
	"strings"

	"kebiao/internal/notation"
	"kebiao/normalize/internal/lexicon"
	"kebiao/normalize/internal/outline"
)

// A role is what a header says of the cells that it governs.
type role uint8

const (
	noRole role = iota
	weekRole
	dateRole
	groupRole
	topicRole
	roomRole
	teacherRole
	courseRole
	codeRole
	// slotRole is a weekday, a period or a time, which makes the table one of lessons.
	slotRole
	remarkRole
)

func topicHeader(text string) bool {
	return lexicon.KnownField(text) == lexicon.Topic || lexicon.Words("实验题目 实验 项目 项目名称 实训项目 实训内容 题目 experiment").Has(text)
}

func roleOf(header string) role {
	text := lexicon.Reduce(header)
	switch known := lexicon.Field(text); {
	case topicHeader(text) || text == "内容" || text == "名称":
		return topicRole
	case lexicon.Words("编号 代号 序号 代码 实验编号 实验代号 实验序号 项目编号").Has(text):
		return codeRole
	case known == lexicon.Group || text == "小组" || text == "组":
		return groupRole
	case known == lexicon.Weeks || text == "周":
		return weekRole
	case known == lexicon.Date:
		return dateRole
	case known == lexicon.Room || text == "实验室" || text == "房间":
		return roomRole
	case known == lexicon.Teacher:
		return teacherRole
	case known == lexicon.Name:
		return courseRole
	case known == lexicon.Day || known == lexicon.Periods || known == lexicon.When || known == lexicon.StartTime:
		return slotRole
	case known != lexicon.NoRole:
		return remarkRole
	}
	return noRole
}

// facts are what the labels and the text of one place say.
type facts struct {
	Turn
	weeks  []int
	groups []string
}

// set enters text whose role is known, and reports whether it could be read so.
func (f *facts) set(r role, printed string) bool {
	text := strings.Join(strings.Fields(printed), " ")
	if lexicon.IsBlank(lexicon.Reduce(text)) {
		return true
	}
	switch r {
	case weekRole:
		weeks, date, ok := readWeeks(text, true)
		f.weeks, f.Date = weeks, cmp.Or(date, f.Date)
		return ok
	case dateRole:
		f.Date = readDate(text)
		return f.Date.Day != 0
	case groupRole:
		f.groups = readGroups(text, true)
		return f.groups != nil || lexicon.Words("全 所有").Within(text)
	case topicRole:
		turn := describe(printed)
		f.Topic, f.Room, f.Teacher = turn.Topic, cmp.Or(turn.Room, f.Room), cmp.Or(turn.Teacher, f.Teacher)
	case roomRole:
		f.Room = text
	case teacherRole:
		f.Teacher = cmp.Or(strings.Join(lexicon.People(text), "、"), text)
	case courseRole:
		f.Course = text
	}
	return true
}

func readDate(printed string) notation.Date {
	text := []rune(strings.Trim(lexicon.Reduce(printed), "()"))
	if d, n := notation.ScanDate(text); n > 0 {
		return d
	}
	if d, ok := notation.ParseSerialDate(string(text)); ok {
		return d
	}
	d, _ := notation.ScanShortDate(text)
	return d
}

// readWeeks reads 第3周, which a date may follow. If bare, 3 will do.
func readWeeks(printed string, bare bool) (weeks []int, date notation.Date, ok bool) {
	text := notation.Fold(strings.TrimSpace(printed))
	w, n := notation.ScanWeeks(text)
	if n == 0 && bare {
		if w, ok = notation.ParseWeeks(printed); ok {
			return w.List, date, w.List != nil
		}
		if key := notation.GroupKey(printed); key != printed {
			w, ok = notation.ParseWeeks(key)
			return w.List, date, ok && w.List != nil
		}
		w, n = notation.ScanBareWeeks(text)
	}
	rest := strings.TrimSpace(string(text[n:]))
	date = readDate(rest)
	return w.List, date, w.List != nil && (rest == "" || date.Day != 0)
}

// readGroups reads 第1组, A组, 1、2组 and 1-3组. If bare, 1 will do.
func readGroups(printed string, bare bool) (groups []string) {
	text := strings.ToUpper(lexicon.Reduce(printed))
	if open := strings.IndexByte(text, '('); open > 0 {
		text = text[:open]
	}
	if !bare && !strings.Contains(text, "组") && !strings.HasPrefix(text, "GROUP") {
		return nil
	}
	for name := range strings.FieldsFuncSeq(text, func(r rune) bool { return strings.ContainsRune("、,/和+", r) }) {
		key := strings.ToUpper(notation.GroupKey(name))
		if run, ok := notation.ParseWeeks(key); ok && len(run.List) > 1 && strings.Contains(key, "-") {
			for _, n := range run.List {
				groups = append(groups, notation.Ranges([]int{n})+"组")
			}
			continue
		}
		if key == "" || len(key) > 4 || strings.ContainsFunc(key, func(r rune) bool { return notation.IsHan(r) && !strings.ContainsRune("甲乙丙丁", r) }) {
			return nil
		}
		groups = append(groups, key+"组")
	}
	return groups
}

// describe parts a topic from the room and the teacher that follow it.
func describe(printed string) (t Turn) {
	pieces := strings.FieldsFunc(printed, func(r rune) bool { return strings.ContainsRune(" 　\t\n/()（）,，;；@", r) })
	end := len(printed)
	for i, piece := range slices.Backward(pieces) {
		label, value, labelled := strings.Cut(strings.ReplaceAll(piece, "：", ":"), ":")
		if !labelled {
			value = piece
		}
		folded := notation.Folded(value)
		switch number := strings.Trim(folded, "0123456789") == "" && len(folded) >= 3; {
		case i == 0 && (len(pieces) == 1 || t.Teacher == "" || lexicon.AsPlace(folded) < lexicon.Likely):
			t.Topic = strings.Join(strings.Fields(strings.TrimRight(printed[:end], " 　\t\n/(（,，;；@")), " ")
			return t
		case t.Room == "" && (labelled && roleOf(label) == roomRole || number || lexicon.AsPlace(folded) >= lexicon.Likely):
			t.Room = value
		case t.Teacher == "" && (labelled && roleOf(label) == teacherRole || lexicon.AsPeople(folded) >= lexicon.Likely && codeKey(pieces[0]) == "" || lexicon.AsPeople(folded) == lexicon.Certain):
			t.Teacher = value
		default:
			t.Topic = strings.Join(strings.Fields(strings.TrimRight(printed[:end], " 　\t\n/(（,，;；@")), " ")
			return t
		}
		end = strings.LastIndex(printed[:end], piece)
	}
	return t
}

// A column has a role, labels that hold for all its cells, or both.
type column struct {
	role role
	facts
	// key is equal for the columns under one label.
	key string
}

// marked returns the role of text that says by itself that it is a week, a date or a group.
func marked(text string) role {
	if _, _, ok := readWeeks(text, false); ok {
		return weekRole
	}
	if readGroups(text, false) != nil && roleOf(text) == noRole {
		return groupRole
	}
	if d, n := notation.ScanDate([]rune(lexicon.Reduce(text))); n > 0 && d.Day != 0 {
		return dateRole
	}
	return noRole
}

// most reports whether more than half of the cells that are there pass a test.
func most(cells []*outline.Text, test func(string) bool) bool {
	passed, all := 0, 0
	for _, cell := range cells {
		if !lexicon.IsBlank(lexicon.Reduce(cell.String())) {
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

// cornerRoles reads 组别\周次, in which the first names the rows and the second the columns, or the other way round.
func cornerRoles(corner string) (roles []role) {
	text := lexicon.Reduce(corner)
	for _, known := range []struct {
		role  role
		words string
	}{{weekRole, "周"}, {groupRole, "组"}, {topicRole, "实验 项目 内容"}} {
		if lexicon.Words(known.words).Within(text) && len(text) < 40 && marked(corner) == noRole {
			roles = append(roles, known.role)
		}
	}
	return roles
}

// readHeader labels the columns by one row, and reports whether it is a header.
func readHeader(columns []column, m outline.Matrix, at int, stub role) bool {
	row := m[at]
	cells := slices.DeleteFunc(outline.Distinct(row[1:]), func(cell *outline.Text) bool { return at > 0 && slices.Contains(m[at-1], cell) })
	own := at == 0 || row[0] != m[at-1][0]
	// across is what bare labels are: the first cell may name it, or a header above.
	across := noRole
	if at > 0 && own && roleOf(row[0].String()) != noRole {
		across = roleOf(row[0].String())
	} else if others := slices.DeleteFunc(cornerRoles(row[0].String()), func(r role) bool { return r == stub }); at == 0 && len(others) > 0 {
		across = others[0]
	}
	if at > 0 && own && row[0] != nil && across == noRole || across == stub && at > 0 {
		across = noRole
		if own && row[0] != nil && roleOf(row[0].String()) == noRole {
			return false
		}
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
	cells := m.Transposed()[0][1:]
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
	return append(roles, noRole)[0]
}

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

func isSlot(text string) bool {
	folded := []rune(lexicon.Reduce(text))
	_, day := notation.ScanWeekday(folded)
	_, periods := notation.ScanPeriods(folded)
	_, clock := notation.ScanClock(folded)
	return day+periods+clock > 0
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

func firstOf[T any](a, b []T) []T {
	if a != nil {
		return a
	}
	return b
}
