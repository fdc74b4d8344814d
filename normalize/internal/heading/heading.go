// Package heading reads the text around a timetable: whose it is, and for when.
package heading

import (
	"cmp"
	"strconv"
	"strings"

	"kebiao/internal/notation"
	"kebiao/normalize/internal/lexicon"
)

// Facts is what a title or a line of labelled details says. What it does not say is zero.
type Facts struct {
	Semester, Grade, Major, Class, Owner string
	// Room is where the lessons that name no room are held.
	Room string
	// Teaching is set where the timetable is a teacher's.
	Teaching bool
	Students int
	// Start is a day of week 1, and TermWeeks the length of the term.
	Start     notation.Date
	TermWeeks int
	// Weeks and Day are set where the title limits the table to them: 单周课表, 第7周, 星期一.
	Weeks *notation.Weeks
	Day   int
	// Title is set where the text calls something a timetable.
	Title bool
}

// Over returns f with its gaps filled from earlier.
func (f Facts) Over(earlier Facts) Facts {
	return Facts{
		Semester: cmp.Or(f.Semester, earlier.Semester), Grade: cmp.Or(f.Grade, earlier.Grade), Major: cmp.Or(f.Major, earlier.Major),
		Class: cmp.Or(f.Class, earlier.Class), Owner: cmp.Or(f.Owner, earlier.Owner), Room: cmp.Or(f.Room, earlier.Room), Teaching: f.Teaching || earlier.Teaching,
		Students: cmp.Or(f.Students, earlier.Students), Start: cmp.Or(f.Start, earlier.Start), TermWeeks: cmp.Or(f.TermWeeks, earlier.TermWeeks),
		Weeks: cmp.Or(f.Weeks, earlier.Weeks), Day: cmp.Or(f.Day, earlier.Day), Title: f.Title || earlier.Title,
	}
}

// longestHeading keeps paragraphs of prose from being searched for names.
const longestHeading = 240

// A line is printed text from which facts are taken one by one, leaving spaces.
type line struct{ raw, folded []rune }

func (l line) take(start, end int) string {
	text := strings.TrimSpace(string(l.raw[start:end]))
	for i := start; i < end; i++ {
		l.raw[i], l.folded[i] = ' ', ' '
	}
	return text
}

// index finds a word, whose characters may be spaced out.
func (l line) index(word string) (start, end int) {
	want := []rune(word)
	for start := range l.folded {
		at, matched := start, 0
		for ; at < len(l.folded) && matched < len(want); at++ {
			if l.folded[at] == want[matched] {
				matched++
			} else if l.folded[at] != ' ' || matched == 0 {
				break
			}
		}
		if matched == len(want) {
			return start, at
		}
	}
	return -1, -1
}

// Read finds the facts in one line of text.
func Read(text string) Facts {
	var f Facts
	l := line{[]rune(text), notation.Fold(text)}
	if len(l.raw) > longestHeading {
		return f
	}
	if _, start, end := notation.FindSemester(l.folded); end > 0 {
		f.Semester = l.take(start, end)
	}
	f.readTerm(l)
	f.readLabelled(l)
	if !lexicon.IsProse(string(l.folded)) {
		f.readTitle(l)
	}
	return f
}

// readTerm reads 开学日期：2026-09-07 and 本学期共18周.
func (f *Facts) readTerm(l line) {
	for _, word := range []string{"开学日期", "开学时间", "学期开始", "第一周", "第1周", "正式上课", "开学"} {
		start, end := l.index(word)
		for i := end; end > 0 && i < min(end+7, len(l.folded)) && f.Start.Day == 0; i++ {
			if date, n := notation.ScanDate(l.folded[i:]); n > 0 {
				f.Start = date
				// 第1周周一： is a label, and limits the table to neither that week nor that day.
				if !strings.Contains(string(l.folded[end:i]), "周一:") {
					start = i
				}
				l.take(start, i+n)
			}
		}
	}
	for _, word := range []string{"学期共", "学期周数", "总周数", "教学周数"} {
		if start, end := l.index(word); end > 0 {
			rest := strings.TrimLeft(string(l.folded[end:]), ": ")
			if weeks := leadingInt(rest); weeks > 0 && weeks <= notation.MaxWeek {
				f.TermWeeks = weeks
				l.take(start, min(len(l.folded), end+4))
			}
		}
	}
}

