package notation

// weekPhrase reads weeks that are given in words.
func (c *cursor) weekPhrase() (Weeks, bool) {
	try := *c
	switch {
	case try.take("前"):
		if n, ok := try.number(); ok && n > 0 && n <= MaxWeek && try.take("周") {
			w := Weeks{List: between(1, n)}
			parity := try.weekMarks(false).parity
			return w.Restrict(parity), c.keepIf(true, &try)
		}
		try = *c
		return Weeks{List: between(1, 8), Unsure: true}, c.keepIf(try.take("前半学期"), &try)
	case try.take("上半学期"):
		return Weeks{List: between(1, 8), Unsure: true}, c.keepIf(true, &try)
	case try.take("后半学期", "下半学期"):
		return Weeks{List: between(9, 16), Unsure: true}, c.keepIf(true, &try)
	case try.take("后"):
		n, ok := try.number()
		// The last n weeks of a term of unknown length: taken as the second of two halves.
		if ok && n > 0 && 2*n <= MaxWeek && try.take("周") {
			end := max(2*n, 16)
			return Weeks{List: between(end-n+1, end), Unsure: true}, c.keepIf(true, &try)
		}
	case try.take("隔周", "两周一次", "每两周一次", "每两周"):
		return Weeks{Unsure: true}, c.keepIf(true, &try)
	}
	return Weeks{}, false
}

// slashedWeeks reads 1/3/5周 and 第3/5周. Slashes part fields too, so two bare numbers will not do.
func (c *cursor) slashedWeeks() (Weeks, bool) {
	try := *c
	var w Weeks
	ordinal := try.take("第")
	for more := true; more; more = try.take("/") {
		week, width := try.digits()
		if width == 0 || week == 0 || week > MaxWeek || w.List != nil && week <= w.List[len(w.List)-1] || w.List == nil && try.peek(0) != '/' {
			return Weeks{}, false
		}
		w.List = append(w.List, week)
	}
	return w, c.keepIf((ordinal || len(w.List) > 2) && try.weekUnit(), &try)
}

// halfTerms reads weeks that count from the start of each half of the term, and name
// the halves as seasons: 冬{第1-8周, 秋冬{第1-8周. The closing brace may come after other fields.
func (c *cursor) halfTerms() (Weeks, bool) {
	const half = 8
	try := *c
	first, second := try.take("秋", "春"), try.take("冬", "夏")
	if !first && !second || !try.take("{") {
		return Weeks{}, false
	}
	within, n := scanWeeks(try.text[try.at:], false)
	if n == 0 || within.List == nil || within.List[len(within.List)-1] > half {
		return Weeks{}, false
	}
	// How long a half lasts is not printed.
	w := Weeks{Unsure: second}
	if first {
		w.List = within.List
	}
	for _, week := range within.List {
		if second {
			w.List = append(w.List, week+half)
		}
	}
	c.at = try.at + n
	return w, true
}

// parityAlone reads 单周, (双) and 每周 with no numbers.
func (c *cursor) parityAlone(bare bool) (Weeks, int) {
	closers := c.open()
	if c.take("全学期") && c.shut(closers) {
		return Weeks{}, c.at
	}
	// 单双周 alone only announces that the weeks alternate.
	if !bare && c.take("单双", "单/双") {
		return Weeks{}, 0
	}
	parity, named := c.parity()
	unit := named && c.weekUnit()
	if unit {
		c.takeBeforeBreak("上课", "上")
	}
	english := IsLatin(c.peek(-1)) && c.at > len("even")
	marked := unit || english || bare && !IsHan(c.peek(0)) || parity != AnyParity && (len(closers) > 0 || c.peek(0) == ':')
	if !named || !marked || !c.shut(closers) {
		return Weeks{}, 0
	}
	return Weeks{Parity: parity}, c.at
}

func (c *cursor) takeBeforeBreak(words ...string) bool {
	try := *c
	return c.keepIf(try.take(words...) && !IsHan(try.peek(0)), &try)
}

// openEnd reads what makes one week the first or the last of many.
func (c *cursor) openEnd(w *Weeks) bool {
	week, try := w.List[0], *c
	switch {
	case try.takeDash() && try.take("期末", "学期末", "学期结束", "结束", "结课"):
		*c = try
	case c.take("开始上课", "开始", "起", "以后", "开课"):
	case c.take("之后"), c.takeBeforeBreak("后"):
		w.Unsure = true
	case c.take("以前", "之前", "结课", "结束"), c.takeBeforeBreak("前", "止"):
		*w = Weeks{List: between(1, week), Unsure: true}
		return true
	default:
		return false
	}
	*w = Weeks{From: week, Parity: c.weekMarks(false).parity, Unsure: w.Unsure}
	try = *c
	try.takeSpaced(",")
	try.spaces()
	closers := try.open()
	if !try.take("共", "连续", "连上", "上") {
		return true
	}
	if count, ok := try.number(); ok && count > 0 && week+count <= MaxWeek && try.take("周") && try.shut(closers) {
		*w, *c = Weeks{List: between(week, week+count-1)}.Restrict(w.Parity), try
	}
	return true
}

// weekTail reads what may follow a list: an open end, or exclusions.
func (c *cursor) weekTail(w *Weeks) {
	if len(w.List) == 1 && c.openEnd(w) {
		return
	}
	c.takeBeforeBreak("上课", "上")
	if skipped, ok := c.skippedAfter(); ok {
		*w = w.Without(skipped)
	}
}
