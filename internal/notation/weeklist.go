package notation

import (
	"slices"
	"strings"
)

// ScanWeeks reads weeks that are marked as such by 周, a parity or "week".
// Parity needs a mark, so 5-9周 includes week 6, and it binds to its own range.
func ScanWeeks(text []rune) (Weeks, int) { return scanWeeks(text, false) }

// ScanBareWeeks is ScanWeeks for text that is known to hold weeks, so that 1-16 will do.
func ScanBareWeeks(text []rune) (Weeks, int) { return scanWeeks(text, true) }

// ParseWeeks reads a field of weeks. It also accepts a string of 0 and 1 with
// a digit for each week, and the date that a spreadsheet makes of 1-8.
func ParseWeeks(text string) (Weeks, bool) {
	if w, ok := whole(text, ScanBareWeeks); ok {
		return w, true
	}
	if low, high, ok := rangeFromDate(text); ok {
		return Weeks{List: between(low, high)}, true
	}
	return whole(text, ScanWeekBits)
}

// ScanWeekBits reads a string of 0 and 1 with a digit for each week.
func ScanWeekBits(text []rune) (w Weeks, n int) {
	const fewest = 8
	for ; n < len(text) && (text[n] == '0' || text[n] == '1'); n++ {
		if text[n] == '1' {
			w.List = append(w.List, n+1)
		}
	}
	if n < fewest || n > MaxWeek || w.List == nil || IsDigit(At(text, n)) {
		return Weeks{}, 0
	}
	return w, n
}

// rangeFromDate undoes a spreadsheet's reading of a range as month and day.
func rangeFromDate(text string) (low, high int, ok bool) {
	date, ok := ParseDate(text)
	return min(date.Month, date.Day), max(date.Month, date.Day), ok
}

func between(low, high int) []int {
	numbers := slices.Grow([]int(nil), max(high-low+1, 0))
	for n := low; n <= high; n++ {
		numbers = append(numbers, n)
	}
	return numbers
}

func scanWeeks(text []rune, bare bool) (Weeks, int) {
	c := cursor{text: text}
	if IsHan(c.peek(0)) {
		if w, ok := c.weekPhrase(); ok {
			return w, c.at
		}
		if w, ok := c.halfTerms(); ok {
			return w, c.at
		}
	}
	if w, ok := c.slashedWeeks(); ok {
		return w, c.at
	}
	var items []weekItem
	end, count, semicolon := 0, 0, false
	english := c.takeWord("weeks", "week", "wks", "wk")
	if english {
		c.takeSpaced(":", ".")
	}
	for {
		group, ok := c.weekGroup(0)
		if !ok {
			break
		}
		// In "琴房3;2-14周" the 3 ends what went before.
		if n := len(items); n > 0 && semicolon && !items[n-1].unit && group[0].low <= items[n-1].high && count == 0 {
			break
		}
		items = append(items, group...)
		// A list ends at its last mark: in "1-8周,3-4节" the 3-4 are not weeks.
		if last := items[len(items)-1]; last.unit || last.parity != AnyParity || (bare || english) && c.endsNumber() {
			end, count = c.at, len(items)
		}
		if semicolon = c.peek(0) == ';'; !c.weekSeparator(items[len(items)-1].unit, bare) {
			break
		}
	}
	// The number in 英语1单周 or 体育(2)双周 belongs to the name.
	if count == 1 && items[0].low == items[0].high && items[0].parityInUnit && !bare {
		return Weeks{}, 0
	}
	if count == 0 {
		c.at = 0
		return c.parityAlone(bare)
	}
	c.at = end
	w := collectWeeks(items[:count])
	// 9.8-11.24 is more likely two dates.
	w.Unsure = w.Unsure || count == 3 && !items[2].unit && slices.Contains(text[:end], '.') && items[0].low == items[0].high && items[1].low < items[1].high && items[2].low == items[2].high
	c.weekTail(&w)
	if w.From == 0 && len(w.List) == 0 {
		return Weeks{}, 0
	}
	return w, c.at
}

func (c *cursor) endsNumber() bool {
	next := c.peek(0)
	return !IsLatin(next) && !strings.ContainsRune("节小大:教号楼栋区月班", next)
}

