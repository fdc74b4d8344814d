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

// A box is a cell that holds text.
type box struct {
	// from and to are its rows and then its columns, the ends exclusive.
	from, to [2]int
	lines    []ingest.Line
	source   *ingest.Cell
	text     string
	label    *label
	// used is set once a region has taken the box.
	used bool
}

// printed reports whether the box's line breaks were inferred from positions.
func printed(pos ingest.Pos) bool { return pos.Box != [4]float64{} }

// A sheet is a table with its long empty stretches cut out.
type sheet struct {
	size   [2]int
	grid   []*box
	boxes  []*box
	hidden bool
}

// maxSheetArea bounds the memory for a table whose cells are scattered.
const maxSheetArea = 16 << 20

func newSheet(t *ingest.Table) (*sheet, error) {
	s := &sheet{hidden: !slices.ContainsFunc(t.Cells, func(c ingest.Cell) bool { return c.Text() != "" })}
	labels := map[string]*label{}
	var edges [2][]int
	var typed [][]ingest.Line
	// A column too narrow for 10 wraps 11 and 12 too.
	stacksDigits := false
	for _, c := range t.Cells {
		stacksDigits = stacksDigits || len(c.Lines) == 2 && c.Lines[0].Text() == "1" && c.Lines[1].Text() == "0"
		if len(c.Lines) > 1 && !printed(c.Pos) {
			typed = append(typed, c.Lines)
		}
	}
	wrapped := wrappingOf(typed)
	for i := range t.Cells {
		c := &t.Cells[i]
		b := &box{from: [2]int{c.Row, c.Col}, to: [2]int{c.Row + c.RowSpan, c.Col + c.ColSpan}, lines: wrapped.rewrap(c.Lines), source: c}
		if s.hidden {
			b.lines = withHidden(c.Lines, func(ingest.Run) bool { return false })
		}
		if b.text = strings.TrimSpace(ingest.Cell{Lines: b.lines}.Text()); b.text == "" {
			continue
		}
		if stacksDigits && isTwoDigitsStacked(b.text) {
			b.text = strings.Replace(b.text, "\n", "", 1)
		}
		if labels[b.text] == nil {
			labels[b.text] = readLabel(b.text)
		}
		b.label, s.boxes = labels[b.text], append(s.boxes, b)
		for d := range edges {
			edges[d] = append(edges[d], b.from[d], b.to[d])
		}
	}
	s.partRunTogether()
	for d := range edges {
		s.compress(d, edges[d])
	}
	if s.size[0]*s.size[1] > maxSheetArea {
		return nil, fmt.Errorf("a table of %d by %d cells: %w", s.size[0], s.size[1], ingest.ErrTooLarge)
	}
	s.grid = make([]*box, s.size[0]*s.size[1])
	for _, b := range s.boxes {
		s.fill(b, b)
	}
	s.joinStackedLabels()
	return s, nil
}

func isTwoDigitsStacked(text string) bool {
	return len(text) == len("1\n0") && strings.HasPrefix(text, "1\n") && notation.IsDigit(rune(text[2]))
}

// partRunTogether reads a label 12 as periods 1 and 2 where the next in its row or column is 34.
func (s *sheet) partRunTogether() {
	for _, next := range s.boxes {
		if p := next.label.Periods; !p.RunTogether || p.List[0] != 3 || !next.label.numbered() {
			continue
		}
		for _, b := range s.boxes {
			if b.from[0] == next.from[0] || b.from[1] == next.from[1] {
				b.label.Periods = b.label.Periods.Apart()
			}
		}
		return
	}
}

// withHidden returns a copy of lines in which hide decides what is hidden.
func withHidden(lines []ingest.Line, hide func(ingest.Run) bool) []ingest.Line {
	lines = slices.Clone(lines)
	for i := range lines {
		lines[i].Runs = slices.Clone(lines[i].Runs)
		for j, run := range lines[i].Runs {
			lines[i].Runs[j].Hidden = hide(run)
		}
	}
	return lines
}

