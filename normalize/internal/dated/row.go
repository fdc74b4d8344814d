package dated

import (
	"cmp"
	"slices"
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
		if c.stream && !slices.Contains(row[col+1:], cell) {
			e.note(c.header)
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
			a.addLine(line, cell)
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
