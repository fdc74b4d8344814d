package limits

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"
)

// The limits as docs/limits.md states them.
const (
	megabyte = 1 << 20
	fileSize = 100 * megabyte
	unpacked = 100 * megabyte
	textSize = 32 * megabyte
	depth    = 256
	pages    = 2000
	cells    = 500_000
	marks    = 1_500_000
)

// An excess is a file that is past one limit.
type excess struct {
	// name has the limit before its slash. The refusal says why.
	name, why string
	make      func() []byte
}

const (
	sharedString = "<si><t>高等数学</t></si>"
	xlsxCell     = `<c t="s"><v>0</v></c>`
	docxText     = "<w:p><w:r><w:t>语文</w:t></w:r></w:p>"
	mimeHeaders  = "MIME-Version: 1.0\nContent-Type: text/html\n\n"
)

func text(pieces ...string) []byte { return []byte(strings.Join(pieces, "")) }

func sheetOf(n int) string {
	return "<sheetData>" + rows(n, "<row>", xlsxCell, "</row>") + "</sheetData>"
}

func pageOf(n int) string {
	return "<html><table>" + rows(n, "<tr>", "<td>语文</td>", "</tr>") + "</table>"
}

func glyphs(n int) string {
	return strings.Repeat("BT /F 5 Tf 10 400 Td ("+strings.Repeat("a", 100)+") Tj ET\n", n/100)
}

