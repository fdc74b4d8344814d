package ingest

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"io"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"kebiao/ingest/internal/document"
	"kebiao/ingest/internal/officetest"
	"kebiao/internal/scantest"
)

func blankPNG(t *testing.T, width int) string {
	return string(scantest.PNG(t, image.NewGray(image.Rect(0, 0, width, 300))))
}

// byWidth transcribes a picture as its width.
func byWidth(picture image.Image) ([]Block, error) {
	line := Line{Runs: []Run{{Text: fmt.Sprint("宽", picture.Bounds().Dx())}}}
	return []Block{{Paragraph: &Paragraph{Lines: []Line{line}}}}, nil
}

func wordFile(t *testing.T, body string) []byte {
	return officetest.Zip(t, map[string]string{
		"_rels/.rels":                  officetest.Links("r officeDocument word/document.xml"),
		"word/document.xml":            `<document xmlns:r="r"><body>` + body + `</body></document>`,
		"word/_rels/document.xml.rels": officetest.Links("a image media/a.png", "b image media/b.png", "drawn image media/c.emf"),
		"word/media/a.png":             blankPNG(t, 401), "word/media/b.png": blankPNG(t, 402), "word/media/c.emf": "EMF",
	})
}

func wordPicture(link string, points int) string {
	return fmt.Sprintf(`<p><r><drawing><extent cx="%d" cy="%[1]d"/><pic><blip r:embed=%q/></pic></drawing></r></p>`, points*12700, link)
}

// workbook has a title, a logo and a large picture. inCell adds one as WPS does.
func workbook(t *testing.T, inCell bool) []byte {
	t.Helper()
	f := excelize.NewFile()
	add := func(cell string, width int, scale float64) error {
		return f.AddPictureFromBytes("Sheet1", cell, &excelize.Picture{
			Extension: ".png", File: []byte(blankPNG(t, width)), Format: &excelize.GraphicOptions{ScaleX: scale, ScaleY: scale},
		})
	}
	err := errors.Join(f.SetCellStr("Sheet1", "A1", "课表"), add("B1", 400, 0.1), add("A3", 401, 1))
	if inCell {
		err = errors.Join(err, f.SetCellStr("Sheet1", "A2", `=DISPIMG("ID_1",1)`))
		f.Pkg.Store("xl/cellimages.xml", []byte(`<cellImages xmlns:r="r"><cellImage><pic><cNvPr name="ID_1"/><blip r:embed="a"/></pic></cellImage></cellImages>`))
		f.Pkg.Store("xl/_rels/cellimages.xml.rels", []byte(officetest.Links("a image media/a.png")))
		f.Pkg.Store("xl/media/a.png", []byte(blankPNG(t, 402)))
	}
	var file bytes.Buffer
	if err := errors.Join(err, f.Write(&file)); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

func TestPicturesInDocuments(t *testing.T) {
	text := func(s string) string { return "<p><r><t>" + s + "</t></r></p>" }
	const titled = "sheet Sheet1\ntable 1x1\n  0,0 课表\n"
	for name, c := range map[string]struct {
		data []byte
		want string
	}{
		"alone":          {wordFile(t, wordPicture("a", 300)), "text 宽401"},
		"under headings": {wordFile(t, text("1班")+wordPicture("a", 300)+text("2班")+wordPicture("b", 300)), "text 1班\ntext 宽401\ntext 2班\ntext 宽402"},
		"VML":            {wordFile(t, `<p><r><pict><shape style="width:6in;height:300pt"><imagedata r:id="b"/></shape></pict></r></p>`), "text 宽402"},
		"logo":           {wordFile(t, text("课表")+wordPicture("a", 60)), "text 课表"},
		"drawing":        {wordFile(t, text("课表")+wordPicture("drawn", 300)), "text 课表\nomitted 1 page 0"},
		"missing":        {wordFile(t, text("课表")+wordPicture("gone", 300)), "text 课表\nomitted 1 page 0"},
		"over a sheet":   {workbook(t, false), titled + "text 宽401"},
		"in a cell":      {workbook(t, true), titled + "text 宽402\ntext 宽401"},
	} {
		t.Run(name, func(t *testing.T) {
			doc, err := Read(c.data, Options{OCR: &OCR{Transcribe: byWidth}})
			if err != nil {
				t.Fatal(err)
			}
			if got := strings.TrimSpace(document.Dump(doc)); got != c.want {
				t.Errorf("got:\n%s\nwant:\n%s", got, c.want)
			}
		})
	}
}

func TestAFailureToReadAPictureIsNotHidden(t *testing.T) {
	failing := &OCR{Transcribe: func(image.Image) ([]Block, error) { return nil, io.ErrClosedPipe }}
	for _, data := range [][]byte{[]byte(blankPNG(t, 400)), wordFile(t, wordPicture("a", 300)), workbook(t, false)} {
		if _, err := Read(data, Options{OCR: failing}); !errors.Is(err, io.ErrClosedPipe) {
			t.Errorf("got %v", err)
		}
	}
	if _, err := Read([]byte(blankPNG(t, 400)), Options{}); !errors.Is(err, ErrPicture) {
		t.Errorf("with no OCR: got %v", err)
	}
}
