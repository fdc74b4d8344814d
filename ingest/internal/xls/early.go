package xls

import (
	"encoding/binary"
	"math"
	"slices"

	"kebiao/ingest/internal/ole"
)

// The records in which Excel 2, 3 and 4 differ from Excel 95. Their files are
// one bare worksheet, which is simple enough for export scripts still to write.
const (
	recBOF2     = 0x0009
	recBOF3     = 0x0209
	recBOF4     = 0x0409
	recInteger2 = 0x0002
	recNumber2  = 0x0003
	recLabel2   = 0x0004
	recBoolErr2 = 0x0005
	recString2  = 0x0007
	recFormat2  = 0x001E
	recFormula3 = 0x0206
	recFormula4 = 0x0406
	recXF3      = 0x0243
	recXF4      = 0x0443
)

func isEarly(stream ole.Bytes) bool {
	return slices.Contains([]int{recBOF2, recBOF3, recBOF4}, stream.U16(0))
}

// modernize rewrites the values and number formats of an early worksheet as the records of Excel 95.
func modernize(stream ole.Bytes) (out ole.Bytes) {
	put := func(kind int, parts ...[]byte) {
		body := slices.Concat(parts...)
		body = body[:min(len(body), math.MaxUint16)]
		out = append(append(append(out, word(kind)...), word(len(body))...), body...)
	}
	const formatsInCell = 64
	isExcel2, formats := stream.U16(0) == recBOF2, 0
	put(recBOF, word(biff5), word(startsWorksheet))
	// A cell of Excel 2 names its number format, where later ones name a style.
	for i := 0; isExcel2 && i < formatsInCell; i++ {
		put(recXF, word(0), word(i))
	}
	for rest := stream; rest.Holds(4, rest.U16(2)); rest = rest.From(4 + rest.U16(2)) {
		kind, data := rest.U16(0), rest.Slice(4, rest.U16(2))
		place, style, value := data.Slice(0, 4), word(data.U8(5)%formatsInCell), data.From(7)
		if !isExcel2 {
			style = word(math.MaxUint16)
		}
		switch kind {
		case recInteger2:
			put(recNumber, place, style, binary.LittleEndian.AppendUint64(nil, math.Float64bits(float64(value.U16(0)))))
		case recNumber2:
			put(recNumber, place, style, value)
		case recLabel2:
			put(recLabel, place, style, word(value.U8(0)), value.From(1))
		case recBoolErr2:
			put(recBoolErr, place, style, value)
		case recFormula:
			put(recFormula, place, style, value)
		case recString2:
			put(recString, word(data.U8(0)), data.From(1))
		case recFormula3, recFormula4:
			put(recFormula, data)
		case recFormat2:
			put(recFormat, word(formats), data)
			formats++
		case recFormat:
			put(recFormat, word(formats), data.From(2))
			formats++
		case recXF3, recXF4:
			put(recXF, word(0), word(data.U8(1)))
		case recNumber, recLabel, recBoolErr, recString, recRK, recCodePage, recDate1904, recFilePass, recHeader, recFooter, recRow, recColInfo, recEOF:
			put(kind, data)
		}
	}
	return out
}

func word(n int) []byte { return []byte{byte(n), byte(n >> 8)} }
