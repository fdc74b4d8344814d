// Package office finds which kind of Office file a container holds, and reads it.
package office

import (
	"bytes"
	"errors"
	"fmt"
	"path"
	"strings"

	"kebiao/ingest/internal/doc"
	"kebiao/ingest/internal/document"
	"kebiao/ingest/internal/docx"
	"kebiao/ingest/internal/ole"
	"kebiao/ingest/internal/opc"
	"kebiao/ingest/internal/xls"
	"kebiao/ingest/internal/xlsx"
)

func unsupported(what string) (*document.Document, error) {
	return nil, fmt.Errorf("%w: %s", errors.ErrUnsupported, what)
}

// Read reads an Excel workbook or a Word document, or their equivalent from WPS
// Office. Unless look is nil, it also reads the pictures that could hold a table.
func Read(data []byte, look document.Look) (*document.Document, error) {
	if bytes.HasPrefix(data, []byte("PK")) {
		return readZip(data, look)
	}
	return readCompound(data, look)
}

func readZip(data []byte, look document.Look) (*document.Document, error) {
	pkg, main, err := opc.OpenMain(data)
	if err != nil {
		return nil, err
	}
	switch folder, file := path.Split(main); {
	case file == "workbook.bin":
		return unsupported("an Excel binary workbook (.xlsb)")
	case folder == "ppt/":
		return unsupported("a PowerPoint presentation")
	case folder == "xl/", strings.HasPrefix(file, "workbook"):
		return xlsx.Read(data, look)
	case folder == "word/", strings.HasPrefix(file, "document") && folder != "visio/":
		return docx.Read(data, look)
	case main != "":
		return unsupported("an Office file that is neither a workbook nor a document")
	}
	return unsupported(describeArchive(pkg))
}

func describeArchive(pkg *opc.Package) string {
	if mimeType, err := pkg.Text("mimetype"); err == nil {
		switch {
		case strings.Contains(mimeType, "opendocument.spreadsheet"):
			return "an OpenDocument spreadsheet (.ods)"
		case strings.Contains(mimeType, "opendocument.text"):
			return "an OpenDocument text (.odt)"
		case strings.Contains(mimeType, "opendocument"):
			return "an OpenDocument presentation or drawing"
		case strings.Contains(mimeType, "epub"):
			return "an e-book (.epub)"
		}
	}
	switch {
	case pkg.Has("OFD.xml"):
		return "an OFD document"
	case pkg.Has("Index/Document.iwa"):
		return "an Apple Numbers, Pages or Keynote document"
	}
	return "a zip archive"
}

func readCompound(data []byte, look document.Look) (*document.Document, error) {
	f, err := ole.Open(data)
	if err != nil {
		return nil, err
	}
	switch {
	case f.Has("EncryptedPackage"):
		if plain := unlock(f, data); plain != nil {
			return readZip(plain, look)
		}
		return nil, document.ErrEncrypted
	case f.Has("Workbook"), f.Has("Book"):
		return xls.Read(data)
	case f.Has("WordDocument"):
		return doc.Read(data)
	case f.Has("PowerPoint Document"):
		return unsupported("a PowerPoint presentation")
	case f.Has("VisioDocument"):
		return unsupported("a Visio drawing")
	case f.Has("__properties_version1.0"):
		return unsupported("an Outlook message (.msg)")
	}
	return unsupported("an Office file that is neither a workbook nor a document")
}
