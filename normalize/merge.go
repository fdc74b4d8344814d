package normalize

import (
	"cmp"
	"slices"
	"strings"

	"kebiao/internal/notation"
	"kebiao/normalize/internal/lexicon"
	"kebiao/normalize/internal/region"
	"kebiao/schedule"
)

// A place is one period of one weekday.
type place struct {
	day    schedule.Weekday
	period int
	// name stands for a named period or a time.
	name string
}

func (d *draft) places() []place {
	if len(d.Periods) == 0 {
		return []place{{day: d.Day, name: d.Label()}}
	}
	places := make([]place, len(d.Periods))
	for i, period := range d.Periods {
		places[i] = place{day: d.Day, period: period}
	}
	return places
}

func (d *draft) sharesWeeks(other *draft) bool {
	if d.Dates != nil && other.Dates != nil {
		return slices.ContainsFunc(d.Dates, func(date schedule.Date) bool { return slices.Contains(other.Dates, date) })
	}
	theirs := other.Weeks.In(notation.MaxWeek)
	return slices.ContainsFunc(d.Weeks.In(notation.MaxWeek), func(week int) bool { return slices.Contains(theirs, week) })
}

func (d *draft) sameWeeks(other *draft) bool {
	return d.Weeks.String() == other.Weeks.String() && slices.Equal(d.Dates, other.Dates)
}

// sameCourse allows for a name that one table cuts short or adds to.
func (d *draft) sameCourse(other *draft) bool {
	a, b := strings.TrimRight(d.key, ".…"), strings.TrimRight(other.key, ".…")
	return a == b || d.part != other.part && (strings.HasPrefix(a, b) || strings.HasPrefix(b, a))
}

func (d *draft) sameDetails(other *draft) bool {
	return lexicon.Key(d.Location) == lexicon.Key(other.Location) && d.Teacher == other.Teacher && slices.Equal(d.Classes, other.Classes)
}

// merge joins the drafts that are one meeting printed in pieces or twice.
func merge(drafts []*draft) []*draft {
	agreeOnSlots(drafts)
	drafts = crossCheck(drafts)
	type course struct {
		key string
		day schedule.Weekday
	}
	for _, join := range []func(a, b *draft) bool{joinRepeat, joinPeriods, joinWeeks} {
		kept := map[course][]*draft{}
		drafts = slices.DeleteFunc(drafts, func(d *draft) bool {
			c := course{d.key, d.Day}
			for _, earlier := range kept[c] {
				if join(earlier, d) {
					earlier.absorb(d)
					return true
				}
			}
			kept[c] = append(kept[c], d)
			return false
		})
	}
	return drafts
}

// agreeOnSlots deals with a lesson that has a time of its own and merely lies across some rows of a grid.
// If a list gives it too, the list says which periods it has. Across rows as unlike as 早读 and 第1节, it has none.
func agreeOnSlots(drafts []*draft) {
	type lesson struct {
		key  string
		day  schedule.Weekday
		time schedule.Span
	}
	printings := map[lesson][]*draft{}
	for _, d := range drafts {
		if l := (lesson{d.key, d.Day, d.Time}); d.Time != (schedule.Span{}) {
			printings[l] = append(printings[l], d)
		}
	}
	for _, same := range printings {
		slot := schedule.Slot{Time: same[0].Time}
		if i := slices.IndexFunc(same, func(d *draft) bool { return d.part.Kind == region.List }); i >= 0 {
			slot = same[i].Slot
		} else if !slices.ContainsFunc(same, func(d *draft) bool { return d.PeriodName != same[0].PeriodName }) {
			continue
		}
		for _, d := range same {
			if d.slotFromRow {
				d.Slot = slot
			}
		}
	}
}

func (d *draft) absorb(other *draft) {
	d.fillFrom(other)
	d.certainty = min(d.certainty, other.certainty)
	for _, topic := range other.Topics {
		if !slices.Contains(d.Topics, topic) {
			d.Topics = append(slices.Clip(d.Topics), topic)
		}
	}
	for _, doubt := range other.doubts {
		if !slices.ContainsFunc(d.doubts, func(r schedule.ReviewItem) bool { return r.Message == doubt.Message }) {
			d.doubts = append(slices.Clip(d.doubts), doubt)
		}
	}
}

// joinRepeat joins two printings of one meeting, of which one may lack a field or name another teacher.
func joinRepeat(a, b *draft) bool {
	if a.Label() != b.Label() || !a.sameWeeks(b) || a.Location != "" && b.Location != "" && lexicon.Key(a.Location) != lexicon.Key(b.Location) {
		return false
	}
	for name := range strings.SplitSeq(b.Teacher, "、") {
		if a.Teacher != "" && name != "" && !slices.Contains(strings.Split(a.Teacher, "、"), name) {
			a.Teacher += "、" + name
		}
	}
	return true
}

