package ingest

import (
	"fmt"

	"kebiao/ingest/internal/ocr/ppocr"
	"kebiao/ingest/internal/picture"
)

func readPicture(in *input) (*Document, error) {
	if err := picture.Check(in.data); err != nil {
		return nil, err
	}
	engine, err := ppocr.Installed()
	if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrPicture, err)
	}
	return picture.Read(in.data, engine)
}
