package normalize

import (
	"cmp"
	"slices"

	"kebiao/internal/notation"
	"kebiao/normalize/internal/cell"
	"kebiao/normalize/internal/region"
	"kebiao/schedule"
)

// A weekView says whether a file shows one week as a sample of all, or several weeks each for itself.
type weekView struct{ manyTitled, manyDated bool }

func viewOf(parts []*part) weekView {
	var view weekView
	titled, dated := 0, map[int]notation.Date{}
	for _, p := range parts {
		if w := p.facts.Weeks; w != nil && len(w.List) == 1 && len(p.Entries) > 0 {
			view.manyTitled = view.manyTitled || titled != 0 && titled != w.List[0]
			titled = w.List[0]
		}
		for _, e := range p.Entries {
			if len(e.At.Days) == 1 && e.At.Dates != nil {
				before, seen := dated[e.At.Days[0]]
				view.manyDated = view.manyDated || seen && before != e.At.Dates[0]
				dated[e.At.Days[0]] = e.At.Dates[0]
			}
		}
	}
	return view
}

func weeksOf(w notation.Weeks) schedule.Weeks {
	return schedule.Weeks{List: w.List, Parity: w.Parity, From: w.From}
}

func (d *draft) weeks() notation.Weeks {
	return notation.Weeks{List: d.Weeks.List, Parity: d.Weeks.Parity, From: d.Weeks.From}
}

// placeInTerm settles a draft's weeks and dates, and returns its weekdays.
func (p *part) placeInTerm(d *draft, e *region.Entry, l cell.Lesson, view weekView) []schedule.Weekday {
	days := l.Days
	switch {
	case days == nil && e.At.Days == nil && p.facts.Day != 0:
		days = []int{p.facts.Day}
	case days == nil:
		days = e.At.Days
	case p.Kind == region.Grid && e.At.Days != nil && !slices.Contains(days, e.At.Days[0]) && !listsOwnDay(e):
		d.doubt(codePeriodMismatch, "格内写的是%s，所在的列却是%s，已按格内的处理，请核对。", schedule.Weekday(days[0]), schedule.Weekday(e.At.Days[0]))
	}
	weeks, sample := p.weeksFor(d, e, l, view)
	d.Weeks = weeksOf(weeks)
	dates := p.datesFor(d, e, l, days)
	if week := cmp.Or(sample, only(weeks.List)); week != 0 && len(dates) == 1 && dates[0].Weekday() != schedule.Sunday && (l.Date.Day != 0 || sample != 0 || e.At.Weeks != nil || p.Kind != region.Grid || view.manyTitled) {
		d.start = dates[0].Monday() - schedule.Date(7*(week-1))
	}
	inHeader := l.Date.Day == 0 && p.Kind == region.Grid && days != nil
	if len(dates) > 0 && len(weeks.List) < 2 && (!inHeader || view.manyDated && !l.NamesWeeks) {
		d.Dates, d.namesWeeks = dates, true
		var weekdays []schedule.Weekday
		for _, date := range dates {
			weekdays = append(weekdays, date.Weekday())
		}
		slices.Sort(weekdays)
		return slices.Compact(weekdays)
	}
	if (sample != 0 || len(dates) > 0 || p.facts.OneWeek) && !d.namesWeeks && !p.has(codeOneWeekView) {
		p.assume(codeOneWeekView, d.Source, "课表只显示了一周，未注明周次的课已按每周都上处理。")
	}
	weekdays := make([]schedule.Weekday, len(days))
	for i, day := range days {
		weekdays[i] = schedule.Weekday(day)
	}
	return weekdays
}

func only(list []int) int {
	if len(list) != 1 {
		return 0
	}
	return list[0]
}

// listsOwnDay reports whether a cell names its column's day among others, as one that lists all of a course's meetings does.
func listsOwnDay(e *region.Entry) bool {
	return slices.ContainsFunc(e.Lessons, func(l cell.Lesson) bool { return slices.Contains(l.Days, e.At.Days[0]) })
}