func leadingInt(text string) int {
	digits := len(text) - len(strings.TrimLeft(text, "0123456789"))
	n, _ := strconv.Atoi(text[:min(digits, 6)])
	return n
}

// readLabelled reads 姓名：王明 班级：软件1班.
func (f *Facts) readLabelled(l line) {
	for colon, r := range l.folded {
		if r != ':' || colon == 0 || l.folded[colon] != ':' {
			continue
		}
		start := l.labelStart(colon)
		label := lexicon.Squeeze(string(l.folded[start:colon]))
		if label == "" {
			continue
		}
		end := l.valueEnd(colon + 1)
		if f.set(label, strings.TrimSpace(string(l.raw[colon+1:end]))) {
			l.take(start, end)
		}
	}
}

func (l line) labelStart(colon int) int {
	start := colon
	for start > 0 && l.folded[start-1] == ' ' {
		start--
	}
	end := start
	for start > 0 && end-start < 6 && notation.IsHan(l.folded[start-1]) {
		start--
	}
	// 姓 名 is letter-spaced.
	for before := start - 2; end-start == 1 && before >= max(0, start-5) && l.folded[before+1] == ' '; before-- {
		if notation.IsHan(l.folded[before]) {
			return before
		}
	}
	return start
}

// valueEnd stops at wide space, at punctuation or before the next label.
func (l line) valueEnd(start int) int {
	for start < len(l.folded) && l.folded[start] == ' ' {
		start++
	}
	for i := start; i < len(l.folded); i++ {
		switch r := l.folded[i]; {
		case r == ':':
			next := l.labelStart(i)
			if next <= start && i-start > 3 {
				next = i - 2
			}
			return max(start, next)
		case r == '|' || r == ';' || r == ',':
			return i
		case r == ' ' && (i+1 == len(l.folded) || !notation.IsLatin(l.folded[i+1]) && !notation.IsDigit(l.folded[i+1]) && i-start > 1):
			return i
		}
	}
	return len(l.folded)
}

// set stores a labelled value. It reports whether the label belongs to a heading.
func (f *Facts) set(label, value string) bool {
	ends := func(words ...string) bool {
		for _, word := range words {
			if strings.HasSuffix(label, word) {
				return true
			}
		}
		return false
	}
	if lexicon.IsBlank(notation.Folded(value)) {
		value = ""
	}
	switch {
	case ends("教师姓名", "教工号", "职工号", "工号") || label == "教师":
		f.Teaching = true
		if !ends("号") {
			f.Owner = firstPerson(value)
		}
	case ends("姓名") || label == "学生":
		f.Owner = firstPerson(value)
	case ends("班级", "班名", "行政班", "班别", "班级名称"):
		f.Class = value
	case ends("周次", "起止周"):
		// One week is only that which a page shows.
		weeks, ok := notation.ParseWeeks(value)
		if ok = ok && len(weeks.List) > 1; ok {
			f.Weeks = &weeks
		}
		return ok
	case ends("固定教室", "班级教室", "本班教室", "上课地点", "上课教室"):
		f.Room = strings.TrimSpace(value[:strings.IndexAny(value+"(", "(（")])
	case ends("专业", "专业名称"):
		f.Major = value
	case ends("年级"):
		f.Grade = value
	case ends("人数"):
		f.Students = leadingInt(notation.Folded(value))
	default:
		return ends("学号", "学院", "院系", "日期", "时间", "班主任", "辅导员", "学分", "学期", "学年", "教室", "校区", "部门")
	}
	return true
}

func firstPerson(value string) string {
	if names := lexicon.People(value); len(names) > 0 {
		return names[0]
	}
	return ""
}
