// Package scantest draws pictures of text, and plays a vision service, for tests.
package scantest

import (
	"bytes"
	"image"
	"image/draw"
	"image/png"
	"strings"
	"testing"

	"golang.org/x/image/font"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"

	"kebiao/internal/assets"
	"kebiao/internal/onnx"
	"kebiao/internal/testenv"
)

// The measures of a Table in pixels.
const (
	Margin     = 20
	CellWidth  = 150
	CellHeight = 56
	TextSize   = 24
)

// Timetable is the rows of a small timetable with three lessons.
func Timetable() []string {
	return []string{"节次|星期一|星期二|星期三", "第1节|语文|数学|", "第2节|||英语"}
}

// Table draws a ruled table. Each row is its cells, parted by |.
func Table(t testing.TB, rows ...string) *image.RGBA {
	t.Helper()
	found, err := assets.FindFont()
	if err != nil {
		testenv.Missing(t, "a Chinese font (kebiao setup)")
	}
	face, err := opentype.NewFace(found.Regular.Font, &opentype.FaceOptions{Size: TextSize, DPI: 72})
	if err != nil {
		t.Fatal(err)
	}
	cols := strings.Count(rows[0], "|") + 1
	picture := image.NewRGBA(image.Rect(0, 0, 2*Margin+cols*CellWidth, 2*Margin+len(rows)*CellHeight))
	draw.Draw(picture, picture.Rect, image.White, image.Point{}, draw.Src)
	for row, cells := range rows {
		for col, text := range strings.Split(cells, "|") {
			box := Cell(row, col)
			draw.Draw(picture, box.Inset(-1), image.Black, image.Point{}, draw.Src)
			draw.Draw(picture, box.Inset(1), image.White, image.Point{}, draw.Src)
			pen := font.Drawer{Dst: picture, Src: image.Black, Face: face, Dot: fixed.P(box.Min.X+TextSize/2, box.Max.Y-TextSize*3/4)}
			pen.DrawString(text)
		}
	}
	return picture
}

// Cell returns where Table draws a cell, counting from 0.
func Cell(row, col int) image.Rectangle {
	return image.Rect(0, 0, CellWidth, CellHeight).Add(image.Pt(Margin+col*CellWidth, Margin+row*CellHeight))
}

// PNG encodes a picture.
func PNG(t testing.TB, picture image.Image) []byte {
	t.Helper()
	var file bytes.Buffer
	if err := png.Encode(&file, picture); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

// NeedOCR skips a test, or fails it in CI, where the runtime and the models are not installed.
func NeedOCR(t testing.TB) {
	t.Helper()
	if !onnx.Built {
		t.Skip("this build has no OCR")
	}
	if assets.Lacking(assets.OCR(assets.ThisPlatform), assets.Folders()) != nil {
		testenv.Missing(t, "what reads pictures (kebiao setup)")
	}
}
