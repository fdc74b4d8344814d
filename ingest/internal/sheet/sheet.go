// Package sheet builds a document from what a spreadsheet reader finds, so
// that every spreadsheet format gives the same result.
package sheet

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"kebiao/ingest/internal/content"
	"kebiao/ingest/internal/document"
	"kebiao/ingest/internal/numfmt"
)

// The size of the largest worksheet.
const (
	MaxRows = 1 << 20
	MaxCols = 1 << 14
)

// maxSteps allows a thousand merges across the whole width of a sheet.
const maxSteps = 20_000_000

// A Book collects the visible sheets of a workbook. The first fault sticks:
// after it the sheets take nothing more, and Err and Document report it.
type Book struct {
	// From1904 is set if day 0 is 1 January 1904.
	From1904 bool
	// Look, if set, returns the content of a picture, or nothing if it cannot be read.
	Look   func(name string) ([]document.Block, error)
	sheets []*Sheet
	budget content.Budget
	err    error
	// steps counts the rows and columns visited on behalf of ranges.
	steps int
}

// A Ref is the place of a cell, counted from 0.
type Ref struct{ Row, Col int }

func (r Ref) valid() bool { return r.Row >= 0 && r.Row < MaxRows && r.Col >= 0 && r.Col < MaxCols }

func (r Ref) compare(o Ref) int { return cmp.Or(cmp.Compare(r.Row, o.Row), cmp.Compare(r.Col, o.Col)) }

// A Style is what a cell's format means to the reader.
type Style struct {
	Font   content.Font
	Format numfmt.Format
	// Across centres text over the empty cells to its right that have it too,
	// which looks the same as a merge.
	Across bool
}

// A Sheet collects the content of one worksheet.
type Sheet struct {
	Rows, Cols     Axis
	hideZeros      bool
	book           *Book
	name           string
	cells          map[Ref]*cell
	across         *cell // the last cell that is centred across others
	header, footer []document.Block
	boxes          []document.Block
	omissions      []document.Omission
	hasPicture     bool
	// pictured is the content of the pictures that were read.
	pictured []document.Block
}

type cell struct {
	first, last Ref
	lines       []document.Line
	comments    []string
	zero        bool
}

// AddSheet starts the next sheet.
func (b *Book) AddSheet(name string) *Sheet {
	s := &Sheet{book: b, name: name, cells: map[Ref]*cell{}, Rows: Axis{usual: 15}, Cols: Axis{usual: 54}}
	b.sheets = append(b.sheets, s)
	b.fail(document.Limit(len(b.sheets), document.MaxSheets, "sheets"))
	return s
}

func (b *Book) fail(err error) {
	if b.err == nil {
		b.err = err
	}
}

// Err returns the first fault.
func (b *Book) Err() error { return b.err }

func (b *Book) spend(runs ...document.Run) bool {
	b.fail(b.budget.Spend(runs...))
	return b.err == nil
}

func (b *Book) step(n int) bool {
	b.steps += n
	b.fail(document.Limit(b.steps, maxSteps, "columns in merged ranges"))
	return b.err == nil
}

// Document returns the sheets as a document of the named format.
func (b *Book) Document(format string) (*document.Document, error) {
	d := &document.Document{Format: format}
	hasPicture := false
	for _, s := range b.sheets {
		d.Sections = append(d.Sections, s.section())
		d.Omissions = append(d.Omissions, s.omissions...)
		hasPicture = hasPicture || s.hasPicture
	}
	if b.err != nil {
		return nil, b.err
	}
	return content.Finish(d, hasPicture)
}

func (s *Sheet) pos(at Ref) document.Pos {
	return document.Pos{Sheet: s.name, Row: at.Row + 1, Col: at.Col + 1}
}

// cell returns the cell at a place, making it if need be, or nil on a fault.
func (s *Sheet) cell(at Ref, text ...document.Run) *cell {
	if !at.valid() {
		s.book.fail(fmt.Errorf("%w: sheet %s has a cell outside the grid", document.ErrDamaged, s.name))
	}
	if !s.book.spend(text...) {
		return nil
	}
	if s.cells[at] == nil {
		s.cells[at] = &cell{first: at, last: at}
	}
	return s.cells[at]
}

// Text sets a cell to styled text.
func (s *Sheet) Text(at Ref, style Style, runs ...document.Run) {
	if !slices.ContainsFunc(runs, func(r document.Run) bool { return strings.TrimSpace(r.Text) != "" }) {
		if c := s.cells[at]; c != nil {
			c.lines = nil
		}
		s.Blank(at, style)
		return
	}
	if text := strings.TrimPrefix(runs[0].Text, "=_xlfn."); strings.HasPrefix(strings.TrimPrefix(text, "="), `DISPIMG("`) {
		// WPS stores this formula as the value of a cell that shows a picture.
		// Such a picture is enlarged on a click, so its size says nothing.
		s.Picture(at, math.Inf(1), math.Inf(1), strings.Split(text, `"`)[1])
		return
	}
	if before, after := style.Format.Affixes(); before+after != "" {
		runs = slices.Concat([]document.Run{style.Font.Run(before)}, runs, []document.Run{style.Font.Run(after)})
	}
	if c := s.cell(at, runs...); c != nil {
		c.lines, c.zero = content.Lines(runs), false
		if style.Across {
			s.across = c
		}
	}
}

