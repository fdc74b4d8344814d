//go:build !tesseract

// Package tesseract finds and reads text with the Tesseract library. It takes
// cgo, so it is only in builds with the tag tesseract.
package tesseract

import (
	"errors"
	"fmt"

	"kebiao/ingest/internal/ocr"
)

// Installed returns errors.ErrUnsupported in this build.
func Installed() (ocr.Engine, error) {
	return nil, fmt.Errorf("this build has no Tesseract: %w", errors.ErrUnsupported)
}