// A weekItem is one number or range of a list, with the marks that it carries.
type weekItem struct {
	low, high int
	parity    Parity
	unit      bool
	// parityInUnit is set by "(单周)" and "单周", which some systems print once for a whole list.
	parityInUnit, bracketed bool
	// alternate is set by 隔周: every other week from the first.
	alternate bool
}

func collectWeeks(items []weekItem) Weeks {
	var w Weeks
	last := items[len(items)-1]
	shared := last.parityInUnit
	for _, item := range items[:len(items)-1] {
		shared = shared && !item.unit && item.parity == AnyParity && last.parity.Admits(item.low) && last.parity.Admits(item.high)
	}
	for _, item := range items {
		if shared && item.parity == AnyParity && item.high > item.low {
			w.Unsure = !last.bracketed
			if last.bracketed {
				item.parity = last.parity
			}
		}
		part := Weeks{List: between(max(item.low, 1), item.high)}
		if part.List != nil {
			part = part.Restrict(item.parity)
		}
		w.List, w.Unsure = append(w.List, part.List...), w.Unsure || part.Unsure
	}
	w.List = sortedSet(w.List)
	return w
}

func (c *cursor) weekSeparator(afterUnit, bare bool) bool {
	if c.takeSpaced(",", "、", ".", "和", "及", "+") || (bare || afterUnit || c.peek(1) != '第') && c.takeSpaced(";") || bare && c.takeSpaced("/") {
		c.spaces()
		return true
	}
	if bare && c.peek(0) == ' ' {
		c.spaces()
		return true
	}
	return afterUnit && c.peek(0) == '第'
}

// weekGroup reads one range, or a bracketed list, with its marks.
func (c *cursor) weekGroup(depth int) ([]weekItem, bool) {
	try := *c
	try.spaces()
	before := try.weekMarks(true)
	try.spaces()
	running := try.take("连")
	try.take("从第", "自第", "第", "从")
	try.spaces()
	var items []weekItem
	if closer := Closer(try.peek(0)); closer != 0 && depth < 2 {
		try.at++
		for more := true; more; more = try.weekSeparator(false, true) {
			group, ok := try.weekGroup(depth + 1)
			if !ok {
				break
			}
			items = append(items, group...)
		}
		if len(items) == 0 || !try.shut([]rune{closer}) {
			return nil, false
		}
	} else {
		item, ok := try.weekRange()
		if !ok {
			return nil, false
		}
		// 连1-16 is every week of the range, as against 单1-15.
		if item.unit = running; running && (item.high == item.low || !try.endsNumber()) {
			return nil, false
		}
		items = []weekItem{item}
	}
	unmarked := try
	after := try.weekMarks(false)
	// After {1-8周}, another 周 begins a name.
	if items[len(items)-1].unit && after == (weekItem{unit: true}) && IsHan(try.peek(0)) {
		try = unmarked
	}
	// In "单[7-8]" the brackets hold periods, and in "单[7-15]" weeks.
	last := items[len(items)-1]
	fitsParity := last.high-items[0].low >= 4 && before.parity.Admits(items[0].low) && before.parity.Admits(last.high)
	if before.parity != AnyParity && strings.ContainsRune(")]", try.peek(-1)) && !after.unit && !last.unit && !fitsParity {
		return nil, false
	}
	for i := range items {
		item := &items[i]
		if parity := max(before.parity, after.parity); item.parity == AnyParity && parity != AnyParity {
			// "(单)301" and "双1" are not ranges of weeks.
			if item.low == item.high && len(items) == 1 && !after.unit {
				return nil, false
			}
			item.parity, item.parityInUnit, item.bracketed = parity, after.parityInUnit, after.bracketed
		}
		if after.alternate && item.parity == AnyParity {
			item.parity = Even - Parity(item.low%2)
		}
		item.unit = item.unit || after.unit
	}
	*c = try
	return items, true
}

