package normalize

import (
	"strings"
	"unicode/utf8"

	"kebiao/internal/notation"
	"kebiao/normalize/internal/dated"
	"kebiao/normalize/internal/lexicon"
	"kebiao/schedule"
)

// The codes of review items about events.
const (
	codeUndatedEvent = "undated-event"
	codeDateMismatch = "date-mismatch"
)

// A eventReport gathers what is to be said about one entry.
type eventReport struct {
	at    schedule.Source
	items []schedule.ReviewItem
}

func (r *eventReport) doubt(code, format string, args ...any) {
	r.items = append(r.items, item(schedule.Doubt, code, r.at, format, args...))
}

func (r *eventReport) assume(code, format string, args ...any) {
	r.items = append(r.items, item(schedule.Assumption, code, r.at, format, args...))
}

// leavesOut reports whether an entry can be no event, and says why.
func (r *eventReport) leavesOut(entry *dated.Entry, hasDate bool) bool {
	switch {
	case entry.Title == "" && entry.Struck != "":
		r.doubt(codeStruckText, "「%s」带删除线，已当作取消处理，请核对。", entry.Struck)
	case entry.Cancelled:
		r.assume(codeCancelled, "「%s」注明已取消，没有排入日程。", entry.Title)
	case entry.Title == "":
		r.doubt(codeNoName, "这里有日期或时间，却没有读到名称，没有排入日程，请核对。")
	case hasDate || entry.Week > 0 && entry.Day > 0:
		return false
	case entry.Pending:
		r.doubt(codeUndatedEvent, "「%s」的时间待定，没有排入日程，请留意后续通知。", entry.Title)
	default:
		r.doubt(codeUndatedEvent, "没有读到「%s」是哪一天，没有排入日程，请核对。", entry.Title)
	}
	return true
}

// checkReading doubts what the reader was not sure of.
func (r *eventReport) checkReading(entry *dated.Entry) {
	for _, text := range entry.Unread {
		r.doubt(codeUnreadText, "没有读懂「%s」的时间里的「%s」，已放入备注，请核对。", entry.Title, text)
	}
	if entry.Unsure != nil {
		r.doubt(codeUnsureText, "没有把握认准「%s」，请对照原图核对「%s」的时间和地点。", strings.Join(entry.Unsure, "」「"), entry.Title)
	}
	if entry.Amendment != "" {
		r.doubt(codeUnsureField, "「%s」的备注写着「%s」，与表里的时间或地点不同，已按表里的处理，请核对。", entry.Title, entry.Amendment)
	}
	if entry.Struck != "" {
		r.doubt(codeStruckText, "「%s」带删除线，没有采用，请核对「%s」。", entry.Struck, entry.Title)
	}
	if utf8.RuneCountInString(entry.Title) > 40 || entry.Pos.Row == 0 && lexicon.IsProse(notation.Folded(entry.Title)) {
		r.doubt(codeOddName, "名称「%s」里可能混入了别的内容，请核对。", entry.Title)
	}
	if entry.TakenAsEvening {
		r.doubt(codeUnsureField, "「%s」的时间没有写上午还是下午，已按 %s 处理，请核对。", entry.Title, entry.Times().Start)
	}
	if entry.Midnight {
		r.doubt(codeUnsureField, "「%s」的时间是 0:00，已按这一天的全天处理；它可能指前一天的深夜，请核对。", entry.Title)
	}
}

// checkDate doubts a date that may be another.
func (r *eventReport) checkDate(entry *dated.Entry, date schedule.Date) {
	switch printed := schedule.Weekday(entry.Day); {
	case printed == 0 && entry.Ambiguous:
		r.doubt(codeDateMismatch, "「%s」的日期分不清哪个是月、哪个是日，已按 %s 处理，请核对。", entry.Title, date)
	case printed != 0 && printed != date.Weekday():
		r.doubt(codeDateMismatch, "「%s」写的是%s，但 %s 是%s，已按日期处理，请核对。", entry.Title, printed, date, date.Weekday())
	}
}
