package notation

// ScanSkipped reads the weeks in which a lesson is not held: 除第8周, 第8周停课, 双周无课.
func ScanSkipped(text []rune) (Weeks, int) {
	const mostWeeks = 4
	c := cursor{text: text}
	// 无 also stands for a field that is empty, before the lesson's own weeks.
	none := c.take("无")
	lead := none || c.skipLead()
	w, n := ScanWeeks(text[c.at:])
	c.at += n
	tail := c.skipTail(lead) || w.IsParity() && c.saysNothing()
	few := w.List != nil && len(w.List) <= mostWeeks || w.Parity != AnyParity
	if !few || !tail && (!lead || none && len(w.List) != 1) {
		return Weeks{}, 0
	}
	return w, c.at
}

// ScanDateLimit returns the length of a date on which a lesson begins or is not held: 9月14日起, 除10月1日.
func ScanDateLimit(text []rune) int {
	c := cursor{text: text}
	lead := c.skipLead()
	_, n := ScanDate(text[c.at:])
	if c.at += n; n == 0 || !c.skipTail(lead) && !c.takeBeforeBreak("起", "开始上课", "开始") && !lead {
		return 0
	}
	return c.at
}

// MayLimit reports whether r is one of the characters without which [ScanSkipped] and [ScanDateLimit] read nothing.
func MayLimit(r rune) bool {
	switch r {
	case '除', '不', '无', '没', '停', '放', '休', '空', '起', '始':
		return true
	}
	return false
}

func (c *cursor) skipLead() bool { return c.take("除去", "除了", "除", "不含", "不包括") }

func (c *cursor) skipTail(afterLead bool) bool {
	return c.takeBeforeBreak("除外", "不上课", "不上", "无课", "没课", "停课", "停上", "放假", "休息", "停", "休") || afterLead && c.takeBeforeBreak("以外", "外")
}

// saysNothing takes the rest of 双周：无.
func (c *cursor) saysNothing() bool {
	try := *c
	if !try.take(":") {
		return false
	}
	try.spaces()
	return c.keepIf(try.skipTail(false) || try.takeBeforeBreak("无", "空"), &try)
}

// skippedAfter reads the weeks that are taken out of a list just before them: (除8), (第8周停课).
func (c *cursor) skippedAfter() (Weeks, bool) {
	const longest = 40
	try := *c
	try.takeSpaced(",")
	try.spaces()
	closers := try.open()
	lead := try.skipLead()
	if !lead && len(closers) == 0 {
		return Weeks{}, false
	}
	w, n := ScanBareWeeks(try.text[try.at:min(len(try.text), try.at+longest)])
	try.at += n
	tail := try.skipTail(lead)
	return w, c.keepIf(w.IsLimited() && (lead || tail) && try.shut(closers), &try)
}
