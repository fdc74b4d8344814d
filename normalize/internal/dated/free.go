package dated

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"kebiao/internal/notation"
	"kebiao/normalize/internal/datetime"
	"kebiao/normalize/internal/lexicon"
	"kebiao/schedule"
)

// freeTokens reads text with no labels.
func freeTokens(p phrase, known bool) (tokens []token) {
	found, text := datetime.Find(p.folded, known), lexicon.Reduce(p.String())
	dated := slices.ContainsFunc(found, func(m datetime.Mention) bool { return m.Dates != nil || m.Week > 0 || m.End > 0 })
	if !dated && (ruleWords.Within(text) || len(found) == 0 && isSentence(p.String())) {
		// 8:30入场 A101
		if space := strings.LastIndexByte(p.String(), ' '); space > 0 && lexicon.IsRoom(lexicon.Reduce(p.String()[space:])) && !isSentence(p.String()) {
			return []token{{kind: noteToken, text: p.String()[:space]}, {kind: roomToken, text: p.String()[space+1:]}}
		}
		return []token{{kind: noteToken, text: p.String()}}
	}
	from, former := 0, false
	for _, m := range found {
		before := p.cut(from, m.From)
		former = words("原定 原定于").Ends(before.String()) || former && before.String() == ""
		tokens = append(tokens, wordTokens(before, from > 0, true)...)
		tokens, from = append(tokens, token{kind: whenToken, when: m.When, former: former, text: p.cut(m.From, m.To).String()}), m.To
	}
	return append(tokens, wordTokens(p.cut(from, len(p.raw)), from > 0, false)...)
}

// wordTokens reads the text between times. The flags say on which sides it has one.
func wordTokens(p phrase, afterTime, beforeTime bool) (tokens []token) {
	text := strings.Trim(p.String(), " \t　:：-—–、/")
	var change []token
	if beforeTime {
		if word := changeWords.Suffix(text); word != "" {
			text, change = text[:len(text)-len(word)], []token{{kind: changeToken}}
		}
		text = withoutLeadIn(strings.TrimRight(text, "(（[【 "), !unicode.IsSpace(notation.At(p.folded, len(p.folded)-1)))
	}
	if afterTime {
		text = withoutLeadOut(strings.TrimLeft(text, ")）]】 :："), !unicode.IsSpace(notation.At(p.folded, 0)))
	}
	if place, rest, ok := cutPlace(text, afterTime); ok {
		tokens, text = append(tokens, token{kind: roomToken, text: place}), strings.TrimPrefix(rest, "组织")
	}
	if text = strings.TrimSpace(text); afterTime {
		text = strings.TrimLeft(text[len(holding.Prefix(text)):], ":：")
	}
	for _, word := range splitWords(strings.TrimSuffix(text, holding.Suffix(text))) {
		// 机房 2 is one room.
		if last := len(tokens) - 1; last >= 0 && tokens[last].kind == roomToken && isNumber(word) && !strings.ContainsFunc(tokens[last].text, notation.IsDigit) {
			tokens[last].text += " " + word
		} else {
			tokens = append(tokens, classify(word))
		}
	}
	return append(tokens, change...)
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
	case isSeat && isNumber(number):
		return token{kind: seatToken, text: number}
	case strings.HasSuffix(folded, "不变"):
		return token{kind: noteToken, text: word}
	case asOwners(word) != nil:
		return token{kind: ownerToken, text: word}
	case lexicon.AsPlace(folded) >= lexicon.Likely && kindOf(word) != schedule.KindDeadline && (lexicon.AsCourse(folded) < lexicon.Certain) && !eventWords.Ends(folded) && !handIns.Within(folded) && !isNumberedWork(folded),
		strings.HasSuffix(folded, "考场"), strings.HasSuffix(folded, "校区"):
		return token{kind: roomToken, text: word}
	case words("闭卷 开卷 半开卷 机考 笔试 闭卷考试 开卷考试 闭卷笔试 取消 已取消 补考 缓考 重修").Has(folded), ruleWords.Within(folded), isNumber(folded):
		return token{kind: noteToken, text: word}
	}
	return token{kind: wordToken, text: unbracketed(word)}
}

// isNumberedWork matches Lab4 and HW2, whose numbers are too short for a door's.
func isNumberedWork(word string) bool {
	name := strings.TrimRightFunc(word, notation.IsDigit)
	return len(name) > 1 && len(word)-len(name) < 3 && strings.TrimFunc(name, notation.IsLatin) == "" && name != word
}