// joinPeriods joins a lesson that is printed in each of its periods.
func joinPeriods(a, b *draft) bool {
	if len(a.Periods) == 0 || len(b.Periods) == 0 || !a.sameWeeks(b) || !a.sameDetails(b) || a.Time != b.Time ||
		b.Periods[0] > a.Periods[len(a.Periods)-1]+1 || a.Periods[0] > b.Periods[len(b.Periods)-1]+1 {
		return false
	}
	a.Periods = union(a.Periods, b.Periods)
	return true
}

// joinWeeks joins a meeting that is printed once for each run of its weeks.
func joinWeeks(a, b *draft) bool {
	if a.Label() != b.Label() || a.Time != b.Time || !a.sameDetails(b) || (a.Dates == nil) != (b.Dates == nil) || a.Note != b.Note {
		return false
	}
	switch {
	case a.Dates != nil:
		a.Dates, a.Weeks.List = union(a.Dates, b.Dates), union(a.Weeks.List, b.Weeks.List)
	case a.Weeks.List != nil && b.Weeks.List != nil:
		a.Weeks.List = union(a.Weeks.List, b.Weeks.List)
	case a.Weeks.List == nil && b.Weeks.List == nil && a.Weeks.From == b.Weeks.From:
		a.Weeks.Parity = schedule.AnyParity
	default:
		return false
	}
	return true
}

func union[T cmp.Ordered](a, b []T) []T {
	both := slices.Concat(a, b)
	slices.Sort(both)
	return slices.Compact(both)
}

// crossCheck compares tables that show the same lessons, such as a grid and
// its list. The fuller table is kept, and a disagreement is a doubt.
func crossCheck(drafts []*draft) []*draft {
	var tables [][]*draft
	for _, d := range drafts {
		if n := len(tables); n == 0 || tables[n-1][0].part != d.part {
			tables = append(tables, nil)
		}
		tables[len(tables)-1] = append(tables[len(tables)-1], d)
	}
	slices.SortStableFunc(tables, func(a, b []*draft) int { return cmp.Compare(fullness(b), fullness(a)) })
	var kept []*draft
	at := map[place][]*draft{}
	for _, table := range tables {
		var fresh []*draft
		for _, d := range table {
			if !repeats(d, at) {
				fresh = append(fresh, d)
			}
		}
		for _, d := range fresh {
			if 2*len(fresh) < len(table) && len(d.doubts) == 0 && d.part.Kind != kept[0].part.Kind {
				d.doubt(codeCrossCheck, "「%s」%s %s 只出现在两张表中的一张里，请核对。", d.Name, d.Day, d.Label())
			}
			for _, where := range d.places() {
				at[where] = append(at[where], d)
			}
		}
		kept = append(kept, fresh...)
	}
	return kept
}

// fullness ranks a table by what its lessons say, weeks above all.
func fullness(table []*draft) float64 {
	sum := 0.0
	for _, d := range table {
		if d.namesWeeks {
			sum += 4
		}
		for _, field := range []string{d.Location, d.Teacher, d.Code} {
			if field != "" {
				sum++
			}
		}
		sum -= float64(len(d.doubts))
	}
	return sum / float64(len(table))
}

// repeats reports whether the drafts already kept say all that d does about when, and adds d's details to them.
func repeats(d *draft, at map[place][]*draft) bool {
	var twins []*draft
	for _, where := range d.places() {
		there := slices.DeleteFunc(slices.Clone(at[where]), func(other *draft) bool { return !d.sameCourse(other) || !d.sharesWeeks(other) })
		// Of 物理 and 物理实验 in one place, only the first is 物理.
		if slices.ContainsFunc(at[where], func(other *draft) bool { return other.key == d.key }) {
			there = slices.DeleteFunc(there, func(other *draft) bool { return other.key != d.key })
		}
		var weeks []int
		for _, other := range there {
			weeks = append(weeks, other.Weeks.In(notation.MaxWeek)...)
		}
		if len(there) == 0 || slices.ContainsFunc(d.Weeks.List, func(week int) bool { return !slices.Contains(weeks, week) }) {
			return false
		}
		twins = append(twins, there...)
	}
	agrees := func(other *draft) bool { return roomsAgree(d.Location, other.Location) }
	if !slices.ContainsFunc(twins, agrees) && len(d.doubts) == 0 {
		twins[0].doubt(codeCrossCheck, "「%s」的教室在两张表里不一致：%s、%s。已按前者处理，请核对。", d.Name, twins[0].Location, d.Location)
	}
	for _, twin := range twins {
		if len(d.doubts) == 0 && (d.namesWeeks || twin.Location != "" || len(twins) == len(d.places())) {
			twin.fillFrom(d)
		}
	}
	return true
}
