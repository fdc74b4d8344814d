package pdf

import (
	"bytes"
	"compress/lzw"
	"encoding/ascii85"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"kebiao/ingest/internal/document"
)

var (
	pictureObject = stream("/Subtype/Image/Width 1/Height 1/BitsPerComponent 8/ColorSpace/DeviceGray", "x")
	scannedPage   = "q 560 0 0 700 20 50 cm /X Do Q " + show(20, 20, "由扫描软件创建")
)

func withObject(object string, pages ...string) draft {
	return draft{resources: "/XObject<</X 4 0 R>>", extra: []string{object}, pages: pages}
}

func TestSameTableHoweverDrawn(t *testing.T) {
	form := stream("/Subtype/Form/BBox[0 0 600 800]/Matrix[.5 0 0 .5 0 0]/Resources<</Font<</G 3 0 R>>/XObject<</X 4 0 R>>>>",
		strings.ReplaceAll(smallTable, "/F ", "/G ")+"/X Do")
	parts := draft{extra: []string{stream("", "q"), stream("", "Q "+smallTable)}, pages: []string{""}}
	for name, data := range map[string][]byte{
		"strokes":     onePage(smallTable).bytes(),
		"thin fills":  onePage("100 600 200 .5 re 100 650 200 .5 re 100 700 200 .5 re 100 600 .5 100 re 200 600 .5 100 re 300 600 .5 100 re f " + smallText).bytes(),
		"cell frames": onePage("100 600 100 50 re 200 600 100 50 re 100 650 100 50 re 200 650 100 50 re S " + smallText).bytes(),
		"rotate 90":   draft{attributes: "/Rotate 90/MediaBox[0 0 800 600]", pages: []string{"0 1 -1 0 800 0 cm " + smallTable}}.bytes(),
		"sideways":    draft{attributes: "/MediaBox[0 0 800 600]", pages: []string{"0 -1 1 0 0 600 cm " + smallTable}}.bytes(),
		"upside down": draft{attributes: "/Rotate -180", pages: []string{smallTable}}.bytes(),
		"crop box":    draft{attributes: "/MediaBox[-99 -99 900 999]/CropBox[0 0 600 800]", pages: []string{smallTable + show(100, 900, "页外")}}.bytes(),
		"looped form": withObject(form, "2 0 0 2 0 0 cm /X Do").bytes(),
		"two streams": parts.edited("/Contents 7 0 R", "/Contents[4 0 R 5 0 R]"),
		"with a logo": withObject(pictureObject, "q 60 0 0 60 9 9 cm /X Do Q "+smallTable).bytes(),
	} {
		t.Run(name, func(t *testing.T) {
			doc := wantDump(t, data, smallDump)
			if t.Failed() {
				return
			}
			got := doc.Sections[0].Blocks[0].Table.Cells[3].Pos
			for i, want := range [4]float64{1.0 / 3, 0.1875, 0.5, 0.25} {
				if d := got.Box[i] - want; d > 0.001 || d < -0.001 || got.Page != 1 || got.Table != 1 || got.Row != 2 || got.Col != 2 {
					t.Fatalf("position %+v", got)
				}
			}
		})
	}
}

func withoutChecksum(data string) string {
	packed := deflate(data)
	return packed[:len(packed)-4]
}

func TestFilters(t *testing.T) {
	var packed bytes.Buffer
	w := lzw.NewWriter(&packed, lzw.MSB, 8)
	_, _ = w.Write([]byte(smallTable))
	_ = w.Close()
	text := make([]byte, ascii85.MaxEncodedLen(len(deflate(smallTable))))
	text = text[:ascii85.Encode(text, []byte(deflate(smallTable)))]
	var runs, predicted []byte
	for i, previous := 0, byte(0); i < len(smallTable); i++ {
		runs, predicted = append(runs, 0, smallTable[i]), append(predicted, 2, smallTable[i]-previous)
		previous = smallTable[i]
	}
	for filter, data := range map[string]string{
		"[/ASCII85Decode/FlateDecode]":              string(text) + "~>",
		"/FlateDecode":                              withoutChecksum(smallTable),
		"/ASCIIHexDecode":                           fmt.Sprintf("%x>", smallTable),
		"/RunLengthDecode":                          string(runs) + "\xFE \x80",
		"/LZWDecode/DecodeParms<</EarlyChange 0>>":  packed.String(),
		"/FlateDecode/DecodeParms<</Predictor 12>>": deflate(string(predicted)),
	} {
		wantDump(t, withObject(stream("/Filter"+filter, data), "/X Do").bytes(), smallDump)
	}
}

