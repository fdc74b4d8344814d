//go:build tesseract

package tesseract

import (
	"testing"

	"kebiao/ingest/internal/ocr/ocrtest"
	"kebiao/internal/testenv"
)

func TestContract(t *testing.T) {
	engine, err := Installed()
	if err != nil {
		testenv.Missing(t, "Tesseract's language chi_sim")
	}
	ocrtest.Contract(t, engine)
}
