package dated

import (
	"slices"

	"kebiao/normalize/internal/datetime"
	"kebiao/normalize/internal/lexicon"
	"kebiao/normalize/internal/outline"
)

// findUnnamedTimes takes a column of nothing but hours or dates for the events' own, whatever
// its header says (考试安排, 起止), where no other column gives them.
func (l *layout) findUnnamedTimes(body outline.Matrix) {
	for _, gives := range []func(datetime.When) bool{datetime.When.HasDay, func(w datetime.When) bool { return w.End > 0 }} {
		found, given := -1, false
		for i, c := range l.columns {
			switch {
			case c.field.isWhen():
				given = given || c.field == endField || share(body, i, func(cell *outline.Text) bool { w, _ := datetime.Read(cell.Printed); return gives(w) })
			case found < 0 && c.labels == nil && (c.field == unknown || c.field == matter && l.hasField(subject)) &&
				share(body, i, func(cell *outline.Text) bool { w, _, ok := asLabel(cell); return ok && gives(w) }):
				found = i
			}
		}
		if found >= 0 && !given && l.exams {
			l.columns[found].field = when
		}
	}
}

// partSittings marks the columns of a list that has a time for 期中 and another for 期末.
func (l *layout) partSittings() {
	for _, c := range l.columns {
		if sitting := sittings.Prefix(c.header); sitting != "" && c.field.isWhen() && !slices.Contains(l.sittings, sitting) {
			l.sittings = append(l.sittings, sitting)
		}
	}
	plainTime := l.hasColumn(func(c column) bool {
		return c.field.isWhen() && c.namesExam() && !sittings.Begins(c.header)
	})
	if len(l.sittings) < 2 || plainTime {
		l.sittings = nil
		return
	}
	for i := range l.columns {
		l.columns[i].sitting = sittings.Prefix(l.columns[i].header)
	}
}

// dropLessonColumns ignores when and where a course is taught, which a portal's list of exams may add.
// A list of courses may give their exams too, but it has no seats and does not name the sitting.
func (l *layout) dropLessonColumns() {
	taughtIn := func(c column) bool { return c.field == room && words("上课 授课").Begins(c.header) }
	if !l.hasColumn(func(c column) bool { return c.field.isWhen() && c.namesExam() }) {
		return
	}
	onlyExams := l.hasColumn(func(c column) bool { return c.field == seat || label(c.header) == sittingLabel })
	ownRoom := l.hasColumn(func(c column) bool { return c.field == room && !taughtIn(c) })
	for i, c := range l.columns {
		if c.field == lessonField && onlyExams || taughtIn(c) && ownRoom {
			l.columns[i].field = ignored
		}
	}
}

// settleOtherDays turns into a remark a column such as 录入时间, whose days are not those under 考试时间.
func (l *layout) settleOtherDays(body outline.Matrix) {
	// Without a year, 1-16 may be a course's weeks.
	holdsYear := func(cell *outline.Text) bool {
		w, _ := datetime.Read(cell.Printed)
		return w.Dates != nil && w.Dates[0].Year > 0
	}
	for held, c := range l.columns {
		if c.field != when || !c.namesExam() || !share(body, held, holdsDate) {
			continue
		}
		for i, other := range l.columns {
			if other.field != when || other.labels != nil || other.namesExam() || !share(body, i, holdsYear) {
				continue
			}
			agrees := func(row []*outline.Text) bool {
				a, _ := datetime.Read(row[held].String())
				b, _ := datetime.Read(row[i].String())
				return a.Dates != nil && b.Dates != nil && !a.IsOtherDay(b)
			}
			if !slices.ContainsFunc(body, agrees) {
				l.columns[i].field = labelled
			}
		}
	}
}

// classifyByContent settles the columns of a grid, whose corner may say 科目 above a column of times.
func (l *layout) classifyByContent(body outline.Matrix) {
	isGrid := l.hasColumn(func(c column) bool { return c.labels != nil })
	// Where each row is a course, the cells of a grid give its room or its time.
	courses := slices.IndexFunc(l.columns, func(c column) bool { return c.field == subject && c.labels == nil })
	byCourse := isGrid && courses >= 0 && !share(body, courses, isLabel) && !share(body, courses, func(cell *outline.Text) bool { return courses > 0 && !isCourse(cell.Printed) })
	for i := range l.columns {
		c := &l.columns[i]
		if byCourse && c.labels != nil && c.field == unknown {
			c.field, c.inGrid, l.byCourse = subject, true, true
			continue
		}
		open := c.field == unknown || isGrid && (c.field.isTitle() || c.field == when || c.field.isOwner() || c.field == sessionField)
		switch {
		case !open:
		case share(body, i, func(cell *outline.Text) bool { return asOwners(cell.Printed) != nil }):
			c.field = gradeField
		case (isGrid || c.header == "" || !l.has(field.isWhen)) && share(body, i, isLabel):
			c.field = when
		case c.labels != nil && (c.field == unknown || !c.field.isTitle() && !l.namesTitlesUnder(c.labels[0])):
			c.field, c.inGrid = subject, true
		}
	}
}

func (l *layout) namesTitlesUnder(label *outline.Text) bool {
	return l.hasColumn(func(c column) bool { return c.field.isTitle() && !c.inGrid && slices.Contains(c.labels, label) })
}

// settleRivals turns into remarks the columns that would give an event a second day.
func (l *layout) settleRivals(body outline.Matrix) {
	dated := func(f field) bool {
		for i, c := range l.columns {
			if c.field == f && share(body, i, holdsDate) {
				return true
			}
		}
		return false
	}
	held := dated(when) || l.exams && l.hasField(when)
	l.deadlines = l.hasField(dueField) && !held
	for i := range l.columns {
		switch c := &l.columns[i]; {
		case c.field == dueField && held, c.field == startField && l.deadlines:
			c.field = labelled
		case c.field == matter && !words("内容 安排 项目 名称 主题 题目").Has(label(c.header)) && !words("实验 教学 授课 讲授 课程 培训").Within(c.header):
			l.events = true
		}
	}
}

// share reports whether most of a column's cells pass a test.
func share(body outline.Matrix, col int, test func(*outline.Text) bool) bool {
	const sample = 40
	passed, all := 0, 0
	for _, row := range body[:min(len(body), sample)] {
		if cell := row[col]; cell != nil && !isBlank(cell.Printed) {
			if all++; test(cell) {
				passed++
			}
		}
	}
	return 2*passed > all
}

func holdsDate(cell *outline.Text) bool {
	w, _ := datetime.Read(cell.Printed)
	return w.Dates != nil
}

// findTitles chooses the columns that name the events, where no header says which do.
func (l *layout) findTitles(body outline.Matrix, announced bool) {
	var unexplained, courses []*column
	for i := range l.columns {
		switch c := &l.columns[i]; {
		case label(c.header) == sittingLabel && !share(body, i, func(cell *outline.Text) bool { return isOccasion(cell.Printed) }):
			c.field = matter
			return
		case c.field == unknown && c.header != "":
			if unexplained = append(unexplained, c); share(body, i, func(cell *outline.Text) bool { return lexicon.IsSubject(lexicon.Reduce(cell.Printed)) }) {
				courses = append(courses, c)
			}
		}
	}
	switch {
	case !announced || unexplained == nil:
	case len(courses) > 1:
		for _, c := range courses {
			c.field, c.stream = subject, true
		}
	default:
		unexplained[0].field = matter
	}
}