// Number sets a cell to a number, a date or a time.
func (s *Sheet) Number(at Ref, style Style, v float64) {
	text := style.Format.Number(v, s.book.From1904)
	style.Format = numfmt.Format{}
	s.Text(at, style, style.Font.Run(text))
	if c := s.cells[at]; c != nil {
		c.zero = v == 0
	}
}

// HideZeros makes the sheet show nothing for a value of 0, which is what a
// formula gives when it copies an empty cell.
func (s *Sheet) HideZeros() { s.hideZeros = true }

// Bool sets a cell to TRUE or FALSE.
func (s *Sheet) Bool(at Ref, style Style, v bool) {
	s.Text(at, style, style.Font.Run(strings.ToUpper(fmt.Sprint(v))))
}

// Blank notes a cell that has a style and no value.
func (s *Sheet) Blank(at Ref, style Style) {
	if c := s.across; style.Across && c != nil && at.valid() && at == (Ref{c.last.Row, c.last.Col + 1}) {
		c.last = at
	}
}

// Merge joins the cells between two corners.
func (s *Sheet) Merge(a, b Ref) {
	first := Ref{min(a.Row, b.Row), min(a.Col, b.Col)}
	last := Ref{min(max(a.Row, b.Row), MaxRows-1), min(max(a.Col, b.Col), MaxCols-1)}
	if !first.valid() || first == last {
		return
	}
	if c := s.cell(first); c != nil && last.compare(c.last) > 0 {
		c.last = last
	}
}

// Comment attaches a remark to a cell.
func (s *Sheet) Comment(at Ref, runs ...document.Run) {
	if text := content.Plain(runs); text != "" && at.valid() {
		if c := s.cell(at, runs...); c != nil {
			c.comments = append(c.comments, text)
		}
	}
}

// TextBox adds the text of a shape whose top left corner lies in a cell.
func (s *Sheet) TextBox(at Ref, runs ...document.Run) {
	if !s.book.spend(runs...) {
		return
	}
	if lines := content.Lines(runs); len(lines) > 0 {
		s.boxes = append(s.boxes, document.Block{Paragraph: &document.Paragraph{Lines: lines, Pos: s.pos(at)}})
	}
}

// Picture adds a picture, with its size in points and the name that the book's Look knows it by.
func (s *Sheet) Picture(at Ref, width, height float64, name string) {
	s.hasPicture = true
	if !content.BigPicture(width, height) || !s.book.spend() {
		return
	}
	if s.book.Look != nil {
		blocks, err := s.book.Look(name)
		if s.book.fail(err); blocks != nil {
			s.pictured = append(s.pictured, blocks...)
			return
		}
	}
	s.omissions = append(s.omissions, document.Omission{Kind: document.OmittedPicture, Pos: s.pos(at)})
}

// Diagram notes a chart or SmartArt, with what is known of its text.
func (s *Sheet) Diagram(at Ref, text string) {
	if s.book.spend(document.Run{Text: text}) {
		s.omissions = append(s.omissions, document.Omission{Kind: document.OmittedDiagram, Pos: s.pos(at), Detail: text})
	}
}

// Missing notes a part of the sheet that could not be read.
func (s *Sheet) Missing(detail string) {
	s.omissions = append(s.omissions, document.Omission{Kind: document.OmittedPart, Pos: document.Pos{Sheet: s.name}, Detail: detail})
}

// Uncalculated notes a formula whose result was not saved with it.
func (s *Sheet) Uncalculated(at Ref, formula string) {
	if s.book.spend(document.Run{Text: formula}) {
		s.omissions = append(s.omissions, document.Omission{Kind: document.OmittedText, Pos: s.pos(at), Detail: "=" + formula})
	}
}

// Extent returns the distance in points between the top left corners of two cells.
func (s *Sheet) Extent(from, to Ref) (width, height float64) {
	if !s.book.step(len(s.Cols.ranges) + len(s.Rows.ranges)) {
		return 0, 0
	}
	return s.Cols.length(from.Col, to.Col), s.Rows.length(from.Row, to.Row)
}

// section puts the table among the paragraphs: a text box that starts no
// lower than the first text is probably a title, and comes before it.
func (s *Sheet) section() document.Section {
	slices.SortStableFunc(s.boxes, func(a, b document.Block) int {
		p, q := a.Paragraph.Pos, b.Paragraph.Pos
		return Ref{p.Row, p.Col}.compare(Ref{q.Row, q.Col})
	})
	blocks := s.boxes
	if table := s.table(); table != nil {
		above := 0
		for above < len(blocks) && blocks[above].Paragraph.Pos.Row <= table.Cells[0].Pos.Row {
			above++
		}
		blocks = slices.Insert(blocks, above, document.Block{Table: table})
	}
	return document.Section{Name: s.name, Blocks: slices.Concat(s.header, blocks, s.pictured, s.footer)}
}
