package region

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"kebiao/ingest"
	"kebiao/internal/notation"
	"kebiao/normalize/internal/cell"
	"kebiao/normalize/internal/heading"
	"kebiao/normalize/internal/lexicon"
)

// A grid is one timetable's body with its two axes.
type grid struct {
	view
	// columns runs across the top, from column from up to column to, and side runs down.
	columns, side *axis
	from, to      int
	region        *Region
	// entries finds the entry that has some coordinates.
	entries map[string]int
	// stacked is set where a lesson's fields take several rows.
	stacked bool
}

// isBanner reports whether a box runs from the labels into the days, as a break or a note does.
func (g *grid) isBanner(b *box) bool {
	return (g.left(b) < g.from || g.right(b) > g.to) && len(touching(g.columns.bands, g.left(b), g.right(b))) > 1
}

// read fills the region. It reports whether there is a grid here at all.
func (g *grid) read(h header, lanes []lane, end int) bool {
	g.side, g.entries = newAxis(g.view, lanes, h.bottom, end), map[string]int{}
	g.centreSlots()
	g.side.divide(g.bannerOwners(h.bottom, end))
	if len(lanes) == 0 || len(g.side.bands) == 0 {
		g.countRows(h.bottom, end)
	}
	if len(g.side.bands) == 0 {
		return false
	}
	g.stacked = g.isStacked()
	last := g.side.bands[len(g.side.bands)-1].to
	for _, a := range []*axis{g.columns, g.side} {
		g.noteSlots(a)
	}
	for row := h.top; row < h.bottom; row++ {
		edge := g.from
		for _, l := range lanes {
			if edge = min(edge, g.left(l.boxes[0])); g.left(l.boxes[0]) >= g.to && g.at(row, g.left(l.boxes[0])) != nil {
				g.region.take(g.at(row, g.left(l.boxes[0])))
			}
		}
		for _, b := range g.across(row, edge, g.to) {
			g.takeHeader(b, h)
		}
	}
	var body []*box
	for row := h.bottom; row < last; row++ {
		body = append(body, g.starting(row, g.from, g.to)...)
	}
	// Lessons side by side under one day are each read downwards, unless the columns are a lesson's fields.
	if len(g.columns.fields) == 0 {
		slices.SortStableFunc(body, func(a, b *box) int { return cmp.Compare(g.left(a), g.left(b)) })
	}
	for _, b := range body {
		g.place(b)
	}
	g.findOverflow(last, end)
	slices.SortStableFunc(g.region.Entries, func(a, b Entry) int { return cmp.Compare(a.Row, b.Row) })
	return true
}

// takeHeader takes a box of the header, unless it is a title. The corner may name the owner.
func (g *grid) takeHeader(b *box, h header) {
	if g.right(b) <= g.from && b.label.Owner != "" && g.top(b) >= h.row {
		g.region.Facts.Class = b.label.Owner
	}
	if b.label.laneKind() != noLane || g.bottom(b) > h.row && !heading.Read(b.text).Title {
		g.region.take(b)
	}
}

// centreSlots moves the bands up where each label stands in the middle of its rows.
func (g *grid) centreSlots() {
	slots := g.side.slots
	if len(slots) < 2 {
		return
	}
	offset := slots[0].from - g.side.from
	above := slices.DeleteFunc(g.starting(g.side.from, g.from, g.to), func(b *box) bool { return g.spansWeek(b) || b.label.isBreak })
	blank := len(g.across(g.side.from, 0, g.cols())) == 0 && len(g.starting(slots[1].from-offset, g.from, g.to)) == 0
	if offset == 0 || offset >= slots[1].from-slots[0].from || slots[0].labelEnd == slots[0].to || len(above) == 0 && (blank || offset != (slots[1].from-slots[0].from-1)/2) {
		return
	}
	for i, s := range slots {
		if s.from -= offset; i > 0 {
			s.from = max(s.from, slots[i-1].labelEnd)
			slots[i-1].to = s.from
		}
	}
	last := slots[len(slots)-1]
	last.to = min(last.to, last.from+slots[0].to-slots[0].from)
}

