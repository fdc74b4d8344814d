package export

import (
	"fmt"
	"slices"
	"strings"

	"kebiao/export/internal/typeset"
	"kebiao/schedule"
)

// A printout is what PDF and Word put on paper.
type printout struct {
	title, facts string
	grid         typeset.Table
	// appendix holds what a grid cannot show.
	appendix []passage
	// listing is set where there is no grid to show.
	listing bool
}

// A passage is a table, or else lines, under the table's title.
type passage struct {
	table
	lines []string
}

func newPrintout(s *schedule.Schedule) printout {
	t := newTimetable(s)
	p := printout{title: t.Title, facts: strings.Join(t.Facts, "　"), grid: drawnGrid(termGrid(s)), listing: t.Listing}
	p.appendix = passagesOf(slices.Concat(t.Extras, switchTables(s.Bells))...)
	numbered := t.Doubts
	for i, doubt := range numbered {
		numbered[i] = fmt.Sprintf("%d. %s", i+1, doubt)
	}
	for _, remarks := range []passage{{table{Title: "备注"}, slices.Concat(t.Notes, courseNotes(s))}, {table{Title: toConfirm}, numbered}} {
		if len(remarks.lines) > 0 {
			p.appendix = append(p.appendix, remarks)
		}
	}
	return p
}

// courseNotes gives the remarks on single lessons, for which a cell has no room.
func courseNotes(s *schedule.Schedule) (notes []string) {
	for _, m := range inWeekOrder(s) {
		if note := m.Name + "：" + m.Note; m.Note != "" && !slices.Contains(notes, note) {
			notes = append(notes, note)
		}
	}
	return notes
}

func passagesOf(tables ...table) (passages []passage) {
	for _, t := range tables {
		passages = append(passages, passage{table: t})
	}
	return passages
}

func switchTables(b schedule.Bells) []table {
	return slices.DeleteFunc(bellTables(b), func(t table) bool { return t.Title == "" })
}

// The sizes of the text around the grid, and the room between the parts.
const (
	titleSize, factsSize, appendixSize = 18, 9.5, 8.5
	passageGap                         = 8
)

func paragraphBlock(m typeset.Measure, p typeset.Paragraph, size, width, above float64) typeset.Block {
	return typeset.Block{Above: above, Paragraph: m.Set(p, size, width)}
}

func (p printout) heading(m typeset.Measure, width float64) []typeset.Block {
	blocks := []typeset.Block{paragraphBlock(m, bold(centred(p.title, 1, typeset.TextInk)), titleSize, width, 0)}
	if p.facts != "" {
		blocks = append(blocks, paragraphBlock(m, centred(p.facts, 1, typeset.FaintInk), factsSize, width, 2))
	}
	for i := range blocks {
		blocks[i].Heads = true
	}
	return blocks
}

func passageBlocks(m typeset.Measure, passages []passage, width float64) []typeset.Block {
	return sizedPassages(m, passages, appendixSize, width)
}

func sizedPassages(m typeset.Measure, passages []passage, size, width float64) (blocks []typeset.Block) {
	plain := func(text string) typeset.Paragraph {
		return typeset.Paragraph{Text: text, Scale: 1, Ink: typeset.TextInk}
	}
	for _, p := range passages {
		if p.Title != "" {
			heading := paragraphBlock(m, bold(plain(p.Title)), size+1, width, passageGap)
			heading.Heads = true
			blocks = append(blocks, heading)
		}
		if len(p.Rows) > 0 {
			list := m.SetTable(m.List(p.Head, p.Rows), size, width)
			blocks = append(blocks, typeset.Block{Above: 3, Table: &list})
		}
		for _, line := range p.lines {
			blocks = append(blocks, paragraphBlock(m, plain(line), size, width, 1))
		}
	}
	return blocks
}

// fittedGrid fills a page with the grid. It leaves room for the appendix, unless that would cost legibility.
func fittedGrid(m typeset.Measure, grid typeset.Table, width, height, appendixHeight float64) (set typeset.SetTable, fits bool) {
	set, fits = m.Fit(grid, width, height)
	if appendixHeight > 0 {
		if shared, ok := m.Fit(grid, width, height-appendixHeight); ok && shared.Size >= min(typeset.Legible, set.Size-1) {
			set, height = shared, height-appendixHeight
		}
	}
	set.Stretch(height)
	return set, fits
}

// a4 lies on its long side.
var a4 = typeset.Paper{Width: 841.89, Height: 595.28, Margin: 28}

// A printLayout is a printout set for one way up of the paper.
type printLayout struct {
	paper  typeset.Paper
	blocks []typeset.Block
	grid   typeset.SetTable
	// fits is set if the grid takes one page.
	fits bool
}

func (p printout) layOn(m typeset.Measure, paper typeset.Paper) printLayout {
	room, l := paper.Room(), printLayout{paper: paper}
	heading, appendix := p.heading(m, room.Width), passageBlocks(m, p.appendix, room.Width)
	l.grid, l.fits = fittedGrid(m, p.grid, room.Width, room.Height-typeset.Height(heading)-passageGap, typeset.Height(appendix))
	l.blocks = slices.Concat(heading, []typeset.Block{{Above: passageGap, Table: &l.grid}}, appendix)
	return l
}

// layOut turns the paper upright only where that makes a crowded grid easier to read.
func (p printout) layOut(m typeset.Measure) printLayout {
	if p.listing {
		return p.layOutListing(m)
	}
	wide := p.layOn(m, a4)
	if wide.fits && wide.grid.Size >= typeset.Legible {
		return wide
	}
	if upright := p.layOn(m, a4.Turned()); !wide.fits || upright.grid.Size > wide.grid.Size {
		return upright
	}
	return wide
}