func TestSlightlyMalformedFiles(t *testing.T) {
	d := onePage(smallTable)
	update := fmt.Sprintf("5 0 obj\n%s\nendobj\ntrailer<</Root 1 0 R/Prev 0>>\nstartxref\n0\n%%%%EOF", stream("", smallTable))
	for name, data := range map[string][]byte{
		"junk first":            d.edited("%PDF", "\xEF\xBB\xBF<html>(\n%PDF"),
		"space after version":   d.edited("1.4\n", "1.4 \n"),
		"version 2":             d.edited("1.4\n", "2.0\n"),
		"space after startxref": d.edited("startxref\n", "startxref \n"),
		"junk last":             d.edited("%%EOF\n", "%%EOF\n"+strings.Repeat("<p>\x00(", 500)),
		"wrong offsets":         d.edited("1 0 obj", "\n\n\n\n1 0 obj"),
		"wrong length":          d.edited("/Length ", "/Length 1"),
		"no endobj":             d.edited("endobj", ""),
		"bad title":             draft{trailer: "/Info 4 0 R", extra: []string{`<</Title(C:\x)>>`}, pages: d.pages}.bytes(),
		"updated":               append(onePage(show(9, 9, "旧")).bytes(), update...),
	} {
		t.Run(name, func(t *testing.T) { wantDump(t, data, smallDump) })
	}
}

// The files are onePage(smallTable) with the title 课表, rewritten by qpdf with
// each kind of encryption and, except for rc4-40, with object streams.
func TestEncryptedFiles(t *testing.T) {
	for _, name := range []string{"rc4-40", "rc4-128", "aes-128", "aes-256", "locked-aes-128", "locked-aes-256"} {
		t.Run(name, func(t *testing.T) {
			data, err := os.ReadFile(filepath.Join("testdata", name+".pdf"))
			if err != nil {
				t.Fatal(err)
			}
			if strings.HasPrefix(name, "locked") {
				if _, err := Read(data, nil); !errors.Is(err, document.ErrEncrypted) {
					t.Errorf("got %v", err)
				}
			} else if doc := wantDump(t, data, smallDump); doc.Title != "课表" {
				t.Errorf("title %q", doc.Title)
			}
		})
	}
}

func TestUnreadableFiles(t *testing.T) {
	d := onePage(smallTable)
	letter := "0 0 m 2 0 l 2 3 l 5 3 l 5 0 l 7 0 l 7 9 l 5 9 l 5 5 l 2 5 l 2 9 l 0 9 l f 1 0 0 1 3 5 cm\n"
	codes := "BT /F 10 Tf 100 500 Td (abcdefgh) Tj ET"
	nested := draft{pages: []string{"/X4 Do"}, resources: "/XObject<<"}
	for i := 4; i < document.MaxDepth+9; i++ {
		nested.resources += fmt.Sprintf("/X%d %d 0 R", i, i)
		nested.extra = append(nested.extra, stream("/Subtype/Form", fmt.Sprintf("/X%d Do", i+1)))
	}
	nested.resources += ">>"
	for _, c := range []struct {
		name string
		data []byte
		want error
	}{
		{"empty", nil, document.ErrEmpty},
		{"blank", onePage("").bytes(), document.ErrEmpty},
		{"scan", withObject(pictureObject, scannedPage).bytes(), document.ErrPicture},
		{"outlines", onePage(show(20, 780, "打印预览") + strings.Repeat(letter, 100)).bytes(), document.ErrPicture},
		{"no map", draft{font: compositeFont("/Identity-H", "", ""), pages: []string{codes}}.bytes(), document.ErrPicture},
		{"Type 3 without map", draft{font: "<</Subtype/Type3/Encoding<</Differences[97/a/b/c/g4]>>>>", pages: []string{codes}}.bytes(), document.ErrPicture},
		{"page loop", d.edited("/Kids[4 0 R", "/Kids[2 0 R"), document.ErrDamaged},
		{"unclosed string", onePage("BT (a(b) Tj ET").bytes(), document.ErrDamaged},
		{"bad syntax", d.edited("/Type/Catalog", "1 2 3"), document.ErrDamaged},
		{"bad stream", d.edited("/Length ", "/Filter/FlateDecode/Length "), document.ErrDamaged},
		{"bad checksum", withObject(stream("/Filter/FlateDecode", withoutChecksum(smallTable)+"sum!"), "/X Do").bytes(), document.ErrDamaged},
		{"many pages", d.edited("/Kids[", "/Kids["+strings.Repeat("4 0 R ", document.MaxPages)), document.ErrTooLarge},
		{"deep forms", nested.bytes(), document.ErrTooLarge},
	} {
		if doc, err := Read(c.data, nil); !errors.Is(err, c.want) || doc != nil {
			t.Errorf("%s: got %v, want %v", c.name, err, c.want)
		}
	}
}

func TestEveryCutIsDamaged(t *testing.T) {
	data := draft{pages: []string{smallTable, smallTable}}.bytes()
	for n := 1; n < bytes.Index(data, []byte("startxref")); n++ {
		if _, err := Read(data[:n], nil); !errors.Is(err, document.ErrDamaged) {
			t.Fatalf("cut at %d: got %v", n, err)
		}
	}
}

