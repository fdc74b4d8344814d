package docx

import (
	"errors"

	"kebiao/ingest/internal/document"
)

func ReadFlat(string) (*document.Document, error) { return nil, errors.ErrUnsupported }
