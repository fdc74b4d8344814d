package pipeline

import (
	"cmp"
	"slices"

	"kebiao/internal/termfile"
	"kebiao/schedule"
)

// replaceBells lays the bells of a higher origin over the schedule's. Printed
// periods that they do not cover stay; estimates go, to be made anew around them.
func replaceBells(s *schedule.Schedule, upper termfile.Settings, origin schedule.Origin) {
	old, top := s.Bells, upper.Bells
	if len(top.Periods)+len(top.Switches) == 0 {
		return
	}
	// A switch varies its own table, so it goes with the periods that are replaced.
	replaced := func(p schedule.Period) bool { return lists(top.Periods, p) && lists(printed(old.Periods), p) }
	var switches []schedule.BellSwitch
	for _, w := range old.Switches {
		w.Periods = slices.DeleteFunc(slices.Clone(w.Periods), replaced)
		if len(w.Periods) > 0 && !slices.ContainsFunc(top.Switches, func(other schedule.BellSwitch) bool { return sameOccasion(w, other) }) {
			switches = append(switches, w)
		}
	}
	s.Bells.Switches = slices.Concat(switches, top.Switches)
	keptNumbered := true
	if len(top.Periods) > 0 {
		kept := slices.DeleteFunc(printed(old.Periods), func(p schedule.Period) bool { return !fitsBeside(p, top.Periods) })
		keptNumbered = slices.ContainsFunc(kept, func(p schedule.Period) bool { return p.Name == "" })
		s.Bells.Name, s.Bells.Periods = cmp.Or(top.Name, old.Name), slices.Concat(top.Periods, kept)
		termfile.SortPeriods(s.Bells.Periods)
		s.Term.Origin.Bells = origin
	}
	s.Review = slices.DeleteFunc(s.Review, func(r schedule.ReviewItem) bool {
		return r.Code == termfile.CodeBellSeason && len(switches) == 0 || r.Code == termfile.CodeBellOrder && !keptNumbered
	})
	s.Review = append(s.Review, upper.BellReview...)
}

// printed returns the periods of which at least one edge is no estimate.
func printed(periods []schedule.Period) []schedule.Period {
	return slices.DeleteFunc(slices.Clone(periods), func(p schedule.Period) bool { return p.StartEstimated && p.EndEstimated })
}

func lists(periods []schedule.Period, p schedule.Period) bool {
	return slices.ContainsFunc(periods, func(other schedule.Period) bool { return other.Label() == p.Label() })
}

// fitsBeside reports whether p can join a table: it is not listed there, and
// as a numbered period or a break it does not contradict the table's times.
func fitsBeside(p schedule.Period, table []schedule.Period) bool {
	return !lists(table, p) && !slices.ContainsFunc(table, func(other schedule.Period) bool {
		switch {
		case p.Break:
			return p.Overlaps(other.Span)
		case p.Name != "" || other.Name != "":
			return false
		case p.Number < other.Number:
			return p.End > other.Start
		}
		return p.Start < other.End
	})
}

func sameOccasion(a, b schedule.BellSwitch) bool {
	return a.From == b.From && a.Until == b.Until && a.Season == b.Season && a.Building == b.Building && slices.Equal(a.Days, b.Days)
}

// completes reports whether saved bells give a time that the lessons lack and
// agree with every printed one. Bells that disagree are another school's.
func completes(saved schedule.Bells, s *schedule.Schedule) bool {
	for _, p := range s.Bells.Periods {
		if slices.ContainsFunc(saved.Periods, func(other schedule.Period) bool {
			return other.Label() == p.Label() && !p.Break &&
				(!p.StartEstimated && other.Start != p.Start || !p.EndEstimated && other.End != p.End)
		}) {
			return false
		}
	}
	return slices.ContainsFunc(s.Meetings, func(m schedule.Meeting) bool {
		if extent, estimated := s.Bells.Extent(m.Slot); extent != (schedule.Span{}) && !estimated {
			return false
		}
		return m.PeriodName != "" && lists(saved.Periods, schedule.Period{Name: m.PeriodName}) ||
			slices.ContainsFunc(m.Periods, func(n int) bool { return lists(saved.Periods, schedule.Period{Number: n}) })
	})
}

func withCode(review []schedule.ReviewItem, code string) []schedule.ReviewItem {
	return slices.DeleteFunc(slices.Clone(review), func(r schedule.ReviewItem) bool { return r.Code != code })
}
