package agenda

import (
	"cmp"
	"slices"
	"time"

	"kebiao/internal/entity"
	"kebiao/internal/message"
	"kebiao/schedule"
)

// Hours are the part of each day that counts as available.
type Hours struct {
	DayStart *schedule.Clock `json:"dayStart,omitempty" jsonschema:"每天可用时间的起点，默认 08:00"`
	DayEnd   *schedule.Clock `json:"dayEnd,omitempty" jsonschema:"每天可用时间的终点，默认 22:00；00:00 表示午夜"`
}

func (h Hours) span() schedule.Span {
	span := schedule.Span{Start: 8 * 60, End: 22 * 60}
	if h.DayStart != nil {
		span.Start = *h.DayStart
	}
	if h.DayEnd != nil {
		span.End = cmp.Or(*h.DayEnd, 24*60)
	}
	return span
}

func (h Hours) checkHours() *entity.Fault {
	if h.span().End <= h.span().Start {
		return entity.Faulty("dayEnd", message.EndBeforeStart.With())
	}
	return nil
}

// A Gap is free time within one day.
type Gap struct {
	Date    schedule.Date `json:"date"`
	Start   time.Time     `json:"start"`
	End     time.Time     `json:"end"`
	Minutes int           `json:"minutes"`
}

// within returns the part of the gap between two times, whose Minutes is not positive if there is none.
func (g Gap) within(start, end time.Time) Gap {
	zone := g.Start.Location()
	g.Start, g.End = later(g.Start, start).In(zone), earlier(g.End, end).In(zone)
	g.Minutes = int(g.End.Sub(g.Start) / time.Minute)
	return g
}

// gapsIn returns what the busy occurrences, in order of start and each widened by a margin, leave of the days.
func gapsIn(p period, hours Hours, busy []*entity.Occurrence, margin time.Duration) (gaps []Gap) {
	var busyUntil time.Time
	for day := p.From; day < p.To; day++ {
		whole := Gap{Date: day, Start: day.At(hours.span().Start, p.zone), End: day.At(hours.span().End, p.zone)}
		for ; len(busy) > 0; busy = busy[1:] {
			start, end := busy[0].Bounds()
			start = start.Add(-margin)
			if !start.Before(whole.End) {
				break
			}
			if gap := whole.within(busyUntil, start); gap.Minutes > 0 {
				gaps = append(gaps, gap)
			}
			busyUntil = later(busyUntil, end.Add(margin))
		}
		if gap := whole.within(busyUntil, whole.End); gap.Minutes > 0 {
			gaps = append(gaps, gap)
		}
	}
	return gaps
}

func (q *inquiry) gaps() []Gap {
	return slices.DeleteFunc(gapsIn(q.period, q.Hours, q.busy, 0), func(g Gap) bool { return g.Minutes < q.MinFreeMinutes })
}
