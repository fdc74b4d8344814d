package wording

import (
	"slices"
	"strings"

	"kebiao/export"
	"kebiao/internal/message"
	"kebiao/internal/pipeline"
	"kebiao/internal/termfile"
	"kebiao/schedule"
)

// Item says what a review item is about.
func Item(s *schedule.Schedule, item schedule.ReviewItem, l message.Language) string {
	if l == message.Chinese && item.Message != "" {
		return item.Message
	}
	return itemText(s, item, l).In(l)
}

// Place words the parts of a position in the source, from the widest to the narrowest.
func Place(source schedule.Source, l message.Language) (parts []string) {
	if l == message.Chinese {
		return strings.Fields(source.Place())
	}
	add := func(text message.Text, n int) {
		if n > 0 {
			parts = append(parts, text.With(n).In(l))
		}
	}
	add(message.PlacePage, source.Page)
	if source.Sheet != "" {
		parts = append(parts, message.PlaceSheet.With(source.Sheet).In(l))
	} else {
		add(message.PlaceTable, source.Table)
	}
	add(message.PlaceRow, source.Row)
	if source.Row == 0 {
		add(message.PlaceLine, source.Line)
	}
	add(message.PlaceColumn, source.Col)
	return parts
}

// itemText words an item from the model where that holds its facts, and else by its code.
func itemText(s *schedule.Schedule, item schedule.ReviewItem, l message.Language) message.Localized {
	var dates message.List
	for _, d := range item.Dates {
		dates = append(dates, d.String())
	}
	switch item.Code {
	case schedule.CodeTermStart:
		return message.ReviewStart.With(s.Term.Start)
	case schedule.CodeTermWeeks:
		return message.ReviewWeeks.With(s.Term.Weeks)
	case schedule.CodeBells:
		if slots := estimatedSlots(s); s.Term.Origin.Bells != schedule.FromEstimate && len(slots) > 0 {
			return message.ReviewSomeBells.With(slots)
		}
		return message.ReviewAllBells
	case schedule.CodeHolidays:
		return message.ReviewHolidays.With(dates)
	case schedule.CodeMakeupDay:
		return message.ReviewMakeupDay.With(dates)
	case schedule.CodeOutsideTerm:
		return message.ReviewOutsideTerm.With(s.Term.Weeks)
	case schedule.CodeClash:
		return message.ReviewClash.With(wordMeeting(s, item.Meeting, l), wordMeeting(s, item.Other, l))
	}
	text, known := textsByCode()[item.Code]
	switch meeting := wordMeeting(s, item.Meeting, l); {
	case !known && item.Kind == schedule.Doubt:
		return message.ReviewOtherDoubt.With(item.Code)
	case !known:
		return message.ReviewOtherAssumption.With(item.Code)
	case meeting != "":
		return message.About.With(meeting, text)
	}
	return text
}

func textsByCode() map[string]message.Text {
	return map[string]message.Text{
		schedule.CodeHolidayData: message.ReviewHolidayData,
		termfile.CodeBellSeason:  message.SwitchDatesAssumed,
		pipeline.CodeVision:      message.ReviewVision,
		"unsure-text":            message.ReviewUnsureText,
		"unread-text":            message.ReviewUnreadText,
		"unplaced-text":          message.ReviewUnplacedText,
		"no-name":                message.ReviewNoName,
		"odd-name":               message.ReviewOddName,
		"unsure-field":           message.ReviewUnsureField,
		"unsure-weeks":           message.ReviewUnsureWeeks,
		"missing-weeks":          message.ReviewMissingWeeks,
		"unsure-periods":         message.ReviewUnsurePeriods,
		"period-mismatch":        message.ReviewPeriodMismatch,
		"cross-check":            message.ReviewCrossCheck,
		"unknown-field":          message.ReviewUnknownField,
		"migrated":               message.ReviewMigrated,
		"left-out":               message.ReviewLeftOut,
		"undated-event":          message.ReviewUndatedEvent,
		"date-mismatch":          message.ReviewDateMismatch,
		"struck-text":            message.ReviewStruckText,
		"omitted-content":        message.ReviewOmittedContent,
		"bell-order":             message.ReviewBellOrder,
		"owner-unknown":          message.ReviewOwnerUnknown,
		"week-list":              message.ReviewWeekList,
		"blocks":                 message.ReviewBlocks,
		"period-numbering":       message.ReviewPeriodNumbering,
		"one-week-view":          message.ReviewOneWeekView,
		"date-year":              message.ReviewDateYear,
		"cancelled":              message.ReviewCancelled,
		"missing-input":          message.ReviewMissingInput,
		"mixed-terms":            message.ReviewMixedTerms,
		"mixed-bells":            message.ReviewMixedBells,
		"no-teacher":             message.ReviewNoTeacher,
		"joint-classes":          message.ReviewJointClasses,
		"two-places":             message.ReviewTwoPlaces,
		"alternate-weeks":        message.ReviewAlternateWeeks,
		"rotation":               message.ReviewRotation,
		"unused-plans":           message.ReviewUnusedPlans,
		"unsure-plan":            message.ReviewUnsurePlan,
		"week-numbers":           message.ReviewWeekNumbers,
		"recurrence":             message.ReviewRecurrence,
		"no-end":                 message.ReviewNoEnd,
		"time-zone":              message.ReviewTimeZone,
		"no-duration":            message.ReviewNoDuration,
		"marked-unsure":          message.ReviewMarkedUnsure,
		"carried-doubt":          message.ReviewCarried,
	}
}

func estimatedSlots(s *schedule.Schedule) (slots message.List) {
	for _, m := range s.Meetings {
		extent, estimated := s.Bells.Extent(m.Slot)
		if slot := m.Label() + " " + extent.String(); estimated && !slices.Contains(slots, slot) {
			slots = append(slots, slot)
		}
	}
	return slots
}

func wordMeeting(s *schedule.Schedule, id string, l message.Language) string {
	i := slices.IndexFunc(s.Meetings, func(m schedule.Meeting) bool { return m.ID == id })
	if i < 0 {
		return ""
	}
	m := s.Meetings[i]
	return message.WithDetail.With(m.Name, Weekday(m.Day, l)+" "+m.Label()).In(l)
}

// Weekday returns a day's short name.
func Weekday(day schedule.Weekday, l message.Language) string {
	return strings.Fields(message.Weekdays.In(l))[day-schedule.Monday]
}

// A Note is what a writer says of its file, which is at hand in both languages.
type Note export.Note

// In implements [message.Localized].
func (n Note) In(l message.Language) string {
	if l == message.Chinese {
		return n.Chinese
	}
	return n.English
}
