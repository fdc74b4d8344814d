package region

import (
	"cmp"
	"slices"
	"strings"

	"kebiao/internal/notation"
	"kebiao/normalize/internal/cell"
	"kebiao/normalize/internal/heading"
	"kebiao/normalize/internal/lexicon"
)

// gatherProse turns the runs of loose lines that name days and times into regions of prose.
func gatherProse(regions []*Region) []*Region {
	var gathered []*Region
	var run []proseLine
	// inLesson is set once the run has a line of a lesson.
	inLesson, inChat := false, false
	// day is the one that the heading over the run names.
	day := 0
	flush := func() {
		gathered, run, inLesson, day = append(gathered, readProse(run, day)...), nil, false, 0
	}
	for _, r := range regions {
		if r.Kind != Loose {
			flush()
			gathered = append(gathered, r)
			continue
		}
		line := proseLine{r, cell.Scan(r.Text), readLabel(r.Text)}
		timed := line.Slot || line.Day
		inChat = inChat || line.headsMessage() && line.atOddMinute()
		switch {
		case r.aside || isTimestamp(line) || line.listsBells() || explainsMarks(notation.Fold(r.Text)) || inChat && line.headsMessage() || !timed && lexicon.IsProse(notation.Folded(r.Text)) && !strings.Contains(r.Text, "注"):
			gathered = append(gathered, r)
		case r.Facts == heading.Facts{Title: true} && len(run) > 0 && !slices.ContainsFunc(run, func(l proseLine) bool { return l.Course || l.Timed && l.Words }):
			// A bare title may stand between a day and its lessons.
			gathered = append(gathered, r)
		case isHeading(line, inLesson):
			flush()
			gathered, day = append(gathered, r), r.Facts.Day
		default:
			run = append(run, line)
			inLesson = inLesson || timed || strings.Contains(line.Text, "课程") || isCourse(line.Text)
		}
	}
	flush()
	return gathered
}

// isTimestamp matches the moment at which a page was made or a message sent: a date and one time, with no words or at an odd minute.
func isTimestamp(line proseLine) bool {
	l := line.label
	return l.Dates != nil && len(l.clocks) == 1 && l.Periods.List == nil && (!strings.ContainsFunc(l.rest, notation.IsHan) || !line.Course && l.Dates[0].Year != 0 && line.atOddMinute())
}

// isHeading tells the lines that say whose timetable follows from the fields of a lesson, such as 教师：王明.
func isHeading(line proseLine, inLesson bool) bool {
	f := line.Facts
	plans := f.Day != 0 && strings.HasSuffix(line.label.rest, "安排") && line.label.rest != "安排"
	if line.Slot && line.Words && !f.Title || line.Day && !f.Title && !plans && f.Start.Day == 0 {
		return false
	}
	switch {
	case f.Title || plans || f.Start.Day != 0 || f.Semester != "" && (!inLesson || strings.Contains(f.Semester, "学")) || f.Owner != "" && !f.Teaching:
		return true
	case inLesson:
		return false
	}
	f.Weeks, f.Room, f.RoomIsVague = nil, "", false
	return f != heading.Facts{}
}

