package notation

import "fmt"

// A Semester is one part of an academic year.
type Semester struct {
	// Year is the year in whose autumn the academic year begins.
	Year int
	// Part is 1 for autumn, 2 for spring and 3 for summer.
	Part int
}

// String returns a key such as 2026-2027-1.
func (s Semester) String() string { return fmt.Sprintf("%d-%d-%d", s.Year, s.Year+1, s.Part) }

// IntoTerm is the number of days after which a term's start lies in its semester, even if it is off by weeks.
const IntoTerm = 30

// SemesterAt returns the semester that begins nearest to a month: the one in
// progress, or during a vacation the next.
func SemesterAt(year, month int) Semester {
	if month >= 7 {
		return Semester{year, 1}
	}
	return Semester{year - 1, 2}
}

// FindSemester finds the first semester named in folded text and returns where it stands.
func FindSemester(text []rune) (s Semester, start, end int) {
	for i := range text {
		if !IsDigit(text[i]) || i > 0 && IsDigit(text[i-1]) {
			continue
		}
		c := cursor{text: text, at: i}
		if s, ok := c.semester(); ok {
			return s, i, c.at
		}
	}
	return Semester{}, 0, 0
}

// semester reads 2026-2027学年第一学期, 2026-2027-1, 2026年秋季学期, 2027春 and 115学年度第1学期.
func (c *cursor) semester() (Semester, bool) {
	year, width := c.digits()
	spansYears := false
	try := *c
	try.take("年")
	if try.takeDash() || try.take("/") {
		try.spaces()
		next, _ := try.digits()
		spansYears = c.keepIf(next%100 == (year+1)%100, &try)
	}
	academic := c.takeSpaced("学年度", "学年")
	switch {
	case width == 2 && spansYears && academic:
		year += 2000
	case width == 3 && academic && year < 190:
		year += 1911 // Taiwan counts years from 1912.
	case width != 4 || year < 1990 || year > 2100:
		return Semester{}, false
	}
	calendarYear := !spansYears && !academic
	c.takeSpaced("年度", "年")
	c.takeSpaced("-", "_", ",")
	c.takeSpaced("学期:")
	c.spaces()
	closers := c.open()
	part, seasonal := c.semesterPart(calendarYear)
	// The 期 of 秋季期末考试 begins the next word.
	unit := (c.peek(0) != '期' || c.peek(1) != '末' && c.peek(1) != '中') && c.takeSpaced("学期", "期")
	try = *c
	c.keepIf(try.shut(closers), &try)
	if part == 0 || !seasonal && !unit && !spansYears {
		return Semester{}, false
	}
	if !spansYears && width == 4 && seasonal && part > 1 {
		year--
	}
	return Semester{year, part}, true
}

func (c *cursor) semesterPart(calendarYear bool) (part int, seasonal bool) {
	switch {
	case c.take("秋冬", "秋季", "秋") || c.takeWord("fall", "autumn"):
		return 1, true
	case c.take("春夏", "春季", "春") || c.takeWord("spring"):
		return 2, true
	case c.take("夏季", "暑期", "夏") || c.takeWord("summer"):
		return 3, true
	// 2026年上学期 is the first half of the calendar year, which is spring.
	case calendarYear && c.take("上半年", "上"):
		return 2, true
	case calendarYear && c.take("下半年", "下"):
		return 1, true
	case c.take("上"):
		return 1, false
	case c.take("下"):
		return 2, false
	}
	c.take("第")
	c.spaces()
	if n, ok := c.number(); ok && n >= 1 && n <= 3 {
		return n, false
	}
	return 0, false
}
