package normalize

import (
	"slices"
	"strings"

	"kebiao/internal/notation"
	"kebiao/normalize/internal/lexicon"
	"kebiao/normalize/internal/region"
	"kebiao/schedule"
)

// This file heeds the times of day in the lines beside a timetable.

// usedBells leaves out the times of 上午, 下午 and 晚上 that no lesson takes whole, since they would overlap the periods.
func (t *timetable) usedBells(p *part) []region.Bell {
	return slices.DeleteFunc(slices.Clone(p.Bells), func(b region.Bell) bool {
		return p.Kind != region.Grid && lexicon.Words("上午 下午 晚上").Has(b.Name) && !slices.ContainsFunc(t.drafts, func(d *draft) bool { return d.PeriodName == b.Name })
	})
}

// hours returns the ranges of times in such a line, unless they were read as bells.
func (p *part) hours() (spans []schedule.Span) {
	if !p.IsLine() || p.Bells != nil || !strings.ContainsAny(p.Text, ":：点") || otherBusiness.Within(p.Text) {
		return nil
	}
	folded := notation.Fold(p.Text)
	for i := 0; i < len(folded); i++ {
		if span, n := notation.ScanTimeRange(folded[i:]); n > 0 {
			spans, i = append(spans, schedule.Span{Start: schedule.Clock(span.Start), End: schedule.Clock(span.End)}), i+n-1
		}
	}
	return spans
}

// unappliedHours doubts the first line with a time that the timetable does not have. The line must
// speak of periods, unless some lesson's period is only a name, whose time would be a mere guess.
func (t *timetable) unappliedHours(printed schedule.Bells) []schedule.ReviewItem {
	for _, p := range t.parts {
		hours := p.hours()
		if hours == nil || len(p.review) > 0 {
			continue
		}
		// A time between the printed periods is that of a break.
		concerned := notation.Mentioned(p.Text).Periods != nil && (len(printed.Periods) == 0 || slices.ContainsFunc(printed.Periods, func(period schedule.Period) bool {
			return slices.ContainsFunc(hours, func(span schedule.Span) bool { return span.Start < period.End && period.Start < span.End })
		}))
		concerned = concerned || strings.Contains(p.Text, "每天") && strings.HasSuffix(strings.TrimRight(p.Text, "。"), "课")
		for _, d := range t.drafts {
			extent, _ := printed.Extent(d.Slot)
			hours = slices.DeleteFunc(hours, func(span schedule.Span) bool { return span == extent })
			concerned = concerned || d.PeriodName != "" && (extent.Start == 0 || strings.Contains(p.Text, d.PeriodName))
		}
		for _, period := range printed.Periods {
			hours = slices.DeleteFunc(hours, func(span schedule.Span) bool { return span == period.Span })
		}
		if concerned && len(hours) > 0 {
			return []schedule.ReviewItem{item(schedule.Doubt, codeUnsurePeriods, p.source(p.Pos, p.Text), "这里写的时间 %s 没有应用到课表，请核对。", hours[0])}
		}
	}
	return nil
}

// takeEveningFromTitle reads 6:30 as 18:30 under a title such as 晚自习安排, if all the times are that early.
func (p *part) takeEveningFromTitle() {
	const noon = 12 * 60
	late := func(t *notation.TimeRange) {
		if t.Start > 0 {
			t.Start += noon
		}
		if t.End > 0 {
			t.End += noon
		}
	}
	isLater := func(t notation.TimeRange) bool { return max(t.Start, t.End) >= 11*60 }
	if !p.facts.Evening || slices.ContainsFunc(p.Bells, func(b region.Bell) bool { return isLater(b.Time) || strings.ContainsAny(b.Name, "早晨") }) ||
		slices.ContainsFunc(p.Entries, func(e region.Entry) bool { return isLater(e.At.Time) || e.At.Part == "上午" }) {
		return
	}
	for i := range p.Bells {
		late(&p.Bells[i].Time)
	}
	for i := range p.Entries {
		late(&p.Entries[i].At.Time)
	}
}

// endBells gives the periods that have only a start the length that a line states: 每节课40分钟.
func endBells(parts []*part) {
	const shortest, longest = 20, 120
	length := 0
	for _, p := range parts {
		// The length of some periods only is left to the estimates.
		if _, rest, found := strings.Cut(p.Text, "每节"); found && length == 0 && !strings.ContainsAny(p.Text, "午晚早") {
			folded := notation.Fold(strings.TrimLeft(rest, "课时长为"))
			if minutes, n := notation.ScanNumber(folded); minutes >= shortest && minutes <= longest && notation.At(folded, n) == '分' {
				length = minutes
			}
		}
	}
	for _, p := range parts {
		for i := range p.Bells {
			if b := &p.Bells[i]; length > 0 && b.Time.Start > 0 && b.Time.End == 0 && len(b.Periods.List) == 1 && !b.Periods.Blocks {
				b.Time.End = min(b.Time.Start+length, 24*60-1)
			}
		}
	}
}
