package picture

import (
	"image"
	"math"

	"kebiao/ingest/internal/layout"
	"kebiao/ingest/internal/ocr"
	"kebiao/ingest/internal/picture/decode"
	"kebiao/ingest/internal/picture/edges"
	"kebiao/ingest/internal/picture/lines"
	"kebiao/ingest/internal/picture/raster"
	"kebiao/ingest/internal/picture/straighten"
)

// picturedPages bounds the memory that a long scan keeps for showing its cells.
const picturedPages = 12

// Page returns what one picture shows, for [layout.Blocks] to join with the other
// pages of its file. It has no glyphs if the picture holds no text.
func Page(picture image.Image, number int, engine ocr.Engine) (layout.Page, error) {
	v, err := upright(prepare(decode.Flatten(picture)), engine)
	if err != nil {
		return layout.Page{}, err
	}
	page := layout.Page{Number: number, Width: float64(v.pixels.Rect.Dx()), Height: float64(v.pixels.Rect.Dy())}
	if number <= picturedPages {
		page.Picture = v.pixels
	}
	em := lines.UsualEm(v.planes, v.boxes)
	if em == 0 {
		return page, nil
	}
	found := edges.Find(v.planes, v.boxes, em)
	text, err := lines.Read(v.planes, lines.Find(v.planes, v.boxes, found, em), em, engine)
	if err != nil {
		return page, err
	}
	compose(&page, text, found, v.planes)
	return page, nil
}

// A view is a picture on its way to being read.
type view struct {
	pixels *image.RGBA
	planes raster.Planes
	survey lines.Survey
	// boxes are where the engine sees text.
	boxes []image.Rectangle
}

func newView(pixels *image.RGBA) view {
	planes := raster.Split(pixels)
	return view{pixels: pixels, planes: planes, survey: lines.Look(planes[0])}
}

// shrinkTo returns the factor that leaves a picture at most so many pixels.
func shrinkTo(pixels *image.RGBA, most float64) float64 {
	return min(1, math.Sqrt(most/float64(pixels.Rect.Dx()*pixels.Rect.Dy())))
}

// prepare straightens a picture, and shrinks it where its text is larger than reading needs.
func prepare(pixels *image.RGBA) view {
	const plentifulEm, neededEm, smallEm = 48, 32, 20
	const glancePixels, ordinaryPixels, mostPixels = 1.5e6, 5e6, 24e6
	glance := 1.0
	if shrinkTo(pixels, ordinaryPixels) < 1 {
		// A long screenshot is big without being fine.
		glance = min(1, max(shrinkTo(pixels, 2*glancePixels), 1000/float64(min(pixels.Rect.Dx(), pixels.Rect.Dy()))), shrinkTo(pixels, mostPixels))
	}
	v := newView(raster.Scale(pixels, glance))
	em, scale := v.survey.Em/glance, shrinkTo(pixels, mostPixels)
	if em > plentifulEm || em > neededEm && glance < 1 {
		scale = min(scale, max(neededEm/em, shrinkTo(pixels, glancePixels)))
	}
	if math.Abs(scale-glance) > 0.2*glance {
		v = newView(raster.Scale(pixels, scale))
	}
	// Warping blurs, which small text cannot afford.
	zoom := 1.0
	if v.survey.Em < smallEm && shrinkTo(v.pixels, ordinaryPixels) == 1 {
		zoom = 1.4
	}
	luma := v.planes[0]
	if factor := shrinkTo(v.pixels, glancePixels); factor < 0.7 {
		luma = raster.Split(raster.Scale(v.pixels, factor))[0]
	}
	if straight := straighten.Picture(v.pixels, luma, zoom); straight != v.pixels {
		v = newView(straight)
	}
	return v
}

// upright finds the text, and turns a picture that is sideways or upside down.
func upright(v view, engine ocr.Engine) (view, error) {
	const legible = 0.75
	way, score, err := v.facing(engine)
	if err == nil && score < legible && len(v.boxes) > 0 {
		// Dense text on its side may be boxed across its lines, and then reads no way round.
		turned := newView(raster.Orient(v.pixels, raster.TurnRight))
		var turnedWay raster.Orientation
		var turnedScore float64
		if turnedWay, turnedScore, err = turned.facing(engine); turnedScore >= legible {
			v, way = turned, turnedWay
		}
	}
	if err != nil || way == raster.Upright {
		return v, err
	}
	v = newView(raster.Orient(v.pixels, way))
	v.boxes, err = lines.Detect(v.pixels, v.survey, engine)
	return v, err
}

// facing finds the view's text, and says which way it faces and how legibly.
func (v *view) facing(engine ocr.Engine) (way raster.Orientation, score float64, err error) {
	if v.boxes, err = lines.Detect(v.pixels, v.survey, engine); err != nil {
		return raster.Upright, 0, err
	}
	return lines.Facing(v.pixels, v.boxes, engine)
}
