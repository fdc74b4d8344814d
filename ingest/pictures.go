package ingest

import (
	"errors"
	"fmt"
	"image"

	"kebiao/ingest/internal/document"
	"kebiao/ingest/internal/layout"
	"kebiao/ingest/internal/ocr"
	"kebiao/ingest/internal/ocr/ppocr"
	"kebiao/ingest/internal/ocr/tesseract"
	"kebiao/ingest/internal/office"
	"kebiao/ingest/internal/pdf"
	"kebiao/ingest/internal/picture"
	"kebiao/ingest/internal/picture/decode"
	"kebiao/ingest/internal/picture/raster"
)

// OCR says how to read pictures, scanned pages, and those pictures in a Word
// document or a workbook that could hold a table. The zero value uses PP-OCR.
type OCR struct {
	Engine Engine
	// Transcribe, if set, reads each picture in place of the Engine.
	Transcribe func(image.Image) ([]Block, error)
	// Preparing, if set, is called before the PDF renderer is compiled, which
	// takes about ten seconds and happens once on each machine.
	Preparing func()
}

// An Engine is a text recognizer that runs on this machine.
type Engine int

// The engines.
const (
	// PPOCR is in every build but those with the tag noocr.
	PPOCR Engine = iota
	// Tesseract is only in builds with the tag tesseract.
	Tesseract
)

// ErrNoEngine means that the Engine is not installed, not built in or cannot be loaded.
var ErrNoEngine = errors.New("the text recognizer is not available")

// Check loads the engine. Its error wraps ErrNoEngine, and also
// [errors.ErrUnsupported] if this build lacks the engine.
func (e Engine) Check() error {
	_, err := e.load()
	return err
}

func (e Engine) load() (engine ocr.Engine, err error) {
	switch e {
	case PPOCR:
		engine, err = ppocr.Installed()
	case Tesseract:
		engine, err = tesseract.Installed()
	default:
		err = errors.ErrUnsupported
	}
	if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrNoEngine, err)
	}
	return engine, nil
}

func readPicture(in *input) (*Document, error) {
	if err := picture.Check(in.data); err != nil {
		return nil, err
	}
	if in.OCR == nil {
		return nil, ErrPicture
	}
	return in.OCR.read(in.data)
}

func (o *OCR) read(data []byte) (*Document, error) {
	if o.Transcribe == nil {
		engine, err := o.Engine.load()
		if err != nil {
			return nil, err
		}
		return picture.Read(data, engine)
	}
	pixels, err := decode.Picture(data)
	if err != nil {
		return nil, err
	}
	blocks, err := o.Transcribe(pixels)
	if err != nil {
		return nil, err
	}
	return &Document{Format: "picture", Sections: []Section{{Blocks: blocks}}}, nil
}

// maxEmbedded bounds the pictures that are read in one document; the rest stay omissions.
const maxEmbedded = 100

func readOffice(in *input) (*Document, error) {
	if in.OCR == nil {
		return office.Read(in.data, nil)
	}
	count := 0
	return office.Read(in.data, func(data []byte) ([]Block, error) {
		if count >= maxEmbedded || picture.Check(data) != nil {
			return nil, nil //nolint:nilerr // A drawing or a damaged picture stays an omission.
		}
		count++
		doc, err := in.OCR.read(data)
		if errors.Is(err, ErrEmpty) || errors.Is(err, ErrDamaged) {
			return nil, nil
		} else if err != nil {
			return nil, err
		}
		return document.OnPage(doc.Sections[0].Blocks, count), nil
	})
}

func readPDF(in *input) (*Document, error) {
	if in.OCR == nil {
		return pdf.Read(in.data, nil)
	}
	return pdf.Read(in.data, pageReader{in.OCR})
}

// DrawPage draws a page of a PDF, counted from 1, with its longer side so many
// pixels. It is turned as for reading, so that each Box lies on its text. It
// needs a Chinese font, and its first call on a machine takes about ten seconds.
func DrawPage(pdfFile []byte, number, longSide int) (image.Image, error) {
	if err := document.LimitBytes(len(pdfFile), MaxFileBytes, "in all"); err != nil {
		return nil, err
	}
	picture, leftTurns, err := pdf.Render(pdfFile, number, longSide)
	if err != nil {
		return nil, err
	}
	return raster.Orient(picture, [...]raster.Orientation{raster.Upright, raster.TurnLeft, raster.HalfTurn, raster.TurnRight}[leftTurns]), nil
}

// A pageReader is a pdf.Fallback.
type pageReader struct{ ocr *OCR }

func (r pageReader) Preparing() {
	if r.ocr.Preparing != nil {
		r.ocr.Preparing()
	}
}

func (r pageReader) Ready() error {
	if r.ocr.Transcribe != nil {
		return nil
	}
	return r.ocr.Engine.Check()
}

func (r pageReader) Recognize(pixels *image.RGBA, number int) (layout.Page, []Block, error) {
	if r.ocr.Transcribe != nil {
		blocks, err := r.ocr.Transcribe(pixels)
		return layout.Page{}, document.OnPage(blocks, number), err
	}
	engine, err := r.ocr.Engine.load()
	if err != nil {
		return layout.Page{}, nil, err
	}
	page, err := picture.Page(pixels, number, engine)
	return page, nil, err
}
