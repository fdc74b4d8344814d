package ppocr

import (
	"image"
	"math"

	"kebiao/internal/onnx"
)

const channels = 3

// planes is a picture as both models take it: blue, green and red in turn, from -1 to 1.
type planes struct {
	size   image.Point
	values []float32
}

func newPlanes(size image.Point) planes {
	return planes{size, make([]float32, channels*size.X*size.Y)}
}

func (p planes) tensor() onnx.Tensor {
	return onnx.Tensor{Shape: []int64{1, channels, int64(p.size.Y), int64(p.size.X)}, Data: p.values}
}

func (p planes) row(channel, y int) []float32 {
	return p.values[(channel*p.size.Y+y)*p.size.X:][:p.size.X]
}

// resample scales a picture, on white, straight into planes. It holds one row
// at a time, where x/image/draw would take hundreds of megabytes for a photo.
func resample(picture *image.RGBA, size image.Point) planes {
	bounds := picture.Bounds()
	out := newPlanes(size)
	across := taps(bounds.Dx(), size.X)
	mixed := make([]float32, 4*bounds.Dx())
	for y, down := range taps(bounds.Dy(), size.Y) {
		clear(mixed)
		for i, weight := range down.weights {
			row := picture.Pix[picture.PixOffset(bounds.Min.X, bounds.Min.Y+down.first+i):][:len(mixed)]
			for x, value := range row {
				mixed[x] += weight * float32(value)
			}
		}
		blues, greens, reds := out.row(0, y), out.row(1, y), out.row(2, y)
		for x, tap := range across {
			var r, g, b, a float32
			for i, weight := range tap.weights {
				pixel := mixed[4*(tap.first+i):][:4]
				r, g, b, a = r+weight*pixel[0], g+weight*pixel[1], b+weight*pixel[2], a+weight*pixel[3]
			}
			white := 255 - a
			blues[x], greens[x], reds[x] = level(b+white), level(g+white), level(r+white)
		}
	}
	return out
}

func level(value float32) float32 {
	switch {
	case value <= 0:
		return -1
	case value >= 255:
		return 1
	}
	return value/127.5 - 1
}

// A tap is the source pixels that make one pixel, along one side.
type tap struct {
	first   int
	weights []float32
}

func taps(from, to int) []tap {
	scale := float64(from) / float64(to)
	kernel, support := catmullRom, 2.0
	if scale >= 1 {
		kernel, support = tent, 1
	}
	stretch := max(scale, 1)
	all := make([]tap, to)
	for i := range all {
		centre := (float64(i)+0.5)*scale - 0.5
		first := max(0, int(math.Floor(centre-support*stretch))+1)
		last := min(from-1, int(math.Ceil(centre+support*stretch))-1)
		weights := make([]float32, last-first+1)
		var sum float32
		for j := range weights {
			weights[j] = float32(kernel(math.Abs(float64(first+j)-centre) / stretch))
			sum += weights[j]
		}
		for j := range weights {
			weights[j] /= sum
		}
		all[i] = tap{first, weights}
	}
	return all
}

func tent(distance float64) float64 { return 1 - distance }

func catmullRom(d float64) float64 {
	if d < 1 {
		return (1.5*d-2.5)*d*d + 1
	}
	return ((-0.5*d+2.5)*d-4)*d + 2
}
