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

func excel2() []byte {
	plain, dated := []byte{0, 0, 0}, []byte{0, 1, 0}
	return slices.Concat(rec(recBOF2, 2, startsWorksheet), rec(recCodePage, 936), rec(recFormat2, []byte("\x07General")), rec(recFormat2, []byte("\x06m/d/yy")),
		rec(recLabel2, 0, 0, plain, []byte("\x04\xCC\xE5\xD3\xFD")), rec(recInteger2, 0, 1, plain, 7), rec(recNumber2, 0, 2, dated, 46272.0),
		rec(recFormula, 1, 0, plain, 0, 0, 0, 0xFFFF, 0), rec(recString2, []byte("\x02PE")), rec(recEOF))
}

func excel4() []byte {
	return slices.Concat(rec(recBOF4, 0, startsWorksheet, 0), rec(recCodePage, 936), rec(recFormat, 0, []byte("\x07General")), rec(recFormat, 0, []byte("\x06m/d/yy")),
		rec(recXF4, [12]byte{}), rec(recXF4, [12]byte{1: 1}),
		rec(recLabel, 0, 0, 0, 4, []byte("\xCC\xE5\xD3\xFD")), rec(recFormula4, 0, 1, 0, 7.0, 0, 3, []byte{0x1E, 7, 0}), rec(recNumber, 0, 2, 1, 46272.0), rec(recEOF))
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
		"Excel 2": {excel2(), "sheet Sheet1\ntable 2x3\n  0,0 体育\n  0,1 7\n  0,2 2026-09-07\n  1,0 PE"},
		"Excel 4": {excel4(), "sheet Sheet1\ntable 1x3\n  0,0 体育\n  0,1 7\n  0,2 2026-09-07"},
		"chart sheet": {
			stream(biff8, rec(recBoundSheet, int32(0), []byte{0, 2, 1, 0, 'C'}), rec(recNumber, 0, 0, 0, 1.0)),
			"sheet C\nsheet S\ntable 1x1\n  0,0 1\nomitted 4 page 0",
		},
		"chart": {
			stream(biff8, nil, rec(recNumber, 0, 0, 0, 1.0), rec(recObject, 0x15, 18, objectChart, 1)),
			"sheet S\ntable 1x1\n  0,0 1\nomitted 4 page 0",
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
		"password":         {stream(biff8, rec(recFilePass, 1)), document.ErrEncrypted},
		"Excel 4 workbook": {rec(recBOF4, 0, 0x0100), errors.ErrUnsupported},
		"missing string":   {stream(biff8, nil, rec(recLabelSST, 0, 0, 0, int32(0))), document.ErrDamaged},
		"short number":     {stream(biff8, nil, rec(recNumber, 0, 0, 0)), document.ErrDamaged},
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
	f.Add(excel2())
	f.Add(excel4())
	f.Fuzz(func(t *testing.T, data []byte) {
		d, err := readStream(data)
		officetest.Check(t, d, err)
	})
}