func TestWorkIsBounded(t *testing.T) {
	data := withObject(stream("/Filter/FlateDecode", deflate(smallTable)), "/X Do").bytes()
	for name, spend := range map[string]func(*file){
		"unpacked":    func(f *file) { f.unpacked = document.MaxUnpackedBytes - 10 },
		"interpreted": func(f *file) { f.interpreted = document.MaxUnpackedBytes - 10 },
		"marks":       func(f *file) { f.marks = maxMarks - 10 },
	} {
		f, err := open(data)
		if err != nil {
			t.Fatal(err)
		}
		pages, err := f.pages()
		if err != nil {
			t.Fatal(err)
		}
		spend(f)
		if _, err := f.draw(pages[0]); !errors.Is(err, document.ErrTooLarge) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestOmissions(t *testing.T) {
	wantDump(t, withObject(pictureObject, smallTable, scannedPage).bytes(), smallDump+"\ntext 由扫描软件创建\nomitted 1 page 2")
	wantDump(t, onePage(smallTable+show(230, 620, "\uE123")).bytes(), smallDump+"\uFFFD\nomitted 2 page 1")
	wantDump(t, draft{pages: []string{smallTable, ""}}.edited("/Contents 7", "/Contents 9"), smallDump+"\nomitted 3 page 2")
}

func TestTypedAnnotationIsRead(t *testing.T) {
	d := withObject(stream("/BBox[0 0 40 14]", show(0, 2, "单周")), smallTable)
	data := d.edited("/Type/Page/", "/Annots[<</Subtype/FreeText/Rect[210 604 250 618]/AP<</N 4 0 R>>>>]/Type/Page/")
	wantDump(t, data, smallDump+"⏎单周")
}

// checkDocument holds a result to the model's promises.
func checkDocument(t *testing.T, doc *document.Document) {
	t.Helper()
	for _, b := range doc.Sections[0].Blocks {
		if b.Table == nil {
			continue
		}
		taken := map[[2]int]bool{}
		for _, c := range b.Table.Cells {
			if c.RowSpan < 1 || c.ColSpan < 1 || c.Row+c.RowSpan > b.Table.Rows || c.Col+c.ColSpan > b.Table.Cols {
				t.Fatalf("cell %+v is outside its table", c)
			}
			for i := range c.RowSpan * c.ColSpan {
				slot := [2]int{c.Row + i/c.ColSpan, c.Col + i%c.ColSpan}
				if taken[slot] {
					t.Fatalf("cells overlap at %v", slot)
				}
				taken[slot] = true
			}
		}
	}
}

func TestOverprintedRows(t *testing.T) {
	var blotted string
	for _, at := range [][2]float64{{100, 600}, {200, 600}, {100, 650}, {200, 650}} {
		blotted += fmt.Sprintf("%g %g 100 50 re S ", at[0], at[1]) + show(at[0]+10, at[1]+20, "道德与法治") + show(at[0]+12, at[1]+22, "欧阳小明")
	}
	if _, err := Read(onePage(blotted).bytes(), nil); !errors.Is(err, document.ErrOverprinted) {
		t.Errorf("a file that is all overprinted: %v", err)
	}
	doc, err := Read(draft{pages: []string{smallTable, blotted, smallTable}}.bytes(), nil)
	if err != nil || len(doc.Omissions) != 1 || doc.Omissions[0].Kind != document.OmittedOverprint || doc.Omissions[0].Pos.Page != 2 {
		t.Errorf("one overprinted page of three: %+v, %v", doc, err)
	}
}

func TestPageTreeThatFansOutIsRefused(t *testing.T) {
	var d draft
	for i := range 60 {
		d.extra = append(d.extra, fmt.Sprintf("[<</Kids %[1]d 0 R>><</Kids %[1]d 0 R>>]", i+5))
	}
	d.extra = append(d.extra, "[]")
	if _, err := Read(d.edited("/Kids[]", "/Kids 4 0 R"), nil); !errors.Is(err, document.ErrTooLarge) {
		t.Errorf("got %v", err)
	}
}

func TestTypedTextWithNoAppearanceIsAnOmission(t *testing.T) {
	for annotation, omitted := range map[string]string{
		"/FreeText/Contents(A101)":       "\nomitted 2 page 1",
		"/Widget/FT/Tx/V(A101)":          "\nomitted 2 page 1",
		"/Widget/Parent<</FT/Tx/V(A1)>>": "\nomitted 2 page 1",
		"/Widget/FT/Tx/V<FEFF>":          "",
		"/Widget/FT/Btn/V/Off":           "",
		"/Widget/FT/Tx/V(A101)/F 2":      "",
	} {
		t.Run(annotation, func(t *testing.T) {
			data := onePage(smallTable).edited("/Type/Page/", "/Annots[<</Subtype"+annotation+"/Rect[210 604 250 618]>>]/Type/Page/")
			wantDump(t, data, smallDump+omitted)
		})
	}
}

func TestSwallowedTextIsAnOmission(t *testing.T) {
	for name, opening := range map[string]string{"string": "BT (a(b) Tj ET ", "inline image": "BI /W 1/H 1 ID \xFF "} {
		t.Run(name, func(t *testing.T) {
			wantDump(t, onePage(smallTable+opening+show(100, 500, "单周")).bytes(), smallDump+"\nomitted 3 page 1")
			wantDump(t, onePage(smallTable+opening[:6]).bytes(), smallDump)
		})
	}
}
