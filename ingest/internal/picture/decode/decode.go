// Package decode turns a picture file into upright, opaque pixels.
package decode

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"image"
	"image/draw"
	_ "image/gif" // Each of these registers its format with package image.
	_ "image/jpeg"
	_ "image/png"

	_ "golang.org/x/image/bmp" // Registers its format.
	"golang.org/x/image/tiff"
	_ "golang.org/x/image/webp" // Registers its format.

	"kebiao/ingest/internal/document"
	"kebiao/ingest/internal/picture/raster"
)

// Bounds on a picture: above a 108-megapixel photo and any long screenshot.
const (
	maxPixels = 120_000_000
	maxSide   = 65_535
)

// Check returns the format of a picture from its header alone, or the reason
// why it cannot be decoded.
func Check(data []byte) (format string, err error) {
	config, format, err := image.DecodeConfig(bytes.NewReader(data))
	switch {
	case err != nil:
		return "", explain(err)
	case config.Width <= 0 || config.Height <= 0:
		return "", fmt.Errorf("a picture with no pixels: %w", document.ErrDamaged)
	}
	pixels := int(min(int64(config.Width)*int64(config.Height), maxPixels+1))
	return format, cmp.Or(document.Limit(max(config.Width, config.Height), maxSide, "pixels on a side"), document.Limit(pixels, maxPixels, "pixels"))
}

// Picture decodes a file, and turns it as its EXIF data says.
func Picture(data []byte) (*image.RGBA, error) {
	if _, err := Check(data); err != nil {
		return nil, err
	}
	decoded, _, err := image.Decode(bytes.NewReader(data))
	if err != nil {
		return nil, explain(err)
	}
	return raster.Orient(Flatten(decoded), orientation(data)), nil
}

func explain(err error) error {
	if _, ok := errors.AsType[tiff.UnsupportedError](err); ok {
		return fmt.Errorf("%w: %w", err, errors.ErrUnsupported)
	}
	return fmt.Errorf("%w: %w", err, document.ErrDamaged)
}

// Flatten returns opaque pixels that start at the origin, which may be the
// picture's own. What is transparent becomes white, or black behind a picture
// of nothing but light ink.
func Flatten(picture image.Image) *image.RGBA {
	bounds := picture.Bounds()
	if own, ok := picture.(*image.RGBA); ok && bounds.Min == (image.Point{}) && own.Opaque() {
		return own
	}
	flat := image.NewRGBA(image.Rectangle{Max: bounds.Size()})
	draw.Draw(flat, flat.Rect, picture, bounds.Min, draw.Src)
	var transparent, light, dark int
	for i := 0; i < len(flat.Pix); i += 4 {
		switch green, alpha := int(flat.Pix[i+1]), int(flat.Pix[i+3]); {
		case alpha < 128:
			transparent++
		case 4*green > 3*alpha:
			light++
		default:
			dark++
		}
	}
	onBlack := transparent > light && light > 20*dark
	for i := 0; i < len(flat.Pix); i += 4 {
		p := flat.Pix[i : i+4 : i+4]
		if behind := 255 - p[3]; behind > 0 && !onBlack {
			p[0], p[1], p[2] = p[0]+behind, p[1]+behind, p[2]+behind
		}
		p[3] = 255
	}
	return flat
}
