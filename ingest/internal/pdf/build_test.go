package pdf

import (
	"bytes"
	"compress/zlib"
	"fmt"
	"strings"
	"testing"
	"unicode/utf16"

	"kebiao/ingest/internal/document"
)

// songFont is a Chinese font that viewers supply, with half-width ASCII.
const songFont = `<</Type/Font/Subtype/Type0/BaseFont/STSong-Light/Encoding/UniGB-UCS2-H/DescendantFonts[` +
	`<</Type/Font/Subtype/CIDFontType0/BaseFont/STSong-Light/W[1 95 500]` +
	`/CIDSystemInfo<</Registry(Adobe)/Ordering(GB1)/Supplement 4>>` +
	`/FontDescriptor<</Type/FontDescriptor/FontName/STSong-Light/Flags 6/FontBBox[-25 -254 1000 880]` +
	`/ItalicAngle 0/Ascent 880/Descent -120/CapHeight 880/StemV 93>>>>]>>`

// A draft is a PDF to be written. Its objects are numbered: 1 the catalog, 2 the
// page tree, 3 the font F, the extra ones from 4, and then the pages.
type draft struct {
	font, resources, attributes, trailer string
	extra, pages                         []string
}

func (d draft) bytes() []byte {
	if d.font == "" {
		d.font = songFont
	}
	if !strings.Contains(d.attributes, "MediaBox") {
		d.attributes += "/MediaBox[0 0 600 800]"
	}
	objects := append([]string{"<</Type/Catalog/Pages 2 0 R>>", "", d.font}, d.extra...)
	kids := ""
	for _, content := range d.pages {
		kids += fmt.Sprintf("%d 0 R ", len(objects)+1)
		objects = append(objects, fmt.Sprintf("<</Type/Page/Parent 2 0 R/Contents %d 0 R>>", len(objects)+2), stream("", content))
	}
	objects[1] = fmt.Sprintf("<</Type/Pages/Kids[%s]/Count %d/Resources<</Font<</F 3 0 R>>%s>>%s>>",
		kids, len(d.pages), d.resources, d.attributes)
	out := []byte("%PDF-1.4\n%\xE2\xE3\xCF\xD3\n")
	xref := fmt.Sprintf("xref\n0 %d\n0000000000 65535 f \n", len(objects)+1)
	for i, o := range objects {
		xref += fmt.Sprintf("%010d 00000 n \n", len(out))
		out = fmt.Appendf(out, "%d 0 obj\n%s\nendobj\n", i+1, o)
	}
	return fmt.Appendf(out, "%strailer\n<</Size %d/Root 1 0 R%s>>\nstartxref\n%d\n%%%%EOF\n", xref, len(objects)+1, d.trailer, len(out))
}

func onePage(content string) draft { return draft{pages: []string{content}} }

// edited returns the file with the first occurrence of a text replaced.
func (d draft) edited(old, replacement string) []byte {
	before, after, found := strings.Cut(string(d.bytes()), old)
	if !found {
		panic("the draft has no " + old)
	}
	return []byte(before + replacement + after)
}

func stream(entries, data string) string {
	return fmt.Sprintf("<</Length %d%s>>\nstream\n%s\nendstream", len(data), entries, data)
}

func deflate(data string) string {
	var b bytes.Buffer
	w, _ := zlib.NewWriterLevel(&b, zlib.BestSpeed)
	_, _ = w.Write([]byte(data))
	_ = w.Close()
	return b.String()
}

// ucs2 returns the text as a string for songFont.
func ucs2(text string) string {
	var b strings.Builder
	for _, unit := range utf16.Encode([]rune(text)) {
		fmt.Fprintf(&b, "%04X", unit)
	}
	return "<" + b.String() + ">"
}

// show draws text at size 10.
func show(x, y float64, text string) string {
	return fmt.Sprintf("BT /F 10 Tf %g %g Td %s Tj ET\n", x, y, ucs2(text))
}

func wantDump(t *testing.T, data []byte, want string) *document.Document {
	t.Helper()
	doc, err := Read(data, nil)
	if err != nil {
		t.Fatal(err)
	}
	if got := strings.TrimSpace(document.Dump(doc)); got != strings.TrimSpace(want) {
		t.Errorf("got:\n%s\nwant:\n%s", got, want)
	}
	return doc
}

// smallText and smallTable are a table of two rows from (100, 600) to (300, 700).
var (
	smallText  = show(110, 670, "节次") + show(210, 670, "周一") + show(110, 620, "1") + show(210, 620, "语文")
	smallTable = "100 600 200 100 re 200 600 m 200 700 l 100 650 m 300 650 l S\n" + smallText
)

const smallDump = "table 2x2\n  0,0 节次\n  0,1 周一\n  1,0 1\n  1,1 语文"
