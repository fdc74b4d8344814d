package ingest

import (
	"errors"
	"fmt"

	"kebiao/ingest/internal/csv"
	"kebiao/ingest/internal/document"
	"kebiao/ingest/internal/docx"
	"kebiao/ingest/internal/html"
	"kebiao/ingest/internal/markdown"
	"kebiao/ingest/internal/mhtml"
	"kebiao/ingest/internal/sheetxml"
	"kebiao/ingest/internal/text"
	"kebiao/ingest/internal/xls"
)

type format struct {
	matches func(*input) bool
	read    func(*input) (*Document, error)
}

// formats is tried in order. What matches nothing is plain text.
var formats = []format{
	{magic("PK\x03\x04", "PK\x05\x06", "PK\x07\x08", "\xD0\xCF\x11\xE0"), readOffice},
	// The records of a workbook with no container, as small export scripts write them.
	{magic("\x09\x08?\x00", "\x09\x00\x04\x00", "\x09\x02\x06\x00", "\x09\x04\x06\x00"), fromBytes(xls.Read)},

	{magic("\x89PNG"), readPicture},
	{magic("\xFF\xD8\xFF"), readPicture},
	{magic("GIF87a", "GIF89a"), readPicture},
	{magic("BM????\x00\x00\x00\x00"), readPicture},
	{magic("RIFF????WEBP"), readPicture},
	{magic("II*\x00", "MM\x00*", "II+\x00", "MM\x00+"), readPicture},
	{magic("????ftyphei", "????ftyphev", "????ftypmif1", "????ftypmsf1"), otherPicture("HEIC")},
	{magic("????ftypavi"), otherPicture("AVIF")},

	{magic(`{\rtf`), unsupported("an RTF document")},
	{magic("Rar!\x1A\x07"), unsupported("a RAR archive")},
	{magic("7z\xBC\xAF\x27\x1C"), unsupported("a 7z archive")},
	{magic("\x1F\x8B"), unsupported("a gzip archive")},
	{magic("bplist0"), unsupported("a Safari web archive or property list")},
	{isProgram, unsupported("a program")},

	{isPDF, readPDF},
	{func(in *input) bool { return mhtml.Detect(in.data) }, readArchive},
	{isBinary, unsupported("binary data, or text in an unknown encoding")},
	{isOverlong, func(in *input) (*Document, error) { return nil, document.LimitText(len(in.data)) }},
	{isBlank, func(*input) (*Document, error) { return nil, ErrEmpty }},

	{opensWith("BEGIN:VCALENDAR"), unsupported("an iCalendar file")},
	{xmlRoot("Workbook"), fromText(sheetxml.Read)},
	{xmlRoot("wordDocument", "package"), fromText(docx.ReadFlat)},
	{xmlRoot("svg"), otherPicture("SVG")},
	{isJSON, unsupported("JSON data")},
	{isMarkdown, fromText(markdown.Read)},
	{func(in *input) bool { return html.Detect(in.text()) }, readPage},
	{isXML, unsupported("XML data of an unknown kind")},
}

func fromBytes(read func([]byte) (*Document, error)) func(*input) (*Document, error) {
	return func(in *input) (*Document, error) { return read(in.data) }
}

func fromText(read func(string) (*Document, error)) func(*input) (*Document, error) {
	return func(in *input) (*Document, error) {
		doc, err := read(in.text())
		if err != nil {
			return nil, err
		}
		doc.Encoding = in.decoded().Encoding
		return finishText(doc)
	}
}

func readPage(in *input) (*Document, error) {
	return fromText(func(page string) (*Document, error) { return html.Read(page, in.Siblings) })(in)
}

func readArchive(in *input) (*Document, error) {
	doc, err := mhtml.Read(in.data)
	if err != nil {
		return nil, err
	}
	return finishText(doc)
}

// readPlain reads text that has no markup. Only parsing it as CSV shows whether
// it is CSV, so that format has no test of its own in the table.
func readPlain(in *input) (*Document, error) {
	return fromText(func(content string) (*Document, error) {
		doc, err := csv.Read(content, in.named(".csv", ".tsv"))
		if errors.Is(err, csv.ErrNotDelimited) {
			return text.Read(content)
		}
		return doc, err
	})(in)
}

func otherPicture(kind string) func(*input) (*Document, error) {
	return func(*input) (*Document, error) { return nil, fmt.Errorf("%s: %w", kind, ErrPicture) }
}

func unsupported(what string) func(*input) (*Document, error) {
	return func(*input) (*Document, error) { return nil, fmt.Errorf("%s: %w", what, errors.ErrUnsupported) }
}
