// Package word fills the placeholders of a Word document with text and typeset tables.
package word

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io"
	"path"
	"slices"
	"strings"
	"time"
)

// ErrNotWord is returned for a template that is not a readable .docx or .dotx file.
var ErrNotWord = errors.New("not a .docx or .dotx file")

const (
	// mostBytes bounds a template's unpacked size, pictures included.
	mostBytes = 64 << 20

	contentTypes = "[Content_Types].xml"
	documentType = "application/vnd.openxmlformats-officedocument.wordprocessingml.document.main+xml"
	templateType = "application/vnd.openxmlformats-officedocument.wordprocessingml.template.main+xml"
)

// A Template is a Word document with placeholders such as {{.Title}}.
type Template struct{ parts []part }

type part struct {
	name string
	data []byte
	// paragraphs are those that hold placeholders.
	paragraphs []paragraph
}

// Parse finds a document's placeholders: in its body, tables, text boxes, headers and footers.
// isBlock tells those that stand for blocks from those that stand for text.
func Parse(data []byte, isBlock func(name string) bool) (*Template, error) {
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return nil, ErrNotWord
	}
	t, left, isWord := &Template{}, uint64(mostBytes), false
	known := survey{isBlock: isBlock}
	for _, file := range archive.File {
		if file.UncompressedSize64 > left {
			return nil, fmt.Errorf("%w: it unpacks to over %d MB", ErrNotWord, mostBytes>>20)
		}
		left -= file.UncompressedSize64
		p, err := readPart(file)
		if err != nil {
			return nil, fmt.Errorf("%w: %s: %w", ErrNotWord, file.Name, err)
		}
		switch p.name {
		case "word/styles.xml":
			known.styleSizes = styleSizes(p.data)
		case contentTypes:
			// Word does not open a .docx that calls itself a template.
			p.data = bytes.ReplaceAll(p.data, []byte(templateType), []byte(documentType))
			isWord = bytes.Contains(p.data, []byte(documentType))
		}
		t.parts = append(t.parts, p)
	}
	if !isWord {
		return nil, ErrNotWord
	}
	for i, p := range t.parts {
		if !p.holdsText() {
			continue
		}
		if t.parts[i].paragraphs, err = scan(p.data, known); err != nil {
			return nil, fmt.Errorf("%w: %s: %w", ErrNotWord, p.name, err)
		}
	}
	return t, nil
}

func readPart(file *zip.File) (p part, err error) {
	p.name = file.Name
	content, err := file.Open()
	if err != nil {
		return p, err
	}
	defer content.Close()
	p.data, err = io.ReadAll(content)
	return p, err
}

func (p part) holdsText() bool {
	folder, name := path.Split(p.name)
	isStory := func(prefix string) bool { return strings.HasPrefix(name, prefix) }
	return folder == "word/" && path.Ext(name) == ".xml" && slices.ContainsFunc([]string{"document", "header", "footer", "footnotes", "endnotes"}, isStory)
}

// Names lists the placeholders, without their braces and dot.
func (t *Template) Names() (names []string) {
	for _, p := range t.parts {
		for _, paragraph := range p.paragraphs {
			for _, holder := range paragraph.holders {
				names = append(names, holder.name)
			}
		}
	}
	return names
}

// Write writes the document with each placeholder replaced by its value.
// What a value holds is never taken for a placeholder or for markup.
func (t *Template) Write(w io.Writer, value func(name string, room Room) Value, made time.Time) error {
	archive := zip.NewWriter(w)
	for _, p := range t.parts {
		entry, err := archive.CreateHeader(&zip.FileHeader{Name: p.name, Method: zip.Deflate, Modified: made})
		if err != nil {
			return err
		}
		if _, err := entry.Write(p.filled(value)); err != nil {
			return err
		}
	}
	return archive.Close()
}
