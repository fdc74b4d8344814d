package region

import (
	"slices"
	"strings"

	"kebiao/internal/notation"
	"kebiao/normalize/internal/cell"
	"kebiao/normalize/internal/heading"
	"kebiao/normalize/internal/lexicon"
	"kebiao/schedule"
)

// A list is a table being read row by row.
type list struct {
	view
	columns columns
	region  *Region
	// previous holds the boxes of the last row, for the cells that are left blank to repeat them.
	previous []*box
	// under is what the last heading inside the list said.
	under Coordinates
}

// isInterlude reports whether a row is a heading, a total or a note rather than a course.
func (l *list) isInterlude(row int, boxes []*box) bool {
	first := boxes[0]
	name := first.plain
	if strings.HasPrefix(name, "合计") || strings.HasPrefix(name, "总计") || strings.EqualFold(name, "total") || isRemarkLabel(strings.TrimSuffix(name, ":")) && len(boxes) <= 2 {
		return true
	}
	if len(boxes) > 1 || len(l.across(row, l.columns[0].at, l.cols())) > 1 && l.bottom(first) == row+1 {
		return false
	}
	facts, across := heading.Read(first.text), l.right(first) > l.columns[1].at
	switch {
	case l.bottom(first) > row+1 && l.right(first) <= l.columns[1].at:
		// A day merged down its rows may begin on an empty one.
		l.region.take(first)
	case isDayLabel(first.label) && !first.label.HasSlot(), across && first.label.Days != nil && !first.label.HasSlot() && !l.columns.has(lexicon.Day) && first.isAnnotatedDay():
		l.under.Days = first.label.Days
		l.region.take(first)
	case across && first.givesWeeks() && !first.label.HasSlot():
		l.under.Weeks = first.label.Weeks
		l.region.take(first)
	case facts.Class != "" && !slices.ContainsFunc(l.columns, func(c column) bool {
		return c.role == lexicon.Name && c.at == l.left(first) && !facts.Title && first.label.Owner == ""
	}):
		l.under.Owner = facts.Class
		l.region.take(first)
	default:
		i := slices.IndexFunc(l.columns, func(c column) bool { return c.at == l.left(first) })
		spans := i >= 0 && i+1 < len(l.columns) && l.right(first) > l.columns[i+1].at
		if i < 0 || spans || isSignature(name) || lexicon.IsOffice(name) && l.columns[i].role != lexicon.Name {
			return true
		}
		isCourse := lexicon.AsCourse(name) >= lexicon.Likely && !strings.Contains(name, ":") && !lexicon.IsProse(name)
		return !l.columns[i].is(lexicon.When) && (!l.columns[i].is(lexicon.Periods) || !first.label.numbered()) && (l.columns[i].role != lexicon.Name || !isCourse)
	}
	return true
}

func (l *list) readRow(row int) {
	boxes := make([]*box, len(l.columns))
	for i, c := range l.columns {
		if b := l.at(row, c.at); b != nil && (i == 0 || b != l.at(row, l.columns[i-1].at)) {
			boxes[i] = b
		}
	}
	l.fillBlanks(boxes)
	l.previous = boxes
	for _, v := range l.variantsOf(boxes) {
		for _, course := range l.coursesOf(v.boxes) {
			l.readCourse(row, course, Coordinates{Weeks: v.weeks}.with(l.under))
		}
	}
}

// readCourse makes an entry of a box, or none, for each column.
func (l *list) readCourse(row int, boxes []*box, at Coordinates) {
	mode := cell.Row
	if l.columns.has(lexicon.Mixed) {
		mode = cell.Grid
	}
	for i, c := range l.columns {
		if b := boxes[i]; b != nil && c.until == 0 && (mode == cell.Grid || namesPeriod(b, c.role)) && c.role != lexicon.Mixed && at.takeLabel(b, c.role) {
			boxes = slices.Clone(boxes)
			boxes[i] = nil
		}
	}
	e := newEntry(mode, at)
	for i, c := range l.columns {
		b := boxes[i]
		if c.weeks != nil {
			e.Text.AddString(l.tickedWeeks(row, c.weeks), lexicon.Weeks)
			continue
		}
		if b != nil && c.role == lexicon.Ignored {
			e.Text.AddString(limitInSpiteOfHeader(b, c.head), lexicon.Note)
		}
		if b == nil || c.role == lexicon.Ignored || c.role == lexicon.Student || c.role == lexicon.Grade || c.day != 0 && b.isBlank() {
			continue
		}
		if len(e.places) == 0 || c.role == lexicon.Name {
			pos := b.source.Pos
			if own := l.starting(row, 0, l.cols()); len(own) > 0 {
				pos.Row, pos.Line = own[0].source.Pos.Row, own[0].source.Pos.Line
			}
			e.places = []place{{pos: pos}}
		}
		switch {
		case c.day != 0:
			e.Text.AddString(l.onDay(c.day, b), lexicon.When)
		case c.role == lexicon.Periods && strings.HasSuffix(c.head.plain, "大节") && b.label.bare && len(b.label.Periods.List) == 1:
			e.Text.AddString("第"+b.plain+"大节", c.role)
		case c.until != 0 && l.at(row, c.until) != nil:
			e.Text.AddString(b.text+"至"+l.at(row, c.until).text, lexicon.When)
		case c.role == lexicon.When && spellOutSlot(b.text) != "":
			e.Text.AddString(spellOutSlot(b.text), lexicon.When)
		case c.role == lexicon.Mixed:
			addBox(e.Text, b, lexicon.NoRole)
		default:
			e.Text.Add(b.lines, c.role, printed(b.source.Pos))
		}
	}
	for i, c := range l.columns {
		if b := boxes[i]; b != nil && c.role == lexicon.Student {
			e.At.Owner = b.text
		} else if b != nil && c.role == lexicon.Grade && l.columns.has(lexicon.Classes) {
			e.At.Grade = b.text
		}
	}
	if len(e.places) > 0 {
		l.region.Entries = append(l.region.Entries, e)
	}
}