// justPast has the files that a reader gets furthest into before it can refuse them.
func justPast() []excess {
	return []excess{
		{"file/any.pdf", "100 MB", func() []byte { return make([]byte, fileSize+1) }},
		{"text/line.txt", "32 MB", func() []byte { return bytes.Repeat([]byte("a"), textSize+1) }},
		{"unpacked/part.xlsx", "100 MB", func() []byte { return xlsxOf("", strings.Repeat(" ", unpacked)) }},
		{"unpacked/stream.pdf", "32 MB", func() []byte { return pdfOf(1, strings.Repeat(" ", textSize+1)) }},
		{"unpacked/pages.pdf", "100 MB", func() []byte { return pdfOf(101, strings.Repeat(" ", megabyte)) }},
		{"marks/commands.pdf", "15000000", func() []byte { return pdfOf(151, strings.Repeat("q Q\n", 50_000)) }},
		{"unpacked/repeats.xlsx", "100 MB", func() []byte { return xlsxOf("<si><t>"+strings.Repeat("课", 10_000)+"</t></si>", sheetOf(4000)) }},
		{"nesting/tables.docx", "256", func() []byte {
			return docxOf(nested(depth/3+1, "<w:tbl><w:tr><w:tc>", docxText, "</w:tc></w:tr></w:tbl>"))
		}},
		{"nesting/boxes.html", "512", func() []byte { return text("<html>", nested(2*depth+1, "<div>", "语文", "</div>")) }},
		{"nesting/forms.pdf", "256", func() []byte {
			return pdfOf(1, "/X0 Do", strings.Split(each(depth+1, func(i int) string { return fmt.Sprintf("/X%d Do,", i) }), ",")...)
		}},
		{"nesting/archives.zip", "3 deep", func() []byte {
			data := zipOf(map[string]string{"a.txt": "周一 1-2节 语文"})
			for range 3 {
				data = zipOf(map[string]string{"a.zip": string(data)})
			}
			return data
		}},
		{"pages/pages.pdf", "2000 pages", func() []byte { return pdfOf(pages+1, glyphs(100)) }},
		{"pages/sheets.xlsx", "2000 sheets", func() []byte { return xlsxOf(sharedString, slices.Repeat([]string{sheetOf(200)}, pages+1)...) }},
		{"pages/pages.tiff", "200 pages", func() []byte { return tiffOf(201) }},
		{"cells/sheet.xlsx", "500000 cells", func() []byte { return xlsxOf(sharedString, sheetOf(cells+1)) }},
		{"cells/sheets.xlsx", "500000 cells", func() []byte { return xlsxOf(sharedString, slices.Repeat([]string{sheetOf(cells / 100)}, 101)...) }},
		{"cells/strings.xlsx", "500000", func() []byte { return xlsxOf(strings.Repeat(sharedString, cells+1), sheetOf(1)) }},
		{"cells/sheet.xls", "500000 cells", func() []byte { return xlsOf(cells + 1) }},
		{"cells/sheet.xml", "500000 cells", func() []byte {
			return text("<Workbook><Worksheet><Table>", rows(cells+1, "<Row>", `<Cell><Data Type="String">语文</Data></Cell>`, "</Row>"), "</Table></Worksheet></Workbook>")
		}},
		{"cells/table.docx", "500000 cells", func() []byte {
			return docxOf("<w:tbl>" + rows(cells/2+1, "<w:tr>", "<w:tc>"+docxText+"</w:tc>", "</w:tr>") + "</w:tbl>")
		}},
		{"cells/paragraphs.doc", "500000 cells", func() []byte { return docOf(strings.Repeat("PE\r", cells+1)) }},
		{"cells/table.html", "500000 cells", func() []byte { return text(pageOf(cells + 1)) }},
		{"cells/paragraphs.html", "500000 cells", func() []byte { return text("<html>", strings.Repeat("<p>语文", cells+1)) }},
		{"cells/table.csv", "500000 cells", func() []byte { return text(rows(cells+1, "", "语文,", "\n")) }},
		{"cells/table.md", "500000 cells", func() []byte { return text("|节次|周一|\n|-|-|\n", rows(cells, "|", "语文|", "\n")) }},
		{"cells/lines.txt", "500000", func() []byte { return text(strings.Repeat("语文\n", cells+1)) }},
		{"cells/columns.txt", "500000 cells", func() []byte {
			return text("星期 节次 课程 教师 教室\n", strings.Repeat("周一 1-2节 语文 林知秋 A101\n", cells/5))
		}},
		{"marks/pages.pdf", "1500000", func() []byte { return pdfOf(marks/2000+1, glyphs(2000)) }},
		{"marks/page.pdf", "250000", func() []byte { return pdfOf(1, glyphs(marks+100)) }},
		{"spans/merges.xlsx", "ranges", func() []byte {
			return xlsxOf(sharedString, sheetOf(1)+"<mergeCells>"+each(10_000, func(i int) string { return fmt.Sprintf(`<mergeCell ref="A%d:XFD%[1]d"/>`, i) })+"</mergeCells>")
		}},
		{"spans/spans.html", "", func() []byte {
			return text("<html><table>", strings.Repeat("<tr><td rowspan=65534 colspan=1000>语文", 20_000), "</table>")
		}},
		{"spans/diagonal.xlsx", "by", func() []byte {
			return xlsxOf(sharedString, "<sheetData>"+each(4100, func(i int) string {
				return fmt.Sprintf(`<row><c r="%s%d" t="s"><v>0</v></c></row>`, columnName(i), i)
			})+"</sheetData>")
		}},
		{"pixels/area.png", "pixels", func() []byte { return pngOf(11_000, 11_000) }},
		{"pixels/side.png", "pixels", func() []byte { return pngOf(100, 65_536) }},
	}
}

