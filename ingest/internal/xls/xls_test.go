package xls

import (
	"errors"
	"slices"
	"testing"

	"kebiao/ingest/internal/document"
	"kebiao/ingest/internal/officetest"
)

func rec(kind int, fields ...any) []byte {
	body := officetest.Pack(fields...)
	return officetest.Pack(kind, len(body), body)
}

// stream returns a workbook with one sheet, named S.
func stream(version int, globals []byte, cells ...[]byte) []byte {
	name := []byte{1, 'S'}
	if version == biff8 {
		name = []byte{1, 0, 'S'}
	}
	head := func(offset int) []byte {
		return slices.Concat(rec(recBOF, version, 5), globals, rec(recBoundSheet, int32(offset), 0, name), rec(recEOF))
	}
	return slices.Concat(head(len(head(0))), rec(recBOF, version, startsWorksheet), slices.Concat(cells...), rec(recEOF))
}

func font(weight int) []byte { return rec(recFont, 200, 0, 0, weight) }

func splitStrings() []byte {
	return stream(biff8, slices.Concat(
		font(400), font(400), font(400), font(400), font(700),
		rec(recSST, int32(9), int32(9), 4, byte(0), []byte("A1")),
		rec(recContinue, byte(flagWide), "教室", 2, byte(flagWide|flagRich|flagPhonetic), 1, int32(4), "几何", 1),
		rec(recContinue, 5, 0),
		rec(recContinue, 0, 2, byte(flagWide)),
		rec(recContinue, byte(0), []byte("PE")),
	),
		rec(recLabelSST, 0, 0, 0, int32(0)), rec(recLabelSST, 0, 1, 0, int32(1)), rec(recLabelSST, 0, 2, 0, int32(2)))
}

func values() []byte {
	return stream(biff8, slices.Concat(rec(recDate1904, 1), rec(recXF, 0, 0), rec(recXF, 0, 31)),
		rec(recMulRK, 0, 0, 0, int32(-3<<2|2), 0, int32(250<<2|3), 0, uint32(0x3FF80000), 2),
		rec(recNumber, 1, 0, 1, 44810.0),
		rec(recBoolErr, 1, 1, 0, []byte{1, 0}),
		rec(recBoolErr, 1, 2, 0, []byte{0x17, 1}),
		rec(recBOF, biff8, 0x20), rec(recNumber, 0, 0, 0, 99.0), rec(recEOF), // a chart
		rec(recFormula, 2, 0, 0, 0, 0, 0, 0xFFFF),
		rec(recString, 2, byte(flagWide), "体"), rec(recContinue, byte(flagWide), "育"),
		rec(recFormula, 2, 1, 0, 3, 0, 0, 0xFFFF),
		rec(recFormula, 2, 2, 0, 4.0),
		rec(recBlank, 65535, 255, 0),
	)
}

func TestRecords(t *testing.T) {
	gbk := []byte{0xCC, 0xE5, 0xD3, 0xFD}
	for name, c := range map[string]struct {
		stream []byte
		want   string
	}{
		"strings split by CONTINUE": {splitStrings(), "sheet S\ntable 1x3\n  0,0 A1教室\n  0,1 几¦*何*\n  0,2 PE"},
		"values": {values(), `
sheet S
table 3x3
  0,0 -3
  0,1 2.5
  0,2 1.5
  1,0 2026-09-07
  1,1 TRUE
  1,2 #REF!
  2,0 体育
  2,2 4`},
		"Excel 95 in Big5": {
			stream(0x0500, rec(recCodePage, 950), rec(recLabel, 0, 0, 0, 4, []byte{0xA4, 0xA4, 0xA4, 0xE5})),
			"sheet S\ntable 1x1\n  0,0 中文",
		},
		"bare worksheet": {
			slices.Concat(rec(recBOF, 0, startsWorksheet, 0, 0), rec(recLabel, 0, 0, 0, 4, gbk), rec(recLabel, 0, 1, 0, 6, []byte("书法")), rec(recEOF)),
			"sheet Sheet1\ntable 1x2\n  0,0 体育\n  0,1 书法",
		},
	} {
		t.Run(name, func(t *testing.T) {
			d, err := Read(c.stream)
			officetest.Expect(t, d, err, c.want)
		})
	}
}

func TestRefusals(t *testing.T) {
	for name, c := range map[string]struct {
		stream []byte
		want   error
	}{
		"password":       {stream(biff8, rec(recFilePass, 1)), document.ErrEncrypted},
		"Excel 4":        {rec(0x0409, 0, startsWorksheet), errors.ErrUnsupported},
		"missing string": {stream(biff8, nil, rec(recLabelSST, 0, 0, 0, int32(0))), document.ErrDamaged},
		"short number":   {stream(biff8, nil, rec(recNumber, 0, 0, 0)), document.ErrDamaged},
	} {
		if _, err := Read(c.stream); !errors.Is(err, c.want) {
			t.Errorf("%s: got %v, want %v", name, err, c.want)
		}
	}
	whole := values()
	for size := 2; size < len(whole); size++ {
		if _, err := Read(whole[:size]); !errors.Is(err, document.ErrDamaged) {
			t.Errorf("cut to %d bytes: got %v", size, err)
		}
	}
}

func FuzzRecords(f *testing.F) {
	f.Add(splitStrings())
	f.Add(values())
	f.Fuzz(func(t *testing.T, data []byte) {
		d, err := readStream(data)
		officetest.Check(t, d, err)
	})
}
