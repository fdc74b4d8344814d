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

// A rowReader reads the rows of one layout.
type rowReader struct {
	*layout
	context context
	titles  []int
	// governors lists, for each column of titles, the others that speak of it.
	governors map[int][]int
}

func (l *layout) reader(c context) rowReader {
	r := rowReader{layout: l, context: c, titles: l.titleColumns(), governors: map[int][]int{}}
	for _, title := range r.titles {
		for col := range l.columns {
			if !slices.Contains(r.titles, col) && l.governs(col, title) {
				r.governors[title] = append(r.governors[title], col)
			}
		}
		// Fields are read in the order of their kinds, so that a start comes before its end and a campus before its room.
		slices.SortStableFunc(r.governors[title], func(a, b int) int { return cmp.Compare(l.columns[a].field, l.columns[b].field) })
	}
	return r
}

// read returns the entries of one row.
func (r rowReader) read(row []*outline.Text) (entries []*Entry) {
	row = slices.Clone(row)
	for i, cell := range row {
		if lexicon.IsDitto(lexicon.Reduce(cell.String())) && r.previous != nil {
			row[i] = r.previous[i]
		}
	}
	r.previous = row
	for _, sitting := range r.sittings {
		own, given := slices.Clone(row), false
		for i, c := range r.columns {
			if c.sitting != "" && c.sitting != sitting {
				own[i] = nil
			}
			given = given || c.sitting == sitting && c.field.isWhen() && !isBlank(row[i].String())
		}
		if given {
			for _, e := range r.entriesOf(own) {
				e.Notes, entries = slices.Insert(e.Notes, 0, sittingName(sitting)), append(entries, e)
			}
		}
	}
	if entries != nil {
		return entries
	}
	return r.entriesOf(row)
}

func (r rowReader) entriesOf(row []*outline.Text) (entries []*Entry) {
	for _, col := range r.titles {
		cell, c := row[col], r.columns[col]
		if col > 0 && cell != nil && cell == row[col-1] && slices.Equal(c.labels, r.columns[col-1].labels) {
			continue
		}
		e := &Entry{When: c.when, Owners: c.owners, Printed: outline.Quote(row), Pos: outline.Distinct(row)[0].Pos}
		for _, label := range c.labels {
			e.absorb(label)
		}
		for i, other := range r.governors[col] {
			if row[other] != nil && row[other] != cell && (i == 0 || row[other] != row[r.governors[col][i-1]]) {
				r.fill(e, r.columns[other], row[other])
			}
		}
		r.inherit(e)
		if cell != nil {
			e.absorb(cell)
		}
		if cell == nil || isBlank(cell.Printed) && cell.Struck == "" {
			// In a grid most places are empty, and a calendar has days on which nothing happens.
			if c.labels == nil && e.Title != "" || len(r.titles) == 1 && c.labels == nil && (e.Room != "" || e.Seat != "" || e.HasTime()) {
				entries = append(entries, e)
			}
			continue
		}
		if c.labels != nil {
			e.Pos = cell.Pos
		}
		entries = append(entries, r.name(e, c, cell)...)
	}
	for _, e := range entries {
		r.settleKind(e)
	}
	return entries
}

// inherit gives a row the day of the band that it is in, or of the row above if its own is left blank.
func (r rowReader) inherit(e *Entry) {
	e.When = e.Over(r.band).Over(r.context.when)
	if e.Dates != nil && e.Dates[0].Month == 0 || e.Dates == nil && e.Day > 0 {
		e.Month, e.Week = cmp.Or(e.Month, r.above.Month), cmp.Or(e.Week, r.above.Week)
	}
	start, _ := e.Minutes()
	earlier, _ := r.above.Minutes()
	// A time before the one above is another day's, whose date stands lower down.
	if !e.HasDay() && e.Day == 0 && e.PlacesInDay() && !e.Pending && e.Unread == nil && (start >= earlier || start == 0 || len(r.titles) > 1) {
		e.Dates, e.Until, e.Week, e.Day = r.above.Dates, r.above.Until, r.above.Week, r.above.Day
	}
	r.above = e.When
}

// name gives an entry the title in a cell, which may name several.
func (r rowReader) name(e *Entry, c column, cell *outline.Text) (entries []*Entry) {
	lines := strings.Split(cell.Printed, "\n")
	numbered := len(lines) > 1 && !slices.ContainsFunc(lines, func(line string) bool { return cutNumber(line) == strings.TrimSpace(line) })
	timed := slices.ContainsFunc(datetime.Find(notation.Fold(cell.Printed), false), func(m datetime.Mention) bool { return m.Dates != nil || m.HasTime() })
	switch {
	case c.inGrid && (lexicon.IsBreak(lexicon.Reduce(cell.Printed)) || words("休息 自习 复习 不考 无考试").Has(lexicon.Reduce(cell.Printed))):
		return nil
	case c.inGrid || timed && (!e.HasDay() || e.Until.Day != 0 || c.field == subject && !e.HasTime()):
		var a assembler
		for _, line := range lines {
			a.addLine(line, cell, false)
		}
		for _, rec := range a.finish() {
			entries = append(entries, e.with(rec.Entry))
		}
	case numbered:
		for _, line := range lines {
			entries = append(entries, e.with(&Entry{Title: strings.TrimRight(cutNumber(line), "；;。")}))
		}
	default:
		if words("合计 总计").Has(lexicon.Reduce(cell.Printed)) {
			return nil
		}
		e.Title = strings.TrimSpace(oneLine(withoutCode(cell.Printed)) + " " + e.Title)
	}
	if entries == nil {
		return []*Entry{e}
	}
	return entries
}

// with returns a copy of a row's entry, completed by what one cell says.
func (e *Entry) with(own *Entry) *Entry {
	c := *e
	c.When, c.Title, c.Kind = own.Over(e.When), strings.TrimSpace(e.Title+" "+own.Title), cmp.Or(own.Kind, e.Kind)
	c.Room, c.Seat, c.Link, c.Notes = cmp.Or(own.Room, e.Room), cmp.Or(own.Seat, e.Seat), cmp.Or(own.Link, e.Link), slices.Concat(own.Notes, e.Notes)
	if own.Owners != nil {
		c.Owners = own.Owners
	}
	return &c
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
	if !found || before == "" || after == "" || strings.Trim(after, "0123456789") != "" {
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

// settleKind takes a printed kind as it is, unless it only says what sort of exam this is.
func (r rowReader) settleKind(e *Entry) {
	listed := r.context.kind
	if r.deadlines {
		listed = schedule.KindDeadline
	} else if r.exams && (!r.hasField(kindField) || r.hasField(subject)) {
		listed = schedule.KindExam
	}
	switch printed := e.Kind; {
	case printed == schedule.KindExam || printed == schedule.KindDeadline:
	case schedule.EventKind(printed) != printed:
		e.Kind = schedule.EventKind(printed)
	case listed != "" || kindOf(printed) != "":
		e.note(printed)
		e.Kind = kindFor(e, cmp.Or(listed, kindOf(printed)))
	case !r.hasField(kindField):
		e.Kind = kindFor(e, "")
	}
}