// limitInSpiteOfHeader returns what a cell of an ignored column says that limits its lesson: 单周, 改到B305, 已退课, or 否 under 是否选中.
func limitInSpiteOfHeader(b, head *box) string {
	status := b.label.rest
	if question, ok := strings.CutPrefix(head.plain, "是否"); ok && b.plain == "是" {
		status = question
	} else if ok && b.plain == "否" {
		status = "未" + question
	} else if !lexicon.Words("状态 结果 标记 情况").Within(head.plain) {
		status = ""
	}
	switch {
	case b.givesWeeks() && b.label.Weeks.IsLimited(), b.hasDigit() && lexicon.Words("停课 改为 改到 改在 调至 调到").Within(b.plain):
		return b.text
	case lexicon.Keyword(status) == lexicon.Status:
		return status
	}
	return ""
}

// namesPeriod reports whether a cell gives a period by its name, such as 早读, which no grammar of times reads.
func namesPeriod(b *box, role lexicon.Role) bool {
	return (role == lexicon.Periods || role == lexicon.When) && b.label.Name != "" && b.label.Periods.List == nil && (b.label.Name != "晚" || !b.hasDigit())
}

// onDay puts a column's weekday before its cell, and again before each later line that is more periods,
// as a short range is where the weeks have a column of their own.
func (l *list) onDay(day int, b *box) string {
	const mostPeriods = 5
	var words []string
	for i, line := range strings.Split(b.text, "\n") {
		if periods, ok := notation.ParsePeriods(line); i == 0 || ok && len(periods.List) > 1 && len(periods.List) <= mostPeriods && l.columns.has(lexicon.Weeks) {
			words, line = append(words, schedule.Weekday(day).String()), withPeriodUnit(line)
		}
		words = append(words, line)
	}
	return strings.Join(words, " ")
}

// withPeriodUnit marks the periods in 3-4(双周), which would otherwise be read as weeks.
func withPeriodUnit(text string) string {
	folded, raw := notation.Fold(text), []rune(text)
	if _, n := notation.ScanBarePeriods(folded); n > 0 && n < len(folded) && notation.IsDigit(folded[n-1]) && strings.ContainsRune("([单双", folded[n]) {
		return string(raw[:n]) + "节" + string(raw[n:])
	}
	return text
}

// spellOutSlot reads 30506 as 周三 5-6节: a weekday, then two digits for each period. It returns nothing for other text.
func spellOutSlot(code string) string {
	if len(code) < len("30506") || len(code)%2 == 0 || code[0] < '1' || code[0] > '7' || strings.Trim(code, "0123456789") != "" {
		return ""
	}
	periods, ok := notation.ParsePeriods(code[1:])
	if !ok || 2*len(periods.List) != len(code)-1 {
		return ""
	}
	return schedule.Weekday(code[0]-'0').String() + " " + notation.Ranges(periods.List) + "节"
}

// takeLabel reads a cell as coordinates for all the lessons in its row's other cell.
func (c *Coordinates) takeLabel(b *box, role lexicon.Role) bool {
	switch l := b.label; {
	case role == lexicon.Day && l.Days == nil:
		day, ok := notation.ParseWeekday(b.text)
		if ok {
			c.Days = []int{day}
		}
		return ok
	case role == lexicon.Periods && l.Dates != nil:
		periods, ok := notation.ParsePeriods(b.text)
		c.Periods = periods
		return ok
	case role != lexicon.Day && role != lexicon.Periods && role != lexicon.When && role != lexicon.Date:
		return false
	case l.isOther() || len(l.Days) > 1 || len(l.Dates) > 1:
		return false
	default:
		*c = l.with(*c)
		return true
	}
}
