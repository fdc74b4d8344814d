package dated

import (
	"strings"
	"unicode/utf8"

	"kebiao/internal/notation"
	"kebiao/normalize/internal/lexicon"
)

func isSentence(text string) bool {
	return lexicon.IsProse(notation.Folded(text)) || utf8.RuneCountInString(text) > 15 && words("采用 有关 按照 决定 包括 分为").Within(text) ||
		words("请 为了 为进一步 为做好 根据 经研究 现将 特此 逾期 届时 如有 欢迎 各位 各学院 各班 各单位 亲爱的 尊敬的").Begins(text)
}

const (
	// leadIns stand between an event's name and its time.
	leadIns words = "安排在 安排于 原定于 原定 拟定于 暂定于 定于 定在 暂定 将于 拟于 将在 须于 需于 应于 须在 需在 需要在 要在 请于 请在 务必于 务必在 不晚于 最迟于 最迟 最晚 于 在 自 从 是 的 现 将 请 时间"
	// speakers are those who announce an event or are told of it.
	speakers words = "请各位同学 请同学们 请大家 各位同学 同学们 大家 请各班 各班 请 您的 你的 您报考的 你报考的 本学期 本次 我校 我院 学校 学院 我们"
	holding  words = "举行 举办 召开 进行 开展"
)

// withoutLeadIn drops the words of a sentence from the text before a time. Unless it touches the time
// or has a sure sign of a sentence, it is a field of a list, and 学校心理学 and 探索与发现 are whole names.
func withoutLeadIn(text string, inSentence bool) string {
	// 本周六 is a weekday.
	if words("本 这 下").Has(text) {
		return ""
	}
	for word := leadIns.Suffix(text); word != ""; word = leadIns.Suffix(text) {
		if !inSentence && word != text && words("自 从 是 的 现 将 请").Has(word) {
			break
		}
		text, inSentence = text[:len(text)-len(word)], true
	}
	for word := speakers.Prefix(text); word != ""; word = speakers.Prefix(text) {
		if word != text && (len(text) <= len(word)+len("运动") || !inSentence && words("学校 学院 我们 大家 请").Has(word)) {
			break
		}
		text = text[len(word):]
	}
	return text
}

// withoutLeadOut is withoutLeadIn for the text after a time.
func withoutLeadOut(text string, inSentence bool) string {
	const leadOuts words = "的 起 止 期间 开始放 起放 组织"
	if first, _, _ := strings.Cut(text, " "); inSentence || leadOuts.Has(first) {
		text = text[len(leadOuts.Prefix(text)):]
	}
	if rest, ok := strings.CutPrefix(text, "考"); ok && isCourse(rest) && !words("考古 考研 考试 考核 考查 考前 考务").Begins(text) {
		return rest
	}
	return text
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
	for verb := range strings.SplitSeq(string(holding)+" 组织 考试 参加 集合 开考 提交", " ") {
		if i := strings.Index(rest, verb); i > 0 {
			end = min(end, i)
		}
	}
	return strings.TrimSpace(rest[:end]), rest[end:], end < len(rest) || afterTime || isPlace(rest)
}