func (g *grid) spansWeek(b *box) bool {
	return len(g.columns.bands) > 2 && len(touching(g.columns.bands, g.left(b), g.right(b))) >= min(len(g.columns.bands), 5)
}

// bannerOwners finds the rows that announce another class under the same header.
func (g *grid) bannerOwners(from, to int) map[int]string {
	owners := map[int]string{}
	for row := from; row < to && len(g.side.slots) > 0; row++ {
		boxes := g.starting(row, 0, g.to)
		slots := g.side.slotsIn(row, row+1)
		if len(boxes) != 1 || row >= g.side.slots[len(g.side.slots)-1].from || len(slots) > 0 && row < slots[0].labelEnd && slots[0].label != boxes[0] {
			continue
		}
		if b := boxes[0]; g.left(b) < g.from || g.spansWeek(b) {
			if facts := heading.Read(b.text); facts.Class != "" || facts.Owner != "" {
				owners[row] = cmp.Or(facts.Owner, facts.Class)
				g.region.take(b)
			}
		}
	}
	return owners
}

// countRows makes bands for a grid with no labels at its side. If the top
// has no periods either, the rows are taken to be periods 1, 2, 3.
func (g *grid) countRows(from, to int) {
	g.side.bands = nil
	for row, blanks := from, 0; row < to && blanks < 3; row++ {
		boxes := slices.DeleteFunc(g.across(row, g.from, g.to), func(b *box) bool { return b.used || b.label.isBreak || g.isBanner(b) || g.spansWeek(b) })
		if len(boxes) == 0 {
			blanks++
			continue
		}
		blanks = 0
		if len(g.columns.slots) > 0 && len(g.side.bands) > 0 {
			g.side.bands[0].to, g.side.bands[0].labelEnd = row+1, row+1
			continue
		}
		s := &band{from: row, to: row + 1, labelEnd: row + 1}
		if len(g.columns.slots) == 0 {
			if len(g.side.bands) == notation.MaxPeriod {
				break
			}
			s.Periods.List, s.Counted = []int{len(g.side.bands) + 1}, true
		}
		g.side.bands = append(g.side.bands, s)
	}
}

// isStacked reports whether most bands that hold text have some below their label's rows.
func (g *grid) isStacked() bool {
	filled, below := 0, 0
	for _, s := range g.side.bands {
		first, more := false, false
		for row := s.from; row < s.to; row++ {
			has := slices.ContainsFunc(g.starting(row, g.from, g.to), func(b *box) bool { return !b.label.isBreak && !g.spansWeek(b) })
			first, more = first || has, more || has && row > s.from
		}
		if first {
			filled++
		}
		if more {
			below++
		}
	}
	return 2*below > filled
}

