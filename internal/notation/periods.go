package notation

import "strings"

// MaxPeriod is the highest period number of a day.
const MaxPeriod = 20

// Periods is a set of numbered periods of one day.
type Periods struct {
	List []int
	// Blocks is set where the numbers count 大节, which hold two periods or more.
	Blocks bool
	// RunTogether is set by 34节 for periods 3 and 4. Where that is the habit, 12节 is not period 12.
	RunTogether bool
}

// Apart reads period 12 as periods 1 and 2, for a document that runs numbers together.
func (p Periods) Apart() Periods {
	if len(p.List) == 1 && p.List[0] == 12 {
		p.List = []int{1, 2}
	}
	return p
}

// ScanPeriods reads periods that are marked as such by 节 or "period".
func ScanPeriods(text []rune) (Periods, int) { return scanPeriods(text, false) }

// ScanBarePeriods is ScanPeriods for text that is known to hold periods, so that 1-2 will do.
func ScanBarePeriods(text []rune) (Periods, int) { return scanPeriods(text, true) }

// ParsePeriods reads a field of periods. It also accepts the date that a
// spreadsheet makes of 1-2.
func ParsePeriods(text string) (Periods, bool) {
	if p, ok := whole(text, ScanBarePeriods); ok {
		return p, true
	}
	if low, high, ok := rangeFromDate(text); ok && high <= MaxPeriod && high-low < 8 {
		return Periods{List: between(low, high)}, true
	}
	return Periods{}, false
}

// PeriodsBeforeParity returns the length of the 3-4 in 3-4(单周), or 0. So short a range of weeks has no parity.
func PeriodsBeforeParity(text []rune) int {
	periods, n := ScanBarePeriods(text)
	if n == 0 || len(periods.List) > 2 || !IsDigit(text[n-1]) {
		return 0
	}
	c := cursor{text: text, at: n}
	if marks := c.weekMarks(true); marks.parity == AnyParity {
		return 0
	}
	return n
}

func scanPeriods(text []rune, bare bool) (Periods, int) {
	c := cursor{text: text}
	if c.takeWord("periods", "period", "lessons", "lesson", "sections", "section") || bare && c.takeWord("p") {
		c.takeSpaced(":", ".")
		bare = true
	}
	var found, sure Periods
	end := 0
	var closers []rune
	for {
		c.spaces()
		ordinal := c.take("第")
		c.spaces()
		if closers == nil {
			closers = c.open()
			ordinal = c.take("第") || ordinal
		}
		start := c.at
		numbers, ok := c.periodRun()
		if !ok {
			break
		}
		found.RunTogether = found.RunTogether || len(numbers) == 2 && c.at-start == 2 && IsDigit(text[start])
		found.List = append(found.List, numbers...)
		unit := c.periodUnit(&found, ordinal && bare) || bare && c.takeWord("st", "nd", "rd", "th")
		if try := c; closers != nil && try.shut(closers) {
			c, closers = try, nil
			unit = c.periodUnit(&found, false) || unit
		}
		if closers == nil && (unit || bare && c.peek(0) != '周' && c.peek(0) != ':') {
			end, sure = c.at, found
		}
		if !c.takeSpaced(",", "、", ".", "和", "+") && !c.spacedSuccessor(numbers[len(numbers)-1], unit) {
			break
		}
	}
	sure.List = sortedSet(sure.List)
	return sure, end
}

// spacedSuccessor takes the space or slash in "1 2节" and "1/2节", which part
// periods only if the next number follows on.
func (c *cursor) spacedSuccessor(last int, afterUnit bool) bool {
	try := *c
	if afterUnit || !try.take(" ", "/") {
		return false
	}
	ahead := try
	next, ok := ahead.number()
	return c.keepIf(ok && next == last+1 && ahead.peek(0) != '-', &try)
}

func (c *cursor) periodUnit(p *Periods, lenient bool) bool {
	try := *c
	try.spaces()
	closers := try.open()
	blocks := try.take("大节")
	ok := blocks || try.take("小节", "节次", "节", "堂") || lenient && try.take("课时", "课", "讲", "单元", "段", "时段") ||
		try.takeWord("st period", "nd period", "rd period", "th period")
	if !ok || !try.shut(closers) {
		return false
	}
	try.takeBeforeBreak("课")
	p.Blocks, *c = p.Blocks || blocks, try
	return true
}

// periodRun reads 3, 1-4, 01-02-03, 第1节-第4节, and numbers run together: 0102, 345, 三四.
func (c *cursor) periodRun() ([]int, bool) {
	numbers, ok := c.periodNumbers()
	for ok {
		try := *c
		unit := try.take("节", "小节")
		if !try.takeDash() {
			break
		}
		try.takeSpaced("第")
		try.spaces()
		next, found := try.periodNumbers()
		last := numbers[len(numbers)-1]
		if !found || next[0] < last || unit && !strings.ContainsRune("节小", try.peek(0)) {
			return numbers, unit || !found && !IsDigit(try.peek(-1))
		}
		numbers, *c = append(numbers, between(last+1, next[len(next)-1])...), try
	}
	return numbers, ok
}

func (c *cursor) periodNumbers() ([]int, bool) {
	start := c.at
	first, ok := c.number()
	if !ok {
		return nil, false
	}
	if !IsDigit(c.text[start]) {
		numbers := []int{first}
		for {
			try := *c
			next, ok := try.number()
			if !c.keepIf(ok && next == numbers[len(numbers)-1]+1, &try) {
				return numbers, first <= MaxPeriod
			}
			numbers = append(numbers, next)
		}
	}
	if c.at-start <= 2 && first <= MaxPeriod {
		return []int{first}, true
	}
	return consecutiveDigits(c.text[start:c.at])
}

// consecutiveDigits splits 0304, 567 or 91011 into consecutive periods.
func consecutiveDigits(digits []rune) ([]int, bool) {
	for _, width := range []int{2, 1} {
		var numbers []int
		for rest := digits; len(rest) >= width; {
			if len(numbers) > 0 && numbers[len(numbers)-1] == 9 {
				width = 2
			}
			c := cursor{text: rest[:min(width, len(rest))]}
			n, _ := c.digits()
			if n == 0 || n > MaxPeriod || len(numbers) > 0 && n != numbers[len(numbers)-1]+1 {
				break
			}
			numbers, rest = append(numbers, n), rest[c.at:]
			if len(rest) == 0 {
				return numbers, true
			}
		}
	}
	return nil, false
}