// readProse returns the run as prose, or as the loose lines that it was. Day is that of its heading, or 0.
func readProse(run []proseLine, day int) []*Region {
	var loose []*Region
	days, slots := false, false
	for _, line := range run {
		loose = append(loose, line.Region)
		days, slots = days || line.Day || line.Date, slots || line.mayGiveSlot()
	}
	slots = slots || days && slices.ContainsFunc(run, func(l proseLine) bool { return startsWithRange(l.Text) })
	var at Coordinates
	if !days && day != 0 && slices.ContainsFunc(run, func(l proseLine) bool { return l.Timed && l.Course }) {
		days, at.Days = true, []int{day}
	}
	if !days {
		markStrays(run)
		return loose
	}
	if r := readSequences(run); r != nil {
		return []*Region{r}
	}
	if !slots {
		return loose
	}
	r := &Region{Kind: Prose, Pos: run[0].Pos, Text: textOfFew(run)}
	var regions []*Region
	run, footer := cutFooter(run)
	headed, selfNamed := at.Days != nil || daysAreHeadings(run), timesHaveNames(run)
	var e *Entry
	var weeksOfAll *notation.Weeks
	flattened, lineEach, items := false, selfNamed || hasLineEach(run), numberedItems(run)
	firstItem := slices.Index(items, true)
	for i, line := range run {
		switch l := line.label; {
		case line.isFlattenedHeader():
			e, flattened = nil, flattened || len(l.Days) > 2
			continue
		case line.timesBreak():
			continue
		case line.saysFree():
			e = nil
			continue
		case (i == 0 || selfNamed && len(r.Entries) == 0) && line.givesOnlyWeeks() || weeksOfAll != nil && line.givesOnlyWeeks(), line.weeksOfOthers("以下 下列 下面") != nil:
			weeksOfAll = cmp.Or(line.weeksOfOthers("以下 下列 下面"), l.Weeks)
			at.Weeks, e = weeksOfAll, nil
			continue
		case line.weeksOfOthers("以上 上述") != nil:
			for j := range r.Entries {
				r.Entries[j].At.Weeks = cmp.Or(r.Entries[j].At.Weeks, line.weeksOfOthers("以上 上述"))
			}
			e = nil
			continue
		case l.Owner != "" && i+1 < len(run) && run[i+1].Day && (i == 0 || run[i+1].isMonday()):
			at.Owner, e = l.Owner, nil
			continue
		case headed && line.givesOnlyDays():
			at.Days, at.Dates, at.Part, at.Weeks, e = l.Days, l.Dates, "", cmp.Or(l.Weeks, weeksOfAll), nil
			continue
		case headed && l.isPartOnly() && l.Days == nil:
			at.Part, e = l.Part, nil
			continue
		case selfNamed && line.namesPerson() && i+1 < len(run) && run[i+1].Day && run[i+1].Course:
			at.Owner, e = strings.TrimRight(line.Text, ":： "), nil
			continue
		case headed && at.Days == nil && at.Dates == nil && !line.Day, selfNamed && line.introduces() && i+1 < len(run) && (run[i+1].Course || !run[i+1].Timed),
			e == nil && !line.Day && !line.Slot && (i < firstItem || selfNamed && len(r.Entries) == 0 && at.Days == nil || lineEach && isPreamble(run[i:])):
			regions = append(regions, line.Region)
			continue
		}
		// A line with its own course and time, after another such, shares nothing with it.
		whole := func(l proseLine) bool {
			return (l.Course || l.Leads && selfNamed) && l.Timed && (l.Day || at.Days != nil)
		}
		if e == nil || items[i] || lineEach && !flattened && i > 0 && whole(line) && whole(run[i-1]) {
			r.Entries = append(r.Entries, newEntry(cell.Prose, at))
			e = &r.Entries[len(r.Entries)-1]
		}
		e.mark(line.Pos)
		if flattened {
			// Only the lessons that name their own day and periods can be placed.
			for piece := range strings.SplitSeq(withoutRowLabel(line.Text), "\t") {
				e.Text.AddString(piece, lexicon.NoRole)
			}
			continue
		}
		if lineEach && line.Slot {
			e.Text.AddGap()
		}
		// A Chinese numeral would be taken for a word, and a number before periods for one of them.
		if text, numbered := notation.CutItemNumber(line.Text); numbered && (items[i] && !notation.IsDigit(notation.Fold(strings.TrimLeft(line.Text, "(（"))[0]) || startsWithOwnTime(text) && !strings.Contains(line.Text, "、第")) {
			e.Text.AddString(text, lexicon.NoRole)
			continue
		}
		for _, lines := range line.lines {
			e.Text.Add(lines, lexicon.NoRole, printed(line.Pos) && len(line.lines) > 1)
		}
	}
	return slices.Concat(regions, []*Region{r}, footer)
}

// textOfFew returns the text of a run that is short enough to be a remark, or nothing.
func textOfFew(run []proseLine) string {
	const mostLines = 6
	if len(run) > mostLines {
		return ""
	}
	lines := make([]string, len(run))
	for i, line := range run {
		lines[i] = line.Text
	}
	return strings.Join(lines, "\n")
}

// startsWithOwnTime reports whether text begins with a time that no number before it can be part of: 第3节, or a range after a space.
func startsWithOwnTime(text string) bool {
	if _, n := notation.ScanTimeRange(notation.Fold(strings.TrimSpace(text))); n > 0 && text[0] == ' ' {
		return true
	}
	periods, n := notation.ScanPeriods(notation.Fold(text))
	return n > 0 && (strings.HasPrefix(strings.TrimSpace(text), "第") || text[0] == ' ' && len(periods.List) > 1)
}

// timesHaveNames reports whether most lines with a time name their course too, and few courses stand on other lines.
func timesHaveNames(run []proseLine) bool {
	timed, named, apart := 0, 0, 0
	for _, line := range run {
		switch {
		case line.Timed && (line.Course || line.Leads):
			timed, named = timed+1, named+1
		case line.Timed && timed == 0, timed == 0 && (line.isCourseAlone() || strings.HasPrefix(line.Text, "课程名")):
			// The first time's name is on a line above it.
			return false
		case line.Timed:
			timed++
		case line.Course && timed > 0 && !line.Day:
			apart++
		}
	}
	return named > 1 && 3*named > 2*timed && 2*apart < timed
}

