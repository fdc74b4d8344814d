// Package picturetest draws invented pictures, and mistreats them as cameras do.
package picturetest

import (
	"encoding/binary"
	"image"
	"math"

	"kebiao/ingest/internal/picture/raster"
)

// Tilt turns a picture by some degrees. With a keystone above 0, its top is
// further from the camera than its bottom, by about that share.
func Tilt(src *image.RGBA, degrees, keystone float64) *image.RGBA {
	sin, cos := math.Sincos(degrees * math.Pi / 180)
	w, h := float64(src.Rect.Dx()), float64(src.Rect.Dy())
	wide, high := (w*cos+h*math.Abs(sin))*(1+keystone), (h*cos+w*math.Abs(sin))*(1+keystone)
	depth := [3]float64{0, keystone / high, 1 - keystone/2}
	toSource := raster.Projection{{cos, sin, -(cos*wide + sin*high) / 2}, {-sin, cos, (sin*wide - cos*high) / 2}, depth}
	for i := range depth {
		toSource[0][i] += w / 2 * depth[i]
		toSource[1][i] += h / 2 * depth[i]
	}
	return raster.Warp(src, toSource, int(wide), int(high), [4]byte{255, 255, 255, 255})
}

// TIFF returns an uncompressed file with a page for each picture.
func TIFF(pages ...*image.RGBA) []byte {
	order := binary.LittleEndian
	file := []byte("II*\x00\x00\x00\x00\x00")
	link := 4
	for _, page := range pages {
		bits, pixels := len(file), len(file)+8
		file = append(append(file, 8, 0, 8, 0, 8, 0, 8, 0), page.Pix...)
		order.PutUint32(file[link:], uint32(len(file)))
		const short, long = 3, 4
		w, h := page.Rect.Dx(), page.Rect.Dy()
		// Each is a tag, a type, a count and a value.
		entries := [][4]int{
			{256, long, 1, w}, {257, long, 1, h}, {258, short, 4, bits}, {259, short, 1, 1}, {262, short, 1, 2},
			{273, long, 1, pixels}, {277, short, 1, 4}, {278, long, 1, h}, {279, long, 1, len(page.Pix)}, {338, short, 1, 1},
		}
		file = order.AppendUint16(file, uint16(len(entries)))
		for _, e := range entries {
			file = order.AppendUint16(order.AppendUint16(file, uint16(e[0])), uint16(e[1]))
			file = order.AppendUint32(order.AppendUint32(file, uint32(e[2])), uint32(e[3]))
		}
		link, file = len(file), append(file, 0, 0, 0, 0)
	}
	return file
}
