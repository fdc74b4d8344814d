package raster

import (
	"image"
	"math"
)

// A tap is the source pixels that make one pixel of a scaled row or column.
type tap struct {
	first   int
	weights []int32
}

const weightBits = 12

// taps returns the Catmull-Rom filter from one length to another. A narrow
// triangle does for shrinking, where sharpness costs more than it gives.
func taps(from, to int) []tap {
	step := float64(from) / float64(to)
	kernel, reach := cubic, 2.0
	if step > 1.2 {
		kernel, reach = func(d float64) float64 { return max(0, 1-math.Abs(d)/(0.8*step)) }, 0.8*step
	}
	list := make([]tap, to)
	for i := range list {
		centre := (float64(i)+0.5)*step - 0.5
		first, last := max(0, int(math.Ceil(centre-reach))), min(from-1, int(centre+reach))
		sum := 0.0
		for j := first; j <= last; j++ {
			sum += kernel(float64(j) - centre)
		}
		list[i] = tap{first, make([]int32, last-first+1)}
		for j := range list[i].weights {
			list[i].weights[j] = int32(math.Round(kernel(float64(first+j)-centre) / sum * (1 << weightBits)))
		}
	}
	return list
}

func cubic(d float64) float64 {
	switch d = math.Abs(d); {
	case d < 1:
		return (1.5*d-2.5)*d*d + 1
	case d < 2:
		return ((-0.5*d+2.5)*d-4)*d + 2
	}
	return 0
}

func toByte(weighted int32) uint8 {
	return uint8(min(max((weighted+1<<(weightBits-1))>>weightBits, 0), 255))
}

// Resize returns a part of a picture at the given size, with its origin at zero.
func Resize(src *image.RGBA, part image.Rectangle, w, h int) *image.RGBA {
	dst := image.NewRGBA(image.Rect(0, 0, w, h))
	across, down := taps(part.Dx(), w), taps(part.Dy(), h)
	const band = 32
	Each((h+band-1)/band, func(n int) {
		sums := make([]int32, 4*part.Dx())
		for y := n * band; y < min(h, (n+1)*band); y++ {
			clear(sums)
			for j, weight := range down[y].weights {
				for i, v := range src.Pix[src.PixOffset(part.Min.X, part.Min.Y+down[y].first+j):][:len(sums)] {
					sums[i] += weight * int32(v)
				}
			}
			for x, t := range across {
				var r, g, b int32
				for j, weight := range t.weights {
					p := sums[4*(t.first+j):][:3]
					r, g, b = r+weight*(p[0]>>8), g+weight*(p[1]>>8), b+weight*(p[2]>>8)
				}
				const rest = weightBits - 8
				*(*[4]byte)(dst.Pix[y*dst.Stride+4*x:]) = [4]byte{toByte(r >> rest), toByte(g >> rest), toByte(b >> rest), 255}
			}
		}
	})
	return dst
}

// Scale returns the picture enlarged or shrunk by a factor, or itself for 1.
func Scale(src *image.RGBA, factor float64) *image.RGBA {
	if factor == 1 {
		return src
	}
	scaled := func(n int) int { return max(1, int(math.Round(float64(n)*factor))) }
	return Resize(src, src.Rect, scaled(src.Rect.Dx()), scaled(src.Rect.Dy()))
}

// A Projection maps one plane onto another, keeping straight lines straight.
type Projection [3][3]float64

// Apply returns where a point goes.
func (p *Projection) Apply(x, y float64) (float64, float64) {
	w := p[2][0]*x + p[2][1]*y + p[2][2]
	return (p[0][0]*x + p[0][1]*y + p[0][2]) / w, (p[1][0]*x + p[1][1]*y + p[1][2]) / w
}

// Warp returns a picture of the given size whose pixels lie in src where the
// projection says. Beyond src it is the colour given.
func Warp(src *image.RGBA, toSource Projection, w, h int, outside [4]byte) *image.RGBA {
	const phases, bits = 32, 8
	var weights [phases][4]int32
	for phase := range weights {
		total := int32(0)
		for i := range 4 {
			weights[phase][i] = int32(math.Round(cubic(float64(i-1)-float64(phase)/phases) * (1 << bits)))
			total += weights[phase][i]
		}
		weights[phase][1] += 1<<bits - total
	}
	dst := image.NewRGBA(image.Rect(0, 0, w, h))
	right, bottom := float64(src.Rect.Dx()), float64(src.Rect.Dy())
	Each(h, func(y int) {
		for x := range w {
			out := (*[4]byte)(dst.Pix[y*dst.Stride+4*x:])
			sx, sy := toSource.Apply(float64(x)+0.5, float64(y)+0.5)
			switch {
			case sx >= 1.5 && sy >= 1.5 && sx < right-1.5 && sy < bottom-1.5:
				fx, fy := int((sx-0.5)*phases), int((sy-0.5)*phases)
				wx, at := &weights[fx%phases], src.PixOffset(fx/phases-1, fy/phases-1)
				var sum [3]int32
				for _, wy := range weights[fy%phases] {
					p := (*[16]byte)(src.Pix[at:])
					for c := range sum {
						sum[c] += wy * (wx[0]*int32(p[c]) + wx[1]*int32(p[4+c]) + wx[2]*int32(p[8+c]) + wx[3]*int32(p[12+c]))
					}
					at += src.Stride
				}
				const excess = 2*bits - weightBits
				*out = [4]byte{toByte(sum[0] >> excess), toByte(sum[1] >> excess), toByte(sum[2] >> excess), 255}
			case sx >= 0 && sy >= 0 && sx < right && sy < bottom:
				*out = [4]byte(src.Pix[src.PixOffset(int(sx), int(sy)):])
			default:
				*out = outside
			}
		}
	})
	return dst
}
