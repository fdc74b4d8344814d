package ingest

import "kebiao/ingest/internal/document"

type (
	// A Document is the content of one file in reading order: its Sections, the
	// Format and Encoding found from the bytes, its own Title, the Omissions,
	// and the Pictures of the first pages whose text was recognized.
	Document = document.Document
	// A Section is one sheet of a workbook, with a Name and Blocks. Other formats
	// have a single section with no name.
	Section = document.Section
	// A Block is a Table or a Paragraph: exactly one of the two is set.
	Block = document.Block
	// A Paragraph is Lines outside any table, with its Pos. Heading is its outline
	// level or 0, and Aside marks a page header, a footer, a footnote or a comment.
	Paragraph = document.Paragraph
	// A Table is a grid of Rows by Cols. Its Cells are sorted by row, then column,
	// and never overlap. An empty cell may be left out unless it spans.
	Table = document.Table
	// A Cell is one box of a Table, with Lines, a Comment and a Pos. Row and Col
	// count from 0; RowSpan and ColSpan are at least 1. A cell that was
	// recognized has the Picture of its box.
	Cell = document.Cell
	// A Line is the Runs of one printed line, and the Break that parts it from
	// the line before. It is never blank, but all its runs may be hidden.
	Line = document.Line
	// A Run is Text in one style (Size, Bold, Struck, Hidden), with the Label that
	// markup gives it and, for recognized text, a Confidence.
	Run = document.Run
	// A Break is the kind of boundary between two lines.
	Break = document.Break
	// A Pos is a place in the source: Sheet, Page, Table, Row, Col, Line and Box.
	// Numbers count from 1; 0 means not applicable.
	Pos = document.Pos
	// An Omission is content that a reader had to leave out: its Kind, its Pos and
	// a Detail that names it.
	Omission = document.Omission
	// An OmissionKind is the reason for an Omission.
	OmissionKind = document.OmissionKind
)

// The kinds of Break.
const (
	// Typed is a break that the author made.
	Typed = document.Typed
	// Wrapped is a break that was probably only wrapping.
	Wrapped = document.Wrapped
	// Gap is a stronger boundary: a blank line, a rule, or the start of a card.
	Gap = document.Gap
)

// The kinds of Omission.
const (
	// OmittedPicture is a scanned page, or a picture big enough to hold a table.
	OmittedPicture = document.OmittedPicture
	// OmittedText is text whose characters could not be decoded.
	OmittedText = document.OmittedText
	// OmittedPart is a page, sheet or linked file that is damaged or missing.
	OmittedPart = document.OmittedPart
	// OmittedDiagram is a chart or SmartArt. The Detail is the start of its text.
	OmittedDiagram = document.OmittedDiagram
	// OmittedOverprint is text that lies on top of other text, and may have been read into the wrong cell.
	OmittedOverprint = document.OmittedOverprint
)

// The causes for which a file cannot be read; test for them with [errors.Is].
// A sound file of a kind that is not read gives [errors.ErrUnsupported].
var (
	// ErrEmpty means that the file holds no text.
	ErrEmpty = document.ErrEmpty
	// ErrDamaged means that the file is malformed or cut off.
	ErrDamaged = document.ErrDamaged
	// ErrEncrypted means that the file needs a password.
	ErrEncrypted = document.ErrEncrypted
	// ErrPicture means that the content is a picture or a scan.
	ErrPicture = document.ErrPicture
	// ErrOverprinted means that most cells of a PDF have lines on top of one another.
	ErrOverprinted = document.ErrOverprinted
	// ErrTooLarge means that the file, or what it unpacks to, is over a bound.
	ErrTooLarge = document.ErrTooLarge
	// ErrMissingPart means that the content is in a file that was not supplied.
	ErrMissingPart = document.ErrMissingPart
)

// The sizes of the largest file, and of the largest text file, that [Read] accepts.
const (
	MaxFileBytes = document.MaxFileBytes
	MaxTextBytes = document.MaxTextBytes
)
