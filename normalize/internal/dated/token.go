package dated

import (
	"slices"
	"strings"
	"unicode/utf8"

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
	roomToken
	seatToken
	linkToken
	ownerToken
	noteToken
	// A kindToken is a label that tells the kind: 考试时间.
	kindToken
)

// A token is one field of running text.
type token struct {
	kind tokenKind
	text string
	when datetime.When
	// labelled is set where a label says what it is.
	labelled bool
	// opensClause is set for the first after a comma.
	opensClause bool
}

// A phrase is printed text beside its folded form.
type phrase struct{ raw, folded []rune }

func newPhrase(text string) phrase { return phrase{[]rune(text), notation.Fold(text)} }

func (p phrase) cut(from, to int) phrase { return phrase{p.raw[from:to], p.folded[from:to]} }

func (p phrase) String() string { return strings.TrimSpace(string(p.raw)) }

// split cuts at marks that stand outside brackets.
func (p phrase) split(marks string) (parts []phrase) {
	from, depth := 0, 0
	for i, r := range p.folded {
		switch {
		case r == '(' || r == '《' || r == '“':
			depth++
		case r == ')' || r == '》' || r == '”':
			depth = max(depth-1, 0)
		case depth == 0 && strings.ContainsRune(marks, r) && (r != ',' || !notation.IsDigit(notation.At(p.folded, i-1)) || !strings.HasPrefix(string(p.folded[i+1:min(i+4, len(p.folded))]), " 20")):
			parts, from = append(parts, p.cut(from, i)), i+1
		}
	}
	return append(parts, p.cut(from, len(p.raw)))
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
	// Of 原定1月12日，改为1月14日 only the second time counts.
	if change := slices.IndexFunc(tokens, func(t token) bool { return t.kind == kindToken && t.text == changed }); change >= 0 {
		var now datetime.When
		for _, t := range tokens[change:] {
			now = now.Over(t.when)
		}
		for i, t := range tokens[:change] {
			if t.kind == whenToken && (now.Repeats(t.when) || now.Dates != nil && t.when.Day+t.when.Week > 0 || now.HasTime() && t.when.Part != "") {
				tokens[i] = token{kind: noteToken, text: "原定" + t.text}
			}
		}
		tokens = slices.Delete(tokens, change, change+1)
	}
	return append(tokens, links...)
}

const (
	changed           = "changed"
	changeWords words = "调整为 调整至 调整到 更改为 变更为 改为 改到 改至 改在 推迟至 推迟到 延期至 延期到 延至 延长至 延长到 提前至 提前到 顺延至"
	// labels are the usual ones, the longer before those that they end with.
	labels words = "考试时间 考试日期 考试地点 考试教室 考试科目 考试课程 考试形式 考试方式 考试时长 考试类型 考试名称 准考证号 截止时间 截止日期 活动时间 活动地点 活动名称 活动主题 " +
		"讲座时间 讲座地点 讲座题目 讲座主题 会议时间 会议地点 比赛时间 比赛地点 开始时间 结束时间 课程名称 监考教师 监考老师 任课教师 座位号 主讲人 报告人 " +
		"时间 日期 地点 教室 考场 座位 座号 课程 科目 事项 主题 题目 内容 备注 说明 链接 时长 截止 监考 教师 校区 ddl deadline date time room venue location seat course due"
)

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
		bare := f == seat && numbered || i == 0 && strings.HasSuffix(next, "地点") && (numbered || notation.IsLatin(notation.At(clause.folded, after)))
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
		return append(tokens, token{kind: kind, text: text, labelled: true})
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
		t := &free[i]
		t.labelled = f.isWhen() && t.kind == whenToken
		if f == endField && t.labelled {
			t.text = ended
		}
	}
	return append(tokens, free...)
}

// ended is the text of a token that says when the event before it ends.
const ended = "ended"

