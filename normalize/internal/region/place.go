package region

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"kebiao/ingest"
	"kebiao/internal/notation"
	"kebiao/normalize/internal/cell"
	"kebiao/normalize/internal/lexicon"
)

// place puts a box of the body into the entries of the bands that it covers.
func (g *grid) place(b *box) {
	lesson := g.tallestField(b)
	rows := touching(g.side.bands, g.top(lesson), g.bottom(lesson))
	belowLabel := len(rows) == 1 && len(g.side.slots) > 0 && g.top(b) >= rows[0].labelEnd
	wide := g.isBanner(b) || g.spansWeek(b) && (len(rows) == 0 || belowLabel || !g.mayTeach(rows[0], b))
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
	if b.givesDate() {
		if len(rows) > 0 && rows[0].Weeks != nil && slices.Equal(rows[0].Weeks.List, []int{1}) {
			g.region.Facts.Start = cmp.Or(g.region.Facts.Start, b.label.Dates[0])
		}
		return
	}
	if b.isBlank() {
		return
	}
	// What pupils do in a break is no lesson, unless it has weeks of its own or is a course that few days have.
	inBreak := len(rows) > 0 && !slices.ContainsFunc(rows, func(s *band) bool { return !s.isBreak })
	if inBreak && (cell.Scan(b.text).Weeks || namesCourse(b.label) && 2*len(g.across(g.top(b), g.from, g.to)) <= len(g.columns.bands) && !g.spansWeek(b)) || !inBreak && g.isUnderOddHeader(b) {
		g.region.Findings = append(g.region.Findings, Finding{Unplaced, b.source.Pos, b.text})
		return
	} else if inBreak {
		return
	}
	places := g.coordinates(rows, g.coveredColumns(b))
	if len(places) == 0 || belowLabel && !g.stacked && !b.saysOwnTime() {
		if !slices.ContainsFunc(g.coveredColumns(b), func(s *band) bool { return s.isBreak }) {
			g.region.Findings = append(g.region.Findings, Finding{Unplaced, b.source.Pos, b.text})
		}
		return
	}
	for _, p := range places {
		key := fmt.Sprint(p.At.Days, p.At.Dates, p.At.Owner, p.At.Grade, p.Row, p.Covers, p.At.Weeks, p.At.Part)
		if _, ok := g.entries[key]; !ok {
			e := newEntry(cell.Grid, p.At)
			e.Row, e.Covers = p.Row, p.Covers
			g.takeSides(&e.At, b)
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

func (b *box) saysOwnTime() bool {
	fields := cell.Scan(b.text)
	return fields.Weeks || fields.Slot
}

// isUnderOddHeader reports whether a box stands under a header between the days that may be a mistyped day, or two.
func (g *grid) isUnderOddHeader(b *box) bool {
	head := g.at(g.headerRow, g.left(b))
	return head != nil && g.left(head) > g.from && (head.label.laneKind() == noLane && resemblesDay(head) || len(head.label.Days) > 1 && !head.label.isShared)
}

func resemblesDay(head *box) bool {
	return len([]rune(head.text)) <= 12 && strings.ContainsAny(notation.Folded(head.text), "周星期拜") && head.label.field == lexicon.NoRole
}

// mayTeach reports whether a box across the whole week may be a lesson of its row: the row has a time, or a name and the box a course.
func (g *grid) mayTeach(row *band, b *box) bool {
	timed := row.Periods.List != nil || row.Time.Start != 0 || len(g.columns.slots) > 0
	return timed || row.Name != "" && lexicon.AsCourse(b.label.rest) == lexicon.Certain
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
		if !cell.Scan(b.text).Weeks && cell.Scan(hidden).Weeks {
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
	first := g.at(g.top(b), g.from-1)
	return lexicon.IsBreak(notation.Folded(text)) || first != nil && lexicon.IsBreak(first.plain+notation.Folded(text)) && len(first.plain) == len("眼") && first.label.isOther()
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
		weeks := other.Weeks.Under(*c.Weeks)
		c.Weeks = &weeks
	}
	c.Weeks, c.Name, c.Time, c.Part = cmp.Or(c.Weeks, other.Weeks), cmp.Or(c.Name, other.Name), cmp.Or(c.Time, other.Time), cmp.Or(c.Part, other.Part)
	c.Owner, c.Grade, c.Room = cmp.Or(c.Owner, other.Owner), cmp.Or(c.Grade, other.Grade), cmp.Or(c.Room, other.Room)
	c.Teacher = cmp.Or(c.Teacher, other.Teacher)
	return c
}
