package heading

import (
	"cmp"
	"slices"
	"strings"

	"kebiao/internal/notation"
	"kebiao/normalize/internal/lexicon"
)

// readTerm reads 开学日期：2026-09-07 and 本学期共18周.
func (f *Facts) readTerm(l line) {
	labels := "学期共 学期周数 总周数 教学周数"
	// Elsewhere 共8周 may be a course's length.
	if f.readStart(l); f.Start.Day != 0 {
		labels += " 共"
	}
	for label := range strings.FieldsSeq(labels) {
		start, end := l.index(label)
		if end < 0 {
			continue
		}
		end = notation.SkipSpaces(l.folded, end+lexicon.Words(":").Scan(l.folded[end:]))
		weeks, n := notation.ScanNumber(l.folded[end:])
		end = notation.SkipSpaces(l.folded, end+n)
		unit := lexicon.Words("周 个教学周 个周").Scan(l.folded[end:])
		if weeks > 0 && weeks <= notation.MaxWeek && (unit > 0 || strings.HasSuffix(label, "周数")) {
			f.TermWeeks = weeks
			l.take(start, end+unit)
			return
		}
	}
	f.readTeachingWeeks(l)
}

// readTeachingWeeks takes 教学周：第1-18周 for the length of the term, unless it limits a title.
func (f *Facts) readTeachingWeeks(l line) {
	const shortestTerm = 12
	start, end := l.index("教学周")
	if end < 0 || slices.Contains(l.folded, '表') {
		return
	}
	end = notation.SkipSpaces(l.folded, end+lexicon.Words(": 为").Scan(l.folded[end:]))
	weeks, n := notation.ScanWeeks(l.folded[end:])
	if count := len(weeks.List); count >= shortestTerm && weeks.List[count-1] == count {
		f.TermWeeks = count
		l.take(start, end+n)
	}
}

// readStart reads the date after a word for the start of term, or the one in 9月1日开学.
func (f *Facts) readStart(l line) {
	const farthest = 7
	for word := range strings.FieldsSeq("开学日期 开学时间 学期开始 学期从 学期自 第一周 第1周 正式上课 开学") {
		start, end := l.index(word)
		// What follows the vacation is the next term's start, and 10月第一周 is a month's.
		if end < 0 || lexicon.Words("下学期 寒假 暑假").Within(l.text(0, start)) || lexicon.Words("月 新生").Ends(l.text(0, start)) {
			continue
		}
		// 新生9月21日正式上课 is not everyone's start.
		if strings.HasPrefix(word, "开学") || word == "正式上课" && strings.Contains(l.text(0, start), "学期") {
			// Of 9月5日报到，9月7日上课 it is the second that counts.
			if f.Start = cmp.Or(l.takeDateBefore("正式上课 开始上课 上课"), l.takeDateBefore("正式开学 开学")); f.Start.Day != 0 {
				return
			}
		}
		for i := end; i < min(end+farthest, len(l.folded)); i++ {
			// After any other word the date is something else's: 开学典礼, 正式上课至.
			if notation.IsHan(l.folded[i]) && !strings.ContainsRune("为是从自于在定起始开日期时间的第周星一天上课", l.folded[i]) {
				break
			}
			if date, n := notation.ScanDate(l.folded[i:]); n > 0 {
				f.Start = date
				// 第1周周一： is a label, and limits the table to neither that week nor that day.
				if !strings.Contains(l.text(end, i), "周一:") {
					start = i
				}
				l.take(start, i+n)
				return
			}
		}
	}
}

// takeDateBefore takes a date that one of the words follows, unless that begins a longer word or is a label.
func (l line) takeDateBefore(words lexicon.Words) notation.Date {
	for i, year := 0, 0; i < len(l.folded); i++ {
		date, n := notation.ScanDate(l.folded[i:])
		if n == 0 {
			continue
		}
		date.Year = cmp.Or(date.Year, year)
		end := i + n
		if _, width := notation.ScanWeekday(l.folded[min(end+1, len(l.folded)):]); width > 0 && l.folded[end] == '(' {
			end = min(end+width+len("()"), len(l.folded))
		}
		width := words.Scan(l.folded[end:])
		if next := notation.At(l.folded, end+width); width > 0 && (next == '至' || next != ':' && !notation.IsHan(next)) {
			l.take(i, end)
			return date
		}
		i, year = end-1, date.Year
	}
	return notation.Date{}
}
