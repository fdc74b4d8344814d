package layoutgen

import (
	"archive/zip"
	"bytes"
	"encoding/csv"
	"fmt"
	"html"
	"strings"

	"github.com/xuri/excelize/v2"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/unicode"
)

// write returns the file's name and bytes.
func (g *generator) write(format string, sheets []sheet) (name string, data []byte, err error) {
	blocks := sheets[0].blocks
	switch format {
	case "xlsx":
		data, err = g.workbook(sheets)
	case "docx":
		data, err = wordDocument(blocks)
	case "pdf":
		data = g.pdf(blocks)
	case "html":
		data = []byte(g.webPage(blocks))
	case "md":
		data, err = g.saved(markdown(blocks))
	case "csv":
		data, err = g.saved(separated(blocks, rune(g.choose("delimiter", ",", ",", ";")[0]), !g.is("arrangement", "headings")))
	default:
		format = "txt"
		data, err = g.saved(separated(blocks, '\t', !g.is("arrangement", "headings")))
	}
	if format == "csv" && g.is("arrangement", "headings") {
		format = "txt"
	}
	return "课表." + format, data, err
}

// saved encodes text as an editor or a spreadsheet might.
func (g *generator) saved(text string) ([]byte, error) {
	if g.chance("crlf", 50) {
		text = strings.ReplaceAll(text, "\n", "\r\n")
	}
	switch g.choose("encoding", "utf-8", "utf-8", "bom", "gb18030", "utf-16") {
	case "bom":
		text = "\uFEFF" + text
	case "gb18030":
		return simplifiedchinese.GB18030.NewEncoder().Bytes([]byte(text))
	case "utf-16":
		return unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().Bytes([]byte(text))
	}
	return []byte(text), nil
}

// separated writes a sheet as CSV or, if it has no table, as lines.
func separated(blocks []block, delimiter rune, tabular bool) string {
	var b strings.Builder
	w := csv.NewWriter(&b)
	w.Comma = delimiter
	if !tabular {
		for _, block := range blocks {
			b.WriteString(plain(block.text) + "\n")
		}
		return b.String()
	}
	// A strings.Builder takes every write.
	_ = w.WriteAll(oneTable(blocks, 0, 0, false).texts())
	return b.String()
}

// oneTable puts text and tables on one sheet, from a row and a column on.
func oneTable(blocks []block, top, left int, mergeTitles bool) *table {
	t, width := &table{rows: top}, 1
	for _, b := range blocks {
		if b.table != nil && mergeTitles {
			width = b.table.cols
		}
	}
	for _, b := range blocks {
		first := t.rows
		if b.table == nil {
			t.merge(first, left, 1, width, b.text)
			continue
		}
		for _, c := range b.table.cells {
			t.merge(first+c.row, left+c.col, c.rowSpan, c.colSpan, c.text)
		}
	}
	return t
}

func markdown(blocks []block) string {
	var b strings.Builder
	escape := strings.NewReplacer("|", `\|`, "\n", "<br>", "~", `\~`, "[", `\[`)
	for _, block := range blocks {
		if block.table == nil {
			b.WriteString(escape.Replace(plain(block.text)) + "\n\n")
			continue
		}
		for i, row := range block.table.texts() {
			for _, text := range row {
				b.WriteString("| " + escape.Replace(text) + " ")
			}
			if b.WriteString("|\n"); i == 0 {
				b.WriteString(strings.Repeat("|---", len(row)) + "|\n")
			}
		}
		b.WriteString("\n")
	}
	return b.String()
}

func (g *generator) workbook(sheets []sheet) ([]byte, error) {
	f := excelize.NewFile()
	defer f.Close()
	margin := len(g.choose("margin", "", "", "x", "xx"))
	for i, s := range sheets {
		name := "Sheet1"
		var err error
		if i == 0 && s.name != "" {
			name, err = s.name, f.SetSheetName(name, s.name)
		} else if i > 0 {
			name = s.name
			_, err = f.NewSheet(name)
		}
		for _, c := range oneTable(s.blocks, margin, margin, g.merges()).cells {
			if err == nil {
				err = setCell(f, name, c)
			}
		}
		if err != nil {
			return nil, err
		}
	}
	b, err := f.WriteToBuffer()
	return b.Bytes(), err
}

