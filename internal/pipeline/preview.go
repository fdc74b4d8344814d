package pipeline

import (
	"bytes"
	"image/jpeg"
	"maps"
	"slices"

	"kebiao/ingest"
	"kebiao/schedule"
)

// A Preview is what an input looked like, to be shown beside what was read from it.
type Preview struct {
	// Blocks are its paragraphs and tables, in reading order.
	Blocks []PreviewBlock `json:"blocks"`
	// Cut is set if the input goes on beyond them.
	Cut      bool             `json:"cut"`
	Pictures []PreviewPicture `json:"pictures"`
	// PDF is the input itself if it is one, for [DrawPage].
	PDF []byte `json:"pdf,omitempty"`
}

// A PreviewBlock is a table, or with no Cols a paragraph, whose cells are then its lines.
type PreviewBlock struct {
	Sheet string        `json:"sheet"`
	Cols  int           `json:"cols"`
	Cells []PreviewCell `json:"cells"`
}

// A PreviewCell is a piece of text. Row and Col place it in its block, and count from 0.
type PreviewCell struct {
	Row     int             `json:"row"`
	Col     int             `json:"col"`
	RowSpan int             `json:"rowSpan"`
	ColSpan int             `json:"colSpan"`
	Source  schedule.Source `json:"source"`
}

// A PreviewPicture is a page whose text was recognized.
type PreviewPicture struct {
	Page int    `json:"page"`
	JPEG []byte `json:"jpeg"`
}

// The bounds keep a preview small enough for a browser to hold and show.
const (
	maxPreviewCells    = 30_000
	maxPreviewPDFBytes = 20 << 20
	previewSide        = 2000
	// A long screenshot needs its length to stay legible.
	longPreviewSide = 8000
)

func previewOf(doc *ingest.Document, data []byte) *Preview {
	p := &Preview{}
	if doc.Format == "pdf" && len(data) <= maxPreviewPDFBytes {
		p.PDF = data
	}
	for _, page := range slices.Sorted(maps.Keys(doc.Pictures)) {
		picture, side := doc.Pictures[page], previewSide
		if size := picture.Bounds().Size(); size.Y > 2*size.X {
			side = longPreviewSide
		}
		var encoded bytes.Buffer
		if jpeg.Encode(&encoded, shrunk(picture, side), &jpeg.Options{Quality: 85}) == nil {
			p.Pictures = append(p.Pictures, PreviewPicture{page, encoded.Bytes()})
		}
	}
	left := maxPreviewCells
	for _, section := range doc.Sections {
		for _, block := range section.Blocks {
			b := previewBlock(block)
			if b.Sheet = section.Name; len(b.Cells) > left {
				b.Cells, p.Cut = b.Cells[:left], true
			}
			if left -= len(b.Cells); len(b.Cells) > 0 {
				p.Blocks = append(p.Blocks, b)
			}
		}
	}
	return p
}

func previewBlock(block ingest.Block) (b PreviewBlock) {
	source := func(pos ingest.Pos, text string) schedule.Source {
		return schedule.Source{Sheet: pos.Sheet, Page: pos.Page, Table: pos.Table, Row: pos.Row, Col: pos.Col, Line: pos.Line, Box: pos.Box, Text: text}
	}
	if block.Table != nil {
		b.Cols = block.Table.Cols
		for _, c := range block.Table.Cells {
			b.Cells = append(b.Cells, PreviewCell{c.Row, c.Col, c.RowSpan, c.ColSpan, source(c.Pos, c.Text())})
		}
		return b
	}
	for i, line := range block.Paragraph.Lines {
		pos := block.Paragraph.Pos
		if pos.Line > 0 {
			pos.Line += i
		}
		b.Cells = append(b.Cells, PreviewCell{Row: i, RowSpan: 1, ColSpan: 1, Source: source(pos, line.Text())})
	}
	return b
}

// DrawPage returns a page of a PDF as a JPEG on which the boxes of its sources lie.
func DrawPage(pdf []byte, number int) (picture []byte, err error) {
	defer Catch(&err)
	page, err := ingest.DrawPage(pdf, number, previewSide)
	if err != nil {
		return nil, err
	}
	var encoded bytes.Buffer
	err = jpeg.Encode(&encoded, page, &jpeg.Options{Quality: 85})
	return encoded.Bytes(), err
}