// freeTokens reads text with no labels.
func freeTokens(p phrase, known bool) (tokens []token) {
	found, text := datetime.Find(p.folded, known), lexicon.Reduce(p.String())
	dated := slices.ContainsFunc(found, func(m datetime.Mention) bool { return m.Dates != nil || m.Week > 0 || m.End > 0 })
	if !dated && (ruleWords.Within(text) || len(found) == 0 && isSentence(p.String())) {
		return []token{{kind: noteToken, text: p.String()}}
	}
	from := 0
	for _, m := range found {
		tokens = append(tokens, wordTokens(p.cut(from, m.From), from > 0, true)...)
		tokens, from = append(tokens, token{kind: whenToken, when: m.When, text: p.cut(m.From, m.To).String()}), m.To
	}
	return append(tokens, wordTokens(p.cut(from, len(p.raw)), from > 0, false)...)
}

func isSentence(text string) bool {
	return lexicon.IsProse(notation.Folded(text)) || utf8.RuneCountInString(text) > 15 && words("采用 有关 按照 决定 包括 分为").Within(text) ||
		words("请 为了 为进一步 为做好 根据 经研究 现将 特此 逾期 届时 如有 欢迎 各位 各学院 各班 各单位 亲爱的 尊敬的").Begins(text)
}

const (
	// leadIns stand between an event's name and its time.
	leadIns words = "安排在 安排于 原定于 原定 拟定于 暂定于 定于 定在 暂定 将于 拟于 将在 须于 需于 应于 须在 需在 需要在 要在 请于 请在 务必于 务必在 不晚于 最迟于 最迟 最晚 于 在 自 从 是 的 现 将 请 时间"
	// speakers are those who announce an event or are told of it.
	speakers words = "请各位同学 请同学们 请大家 各位同学 同学们 大家 请各班 各班 请 您的 你的 您报考的 你报考的 本学期 本次 我校 我院 学校 学院 我们"
	holding  words = "举行 举办 召开 进行 开展 组织"
)

// wordTokens reads the text between times. The flags say on which sides it touches one.
func wordTokens(p phrase, afterTime, beforeTime bool) (tokens []token) {
	text := strings.Trim(p.String(), " \t　:：-—–、/")
	var change []token
	if beforeTime {
		if word := changeWords.Suffix(text); word != "" {
			text, change = text[:len(text)-len(word)], []token{{kind: kindToken, text: changed}}
		}
		text = strings.TrimRight(text, "(（[【 ")
		for word := leadIns.Suffix(text); word != ""; word = leadIns.Suffix(text) {
			text = text[:len(text)-len(word)]
		}
		for word := speakers.Prefix(text); word != "" && (word == text || len(text) > len(word)+len("运动")); word = speakers.Prefix(text) {
			text = text[len(word):]
		}
	}
	if afterTime {
		text = strings.TrimLeft(text, ")）]】 :：")
		text = text[len(words("的 起 止 期间 开始放 起放").Prefix(text)):]
		if rest, ok := strings.CutPrefix(text, "考"); ok && lexicon.AsCourse(lexicon.Reduce(rest)) >= lexicon.Likely && !words("考古 考研 考试 考核 考查 考前 考务").Begins(text) {
			text = rest
		}
	}
	if place, rest, ok := cutPlace(text, afterTime); ok {
		tokens, text = append(tokens, token{kind: roomToken, text: place}), rest
	}
	if text = strings.TrimSpace(text); afterTime {
		text = strings.TrimLeft(text[len(holding.Prefix(text)):], ":：")
	}
	for _, word := range splitWords(strings.TrimSuffix(text, holding.Suffix(text))) {
		tokens = append(tokens, classify(word))
	}
	return append(tokens, change...)
}

// cutPlace takes 在礼堂 out of 在礼堂举行开学典礼.
func cutPlace(text string, afterTime bool) (place, rest string, ok bool) {
	rest, ok = strings.CutPrefix(text, "在")
	if !ok && afterTime {
		rest, ok = strings.CutPrefix(text, "于")
	}
	if !ok || strings.HasPrefix(rest, "线") && !strings.HasPrefix(rest, "线上") {
		return "", text, false
	}
	end := len(rest)
	for verb := range strings.SplitSeq(string(holding)+" 考试 参加 集合 开考 提交", " ") {
		if i := strings.Index(rest, verb); i > 0 {
			end = min(end, i)
		}
	}
	return strings.TrimSpace(rest[:end]), rest[end:], end < len(rest) || afterTime || lexicon.AsPlace(lexicon.Reduce(rest)) >= lexicon.Likely
}

