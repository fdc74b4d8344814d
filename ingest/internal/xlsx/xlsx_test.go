package xlsx

import (
	"bytes"
	"errors"
	"maps"
	"slices"
	"testing"
	"time"

	"github.com/xuri/excelize/v2"

	"kebiao/ingest/internal/document"
	"kebiao/ingest/internal/officetest"
	"kebiao/internal/testenv"
)

const sheetPart = "xl/worksheets/sheet1.xml"

func build(t testing.TB, worksheet string, changes map[string]string) []byte {
	parts := map[string]string{
		"_rels/.rels": officetest.Links("r1 officeDocument xl/workbook.xml"),
		"xl/workbook.xml": `<workbook xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main" xmlns:r="http://schemas.openxmlformats.org/officeDocument/2006/relationships">
			<workbookPr date1904="1"/><sheets><sheet name="S" sheetId="1" r:id="r1"/></sheets></workbook>`,
		"xl/_rels/workbook.xml.rels": officetest.Links("r1 worksheet /" + sheetPart),
		"xl/styles.xml": `<styleSheet xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main">
			<numFmts><numFmt numFmtId="176" formatCode="@&quot;班&quot;"/></numFmts><fonts><font/><font><b/></font></fonts>
			<cellXfs><xf/><xf numFmtId="58" fontId="9"/><xf fontId="1"/><xf numFmtId="176"/></cellXfs></styleSheet>`,
		`xl\SharedStrings.xml`: `<sst><si><t>甲_x000D__x000A_乙_x005F_x000D_</t><rPh><t>jia</t></rPh></si>
			<si><r><t>丙</t></r><r><rPr><b val="0"/><strike/></rPr><t>丁</t></r></si></sst>`,
		sheetPart: "<worksheet>" + worksheet + "</worksheet>",
	}
	maps.Copy(parts, changes)
	maps.DeleteFunc(parts, func(_, part string) bool { return part == "" })
	return officetest.Zip(t, parts)
}

const values = `<sheetData><row><c t="s"><v>0</v></c><c t="s" s="2"><v>1</v></c><c t="inlineStr" s="3"><is><t>三</t></is></c></row>
	<row r="3"><c r="B3" s="1"><v>44810</v></c><c t="b"><v>1</v></c><c t="e"><v>#N/A</v></c></row>
	<row ht="0"><c t="str"><f>A1</f><v>007</v></c><c s="99"><v>3.0</v></c><c t="d"><v>2026-09-07T08:00:00Z</v></c><c><v>自习</v></c><c><f>A1</f></c></row></sheetData>
	<mergeCells><mergeCell ref="A1:A2"/><mergeCell ref="B1"/><mergeCell ref="?:?"/></mergeCells>`

func TestValues(t *testing.T) {
	d, err := Read(build(t, values, map[string]string{"xl/theme/theme1.xml": "<broken"}), nil)
	officetest.Expect(t, d, err, `
sheet S
table 4x4
  0,0+2x1 甲⏎乙_x000D_
  0,1 *丙*¦~丁~
  0,2 三班
  2,1 2026-09-07
  2,2 TRUE
  2,3 #N/A
  3,0 007
  3,1 3
  3,2 2026-09-07 08:00
  3,3 自习
omitted 2 page 0 =A1`)
}

func TestStylesUnderAnotherName(t *testing.T) {
	d, err := Read(build(t, `<sheetData><row><c><v>44810</v></c></row></sheetData>`, map[string]string{
		"xl/_rels/workbook.xml.rels": officetest.Links("r1 worksheet /"+sheetPart, "r2 styles styles2.xml"),
		"xl/styles.xml":              "",
		"xl/styles2.xml":             `<styleSheet xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"><cellXfs><xf numFmtId="14"/></cellXfs></styleSheet>`,
	}), nil)

	officetest.Expect(t, d, err, "sheet S\ntable 1x1\n  0,0 2026-09-07")
}

