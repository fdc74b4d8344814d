// Package xmltree parses Office XML into a bounded tree. It ignores
// namespaces, which differ between the strict, transitional and 2003 dialects
// while the local names stay the same.
package xmltree

import (
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"kebiao/ingest/internal/document"
)

// maxNodes bounds the elements and attributes held in memory at once.
const maxNodes = 4_000_000

// Parse returns the root element of a document that is already in UTF-8.
func Parse(text string) (*Node, error) {
	// Nearly every element takes two tags, and an attribute an equals sign.
	nodes := (strings.Count(text, "<")+strings.Count(text, "/>"))/2 + strings.Count(text, `="`)
	if err := limitNodes(nodes); err != nil {
		return nil, err
	}
	return Stream(text, nil)
}

func limitNodes(count int) error {
	return document.Limit(count, maxNodes, "XML elements and attributes")
}

// Count returns the number of elements that have one of the names and are not
// written as empty. It is some twenty times as fast as parsing.
func Count(text string, names ...string) (count int) {
	for {
		var found bool
		if _, text, found = strings.Cut(text, "<"); !found {
			return count
		}
		start, end := 0, 0
		for ; end < len(text) && text[end] > ' ' && text[end] != '>' && text[end] != '/'; end++ {
			if text[end] == ':' {
				start = end + 1
			}
		}
		if name := text[start:end]; slices.Contains(names, name) {
			var tag string
			if tag, text, _ = strings.Cut(text, ">"); !strings.HasSuffix(tag, "/") {
				count++
			}
		} else {
			text = text[end:]
		}
	}
}

// Stream is like Parse, but offers each element to consume as soon as it is
// complete. Those that it consumes are left out of the tree.
func Stream(text string, consume func(*Node) (bool, error)) (*Node, error) {
	d := xml.NewDecoder(strings.NewReader(legal(text)))
	d.Strict = false
	d.Entity = xml.HTMLEntity
	d.CharsetReader = func(_ string, r io.Reader) (io.Reader, error) { return r, nil }
	var open *Node
	var heldBefore []int // for each open element
	for held := 0; ; {
		if err := cmp.Or(limitNodes(held), document.LimitDepth(len(heldBefore))); err != nil {
			return nil, err
		}
		token, err := d.RawToken()
		if errors.Is(err, io.EOF) {
			err = io.ErrUnexpectedEOF
		}
		if err != nil {
			return nil, fmt.Errorf("%w: %w", document.ErrDamaged, err)
		}
		switch token := token.(type) {
		case xml.StartElement:
			open = &Node{Name: token.Name.Local, Parent: open, attrs: token.Attr}
			heldBefore = append(heldBefore, held)
			held += 1 + len(token.Attr)
		case xml.CharData:
			if open == nil {
				break
			}
			// Elements bound the texts between them, but not those that a comment or a consumed element parts.
			if last := len(open.Children) - 1; last >= 0 && open.Children[last].Name == "" {
				held++
			}
			open.Children = append(open.Children, &Node{Parent: open, text: string(token)})
		case xml.EndElement:
			if open == nil || open.Name != token.Name.Local {
				return nil, fmt.Errorf("%w: stray </%s>", document.ErrDamaged, token.Name.Local)
			}
			if open.Parent == nil {
				return open, nil
			}
			consumed := false
			if consume != nil {
				if consumed, err = consume(open); err != nil {
					return nil, err
				}
			}
			last := len(heldBefore) - 1
			if consumed {
				held = heldBefore[last]
			} else {
				open.Parent.Children = append(open.Parent.Children, open)
			}
			open, heldBefore = open.Parent, heldBefore[:last]
		}
	}
}

var controlReference = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`&#(?:x0*1?[0-9a-fA-F]|0*[0-3]?[0-9]);`)
})

// legal replaces the control characters that exporters copy from databases
// and XML forbids.
func legal(text string) string {
	replace := func(r rune) rune {
		switch {
		case r == '\v':
			return '\n'
		case r < ' ' && r != '\t' && r != '\n' && r != '\r', r == 0xFFFE, r == 0xFFFF:
			return -1
		}
		return r
	}
	if strings.Contains(text, "&#") {
		text = controlReference().ReplaceAllStringFunc(text, func(reference string) string {
			digits, base := reference[2:len(reference)-1], 10
			if digits[0] == 'x' {
				digits, base = digits[1:], 16
			}
			if code, _ := strconv.ParseInt(digits, base, 8); code < ' ' {
				return string(rune(code))
			}
			return reference
		})
	}
	return strings.Map(replace, text)
}
