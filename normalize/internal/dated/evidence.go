package dated

import (
	"fmt"
	"slices"

	"kebiao/normalize/internal/datetime"
	"kebiao/normalize/internal/lexicon"
	"kebiao/normalize/internal/outline"
	"kebiao/schedule"
)

// mayListEvents spares the reading of rows, such as a timetable's, that nothing could make a list of events.
func (r *reader) mayListEvents(headers, body outline.Matrix) bool {
	if r.announced || r.anyDated || r.kind == schedule.KindExam {
		return true
	}
	for _, row := range headers {
		for i, cell := range row {
			f := fieldOf(cell.String())
			if f == dueField || f == matter || namesExam(cell.String(), f) || f == subject && len(body) > 0 && isPaper(body[0][i].String()) {
				return true
			}
		}
	}
	return false
}

// isPaper matches 高等数学期末考试, but not a course that is about exams.
func isPaper(title string) bool { return examWords.Ends(lexicon.Reduce(title)) }

// listsEvents weighs the evidence that a table holds events and not lessons.
func (r *reader) listsEvents(g reading) bool {
	l, dated, weekly, periods, repeated := g.layout, 0, 0, 0, 0
	days, distinctDays := map[string]string{}, map[string]bool{}
	for _, e := range g.entries {
		if e.Weekly && !e.HasDay() || e.Weekly && e.Day > 0 && e.HasTime() {
			weekly++
		}
		if e.Periods.List != nil {
			periods++
		}
		if !e.HasDay() {
			continue
		}
		dated++
		key, day := fmt.Sprint(e.Title, e.Owners), fmt.Sprint(e.Dates, e.Week, e.Day)
		distinctDays[day] = true
		if first, seen := days[key]; seen && first != day {
			repeated++
		} else {
			days[key] = day
		}
	}
	isGrid := l.hasColumn(func(c column) bool { return c.inGrid })
	placed := l.has(field.isWhen) || dated > 0
	switch {
	case !placed || 3*weekly > len(g.entries) && weekly > 0 && (l.hasField(subject) || periods > 0):
		return false
	case l.exams || l.deadlines:
		// 星期 and 节次 beside 考试时间 are the lessons' own.
		return r.kind == schedule.KindExam || l.hasField(seat) || !l.hasField(dayField) || !l.hasField(periodField) ||
			l.hasColumn(func(c column) bool { return (c.field == room || c.field == weekField) && c.namesExam() }) && !r.lessons
	case dated == 0:
		return r.kind == schedule.KindExam && r.title != nil && !isGrid && !r.hasLessons
	case !slices.ContainsFunc(g.entries, func(e *Entry) bool { return !isPaper(e.Title) }) && repeated == 0, l.events && !l.hasField(subject) && (r.announced || periods == 0 && !r.lessons):
		return true
	case r.announced && r.kind != "":
		// A page's menu may say 考试安排 above a week's lessons.
		inMenu := isGrid && r.sitting == "" && len(r.title.String()) <= len("考试安排查询") && (periods > 0 || dated > 3*len(distinctDays))
		return 4*repeated <= dated && !inMenu
	case r.announced:
		courses := 0
		for _, e := range g.entries {
			if isCourse(e.Title) && e.Kind == "" {
				courses++
			}
		}
		return periods == 0 && 4*repeated <= dated && (!l.hasField(subject) || isGrid && 2*courses < dated)
	}
	return r.anyDated
}

// isWeeklyGrid reports whether one of the first rows is a header of weekdays with no dates.
func isWeeklyGrid(m outline.Matrix) bool {
	return slices.ContainsFunc(m[:min(len(m), 4)], func(row []*outline.Text) bool {
		return countLabels(row, func(w datetime.When) bool { return w.Day > 0 && w.Dates == nil && w.Week == 0 }) > 1
	})
}

// holdsLessons reports whether rows have a header of weekdays, periods or class times, or name sets of weeks.
func holdsLessons(m outline.Matrix) bool {
	return slices.ContainsFunc(m[:min(len(m), 12)], func(row []*outline.Text) bool {
		return countLabels(row, func(w datetime.When) bool { return w.Day > 0 || w.Periods.List != nil }) > 2 ||
			countLabels(row, func(w datetime.When) bool { return w.Periods.List != nil }) > 1 || countLabels(row, func(w datetime.When) bool { return w.Weekly }) > 0 ||
			slices.ContainsFunc(row, func(cell *outline.Text) bool { return fieldOf(cell.String()) == lessonField })
	})
}

// isWeekly reports whether text gives a time that comes round each week.
func isWeekly(text string, titled datetime.When) bool {
	w := datetime.In(text).Over(titled)
	return w.Dates == nil && (w.Weekly && (w.Day > 0 || w.HasTime()) || w.Day > 0 && w.HasTime() && w.Week == 0)
}