// noteSlots takes an axis's labels and records its periods and their times.
func (g *grid) noteSlots(a *axis) {
	r := g.region
	for _, l := range a.lanes {
		for _, b := range l.boxes {
			if b.label.field != lexicon.Note {
				r.take(b)
			}
			if slices.ContainsFunc(b.lines, func(l ingest.Line) bool { return slices.ContainsFunc(l.Runs, cell.IsUnsure) }) && (b.label.clocks != nil || b.label.Periods.List != nil || b.label.Days != nil) {
				r.Findings = append(r.Findings, Finding{UnsureLabel, b.source.Pos, b.text})
			}
		}
	}
	if a.renumbered {
		r.Findings = append(r.Findings, Finding{Kind: Renumbered, Pos: r.Pos})
	}
	numbered := slices.ContainsFunc(a.bands, func(s *band) bool { return s.Periods.List != nil })
	for i, s := range a.bands {
		s.moveToEvening()
		if owner, n := [2]string{s.Grade, s.Owner}, len(r.Owners); owner != [2]string{} && (n == 0 || r.Owners[n-1] != owner) {
			r.Owners = append(r.Owners, owner)
		}
		switch {
		case !numbered && s.Time.End == 0 && s.Time.Start > 0 && s.Name == "":
			// Rows with only a start are numbered, so that their ends can be estimates.
			s.Periods.List = []int{min(slices.IndexFunc(a.bands, func(o *band) bool { return o.Time == s.Time })+1, notation.MaxPeriod)}
		case numbered && s.Periods.List == nil && s.Name == "" && s.Time.Start > 0:
			const longestBreak = 10
			s.Name, s.isBreak = nameOfTime(s.Time), s.Time.End > 0 && s.Time.End-s.Time.Start <= longestBreak
		}
		for _, c := range s.clocks {
			periods := s.Periods
			for j := i + 1; c.through != nil && j < len(a.bands) && a.bands[j].from <= c.through.from; j++ {
				periods.List = slices.Concat(periods.List, a.bands[j].Periods.List)
			}
			r.Bells = append(r.Bells, bellsOf(Bell{Periods: periods, Name: s.Name, Break: s.isBreak, Variant: c.variant}, c.clocks)...)
		}
		if s.HasSlot() {
			r.Rows = append(r.Rows, s.Coordinates)
			s.row = len(r.Rows)
		}
	}
}

// nameOfTime names an unnumbered row among numbered ones by when it is.
func nameOfTime(t notation.TimeRange) string {
	names := [...]struct {
		before int
		name   string
	}{{8*60 + 30, "早间"}, {11*60 + 30, "课间"}, {14*60 + 30, "午间"}, {18 * 60, "课后"}}
	name := "晚间"
	for _, n := range slices.Backward(names[:]) {
		if t.Start < n.before {
			name = n.name
		}
	}
	return fmt.Sprintf("%s%02d:%02d", name, t.Start/60, t.Start%60)
}

// place puts a box of the body into the entries of the bands that it covers.
func (g *grid) place(b *box) {
	lesson := g.tallestField(b)
	rows := touching(g.side.bands, g.top(lesson), g.bottom(lesson))
	belowLabel := len(rows) == 1 && len(g.side.slots) > 0 && g.top(b) >= rows[0].labelEnd
	wide := g.isBanner(b) || g.spansWeek(b) && (len(rows) == 0 || belowLabel || rows[0].Periods.List == nil && rows[0].Time.Start == 0 && len(g.columns.slots) == 0 && (rows[0].Name == "" || lexicon.AsCourse(b.label.rest) < lexicon.Certain))
	switch {
	case b.label.isBreak || b.label.Name != "" && wide || b.label.slotted() && (wide || belowLabel && b.label.Part != "") || g.spellsBreak(b):
		g.region.take(b)
		if below := touching(g.side.bands, g.bottom(b), g.side.to); strings.Contains(b.text, "午") && len(below) > 0 && below[0].Periods.List != nil {
			g.region.AfterLunch = below[0].Periods.List[0]
		}
		if b.label.Name != "" && (b.label.clocks != nil || len(rows) == 1 && !belowLabel && rows[0].Periods.List == nil) {
			g.region.Bells = append(g.region.Bells, bellsOf(Bell{Name: b.label.Name, Break: b.label.isBreak}, b.label.clocks)...)
		}
		return
	case wide:
		return
	}
	g.region.take(b)
	// A calendar prints each day's date above its lessons.
	if isDateLabel(b.label) && !b.label.HasSlot() {
		if len(rows) > 0 && rows[0].Weeks != nil && slices.Equal(rows[0].Weeks.List, []int{1}) {
			g.region.Facts.Start = cmp.Or(g.region.Facts.Start, b.label.Dates[0])
		}
		return
	}
	if lexicon.IsBlank(string(notation.Fold(b.text))) || len(rows) > 0 && !slices.ContainsFunc(rows, func(s *band) bool { return !s.isBreak }) {
		return
	}
	places := g.coordinates(rows, g.coveredColumns(b))
	if mentions := func() cell.Mentions { return cell.Scan(cell.Plain(b.text)) }; len(places) == 0 || belowLabel && !g.stacked && !mentions().Weeks && !mentions().Slot {
		if !slices.ContainsFunc(g.coveredColumns(b), func(s *band) bool { return s.isBreak }) {
			g.region.Findings = append(g.region.Findings, Finding{Unplaced, b.source.Pos, b.text})
		}
		return
	}
	for _, p := range places {
		key := fmt.Sprint(p.At.Days, p.At.Dates, p.At.Owner, p.At.Grade, p.Row, p.Covers, p.At.Weeks)
		if _, ok := g.entries[key]; !ok {
			e := newEntry(cell.Grid, p.At)
			e.Row, e.Covers = p.Row, p.Covers
			g.entries[key], g.region.Entries = len(g.region.Entries), append(g.region.Entries, e)
		}
		e := &g.region.Entries[g.entries[key]]
		e.mark(b.source.Pos)
		role := g.fieldAt(b)
		if subject := rows[0].subject; subject != nil && e.Text.Len() == 0 {
			e.Text.Add(subject.lines, lexicon.Name, false)
			if role == lexicon.NoRole && lexicon.AsPerson(rows[0].Owner) > lexicon.Unlike {
				role = lexicon.Classes
			}
		}
		addBox(e.Text, b, role)
	}
}

