package dated

import (
	"slices"
	"strings"

	"kebiao/ingest"
	"kebiao/normalize/internal/datetime"
	"kebiao/normalize/internal/lexicon"
	"kebiao/normalize/internal/outline"
	"kebiao/schedule"
)

// A reading is what one way of reading some rows gives.
type reading struct {
	layout  *layout
	entries []*Entry
	// rows are those that it accounts for.
	rows outline.Matrix
	// remarks are those of its rows that are no entries.
	remarks []string
}

func (g reading) sound() (n int) {
	for _, e := range g.entries {
		if e.HasDay() && e.Title != "" && e.Unread == nil {
			if n++; e.HasTime() {
				n++
			}
		}
	}
	return n
}

// readBand reads the tables in a band, which may be stacked or side by side.
func (r *reader) readBand(band outline.Matrix, table *ingest.Table) {
	if outline.Distinct(band[0])[0].Taken {
		return
	}
	if isForm(band) {
		r.readAsLines(band, formText)
		return
	}
	if panels := band.Panels(); len(panels) > 1 && slices.ContainsFunc(panels, isWeeklyGrid) {
		r.readLoose(band, table)
		return
	}
	for len(band) > 0 {
		end := headerRows(band)
		isList := end > 0 && !slices.ContainsFunc(band[:end], hasLabels)
		for end = max(end, 1); end < len(band) && (isList && hasLabels(band[end]) || !isHeader(band[end], false)); {
			end++
		}
		whole := r.readTable(band, table, true)
		part := r.readTable(band[:end], table, false)
		switch {
		case whole.sound() > part.sound() && (end == len(band) || part.sound() == 0 || headerRows(band[end:]) == len(band)-end):
			r.accept(whole)
			return
		case part.layout != nil:
			r.accept(part)
		default:
			r.readLoose(band[:end], table)
		}
		band = band[end:]
	}
}

func (r *reader) accept(g reading) {
	g.rows.Take()
	r.layout, r.Remarks = g.layout, append(r.Remarks, g.remarks...)
	for _, remark := range g.remarks {
		r.noteCorrection(remark)
	}
	r.add(g.entries...)
}

// readLoose tries rows that are no table of events as a whole: panel by panel, and then as lines.
func (r *reader) readLoose(m outline.Matrix, table *ingest.Table) {
	r.layout = nil
	if panels := m.Panels(); len(panels) > 1 {
		for _, panel := range panels {
			if first := outline.Distinct(panel[0]); len(first) == 1 && len(panel) > 1 && isTitle(first[0].Printed) {
				r.context, r.title, panel = r.under(first[0].Printed), first[0], panel[1:]
			}
			if g := r.readTable(panel, table, false); g.sound() > 0 {
				r.accept(g)
				r.layout = nil
				return
			}
		}
	}
	if len(m) > 2 && (!r.announced && !r.anyDated || holdsLessons(m)) {
		r.context = context{lessons: r.lessons}
		r.hasLessons = r.hasLessons || holdsLessons(m)
		return
	}
	hasDay := func(row []*outline.Text) bool { return datetime.In(outline.Quote(row)).HasDay() }
	if holdsLessons(m) || r.kind == "" && headerRows(m) > 0 || r.kind != schedule.KindExam && !slices.ContainsFunc(m, hasDay) {
		return
	}
	r.readAsLines(m, outline.Quote)
}

func (r *reader) readAsLines(m outline.Matrix, text func([]*outline.Text) string) {
	lines := make([]*outline.Text, len(m))
	for i, row := range m {
		lines[i] = &outline.Text{Printed: text(row), Pos: outline.Distinct(row)[0].Pos}
		for _, cell := range outline.Distinct(row) {
			lines[i].Unsure, lines[i].Struck = append(lines[i].Unsure, cell.Unsure...), lines[i].Struck+cell.Struck
		}
	}
	r.readLines(lines)
	for i, line := range lines {
		if line.Taken {
			m[i : i+1].Take()
		}
	}
}

// readTable reads rows under their own headers, or under those of the table
// that they go on with. Its layout is nil unless they list events.
func (r *reader) readTable(m outline.Matrix, table *ingest.Table, transposed bool) reading {
	const widest = 200
	rows := m
	if transposed && len(m) <= widest {
		m = m.Transposed()
	} else if transposed {
		return reading{}
	}
	n := headerRows(m)
	var l *layout
	switch {
	case len(m[0]) > widest, n > 0 && !r.mayListEvents(m[:n], m[n:]):
	case n > 0:
		l = newLayout(m[:n], m[n:], r.announced)
	case !transposed && r.layout != nil && len(r.layout.columns) == len(m[0]):
		copied := *r.layout
		l = &copied
	}
	if l == nil || l.hasField(lessonField) {
		return reading{}
	}
	l.table = table
	g, reader := reading{layout: l, rows: rows}, l.reader(r.context)
	for _, row := range m[n:] {
		if first := lexicon.Reduce(outline.Distinct(row)[0].Printed); remarkLeads.Begins(first) || remarkTitles.Has(first) || stampWords.Within(first) {
			g.remarks = append(g.remarks, outline.Quote(row))
			continue
		}
		g.entries = append(g.entries, reader.read(row)...)
	}
	r.shareDay(g.entries)
	if n == 0 && g.sound() == 0 && table != r.layout.table || !r.listsEvents(g) {
		return reading{}
	}
	// A list of the courses taken also tells the timetable their teachers and credits.
	if !r.announced && !l.hasField(seat) && l.hasColumn(func(c column) bool { return label(c.header) == "学分" }) {
		g.rows, g.entries = nil, slices.DeleteFunc(g.entries, func(e *Entry) bool { return !e.HasDay() && e.Unread == nil })
	}
	return g
}

// readInterlude reads a row of one cell within a table of events: a day or a
// class that heads the rows below, or a title with nothing beside it.
func (r *reader) readInterlude(line *outline.Text, table *ingest.Table) bool {
	l := r.layout
	if l == nil || l.table != table {
		return false
	}
	if w, owners, ok := asLabel(line); ok && owners == nil {
		if w.Dates == nil && w.Week == 0 && w.Month == 0 {
			w.Dates, w.Day = l.band.Dates, l.band.Day
		}
		l.band, line.Taken = w, true
		return true
	}
	if text := line.Printed; isCourse(text) && !isTitle(text) && !isSentence(text) && datetime.In(text).IsZero() &&
		!strings.ContainsAny(text, ":：，") && !lexicon.IsOffice(lexicon.Reduce(text)) && l.hasField(subject) {
		r.add(&Entry{Title: text, Pos: line.Pos, Printed: text})
		line.Taken = true
	}
	return line.Taken
}
