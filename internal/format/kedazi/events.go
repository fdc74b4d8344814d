package kedazi

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"kebiao/internal/format/appfile"
	"kebiao/internal/notation"
	"kebiao/schedule"
)

// EventsVersion is the version of schedule.json that older ones are migrated to.
const EventsVersion = "3.0"

// The types of an Event, and the statuses beside Cancelled.
const (
	SpanType     = "event"
	DeadlineType = "ddl"
	MomentType   = "moment"

	Active = "active"
	Done   = "done"
)

// ExamCategory is the category of an exam.
const ExamCategory = "考试"

// An Event is one entry of schedule.json.
type Event struct {
	ID       Loose         `json:"id"`
	Date     schedule.Date `json:"date"`
	Title    string        `json:"title"`
	Type     string        `json:"type"`
	Time     string        `json:"time"`
	Location string        `json:"location"`
	Status   string        `json:"status"`
	Category string        `json:"category"`
	Note     string        `json:"note"`
}

// A Record is an entry as it stands in the file, after migration.
type Record struct {
	Event
	Raw json.RawMessage
	// Key tells it from the file's others. It is empty if the entry cannot be read.
	Key string
	// Span is zero for no time. Its end passes 24:00 for an event that runs into the next day.
	Span schedule.Span
}

type eventsHead struct {
	Version  Loose             `json:"version"`
	Reminder json.RawMessage   `json:"reminder"`
	Events   []json.RawMessage `json:"events"`
}

// An EventsFile is schedule.json as it was read.
type EventsFile struct {
	// Root is the whole file, with its version migrated.
	Root    Object
	Records []Record
	// Migrated is set for a version before 3.0.
	Migrated bool
	Review   []schedule.ReviewItem

	report
}

// ParseEvents reads schedule.json. An entry that cannot be read is a doubt.
func ParseEvents(text []byte) (*EventsFile, error) {
	var head eventsHead
	if err := appfile.DecodeJSON(text, 1, &head); err != nil {
		return nil, err
	}
	f := &EventsFile{}
	f.Root, _ = ParseObject(text)
	noteUnknown[eventsHead](&f.report, "", text)
	major, _, _ := strings.Cut(strings.TrimPrefix(string(head.Version), "v"), ".")
	if n, _ := strconv.Atoi(major); n < 3 {
		f.Migrated, f.Root = true, f.Root.With("version", Encode(EventsVersion))
		f.add(schedule.Assumption, CodeMigrated, "version", "schedule.json 的版本是「%s」，已迁移到 %s。", head.Version, EventsVersion)
	} else if n > 3 {
		f.add(schedule.Doubt, CodeMigrated, "version", "schedule.json 的版本「%s」比 %s 新，已按 %[2]s 读取，请核对。", head.Version, EventsVersion)
	}
	used := map[string]bool{}
	for i, raw := range head.Events {
		r := f.readRecord(fmt.Sprintf("events[%d]", i), raw)
		for r.Key != "" && used[r.Key] {
			r.Key += "+"
		}
		f.Records, used[r.Key] = append(f.Records, r), true
	}
	f.Review = f.finish()
	return f, nil
}

