package dated

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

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
		text = e.takeSeat(text)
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
		if e.note(cell.Printed); e.isChangedBy(text) {
			e.Amendment = text
		}
	case f != ignored:
		e.note(strings.TrimPrefix(c.header+"："+text, "："))
	}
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

// isChangedBy reports whether a remark moves the entry to a time or a room that its row does not give.
func (e *Entry) isChangedBy(remark string) bool {
	const noon = 12 * 60
	word := changeWords.Find(remark)
	if word == "" {
		return false
	}
	_, now, _ := strings.Cut(remark, word)
	return slices.ContainsFunc(tokenize(now, false), func(t token) bool {
		return e.IsOtherDay(t.when) || t.when.Start > 0 && t.when.Start%noon != e.Start%noon || t.when.Week > 0 && t.when.Week != e.Week ||
			t.when.Day > 0 && t.when.Day != e.Day && datetime.In(now).Dates == nil || t.kind == roomToken && !strings.Contains(e.Room, t.text)
	})
}

// isRoomCount matches the 12 or 第12考场 that numbers an exam's rooms apart from their doors.
func isRoomCount(text string) bool {
	number := strings.Trim(lexicon.Reduce(text), "第考场")
	return strings.Trim(number, "0123456789") == "" && (len(number) < 3 || number != lexicon.Reduce(text))
}

func fillWhen(e *Entry, f field, printed string) {
	text := lexicon.Reduce(printed)
	value, n := notation.ScanNumber([]rune(text))
	bare := n == len([]rune(text))
	w, rest := datetime.Read(printed)
	switch day, isDay := notation.ParseWeekday(text); {
	case f == dayField && isDay:
		w, rest = datetime.When{Day: day}, ""
	case f == periodField:
		if periods, ok := notation.ParsePeriods(text); ok {
			w, rest = datetime.When{Periods: periods}, ""
		}
	case f == weekField && !bare:
		if weeks, ok := notation.ParseWeeks(text); ok && len(weeks.List) != 1 {
			w, rest = datetime.When{Weekly: true}, ""
		}
	case bare && value > 0 && value <= 300:
		if counted, ok := map[field]datetime.When{weekField: {Week: value}, monthField: {Month: value}, sessionField: {Session: value}, lengthField: {Length: value},
			monthDayField: {Dates: []notation.Date{{Day: value}}}}[f]; ok && (value <= notation.MaxWeek || f == lengthField) {
			w, rest = counted, ""
		}
	default:
		// A spreadsheet keeps a time as a fraction of the day.
		if fraction, err := strconv.ParseFloat(text, 64); err == nil && fraction > 0.2 && fraction < 1 {
			w, rest = datetime.When{Start: int(fraction*24*60 + 0.5)}, ""
		}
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
	for _, name := range splitNames(printed) {
		if asOwners(printed) == nil {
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
