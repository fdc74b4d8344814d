package rotation

import (
	"cmp"
	"maps"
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
	within *ingest.Table
	// chapter counts the sheets and the titles of rotations so far.
	chapter int
	// legends are by chapter, and legendRows the tables that they come from.
	legends    map[int]legend
	legendRows []outline.Matrix
}

// Read finds the rotations among a document's items, and marks their text as taken. names are what the document is called.
func Read(items []outline.Item, names []string) []*Table {
	f := &finder{names: names, legends: map[int]legend{}}
	chapters := make([]int, len(items))
	for i, it := range items {
		if i > 0 && it.Sheet != items[i-1].Sheet {
			f.lines, f.chapter = nil, f.chapter+1
		}
		if it.Line != nil {
			f.readLine(it)
		} else {
			f.readBands(it)
		}
		chapters[i] = f.chapter
	}
	if f.tables == nil {
		return nil
	}
	for _, m := range f.legendRows {
		m.Take()
	}
	// Numbered remarks look like a legend, so tables are asked before lines. Two rotations
	// may use the same codes, so the legend beside another is the last to be asked.
	tablesApart := f.legendOfChapters(false)
	for _, t := range f.tables {
		f.legendOf(t.chapter).complete(tablesApart)
	}
	for i, it := range items {
		if it.Line != nil && !it.Line.Taken {
			it.Line.Taken = f.legendOf(chapters[i]).readLine(it.Line.Printed)
		}
	}
	apart, besideOthers := f.legendOfChapters(false), f.legendOfChapters(true)
	for _, t := range f.tables {
		t.spellOut(f.legends[t.chapter], apart, besideOthers)
		t.nameCourse()
	}
	return f.tables
}

func (f *finder) legendOf(chapter int) legend {
	if f.legends[chapter] == nil {
		f.legends[chapter] = legend{}
	}
	return f.legends[chapter]
}

// legendOfChapters joins the legends of the chapters that have a rotation, or of those that have none.
func (f *finder) legendOfChapters(withRotation bool) legend {
	hasRotation, joined := map[int]bool{}, legend{}
	for _, t := range f.tables {
		hasRotation[t.chapter] = true
	}
	for _, chapter := range slices.Sorted(maps.Keys(f.legends)) {
		if hasRotation[chapter] == withRotation {
			joined.complete(f.legends[chapter])
		}
	}
	return joined
}

func (f *finder) readLine(it outline.Item) {
	if slices.ContainsFunc(f.lines, func(line *outline.Text) bool { return isLabTitle(line.Printed) }) {
		if f.prose == nil {
			f.prose = &proseReader{Table: f.newTable(it.Line.Pos, f.lines, it.Sheet)}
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
		f.prose, f.rows, f.chapter = nil, nil, f.chapter+1
	}
}

// readBands parts a rotation from a legend that follows it with no gap.
func (f *finder) readBands(it outline.Item) {
	// The first rows may be the rotation's own header.
	for at := 2; at < len(it.Band)-1; at++ {
		if isLegendHeader(it.Band[at]) {
			above := it
			above.Band, it.Band = it.Band[:at], it.Band[at:]
			f.readBand(above)
			break
		}
	}
	f.readBand(it)
}

// readBand reads rows as a rotation, as a legend, or as the rest of the rotation above an empty row or a holiday.
func (f *finder) readBand(it outline.Item) {
	lines := f.lines
	f.lines = nil
	alone := f.newTable(outline.Distinct(it.Band[0])[0].Pos, lines, it.Sheet)
	isRotation, goesOn := alone.read(it.Band), f.rows != nil && len(f.rows[0]) == len(it.Band[0]) && (f.table != nil || len(f.rows) == 1 && it.Table == f.within)
	if !isRotation && f.legendOf(f.chapter).readTable(it.Band) && len(it.Band) > 1 {
		f.legendRows, f.rows, f.table = append(f.legendRows, it.Band), nil, nil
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

func (f *finder) newTable(pos ingest.Pos, above []*outline.Text, sheet string) *Table {
	t := &Table{Pos: pos, chapter: f.chapter}
	for _, line := range slices.Backward(above) {
		t.Titles = append(t.Titles, line.Printed)
	}
	t.Titles = slices.Concat(t.Titles, []string{sheet}, f.names)
	return t
}

// takeTitles takes the lines that would otherwise be read as a lesson.
func takeTitles(lines []*outline.Text) {
	for _, line := range lines {
		line.Taken = line.Taken || isRotationTitle(line.Printed) || strings.HasPrefix(line.Printed, "上课时间")
	}
}
