package raster

import (
	"image"
	"runtime"
	"sync"
)

// A Plane is one byte for each pixel, row by row.
type Plane struct {
	W, H int
	Pix  []uint8
}

// NewPlane returns a plane of zeros.
func NewPlane(w, h int) Plane { return Plane{w, h, make([]uint8, w*h)} }

// Row returns the pixels at one height.
func (p Plane) Row(y int) []uint8 { return p.Pix[y*p.W:][:p.W] }

// Bounds returns the plane's rectangle.
func (p Plane) Bounds() image.Rectangle { return image.Rect(0, 0, p.W, p.H) }

// Fill sets the pixels of a rectangle, as far as it lies in the plane.
func (p Plane) Fill(r image.Rectangle, value uint8) {
	r = r.Intersect(p.Bounds())
	for y := r.Min.Y; y < r.Max.Y; y++ {
		row := p.Row(y)[r.Min.X:r.Max.X]
		for x := range row {
			row[x] = value
		}
	}
}

// Transposed returns a copy with rows and columns exchanged.
func (p Plane) Transposed() Plane {
	const band = 32
	t := NewPlane(p.H, p.W)
	for top := 0; top < p.H; top += band {
		for x := range p.W {
			column := t.Row(x)[top:min(top+band, p.H)]
			for i := range column {
				column[i] = p.Pix[(top+i)*p.W+x]
			}
		}
	}
	return t
}

// Planes are a picture's brightness and its blue and red differences.
type Planes [3]Plane

// Split separates brightness from colour.
func Split(src *image.RGBA) Planes {
	w, h := src.Rect.Dx(), src.Rect.Dy()
	planes := Planes{NewPlane(w, h), NewPlane(w, h), NewPlane(w, h)}
	Each(h, func(y int) {
		pixels, luma, blue, red := src.Pix[y*src.Stride:], planes[0].Row(y), planes[1].Row(y), planes[2].Row(y)
		for x := range luma {
			r, g, b := int(pixels[4*x]), int(pixels[4*x+1]), int(pixels[4*x+2])
			l := (77*r + 150*g + 29*b) >> 8
			luma[x], blue[x], red[x] = uint8(l), uint8(128+(b-l)*144>>8), uint8(128+(r-l)*182>>8)
		}
	})
	return planes
}

// Each calls work for 0 to n-1 on all cores. A panic reaches the caller.
func Each(n int, work func(i int)) {
	workers := min(n, runtime.GOMAXPROCS(0))
	panics := make([]any, workers)
	var group sync.WaitGroup
	for w := range workers {
		group.Go(func() {
			defer func() { panics[w] = recover() }()
			for i := w * n / workers; i < (w+1)*n/workers; i++ {
				work(i)
			}
		})
	}
	group.Wait()
	for _, cause := range panics {
		if cause != nil {
			panic(cause)
		}
	}
}
