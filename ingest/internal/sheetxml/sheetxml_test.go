package sheetxml

import (
	"errors"
	"testing"

	"kebiao/ingest/internal/document"
	"kebiao/ingest/internal/officetest"
)

const workbook = `<?xml version="1.0" encoding="GB2312"?><?mso-application progid="Excel.Sheet"?>
<Workbook xmlns="urn:schemas-microsoft-com:office:spreadsheet" xmlns:ss="urn:schemas-microsoft-com:office:spreadsheet">
<Styles>
 <Style ss:ID="bold"><Font ss:Bold="1"/></Style>
 <Style ss:ID="period" ss:Parent="bold"><NumberFormat ss:Format="&quot;第&quot;0&quot;节&quot;"/></Style>
 <Style ss:ID="day"><NumberFormat ss:Format="aaaa"/></Style>
 <Style ss:ID="time"><NumberFormat ss:Format="Short Time"/></Style>
</Styles>
<Worksheet ss:Name="课表"><Table>
 <Column ss:StyleID="period"/><Column ss:Index="4" ss:Hidden="1"/>
 <Row><Cell ss:Index="2" ss:MergeAcross="1" ss:StyleID="day"><Data ss:Type="DateTime">2026-09-07T00:00:00.000</Data></Cell>
  <Cell><Data ss:Type="Boolean">1</Data></Cell></Row>
 <Row ss:Index="3"><Cell><Data ss:Type="Number">1</Data></Cell>
  <Cell ss:MergeDown="1"><ss:Data ss:Type="String"><B>几何</B>&#10;<S>旧教室</S></ss:Data><Comment><ss:Data><Font>调课</Font></ss:Data></Comment></Cell></Row>
 <Row><Cell ss:StyleID="time"><Data ss:Type="DateTime">1899-12-31T08:05:00.000</Data></Cell>
  <Cell ss:Index="3"><Data ss:Type="DateTime">2026-09-08T00:00:00</Data></Cell></Row>
</Table><WorksheetOptions><PageSetup><Header x:Data="&amp;C青禾中学"/></PageSetup></WorksheetOptions></Worksheet>
<Worksheet ss:Name="底稿"><Table><Row><Cell><Data>不显示</Data></Cell></Row></Table>
 <WorksheetOptions><Visible>SheetHidden</Visible></WorksheetOptions></Worksheet>
</Workbook>`

func TestRead(t *testing.T) {
	d, err := Read(workbook)
	officetest.Expect(t, d, err, `
sheet 课表
aside 青禾中学
table 4x4
  0,1+1x2 星期一
  0,3 {TRUE}
  2,0 *第1节*
  2,1+2x1 *几何*⏎~旧教室~ // 调课
  3,0 08:05
  3,2 2026-09-08`)
}

func TestCutOff(t *testing.T) {
	for size := 0; size < len(workbook); size += 13 {
		if _, err := Read(workbook[:size]); !errors.Is(err, document.ErrDamaged) {
			t.Errorf("cut to %d bytes: got %v", size, err)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add(workbook)
	f.Fuzz(func(t *testing.T, text string) {
		d, err := Read(text)
		officetest.Check(t, d, err)
	})
}
