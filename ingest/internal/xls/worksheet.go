package xls

import (
	"math"

	"kebiao/ingest/internal/ole"
	"kebiao/ingest/internal/sheet"
)

type worksheet struct {
	*workbook
	out *sheet.Sheet
	// formula is the cell whose text the next STRING record holds.
	formula ole.Bytes
	drawing ole.Bytes
	objects []object
	// notes gives the cell of each comment by its object's ID.
	notes map[int]sheet.Ref
}

func (ws *worksheet) read(r record) error {
	data := r.data
	switch r.kind {
	case recLabelSST, recLabel, recRichLabel, recNumber, recRK, recMulRK, recBoolErr, recFormula, recBlank, recMulBlank:
		if err := ws.readCell(r); err != nil {
			return err
		}
	case recString:
		if ws.formula != nil {
			at, style := ws.place(ws.formula)
			ws.out.Text(at, style, ws.runs(ws.text(r.cursor(0), 2), style.Font)...)
			ws.formula = nil
		}
	case recMergeCells:
		c := r.cursor(2)
		for range data.U16(0) {
			area := c.take(8)
			if c.short {
				break
			}
			ws.out.Merge(sheet.Ref{Row: area.U16(0), Col: area.U16(4)}, sheet.Ref{Row: area.U16(2), Col: area.U16(6)})
		}
	case recRow:
		const hidden = 0x20
		height := float64(data.U16(6)&0x7FFF) / 20
		if height == 0 {
			height = -1
		}
		ws.out.Rows.Set(data.U16(0), data.U16(0), height, data.U8(12)&hidden != 0)
	case recColInfo:
		ws.out.Cols.Set(data.U16(0), data.U16(2), float64(data.U16(4))/256*sheet.PointsPerCharacter, data.U8(8)&1 != 0)
	case recHeader:
		ws.out.Header(ws.text(r.cursor(0), ws.shortLength()).String())
	case recFooter:
		ws.out.Footer(ws.text(r.cursor(0), ws.shortLength()).String())
	case recWindow2:
		const showZeros = 0x10
		if data.U8(0)&showZeros == 0 {
			ws.out.HideZeros()
		}
	case recDrawing, recObject, recTextObject, recNote:
		if err := ws.readObject(r); err != nil {
			return err
		}
	}
	return ws.book.Err()
}

func (ws *worksheet) place(cell ole.Bytes) (sheet.Ref, sheet.Style) {
	return sheet.Ref{Row: cell.U16(0), Col: cell.U16(2)}, ws.style(cell.U16(4))
}

func (ws *worksheet) readCell(r record) error {
	data := r.data
	at, style := ws.place(data)
	if len(data) < 6 || len(data) < 14 && (r.kind == recNumber || r.kind == recFormula) {
		return damaged("a cell record is too short")
	}
	switch r.kind {
	case recLabelSST:
		i := data.I32(6)
		if i < 0 || i >= len(ws.strings) {
			return damaged("row %d names a string that is missing", at.Row+1)
		}
		ws.out.Text(at, style, ws.runs(ws.strings[i], style.Font)...)
	case recLabel, recRichLabel:
		c := r.cursor(6)
		text := ws.text(c, 2)
		if r.kind == recRichLabel && ws.unicode {
			text.changes = c.fontChanges(c.take(2).U16(0), 4)
		}
		ws.out.Text(at, style, ws.runs(text, style.Font)...)
	case recNumber:
		ws.out.Number(at, style, data.F64(6))
	case recRK, recMulRK:
		for i := 4; data.Holds(i, 6); i, at.Col = i+6, at.Col+1 {
			ws.out.Number(at, ws.style(data.U16(i)), unpackNumber(data.I32(i+2)))
		}
	case recBlank:
		ws.out.Blank(at, style)
	case recMulBlank:
		for i := 4; data.Holds(i, 4); i, at.Col = i+2, at.Col+1 {
			ws.out.Blank(at, ws.style(data.U16(i)))
		}
	case recBoolErr:
		ws.boolOrError(at, style, data.U8(6), data.U8(7) != 0)
	case recFormula:
		const notANumber, isText, isBool, isError = 0xFFFF, 0, 1, 2
		switch kind := data.U8(6); {
		case data.U16(12) != notANumber:
			ws.out.Number(at, style, data.F64(6))
		case kind == isText:
			ws.formula = data
		case kind == isBool, kind == isError:
			ws.boolOrError(at, style, data.U8(8), kind == isError)
		}
	}
	return nil
}

// unpackNumber decodes the 30-bit form that the specification calls RK.
func unpackNumber(rk int) float64 {
	const hundredths, whole = 1, 2
	v := math.Float64frombits(uint64(uint32(rk)&^3) << 32)
	if rk&whole != 0 {
		v = float64(rk >> 2)
	}
	if rk&hundredths != 0 {
		v /= 100
	}
	return v
}

func (ws *worksheet) boolOrError(at sheet.Ref, style sheet.Style, value int, isError bool) {
	if !isError {
		ws.out.Bool(at, style, value != 0)
		return
	}
	name, ok := map[int]string{0x00: "#NULL!", 0x07: "#DIV/0!", 0x0F: "#VALUE!", 0x17: "#REF!", 0x1D: "#NAME?", 0x24: "#NUM!"}[value]
	if !ok {
		name = "#N/A"
	}
	ws.out.Text(at, style, style.Font.Run(name))
}
