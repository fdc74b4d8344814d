package pdf

import (
	"errors"
	"image"
	"strings"
	"testing"

	"kebiao/ingest/internal/document"
	"kebiao/ingest/internal/layout"
	"kebiao/internal/assets"
	"kebiao/internal/testenv"
)

// inkReader reads the box of all that is dark on a page as one word.
type inkReader struct {
	notReady error
	// inked holds that box for each page, in points.
	inked []layout.Box
}

func (*inkReader) Preparing() {}

func (r *inkReader) Ready() error { return r.notReady }

func (r *inkReader) Recognize(picture *image.RGBA, number int) (layout.Page, []document.Block, error) {
	page := layout.Page{Number: number, Width: float64(picture.Rect.Dx()), Height: float64(picture.Rect.Dy())}
	var ink image.Rectangle
	for i := 0; i < len(picture.Pix); i += 4 {
		if x, y := i%picture.Stride/4, i/picture.Stride; picture.Pix[i] < 128 {
			ink = ink.Union(image.Rect(x, y, x+1, y+1))
		}
	}
	box := layout.Box{Left: float64(ink.Min.X), Top: float64(ink.Min.Y), Right: float64(ink.Max.X), Bottom: float64(ink.Max.Y)}
	r.inked = append(r.inked, scaled(box, 600/page.Width))
	if size := page.Width / 60; !ink.Empty() {
		box.Right, box.Bottom = box.Left+2*size, box.Top+size
		page.Glyphs = []layout.Glyph{{Box: box, Text: "图中", Size: size, Starts: true}}
	}
	return page, nil, nil
}

func TestRenderSaysHowTheReaderTurnsAPage(t *testing.T) {
	if _, err := assets.FindFont(); err != nil {
		testenv.Missing(t, "a Chinese font (kebiao setup)")
	}
	// Text that runs down the page is set upright by a turn to the left.
	down := draft{attributes: "/MediaBox[0 0 800 600]", pages: []string{"0 -1 1 0 0 600 cm " + smallTable}}
	for want, data := range [][]byte{onePage(smallTable).bytes(), down.bytes(), draft{attributes: "/Rotate 180", pages: []string{smallTable}}.bytes()} {
		if picture, turns, err := Render(data, 1, 80); err != nil || turns != want || max(picture.Rect.Dx(), picture.Rect.Dy()) != 80 {
			t.Errorf("got %d turns, %v; want %d", turns, err, want)
		}
	}
	if _, _, err := Render(down.bytes(), 2, 80); err == nil {
		t.Error("a page that is not there was drawn")
	}
}

func TestFallback(t *testing.T) {
	if _, err := assets.FindFont(); err != nil {
		testenv.Missing(t, "a Chinese font (kebiao setup)")
	}
	letters := strings.Repeat("0 0 m 2 0 l 2 3 l 5 3 l 5 0 l 7 0 l 7 9 l 5 9 l 5 5 l 2 5 l 2 9 l 0 9 l f 1 0 0 1 3 5 cm\n", 100)
	whiteScan := strings.Replace(pictureObject, "\nx\n", "\n\xFF\n", 1)
	for _, c := range []struct {
		name string
		data []byte
		want string
		// ink is what the one rendered page shows, or zero if none is to be read.
		ink layout.Box
	}{
		{"logo", withObject(pictureObject, "q 60 0 0 60 9 9 cm /X Do Q "+smallTable).bytes(), smallDump, layout.Box{}},
		{"bad syntax", onePage(smallTable).edited("/Type/Catalog", "/Type/Catalog 1 2 3"), smallDump + "\nomitted 3 page 0", layout.Box{}},
		{"bad font", onePage(smallTable).edited("/Type/Font/", "/Type/Font 1 2 3/"), smallDump + "\nomitted 3 page 1", layout.Box{}},
		{"scan on page 2", withObject(pictureObject, smallTable, "q 560 0 0 700 20 50 cm /X Do Q").bytes(),
			smallDump + "\ntext 图中", layout.Box{Left: 20, Top: 50, Right: 580, Bottom: 750}},
		{"text around a picture", withObject(pictureObject, smallTable+" q 400 0 0 200 100 300 cm /X Do Q "+show(100, 100, "备注")).bytes(),
			smallDump + "\ntext 图中\ntext 备注", layout.Box{Left: 100, Top: 300, Right: 500, Bottom: 500}},
		{"outlines", onePage("1 0 0 1 100 100 cm " + letters).bytes(), "text 图中", layout.Box{Left: 100, Top: 196, Right: 404, Bottom: 700}},
		// The file embeds no font, so these characters show only if one is mounted.
		{"text on a picture", withObject(whiteScan, "q 600 0 0 800 0 0 cm /X Do Q "+show(100, 400, strings.Repeat("国", 40))).bytes(),
			"text 图中", layout.Box{Left: 100, Top: 392, Right: 500, Bottom: 401}},
		{"bad checksum", withObject(stream("/Subtype/Form/BBox[0 0 600 800]/Filter/FlateDecode", withoutChecksum("100 100 50 50 re f ")+"sum!"), "/X Do").bytes(),
			"text 图中\nomitted 3 page 1", layout.Box{Left: 100, Top: 650, Right: 150, Bottom: 700}},
	} {
		t.Run(c.name, func(t *testing.T) {
			reader := new(inkReader)
			doc, err := Read(c.data, reader)
			if err != nil {
				t.Fatal(err)
			}
			if got := strings.TrimSpace(document.Dump(doc)); got != c.want {
				t.Errorf("got:\n%s\nwant:\n%s", got, c.want)
			}
			if c.ink == (layout.Box{}) {
				if reader.inked != nil {
					t.Error("a page was rendered")
				}
			} else if len(reader.inked) != 1 || reader.inked[0].Union(c.ink.Inset(-2)) != c.ink.Inset(-2) ||
				reader.inked[0].Union(c.ink.Inset(2)) != reader.inked[0] {
				t.Errorf("the ink is in %v, want %v", reader.inked, c.ink)
			}
		})
	}
}

func TestFallbackFailures(t *testing.T) {
	noEngine, whole := errors.New("no engine"), onePage(smallTable).bytes()
	if _, err := Read(withObject(pictureObject, scannedPage).bytes(), &inkReader{notReady: noEngine}); !errors.Is(err, noEngine) {
		t.Errorf("a scan with no engine: got %v", err)
	}
	if _, err := Read(whole[:len(whole)/2], new(inkReader)); !errors.Is(err, errCutOff) {
		t.Errorf("half a file: got %v", err)
	}
}

func TestGarbledText(t *testing.T) {
	for text, want := range map[string]error{
		`!"#$%&'()*+,-./0123!"#$%&!"#$%456789:;<=>?@ABC!"#$%&`:        document.ErrPicture,
		strings.Repeat("䈮〻㺘ᱏᵏа", 8):                                   document.ErrPicture,
		"Monday 8:00-9:40 Calculus & Algebra (Room #301), weeks 1-16": nil,
		strings.Repeat("張明數學實驗", 8):                                   nil,
		strings.Repeat("周一 Русский язык ", 4):                         nil,
	} {
		if _, err := Read(onePage(show(20, 400, text)).bytes(), nil); !errors.Is(err, want) {
			t.Errorf("%s: got %v, want %v", text, err, want)
		}
	}
}
