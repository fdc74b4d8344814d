package picturetest

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/jpeg"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"golang.org/x/image/font"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"

	"kebiao/internal/assets"
	"kebiao/internal/testenv"
)

// A Canvas draws screens. Colours are written as #rrggbb.
type Canvas struct {
	*image.RGBA
	t testing.TB
}

// NewCanvas returns a canvas of one colour.
func NewCanvas(t testing.TB, w, h int, ground string) *Canvas {
	c := &Canvas{image.NewRGBA(image.Rect(0, 0, w, h)), t}
	c.Box(0, 0, float64(w), float64(h), 0, ground)
	return c
}

func (c *Canvas) paint(colour string) color.RGBA {
	paint := color.RGBA{A: 255}
	if _, err := fmt.Sscanf(colour, "#%02x%02x%02x", &paint.R, &paint.G, &paint.B); err != nil {
		c.t.Fatalf("colour %q: %v", colour, err)
	}
	return paint
}

// Box fills a rectangle with round corners.
func (c *Canvas) Box(left, top, w, h, radius float64, colour string) {
	paint := c.paint(colour)
	for y := top + 0.5; y < top+h; y++ {
		for x := left + 0.5; x < left+w; x++ {
			if math.Hypot(max(left+radius-x, x-(left+w-radius), 0), max(top+radius-y, y-(top+h-radius), 0)) <= radius {
				c.SetRGBA(int(x), int(y), paint)
			}
		}
	}
}

// The ways to set text at a place.
const (
	FromLeft = 0
	Centred  = 0.5
)

// Text writes lines, parted by ⏎, downwards from a height.
func (c *Canvas) Text(text string, x, top, align, size float64, colour string) {
	c.t.Helper()
	found, err := assets.FindFont()
	if err != nil {
		testenv.Missing(c.t, "a Chinese font (kebiao setup)")
	}
	face, err := opentype.NewFace(found.Regular.Font, &opentype.FaceOptions{Size: size, DPI: 72})
	if err != nil {
		c.t.Fatal(err)
	}
	pen := font.Drawer{Dst: c, Src: image.NewUniform(c.paint(colour)), Face: face}
	for i, line := range strings.Split(text, "⏎") {
		pen.Dot = fixed.P(int(x-align*float64(pen.MeasureString(line).Round())), int(top+size*(0.9+1.3*float64(i))))
		pen.DrawString(line)
	}
}

// Shade dims a picture towards one corner, casts a shadow on it and adds grain.
func Shade(picture *image.RGBA) *image.RGBA {
	random, size := rand.New(rand.NewPCG(1, 2)), picture.Rect.Size()
	shaded := image.NewRGBA(picture.Rect)
	for i := 0; i < len(picture.Pix); i += 4 {
		x, y := float64(i/4%size.X)/float64(size.X), float64(i/4/size.X)/float64(size.Y)
		light, grain := (0.85-0.25*x)*(1-0.3*min(max(20*(x+y-1.2), 0), 1)), 3*random.NormFloat64()
		for c := range 3 {
			shaded.Pix[i+c] = uint8(min(max(20+light*float64(picture.Pix[i+c])+grain, 0), 255))
		}
		shaded.Pix[i+3] = 255
	}
	return shaded
}

// JPEG compresses a picture.
func JPEG(t testing.TB, picture image.Image, quality int) []byte {
	t.Helper()
	var file bytes.Buffer
	if err := jpeg.Encode(&file, picture, &jpeg.Options{Quality: quality}); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}