// splitWords cuts at spaces and colons, but keeps together English words, spaced-out characters and 大学英语 II.
func splitWords(text string) (list []string) {
	for _, part := range newPhrase(text).split(" :@") {
		word := strings.Trim(part.String(), "-—–、/")
		if inner := strings.Trim(word, "()（）[]【】"); !strings.ContainsAny(inner, "()（）[]【】") && (!strings.HasSuffix(word, inner) || !strings.HasPrefix(word, inner)) {
			word = inner
		}
		if word == "" {
			continue
		}
		last := len(list) - 1
		folded := notation.Fold(word)
		switch latin := !slices.ContainsFunc(folded, func(r rune) bool { return notation.IsHan(r) || notation.IsDigit(r) }); {
		case last >= 0 && len(folded) == 1 && notation.IsHan(folded[0]) && utf8.RuneCountInString(list[last]) == 1:
			list[last] += word
		case last >= 0 && latin && classify(list[last]).kind == wordToken && !words("room hall ddl").Has(strings.ToLower(word)), last >= 0 && words("room hall").Has(strings.ToLower(list[last])):
			list[last] += " " + word
		default:
			list = append(list, splitBracket(word)...)
		}
	}
	return list
}

// splitBracket parts 高等数学（教一101） and 语文（闭卷）, but not 高等数学（上）.
func splitBracket(word string) []string {
	open := strings.LastIndexAny(word, "(（")
	if open <= 0 {
		return []string{word}
	}
	inner := strings.Trim(word[open:], "()（）")
	if kind := classify(inner).kind; kind == wordToken || len(inner) <= len("上") || classify(word[:open]).kind != wordToken || kind == ownerToken {
		return []string{word}
	}
	return []string{word[:open], inner}
}

func classify(word string) token {
	folded := notation.Folded(word)
	number, isSeat := strings.CutSuffix(strings.TrimSuffix(folded, "位"), "座")
	number = strings.TrimSuffix(number, "号")
	switch {
	case isSeat && number != "" && strings.Trim(number, "0123456789") == "":
		return token{kind: seatToken, text: number}
	case strings.HasSuffix(folded, "不变"):
		return token{kind: noteToken, text: word}
	case asOwners(word) != nil:
		return token{kind: ownerToken, text: word}
	case lexicon.AsPlace(folded) >= lexicon.Likely && kindOf(word) != schedule.KindDeadline && (lexicon.AsCourse(folded) < lexicon.Certain) && !eventWords.Ends(folded) && !handIns.Within(folded) && !isNumberedWork(folded),
		strings.HasSuffix(folded, "考场"), strings.HasSuffix(folded, "校区"):
		return token{kind: roomToken, text: word}
	case words("闭卷 开卷 半开卷 机考 笔试 闭卷考试 开卷考试 闭卷笔试 取消 已取消 补考 缓考 重修").Has(folded), ruleWords.Within(folded), strings.Trim(folded, "0123456789") == "":
		return token{kind: noteToken, text: word}
	}
	return token{kind: wordToken, text: unbracketed(word)}
}

// isNumberedWork matches Lab4 and HW2, whose numbers are too short for a door's.
func isNumberedWork(word string) bool {
	name := strings.TrimRightFunc(word, notation.IsDigit)
	return len(name) > 1 && len(word)-len(name) < 3 && strings.TrimFunc(name, notation.IsLatin) == "" && name != word
}

// set enters a token that is no title.
func (e *Entry) set(t token) {
	switch t.kind {
	case whenToken:
		if t.text == ended {
			e.When = e.Through(t.when)
		} else {
			e.When = e.Over(t.when)
		}
	case roomToken:
		e.Room = strings.TrimSpace(e.Room + " " + t.text)
	case seatToken:
		e.Seat = t.text
	case linkToken:
		if e.Link != "" {
			e.note(e.Link)
		}
		e.Link = t.text
	case ownerToken:
		e.Owners = append(e.Owners, asOwners(t.text)...)
	case kindToken:
		e.Kind = t.text
	default:
		e.note(t.text)
	}
}
