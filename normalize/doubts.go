package normalize

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"kebiao/ingest"
	"kebiao/internal/notation"
	"kebiao/normalize/internal/cell"
	"kebiao/normalize/internal/heading"
	"kebiao/normalize/internal/lexicon"
	"kebiao/normalize/internal/region"
	"kebiao/schedule"
)

// The codes of doubts.
const (
	codeUnreadText     = "unread-text"
	codeUnplacedText   = "unplaced-text"
	codeNoName         = "no-name"
	codeOddName        = "odd-name"
	codeUnsureField    = "unsure-field"
	codeUnsureWeeks    = "unsure-weeks"
	codeMissingWeeks   = "missing-weeks"
	codeUnsurePeriods  = "unsure-periods"
	codePeriodMismatch = "period-mismatch"
	codeCrossCheck     = "cross-check"
	codeStruckText     = "struck-text"
	codeOmittedContent = "omitted-content"
	codeBellOrder      = "bell-order"
	codeOwnerUnknown   = "owner-unknown"
)

// The codes of assumptions.
const (
	codeBlocks          = "blocks"
	codePeriodNumbering = "period-numbering"
	codeBellSeason      = "bell-season"
	codeOneWeekView     = "one-week-view"
	codeDateYear        = "date-year"
	codeCancelled       = "cancelled"
	codeAlternateWeeks  = "alternate-weeks"
)

func item(kind schedule.ReviewKind, code string, at schedule.Source, format string, args ...any) schedule.ReviewItem {
	return schedule.ReviewItem{Kind: kind, Code: code, Source: at, Message: fmt.Sprintf(format, args...)}
}

func (p *part) doubt(code string, at schedule.Source, format string, args ...any) {
	// A sentence that names five days is one doubt, not five.
	doubt := item(schedule.Doubt, code, at, format, args...)
	if n := len(p.review); n == 0 || p.review[n-1].Message != doubt.Message || p.review[n-1].Source != at {
		p.review = append(p.review, doubt)
	}
}

func (p *part) assume(code string, at schedule.Source, format string, args ...any) {
	p.review = append(p.review, item(schedule.Assumption, code, at, format, args...))
}

// has reports whether the part already has a review item with this code.
func (p *part) has(code string) bool {
	return slices.ContainsFunc(p.review, func(r schedule.ReviewItem) bool { return r.Code == code })
}

func (d *draft) doubt(code, format string, args ...any) {
	d.doubts = append(d.doubts, item(schedule.Doubt, code, d.Source, format, args...))
}

func (p *part) reportFindings() {
	for _, f := range p.Findings {
		at := p.source(f.Pos, f.Text)
		switch f.Kind {
		case region.Renumbered:
			p.assume(codePeriodNumbering, at, renumberedMessage)
		case region.Unplaced:
			p.doubt(codeUnplacedText, at, "这一格没有对应的星期或节次，没有排入课表，请核对。")
		case region.UnsureLabel:
			p.doubt(codeUnsureText, at, "表头「%s」可能识别有误，请对照原图核对。", strings.Join(strings.Fields(f.Text), " "))
		case region.UnsureDays:
			p.doubt(codeUnsurePeriods, at, "行和列都只写了数字，已把横向的当作星期、纵向的当作节次，请核对。")
		case region.UnreadColumn:
			p.doubt(codeUnsureWeeks, at, "「%s」这一列可能限定了上课的周次或学期，没有读懂，请核对。", strings.Join(strings.Fields(f.Text), ""))
		case region.StackedNames:
			p.doubt(codeOddName, at, "「%s」已按每行一门课处理；如果它们是同一门课的名称，请核对。", strings.Join(strings.Fields(f.Text), "」「"))
		case region.Changes:
			p.doubt(codeUnplacedText, at, "这是一条调课或停课记录，没有应用到课表，请核对。")
		}
	}
}

// reportLoose doubts a line outside the timetable that reads like a lesson.
func (p *part) reportLoose() {
	if p.Stray != "" || p.readsLikeLesson() {
		p.doubt(codeUnplacedText, p.source(p.Pos, cmp.Or(p.Stray, p.Text)), "这段文字像是上课安排，但不在课表的格子里，没有排入课表，请核对。")
	}
}

func (p *part) readsLikeLesson() bool {
	folded := notation.Folded(p.Text)
	if p.Facts != (heading.Facts{}) || lexicon.IsProse(folded) || strings.Contains(folded, "期末考") {
		return false
	}
	subjects := 0
	for word := range strings.FieldsSeq(folded) {
		if lexicon.AsCourse(word) == lexicon.Certain && !lexicon.IsBreak(word) {
			subjects++
		}
	}
	m, inTable := cell.Scan(p.Text), p.Pos.Row > 0 && strings.ContainsFunc(folded, notation.IsDigit)
	return m.Words && m.Weeks && (m.Slot || inTable) || m.Timed && subjects > 1
}

// omissions reports what the reader had to leave out.
func omissions(doc *ingest.Document, file string) []schedule.ReviewItem {
	var items []schedule.ReviewItem
	for _, o := range doc.Omissions {
		kind, message := schedule.Doubt, "文件有一部分损坏或缺失，没有读取，其中可能有课。"
		switch {
		case o.Kind == ingest.OmittedText:
			message = "有些文字无法解码，课表可能不完整。"
		case o.Kind == ingest.OmittedOverprint:
			message = "格子太矮，文字互相重叠，可能读错了行。请改用原来的表格文件。"
		case o.Kind == ingest.OmittedDiagram && cell.Scan(o.Detail).SaysWhen():
			message = "文件里的图表或 SmartArt 图形没有读取，其中可能有课。"
		case o.Kind == ingest.OmittedDiagram:
			kind, message = schedule.Assumption, "文件里的图表或 SmartArt 图形没有读取，已当作与课表无关。"
		case o.Kind == ingest.OmittedPicture && o.Pos.Page > 0:
			message = "这一页有图片或扫描件，没有读取，其中可能有课。"
		case o.Kind == ingest.OmittedPicture:
			kind, message = schedule.Assumption, "文件里的图片没有读取，已当作与课表无关。"
		}
		if r := item(kind, codeOmittedContent, sourceAt(file, o.Pos, o.Detail), "%s", message); !slices.ContainsFunc(items, func(other schedule.ReviewItem) bool {
			return other.Message == r.Message && other.Source.Page == r.Source.Page
		}) {
			items = append(items, r)
		}
	}
	return items
}
