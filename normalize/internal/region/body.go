package region

import (
	"cmp"
	"fmt"
	"slices"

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
	// sideColumns and sideRows are the headers of rooms, teachers or weeks beside the lessons.
	sideColumns, sideRows []*box
	// headerRow holds the days.
	headerRow int
}

// isBanner reports whether a box runs from the labels into the days, as a break or a note does.
func (g *grid) isBanner(b *box) bool {
	return (g.left(b) < g.from || g.right(b) > g.to) && len(touching(g.columns.bands, g.left(b), g.right(b))) > 1
}

// read fills the region. It reports whether there is a grid here at all.
func (g *grid) read(h header, lanes []lane, end int) bool {
	g.side, g.entries, g.headerRow = newAxis(g.view, lanes, h.bottom, end), map[string]int{}, h.row
	g.centreSlots()
	g.side.divide(g.banners(h.bottom, end))
	if len(lanes) == 0 || len(g.side.bands) == 0 || g.hasRowForEachLesson() {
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
		if owner := g.at(row, edge-1); owner != nil && owner.label.Owner != "" && g.bottom(owner) > h.bottom && !owner.used {
			edge--
		}
		for _, b := range g.across(row, edge, g.to) {
			g.takeHeader(b, h)
		}
	}
	g.findSides(h, last, end)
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
	g.findLeftOut(h, last, end)
	slices.SortStableFunc(g.region.Entries, func(a, b Entry) int { return cmp.Compare(a.Row, b.Row) })
	return true
}

// takeHeader takes a box of the header, unless it is a title. The corner may name the owner.
func (g *grid) takeHeader(b *box, h header) {
	if g.right(b) <= g.from && b.label.Owner != "" && g.top(b) >= h.row {
		g.region.Facts.Class = b.label.Owner
	}
	if g.right(b) <= g.from && g.top(b) == h.row && b.givesWeeks() && b.label.Weeks.Parity != notation.AnyParity {
		g.region.Facts.Weeks = b.label.Weeks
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

// banners finds the rows that announce another class, other weeks, another day or a later part of it under the same header.
func (g *grid) banners(from, to int) map[int]Coordinates {
	banners := map[int]Coordinates{}
	for row := from; row < to && len(g.side.slots) > 0; row++ {
		boxes := g.starting(row, 0, g.to)
		slots := g.side.slotsIn(row, row+1)
		if len(boxes) != 1 || row >= g.side.slots[len(g.side.slots)-1].from || len(slots) > 0 && row < slots[0].labelEnd && slots[0].label != boxes[0] {
			continue
		}
		b := boxes[0]
		if g.left(b) >= g.from && !g.spansWeek(b) {
			continue
		}
		switch facts, across := heading.Read(b.text), g.right(b) > g.from+1; {
		case facts.Class != "" || facts.Owner != "":
			banners[row] = Coordinates{Owner: cmp.Or(facts.Owner, facts.Class)}
		case across && b.givesWeeks() && b.label.Dates == nil && !b.label.HasSlot():
			banners[row] = Coordinates{Weeks: b.label.Weeks}
		case across && isDayLabel(b.label) && !b.label.HasSlot() && g.columns.bands[0].Days == nil:
			banners[row] = Coordinates{Days: b.label.Days}
		case across && b.label.isPartOnly() && b.label.Days == nil && b.label.Part != "上午":
			banners[row] = Coordinates{Part: b.label.Part}
		default:
			continue
		}
		g.region.take(b)
	}
	return banners
}

// hasRowForEachLesson reports whether the side only names the parts of one day, and each has several rows of a school's subjects.
func (g *grid) hasRowForEachLesson() bool {
	bands := g.side.bands
	if len(g.columns.slots) > 0 || slices.ContainsFunc(bands, func(s *band) bool {
		return s.label == nil || !s.isBreak && !s.label.label.isPartOnly() || !s.sameRun(bands[0])
	}) {
		return false
	}
	var lower lane
	for _, s := range bands {
		for row := s.from + 1; row < s.to; row++ {
			lower.boxes = append(lower.boxes, g.starting(row, g.from, g.to)...)
		}
	}
	return len(lower.boxes) >= len(g.columns.bands) && 2*lower.count(func(l *label) bool { return lexicon.IsSubject(l.plain) }) > len(lower.boxes)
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
			saysWhen := b.label.clocks != nil || b.label.Periods.List != nil || b.label.Days != nil
			if saysWhen && slices.ContainsFunc(b.lines, func(l ingest.Line) bool { return slices.ContainsFunc(l.Runs, cell.IsUnsure) }) {
				r.Findings = append(r.Findings, Finding{UnsureLabel, b.source.Pos, b.text})
			}
		}
	}
	if a.renumbered {
		r.Findings = append(r.Findings, Finding{Kind: Renumbered, Pos: r.Pos})
	}
	numbered := slices.ContainsFunc(a.bands, func(s *band) bool { return s.Periods.List != nil })
	hasEnds := slices.ContainsFunc(a.bands, func(s *band) bool { return s.Time.End > 0 })
	var before *band
	for i, s := range a.bands {
		s.moveToEvening(before)
		before = s
		if owner, n := [2]string{s.Grade, s.Owner}, len(r.Owners); owner != [2]string{} && (n == 0 || r.Owners[n-1] != owner) {
			r.Owners = append(r.Owners, owner)
		}
		switch {
		case !numbered && !hasEnds && s.Time.End == 0 && s.Time.Start > 0 && s.Name == "":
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
