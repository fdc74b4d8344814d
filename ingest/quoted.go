package ingest

import (
	"slices"
	"strings"
	"unicode/utf8"

	"kebiao/ingest/internal/html"
	"kebiao/ingest/internal/mhtml"
)

// readQuoted returns the web page whose source is the whole text of doc, or else doc itself.
// Portals hand out pages named .doc, and a word processor that opens one as plain text
// saves its source.
func readQuoted(doc *Document) *Document {
	if len(doc.Sections) != 1 {
		return doc
	}
	blocks := doc.Sections[0].Blocks
	if slices.ContainsFunc(blocks, func(b Block) bool { return b.Table != nil }) {
		return doc
	}
	source := joinSource(blocks, doc.Format == "pdf")
	var page *Document
	var err error
	switch {
	case len(source) > MaxTextBytes:
		return doc
	case strings.HasPrefix(source, "<") && html.Detect(source):
		if page, err = html.Read(source, nil); err == nil {
			page, err = finishText(page)
		}
	case mhtml.Detect([]byte(source)):
		page, err = readArchive(&input{data: []byte(source)})
	default:
		return doc
	}
	if err != nil {
		return doc
	}
	page.Format, page.Encoding = doc.Format, doc.Encoding
	page.Omissions = append(doc.Omissions, page.Omissions...)
	return page
}

// joinSource returns the text of paragraphs that open with a tag or a MIME header, and
// otherwise nothing. If they were printed, any line may have been wrapped.
func joinSource(blocks []Block, printed bool) string {
	var source strings.Builder
	previous := ""
	for _, b := range blocks {
		// A line of markup may pass for a page header, where two pages begin alike.
		if b.Paragraph.Aside && (!printed || !strings.ContainsAny(b.Paragraph.Text(), `<>=;"`)) {
			continue
		}
		for i, line := range b.Paragraph.Lines {
			text := line.Text()
			switch {
			case source.Len() == 0:
				if text = strings.TrimSpace(text); !opensSource(text) {
					return ""
				}
			case i > 0 && line.Break == Gap && !printed:
				source.WriteString("\n\n")
			case !printed || !wrapsWithoutSpace(previous, text, i > 0 && line.Break == Wrapped):
				source.WriteByte('\n')
			}
			source.WriteString(text)
			previous = text
		}
	}
	return source.String()
}

func opensSource(line string) bool {
	name, _, isHeader := strings.Cut(line, ":")
	return strings.HasPrefix(line, "<") || isHeader && strings.Trim(strings.ToLower(name), "abcdefghijklmnopqrstuvwxyz-") == ""
}

// wrapsWithoutSpace reports whether a printed line ends where lines are broken though there is
// no space: beside a Chinese character, after a hyphen or a slash, or in a word that fills it.
func wrapsWithoutSpace(line, next string, full bool) bool {
	last, _ := utf8.DecodeLastRuneInString(line)
	return last >= utf8.RuneSelf || next != "" && next[0] >= utf8.RuneSelf ||
		(last == '-' || last == '/') && !strings.HasPrefix(line, "--") && !strings.HasPrefix(next, "--") ||
		full && !strings.Contains(line, " ")
}
