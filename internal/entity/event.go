package entity

import (
	"cmp"
	"time"

	"kebiao/internal/message"
	"kebiao/internal/notation"
	"kebiao/schedule"
)

// An Event happens once. A span has Start and End, or a Date with one of Slot,
// Periods and AllDay. A deadline or a moment has a Date and a Time, which a
// deadline may leave out; neither takes up time.
type Event struct {
	Common
	Type       EventType             `json:"type,omitempty" jsonschema:"默认 span（时段）。deadline（截止）和 moment（时刻）填 date 和 time，不占用时间"`
	Category   string                `json:"category,omitempty" jsonschema:"考试填 exam，其他可自定"`
	Status     Progress              `json:"status,omitempty" jsonschema:"默认 active。日程不能删除，只能标记 done 或 cancelled"`
	Start      time.Time             `json:"start,omitzero" jsonschema:"时间形式四选一：start+end；date+slot；date+termId+periods；date+allDay"`
	End        time.Time             `json:"end,omitzero"`
	Date       schedule.Date         `json:"date,omitzero"`
	Week       int                   `json:"week,omitempty" jsonschema:"文件只写了教学周时的周次；日期仍在这一周时，会随开学日期的更正而移动"`
	Slot       DayPart               `json:"slot,omitempty" jsonschema:"只知道上午、下午或晚上时使用，不要猜钟点"`
	Periods    []int                 `json:"periods,omitempty"`
	PeriodName string                `json:"periodName,omitempty"`
	AllDay     bool                  `json:"allDay,omitempty"`
	EndDate    schedule.Date         `json:"endDate,omitzero" jsonschema:"连续多天的 allDay 日程的最后一天"`
	Time       *schedule.Clock       `json:"time,omitempty"`
	Timezone   string                `json:"timezone,omitempty" jsonschema:"默认取学期的时区，没有学期则为 Asia/Shanghai"`
	TermID     string                `json:"termId,omitempty" jsonschema:"填写后日期必须在该学期内"`
	Location   string                `json:"location,omitempty"`
	Seat       string                `json:"seat,omitempty"`
	Link       string                `json:"link,omitempty"`
	Busy       bool                  `json:"busy" jsonschema:"默认 true；false 表示不占用时间"`
	TaskID     string                `json:"taskId,omitempty" jsonschema:"任务的时间块，必须使用 start+end"`
	Locked     bool                  `json:"locked,omitempty"`
	Review     []schedule.ReviewItem `json:"review,omitempty" jsonschema:"导入时可能读错的地方，核对后可清空"`
}

// ExamCategory is the Category of an exam.
const ExamCategory = schedule.KindExam

// An EventType is how an event lies in time. Empty means SpanEvent.
type EventType string

// The types.
const (
	SpanEvent     EventType = "span"
	DeadlineEvent EventType = "deadline"
	MomentEvent   EventType = "moment"
)

// Values implements [Enum].
func (EventType) Values() []string { return []string{"span", "deadline", "moment"} }

// Progress is what became of an event. Empty means Pending.
type Progress string

// The states.
const (
	Pending   Progress = "active"
	Done      Progress = "done"
	Cancelled Progress = "cancelled"
)

// Values implements [Enum].
func (Progress) Values() []string { return []string{"active", "done", "cancelled"} }

// A DayPart is the morning, the afternoon or the evening.
type DayPart string

// Values implements [Enum].
func (DayPart) Values() []string { return []string{"morning", "afternoon", "evening"} }

// Span returns the hours in which anything in this part of the day lies, and for no part the whole day.
func (p DayPart) Span() schedule.Span {
	const noon, dusk = 12 * 60, 18 * 60
	switch p {
	case "morning":
		return schedule.Span{End: noon}
	case "afternoon":
		return schedule.Span{Start: noon, End: dusk}
	case "evening":
		return schedule.Span{Start: dusk, End: dayEnd}
	}
	return schedule.Span{End: dayEnd}
}

// In names the part of the day.
func (p DayPart) In(l message.Language) string {
	switch p {
	case "morning":
		return message.PartMorning.In(l)
	case "afternoon":
		return message.PartAfternoon.In(l)
	case "evening":
		return message.PartEvening.In(l)
	}
	return message.PartAllDay.In(l)
}

// isPoint reports whether the event is a deadline or a moment.
func (e *Event) isPoint() bool { return e.Type == DeadlineEvent || e.Type == MomentEvent }

func (e *Event) exact() bool     { return !e.Start.IsZero() || !e.End.IsZero() }
func (e *Event) byPeriods() bool { return len(e.Periods) > 0 || e.PeriodName != "" }

func (e *Event) slot() schedule.Slot {
	return schedule.Slot{Periods: e.Periods, PeriodName: e.PeriodName}
}

func (e *Event) zone(b *Book) *time.Location {
	if term, ok := Get[*Term](b, e.TermID); ok && e.Timezone == "" {
		return term.Zone()
	}
	return zoneOrDefault(e.Timezone)
}

// Day returns the day on which the event begins.
func (e *Event) Day(b *Book) schedule.Date {
	if e.exact() {
		return schedule.DateOf(e.Start.In(e.zone(b)))
	}
	return e.Date
}

func (*Event) complete(*Book) {}

func (e *Event) parents(*Book) []string { return []string{e.TermID, e.TaskID} }

// maxEventDays keeps a mistyped year from filling the calendar.
const maxEventDays = 366

func (e *Event) check(b *Book) *Fault {
	_, zone := ParseZone(e.Timezone)
	fault := cmp.Or(zone, e.checkForm(), checkReview("review", e.Review), checkNumbers("week", []int{e.Week}, 0, notation.MaxWeek),
		refuse(e.EndDate != 0 && !e.AllDay, "allDay", message.FieldMissing),
		refuse(e.EndDate != 0 && e.EndDate < e.Date, "endDate", message.EndBeforeStart))
	if e.TaskID != "" {
		_, task := referred[*Task](b, "taskId", e.TaskID)
		fault = cmp.Or(fault, task, refuse(!e.exact(), "taskId", message.BlockNeedsTimes))
	}
	if fault != nil || e.TermID == "" && !e.byPeriods() {
		return fault
	}
	term, fault := referred[*Term](b, "termId", e.TermID)
	switch {
	case fault != nil:
		return fault
	case !term.Contains(e.Day(b)):
		return term.outside("date", e.Day(b))
	case e.byPeriods():
		return cmp.Or(refuse(e.Timezone != "" && e.Timezone != term.Timezone, "timezone", message.PeriodsUseTermZone),
			checkNumbers("periods", e.Periods, 0, notation.MaxPeriod), term.checkRung(e.slot(), e.Date))
	}
	return nil
}

func (e *Event) checkForm() *Fault {
	forms := countTrue(e.exact(), e.Slot != "", e.byPeriods(), e.AllDay)
	switch {
	case e.isPoint():
		return cmp.Or(refuse(forms > 0, "type", message.PointNeedsDate), refuse(e.Date == 0, "date", message.FieldMissing),
			refuse(e.Type == MomentEvent && e.Time == nil, "time", message.FieldMissing))
	case forms != 1 || e.Time != nil || e.exact() == (e.Date != 0):
		return Faulty("start", message.EventForms.With())
	case e.End.Sub(e.Start) > maxEventDays*24*time.Hour || e.EndDate-e.Date > maxEventDays:
		return Faulty("end", message.EventTooLong.With(maxEventDays))
	case e.exact():
		return checkMoments(e.Start, e.End)
	}
	return nil
}
