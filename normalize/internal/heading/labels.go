package heading

import (
	"strings"

	"kebiao/internal/notation"
	"kebiao/normalize/internal/lexicon"
)

// readLabelled reads 姓名：王明 班级：软件1班.
func (f *Facts) readLabelled(l line) {
	ofOtherBusiness := lexicon.Words("答疑 办公 考试 会").Within(string(l.folded))
	for colon, r := range l.folded {
		if r != ':' || colon == 0 || l.folded[colon] != ':' {
			continue
		}
		start := l.labelStart(colon)
		label := lexicon.Squeeze(l.text(start, colon))
		if label == "" {
			continue
		}
		end := l.valueEnd(colon + 1)
		// 东校区 教学楼301 and 2026级 软件工程 1班 go on past a space.
		if lexicon.IsGrade(l.text(colon+1, end)) && strings.Contains(label, "班") {
			end = l.valueThrough(end, func(word string) bool { return strings.HasSuffix(word, "班") })
		} else if lexicon.AsCampus(strings.TrimSpace(l.text(colon+1, end))) >= lexicon.Likely && roomLabels.Ends(label) {
			end = l.valueThrough(end, lexicon.IsRoom)
		}
		if label == "地点" && ofOtherBusiness {
			continue
		}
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
		case r == ' ' && notation.At(l.folded, i+1) == '班' && !notation.IsHan(notation.At(l.folded, i+2)):
			// 高一 3 班 is a form with its blanks filled in.
		case r == ' ' && (i+1 == len(l.folded) || !notation.IsLatin(l.folded[i+1]) && !notation.IsDigit(l.folded[i+1]) && i-start > 1):
			return i
		}
	}
	return len(l.folded)
}

// valueThrough extends a value that ends at end through one of the next two words, if that is its last.
func (l line) valueThrough(end int, isLast func(word string) bool) int {
	for from, words := end, 0; words < 2 && notation.At(l.folded, from) == ' '; words++ {
		to := l.valueEnd(from)
		if isLast(strings.TrimSpace(l.text(from, to))) {
			return to
		}
		from = to
	}
	return end
}

const roomLabels lexicon.Words = "固定教室 班级教室 本班教室 上课地点 上课教室 授课地点 教学地点"

// labelsOwnRoom tells the room of all the lessons from that of some: 体育课上课地点.
func labelsOwnRoom(label string) bool {
	word := roomLabels.Suffix(label)
	return word != "" && (word == label || word == "固定教室" || lexicon.Words("固定 班级 本班 默认 所在 主要 学期").Ends(strings.TrimSuffix(label, word)))
}

// set stores a labelled value. It reports whether the label belongs to a heading.
func (f *Facts) set(label, value string) bool {
	ends := func(words lexicon.Words) bool { return words.Ends(label) }
	if lexicon.IsBlank(notation.Folded(value)) {
		value = ""
	}
	switch {
	case ends("班主任姓名 辅导员姓名 制表人姓名 联系人姓名 家长姓名"):
	case ends("教师姓名 教工号 职工号 工号") || label == "教师":
		f.Teaching = true
		if !ends("号") {
			f.Owner = firstPerson(value)
		}
	case ends("姓名") || label == "学生":
		f.Owner = firstPerson(value)
	case ends("班级 班名 行政班 班别 班级名称"):
		f.Class = value
	case ends("周次 起止周"):
		// One week is only that which a page shows.
		weeks, ok := notation.ParseWeeks(value)
		if ok = ok && len(weeks.List) > 1; ok {
			f.Weeks = &weeks
		}
		return ok
	case labelsOwnRoom(label), label == "地点":
		// 见课表 and 除体育外均在A101 are remarks.
		if lexicon.Words("见 详见 除 以 按").Begins(value) {
			return false
		}
		f.Room, f.RoomIsVague = strings.TrimSpace(value[:strings.IndexAny(value+"(", "(（)）")]), label == "地点"
	case ends("任教学科 任教科目 所教学科 所教科目"), f.Teaching && ends("学科 科目"):
		f.Subject = value
	case ends("专业 专业名称"):
		f.Major = value
	case ends("年级"):
		f.Grade = value
	case ends("人数"):
		f.Students, _ = notation.ScanNumber(notation.Fold(value))
	default:
		return ends("学号 学院 院系 日期 时间 班主任 辅导员 学分 学期 学年 教室 校区 部门")
	}
	return true
}

func firstPerson(value string) string {
	if names := lexicon.People(value); len(names) > 0 {
		return names[0]
	}
	return ""
}
