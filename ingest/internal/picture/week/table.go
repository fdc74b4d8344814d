package week

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"kebiao/ingest/internal/layout"
	"kebiao/ingest/internal/picture/lines"
	"kebiao/internal/notation"
)

// Table returns the week as a table, and takes its text and the menus beside
// it. It reports false if there is no week, or if rules show its cells, since
// they also show what is merged.
func (f *Frame) Table() (layout.Table, bool) {
	if len(f.labels) < 2 || f.daysRuled() && f.labelsRuled() {
		return layout.Table{}, false
	}
	f.findBanners()
	groups := f.labelGroups()
	f.findRows(groups)
	left, right := min(boxOf(slices.Concat(groups...)).Left, f.xs[0]-1), f.xs[len(f.days)]
	var body []*lines.Line
	for _, l := range f.text {
		if l.CenterX() > f.xs[0] && l.Left < right-f.em/2 && l.CenterY() > f.head.Bottom {
			body = append(body, l)
		}
	}
	cards := f.cardsInRows(f.findCards(body), &groups)
	b := builder{Frame: f, lanes: make([][][]bool, len(f.days)), taken: map[*lines.Line]bool{}}
	table := b.build(left, groups, cards)
	bottom := f.ys[len(f.ys)-1]
	f.drop(func(l *lines.Line) bool {
		return b.taken[l] || l.Bottom > f.head.Top && l.Top < bottom || isIcon(l)
	})
	return table, true
}

// isIcon reports whether a line outside the week is more likely a button than a character of a spaced-out title.
func isIcon(l *lines.Line) bool {
	return len(l.Chars) == 1 && (l.Confidence() < 0.9 || !notation.IsHan(l.Chars[0].Rune) || strings.ContainsRune("三十口目门回品", l.Chars[0].Rune))
}

// cardsInRows leaves out what lies below the week, and adds the rows that cards
// reach into although the picture ends before their numbers.
func (f *Frame) cardsInRows(cards []*card, groups *[][]*lines.Line) []*card {
	var kept []*card
	bounded := 0
	for _, c := range cards {
		last, bottom, pitch := f.labels[len(f.labels)-1], f.ys[len(f.labels)], f.rowPitch()
		follows := c.bounded && c.Top < bottom+0.2*pitch && c.Width() < 1.2*f.dayPitch() && c.Width() > 0.7*f.dayPitch() && len(c.text) > 1
		if c.text[0].CenterY() > bottom && !follows {
			continue
		}
		if follows && last.number > 0 && c.Bottom > bottom+0.3*pitch {
			added := &lines.Line{Box: last.Box, Size: last.Size}
			added.Top, added.Bottom = last.Top+pitch, last.Bottom+pitch
			added.Rewrite(strconv.Itoa(last.number+1), inferred)
			f.labels, f.ys, *groups = append(f.labels, label{added, last.number + 1}), append(f.ys, bottom+pitch), append(*groups, []*lines.Line{added})
		}
		if kept = append(kept, c); c.bounded {
			bounded++
		}
	}
	for _, c := range kept {
		if f.isUnsure(c, 2*bounded > len(kept)) {
			c.text[0].Doubt()
		}
	}
	return kept
}

// isUnsure reports whether a card's periods are a guess: it has no edges where
// others do, it ends in the middle of a row, or the picture cuts it off.
func (f *Frame) isUnsure(c *card, othersBounded bool) bool {
	if !c.bounded {
		return othersBounded
	}
	first, count := covered(f.ys, c.Top, c.Bottom)
	within := count == 1 && c.Top > f.ys[first]-f.em && c.Bottom < f.ys[first+1]+f.em
	return !within && max(f.misfit(c.Top), f.misfit(c.Bottom)) > 0.35 || c.Bottom > float64(f.planes[0].H)-2
}

