package region

import (
	"slices"
	"strings"

	"kebiao/internal/notation"
	"kebiao/normalize/internal/lexicon"
)

// A header is a row of weekdays with the rows of labels that go with it.
type header struct {
	row, top, bottom int
	// groups holds a run of labels for each grid that the header heads, side by side.
	groups [][]*box
}

// grids finds the grids whose top row has labels of one kind, usually weekdays.
func (v view) grids(is func(*label) bool) []*Region {
	var headers []header
	for row := 0; row < v.rows(); row++ {
		if h, ok := v.headerAt(row, is); ok {
			headers, row = append(headers, h), h.bottom-1
		}
	}
	var regions []*Region
	for i, h := range headers {
		end := v.rows()
		if i+1 < len(headers) {
			end = headers[i+1].top
		}
		for row := h.bottom; row < end && v.down == 0; row++ {
			if _, isList := v.listHeader(row); isList {
				end = row
			}
		}
		regions = append(regions, v.gridsUnder(h, end)...)
	}
	return regions
}

func (v view) headerAt(row int, is func(*label) bool) (header, bool) {
	boxes := v.starting(row, 0, v.cols())
	labels := slices.DeleteFunc(slices.Clone(boxes), func(b *box) bool { return !is(b.label) })
	if len(labels) == 0 || len(labels) == 1 && !isDayLabel(labels[0].label) {
		return header{}, false
	}
	// 周一1-2节 under 时间 is a list's first row.
	if above := v.at(row-1, v.left(labels[0])); above != nil && above.label.field == lexicon.When && labels[0].label.HasSlot() && v.left(above) == v.left(labels[0]) {
		if _, isList := v.listHeader(v.top(above)); isList {
			return header{}, false
		}
	}
	h := header{row: row, top: row, bottom: v.rows(), groups: splitAtRepeats(labels)}
	for _, b := range labels {
		h.bottom = min(h.bottom, v.bottom(b))
	}
	from, to := v.left(labels[0]), v.right(labels[len(labels)-1])
	// Days that alternate with periods, courses or their details are those of a list.
	between := lane{boxes: v.across(row, from, to)}
	isItem := func(l *label) bool {
		return l.Days == nil && l.numbered() && !l.bare || l.laneKind() == noLane && lexicon.AsCourse(l.rest) == lexicon.Certain
	}
	isDetails := func(l *label) bool { return l.rest != "" && l.clocks == nil && strings.Count(l.plain, ":") > 1 }
	if v.down == 1 && (between.count(isItem) >= len(labels) || between.count(isDetails) >= max(len(labels)-1, 1)) {
		return header{}, false
	}
	if len(h.groups) > len(labels)/2+1 || len(labels) < 3 && len(boxes) > len(labels)+3 || v.courseColumn(row) {
		return header{}, false
	}
	for h.bottom < v.rows() && h.bottom < row+5 && v.labelsColumns(h.bottom, h.groups) {
		h.bottom++
	}
	for h.top > max(0, row-2) && len(v.across(h.top-1, from, to)) > 1 && v.labelsColumns(h.top-1, h.groups) {
		h.top--
	}
	// In a list with no header, the weekdays stand beside names and not under a title.
	before, fewest := v.starting(h.top-1, from, to), max(2, len(labels)*2/3)+1
	if labels[0].label.HasSlot() && labels[0].label.Weeks != nil {
		fewest = min(fewest, len(labels))
	}
	if v.down == 1 && len(before) >= fewest && commonestKind(before, 0.5) == noLane {
		return header{}, false
	}
	// One day alone makes a grid only with periods under it, or in the column before it.
	endsRow := v.down == 0 && labels[0] == boxes[len(boxes)-1]
	return h, len(labels) > 1 || h.bottom > v.bottom(labels[0]) || endsRow && v.headsPeriods(row, from-1)
}

// headsPeriods reports whether the box at a place says 节次 or 时间, and has a period below it.
func (v view) headsPeriods(row, col int) bool {
	head, below := v.at(row, col), v.at(row+1, col)
	return head != nil && head.label.namesSlots() && below != nil && below.label.slotted()
}

// splitAtRepeats begins a new group wherever a weekday comes again.
func splitAtRepeats(labels []*box) (groups [][]*box) {
	var seen []string
	for i, b := range labels {
		key := b.label.Owner + notation.Ranges(b.label.Days)
		for _, d := range b.label.Dates {
			key += notation.Ranges([]int{d.Month*100 + d.Day})
		}
		if i == 0 || slices.Contains(seen[:len(seen)-1], key) {
			groups, seen = append(groups, nil), nil
		}
		if len(seen) == 0 || seen[len(seen)-1] != key {
			seen = append(seen, key)
		}
		groups[len(groups)-1] = append(groups[len(groups)-1], b)
	}
	return groups
}

