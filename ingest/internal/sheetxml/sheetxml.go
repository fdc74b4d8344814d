package sheetxml

import (
	"errors"

	"kebiao/ingest/internal/document"
)

func Read(string) (*document.Document, error) { return nil, errors.ErrUnsupported }
