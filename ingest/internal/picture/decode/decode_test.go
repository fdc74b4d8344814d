package decode

import (
	"bytes"
	"errors"
	"image"
	"image/color"
	"image/draw"
	"image/gif"
	"image/jpeg"
	"image/png"
	"io"
	"slices"
	"testing"

	"golang.org/x/image/bmp"
	"golang.org/x/image/tiff"

	"kebiao/ingest/internal/document"
)

// marked is white, 32 by 16, with a black top left corner.
func marked() *image.RGBA {
	picture := image.NewRGBA(image.Rect(0, 0, 32, 16))
	draw.Draw(picture, picture.Rect, image.White, image.Point{}, draw.Src)
	draw.Draw(picture, image.Rect(0, 0, 8, 8), image.Black, image.Point{}, draw.Src)
	return picture
}

func files(t testing.TB) map[string][]byte {
	encoded := map[string][]byte{}
	for name, encode := range map[string]func(io.Writer, image.Image) error{
		"png": png.Encode, "bmp": bmp.Encode,
		"gif":  func(w io.Writer, m image.Image) error { return gif.Encode(w, m, nil) },
		"jpeg": func(w io.Writer, m image.Image) error { return jpeg.Encode(w, m, nil) },
		"tiff": func(w io.Writer, m image.Image) error { return tiff.Encode(w, m, nil) },
	} {
		var file bytes.Buffer
		if err := encode(&file, marked()); err != nil {
			t.Fatal(err)
		}
		encoded[name] = file.Bytes()
	}
	// Go has no encoder for this one.
	encoded["webp"] = []byte("RIFF\x28\x00\x00\x00WEBPVP8L\x1c\x00\x00\x00\x2f\x1f\xc0\x03\x00\x0f0\xff\xf3\x3f\xff\xf3\x1fx\x10\x0b\x26\xf9K\xef\xce\x20\xa2\xff\x13\x10\x9e\x1f")
	return encoded
}

func TestFormats(t *testing.T) {
	for name, data := range files(t) {
		picture, err := Picture(data)
		if err != nil || picture.Rect != marked().Rect || picture.RGBAAt(2, 2).G > 20 || picture.RGBAAt(20, 10).G < 235 {
			t.Errorf("%s is not the picture: %v", name, err)
		}
		if _, err := Picture(data[:len(data)/2]); !errors.Is(err, document.ErrDamaged) {
			t.Errorf("half a %s gives %v", name, err)
		}
	}
}

func TestEXIFTurnsAPhoto(t *testing.T) {
	plain := files(t)["jpeg"]
	for orientation, corner := range []image.Point{1: {2, 2}, {29, 2}, {29, 13}, {2, 13}, {2, 2}, {13, 2}, {13, 29}, {2, 29}} {
		if orientation == 0 {
			continue
		}
		exif := []byte("\xff\xe1\x00\x22Exif\x00\x00MM\x00*\x00\x00\x00\x08\x00\x01\x01\x12\x00\x03\x00\x00\x00\x01\x00" + string(rune(orientation)) + "\x00\x00\x00\x00\x00\x00")
		picture, err := Picture(slices.Concat(plain[:2], exif, plain[2:]))
		if err != nil || picture.Rect.Dy() == 32 != (orientation > 4) || picture.RGBAAt(corner.X, corner.Y).G > 20 {
			t.Errorf("orientation %d does not put the mark at %v: %v", orientation, corner, err)
		}
	}
}

func TestInkShowsOnATransparentGround(t *testing.T) {
	for ink, ground := range map[color.Gray16]uint8{color.Black: 255, color.White: 0} {
		picture := image.NewNRGBA(image.Rect(0, 0, 10, 10))
		picture.Set(5, 5, ink)
		if flat := Flatten(picture); !flat.Opaque() || flat.RGBAAt(0, 0).G != ground || flat.RGBAAt(5, 5).G != 255-ground {
			t.Errorf("ink %v is %v on %v", ink, flat.RGBAAt(5, 5), flat.RGBAAt(0, 0))
		}
	}
}

func FuzzHeaders(f *testing.F) {
	for _, data := range files(f) {
		f.Add(data)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		pages := 0
		for page := range Pages(data) {
			if pages++; pages > 1000 {
				break
			}
			if _, err := Check(page); err == nil && orientation(page) > 8 {
				t.Errorf("orientation %d", orientation(page))
			}
		}
	})
}
