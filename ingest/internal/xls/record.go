package xls

import (
	"fmt"

	"kebiao/ingest/internal/document"
	"kebiao/ingest/internal/ole"
)

// Record types, from [MS-XLS].
const (
	recFormula         = 0x0006
	recEOF             = 0x000A
	recHeader          = 0x0014
	recFooter          = 0x0015
	recNote            = 0x001C
	recDate1904        = 0x0022
	recFilePass        = 0x002F
	recFont            = 0x0031
	recContinue        = 0x003C
	recCodePage        = 0x0042
	recObject          = 0x005D
	recColInfo         = 0x007D
	recBoundSheet      = 0x0085
	recMulRK           = 0x00BD
	recMulBlank        = 0x00BE
	recRichLabel       = 0x00D6
	recXF              = 0x00E0
	recInterfaceHeader = 0x00E1
	recMergeCells      = 0x00E5
	recDrawing         = 0x00EC
	recSST             = 0x00FC
	recLabelSST        = 0x00FD
	recRevisionHead    = 0x0138
	recUserExclusive   = 0x0194
	recFileLock        = 0x0195
	recRevisionInfo    = 0x0196
	recTextObject      = 0x01B6
	recBlank           = 0x0201
	recNumber          = 0x0203
	recLabel           = 0x0204
	recBoolErr         = 0x0205
	recString          = 0x0207
	recRow             = 0x0208
	recWindow2         = 0x023E
	recRK              = 0x027E
	recFormat          = 0x041E
	recBOF             = 0x0809
)

// A record has the bodies of the CONTINUE records that follow it in more.
type record struct {
	kind int
	data ole.Bytes
	more []ole.Bytes
}

func damaged(format string, args ...any) error {
	return fmt.Errorf("%w: %s", document.ErrDamaged, fmt.Sprintf(format, args...))
}

// walk visits the records of the substream at offset, leaving out those of
// embedded charts.
func (w *workbook) walk(offset int, visit func(record) error) error {
	rest := w.stream.From(offset)
	if rest.U16(0) != recBOF {
		return damaged("no sheet starts at byte %d", offset)
	}
	next := func() (ole.Bytes, bool) {
		size := rest.U16(2)
		body, whole := rest.Slice(4, size), rest.Holds(4, size)
		rest = rest.From(4 + size)
		w.walked += 4 + size
		return body, whole
	}
	for depth := 0; ; {
		r := record{kind: rest.U16(0)}
		var whole bool
		for r.data, whole = next(); whole && rest.U16(0) == recContinue; {
			var body ole.Bytes
			body, whole = next()
			r.more = append(r.more, body)
		}
		switch {
		case !whole:
			return damaged("the records end too soon")
		case w.walked > 2*len(w.stream):
			return damaged("sheets overlap")
		case r.kind == recBOF:
			depth++
		case r.kind == recEOF:
			if depth--; depth == 0 {
				return nil
			}
		case depth == 1:
			if err := visit(r); err != nil {
				return err
			}
		}
	}
}