func (c *cursor) weekRange() (weekItem, bool) {
	low, ok := c.number()
	if !ok || low > MaxWeek || low == 0 && c.peek(0) == '.' {
		return weekItem{}, false
	}
	item := weekItem{low: low, high: low}
	try := *c
	unit := try.take("周开始", "周起", "周")
	if try.takeDash() {
		try.takeSpaced("第")
		try.spaces()
		high, ok := try.number()
		if !ok || unit && try.peek(0) != '周' {
			return item, true
		}
		if high > MaxWeek || high < low {
			return item, unit
		}
		item.high, *c = high, try
	}
	return item, true
}

// weekMarks reads the unit and the parity around a range, in any order and
// brackets. Before a range only a parity counts.
func (c *cursor) weekMarks(leading bool) (marks weekItem) {
	for {
		try := *c
		try.spaces()
		comma := marks.unit && try.take(",", ":")
		try.take("|")
		apart := try.at > c.at
		closers := try.open()
		if !leading && !marks.unit && try.at == c.at && try.shortWeekUnit() {
			marks.unit, *c = true, try
			continue
		}
		if next := try.peek(0); !IsLatin(next) && (next < firstHan || !strings.ContainsRune("每隔逢单双奇偶全连周", next)) {
			return marks
		}
		if !leading && try.take("每1周", "每一周", "每2周", "每两周", "隔周") && try.shut(closers) {
			marks.alternate, *c = marks.alternate || strings.ContainsAny(string(try.text[c.at:try.at]), "2两隔"), try
			continue
		}
		parity, named := try.parity()
		unit := try.weekUnit()
		if unit && !named && len(closers) > 0 {
			parity, named = try.parity()
		}
		if len(closers) > 0 {
			try.take("上课", "上")
		}
		// After a comma or a space, a parity may belong to the next range instead.
		if comma && !unit || !leading && (comma || apart) && named && len(closers) == 0 && (IsDigit(try.peek(0)) || !unit && c.bracketedWeeksAt(try.at)) {
			return marks
		}
		if !named && (!unit || leading || marks.unit) || !try.shut(closers) || parity != AnyParity && marks.parity != AnyParity {
			return marks
		}
		// 单片机 and the surname 周 are not marks.
		loose := len(closers) == 0 && IsHan(try.peek(0)) && !strings.ContainsRune("周星第单双在", try.peek(0))
		if loose && (!unit || apart && !named) {
			return marks
		}
		if parity != AnyParity {
			marks.parity, marks.parityInUnit, marks.bracketed = parity, unit && !marks.unit, len(closers) > 0
		}
		marks.unit = marks.unit || unit
		*c = try
	}
}

// bracketedWeeksAt reports whether the cursor is at a parity that governs the brackets opening at a later place: 双[2-16].
func (c *cursor) bracketedWeeksAt(open int) bool {
	if open >= len(c.text) || Closer(c.text[open]) == 0 {
		return false
	}
	ahead := *c
	_, ok := ahead.weekGroup(1)
	return ok
}

func (c *cursor) parity() (p Parity, named bool) {
	switch {
	case c.take("单双", "单/双", "全部", "连续", "每", "全"):
		return AnyParity, true
	case c.take("单数", "奇数", "逢单", "单", "奇") || c.takeWord("odd weeks", "odd week", "odd"):
		return Odd, true
	case c.take("双数", "偶数", "逢双", "双", "偶") || c.takeWord("even weeks", "even week", "even"):
		return Even, true
	}
	return AnyParity, false
}

// shortWeekUnit takes the w of 1-16w. After one number it is more likely a wing of a building.
func (c *cursor) shortWeekUnit() bool {
	next := c.peek(1)
	return (c.peek(-2) == '-' || c.peek(-3) == '-') && !IsLatin(next) && !IsDigit(next) && c.take("w")
}

// weekUnit takes 周 unless it begins a weekday, as in "体育2周三 1-2节".
func (c *cursor) weekUnit() bool {
	if c.peek(0) == '周' && strings.ContainsRune("一二三四五六日天", c.peek(1)) {
		afterRange := c.peek(-2) == '-' || c.peek(-3) == '-'
		if next := c.peek(2); !afterRange && (!IsHan(next) || strings.ContainsRune("第上下晚", next)) {
			return false
		}
	}
	return !c.take("周学时", "周课时") && c.take("周")
}
