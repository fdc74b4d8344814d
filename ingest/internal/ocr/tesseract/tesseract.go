//go:build tesseract

// Package tesseract finds and reads text with the Tesseract library. It takes
// cgo, so it is only in builds with the tag tesseract.
package tesseract

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/otiai10/gosseract/v2"

	"kebiao/ingest/internal/ocr"
)

const language = "chi_sim"

// An engine has one client, which does one thing at a time.
type engine struct {
	busy   sync.Mutex
	client *gosseract.Client
}

// Installed returns the process's one engine, loading it at the first call.
var Installed = sync.OnceValues(func() (ocr.Engine, error) {
	e := &engine{client: gosseract.NewClient()}
	if err := e.client.SetLanguage(language); err != nil {
		return nil, err
	}
	if err := e.client.DisableOutput(); err != nil {
		return nil, err
	}
	// The language is loaded with the first picture.
	if _, err := e.boxes(blank(image.Pt(margin, margin)), gosseract.PSM_SINGLE_LINE, gosseract.RIL_WORD); err != nil {
		return nil, fmt.Errorf("cannot load Tesseract's language %s: %w", language, err)
	}
	return e, nil
})

func (e *engine) boxes(picture *image.Gray, mode gosseract.PageSegMode, level gosseract.PageIteratorLevel) ([]gosseract.BoundingBox, error) {
	var file bytes.Buffer
	if err := (&png.Encoder{CompressionLevel: png.NoCompression}).Encode(&file, picture); err != nil {
		return nil, err
	}
	e.busy.Lock()
	defer e.busy.Unlock()
	if err := e.client.SetImageFromBytes(file.Bytes()); err != nil {
		return nil, err
	}
	if err := e.client.SetPageSegMode(mode); err != nil {
		return nil, err
	}
	return e.client.GetBoundingBoxes(level)
}

// Detect returns the lines of text in a picture, all upright.
func (e *engine) Detect(picture *image.RGBA) ([]ocr.Quad, error) {
	if picture.Rect.Empty() {
		return nil, nil
	}
	const enlargement = 2
	page := inkOnWhite(picture, picture.Rect.Size().Mul(enlargement), pageTile)
	eraseRules(page)
	lines, err := e.boxes(page, gosseract.PSM_SPARSE_TEXT, gosseract.RIL_TEXTLINE)
	var quads []ocr.Quad
	for _, line := range lines {
		if strings.TrimSpace(line.Word) == "" {
			continue
		}
		box := line.Box.Inset(-line.Box.Dy() / 6).Intersect(page.Rect)
		at := func(x, y int) ocr.Point {
			return ocr.Point{X: float64(picture.Rect.Min.X) + float64(x)/enlargement, Y: float64(picture.Rect.Min.Y) + float64(y)/enlargement}
		}
		quads = append(quads, ocr.Quad{at(box.Min.X, box.Min.Y), at(box.Max.X, box.Min.Y), at(box.Max.X, box.Max.Y), at(box.Min.X, box.Max.Y)})
	}
	return quads, err
}

// Recognize reads upright pictures of one line each.
func (e *engine) Recognize(lines []*image.RGBA) ([]ocr.Text, error) {
	const height = 48
	texts := make([]ocr.Text, len(lines))
	for i, line := range lines {
		if line.Rect.Empty() {
			continue
		}
		width := max(1, line.Rect.Dx()*height/line.Rect.Dy())
		ink := inkOnWhite(line, image.Pt(width, height), 2*height)
		// Tesseract reads something even into a blank.
		if slices.Min(ink.Pix) > 200 {
			continue
		}
		words, err := e.boxes(framed(ink), gosseract.PSM_SINGLE_LINE, gosseract.RIL_WORD)
		if err != nil {
			return nil, err
		}
		texts[i] = characters(words, width)
	}
	return texts, nil
}

// characters spreads the characters over the whole line by their usual widths:
// Tesseract's own boxes, for words too, often overlap or come out of order.
func characters(words []gosseract.BoundingBox, width int) (text ocr.Text) {
	var inked image.Rectangle
	length := 0.0
	add := func(r rune, confidence float64) {
		advance := 1.0
		if r < unicode.MaxASCII {
			advance = 0.5
		}
		text = append(text, ocr.Char{Rune: r, Centre: length + advance/2, Confidence: min(max(confidence/100, 0.01), 1)})
		length += advance
	}
	isLatin := func(r rune) bool { return r < unicode.MaxASCII && unicode.IsLetter(r) }
	for _, word := range words {
		runes := []rune(strings.TrimSpace(word.Word))
		// Chinese comes in words too, though it has no spaces.
		if len(runes) > 0 && len(text) > 0 && isLatin(text[len(text)-1].Rune) && isLatin(runes[0]) {
			add(' ', word.Confidence)
		}
		for _, r := range runes {
			add(r, word.Confidence)
		}
		inked = inked.Union(word.Box)
	}
	left, right := max(inked.Min.X-margin, 0), min(inked.Max.X-margin, width)
	for i := range text {
		text[i].Centre = (float64(left) + text[i].Centre/length*float64(right-left)) / float64(width)
	}
	return text
}
