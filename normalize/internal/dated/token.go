package dated

import (
	"slices"
	"strings"

	"kebiao/internal/notation"
	"kebiao/normalize/internal/datetime"
	"kebiao/normalize/internal/lexicon"
	"kebiao/schedule"
)

type tokenKind uint8

const (
	// A wordToken may be a title.
	wordToken tokenKind = iota
	whenToken
	// An endToken says when the event before it ends.
	endToken
	roomToken
	seatToken
	linkToken
	ownerToken
	noteToken
	// A kindToken is a label that tells the kind: 考试时间.
	kindToken
	// A changeToken is the 改为 between the old time and the new.
	changeToken
)

// A token is one field of running text.
type token struct {
	kind tokenKind
	text string
	when datetime.When
	// label is the one that says what it is, if any.
	label string
	// former is set for a time after 原定.
	former bool
	// opensClause is set for the first after a comma.
	opensClause bool
}

func hasKind(tokens []token, kind tokenKind) bool {
	return slices.ContainsFunc(tokens, func(t token) bool { return t.kind == kind })
}

// tokenize reads one sentence. If known, it is sure to say when something is.
func tokenize(sentence string, known bool) (tokens []token) {
	var links []token
	for {
		start := max(strings.Index(sentence, "https://"), strings.Index(sentence, "http://"))
		if start < 0 {
			break
		}
		end := start + strings.IndexFunc(sentence[start:]+" ", func(r rune) bool { return r <= ' ' || r > '~' })
		links, sentence = append(links, token{kind: linkToken, text: sentence[start:end]}), sentence[:start]+sentence[end:]
	}
	for _, clause := range newPhrase(sentence).split(",|") {
		if words("您好 你好 大家好 家长好 同学好 同学们好 老师好").Ends(lexicon.Reduce(clause.String())) {
			continue
		}
		if more := clauseTokens(clause, known); len(more) > 0 {
			more[0].opensClause = true
			tokens = append(tokens, more...)
		}
	}
	return append(settleChange(tokens), links...)
}

// settleChange makes a note of the first time in 原定1月12日，改为1月14日.
func settleChange(tokens []token) []token {
	change := slices.IndexFunc(tokens, func(t token) bool { return t.kind == changeToken })
	if change < 0 {
		// In 1月12日（原定1月11日） it is the second.
		first := slices.IndexFunc(tokens, func(t token) bool { return t.kind == whenToken })
		for i, t := range tokens {
			if t.former && !tokens[first].former {
				tokens[i] = token{kind: noteToken, text: "原定" + t.text}
			}
		}
		return tokens
	}
	var now datetime.When
	for _, t := range tokens[change:] {
		now = now.Over(t.when)
	}
	for i, t := range tokens[:change] {
		if t.kind == whenToken && (now.Repeats(t.when) || now.Dates != nil && t.when.Day+t.when.Week > 0 || now.HasTime() && t.when.Part != "") {
			tokens[i] = token{kind: noteToken, text: "原定" + t.text}
		}
	}
	return slices.DeleteFunc(tokens, func(t token) bool { return t.kind == changeToken })
}

// labels are the usual ones, the longer before those that they end with.
const labels words = "考试时间 考试日期 考试地点 考试教室 考试科目 考试课程 考试形式 考试方式 考试时长 考试类型 考试名称 准考证号 截止时间 截止日期 活动时间 活动地点 活动名称 活动主题 " +
	"讲座时间 讲座地点 讲座题目 讲座主题 会议时间 会议地点 比赛时间 比赛地点 开始时间 结束时间 课程名称 监考教师 监考老师 任课教师 座位号 主讲人 报告人 " +
	"时间 日期 地点 教室 考场 座位 座号 课程 科目 事项 主题 题目 内容 备注 说明 链接 时长 截止 监考 教师 校区 ddl deadline date time room venue location seat course due"

// clauseTokens cuts a clause at its labels.
func clauseTokens(clause phrase, known bool) (tokens []token) {
	name, from := "", 0
	flush := func(to int) {
		tokens = append(tokens, valueTokens(name, clause.cut(from, to), known)...)
	}
	for i := 0; i < len(clause.folded); i++ {
		n := labels.Scan(clause.folded[i:])
		if n == 0 || notation.IsLatin(clause.folded[i]) && notation.IsLatin(notation.At(clause.folded, i-1)) {
			continue
		}
		// In 期末考试时间 the label is only 时间.
		if notation.IsHan(notation.At(clause.folded, i-1)) && n == 4 && words("考试时 考试日 活动时 讲座时 会议时 比赛时").Scan(clause.folded[i:]) > 0 && name == "" {
			continue
		}
		next, after := string(clause.folded[i:i+n]), notation.SkipSpaces(clause.folded, i+n)
		mark := words(": 定于 定为 定在 为 是 在").Scan(clause.folded[after:])
		f := fieldOf(next)
		// 座位12 and 地点A101 need no colon.
		numbered := notation.IsDigit(notation.At(clause.folded, after))
		bare := f == seat && numbered || i == 0 && strings.HasSuffix(next, "地点") && (numbered || notation.IsLatin(notation.At(clause.folded, after)) || isPlace(string(clause.folded[after:])))
		if mark == 0 && !bare || mark > 0 && clause.folded[after] != ':' && !f.isWhen() && f != room {
			continue
		}
		flush(i)
		name, from, i = next, after+mark, after+mark-1
	}
	flush(len(clause.raw))
	return tokens
}

// valueTokens reads the text after a label, or with none.
func valueTokens(name string, value phrase, known bool) (tokens []token) {
	f, text := fieldOf(name), strings.Trim(value.String(), " ()（）")
	if strings.ContainsAny(text, "(（)）") {
		text = value.String()
	}
	if namesExam(name, f) {
		tokens = append(tokens, token{kind: kindToken, text: schedule.KindExam})
	} else if f == dueField {
		tokens = append(tokens, token{kind: kindToken, text: schedule.KindDeadline})
	}
	one := func(kind tokenKind, text string) []token {
		return append(tokens, token{kind: kind, text: text, label: name})
	}
	switch {
	case text == "":
		return tokens
	case f == seat:
		first, rest, _ := strings.Cut(text, " ")
		return append(one(seatToken, strings.TrimSuffix(first, "号")), freeTokens(newPhrase(rest), known)...)
	case (f == room || f == campus) && len(datetime.Find(value.folded, false)) == 0, f == room && datetime.PendingWords.Has(text):
		return one(roomToken, text)
	case f.isTitle() && len(datetime.Find(value.folded, false)) == 0:
		return one(wordToken, unbracketed(text))
	case f == remark:
		return one(noteToken, text)
	case name == sittingLabel && !isOccasion(text) && !words("学年 学期").Within(text) && !notation.IsDigit(notation.At(notation.Fold(text), 0)):
		return one(wordToken, unbracketed(text))
	case f == labelled || f == kindField:
		return one(noteToken, name+"："+text)
	}
	free := freeTokens(value, known || f.isWhen())
	for i := range free {
		if t := &free[i]; f.isWhen() && t.kind == whenToken {
			if t.label = name; f == endField && !t.former {
				t.kind = endToken
			}
		}
	}
	return append(tokens, free...)
}