// farPast has files that are as far past a limit as the limits on size let them be. They take too long to make for a test.
func farPast() []excess {
	fill := func(size int, piece string) string { return strings.Repeat(piece, (size-megabyte)/len(piece)) }
	return []excess{
		{"text/gbk.csv", "32 MB", func() []byte { return text(fill(fileSize, "\xD3\xEF\xCE\xC4,\xCA\xFD\xD1\xA7\r\n")) }},
		{"text/utf16.txt", "32 MB", func() []byte { return text("\xFF\xFE", fill(fileSize, "\xED\x8B\x87\x65\n\x00")) }},
		{"text/page.mht", "32 MB", func() []byte { return text(mimeHeaders, "<html>", fill(fileSize, "<p>语文")) }},
		{"text/calendar.ics", "32 MB", func() []byte { return text("BEGIN:VCALENDAR\n", fill(fileSize, "BEGIN:VEVENT\nEND:VEVENT\n")) }},
		{"text/data.json", "32 MB", func() []byte { return text(`{"schedule":{"courses":[`, fill(fileSize, "{},"), "{}]}}") }},
		{"unpacked/gigabyte.pdf", "32 MB", func() []byte { return pdfOf(1, strings.Repeat(" ", 1<<30)) }},
		{"unpacked/members.zip", "times its size", func() []byte {
			member := fill(fileSize, " ")
			return zipOf(map[string]string{"a.txt": member, "b.txt": member, "c.txt": member})
		}},
		{"nesting/deep.docx", "", func() []byte { return docxOf(fill(unpacked, "<w:sdt>")) }},
		{"nesting/deep.html", "", func() []byte { return text("<html>", fill(textSize, "<div>")) }},
		{"cells/full.xlsx", "500000 cells", func() []byte { return xlsxOf(sharedString, sheetOf(unpacked/(len(xlsxCell)+1))) }},
		{"cells/full.xls", "500000 cells", func() []byte { return xlsOf(16_000_000) }},
		{"cells/full.docx", "500000 cells", func() []byte { return docxOf(fill(unpacked, docxText)) }},
		{"cells/runs.docx", "elements", func() []byte { return docxOf("<w:p>" + fill(unpacked, "<w:r><w:t>课</w:t></w:r>") + "</w:p>") }},
		{"cells/full.doc", "", func() []byte { return docOf(fill(fileSize, "PE\r")) }},
		{"cells/full.html", "500000 cells", func() []byte { return text(pageOf(textSize / 16)) }},
		{"cells/spans.html", "", func() []byte { return text("<html>", fill(textSize, "<span>课</span>")) }},
		{"cells/full.mht", "500000 cells", func() []byte { return text(mimeHeaders, pageOf(textSize/16)) }},
		{"cells/full.csv", "", func() []byte { return text(rows(textSize/8, "", "语文,", "\n")) }},
		{"cells/full.md", "", func() []byte { return text("|节次|周一|\n|-|-|\n", rows(textSize/9, "|", "语文|", "\n")) }},
		{"cells/full.txt", "", func() []byte { return text(fill(textSize, "a\n")) }},
		{"pages/objects.pdf", "objects", func() []byte { return text("%PDF-1.4\n", fill(fileSize, "1 0 obj<<>>endobj\n"), "%%EOF") }},
		{"marks/rules.pdf", "250000", func() []byte { return pdfOf(1, fill(textSize, "9 9 99 99 re S\n")) }},
	}
}

func columnName(n int) string {
	if n == 0 {
		return ""
	}
	return columnName((n-1)/26) + string(rune('A'+(n-1)%26))
}

func (e excess) check(t testing.TB, r result) {
	t.Helper()
	if r.status != 1 || !strings.Contains(r.messages, "too large") || !strings.Contains(r.messages, e.why) {
		t.Errorf("want a refusal with %q, got status %d: %.300s", e.why, r.status, r.messages)
	}
}

func TestRefusal(t *testing.T) {
	for _, e := range justPast() {
		t.Run(e.name, func(t *testing.T) { e.check(t, convert(t, save(t, e.name, e.make()))) })
	}
}

// BenchmarkRefusal gives the cost of a refusal, which is to stay under 2 s and 300 MiB.
func BenchmarkRefusal(b *testing.B) {
	for _, e := range slices.Concat(justPast(), farPast()) {
		b.Run(e.name, func(b *testing.B) { e.check(b, measure(b, save(b, e.name, e.make()))) })
	}
}
