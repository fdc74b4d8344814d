// Package raster moves pixels: it turns, scales, warps and cuts opaque pictures.
package raster

import "image"

// An Orientation is what must be done to a picture to set it upright, numbered
// as in EXIF. The numbers that have no name here mirror it as well.
type Orientation uint8

// The orientations that only turn a picture.
const (
	Upright   Orientation = 1
	HalfTurn  Orientation = 3
	TurnRight Orientation = 6
	TurnLeft  Orientation = 8
)

// Orient returns the picture set upright, or the picture itself if it is.
func Orient(src *image.RGBA, o Orientation) *image.RGBA {
	if o <= Upright {
		return src
	}
	w, h := src.Rect.Dx(), src.Rect.Dy()
	start, stepX, stepY := 0, 4, src.Stride
	if o == 2 || o == HalfTurn || o == 7 || o == TurnLeft {
		start, stepX = start+(w-1)*stepX, -stepX
	}
	if o == HalfTurn || o == 4 || o == TurnRight || o == 7 {
		start, stepY = start+(h-1)*stepY, -stepY
	}
	if o >= 5 {
		w, h, stepX, stepY = h, w, stepY, stepX
	}
	dst := image.NewRGBA(image.Rect(0, 0, w, h))
	for y := range h {
		row, from := dst.Pix[y*dst.Stride:][:4*w], start+y*stepY
		for x := 0; x < len(row); x, from = x+4, from+stepX {
			*(*[4]byte)(row[x:]) = [4]byte(src.Pix[from:])
		}
	}
	return dst
}
