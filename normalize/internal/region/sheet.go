package region

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"kebiao/ingest"
	"kebiao/internal/notation"
	"kebiao/normalize/internal/heading"
)

// A sheet is a table with its long empty stretches cut out.
type sheet struct {
	size   [2]int
	grid   []*box
	boxes  []*box
	hidden bool
	// namesCourse is set where a line above says which course the table is about.
	namesCourse bool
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
		b.label, b.plain, s.boxes = labels[b.text], labels[b.text].plain, append(s.boxes, b)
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
				b.text, b.plain, b.label, b.to[0] = text, l.plain, l, next.to[0]
				s.fill(b, b)
				break
			}
		}
	}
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
	s.promoteDaysOfMonth()
	s.promoteAsideDates()
	s.promoteByHeads()
	s.promoteAnnotatedDays()
	s.promoteHours()
	unsureDay := s.promoteBareDays()
	found := slices.Concat(upright.listsAcross(), upright.grids(isDayLabel), upright.lists(), upright.turned().grids(isDayLabel))
	if len(found) == 0 {
		found = slices.Concat(upright.grids(isOneDateLabel), upright.turned().grids(isOneDateLabel))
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
		s.findEnclosed(r)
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
