package dated

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"kebiao/internal/notation"
	"kebiao/normalize/internal/datetime"
	"kebiao/normalize/internal/lexicon"
)

// withoutCode takes a course's code off its name: [080123]高等数学, MATH1001-高等数学, or a last line or bracket that holds one.
func withoutCode(name string) string {
	raw, text := []rune(name), notation.Fold(name)
	if end := slices.Index(text, notation.Closer(notation.At(text, 0))); end > 4 && end+1 < len(text) && !slices.ContainsFunc(text[1:end], notation.IsHan) && slices.ContainsFunc(text[1:end], notation.IsDigit) {
		return strings.TrimSpace(string(raw[end+1:]))
	}
	if han := slices.IndexFunc(text, notation.IsHan); han > 0 && (text[han-1] == '-' || raw[han-1] == '\n') && isCode(string(text[:han-1])) {
		return string(raw[han:])
	}
	if last := strings.LastIndexAny(name, "\n(（[【"); last > 0 && isCode(strings.Trim(name[last:], "\n ()（）[]【】")) {
		return strings.TrimSpace(name[:last])
	}
	return name
}

// isCode matches MATH1001.02, but neither a year nor Office2016.
func isCode(text string) bool {
	const fewestDigits, shortest = 4, 6
	digits := 0
	for _, r := range text {
		if notation.IsDigit(r) {
			digits++
		} else if (r < 'A' || r > 'Z') && !strings.ContainsRune(".-_", r) {
			return false
		}
	}
	return digits >= fewestDigits && len(text) >= shortest && !lexicon.IsYears(text) && datetime.In(text).IsZero()
}

// withoutEmoji blanks the pictures of a chat message, including those that copying turns into [玫瑰].
func withoutEmoji(text string) string {
	const keycap, variation, joiner, firstPicture = '\u20e3', '\ufe0f', '\u200d', '\u2300'
	if digit, rest, found := strings.Cut(text, string(keycap)); found && utf8.RuneCountInString(strings.TrimSpace(digit)) <= 2 {
		text = "•" + rest
	}
	if strings.Contains(text, "[") {
		for name := range strings.FieldsSeq("太阳 月亮 玫瑰 爱心 抱拳 握手 合十 庆祝 烟花 爆竹 红包 礼物 微笑 愉快 加油 奋斗 拳头 胜利 强") {
			text = strings.ReplaceAll(text, "["+name+"]", " ")
		}
	}
	return strings.TrimSpace(strings.Map(func(r rune) rune {
		if r == variation || r == joiner || r >= firstPicture && unicode.In(r, unicode.So, unicode.Sk) && !strings.ContainsRune("●○◆■□▪►✓☐", r) {
			return ' '
		}
		return r
	}, text))
}

// withoutAddressee drops the 张三同学， that opens a message.
func withoutAddressee(text string) string {
	const longest = 12
	end := strings.IndexAny(text, ",，:：")
	if end < 0 || utf8.RuneCountInString(text[:end]) > longest || !words("同学 同学们 家长 家长们 各位考生").Ends(text[:end]) || kindOf(text[:end]) != "" || !datetime.In(text[:end]).IsZero() {
		return text
	}
	return strings.TrimLeft(text[end:], ",，:： ")
}

// isChatStamp matches the sender and the time above a copied message: 李老师 2026/12/20 10:23:45.
func isChatStamp(text string) bool {
	clock := text[strings.LastIndexByte(text, ' ')+1:]
	if strings.Count(clock, ":") != 2 || strings.Trim(clock, "0123456789:") != "" {
		return false
	}
	_, sender := datetime.Read(text)
	return isPerson(sender)
}

// isPager matches 1 - 5 共 5 条 and 第1页 共2页.
func isPager(text string) bool {
	text = lexicon.Reduce(text)
	return strings.Contains(text, "共") && strings.ContainsAny(text, "条页") && strings.Trim(text, "0123456789-/,第共条页记录每显示当前首尾末上下一") == ""
}

// cutNumber takes 1. 一、（2） or a bullet off the start of a line.
func cutNumber(line string) string {
	line = strings.TrimLeft(line, " \t　-*•·●○◆■□▪►→✓☐①②③④⑤⑥⑦⑧⑨⑩")
	raw := []rune(strings.TrimSpace(strings.TrimPrefix(strings.TrimPrefix(line, "[ ]"), "[x]")))
	text := notation.Fold(string(raw))
	_, n := notation.ScanItemNumber(text)
	end := n - 1
	if n == 0 || text[end] == ':' {
		return string(raw)
	}
	// 1.12 is a date, while 1.1月12日 is the first item.
	if _, date := notation.ScanDate(text[end+1:]); text[end] == '.' && notation.IsDigit(notation.At(text, end+1)) && date == 0 || text[end] == '、' && words("年级").Scan(text[min(end+2, len(text)):]) > 0 {
		return string(raw)
	}
	return strings.TrimSpace(string(raw[end+1:]))
}

// unbracketed drops the marks around a course's name: 《高等数学》期末考试.
func unbracketed(text string) string {
	return strings.NewReplacer("《", "", "》", "").Replace(text)
}

// withoutLead drops 注： and the 【教务处】 that signs a message.
func withoutLead(text string) string {
	if sender, rest, found := strings.Cut(text, "】"); found && strings.HasPrefix(sender, "【") && (lexicon.IsOffice(sender[len("【"):]) || words("通知 提醒 大学 学校 中学").Ends(sender)) {
		text = rest
	}
	return string([]rune(text)[leads.Scan(notation.Fold(text)):])
}