// isPreamble reports whether the first line is no part of the lesson after it, which names its own course and time.
func isPreamble(lines []proseLine) bool {
	first := lines[0]
	next := slices.IndexFunc(lines[:min(len(lines), 20)], func(l proseLine) bool { return l.Slot })
	return next > 0 && lines[next].Course && !first.Course && !first.Weeks && !first.Date && !isDetail(first.Text) && !strings.ContainsAny(first.Text, ":：")
}

// markStrays finds a cell that has come apart from its table: a course, with only weeks on a
// line soon after. 第3周 does not count, since it may be the week that a page shows.
func markStrays(run []proseLine) {
	const linesOfALesson = 4
	for i, line := range run {
		soonAfter := run[i+1 : min(i+linesOfALesson, len(run))]
		if line.Course && !line.Weeks && slices.ContainsFunc(soonAfter, func(l proseLine) bool { return l.Weeks && !l.Words && !strings.HasPrefix(l.Text, "第") }) {
			line.Stray = line.Text
		}
	}
}

// hasLineEach reports whether nearly every line with words in it also has a time, and so is a lesson.
func hasLineEach(run []proseLine) bool {
	worded, timed := 0, 0
	for _, line := range run {
		if line.Words {
			if worded++; line.Slot {
				timed++
			}
		}
	}
	return 5*timed >= 4*worded
}

// cutFooter takes off the last lines of a text in which every lesson has a line to itself, if they are none of that.
func cutFooter(run []proseLine) (lessons []proseLine, footer []*Region) {
	isOther := func(l proseLine) bool { return !l.Slot && !l.Day && !l.Weeks || isSignature(l.Text) }
	end := len(run)
	for end > 0 && isOther(run[end-1]) {
		end--
	}
	first := slices.IndexFunc(run[:end], func(l proseLine) bool { return !isOther(l) })
	// Once a line without a time belongs to a lesson, the lessons do not have a line each.
	severalLines := first < 0 || end-first < 3 || slices.ContainsFunc(run[first:end], isOther)
	for end < len(run) && !isSignature(run[end].Text) && (severalLines || isDetail(run[end].Text) && (run[end].Facts.Room == "" || run[end].Facts.RoomIsVague)) {
		end, severalLines = end+1, true
	}
	for _, line := range run[end:] {
		footer = append(footer, line.Region)
	}
	return run[:end], footer
}

// isSignature reports whether a line says when or by whom the page was made.
func isSignature(text string) bool {
	if l := readLabel(text); len(l.Dates) == 1 && l.Dates[0].Year != 0 && !l.HasSlot() && l.Days == nil && lexicon.IsOffice(l.rest) {
		return true
	}
	return lexicon.Words("打印 制表 导出 生成 更新 教务处 教导处 教务科 教学部").Begins(text)
}

func isDetail(text string) bool {
	folded := notation.Folded(text)
	return lexicon.AsPlace(folded) >= lexicon.Likely || lexicon.AsPeople(folded) >= lexicon.Likely
}

func isCourse(text string) bool {
	return lexicon.AsCourse(notation.Folded(text)) == lexicon.Certain
}

// withoutRowLabel cuts 上午 and 第3节 off a line that was copied from a grid.
func withoutRowLabel(text string) string {
	for {
		first, rest, found := strings.Cut(text, "\t")
		if strings.TrimSpace(text) == "" || !found && !readLabel(first).slotted() || found && first != "" && !readLabel(first).slotted() {
			return text
		}
		text = rest
	}
}

func startsWithRange(text string) bool {
	periods, _ := notation.ScanBarePeriods(notation.Fold(text))
	return len(periods.List) > 1
}

// isFieldNames reports whether a line only names columns: 星期 节次 课程.
func isFieldNames(text string) bool {
	words := strings.FieldsFunc(notation.Folded(text), func(r rune) bool { return strings.ContainsRune(" \t\n,|:", r) })
	return len(words) > 1 && !slices.ContainsFunc(words, func(w string) bool { return lexicon.Field(w) == lexicon.NoRole }) ||
		len(words) == 1 && !strings.ContainsAny(text, ":：") && slices.Contains([]lexicon.Role{lexicon.Day, lexicon.Periods, lexicon.Mixed}, lexicon.KnownField(words[0]))
}

// daysAreHeadings reports whether the lines that hold only a day head the
// lessons below them, as against being one field of a lesson each.
func daysAreHeadings(run []proseLine) bool {
	last, headings := 0, 0
	for i, line := range run {
		l := line.label
		if !line.givesOnlyDays() {
			continue
		}
		if headings == 0 && i > 0 && (run[i-1].isCourseAlone() || len(l.Days) > 1 && run[i-1].Course) {
			return false
		}
		if headings++; l.Days != nil {
			// A day that comes again is a field, unless the text began with one.
			if l.Days[0] == last && !isDayLabel(run[0].label) {
				return false
			}
			last = l.Days[0]
		}
	}
	return headings > 0
}
