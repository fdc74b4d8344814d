package rotation

import (
	"cmp"
	"slices"
	"strings"

	"kebiao/ingest"
	"kebiao/normalize/internal/outline"
)

// A finder goes through a document's items.
type finder struct {
	names  []string
	tables []*Table
	// lines are the last few since the band before.
	lines []*outline.Text
	prose *proseReader
	// rows are those of the last band, with any that it goes on from, and table is the rotation in them, if any.
	rows  outline.Matrix
	table *Table
	// pending has the titles of rows that may yet turn out to be a header.
	pending *Table
	// within is the table of the document that rows lie in.
	within  *ingest.Table
	legend  legend
	legends []outline.Matrix
}

// Read finds the rotations among a document's items, and marks their text as taken. names are what the document is called.
func Read(items []outline.Item, names []string) []*Table {
	f := &finder{names: names, legend: legend{}}
	for i, it := range items {
		if i > 0 && it.Sheet != items[i-1].Sheet {
			f.lines = nil
		}
		if it.Line != nil {
			f.readLine(it)
		} else {
			f.readBand(it)
		}
	}
	if f.tables == nil {
		return nil
	}
	for _, it := range items {
		if it.Line != nil && !it.Line.Taken && f.legend.readLine(it.Line.Printed) {
			it.Line.Taken = true
		}
	}
	for _, m := range f.legends {
		m.Take()
	}
	for _, t := range f.tables {
		f.legend.explain(t)
	}
	return f.tables
}

func (f *finder) readLine(it outline.Item) {
	if slices.ContainsFunc(f.lines, func(line *outline.Text) bool { return isLabTitle(line.Printed) }) {
		if f.prose == nil {
			f.prose = &proseReader{Table: &Table{Pos: it.Line.Pos, Titles: titlesAbove(f.lines, it.Sheet, f.names)}}
		}
		if first := f.prose.Turns == nil; f.prose.readLine(it.Line) {
			if first && f.prose.Turns != nil {
				f.tables = append(f.tables, f.prose.Table)
				takeTitles(f.lines)
			}
			return
		}
	}
	if f.lines = append(f.lines[max(len(f.lines)-3, 0):], it.Line); isLabTitle(it.Line.Printed) {
		f.prose, f.rows = nil, nil
	}
}

// readBand reads rows as a rotation, as a legend, or as the rest of the rotation above an empty row or a holiday.
func (f *finder) readBand(it outline.Item) {
	lines := f.lines
	f.lines = nil
	alone := &Table{Pos: outline.Distinct(it.Band[0])[0].Pos, Titles: titlesAbove(lines, it.Sheet, f.names)}
	isRotation, goesOn := alone.read(it.Band), f.rows != nil && len(f.rows[0]) == len(it.Band[0]) && (f.table != nil || len(f.rows) == 1 && it.Table == f.within)
	if !isRotation && f.legend.readTable(it.Band) && len(it.Band) > 1 {
		f.legends, f.rows, f.table = append(f.legends, it.Band), nil, nil
		return
	}
	if goesOn {
		above := cmp.Or(f.table, f.pending)
		joined, rows := *above, slices.Concat(f.rows, it.Band)
		if joined.read(rows) && (len(joined.Unread) == len(above.Unread) && len(joined.Turns) > len(above.Turns) || !isRotation && it.Table == f.within && lines == nil) {
			if *above, f.rows = joined, rows; f.table == nil {
				f.table, f.tables = above, append(f.tables, above)
			}
			rows.Take()
			return
		}
	}
	// A table that goes on below has no title of its own.
	if f.table != nil && lines == nil && it.Sheet == f.table.Pos.Sheet {
		alone.Titles = f.table.Titles
	}
	if f.rows, f.within, f.table, f.pending = it.Band, it.Table, nil, alone; isRotation {
		f.table, f.tables = alone, append(f.tables, alone)
		it.Band.Take()
		takeTitles(lines)
	}
}

func titlesAbove(lines []*outline.Text, sheet string, names []string) (titles []string) {
	for _, line := range slices.Backward(lines) {
		titles = append(titles, line.Printed)
	}
	return slices.Concat(titles, []string{sheet}, names)
}

// takeTitles takes the lines that would otherwise be read as a lesson.
func takeTitles(lines []*outline.Text) {
	for _, line := range lines {
		line.Taken = line.Taken || isRotationTitle(line.Printed) || strings.HasPrefix(line.Printed, "上课时间")
	}
}