// compress shortens the stretches of dimension d in which no box begins or ends.
func (s *sheet) compress(d int, edges []int) {
	const longestStretch = 12
	slices.Sort(edges)
	edges = slices.Compact(edges)
	moved, last := make(map[int]int, len(edges)), 0
	for _, edge := range edges {
		s.size[d] += min(edge-last, longestStretch)
		moved[edge], last = s.size[d], edge
	}
	for _, b := range s.boxes {
		b.from[d], b.to[d] = moved[b.from[d]], moved[b.to[d]]
	}
}

func (s *sheet) fill(area, with *box) {
	for row := area.from[0]; row < area.to[0]; row++ {
		for col := area.from[1]; col < area.to[1]; col++ {
			s.grid[row*s.size[1]+col] = with
		}
	}
}

// joinStackedLabels makes one box of 第, 一 and 节 typed down three rows.
func (s *sheet) joinStackedLabels() {
	v := view{sheet: s}
	for _, b := range s.boxes {
		if b.used || !slices.Contains([]string{"第", "星", "周", "週", "上", "下", "晚"}, b.text) {
			continue
		}
		text, pieces := b.text, []*box{}
		for row := b.to[0]; row < min(b.to[0]+12, s.size[0]) && len(pieces) < 4; row++ {
			next := v.at(row, b.from[1])
			if next == nil || next.from[0] != row {
				continue
			}
			if next.from[1] != b.from[1] || next.to[1] != b.to[1] || len([]rune(next.text)) > 2 {
				break
			}
			text, pieces = text+next.text, append(pieces, next)
			if l := readLabel(text); l.rest == "" && (l.Days != nil || l.Part != "" || strings.HasSuffix(notation.Folded(text), "节")) {
				for _, piece := range pieces {
					piece.used = true
				}
				b.text, b.label, b.to[0] = text, l, next.to[0]
				s.fill(b, b)
				break
			}
		}
	}
}

// A view is a sheet seen as it is, or with rows and columns exchanged. All
// grids are read with their weekdays across the top of some view.
type view struct {
	*sheet
	// down is the dimension of the sheet that the view's rows run along.
	down int
}

func (v view) turned() view      { return view{v.sheet, 1 - v.down} }
func (v view) rows() int         { return v.size[v.down] }
func (v view) cols() int         { return v.size[1-v.down] }
func (v view) top(b *box) int    { return b.from[v.down] }
func (v view) bottom(b *box) int { return b.to[v.down] }
func (v view) left(b *box) int   { return b.from[1-v.down] }
func (v view) right(b *box) int  { return b.to[1-v.down] }

func (v view) at(row, col int) *box {
	if row < 0 || col < 0 || row >= v.rows() || col >= v.cols() {
		return nil
	}
	if v.down == 1 {
		row, col = col, row
	}
	return v.grid[row*v.size[1]+col]
}

// across returns the boxes that touch a row between two columns.
func (v view) across(row, from, to int) []*box {
	var boxes []*box
	for col := from; col < min(to, v.cols()); col++ {
		if b := v.at(row, col); b != nil {
			boxes, col = append(boxes, b), v.right(b)-1
		}
	}
	return boxes
}

// starting returns the unused boxes that begin in a row between two columns.
func (v view) starting(row, from, to int) []*box {
	return slices.DeleteFunc(v.across(row, from, to), func(b *box) bool { return b.used || v.top(b) != row })
}

// take marks a box as part of r.
func (r *Region) take(b *box) {
	if r.bottom == 0 {
		r.top, r.left, r.Pos = b.from[0], b.from[1], b.source.Pos
	}
	b.used = true
	r.top, r.left = min(r.top, b.from[0]), min(r.left, b.from[1])
	r.bottom, r.right = max(r.bottom, b.to[0]), max(r.right, b.to[1])
}