// weeksFor combines a lesson's weeks with those of its labels and title. Sample is the one week that the title says is shown.
func (p *part) weeksFor(d *draft, e *region.Entry, l cell.Lesson, view weekView) (weeks notation.Weeks, sample int) {
	weeks, d.namesWeeks = l.Weeks, l.NamesWeeks
	title := p.facts.Weeks
	if title != nil && len(title.List) == 1 && !view.manyTitled {
		title, sample = nil, title.List[0]
	}
	for _, outer := range []*notation.Weeks{e.At.Weeks, title} {
		if outer != nil {
			weeks, d.namesWeeks = weeks.Under(*outer), true
		}
	}
	if weeks.Unsure {
		d.doubt(codeUnsureWeeks, "周次的写法不止一种读法，已按%s处理，请核对。", weeksOf(weeks).Label())
	}
	return weeks, sample
}

// datesFor returns the dates that a lesson or its labels print.
func (p *part) datesFor(d *draft, e *region.Entry, l cell.Lesson, days []int) []schedule.Date {
	switch {
	case l.Until.Day != 0:
		var dates []schedule.Date
		first, last := p.resolve(l.Date, nil), p.resolve(l.Until, nil)
		// A few days with no weekday are each meant.
		daily := days == nil && last-first < 7
		for date := first; date <= last && date < first+7*notation.MaxWeek; date++ {
			if (daily || slices.Contains(days, int(date.Weekday()))) && l.Weeks.Parity.Admits(int(date.Monday()-first.Monday())/7+1) {
				dates = append(dates, date)
			}
		}
		if dates == nil && days != nil {
			d.doubt(codeUnsureWeeks, "起止日期之间没有%s，已按每周都上处理，请核对。", schedule.Weekday(days[0]))
		}
		return dates
	case l.Date.Day != 0:
		if l.NamesWeeks && !l.Weeks.IsLimited() {
			d.doubt(codeUnsureWeeks, "既写了日期又写了每周，只排了这一天，请核对。")
		}
		return []schedule.Date{p.dateOn(d, l.Date, days)}
	case e.At.Dates == nil:
		return nil
	case len(days) == 1 && p.Kind == region.Grid:
		// A date at the side of a row stands for its whole week.
		var own []int
		if len(e.At.Dates) == 1 && e.At.Weeks == nil && int(p.likeliest(e.At.Dates[0], days).Weekday()) == days[0] {
			own = days
		}
		return []schedule.Date{p.resolve(e.At.Dates[0], own).Monday() + schedule.Date(days[0]-1)}
	}
	return []schedule.Date{p.dateOn(d, e.At.Dates[0], days)}
}

// dateOn resolves a date that is printed with its weekday, and doubts the two if they disagree.
func (p *part) dateOn(d *draft, printed notation.Date, days []int) schedule.Date {
	date := p.resolve(printed, days)
	if days != nil && !slices.Contains(days, int(date.Weekday())) {
		d.doubt(codePeriodMismatch, "%s 是%s，课表却写的是%s，已按日期处理，请核对。", date, date.Weekday(), schedule.Weekday(days[0]))
	}
	return date
}

// resolve gives a date its year, and says so where nothing printed decides it.
func (p *part) resolve(date notation.Date, days []int) schedule.Date {
	best := p.likeliest(date, days)
	if _, _, named := notation.FindSemester(notation.Fold(p.facts.Semester)); date.Year == 0 && named == 0 && !p.has(codeDateYear) {
		p.assume(codeDateYear, p.source(p.Pos, ""), "课表里的日期没有写年份，%d月%d日已按 %s 处理。", date.Month, date.Day, best)
	}
	return best
}

// likeliest takes the semester's year if one is printed, else the nearest in which the date falls on one of days.
func (p *part) likeliest(date notation.Date, days []int) schedule.Date {
	if date.Year != 0 {
		return schedule.NewDate(date.Year, date.Month, date.Day)
	}
	near := p.opts.Near
	semester, _, named := notation.FindSemester(notation.Fold(p.facts.Semester))
	if named > 0 {
		near = schedule.NewDate(semester.Year, 5+6*semester.Part, 1)
	}
	year, _, _ := near.Civil()
	cost := func(d schedule.Date) int {
		distance := int(max(d-near, near-d))
		if named == 0 && days != nil && !slices.Contains(days, int(d.Weekday())) {
			distance += 3 * 365
		}
		return distance
	}
	var options []schedule.Date
	for y := year - 2; y <= year+1; y++ {
		options = append(options, schedule.NewDate(y, date.Month, date.Day))
	}
	return slices.MinFunc(options, func(a, b schedule.Date) int { return cmp.Compare(cost(a), cost(b)) })
}
