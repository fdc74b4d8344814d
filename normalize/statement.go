package normalize

import (
	"slices"
	"strings"

	"kebiao/internal/notation"
	"kebiao/normalize/internal/lexicon"
	"kebiao/schedule"
)

// A statement is what one sentence of a remark says of when and where.
type statement struct {
	notation.Mentions
	printed string
	// text is folded and in lower case.
	text string
	room string
	// moves is set where lessons go elsewhere, and alters also where they begin, end or are left out.
	moves, alters bool
}

const (
	moveWords     lexicon.Words = "对调 互换 调换 调至 调到 改到 改为 改在 改上"
	stopWords     lexicon.Words = "停课 停上 不上 暂停 无课"
	alterWords                  = moveWords + " " + stopWords + " 补课 结课 开课 开始"
	kindsOfCourse lexicon.Words = "专业课 公共课 必修课 选修课 基础课 理论课 实验课 文化课 理论教学 课堂教学"
	// otherBusiness has times and rooms of its own.
	otherBusiness lexicon.Words = "考试 复习 正式上课 答疑 报到 注册 办公 选课时间"
	// alternations name no weeks, but say that they differ.
	alternations lexicon.Words = "单周 双周 隔周 大周 小周 (单) (双) oddweek evenweek"
)

// statementsOf returns the sentences of a remark that mention a time or a room.
func statementsOf(remark string) (statements []statement) {
	for printed := range strings.FieldsFuncSeq(remark, func(r rune) bool { return strings.ContainsRune("。;；\n", r) }) {
		folded := notation.Folded(printed)
		s := statement{Mentions: notation.Mentioned(printed), printed: strings.TrimSpace(printed), text: lexicon.Reduce(printed), room: lexicon.PlaceIn(folded)}
		if s.Weeks == nil && s.Days == nil && !s.Date && s.room == "" && !s.alternates() || otherBusiness.Within(s.text) && !s.alternates() {
			continue
		}
		// 周六上周一的课 moves a whole day.
		s.moves = moveWords.Within(s.text) || s.Days != nil && lexicon.Words("上周 上星期 补周 补星期 按周 按星期").Within(s.text) && (len(s.Days) > 1 || s.Date)
		s.alters = s.moves || strings.Contains(s.text, "隔周") || alterWords.Within(s.text) || s.Date && lexicon.Words("起 除 上课日期").Within(s.text)
		statements = append(statements, s)
	}
	return statements
}

func (s statement) alternates() bool { return alternations.Within(s.text) }

// boundsTerm reports whether the statement says when the lessons as a whole, or those of a kind, begin or end.
func (s statement) boundsTerm() bool {
	has := func(words lexicon.Words) bool { return words.Within(s.text) }
	if s.Weeks != nil {
		return has(kindsOfCourse) && !has("选课") || has("周次均") || has("本学期") && has("开始 结束 结课 开课")
	}
	// A first date alone is most often that of the term.
	return s.Date && has("课") && has("结束 结课 次 上课日期")
}

// A departure is the way in which a statement says other than its lessons do.
type departure struct{ code, what string }

var (
	otherWeeks = departure{codeUnsureWeeks, "周次或日期"}
	otherTime  = departure{codeUnplacedText, "调课或别的上课时间"}
	otherRoom  = departure{codeUnsureField, "别的教室"}
)

// departsFrom holds a statement against the lessons that it is about. It is
// harmless if it only repeats them, or gives weeks to what happens in them.
func (s statement) departsFrom(lessons []*draft) (departure, bool) {
	some := func(is func(*draft) bool) bool { return slices.ContainsFunc(lessons, is) }
	switch {
	case s.Weeks != nil && (s.alters || some(func(d *draft) bool { return !d.namesWeeks })), s.Date && s.alters:
		return otherWeeks, len(lessons) > 0
	case s.moves, s.givesSlot() && !some(s.isTimeOf):
		return otherTime, true
	}
	return otherRoom, s.room != "" && some(func(d *draft) bool { return d.Location != "" }) && !some(func(d *draft) bool { return d.Location != "" && roomsAgree(d.Location, s.room) })
}

// givesSlot reports whether the statement names a day and a time in it.
func (s statement) givesSlot() bool {
	return s.Days != nil && (s.Periods != nil || s.Clock || lexicon.IsPeriodName(s.text) || lexicon.Words("上午 下午 晚上").Within(s.text))
}

// isTimeOf reports whether the statement's days and periods take in a lesson.
func (s statement) isTimeOf(d *draft) bool {
	if !slices.Contains(s.Days, int(d.Day)) {
		return false
	}
	if s.Periods != nil {
		return slices.ContainsFunc(d.Periods, func(period int) bool { return slices.Contains(s.Periods, period) })
	}
	return !lexicon.IsPeriodName(s.text) || d.PeriodName != "" || d.Time != (schedule.Span{})
}

// roomsAgree allows for a room that one text gives with its building and another without.
func roomsAgree(one, other string) bool {
	a, b := lexicon.Key(one), lexicon.Key(other)
	return strings.Contains(a, b) || strings.Contains(b, a)
}
