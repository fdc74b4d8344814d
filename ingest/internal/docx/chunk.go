package docx

import (
	"bytes"
	"errors"
	"path"

	"kebiao/ingest/internal/charset"
	"kebiao/ingest/internal/document"
	"kebiao/ingest/internal/flow"
	"kebiao/ingest/internal/html"
	"kebiao/ingest/internal/mhtml"
)

// chunk reads a file that a generator embedded for Word to convert on opening.
func (r *reader) chunk(part string) []flow.Block {
	data, err := r.pkg.Bytes(part)
	var blocks []flow.Block
	if err == nil {
		blocks, err = r.readChunk(data, path.Ext(part))
	}
	omissions, err := document.OmissionsFor(err, document.Pos{}, part)
	r.omissions = append(r.omissions, omissions...)
	r.fail(err)
	return blocks
}

func (r *reader) readChunk(data []byte, extension string) ([]flow.Block, error) {
	if bytes.HasPrefix(data, []byte("PK")) {
		return r.readEmbedded(data)
	}
	var d *document.Document
	var err error
	decoded := charset.Decode(data, "")
	switch text := decoded.Content; {
	case mhtml.Detect(data):
		d, err = mhtml.Read(data)
	case decoded.Encoding == "":
		err = errors.ErrUnsupported
	case extension == ".txt":
		run := document.Run{Text: text}
		return []flow.Block{{Runs: []document.Run{run}}}, r.budget.Spend(run)
	case extension == ".html", extension == ".htm", extension == ".xhtml", html.Detect(text):
		d, err = html.Read(text, nil)
	default:
		err = errors.ErrUnsupported
	}
	if err != nil {
		return nil, err
	}
	r.omissions = append(r.omissions, d.Omissions...)
	return flow.Import(d, &r.budget), r.budget.Err()
}

// readEmbedded reads a Word document inside this one, but none inside that.
func (r *reader) readEmbedded(data []byte) ([]flow.Block, error) {
	if r.embedded {
		return nil, errors.ErrUnsupported
	}
	pkg, err := r.pkg.OpenEmbedded(data)
	if err != nil {
		return nil, err
	}
	inner := newReader(pkg)
	inner.embedded, inner.budget = true, r.budget
	blocks := inner.readPackage()
	r.budget, r.omissions = inner.budget, append(r.omissions, inner.omissions...)
	return blocks, inner.err
}
