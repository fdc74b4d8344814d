package dated

import (
	"cmp"
	"math"
	"strconv"
	"strings"
	"unicode/utf8"

	"kebiao/internal/notation"
	"kebiao/normalize/internal/datetime"
	"kebiao/normalize/internal/lexicon"
	"kebiao/normalize/internal/outline"
	"kebiao/schedule"
)

// fill enters one cell of the row in an entry.
func (r rowReader) fill(e *Entry, c column, cell *outline.Text) {
	text := oneLine(cell.Printed)
	if c.field != ignored && c.field != labelled && c.field != unknown {
		e.absorb(cell)
	}
	if isBlank(text) {
		return
	}
	if c.field == room {
		text = e.takeSeat(joinRooms(cell.Printed))
	}
	switch f := c.field; {
	case f.isWhen():
		fillWhen(e, f, cell.Printed)
	case f == room && e.Room != "" && isRoomCount(text), f == room && datetime.PendingWords.Within(lexicon.Reduce(text)):
		e.note(c.header + "：" + text)
	case f == campus || f == building || f == room:
		if strings.HasPrefix(text, e.Room) {
			e.Room = text
		} else if !strings.Contains(e.Room, text) {
			e.Room += " " + text
		}
	case f == seat:
		e.Seat = strings.TrimSuffix(text, ".0")
	case f == link && e.Link == "":
		e.Link = lexicon.Squeeze(text)
	case f == kindField:
		e.Kind = text
	case f.isOwner():
		fillOwner(e, f, cell.Printed)
	case f == subject && r.byCourse, f == matter && !r.exams && r.context.kind != schedule.KindExam && e.Title == "" && r.hasField(subject):
		e.Title = text
	case f == remark || f == matter && r.exams:
		e.note(cell.Printed)
	case f != ignored:
		e.note(strings.TrimPrefix(c.header+"："+text, "："))
	}
}

// joinRooms is oneLine for a cell that may have a room on each line.
func joinRooms(printed string) string {
	lines := strings.Split(printed, "\n")
	for i, line := range lines {
		lines[i] = strings.TrimSpace(line)
		door := strings.TrimRight(lines[i], "教室")
		if !isPlace(line) || strings.TrimRightFunc(door, notation.IsDigit) == door {
			return oneLine(printed)
		}
	}
	return strings.Join(lines, "、")
}

// takeSeat takes the seat out of A101（座位号：12）, and returns the room.
func (e *Entry) takeSeat(place string) string {
	before, after, found := strings.Cut(place, "座位")
	before, after = strings.TrimRight(before, " (（,，/"), strings.Trim(after, "号:： )）")
	if !found || before == "" || !isNumber(after) {
		return place
	}
	e.Seat = after
	return before
}

// isRoomCount matches the 12 or 第12考场 that numbers an exam's rooms apart from their doors.
func isRoomCount(text string) bool {
	number := strings.Trim(lexicon.Reduce(text), "第考场")
	return strings.Trim(number, "0123456789") == "" && (len(number) < 3 || number != lexicon.Reduce(text))
}

// readBare reads a value that only its header explains: 3 under 星期, 120 under 时长.
func readBare(f field, text string) (w datetime.When, ok bool) {
	const fewestMinutes, mostMinutes = 10, 300
	value, n := notation.ScanNumber([]rune(text))
	counts := n == utf8.RuneCountInString(text) && value > 0 && value <= notation.MaxWeek
	number, _ := strconv.ParseFloat(text, 64)
	switch {
	case f == dayField:
		w.Day, ok = notation.ParseWeekday(text)
		return w, ok
	case f == periodField:
		w.Periods, ok = notation.ParsePeriods(text)
		return w, ok
	case f == weekField && !counts:
		weeks, ok := notation.ParseWeeks(text)
		return datetime.When{Weekly: true}, ok && len(weeks.List) != 1
	case f == lengthField:
		if number < fewestMinutes {
			number *= 60
		}
		return datetime.When{Length: int(number)}, number >= fewestMinutes && number <= mostMinutes
	case !counts:
		// A spreadsheet keeps a time as a fraction of the day, after the number of the date if there is one.
		days, fraction := math.Modf(number)
		if date, ok := notation.ParseSerialDate(strconv.Itoa(int(days))); ok {
			w.Dates = []notation.Date{date}
		}
		w.Start = int(fraction*24*60 + 0.5)
		return w, fraction > 0.2 && (days == 0 || w.Dates != nil)
	case f == weekField:
		w.Week = value
	case f == monthField:
		w.Month = value
	case f == sessionField:
		w.Session = value
	case f == monthDayField:
		w.Dates = []notation.Date{{Day: value}}
	}
	return w, !w.IsZero()
}

func fillWhen(e *Entry, f field, printed string) {
	w, rest := datetime.Read(printed)
	if bare, ok := readBare(f, lexicon.Reduce(printed)); ok {
		w, rest = bare, ""
	}
	// A date cell that shows its time too shows 0:00 for none.
	w.Midnight = w.Midnight && f == dueField
	switch {
	case f == endField:
		e.When = e.Through(w)
	case e.IsOtherDay(w):
		e.Unread = append(e.Unread, oneLine(printed))
	default:
		e.When = e.Over(w)
	}
	switch folded := lexicon.Reduce(rest); {
	case rest == "" || words("开始 起 截止 止").Has(rest):
	case e.Room == "" && !w.IsZero() && lexicon.AsPlace(folded) >= lexicon.Likely:
		e.Room = rest
	case f == sessionField || !w.IsZero() && !strings.ContainsFunc(folded, notation.IsDigit) && !words("暂定 待 或 左右 约").Within(folded):
		e.note(rest)
	default:
		e.Unread = append(e.Unread, rest)
	}
}

func fillOwner(e *Entry, f field, printed string) {
	if words("全体 全校 所有 全部 各").Begins(lexicon.Reduce(printed)) {
		return
	}
	var base Owner
	if len(e.Owners) == 1 {
		base = e.Owners[0]
	}
	named := asOwners(printed)
	if named == nil {
		for _, name := range splitNames(printed) {
			named = append(named, map[field]Owner{gradeField: {Grade: name}, classField: {Class: name}, studentField: {Person: name}}[f])
		}
	}
	for i, o := range named {
		named[i] = Owner{cmp.Or(o.Grade, base.Grade), cmp.Or(o.Class, base.Class), cmp.Or(o.Person, base.Person)}
	}
	e.Owners = named
}

// oneLine joins the lines of a cell.
func oneLine(text string) string {
	var joined []rune
	for line := range strings.Lines(datetime.CloseUp(text)) {
		next := []rune(strings.TrimSpace(line))
		if len(joined) > 0 && len(next) > 0 && joined[len(joined)-1] < 0x80 && next[0] < 0x80 {
			joined = append(joined, ' ')
		}
		joined = append(joined, next...)
	}
	return string(joined)
}
