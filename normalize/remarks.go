package normalize

import (
	"slices"
	"strings"

	"kebiao/internal/notation"
	"kebiao/normalize/internal/cell"
	"kebiao/normalize/internal/lexicon"
	"kebiao/normalize/internal/region"
)

// This file sees that no remark limits a lesson to some weeks unheard.

// These say that a lesson is not held as the timetable has it.
const (
	moveWords   lexicon.Words = "对调 互换 调换 调至 调到 改到 改为 改在 改上"
	changeWords               = moveWords + " 停课 停上 不上 补课 暂停 结课 开课 开始"
)

// namesWeeks reports whether text has weeks or a parity anywhere in it, even in a sentence.
func namesWeeks(text string) bool {
	folded := notation.Fold(text)
	for i := range folded {
		if notation.MayBegin(folded[i]) && (i == 0 || !notation.IsDigit(folded[i-1])) {
			weeks, n := notation.ScanWeeks(folded[i:min(i+60, len(folded))])
			if limited := weeks.List != nil || weeks.From > 0 || weeks.Parity != notation.AnyParity || weeks.Unsure; limited && strings.ContainsAny(string(folded[i:i+n]), "周wW") {
				return true
			}
		}
	}
	return false
}

func namesDate(text string) bool {
	folded := notation.Fold(text)
	for i, r := range folded {
		if _, n := notation.ScanDate(folded[i:]); n > 0 && notation.IsDigit(r) {
			return true
		}
	}
	return false
}

// takeWeeksFromNotes applies a lesson's note that is nothing but weeks, and doubts one that says more of them.
func (d *draft) takeWeeksFromNotes(l *cell.Lesson) {
	for _, note := range l.Remarks {
		folded := notation.Fold(strings.TrimSpace(note))
		weeks, n := notation.ScanWeeks(folded)
		switch whole := n == len(folded) && n > 0; {
		case whole && l.Weeks.List == nil && l.Weeks.From == 0:
			l.Weeks, l.NamesWeeks = weeks.Restrict(l.Weeks.Parity), true
		case whole && weeks.List == nil && weeks.From == 0 && !weeks.Unsure:
			l.Weeks = l.Weeks.Restrict(weeks.Parity)
		case whole && slices.Equal(weeks.List, l.Weeks.List):
		case namesWeeks(note) && (whole || !l.NamesWeeks || changeWords.Within(note)), (changeWords + " 起 除 无课 放假").Within(note) && namesDate(note):
			d.doubt(codeUnsureWeeks, "备注「%s」提到了周次或日期，没有应用到课表，请核对。", note)
		case moveWords.Within(note) && strings.ContainsFunc(note, notation.IsDigit):
			d.doubt(codeUnplacedText, "备注「%s」提到了调课或换教室，没有应用到课表，请核对。", note)
		}
	}
}

// reportRemarks doubts the lines around a timetable that move its lessons or give them weeks.
func reportRemarks(parts []*part) {
	var all lessons
	seen := map[[2]string]bool{}
	for _, p := range parts {
		for _, d := range p.drafts {
			all.weekless, all.alternate = all.weekless || !d.namesWeeks, all.alternate || d.Weeks.Parity != notation.AnyParity
			if id := [2]string{d.key, d.Weeks.String()}; !seen[id] && len(all.courses) < 500 {
				seen[id], all.courses = true, append(all.courses, d)
			}
		}
	}
	for _, p := range parts {
		text := strings.ToLower(notation.Folded(p.Text))
		if p.Kind != region.Loose && p.Kind != region.Remark || p.Enrolled || p.Facts.Title || p.has(codeUnplacedText) || !lexicon.Words("周 星期 月 单 双 week").Within(text) {
			continue
		}
		clauses := strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune("。;\n", r) })
		switch {
		case moveWords.Within(text) && cell.Scan(text).Day:
			p.doubt(codeUnplacedText, p.source(p.Pos, p.Text), "这段说明提到了调课，没有应用到课表，请核对。")
		case slices.ContainsFunc(clauses, all.areLimitedBy):
			p.doubt(codeUnsureWeeks, p.source(p.Pos, p.Text), "这段说明提到了某些课的周次，没有应用到课表，请核对。")
		}
	}
}

// lessons is what a file's remarks are held against.
type lessons struct {
	// courses has a draft for each name and weeks.
	courses []*draft
	// weekless is set if some have no weeks, and alternate if some have a parity.
	weekless, alternate bool
}

func (all lessons) areLimitedBy(clause string) bool {
	// Where the cells have parities, such words only explain them.
	if all.weekless && !all.alternate && lexicon.Words("单周 双周 隔周 大周 小周 (单) (双) oddweek evenweek").Within(lexicon.Squeeze(clause)) {
		return true
	}
	changes, weeks := changeWords.Within(clause), namesWeeks(clause)
	if !weeks && (!changes || !namesDate(clause)) || lexicon.Words("考试 复习 正式上课").Within(clause) {
		return false
	}
	// A mark that opens the line may only be a bullet.
	marked := strings.ContainsFunc(clause, func(r rune) bool { return r == '*' || r == '#' || lexicon.IsMark(r) }) && lexicon.Words("带 标 表示 为 代表").Within(clause)
	general := lexicon.Words("以上 上述 以下 下列 所有 全部 本课表").Within(clause) && strings.Contains(clause, "课") && weeks
	key := lexicon.Key(clause)
	return slices.ContainsFunc(all.courses, func(d *draft) bool {
		named := len(d.key) > len("字") && strings.Contains(key, d.key)
		return named && changes || (named || marked || general) && !d.namesWeeks
	})
}

// dropWithdrawn discards the lists that stand under a title such as 退课记录.
func dropWithdrawn(parts []*part) {
	for i := 1; i < len(parts); i++ {
		title, p := parts[i-1], parts[i]
		if p.Kind == region.List && title.Kind == region.Loose && lexicon.Words("退课记录 退选记录 已退课程 已退选课程 退课列表 未选中课程 落选课程").Has(strings.TrimRight(lexicon.Reduce(title.Text), ":")) {
			p.drafts, p.unscheduled, p.review = nil, nil, nil
			p.assume(codeCancelled, title.source(title.Pos, title.Text), "这一部分是已退选或未选中的课，没有排入课表。")
		}
	}
}
