// Package pdfium repairs and renders PDFs with PDFium, which runs as
// WebAssembly and has no access to the machine's files or network.
package pdfium

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image"
	"image/draw"

	lib "github.com/klippa-app/go-pdfium"
	"github.com/klippa-app/go-pdfium/enums"
	liberrors "github.com/klippa-app/go-pdfium/errors"
	"github.com/klippa-app/go-pdfium/references"
	"github.com/klippa-app/go-pdfium/requests"

	"kebiao/ingest/internal/document"
)

// A File is an open PDF. It is not safe for concurrent use.
type File struct {
	instance lib.Pdfium
	document references.FPDF_DOCUMENT
}

// Open opens a PDF. It calls preparing if PDFium must first be compiled, which
// takes several seconds and is needed once on each machine.
func Open(data []byte, preparing func()) (*File, error) {
	pool, err := start(preparing)
	if err != nil {
		return nil, err
	}
	instance, err := pool.GetInstanceWithContext(context.Background())
	if err != nil {
		return nil, err
	}
	opened, err := instance.OpenDocument(&requests.OpenDocument{File: &data})
	if err != nil {
		_ = instance.Close()
		return nil, cause(err)
	}
	return &File{instance, opened.Document}, nil
}

func cause(err error) error {
	if errors.Is(err, liberrors.ErrPassword) || errors.Is(err, liberrors.ErrSecurity) {
		return document.ErrEncrypted
	}
	return fmt.Errorf("%.100s: %w", err.Error(), document.ErrDamaged)
}

// Close frees the file's memory.
func (f *File) Close() { _ = f.instance.Close() }

// Rewrite returns the file written anew in sound syntax, less whatever PDFium could not parse.
func (f *File) Rewrite() ([]byte, error) {
	var out bytes.Buffer
	if _, err := f.instance.FPDF_SaveAsCopy(&requests.FPDF_SaveAsCopy{
		Document: f.document, Flags: requests.SaveFlagRemoveSecurity, FileWriter: &out,
	}); err != nil {
		return nil, cause(err)
	}
	return out.Bytes(), nil
}

// Render draws a page, counted from 1, on white with its longer side so many pixels.
func (f *File) Render(number, longSide int) (*image.RGBA, error) {
	rendered, err := f.instance.RenderPageInPixels(&requests.RenderPageInPixels{
		Page:  requests.Page{ByIndex: &requests.PageByIndex{Document: f.document, Index: number - 1}},
		Width: longSide, Height: longSide, RenderFlags: enums.FPDF_RENDER_FLAG_ANNOT,
	})
	if err != nil {
		return nil, cause(err)
	}
	defer rendered.Cleanup()
	drawn, ok := rendered.Result.RenderedImage.(*image.RGBA)
	if !ok {
		return nil, fmt.Errorf("PDFium drew a %T", rendered.Result.RenderedImage)
	}
	page := image.NewRGBA(drawn.Rect)
	draw.Draw(page, page.Rect, image.White, image.Point{}, draw.Src)
	// The library's type says that colours are multiplied by their opacity, but they are not.
	draw.Draw(page, page.Rect, &image.NRGBA{Pix: drawn.Pix, Stride: drawn.Stride, Rect: drawn.Rect}, image.Point{}, draw.Over)
	return page, nil
}