// tallestField returns, where a day has a column for each field, the box in b's rows that shows how long the lesson is.
func (g *grid) tallestField(b *box) *box {
	day := touching(g.columns.bands, g.left(b), g.right(b))
	if len(g.columns.fields) == 0 || len(day) != 1 {
		return b
	}
	for _, other := range g.across(g.top(b), day[0].from, day[0].to) {
		if g.columns.fields[g.left(other)] == lexicon.Name && g.bottom(other) >= g.bottom(b) {
			return other
		}
	}
	return b
}

// fieldAt returns the role that a label such as 教师 gives a box that lies in its row or column alone.
func (g *grid) fieldAt(b *box) lexicon.Role {
	role := lexicon.NoRole
	if first := g.side.fields[g.top(b)]; first == g.side.fields[g.bottom(b)-1] {
		role = first
	}
	if first := g.columns.fields[g.left(b)]; role == lexicon.NoRole && first == g.columns.fields[g.right(b)-1] {
		role = first
	}
	// A name is left to the decoder, since the cell may hold more than that.
	if role == lexicon.Name {
		return lexicon.NoRole
	}
	return role
}

// addBox adds a cell's text. If only its tooltip has the weeks, that is read instead.
func addBox(t *cell.Text, b *box, role lexicon.Role) {
	lines := b.lines
	if slices.ContainsFunc(lines, func(l ingest.Line) bool {
		return slices.ContainsFunc(l.Runs, func(r ingest.Run) bool { return r.Hidden })
	}) {
		tooltip := withHidden(lines, func(r ingest.Run) bool { return !r.Hidden })
		hidden := ingest.Cell{Lines: tooltip}.Text()
		if !cell.Scan(cell.Plain(b.text)).Weeks && cell.Scan(cell.Plain(hidden)).Weeks {
			if lines = tooltip; !repeatsStart(hidden, b.text) {
				lines = withHidden(lines, func(ingest.Run) bool { return false })
			}
		}
	}
	t.Add(lines, role, printed(b.source.Pos))
	if b.source.Comment != "" {
		t.AddString(b.source.Comment, lexicon.Note)
	}
}

func repeatsStart(text, of string) bool {
	start := []rune(lexicon.Key(of))
	start = start[:min(len(start), 2)]
	runes := []rune(lexicon.Key(text))
	for i := range runes {
		if slices.Equal(runes[i:min(i+len(start), len(runes))], start) {
			return true
		}
	}
	return false
}