func setCell(f *excelize.File, sheet string, c cell) error {
	// The coordinates are positive.
	from, _ := excelize.CoordinatesToCellName(c.col+1, c.row+1)
	to, _ := excelize.CoordinatesToCellName(c.col+c.colSpan, c.row+c.rowSpan)
	if err := f.SetCellStr(sheet, from, plain(c.text)); err != nil || from == to {
		return err
	}
	return f.MergeCell(sheet, from, to)
}

func (g *generator) webPage(blocks []block) string {
	var b strings.Builder
	b.WriteString(`<!DOCTYPE html><html><head><meta charset="utf-8"></head><body>`)
	if g.chance("menu", 30) {
		b.WriteString(`<ul><li><a href="#">首页</a></li><li><a href="#">我的课表</a></li><li><a href="#">成绩查询</a></li></ul>`)
	}
	lineForm := g.choose("html-lines", "%s<br>", "%s<br>", "<div>%s</div>", "<span>%s</span><br>")
	for _, block := range blocks {
		if block.table == nil {
			fmt.Fprintf(&b, "<p>%s</p>\n", html.EscapeString(plain(block.text)))
			continue
		}
		b.WriteString("<table border=1>")
		for row, cells := range block.table.matrix() {
			b.WriteString("<tr>")
			for col, c := range cells {
				if c.row != row || c.col != col {
					continue
				}
				fmt.Fprintf(&b, "<td rowspan=%d colspan=%d>", c.rowSpan, c.colSpan)
				for line := range strings.SplitSeq(html.EscapeString(c.text), "\n") {
					if rest, bold := strings.CutPrefix(line, boldMark); bold {
						line = "<b>" + rest + "</b>"
					} else if line == "" {
						line = "&nbsp;"
					}
					fmt.Fprintf(&b, lineForm, line)
				}
			}
		}
		b.WriteString("</table>\n")
	}
	return b.String() + "</body></html>"
}

func wordDocument(blocks []block) ([]byte, error) {
	var b strings.Builder
	paragraphs := func(text string) {
		for line := range strings.SplitSeq(html.EscapeString(text), "\n") {
			rest, bold := strings.CutPrefix(line, boldMark)
			fmt.Fprintf(&b, `<w:p><w:r><w:rPr><w:b w:val="%t"/></w:rPr><w:t xml:space="preserve">%s</w:t></w:r></w:p>`, bold, rest)
		}
	}
	for _, block := range blocks {
		if block.table == nil {
			paragraphs(block.text)
			continue
		}
		b.WriteString("<w:tbl>")
		for row, cells := range block.table.matrix() {
			b.WriteString("<w:tr>")
			for col, c := range cells {
				if c.col != col {
					continue
				}
				merge := `<w:vMerge w:val="restart"/>`
				if c.row < row {
					merge, c.text = "<w:vMerge/>", ""
				}
				fmt.Fprintf(&b, `<w:tc><w:tcPr><w:gridSpan w:val="%d"/>%s</w:tcPr>`, c.colSpan, merge)
				paragraphs(c.text)
				b.WriteString("</w:tc>")
			}
			b.WriteString("</w:tr>")
		}
		b.WriteString("</w:tbl>")
	}
	const schemas = "http://schemas.openxmlformats.org/"
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	for _, part := range [][2]string{
		{"[Content_Types].xml", `<Types xmlns="` + schemas + `package/2006/content-types"><Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>` +
			`<Override PartName="/word/document.xml" ContentType="application/vnd.openxmlformats-officedocument.wordprocessingml.document.main+xml"/></Types>`},
		{"_rels/.rels", `<Relationships xmlns="` + schemas + `package/2006/relationships"><Relationship Id="r1" Type="` + schemas + `officeDocument/2006/relationships/officeDocument" Target="word/document.xml"/></Relationships>`},
		{"word/document.xml", `<w:document xmlns:w="` + schemas + `wordprocessingml/2006/main"><w:body>` + b.String() + `</w:body></w:document>`},
	} {
		w, err := archive.CreateHeader(&zip.FileHeader{Name: part[0]})
		if err == nil {
			_, err = w.Write([]byte(part[1]))
		}
		if err != nil {
			return nil, err
		}
	}
	err := archive.Close()
	return out.Bytes(), err
}
