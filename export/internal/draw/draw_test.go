package draw

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"kebiao/export/internal/typeset"
	"kebiao/internal/assets"
	"kebiao/internal/testenv"
)

// eachFont runs a test with TrueType outlines, with no bold face, and with the
// system's font, which on Linux is usually a collection of CFF outlines.
func eachFont(t *testing.T, test func(*testing.T, *Pen)) {
	t.Run("installed", func(t *testing.T) {
		data, err := assets.RegularFont.Read()
		if err != nil {
			testenv.Missing(t, "the font of kebiao setup")
		}
		font, err := assets.ParseFont(data)
		if err != nil {
			t.Fatal(err)
		}
		test(t, NewPen(font))
	})
	t.Run("system", func(t *testing.T) {
		font, ok := assets.SystemFont()
		if !ok {
			testenv.Missing(t, "a Chinese system font")
		}
		test(t, NewPen(font))
	})
}

func pageOf(lines ...string) *typeset.Page {
	page := &typeset.Page{Width: 420, Height: 50 * float64(len(lines))}
	for i, line := range lines {
		page.Labels = append(page.Labels, typeset.Label{X: 10, Y: 40 + 50*float64(i), Size: 36, Text: line, Bold: i%2 == 1})
	}
	return page
}

// poppler writes a page as PDF and runs one of poppler's programs on it, which must not complain.
func poppler(t *testing.T, pen *Pen, page *typeset.Page, program string, args ...string) []byte {
	t.Helper()
	var pdf, complaints bytes.Buffer
	if err := pen.PDF(&pdf, []*typeset.Page{page}, "标题😀", time.Unix(0, 0)); err != nil {
		t.Fatal(err)
	}
	command := exec.Command(testenv.Program(t, program), args...)
	command.Dir, command.Stderr = t.TempDir(), &complaints
	if err := os.WriteFile(filepath.Join(command.Dir, "a.pdf"), pdf.Bytes(), 0o666); err != nil {
		t.Fatal(err)
	}
	out, err := command.Output()
	if err != nil || complaints.Len() > 0 {
		t.Fatalf("%s: %v: %s", program, err, &complaints)
	}
	return out
}

func decode(t *testing.T, data []byte) image.Image {
	t.Helper()
	picture, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		t.Fatal(err)
	}
	return picture
}

func darkness(picture image.Image, x, y int) int {
	return 255 - int(color.GrayModel.Convert(picture.At(x, y)).(color.Gray).Y)
}

// Poppler draws from the font that the PDF embeds, and the PNG from the font's own outlines.
func TestPDFShowsTheSameGlyphsAsPNG(t *testing.T) {
	eachFont(t, func(t *testing.T, pen *Pen) {
		page := pageOf("课程表 Ag8é😀", "鑫（甲）O%")
		rendered := decode(t, poppler(t, pen, page, "pdftoppm", "-r", "216", "-png", "a.pdf"))
		var data bytes.Buffer
		if err := pen.PNG(&data, page, 3); err != nil {
			t.Fatal(err)
		}
		drawn := decode(t, data.Bytes())
		var inked, differing int
		for y := range drawn.Bounds().Dy() {
			for x := range drawn.Bounds().Dx() {
				a, b := darkness(drawn, x, y), darkness(rendered, x, y)
				if a > 128 {
					inked++
				}
				if max(a-b, b-a) > 200 {
					differing++
				}
			}
		}
		if inked < 10_000 || differing*8 > inked {
			t.Errorf("%d of %d inked pixels differ", differing, inked)
		}
	})
}

func TestPDFTextCanBeCopied(t *testing.T) {
	eachFont(t, func(t *testing.T, pen *Pen) {
		lines := []string{`a(b\c){nb}`, "不上\u0d0a周", "𠮷😀\uE000", "𠮷野"}
		page := pageOf(lines...)
		got := strings.ReplaceAll(string(poppler(t, pen, page, "pdftotext", "-raw", "-enc", "UTF-8", "a.pdf", "-")), " ", "")
		if want := strings.Join(lines, "\n"); strings.Join(strings.Fields(got), "\n") != want {
			t.Errorf("got %q, want %q", got, want)
		}
		if info := poppler(t, pen, page, "pdfinfo", "-enc", "UTF-8", "a.pdf"); !bytes.Contains(info, []byte("标题😀")) {
			t.Errorf("the title is lost:\n%s", info)
		}
		if missing := string(pen.Missing([]*typeset.Page{page})); !strings.Contains(missing, "😀") || strings.ContainsAny(missing, "不a") {
			t.Errorf("missing: %q", missing)
		}
	})
}

func TestAVastPictureIsDrawnSmaller(t *testing.T) {
	var data bytes.Buffer
	if err := NewPen(assets.Font{}).PNG(&data, &typeset.Page{Width: 700, Height: 1e5}, 3); err != nil {
		t.Fatal(err)
	}
	if size, err := png.DecodeConfig(&data); err != nil || size.Width*size.Height > mostPixels*101/100 {
		t.Errorf("got %d by %d, %v", size.Width, size.Height, err)
	}
}
