package ingest

import (
	"slices"
	"strings"
	"unicode/utf8"

	"kebiao/ingest/internal/document"
)

// maxGarbled bounds the places reported as undecodable; more would tell a
// person nothing new.
const maxGarbled = 50

// finishText does what all text-based formats share: it numbers tables, rows and
// columns, and reports undecodable characters where they show. Bad bytes in a
// script or a comment cost nothing, so they are not reported.
func finishText(doc *Document) (*Document, error) {
	var pieces, garbled int
	check := func(lines []Line, pos Pos) {
		pieces += min(len(lines), 1)
		at := slices.IndexFunc(lines, func(l Line) bool { return strings.ContainsRune(l.Text(), utf8.RuneError) })
		if at >= 0 && garbled < maxGarbled {
			garbled++
			doc.Omissions = append(doc.Omissions, Omission{Kind: OmittedText, Pos: pos, Detail: lines[at].Text()})
		}
	}
	for _, section := range doc.Sections {
		tables := 0
		for _, block := range section.Blocks {
			if p := block.Paragraph; p != nil {
				p.Pos.Sheet = section.Name
				check(p.Lines, p.Pos)
				continue
			}
			tables++
			for i := range block.Table.Cells {
				c := &block.Table.Cells[i]
				if c.Pos.Row == 0 {
					c.Pos.Sheet, c.Pos.Table, c.Pos.Row, c.Pos.Col = section.Name, tables, c.Row+1, c.Col+1
				}
				check(c.Lines, c.Pos)
			}
		}
	}
	switch {
	case pieces == 0 && len(doc.Omissions) > 0 && doc.Omissions[0].Kind == OmittedPicture:
		return nil, ErrPicture
	case pieces == 0:
		return nil, ErrEmpty
	}
	if err := document.LimitCells(pieces); err != nil {
		return nil, err
	}
	return doc, nil
}
