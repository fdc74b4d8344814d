package normalize

import (
	"kebiao/internal/notation"
	"kebiao/normalize/internal/lexicon"
	"kebiao/normalize/internal/region"
	"kebiao/schedule"
	"slices"
	"strings"
)

// dropImplausible discards the grids that are not timetables, such as a rota
// of names, hidden copies, and sentences beside a real table.
func dropImplausible(parts []*part) {
	plausible := func(p *part) bool {
		courses, doubted := 0, 0
		for _, d := range p.drafts {
			if d.lessonLike() {
				courses++
			}
			if len(d.doubts) > 0 || d.certainty <= 0.8 || d.Periods == nil && d.Time == (schedule.Span{}) {
				doubted++
			}
		}
		return 5*courses > len(p.drafts) || 2*doubted < len(p.drafts)
	}
	// Where each day has a list of its own, one sound day vouches for the others.
	listsDay := func(p *part) bool { return p.Kind == region.List && p.facts.Day != 0 }
	byDay := slices.ContainsFunc(parts, func(p *part) bool { return listsDay(p) && plausible(p) })
	shown, tabled := false, false
	for _, p := range parts {
		if len(p.drafts) > 0 && !plausible(p) && (!byDay || !listsDay(p)) {
			p.drafts, p.review, p.Bells = nil, nil, nil
		}
		shown = shown || len(p.drafts) > 0 && !p.Hidden
		tabled = tabled || len(p.drafts) > 0 && (p.Kind == region.Grid || p.Kind == region.List)
	}
	for _, p := range parts {
		if p.Hidden && shown {
			p.drafts, p.review, p.unscheduled = nil, nil, nil
		}
		if p.Kind == region.Grid && len(p.drafts) == 0 && tabled && len(p.Rows) == 0 {
			p.review = nil
		}
		if p.Kind != region.Remark && (p.Kind != region.Prose || !tabled) {
			continue
		}
		p.drafts = slices.DeleteFunc(p.drafts, func(d *draft) bool {
			sound := len(d.doubts) == 0 && d.Note == "" && (d.Weeks.List != nil || d.Dates != nil || d.Location != "") && !lexicon.IsProse(notation.Folded(d.Source.Text))
			if !sound && d.lessonLike() {
				p.doubt(codeUnplacedText, d.Source, "课表之外的这段文字提到了上课时间，没有排入课表，请核对。")
			}
			return !sound
		})
		// Prose that gives no lesson and no doubt is a line beside the table after all.
		if p.Kind == region.Prose && len(p.drafts)+len(p.unscheduled) == 0 && !p.has(codeUnplacedText) {
			p.Kind = region.Loose
			p.readStatements()
		}
		if len(p.drafts) == 0 {
			p.review = slices.DeleteFunc(p.review, func(r schedule.ReviewItem) bool { return r.Code == codeDateYear })
		}
	}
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