// labelsColumns reports whether a row beside the weekdays is more labels, and not the first lessons.
func (v view) labelsColumns(row int, groups [][]*box) bool {
	var boxes []*box
	for _, group := range groups {
		boxes = append(boxes, v.across(row, v.left(group[0]), v.right(group[len(group)-1]))...)
	}
	boxes = slices.DeleteFunc(slices.Compact(boxes), func(b *box) bool { return b.used })
	from := v.left(groups[0][0])
	kind := commonestKind(boxes, 0.6)
	if len(boxes) < 2 || kind == noLane {
		return false
	}
	for _, b := range v.starting(row, 0, from) {
		// A label at the side shows that the row holds lessons.
		governsWeeks := b.label.Weeks != nil && v.bottom(b) > row+1 && kind == weeksLane
		// With no more than one to a day, numbers beside a period are classes, and not periods too.
		governsSlot := (kind != slotLane || b.label.numbered() && len(boxes) <= len(groups[0])) && (b.label.slotted() || b.label.Name != "")
		if v.right(b) <= from && (b.label.Owner != "" || governsWeeks || governsSlot || kind == ownerLane && lexicon.AsPerson(b.plain) >= lexicon.Likely && b.label.field == lexicon.NoRole) {
			return false
		}
	}
	// 自习 and 早读 name periods, but a row of them is lessons.
	return kind != slotLane || 2*(lane{boxes: boxes}).count((*label).slotted) > len(boxes)
}

// gridsUnder reads the grids that share a header, down to row end.
func (v view) gridsUnder(h header, end int) []*Region {
	var regions []*Region
	var shared []lane
	edge := 0
	for i, group := range h.groups {
		from, limit := v.left(group[0]), v.cols()
		if i+1 < len(h.groups) {
			limit = v.left(h.groups[i+1][0])
		}
		top := v.topAxis(h, group, edge, limit)
		if len(top.bands) == 0 {
			continue
		}
		from, to := min(from, top.bands[0].from), top.bands[len(top.bands)-1].to
		g := grid{view: v, columns: top, from: from, to: to, region: &Region{Kind: Grid}}
		lanes := g.sideLanes(h, edge, from, end)
		for _, b := range v.across(h.row, from, to) {
			if b.label.namesSlots() {
				lanes = append(lanes, g.sideLanes(h, v.left(b), v.right(b), end)...)
			}
		}
		edge = to
		// Beyond the last day, only times are labels: anything else is a legend, or belongs to the next grid.
		if i+1 == len(h.groups) {
			after := g.sideLanes(h, to, min(to+3, limit), end)
			// Times with periods of their own are a table of bells, whose rows need not be the grid's.
			if len(lanes) == 0 || !slices.ContainsFunc(after, func(l lane) bool { return !l.timed() && l.count((*label).numbered) > 0 && g.left(l.boxes[0]) > to }) {
				lanes = append(lanes, slices.DeleteFunc(after, func(l lane) bool { return l.kind != slotLane || len(lanes) > 0 && !l.timed() })...)
			}
		} else if after := g.sideLanes(h, to, min(to+1, limit), end); len(lanes) > 0 && !slices.ContainsFunc(lanes, lane.timed) && slices.ContainsFunc(after, lane.timed) {
			lanes, edge = append(lanes, after...), to+1
		}
		if len(lanes) == 0 {
			lanes = shared
		}
		shared = lanes
		g.shareOutTimes(lanes)
		if g.read(h, lanes, end) {
			regions = append(regions, g.region)
		}
	}
	return regions
}

// topAxis reads the header over one group of weekdays, which lies between two columns.
func (v view) topAxis(h header, group []*box, edge, limit int) *axis {
	from, to := v.left(group[0]), v.right(group[len(group)-1])
	// Unmerged weekdays reach as far as the periods under them do.
	for row := h.row + 1; row < h.bottom; row++ {
		subLabel := func(col int) bool {
			b := v.at(row, col)
			return b != nil && v.top(b) > h.row && b.label.laneKind() != noLane && (b.label.laneKind() != fieldLane || col >= to) && v.at(h.row, col) == nil
		}
		for from > edge && subLabel(from-1) {
			from--
		}
		for to < limit && subLabel(to) {
			to++
		}
	}
	if n := len(group); n > 1 && h.bottom == v.bottom(group[0]) {
		pitch := v.left(group[n-1]) - v.left(group[n-2])
		// The last day has the same columns after it as the others: 周一, 周次, 周二, 周次.
		repeats := func(b, before *box) bool {
			return b == nil || before != nil && b.text == before.text && b.label.field != lexicon.NoRole
		}
		for to < min(limit, v.left(group[n-1])+min(pitch, v.left(group[1])-v.left(group[0]))) && repeats(v.at(h.row, to), v.at(h.row, to-pitch)) {
			to++
		}
	}
	var lanes []lane
	for row := h.top; row < h.bottom; row++ {
		l := lane{boxes: v.across(row, from, to)}
		if row == h.row {
			l.boxes = group
		} else {
			l.boxes = slices.DeleteFunc(l.boxes, func(b *box) bool { return v.top(b) <= h.row && v.bottom(b) > h.row && !b.label.isBreak })
		}
		if corner := v.at(row, from-1); corner != nil {
			l.head = corner.label.rest
		}
		if l.kind = commonestKind(l.boxes, 0.4); l.kind != noLane {
			lanes = append(lanes, l)
		}
	}
	top := newAxis(v.turned(), lanes, from, to)
	top.divide(nil)
	return top
}