func (f *EventsFile) readRecord(place string, raw json.RawMessage) Record {
	r := Record{Raw: raw}
	object, _ := ParseObject(raw)
	if f.Migrated && object != nil {
		object = object.With("weekday", nil)
		r.Raw = Encode(object)
	}
	noteUnknown[Event](&f.report, "events.", r.Raw)
	err := json.Unmarshal(raw, &r.Event)
	var timed bool
	if r.Span, timed = parseTime(r.Time); err != nil || !timed || r.Date == 0 || strings.TrimSpace(r.Title) == "" {
		f.unread(place, raw)
		return r
	}
	place, r.Status = place+" "+r.Title, strings.ToLower(strings.TrimSpace(r.Status))
	printed := r.Type
	if r.Type = r.likelyType(); !slices.Contains([]string{SpanType, DeadlineType, MomentType}, printed) {
		f.add(schedule.Doubt, CodeMigrated, place, "「%s」的类型「%s」不是 event、ddl 或 moment，已按 %s 处理，请核对。", r.Title, printed, r.Type)
		if f.Migrated {
			// The old type is a finer word than the new, and is not thrown away.
			r.Category = cmp.Or(r.Category, printed)
			object = object.With("type", Encode(r.Type)).With("category", Encode(r.Category))
			if r.Category != printed && printed != "" {
				object = object.With("old_type", Encode(printed))
			}
			r.Raw = Encode(object)
		}
	} else if r.Type != printed {
		f.add(schedule.Doubt, "unsure-field", place, "「%s」的类型是 %s，时间却是「%s」，已按 %s 处理，请核对。", r.Title, printed, r.Time, r.Type)
	}
	if !slices.Contains([]string{"", Active, Done, Cancelled}, r.Status) {
		f.add(schedule.Doubt, "unsure-field", place, "「%s」的状态「%s」不是 active、done 或 cancelled，已按 active 处理，请核对。", r.Title, r.Status)
		r.Status = Active
	}
	if r.Type == DeadlineType {
		r.Span.End = min(r.Span.End, lastMinute)
		r.Span.Start = r.Span.End
	}
	r.Key = cmp.Or(string(r.ID), r.Date.String()+" "+r.Title)
	return r
}

// likelyType goes by the form of the time where the type does not fit it, or is none of the three.
func (r *Record) likelyType() string {
	switch {
	case slices.Contains([]string{DeadlineType, "deadline", "截止"}, strings.ToLower(r.Type)):
		return DeadlineType
	case r.Span.IsInstant():
		return MomentType
	}
	return SpanType
}

const (
	dayEnd     schedule.Clock = 24 * 60
	lastMinute                = dayEnd - 1
)

// parseTime reads nothing, 10:00 or 14:00-16:00.
func parseTime(text string) (span schedule.Span, ok bool) {
	clock := func(text string) (schedule.Clock, bool) {
		if text = strings.TrimSpace(text); text == "24:00" {
			return dayEnd, true
		}
		minutes, ok := notation.ParseClock(text)
		return schedule.Clock(minutes), ok
	}
	from, to, isSpan := strings.Cut(strings.TrimSpace(notation.Folded(text)), "-")
	if from == "" || from == "全天" {
		return span, !isSpan
	}
	if span.Start, ok = clock(from); !isSpan {
		// 00:00 would be taken for no time.
		span.Start = min(max(span.Start, 1), lastMinute)
		return schedule.Span{Start: span.Start, End: span.Start}, ok
	}
	end, endOK := clock(to)
	if span.End = end; end < span.Start {
		span.End += dayEnd
	}
	return span, ok && endOK && span.Start < dayEnd
}

// schedule leaves out what is cancelled or done, which nobody wants to be reminded of.
func (f *EventsFile) schedule() *schedule.Schedule {
	s := &schedule.Schedule{Review: f.Review}
	var over []string
	for _, r := range f.Records {
		if r.Key == "" {
			continue
		} else if r.Status == Cancelled || r.Status == Done {
			over = append(over, r.Title)
			continue
		}
		e := schedule.Event{ID: r.Key, Title: r.Title, Kind: schedule.EventKind(r.Category), Date: r.Date, Slot: schedule.Slot{Time: r.Span}, Location: r.Location, Note: r.Note}
		if kind := map[string]string{DeadlineType: schedule.KindDeadline, MomentType: schedule.KindMoment}[r.Type]; kind != "" && (e.Kind != schedule.KindExam || r.Type == DeadlineType) {
			e.Kind = kind
		}
		e.Time.End = min(e.Time.End, lastMinute)
		s.Events = append(s.Events, e)
		if r.Span.End > dayEnd {
			e.ID, e.Date, e.Time = e.ID+"/2", e.Date+1, schedule.Span{End: r.Span.End - dayEnd}
			s.Events = append(s.Events, e)
		}
	}
	if list := strings.Join(over, "、"); list != "" {
		s.Review = append(slices.Clip(s.Review), schedule.ReviewItem{Kind: schedule.Assumption, Code: CodeLeftOut, Source: schedule.Source{Text: list},
			Message: "已完成或已取消的日程没有写入：" + list + "。"})
	}
	return s
}
