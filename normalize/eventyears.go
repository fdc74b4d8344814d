package normalize

import (
	"cmp"

	"kebiao/internal/notation"
	"kebiao/normalize/internal/dated"
	"kebiao/normalize/internal/lexicon"
	"kebiao/schedule"
)

// A yearFinder completes the dates of a list, which often lack their year and sometimes their month.
type yearFinder struct {
	dates map[*dated.Entry][]schedule.Date
	until map[*dated.Entry]schedule.Date
	// termStart is the Monday of week 1, if the list gives it.
	termStart schedule.Date
	// printed is set if the document says which year it is about.
	printed bool
	// year is set where the list is for one calendar year.
	year int
}

// findYears places the first date near the time that the document speaks of, and each other near the one before.
// Where the document names no year, its weekdays choose one.
func findYears(list *dated.List, near schedule.Date) *yearFinder {
	// Lists look ahead more than back.
	named, year := anchorOf(list)
	anchor, printed := cmp.Or(named, near+30), named != 0
	var best *yearFinder
	fewest := 0
	for _, shift := range []schedule.Date{0, -365, 365, -730} {
		f := &yearFinder{dates: map[*dated.Entry][]schedule.Date{}, until: map[*dated.Entry]schedule.Date{}, printed: printed, year: year}
		if wrong := f.follow(list.Entries, anchor+shift); best == nil || wrong < fewest && (wrong == 0 || 2*wrong < fewest) {
			best, fewest = f, wrong
			if start := list.Facts.Start; start.Day != 0 {
				f.termStart = (nearest(start, anchor+shift) + 1).Monday()
			}
		}
		if printed || fewest == 0 {
			break
		}
	}
	return best
}

// anchorOf returns a day in the time that a document says it is about, or zero. year is set if that is a calendar year.
func anchorOf(list *dated.List) (anchor schedule.Date, year int) {
	firstMonth := 0
	for _, e := range list.Entries {
		if e.Dates == nil {
			continue
		}
		if firstMonth = cmp.Or(firstMonth, e.Dates[0].Month, e.Month); e.Dates[0].Year != 0 {
			return nearest(e.Dates[0], 0), 0
		}
	}
	if anchor = dayInSemester(list.Facts.Semester); anchor != 0 {
		return anchor, 0
	}
	for _, line := range list.Lines {
		text := notation.Fold(line)
		for i := range text {
			if d, n := notation.ScanDate(text[i:]); n > 0 && d.Year != 0 {
				return nearest(d, 0) + 60, 0
			}
		}
	}
	for _, line := range list.Lines {
		if anchor, year = yearIn(notation.Fold(line), cmp.Or(firstMonth, 7)); anchor != 0 {
			break
		}
	}
	return anchor, year
}

// dayInSemester returns the middle of November, May or July for a printed semester, or zero.
func dayInSemester(printed string) schedule.Date {
	semester, _, named := notation.FindSemester(notation.Fold(printed))
	if named == 0 {
		return 0
	}
	return schedule.NewDate(semester.Year, min(5+6*semester.Part, 19), 15)
}

// yearIn finds 2026-2027学年, 2026年12月 or 2026年 in a line, for a list that begins in the given month.
func yearIn(text []rune, firstMonth int) (anchor schedule.Date, calendarYear int) {
	for i := range text {
		year, n := notation.ScanNumber(text[i:])
		if n != 4 || year/100 != 20 || notation.IsDigit(notation.At(text, i-1)) {
			continue
		}
		rest := text[i+n:]
		unit := lexicon.Words("学年 年度 年").Scan(rest)
		switch month, width := notation.ScanNumber(rest[unit:]); {
		case unit == 0:
		case notation.At(text, i-1) == '-':
			return schedule.NewDate(year, 2, 1), 0
		case rest[0] == '学':
			return schedule.NewDate(year+1, 2, 1), 0
		case notation.At(rest, unit+width) == '月' && month >= 1 && month <= 12:
			return schedule.NewDate(year, month, 15) + 30, 0
		default:
			return schedule.NewDate(year, firstMonth, 15), year
		}
	}
	return 0, 0
}

// follow completes the dates in order, and counts those that miss their printed weekday.
func (f *yearFinder) follow(entries []*dated.Entry, near schedule.Date) (wrong int) {
	month := 0
	for _, e := range entries {
		for _, d := range e.Dates {
			if d.Month == 0 {
				d.Month = cmp.Or(e.Month, month)
				// After 30日 comes the next month's 2日.
				if _, _, day := near.Civil(); e.Month == 0 && month != 0 && d.Day < day-14 {
					d.Month = month%12 + 1
				}
			}
			// A calendar year's list may run on into the winter vacation.
			if d.Year == 0 && d.Month > 2 {
				d.Year = f.year
			}
			if date := nearest(d, near); date != 0 {
				near, month, f.dates[e] = date, d.Month, append(f.dates[e], date)
			}
		}
		days := f.dates[e]
		if days == nil {
			continue
		}
		if last := e.Until; last.Day != 0 {
			if last.Month = cmp.Or(last.Month, month); last.Month == month && last.Day < e.Dates[0].Day-14 {
				last.Month = month%12 + 1
			}
			f.until[e] = lastOfRun(last, days[0])
		}
		if e.Day > 0 && days[0].Weekday() != schedule.Weekday(e.Day) {
			wrong++
		}
	}
	return wrong
}

// nearest gives a date the year that brings it closest to a day. It returns zero if there is no such date.
func nearest(d notation.Date, near schedule.Date) (best schedule.Date) {
	year, _, _ := near.Civil()
	for _, y := range []int{year - 1, year, year + 1} {
		date := schedule.NewDate(cmp.Or(d.Year, y), d.Month, d.Day)
		if _, month, _ := date.Civil(); month == d.Month && (best == 0 || max(date-near, near-date) < max(best-near, near-best)) {
			best = date
		}
	}
	return best
}

// lastOfRun gives the last day of a run its year.
func lastOfRun(last notation.Date, first schedule.Date) schedule.Date {
	return nearest(last, first+150)
}

// guessed returns an entry's date if nothing in the document gives its year.
func (f *yearFinder) guessed(e *dated.Entry) (schedule.Date, bool) {
	if f.printed || f.dates[e] == nil || e.Dates[0].Month == 0 {
		return 0, false
	}
	return f.dates[e][0], true
}