// spellsBreak reports whether the box is one character of a break that is spelt across its row: 午 休.
func (g *grid) spellsBreak(b *box) bool {
	if len([]rune(b.text)) > 1 {
		return false
	}
	text := ""
	for _, other := range g.across(g.top(b), g.from, min(g.to, g.from+12)) {
		text += other.text
	}
	return lexicon.IsBreak(string(notation.Fold(text)))
}

// coveredColumns leaves out a day that a box only laps over, as happens where the rows' edges differ.
func (g *grid) coveredColumns(b *box) []*band {
	touched := touching(g.columns.bands, g.left(b), g.right(b))
	if len(touched) < 2 {
		return touched
	}
	share := func(s *band) float64 {
		return float64(min(s.to, g.right(b))-max(s.from, g.left(b))) / float64(s.to-s.from)
	}
	best := slices.MaxFunc(touched, func(x, y *band) int { return cmp.Compare(share(x), share(y)) })
	return slices.DeleteFunc(slices.Clone(touched), func(s *band) bool { return s != best && share(s) <= 0.5 })
}

// coordinates crosses rows with columns, and joins the periods that follow on in one day.
func (g *grid) coordinates(rows, columns []*band) []Entry {
	var places []Entry
	outer, inner := columns, rows
	if len(g.side.slots) == 0 && len(g.columns.slots) > 0 {
		outer, inner = rows, columns
	}
	var runs [][]*band
	for _, s := range inner {
		if s.isBreak {
			continue
		}
		i := slices.IndexFunc(runs, func(run []*band) bool {
			return s.sameRun(run[0]) && s.Name == "" && run[0].Name == "" && (s.Periods.List != nil || s.Time.Start > 0)
		})
		if i < 0 {
			i, runs = len(runs), append(runs, nil)
		}
		runs[i] = append(runs[i], s)
	}
	for _, o := range outer {
		for _, run := range runs {
			at := run[0].Coordinates
			for _, s := range run[1:] {
				at.Periods.List = slices.Compact(slices.Concat(at.Periods.List, s.Periods.List))
				at.Time.End = s.Time.End
			}
			if !o.isBreak {
				places = append(places, Entry{At: at.with(o.Coordinates), Row: max(run[0].row, o.row) - 1, Covers: len(run)})
			}
		}
	}
	return places
}

// with fills in what the other axis says.
func (c Coordinates) with(other Coordinates) Coordinates {
	if c.Days == nil {
		c.Days = other.Days
	}
	if c.Dates == nil {
		c.Dates = other.Dates
	}
	if c.Periods.List == nil {
		c.Periods, c.Counted = other.Periods, other.Counted
	}
	if c.Weeks != nil && other.Weeks != nil {
		weeks := c.Weeks.Restrict(other.Weeks.Parity)
		if other.Weeks.List != nil {
			weeks = other.Weeks.Restrict(c.Weeks.Parity)
		}
		c.Weeks = &weeks
	}
	c.Weeks, c.Name, c.Time, c.Part = cmp.Or(c.Weeks, other.Weeks), cmp.Or(c.Name, other.Name), cmp.Or(c.Time, other.Time), cmp.Or(c.Part, other.Part)
	c.Owner, c.Grade = cmp.Or(c.Owner, other.Owner), cmp.Or(c.Grade, other.Grade)
	return c
}

// findOverflow reports a row of lessons that follows the last label with none of its own.
func (g *grid) findOverflow(last, end int) {
	boxes := g.starting(last, g.from, g.to)
	if last >= end || len(g.starting(last, 0, g.from)) > 0 && g.down == 0 {
		return
	}
	for _, b := range boxes {
		first := lexicon.Squeeze(string(notation.Fold(ingest.Cell{Lines: b.lines[:1]}.Text())))
		if !g.spansWeek(b) && !g.isBanner(b) && b.label.field == lexicon.NoRole && lexicon.AsCourse(first) == lexicon.Certain && !lexicon.IsProse(first) {
			g.region.take(b)
			g.region.Findings = append(g.region.Findings, Finding{Unplaced, b.source.Pos, b.text})
		}
	}
}
