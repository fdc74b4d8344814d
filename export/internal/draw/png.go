package draw

import (
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"io"
	"math"

	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
	raster "golang.org/x/image/vector"

	"kebiao/export/internal/typeset"
)

// mostPixels bounds the memory that a picture of absurdly much text takes.
const mostPixels = 16 << 20

// A painter draws on a picture with so many pixels to the point.
type painter struct {
	*Pen
	picture *image.RGBA
	scale   float64
	path    raster.Rasterizer
}

// PNG writes a page of shapes and labels as a picture with so many pixels to the point.
func (p *Pen) PNG(w io.Writer, page *typeset.Page, scale float64) error {
	scale = min(scale, math.Sqrt(mostPixels/(page.Width*page.Height)))
	paint := painter{Pen: p, scale: scale}
	paint.picture = image.NewRGBA(paint.pixels(typeset.Box{Width: page.Width, Height: page.Height}))
	draw.Draw(paint.picture, paint.picture.Rect, image.White, image.Point{}, draw.Src)
	for _, s := range page.Shapes {
		paint.shape(s)
	}
	for _, label := range page.Labels {
		paint.label(label)
	}
	return png.Encode(w, paint.picture)
}

func (p *painter) pixels(b typeset.Box) image.Rectangle {
	round := func(points float64) int { return int(math.Round(points * p.scale)) }
	return image.Rect(round(b.X), round(b.Y), round(b.X+b.Width), round(b.Y+b.Height))
}

// fill paints the path that trace lays, in pixels from the corner of an area.
func (p *painter) fill(area image.Rectangle, c typeset.Colour, trace func(corner vector)) {
	if area = area.Intersect(p.picture.Rect); area.Empty() {
		return
	}
	p.path.Reset(area.Dx(), area.Dy())
	trace(vector{float64(area.Min.X), float64(area.Min.Y)})
	p.path.ClosePath()
	p.path.Draw(p.picture, area, image.NewUniform(color.RGBA{c.R, c.G, c.B, 0xFF}), image.Point{})
}

func (p *painter) shape(s typeset.Shape) {
	area := p.pixels(s.Box)
	p.fill(area, s.Fill, func(corner vector) {
		left, top := float32(area.Min.X)-float32(corner.x), float32(area.Min.Y)-float32(corner.y)
		right, bottom := left+float32(area.Dx()), top+float32(area.Dy())
		r := min(float32(s.Radius*p.scale), (right-left)/2, (bottom-top)/2)
		p.path.MoveTo(left, top+r)
		p.path.QuadTo(left, top, left+r, top)
		p.path.LineTo(right-r, top)
		p.path.QuadTo(right, top, right, top+r)
		p.path.LineTo(right, bottom-r)
		p.path.QuadTo(right, bottom, right-r, bottom)
		p.path.LineTo(left+r, bottom)
		p.path.QuadTo(left, bottom, left, bottom-r)
	})
}

func (p *painter) label(l typeset.Label) {
	area := p.pixels(typeset.Box{X: l.X - l.Size/2, Y: l.Y - 1.25*l.Size, Width: (p.Measure().Width(l.Text, l.Bold) + 1) * l.Size, Height: 1.75 * l.Size})
	shifts := []float64{0}
	if half := p.thickening(l) * l.Size / 2; half > 0 {
		shifts = []float64{-half, half}
	}
	for _, shift := range shifts {
		p.fill(area, l.Ink, func(corner vector) {
			origin, unit := vector{(l.X+shift)*p.scale - corner.x, math.Round(l.Y*p.scale) - corner.y}, l.Size*p.scale/em
			for _, r := range l.Text {
				g := p.glyph(r, l.Bold)
				p.trace(g.outline, origin, unit)
				origin.x += float64(g.advance) * unit
			}
		})
	}
}

func (p *painter) trace(outline sfnt.Segments, origin vector, unit float64) {
	place := func(at fixed.Point26_6) (x, y float32) {
		v := vectorOf(at)
		return float32(origin.x + v.x*unit), float32(origin.y + v.y*unit)
	}
	for _, s := range outline {
		ax, ay := place(s.Args[0])
		bx, by := place(s.Args[1])
		switch s.Op {
		case sfnt.SegmentOpMoveTo:
			p.path.ClosePath()
			p.path.MoveTo(ax, ay)
		case sfnt.SegmentOpLineTo:
			p.path.LineTo(ax, ay)
		case sfnt.SegmentOpQuadTo:
			p.path.QuadTo(ax, ay, bx, by)
		case sfnt.SegmentOpCubeTo:
			cx, cy := place(s.Args[2])
			p.path.CubeTo(ax, ay, bx, by, cx, cy)
		}
	}
}
