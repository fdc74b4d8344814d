package normalize

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"kebiao/internal/notation"
	"kebiao/normalize/internal/dated"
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
}

// findYears places the first date near the time that the document speaks of, and each other near the one before.
// Where the document names no year, its weekdays choose one.
func findYears(list *dated.List, near schedule.Date) *yearFinder {
	// Lists look ahead more than back.
	anchor, printed := near+30, false
	if named := anchorOf(list); named != 0 {
		anchor, printed = named, true
	}
	var best *yearFinder
	fewest := 0
	for _, shift := range []schedule.Date{0, -365, 365, -730} {
		f := &yearFinder{dates: map[*dated.Entry][]schedule.Date{}, until: map[*dated.Entry]schedule.Date{}, printed: printed}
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

// anchorOf returns a day in the time that a document says it is about, or zero.
func anchorOf(list *dated.List) schedule.Date {
	for _, e := range list.Entries {
		if e.Dates != nil && e.Dates[0].Year != 0 {
			return nearest(e.Dates[0], 0)
		}
	}
	if semester, _, named := notation.FindSemester(notation.Fold(list.Facts.Semester)); named > 0 {
		return schedule.NewDate(semester.Year, min(5+6*semester.Part, 19), 15)
	}
	for _, line := range list.Lines {
		text := notation.Fold(line)
		for i := range text {
			if d, n := notation.ScanDate(text[i:]); n > 0 && d.Year != 0 {
				return nearest(d, 0) + 60
			}
		}
	}
	first := slices.IndexFunc(list.Entries, func(e *dated.Entry) bool { return e.Dates != nil })
	for _, line := range list.Lines {
		text := strings.Replace(notation.Folded(line), "学年", "年", 1)
		pieces := strings.Split(text, "年")
		at := slices.IndexFunc(pieces[:len(pieces)-1], func(piece string) bool { return strings.HasPrefix(piece[max(len(piece)-4, 0):], "20") })
		before := pieces[max(at, 0)]
		year, err := strconv.Atoi(before[max(len(before)-4, 0):])
		switch {
		case at < 0 || err != nil || year/100 != 20 || first < 0:
		case strings.Contains(line, "学年") && strings.Contains(before, "-"):
			return schedule.NewDate(year, 2, 1)
		default:
			return schedule.NewDate(year, cmp.Or(list.Entries[first].Dates[0].Month, 7), 15)
		}
	}
	return 0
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
