package heading

import (
	"cmp"
	"strings"

	"kebiao/internal/notation"
	"kebiao/normalize/internal/lexicon"
)

const titleWords = "课程安排表 课程时间表 课程总表 总课程表 总课表 课程表 功课表 日课表 授课表 任课表 上课表 课表 课程安排 上课安排 日程表 今日课程 明日课程 本周课程 我的课程 Timetable Schedule"

// readTitle reads 王明的课表, 高一(3)班课程表 and a class's name standing alone.
func (f *Facts) readTitle(l line) {
	titleAt := len(l.folded)
	for word := range strings.FieldsSeq(titleWords) {
		if start, end := l.index(word); end > 0 && (end == len(l.folded) || !notation.IsLatin(l.folded[end])) {
			f.Title, titleAt = true, min(titleAt, start)
			l.take(start, end)
		}
	}
	short := len(lexicon.Squeeze(string(l.folded))) <= 30*len("字")
	if !f.Title && !short {
		return
	}
	f.readWhen(l)
	if class := l.takeClass(); f.Class == "" {
		f.Class = class
	}
	for _, word := range []string{"教师", "老师"} {
		if _, end := l.index(word); f.Title && end > 0 && end <= titleAt {
			f.Teaching = true
		}
	}
	for _, span := range l.words() {
		switch word := l.text(span[0], span[1]); {
		case lexicon.IsGrade(word):
			f.Grade = cmp.Or(f.Grade, l.take(span[0], span[1]))
		case strings.HasSuffix(word, "专业") && span[1]-span[0] > 3:
			start := span[0] + afterInstitution(l.folded[span[0]:span[1]])
			if grade := strings.Index(l.text(start, span[1]), "级"); grade == len("2026") {
				f.Grade = cmp.Or(f.Grade, l.take(start, start+grade+1))
			}
			f.Major = cmp.Or(f.Major, l.take(start, span[1]-2))
			l.take(span[1]-2, span[1])
		}
	}
	if f.Title && f.Class == "" {
		f.Class = l.classBefore(titleAt)
	}
	if f.Title && f.Owner == "" {
		f.Owner = l.owner(titleAt, f.Class == "" && f.Major == "")
	}
}

// readWhen takes the weeks or the day that a title is limited to.
func (f *Facts) readWhen(l line) {
	var weeks []notation.Weeks
	var days []int
	// 周六辅导安排 is a title in all but name.
	text := lexicon.Squeeze(string(l.folded))
	aside := strings.HasSuffix(text, ")")
	plans := (lexicon.Words("安排 安排表").Ends(text) || aside && lexicon.Words("安排( 安排表(").Within(text)) && !strings.ContainsAny(text, ",另")
	for i := range l.folded {
		if i > 0 && notation.IsDigit(l.folded[i-1]) {
			continue
		}
		if f.Title && !f.OneWeek {
			first, last, n := notation.ScanDateRange(l.folded[i:])
			f.OneWeek = n > 0 && first.Year == last.Year && first.Month == last.Month && last.Day-first.Day < 7
		}
		if w, n := notation.ScanWeeks(l.folded[i:]); n > 0 && !endsInWeekday(l.folded[i+n-1:]) && l.folded[i] != ' ' && l.folded[i] != '一' && l.folded[i] != '每' {
			weeks = append(weeks, w)
			l.take(i, i+n)
		} else if named, n := notation.ScanWeekdays(l.folded[i:]); n > 0 && (!notation.IsHan(notation.At(l.folded, i+n)) || (plans || f.Title) && lexicon.Words("辅导 补课 社团 活动 上午 下午 晚 课").Scan(l.folded[i+n:]) > 0) && notation.IsHan(l.folded[i]) {
			days = append(days, named...)
			l.take(i, i+n)
		}
	}
	// Which weeks are the long ones is not printed.
	for _, word := range []string{"大周", "小周"} {
		if start, end := l.index(word); end > 0 && f.Title {
			weeks = append(weeks, notation.Weeks{Unsure: true})
			l.take(start, end)
		}
	}
	for _, mark := range []string{"非本周", "本周", "当前周"} {
		if start, end := l.index(mark); end > 0 && len(weeks) == 1 {
			l.take(start, end)
		}
	}
	// A sentence that only mentions a week limits nothing.
	if rest := lexicon.Squeeze(string(l.folded)); !f.Title && !namesStage(rest) && (!plans || weeks != nil && (!aside || len(weeks[0].List) < 2)) && strings.IndexFunc(rest, notation.IsHan) >= 0 && lexicon.AsClass(rest) < lexicon.Likely && strings.Trim(rest, "0123456789年月日至-./()") != "" {
		return
	}
	if len(weeks) == 1 {
		f.Weeks = &weeks[0]
	}
	if len(days) == 1 {
		f.Day = days[0]
		f.OneWeek = f.OneWeek || f.Title && (lexicon.Words("明天 明日 今天 今日").Within(text) || notation.Mentioned(string(l.folded)).Date)
	}
	f.Evening = (f.Title || plans) && lexicon.Words("晚自习 晚自修 晚修 晚课 晚间").Within(text) && !strings.ContainsAny(text, "早晨含")
}

// namesStage reports whether what is left of a line only names a stretch of the term: 第一阶段, 后半学期.
func namesStage(rest string) bool {
	rest = strings.Trim(rest, "():")
	return len(rest) <= len("第一教学阶段") && lexicon.Words("阶段 学段 半学期 半期 模块").Within(rest)
}

// endsInWeekday reports whether the 周 that seemed to end some weeks begins a weekday: 高二周六.
func endsInWeekday(text []rune) bool {
	_, n := notation.ScanWeekday(text)
	return n > 0 && text[0] == '周'
}
