package ingest

import (
	"html"
	"strings"
	"testing"

	"kebiao/ingest/internal/document"
	"kebiao/ingest/internal/officetest"
)

const (
	quotedPage    = "<html>\n<table><tr><td>节次<td>周一\n<tr><td>1<td>语文</table>"
	quotedArchive = "MIME-Version: 1.0\nContent-Type: multipart/related; boundary=b\n\n--b\nContent-Type: text/html; charset=gbk\n\n" + quotedPage + "\n--b--"
)

func wordDocument(t *testing.T, text string) []byte {
	t.Helper()
	body := ""
	for line := range strings.SplitSeq(text, "\n") {
		body += "<w:p><w:r><w:t>" + html.EscapeString(line) + "</w:t></w:r></w:p>"
	}
	return officetest.Zip(t, map[string]string{
		"_rels/.rels":       officetest.Links("r1 officeDocument word/document.xml"),
		"word/document.xml": `<w:document xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"><w:body>` + body + "</w:body></w:document>",
	})
}

func TestDocumentThatIsThePagesSource(t *testing.T) {
	page, err := Read([]byte(quotedPage), Options{})
	if err != nil {
		t.Fatal(err)
	}
	for _, source := range []string{quotedPage, quotedArchive} {
		for format, data := range map[string][]byte{"docx": wordDocument(t, source), "html": []byte("<html><pre>" + html.EscapeString(source))} {
			doc, err := Read(data, Options{})
			if err != nil {
				t.Fatal(err)
			}
			if doc.Format != format {
				t.Errorf("got %s, want %s", doc.Format, format)
			}
			if got, want := document.Dump(&Document{Sections: doc.Sections}), document.Dump(&Document{Sections: page.Sections}); got != want {
				t.Errorf("%s: got\n%s\nwant\n%s", format, got, want)
			}
		}
	}
}

func TestTextThatOnlyMentionsMarkupStays(t *testing.T) {
	for _, text := range []string{"网页设计 周一 1-2节\n" + quotedPage, "<高数> 周一", "Monday: maths"} {
		doc, err := Read(wordDocument(t, text), Options{})
		if err != nil {
			t.Fatal(err)
		}
		if got, want := len(doc.Sections[0].Blocks), 1+strings.Count(text, "\n"); got != want || doc.Sections[0].Blocks[want-1].Table != nil {
			t.Errorf("%q became %s", text, document.Dump(doc))
		}
	}
}

func TestPrintedSourceIsUnwrapped(t *testing.T) {
	var blocks []Block
	for _, line := range []string{"<table><tr><td", "rowspan=2>高等", "数学 1-", "16周</", "td>", "2"} {
		blocks = append(blocks, Block{Paragraph: &Paragraph{Lines: document.PlainLines(line), Aside: len(line) < 4}})
	}
	if got, want := joinSource(blocks, true), "<table><tr><td\nrowspan=2>高等数学 1-16周</td>"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