// regions finds what the sheet holds. DayKnown says that the text before it names a weekday.
func (s *sheet) regions(dayKnown bool) []*Region {
	upright := view{sheet: s}
	s.promoteByHeads()
	s.promoteAnnotatedDays()
	s.promoteClasses()
	s.promoteAfterPeriods()
	unsureDay := s.promoteBareDays()
	found := slices.Concat(upright.listsAcross(), upright.grids(isDayLabel), upright.lists(), upright.turned().grids(isDayLabel))
	if len(found) == 0 {
		found = slices.Concat(upright.grids(isDateLabel), upright.turned().grids(isDateLabel))
	}
	if len(found) == 0 && (dayKnown || slices.ContainsFunc(s.boxes, func(b *box) bool { return b.label.Days != nil || heading.Read(b.text).Day != 0 })) {
		found = slices.Concat(upright.grids(isOwnerLabel), upright.turned().grids(isOwnerLabel))
	}
	if bells := cmp.Or(upright.bellTable(), upright.turned().bellTable()); bells != nil {
		found = append(found, bells)
	}
	for _, r := range found {
		r.Hidden = s.hidden
		s.claimTitles(r, found)
		if unsureDay != nil && r.Kind == Grid {
			r.Findings = append(r.Findings, Finding{UnsureDays, unsureDay.source.Pos, unsureDay.text})
		}
	}
	for row := 0; row < s.size[0] && !s.hidden; row++ {
		found = append(found, upright.looseRow(row)...)
	}
	slices.SortStableFunc(found, func(a, b *Region) int { return cmp.Compare(a.top, b.top) })
	return found
}

// claimTitles gives a grid that stands beside another the titles above it alone.
func (s *sheet) claimTitles(r *Region, all []*Region) {
	left, right, beside := 0, s.size[1], false
	for _, other := range all {
		if other == r || other.Kind != Grid || other.top >= r.bottom || other.bottom <= r.top {
			continue
		}
		if beside = true; other.left > r.left {
			right = min(right, other.left)
		} else {
			left = max(left, other.right)
		}
	}
	upright := view{sheet: s}
	for row := r.top - 1; beside && r.Kind == Grid && row >= max(0, r.top-4); row-- {
		for _, b := range upright.across(row, left, right) {
			if b.used {
				return
			}
			if facts := heading.Read(b.text); b.from[1] >= left && b.to[1] <= right && facts != (heading.Facts{}) {
				r.Facts, b.used = r.Facts.Over(facts), true
			}
		}
	}
}

// looseRow returns what no region took of a row.
func (v view) looseRow(row int) []*Region {
	boxes := v.starting(row, 0, v.cols())
	if len(boxes) == 0 {
		return nil
	}
	var cells [][]ingest.Line
	for i, b := range boxes {
		cells = append(cells, b.lines)
		// A label in a cell of its own has no colon.
		if name := lexicon.Squeeze(notation.Folded(b.text)); i+1 < len(boxes) && !strings.HasSuffix(name, ":") && boxes[i+1].label.field == lexicon.NoRole &&
			(b.label.field != lexicon.NoRole && !b.label.namesPlace() || isRemarkLabel(name) || name == "开学日期") {
			cells[i] = []ingest.Line{{Runs: []ingest.Run{{Text: lexicon.Squeeze(b.text) + "："}}}}
		}
	}
	loose := looseLines(cells, boxes[0].source.Pos, false)
	for _, r := range loose {
		r.top = row
	}
	if stray := strayLesson(boxes); stray != nil && len(loose) > 0 {
		loose[0].Stray = stray.text
	}
	return loose
}

// strayLesson returns a box that names a course and its weeks, or the first of
// several that each name a course and more on other lines. Such a row has lost its labels.
func strayLesson(boxes []*box) *box {
	const several = 3
	var taught []*box
	for _, b := range boxes {
		if len(b.lines) < 2 || len(b.text) > 600 {
			continue
		}
		switch m := cell.Scan(b.text); {
		case !m.Course || lexicon.IsProse(notation.Folded(b.text)):
		case m.Weeks:
			return b
		default:
			taught = append(taught, b)
		}
	}
	if len(taught) < several {
		return nil
	}
	return taught[0]
}
