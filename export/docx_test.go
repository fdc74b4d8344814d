package export_test

import (
	"archive/zip"
	"bytes"
	"encoding/xml"
	"errors"
	"io"
	"io/fs"
	"strings"
	"testing"

	"kebiao/export"
	"kebiao/ingest"
	"kebiao/internal/message"
	"kebiao/templates"
)

const wordNamespace = `xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"`

// editedWord returns the built-in template with parts added or replaced.
func editedWord(t *testing.T, parts map[string]string) []byte {
	t.Helper()
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	for _, file := range unzip(t, templates.Word()).File {
		if _, replaced := parts[file.Name]; !replaced {
			if err := archive.Copy(file); err != nil {
				t.Fatal(err)
			}
		}
	}
	for name, content := range parts {
		entry, err := archive.Create(name)
		if err != nil {
			t.Fatal(err)
		}
		_, _ = io.WriteString(entry, content)
	}
	if err := archive.Close(); err != nil {
		t.Fatal(err)
	}
	return packed.Bytes()
}

func unzip(t *testing.T, data []byte) *zip.Reader {
	t.Helper()
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		t.Fatal(err)
	}
	return archive
}

// wordPart returns a part of a Word file, which must be well-formed.
func wordPart(t *testing.T, docx, name string) string {
	t.Helper()
	data, err := fs.ReadFile(unzip(t, []byte(docx)), name)
	if err == nil {
		err = xml.Unmarshal(data, &struct{}{})
	}
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// wordParagraph writes each text as a run of its own, with the marks that Word puts between runs.
func wordParagraph(runs ...string) string {
	return `<w:p><w:r><w:t>` + strings.Join(runs, `</w:t></w:r><w:proofErr w:type="spellStart"/><w:r w:rsidR="00A1"><w:rPr><w:i/></w:rPr><w:t>`) + `</w:t></w:r></w:p>`
}

func wordBody(body string) map[string]string {
	return map[string]string{"word/document.xml": `<w:document ` + wordNamespace + `><w:body>` + body + `</w:body></w:document>`}
}

func withWordTemplate(t *testing.T, parts map[string]string) export.Options {
	t.Helper()
	opts := options()
	opts.Template = editedWord(t, parts)
	return opts
}

// documentText returns a line for each paragraph and cell, as package ingest reads them.
func documentText(t *testing.T, file string) string {
	t.Helper()
	doc, err := ingest.Read([]byte(file), ingest.Options{})
	if err != nil {
		t.Fatal(err)
	}
	var lines []string
	for _, block := range doc.Sections[0].Blocks {
		if block.Table == nil {
			lines = append(lines, block.Paragraph.Text())
			continue
		}
		for _, cell := range block.Table.Cells {
			lines = append(lines, cell.Text())
		}
	}
	return strings.Join(lines, "\n")
}

func TestWordPlaceholdersMayBeSplitAnywhere(t *testing.T) {
	const typed = "班{{.Class}}，｛｛。semester ｝｝{{ Start }}止"
	characters := strings.Split(typed, "")
	splits := [][]string{characters}
	for i := range characters {
		splits = append(splits, []string{strings.Join(characters[:i], ""), strings.Join(characters[i:], "")})
	}
	for _, runs := range splits {
		got := documentText(t, render(t, sample(t, "school"), "docx", withWordTemplate(t, wordBody(wordParagraph(runs...)))))
		if want := "班高一3班，2026年秋季学期2026-09-07止"; got != want {
			t.Errorf("%q: got %s, want %s", runs, got, want)
		}
	}
}

func TestWordTemplateKeepsWhatSurroundsThePlaceholders(t *testing.T) {
	textBox := `<w:p><w:r><w:t>{{.Cl</w:t></w:r><w:r><w:pict><w:txbxContent>` + wordParagraph("框{{.Se", "mester}}") + `</w:txbxContent></w:pict></w:r><w:r><w:t>ass}}外</w:t></w:r></w:p>`
	inCell := `<w:tbl><w:tr><w:tc><w:tcPr><w:tcW w:w="6220" w:type="dxa"/></w:tcPr><w:p><w:r><w:rPr><w:rFonts w:eastAsia="楷体"/></w:rPr><w:t>{{.Grid}}</w:t></w:r></w:p></w:tc></w:tr></w:tbl>`
	parts := wordBody(textBox + inCell + wordParagraph("作息：{{.Be", "lls}}") + wordParagraph("{{.Lessons}}{{.Statistics}}"))
	parts["word/header1.xml"] = `<w:hdr ` + wordNamespace + `>` + wordParagraph("{", "{.Date}} &amp; 页眉") + `</w:hdr>`
	parts["word/media/logo.xml"] = "<logo>{{.Title}}</logo>"
	types := wordPart(t, string(templates.Word()), "[Content_Types].xml")
	parts["[Content_Types].xml"] = strings.Replace(types, "document.main", "template.main", 1)
	docx := render(t, sample(t, "school"), "docx", withWordTemplate(t, parts))
	expect(t, wordPart(t, docx, "word/document.xml"), ">高一3班<", ">框2026年秋季学期<", ">外<", ">作息：<", ">课程详情<", "周课时",
		`<w:rFonts w:eastAsia="楷体"/><w:b/>`, `<w:tblW w:w="599`, "!{{", "!</w:tbl></w:tc>", "!</w:tbl><w:tbl>")
	expect(t, wordPart(t, docx, "word/header1.xml"), ">2026-09-01<", "&amp; 页眉")
	expect(t, wordPart(t, docx, "word/media/logo.xml"), "{{.Title}}")
	expect(t, wordPart(t, docx, "[Content_Types].xml"), "document.main")
}

func TestWordGridTakesTheWidthOfItsSection(t *testing.T) {
	section := func(width string) string {
		return `<w:sectPr><w:pgSz w:w="` + width + `" w:h="16000"/><w:pgMar w:left="500" w:right="500"/></w:sectPr>`
	}
	body := `<w:p><w:pPr>` + section("9005") + `</w:pPr><w:r><w:t>{{.Grid}}</w:t></w:r></w:p>` + wordParagraph("{{.Grid}}") + section("21005")
	first, second, _ := strings.Cut(wordPart(t, render(t, sample(t, "school"), "docx", withWordTemplate(t, wordBody(body))), "word/document.xml"), "<w:sectPr>")
	expect(t, first, `<w:tblW w:w="800`)
	expect(t, second, `<w:tblW w:w="2000`)
}

func TestWordFormIsFilledCellByCell(t *testing.T) {
	s := parse(t, `"meta":{"notes":["带好课本"]},"time_layout":{"periods":[{"number":1,"start":"08:00","end":"08:45"},{"number":2,"start":"08:55","end":"09:40"}]},
		"courses":[{"name":"语文","day":"周一","period":"1-2节","teacher":"季祺"},{"name":"英语","day":"周二","period":"早读"},
		{"name":"数学","day":"周二","period":"2节","weeks":"单周"},{"name":"体育","day":"周三","period":"1-2节"}]`)
	opts := withWordTemplate(t, wordBody(wordParagraph("{{周一 2}}|{{星期二第1-2节}}|{{周二 早读}}|{{周三1}}|{{周日 9}}|{{时间 1-2}}|{{时间 早读}}|")))
	if got, want := documentText(t, render(t, s, "docx", opts)), "语文\n季祺|数学\n2节 单周|英语|体育||08:00-09:40||"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	expect(t, printNotes(s, "docx", opts), "loss: the Word template has no place for these lessons: 周一 1-2节 语文、周三 1-2节 体育\n", "loss: the Word template has no {{.Extras}}, so it leaves out: 备注")
}

func TestBadWordTemplates(t *testing.T) {
	format, _ := export.Lookup("docx")
	unknown := message.WordNoSuchField.With("", "")
	for name, c := range map[string]struct {
		template []byte
		want     error
	}{
		"text":            {[]byte("{{.Grid}}"), message.WordNotTemplate.With()},
		"cut off":         {templates.Word()[:900], message.WordNotTemplate.With()},
		"a workbook":      {[]byte(render(t, sample(t, "school"), "xlsx", options())), message.WordNotTemplate.With()},
		"broken markup":   {editedWord(t, wordBody("<w:p>")), message.WordNotTemplate.With()},
		"a zip bomb":      {editedWord(t, map[string]string{"padding": strings.Repeat(" ", 65<<20)}), message.WordNotTemplate.With()},
		"no placeholder":  {editedWord(t, wordBody(wordParagraph("课程表"))), message.WordNoHolders.With()},
		"a misspelt name": {editedWord(t, wordBody(wordParagraph("{{.Grd}}"))), unknown},
		"a day alone":     {editedWord(t, wordBody(wordParagraph("{{周一}}"))), unknown},
	} {
		opts, s := options(), sample(t, "school")
		opts.Template = c.template
		var out bytes.Buffer
		if err := errors.Join(s.Settle(), format.Write(&out, s, opts)); !errors.Is(err, c.want) || out.Len() > 0 {
			t.Errorf("%s: got %v, and %d bytes", name, err, out.Len())
		}
	}
}
