package ingest

import (
	"errors"
	"io/fs"
	"strings"
	"testing"
)

var samples = []struct{ name, data, format string }{
	{"a.xls", "<html><body><table><tr><td rowspan=2>a<td>b<tr><td title=教室>c</table>", "html"},
	{"a.txt", "课表\n<table><tr><td>a<td>b</table>", "html"},
	{"", `<?xml version="1.0"?><!DOCTYPE html><html><p>a</p></html>`, "html"},
	{"", `<div style="display:grid;grid-template-columns:repeat(4,1fr)"><i>a</i><i style="grid-area:2/2/span 2">b</i><i>c</i></div>`, "html"},
	{"", "<my-app><div>甲</div><div>乙</div></my-app>", "html"},
	{"a.doc", "MIME-Version: 1.0\nContent-Type: multipart/related; boundary=b\n\n--b\nContent-Type: text/html\n\n<p>a\n--b--", "mhtml"},
	{"a.doc", `<?xml version="1.0"?><Workbook xmlns="urn:schemas-microsoft-com:office:spreadsheet"><Worksheet><Table><Row><Cell><Data>a</Data></Cell></Row></Table></Worksheet></Workbook>`, "sheetxml"},
	{"a.pdf", "节次,周一\n1,\"语文\"", "csv"},
	{"a.md", "节次\t周一\t周二\n1\t语文\nA1\t数学\nA2", "csv"},
	{"a.csv", "|a|b|\n|-|-|\n|**c**|d<br>e|", "markdown"},
	{"", "<center>课表</center>\n\n|a|b|\n|-|-|", "markdown"},
	{"", "# 课表\n<table><tr><td>a<td>b</table>", "markdown"},
	{"a.MD", "- 语文\n  1. 甲", "markdown"},
	{"a.txt", "- 语文", "text"},
	{"a.csv", "高数 周一 1-2节 1-3,5周\n英语 周二 3-4节 2,4周", "text"},
	{"a.md", "+--+--+\n|a |b |\n+--+  |\n|c |d |\n+--+--+", "text"},
	{"", "节次  周一  周二\n1     甲\n2           乙", "text"},
	{"a.xls", "\x09\x08\x08\x00\x00\x00\x10\x00\x00\x00\x00\x00\x04\x02\x09\x00\x00\x00\x00\x00\x00\x00\x01\x00a\x0A\x00\x00\x00", "xls"},
	{"a.xls", "\x09\x00\x04\x00\x02\x00\x10\x00\x04\x00\x09\x00\x00\x00\x00\x00\x00\x00\x00\x01a\x0A\x00\x00\x00", "xls"},
	{"", "[1-2节] 高数", "text"},
	{"", "[1,3,5,7,9,11,13,15周] 高数", "text"},
	{"", "<高数> 周一 见 %PDF", "text"},
	{"", "BM101 周一\nMZ202 周二", "text"},
}

func TestFormatComesFromContent(t *testing.T) {
	for _, s := range samples {
		if doc, err := Read([]byte(s.data), Options{Name: s.name}); err != nil {
			t.Errorf("%q: %v", s.data, err)
		} else if doc.Format != s.format {
			t.Errorf("%q: got %s, want %s", s.data, doc.Format, s.format)
		}
	}
}

func TestRefusals(t *testing.T) {
	for _, c := range []struct {
		data string
		want error
		says string
	}{
		{"", ErrEmpty, ""},
		{"\xEF\xBB\xBF \r\n\u3000", ErrEmpty, ""},
		{"\xFF\xFE", ErrEmpty, ""},
		{"\x89PNG\r\n\x1A\n", ErrDamaged, ""},
		{"\xFF\xD8\xFF\xE0", ErrDamaged, ""},
		{"GIF89a", ErrDamaged, ""},
		{"BM\x10\x20\x00\x00\x00\x00\x00\x00", ErrDamaged, ""},
		{"RIFF1234WEBPVP8 ", ErrDamaged, ""},
		{"II*\x00", ErrDamaged, ""},
		{"\x00\x00\x00\x18ftypheic", ErrPicture, "HEIC"},
		{"```\n```\n![](a.png)", ErrPicture, ""},
		{`{\rtf1 a}`, errors.ErrUnsupported, "RTF"},
		{"Rar!\x1A\x07\x00", errors.ErrUnsupported, "RAR"},
		{"7z\xBC\xAF\x27\x1C", errors.ErrUnsupported, "7z"},
		{"MZ\x90\x00\x03\x00\x00\x00\x04\x00", errors.ErrUnsupported, "program"},
		{"\x01\x02\x03\x04\x05", errors.ErrUnsupported, "binary"},
		{"BEGIN:VCALENDAR\r\n", errors.ErrUnsupported, "iCalendar"},
		{`{"a": [1, 2]}`, errors.ErrUnsupported, "JSON"},
		{`[{"a": "b", "c": "d"}, {"a": "cut`, errors.ErrUnsupported, "JSON"},
		{`<?xml version="1.0"?><rss/>`, errors.ErrUnsupported, "XML"},
		{"<lessons><lesson>甲</lesson></lessons>", errors.ErrUnsupported, "XML"},
		{"%PDF-1.4\n", ErrDamaged, ""},
		{"PK\x03\x04cut", ErrDamaged, ""},
		{"\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1", ErrDamaged, ""},
	} {
		if _, err := Read([]byte(c.data), Options{}); !errors.Is(err, c.want) || err != nil && !strings.Contains(err.Error(), c.says) {
			t.Errorf("%q: got %v, want %v naming %q", c.data, err, c.want, c.says)
		}
	}
	if _, err := Read(make([]byte, MaxFileBytes+1), Options{}); !errors.Is(err, ErrTooLarge) {
		t.Errorf("oversized file: %v", err)
	}
}

type panickingFolder struct{}

func (panickingFolder) Open(string) (fs.File, error) { panic("broken") }

func TestPanicBecomesAnError(t *testing.T) {
	if doc, err := Read([]byte("<iframe src=a.htm></iframe>"), Options{Siblings: panickingFolder{}}); doc != nil || !errors.Is(err, ErrDamaged) {
		t.Errorf("got %v, %v", doc, err)
	}
}

func TestBadBytesAreReportedWhereTheyShow(t *testing.T) {
	doc, err := Read([]byte("<!--\xFF--><table><tr><td>节次<td>星期一<tr><td>第一节<td>高等\xE6\x95学</table>"), Options{})
	if err != nil {
		t.Fatal(err)
	}
	want := Omission{Kind: OmittedText, Pos: Pos{Table: 1, Row: 2, Col: 2}, Detail: "高等\uFFFD学"}
	if doc.Encoding != "UTF-8" || len(doc.Omissions) != 1 || doc.Omissions[0] != want {
		t.Errorf("got %s, %+v", doc.Encoding, doc.Omissions)
	}
}
