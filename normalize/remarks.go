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

// changeWords say that a lesson is not held as the timetable has it.
const changeWords lexicon.Words = "停课 停上 不上 调至 调到 改到 改为 改在 补课 暂停 结课 开课 开始"

// namesWeeks reports whether text has weeks or a parity anywhere in it, even in a sentence.
func namesWeeks(text string) bool {
	folded := notation.Fold(text)
	for i := range folded {
		if notation.MayBegin(folded[i]) && (i == 0 || !notation.IsDigit(folded[i-1])) {
			weeks, n := notation.ScanWeeks(folded[i:min(i+60, len(folded))])
			if limited := weeks.List != nil || weeks.From > 0 || weeks.Parity != notation.AnyParity || weeks.Unsure; limited && slices.Contains(folded[i:i+n], '周') {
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
		}
	}
}

// reportRemarks doubts the lines around a timetable that give weeks to some of its lessons, by name or by a mark such as *.
func reportRemarks(parts []*part) {
	var courses []*draft
	seen := map[[2]string]bool{}
	for _, p := range parts {
		for _, d := range p.drafts {
			if id := [2]string{d.key, d.Weeks.String()}; !seen[id] && len(courses) < 500 {
				seen[id], courses = true, append(courses, d)
			}
		}
	}
	for _, p := range parts {
		if p.Kind != region.Loose && p.Kind != region.Remark || p.Enrolled || p.Facts.Title || len(p.review) > 0 || !strings.Contains(p.Text, "周") {
			continue
		}
		if m := cell.Scan(cell.Plain(p.Text)); m.Day && m.Timed && lexicon.Words("对调 互换 调换 调至 调到 改到 改为 改上").Within(p.Text) {
			p.doubt(codeUnplacedText, p.source(p.Pos, p.Text), "这段说明提到了调课，没有应用到课表，请核对。")
			continue
		}
		clauses := strings.FieldsFunc(p.Text, func(r rune) bool { return strings.ContainsRune("。;；\n", r) })
		if slices.ContainsFunc(clauses, func(clause string) bool { return limitsLessons(clause, courses) }) {
			p.doubt(codeUnsureWeeks, p.source(p.Pos, p.Text), "这段说明提到了某些课的周次，没有应用到课表，请核对。")
		}
	}
}

func limitsLessons(clause string, courses []*draft) bool {
	if !namesWeeks(clause) {
		return false
	}
	key, changes := lexicon.Key(clause), changeWords.Within(clause)
	// A mark that opens the line may only be a bullet.
	marked := strings.ContainsFunc(clause, func(r rune) bool { return r == '*' || r == '＊' || r == '#' || lexicon.IsMark(r) }) && lexicon.Words("带 标 表示 为 代表").Within(clause)
	general := lexicon.Words("以上 上述 以下 下列 所有 全部").Within(clause) && strings.Contains(clause, "课")
	return slices.ContainsFunc(courses, func(d *draft) bool {
		named := len(d.key) > len("字") && strings.Contains(key, d.key)
		return named && changes || (named || marked || general) && !d.namesWeeks
	})
}