// covered returns the rows or columns of which a range covers half, or else the one around its middle.
func covered(boundaries []float64, from, to float64) (first, count int) {
	for i := range len(boundaries) - 1 {
		if min(to, boundaries[i+1])-max(from, boundaries[i]) > (boundaries[i+1]-boundaries[i])/2 {
			if count++; count == 1 {
				first = i
			}
		}
	}
	if count == 0 {
		return layout.Track(boundaries, (from+to)/2), 1
	}
	return first, count
}

// A builder makes the table. A day gets a column for each lane, and a new lane
// whenever a card finds its rows taken in the others.
type builder struct {
	*Frame
	lanes [][][]bool
	taken map[*lines.Line]bool
}

func (b *builder) build(left float64, groups [][]*lines.Line, cards []*card) layout.Table {
	t := layout.Table{Xs: []float64{left}, Ys: append([]float64{b.head.Top}, b.ys...)}
	for row, group := range groups {
		t.Cells = append(t.Cells, b.cell(row+1, 1, layout.Box{Left: left - 2*b.em, Top: b.ys[row], Right: b.xs[0] + 2*b.em, Bottom: b.ys[row+1]}, group))
	}
	evenOut(cards, b.em)
	for i := range b.days {
		start := len(t.Xs)
		for _, c := range cards {
			if layout.Track(b.xs, c.CenterX()) == i {
				first, count := b.rowsOf(c)
				cell := b.cell(first+1, count, c.Box, c.text)
				cell.Col = start + b.lane(i, first, count)
				t.Cells = append(t.Cells, cell)
			}
		}
		box := layout.Box{Left: b.xs[i], Top: b.head.Top, Right: b.xs[i+1], Bottom: b.head.Bottom}
		heading := b.cell(0, 1, box, slices.DeleteFunc(slices.Clone(b.text), func(l *lines.Line) bool {
			return !box.Contains(l.CenterX(), l.CenterY()) || l.Right < b.days[i].Left && !strings.ContainsAny(l.Text(), "0123456789")
		}))
		heading.Col, heading.ColSpan = start, max(len(b.lanes[i]), 1)
		t.Cells = append(t.Cells, heading)
		for lane := range heading.ColSpan {
			t.Xs = append(t.Xs, box.Left+box.Width()*float64(lane)/float64(heading.ColSpan))
		}
	}
	t.Xs = append(t.Xs, b.xs[len(b.days)])
	return t
}

func (b *builder) rowsOf(c *card) (first, count int) {
	if c.bounded {
		return covered(b.ys, c.Top, c.Bottom)
	}
	first = layout.Track(b.ys, c.text[0].CenterY())
	return first, layout.Track(b.ys, c.text[len(c.text)-1].CenterY()) - first + 1
}

// lane takes some rows in the first lane of a day that has them free.
func (b *builder) lane(day, first, count int) int {
	lane := slices.IndexFunc(b.lanes[day], func(rows []bool) bool { return !slices.Contains(rows[first:first+count], true) })
	if lane < 0 {
		lane, b.lanes[day] = len(b.lanes[day]), append(b.lanes[day], make([]bool, len(b.labels)))
	}
	for row := range count {
		b.lanes[day][lane][first+row] = true
	}
	return lane
}

func (b *builder) cell(row, rowSpan int, box layout.Box, text []*lines.Line) layout.Cell {
	for _, l := range text {
		b.taken[l] = true
	}
	return layout.Cell{Row: row, RowSpan: rowSpan, ColSpan: 1, Box: box, Glyphs: lines.Glyphs(text, b.em)}
}

// evenOut gives one width to the cards that differ by only a pixel or two, so
// that the longest line of any shows how much fits in all.
func evenOut(cards []*card, em float64) {
	var widths []float64
	for _, c := range cards {
		widths = append(widths, c.Width())
	}
	usual := math.Round(layout.Median(widths))
	for _, c := range cards {
		if middle := c.CenterX(); math.Abs(c.Width()-usual) < 0.4*em {
			c.Left, c.Right = middle-usual/2, middle+usual/2
		}
	}
}
