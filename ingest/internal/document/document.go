// Package document is the model that every reader fills: tables and text with
// their places in the source. Package ingest publishes these types.
package document

import (
	"image"
	"strings"
)

// A Document is the content of one file, in reading order.
type Document struct {
	// Format is the kind of file found from the bytes: pdf, xlsx, xls,
	// sheetxml, docx, doc, html, mhtml, csv, markdown, text or picture.
	Format string
	// Encoding is the character set of a text-based file, such as GB18030.
	Encoding string
	// Title is what the file calls itself outside its content, such as a web
	// page's title.
	Title    string
	Sections []Section
	// Omissions lists the content that the reader met and could not read.
	Omissions []Omission
	// Pictures holds, by number, the first pages whose text was recognized.
	// They are upright and straightened, so that each Box lies on its text.
	Pictures map[int]image.Image
}

// KeepPicture enters the picture of a page, if there is one.
func KeepPicture(d *Document, page int, picture *image.RGBA) {
	if picture == nil {
		return
	}
	if d.Pictures == nil {
		d.Pictures = map[int]image.Image{}
	}
	d.Pictures[page] = picture
}

// A Section is one sheet of a workbook. Other formats have a single section
// with no name.
type Section struct {
	Name   string
	Blocks []Block
}

// A Block is a table or a paragraph: exactly one of the two is set.
type Block struct {
	Table     *Table
	Paragraph *Paragraph
}

// A Paragraph is text outside any table.
type Paragraph struct {
	Lines []Line
	// Heading is the outline level, from 1, or 0 for body text.
	Heading int
	// Aside marks a page header, a footer, a footnote or a comment.
	Aside bool
	Pos   Pos
}

// A Table is a grid whose cells may span rows and columns. A table that runs
// over several pages is one Table.
type Table struct {
	Rows, Cols int
	// Cells are sorted by row, then column, and never overlap. An empty cell
	// may be left out unless it spans.
	Cells []Cell
}

// A Cell is one box of a Table.
type Cell struct {
	// Row and Col count from 0. The spans are at least 1.
	Row, Col, RowSpan, ColSpan int
	Lines                      []Line
	// Comment is a remark attached to the cell, such as a spreadsheet comment.
	Comment string
	Pos     Pos
	// Picture shows the cell, if its text was recognized from one.
	Picture image.Image
}

// A Line is one printed line of a cell or a paragraph. It is never blank: a
// blank line shows as a Gap before the next one.
type Line struct {
	Runs []Run
	// Break says what parts this line from the one before. On a paragraph's
	// first line, a Gap parts it from the block before.
	Break Break
}

// A Break is the kind of boundary between two lines.
type Break uint8

// The kinds of Break.
const (
	// Typed is a break that the author made.
	Typed Break = iota
	// Wrapped is a break that was probably only wrapping: the line before was
	// full. Only readers that work from positions report it.
	Wrapped
	// Gap is a stronger boundary: a blank line, a rule, or the start of another
	// box (a card, a nested table) inside the cell.
	Gap
)

// A Run is a stretch of a line in one style. A web page also starts a new run
// at each element, since an element usually holds one field.
type Run struct {
	Text string
	// Label is the name that markup gives the text, such as a title attribute.
	Label string
	// Size is the font size in points, or 0 if unknown.
	Size float64
	// Confidence is how sure a recognizer is of the text, up to 1. It is 0
	// for text that was not recognized but stored.
	Confidence float64
	Bold       bool
	Struck     bool
	// Hidden marks text that is in the file but not shown, such as a tooltip.
	Hidden bool
}

// A Pos is a place in the source. Numbers count from 1; 0 means not applicable.
type Pos struct {
	Sheet    string
	Page     int
	Table    int
	Row, Col int
	// Line is the line of a text file.
	Line int
	// Box is left, top, right and bottom as fractions of the upright page, or
	// all zero.
	Box [4]float64
}

// An Omission is content that a reader had to leave out.
type Omission struct {
	Kind OmissionKind
	Pos  Pos
	// Detail names the content, such as the file that a frame points to.
	Detail string
}

// An OmissionKind is the reason for an Omission.
type OmissionKind uint8

// The kinds of Omission.
const (
	// OmittedPicture is a scanned page, or a picture big enough to hold a table.
	OmittedPicture OmissionKind = iota + 1
	// OmittedText is text whose characters could not be decoded.
	OmittedText
	// OmittedPart is a page, sheet or linked file that is damaged or missing.
	OmittedPart
	// OmittedDiagram is a chart or SmartArt. The Detail is the start of its text.
	OmittedDiagram
	// OmittedOverprint is text that lies on top of other text, and may have been read into the wrong cell.
	OmittedOverprint
)

// Text returns the visible text of the line.
func (l Line) Text() string {
	var b strings.Builder
	for _, r := range l.Runs {
		if !r.Hidden {
			b.WriteString(r.Text)
		}
	}
	return b.String()
}

// Text returns the visible text of the cell, a line for each Line.
func (c Cell) Text() string { return joinLines(c.Lines) }

// Text returns the visible text of the paragraph, a line for each Line.
func (p Paragraph) Text() string { return joinLines(p.Lines) }

func joinLines(lines []Line) string {
	texts := make([]string, 0, len(lines))
	for _, l := range lines {
		if text := l.Text(); text != "" {
			texts = append(texts, text)
		}
	}
	return strings.Join(texts, "\n")
}
