// Package mhtml reads a web page saved as one MIME file, as browsers, Word and
// Excel write it. It splits the file itself, because mime/multipart stops at the
// first malformed header or missing boundary, and both are common.
package mhtml

import (
	"bytes"
	"fmt"
	"net/url"
	"path"
	"strings"

	"kebiao/ingest/internal/charset"
	"kebiao/ingest/internal/document"
	"kebiao/ingest/internal/html"
)

// Detect reports whether data opens with the headers of a MIME file.
func Detect(data []byte) bool {
	h, _ := cutHeaders(trimStart(data[:min(len(data), 16<<10)]))
	kind := strings.ToLower(h["content-type"])
	return strings.HasPrefix(kind, "multipart/") || h["mime-version"] != "" && strings.HasPrefix(kind, "text/html")
}

func trimStart(data []byte) []byte { return bytes.TrimLeft(data, "\uFEFF \t\r\n") }

// Read reads the main page with the frames, sheets and styles that it links to.
func Read(data []byte) (*document.Document, error) {
	a := &archive{byName: map[string]*part{}}
	a.add(trimStart(data), 0)
	if err := document.Limit(len(a.parts), maxParts, "MIME parts"); err != nil {
		return nil, err
	}
	main := a.mainPage()
	if main == nil {
		return nil, fmt.Errorf("a MIME file with no web page in it: %w", document.ErrDamaged)
	}
	for _, p := range a.parts {
		if p == main || strings.HasPrefix(strings.ToLower(p.headers["content-type"]), "text/") {
			if err := document.LimitText(len(p.body)); err != nil {
				return nil, err
			}
		}
	}
	page := a.decode(main)
	if page.Encoding == "" {
		return nil, fmt.Errorf("the page in the MIME file is not text: %w", document.ErrDamaged)
	}
	doc, err := html.ReadLinked(page.Content, main.location(), a.load)
	if err != nil {
		return nil, err
	}
	doc.Format, doc.Encoding = "mhtml", page.Encoding
	doc.Omissions = append(doc.Omissions, a.omissions...)
	return doc, nil
}

func (a *archive) mainPage() *part {
	if p := a.byName[a.start]; p != nil && a.start != "" {
		return p
	}
	for _, p := range a.parts {
		if strings.Contains(strings.ToLower(p.headers["content-type"]), "html") {
			return p
		}
	}
	for _, p := range a.parts {
		if p.headers["content-type"] == "" && html.Detect(string(p.content())) {
			return p
		}
	}
	return nil
}

func (a *archive) decode(p *part) charset.Text {
	text := charset.Decode(p.content(), parameter(p.headers["content-type"], "charset"))
	if p.unterminated && !strings.Contains(strings.ToLower(text.Content), "</html") && strings.Contains(p.headers["content-type"], "html") {
		a.omissions = append(a.omissions, document.Omission{Kind: document.OmittedPart})
	}
	return text
}

func (a *archive) load(base, ref string) (text, location string, ok bool) {
	p := a.byName[nameKey(ref)]
	if from, err := url.Parse(strings.ReplaceAll(base, `\`, "/")); err == nil {
		if to, err := from.Parse(strings.ReplaceAll(ref, `\`, "/")); err == nil && a.byName[nameKey(to.String())] != nil {
			p = a.byName[nameKey(to.String())]
		}
	}
	// Parts are often named with paths that do not agree with the links.
	if p == nil && !strings.Contains(ref, "://") {
		p = a.byName["/"+path.Base(nameKey(ref))]
	}
	if p == nil || p.binary {
		return "", "", false
	}
	decoded := a.decode(p)
	p.binary = decoded.Encoding == ""
	return decoded.Content, p.location(), !p.binary
}

// nameKey makes the spellings of one location equal.
func nameKey(location string) string {
	if plain, err := url.PathUnescape(location); err == nil {
		location = plain
	}
	return strings.ToLower(strings.ReplaceAll(location, `\`, "/"))
}
