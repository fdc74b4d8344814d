//go:build tesseract

package tesseract

import (
	"image"

	"golang.org/x/image/draw"
)

// Lengths in pixels.
const (
	// margin is the white that Tesseract needs around a line.
	margin = 12
	// pageTile is a square that is more background than ink.
	pageTile = 32
	// ruleLength is longer than any stroke of a character.
	ruleLength = 100
)

func blank(size image.Point) *image.Gray {
	page := image.NewGray(image.Rectangle{Max: size})
	for i := range page.Pix {
		page.Pix[i] = 255
	}
	return page
}

func framed(line *image.Gray) *image.Gray {
	page := blank(line.Rect.Inset(-margin).Size())
	draw.Draw(page, page.Rect.Inset(margin), line, image.Point{}, draw.Src)
	return page
}

// inkOnWhite scales a picture, and darkens each pixel by its distance from the
// median around it. Tesseract takes one threshold for the whole picture, and
// would lose light text on coloured cards.
func inkOnWhite(picture *image.RGBA, size image.Point, tile int) *image.Gray {
	scaled := image.NewRGBA(image.Rectangle{Max: size})
	draw.CatmullRom.Scale(scaled, scaled.Rect, picture, picture.Rect, draw.Src, nil)
	grey, out := image.NewGray(scaled.Rect), image.NewGray(scaled.Rect)
	draw.Draw(grey, grey.Rect, scaled, image.Point{}, draw.Src)
	step := tile / 4
	for y := 0; y < size.Y; y += step {
		for x := 0; x < size.X; x += step {
			part := image.Rect(x, y, x+step, y+step).Intersect(grey.Rect)
			paper, contrast := levels(grey, part.Inset(-tile/2).Intersect(grey.Rect))
			for y := part.Min.Y; y < part.Max.Y; y++ {
				for at := grey.PixOffset(part.Min.X, y); at < grey.PixOffset(part.Max.X, y); at++ {
					difference := int(grey.Pix[at]) - paper
					out.Pix[at] = uint8(255 - 255*max(difference, -difference)/contrast)
				}
			}
		}
	}
	return out
}

// levels returns the median of a part, and the greatest distance from it that is not noise.
func levels(grey *image.Gray, part image.Rectangle) (paper, contrast int) {
	const leastContrast = 64
	var counts [256]int
	for y := part.Min.Y; y < part.Max.Y; y++ {
		for _, level := range grey.Pix[grey.PixOffset(part.Min.X, y):][:part.Dx()] {
			counts[level]++
		}
	}
	for below := counts[0]; 2*below < part.Dx()*part.Dy(); below += counts[paper] {
		paper++
	}
	contrast = leastContrast
	for level, count := range counts {
		if count > 0 {
			contrast = max(contrast, level-paper, paper-level)
		}
	}
	return paper, contrast
}

// eraseRules whitens long runs of ink, which Tesseract would join to the text beside them.
func eraseRules(page *image.Gray) {
	const paperLevel = 200
	original := append([]uint8(nil), page.Pix...)
	erase := func(first, step, count int) {
		run := 0
		for i := 0; i <= count; i++ {
			if i < count && original[first+i*step] < paperLevel {
				run++
				continue
			}
			for j := i - run; j < i && run >= ruleLength; j++ {
				page.Pix[first+j*step] = 255
			}
			run = 0
		}
	}
	for y := range page.Rect.Dy() {
		erase(y*page.Stride, 1, page.Rect.Dx())
	}
	for x := range page.Rect.Dx() {
		erase(x, page.Stride, page.Rect.Dy())
	}
}