func TestWrittenByExcelize(t *testing.T) {
	f := excelize.NewFile()
	var b bytes.Buffer
	if err := errors.Join(
		f.SetSheetRow("Sheet1", "A1", &[]any{"几何", 2, time.Date(2026, 9, 7, 8, 0, 0, 0, time.UTC)}),
		f.AddComment("Sheet1", excelize.Comment{Cell: "A1", Text: "调课"}),
		f.AddShape("Sheet1", &excelize.Shape{Cell: "A5", Type: "rect", Paragraph: []excelize.RichTextRun{{Text: "备注"}}}),
		f.Write(&b),
	); err != nil {
		t.Fatal(err)
	}
	d, err := Read(b.Bytes(), nil)
	officetest.Expect(t, d, err, "sheet Sheet1\ntable 1x3\n  0,0 几何 // 调课\n  0,1 2\n  0,2 2026-09-07 08:00\ntext 备注")
}

func TestChartsAreOmissions(t *testing.T) {
	f := excelize.NewFile()
	chart := &excelize.Chart{Type: excelize.Col, Series: []excelize.ChartSeries{{Values: "Sheet1!$A$1:$A$1"}}}
	var b bytes.Buffer
	if err := errors.Join(f.SetCellValue("Sheet1", "A1", 4), f.AddChart("Sheet1", "C3", chart), f.AddChartSheet("课时", chart), f.Write(&b)); err != nil {
		t.Fatal(err)
	}
	d, err := Read(b.Bytes(), nil)
	if err != nil {
		t.Fatal(err)
	}
	var places []document.Pos
	for _, o := range d.Omissions {
		if o.Kind == document.OmittedDiagram {
			places = append(places, o.Pos)
		}
	}
	if want := []document.Pos{{Sheet: "Sheet1", Row: 3, Col: 3}, {Sheet: "课时", Row: 1, Col: 1}}; !slices.Equal(places, want) {
		t.Errorf("got %+v", d.Omissions)
	}
}

func TestFarEmptyCellCostsNothing(t *testing.T) {
	data := build(t, `<sheetData><row r="1"><c r="A1"><v>1</v></c></row><row r="1048576"><c r="XFD1048576" s="2"/></row></sheetData>`, nil)
	var d *document.Document
	var err error
	used := testenv.Allocated(func() { d, err = Read(data, nil) })
	officetest.Expect(t, d, err, "sheet S\ntable 1x1\n  0,0 1")
	if used > 4<<20 {
		t.Errorf("allocated %d bytes", used)
	}
}

func TestDamage(t *testing.T) {
	for name, data := range map[string][]byte{
		"missing string": build(t, `<sheetData><row><c t="s"><v>2</v></c></row></sheetData>`, nil),
		"cut-off sheet":  build(t, "", map[string]string{sheetPart: "<worksheet>" + values}),
		"missing sheet":  build(t, values, map[string]string{"xl/_rels/workbook.xml.rels": officetest.Links()}),
		"broken styles":  build(t, values, map[string]string{"xl/styles.xml": "<styleSheet><"}),
	} {
		if _, err := Read(data, nil); !errors.Is(err, document.ErrDamaged) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func FuzzWorksheet(f *testing.F) {
	f.Add(values, `<wsDr><twoCellAnchor><from><row>1</row></from><to><col>9</col></to><pic/><sp><txBody><p><r><t>a</t></r></p></txBody></sp></twoCellAnchor></wsDr>`)
	f.Fuzz(func(t *testing.T, worksheet, drawing string) {
		d, err := Read(build(t, worksheet, map[string]string{
			"xl/worksheets/_rels/sheet1.xml.rels": officetest.Links("r1 drawing ../drawing.xml"),
			"xl/drawing.xml":                      drawing,
		}), nil)

		officetest.Check(t, d, err)
	})
}

func TestTextFormulaWithNoSavedResult(t *testing.T) {
	const cells = `<c><v>1</v></c><c t="str"><f>Z1</f></c><c t="str"><f>Z2</f><v/></c>`
	d, err := Read(build(t, "<sheetData><row>"+cells+"</row></sheetData>", nil), nil)
	officetest.Expect(t, d, err, "sheet S\ntable 1x1\n  0,0 1\nomitted 2 page 0 =Z1")
}
