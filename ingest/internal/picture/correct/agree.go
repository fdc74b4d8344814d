package correct

import (
	"strings"
	"sync"

	"kebiao/ingest/internal/picture/lines"
	"kebiao/internal/notation"
)

// unsure is the confidence below which the context may overrule a character.
const unsure = 0.9

// A context is the two characters before one and the two after, with 0 for those left out.
type context [4]rune

// contexts returns the ways to take two neighbours of a character. The ends of
// the line count as neighbours, so that a word of two characters has one too.
func contexts(folded []rune, i int) []context {
	at := func(j int) rune {
		if j < 0 || j >= len(folded) {
			return '\n'
		}
		return folded[j]
	}
	var list []context
	for _, c := range []context{{at(i - 2), at(i - 1), 0, 0}, {0, at(i - 1), at(i + 1), 0}, {0, 0, at(i + 1), at(i + 2)}} {
		if strings.Count(string(c[:]), "\n") < 2 {
			list = append(list, c)
		}
	}
	return list
}

// telling are the characters that alone tell two real names apart.
const telling = "一二三四五六七八九十上中下单双甲乙丙丁东西南北男女初高有无日"

// agree lets the confident spellings of a word settle the unsure ones.
func agree(text []*lines.Line) {
	votes := map[context]map[rune]int{}
	for _, l := range text {
		folded := l.Folded()
		for i, c := range l.Chars {
			for _, key := range contexts(folded, i) {
				if votes[key] == nil {
					votes[key] = map[rune]int{}
				}
				if c.Confidence >= unsure {
					votes[key][c.Rune]++
				}
			}
		}
	}
	for _, l := range text {
		folded := l.Folded()
		for i := range l.Chars {
			if c := &l.Chars[i]; notation.IsHan(c.Rune) {
				settle(c, contexts(folded, i), votes)
				spell(l, i)
			}
		}
	}
}

// settle raises the confidence of a character that the others share, or
// replaces one that they contradict.
func settle(c *lines.Char, keys []context, votes map[context]map[rune]int) {
	support := func(r rune) (least, most int) {
		for i, key := range keys {
			if n := votes[key][r]; i == 0 {
				least, most = n, n
			} else {
				least, most = min(least, n), max(most, n)
			}
		}
		return least, most
	}
	if len(keys) == 0 || strings.ContainsRune(telling, c.Rune) {
		return
	}
	own, anywhere := support(c.Rune)
	if c.Confidence < unsure && own > 0 {
		c.Confidence = unsure
		return
	}
	rival, strongest := rune(0), 0
	for r := range votes[keys[0]] {
		if n, _ := support(r); r != c.Rune && notation.IsHan(r) && (n > strongest || n == strongest && r < rival) {
			rival, strongest = r, n
		}
	}
	_, seconded := support(c.RunnerUp)
	switch {
	case c.Confidence < unsure && anywhere == 0 && seconded > 0 && notation.IsHan(c.RunnerUp),
		anywhere <= 1 && rival == c.RunnerUp && strongest >= 3 && c.Confidence < 0.99:
		c.Rune, c.Confidence = c.RunnerUp, unsure
	case c.Confidence < unsure && anywhere == 0 && strongest >= 2 && len(keys) > 1:
		c.Rune, c.Confidence = rival, min(c.Confidence, lines.Doubtful)
	}
}

// commonWords are those of nearly every timetable, in which one wrong character does most harm.
var commonWords = sync.OnceValue(func() map[[2]rune]bool {
	words := map[[2]rune]bool{}
	for word := range strings.FieldsSeq(`语文 数学 英语 物理 化学 生物 历史 地理 政治 体育 音乐 美术 科学 信息 技术 劳动 劳技 道德 法治 道法
		班会 自习 社团 心理 书法 阅读 写字 健康 综合 实践 实验 活动 校本 课程 大学 高等 线性 代数 概率 统计 基础 原理 设计 工程 概论 导论 形势 政策
		思想 主义 中国 教育 管理 经济 系统 分析 结构 数据 程序 网络 星期 上午 下午 晚上 单周 双周 每周 教室 教师 校区 午休 早读 学期 学年 教学 学楼 楼层 地点 老师 节次 时间 小节 大节 课间 晚修`) {
		words[[2]rune([]rune(word))] = true
	}
	return words
})

// spell prefers, of an unsure character and its runner-up, the one that makes a common word.
func spell(l *lines.Line, i int) {
	c := &l.Chars[i]
	makesWord := func(r rune) bool {
		return i > 0 && commonWords()[[2]rune{l.Chars[i-1].Rune, r}] || i+1 < len(l.Chars) && commonWords()[[2]rune{r, l.Chars[i+1].Rune}]
	}
	switch own, other := makesWord(c.Rune), makesWord(c.RunnerUp); {
	case c.Confidence >= unsure || own == other:
	case own:
		c.Confidence = unsure
	default:
		c.Rune, c.Confidence = c.RunnerUp, unsure
	}
}
