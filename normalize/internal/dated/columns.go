package dated

import (
	"slices"

	"kebiao/normalize/internal/datetime"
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
	plainTime := slices.ContainsFunc(l.columns, func(c column) bool {
		return c.field.isWhen() && namesExam(c.header, c.field) && !sittings.Begins(c.header)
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
	has := func(test func(column) bool) bool { return slices.ContainsFunc(l.columns, test) }
	taughtIn := func(c column) bool { return c.field == room && words("上课 授课").Begins(c.header) }
	if !has(func(c column) bool { return c.field.isWhen() && namesExam(c.header, c.field) }) {
		return
	}
	onlyExams := has(func(c column) bool { return c.field == seat || label(c.header) == sittingLabel })
	ownRoom := has(func(c column) bool { return c.field == room && !taughtIn(c) })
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
		if c.field != when || !namesExam(c.header, c.field) || !share(body, held, holdsDate) {
			continue
		}
		for i, other := range l.columns {
			if other.field != when || other.labels != nil || namesExam(other.header, other.field) || !share(body, i, holdsYear) {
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
