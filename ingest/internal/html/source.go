package html

import (
	"bytes"
	"regexp"
	"strings"
	"sync"

	nethtml "golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"kebiao/ingest/internal/document"
)

func pattern(expr string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expr) })
}

var (
	pageTag    = pattern(`(?i)<(!doctype\s+html|html|head|body|frameset)[\s>]`)
	openingTag = pattern(`(?i)^\s*(<\?xml[^>]*>\s*)?(<!--(?s:.*?)-->\s*)*<(meta|title|link|style|script|table|thead|tbody|tr|td|th|caption|colgroup|div|span|p|pre|ul|ol|li|dl|h[1-6]|form|center|font|b|strong|a|br|img|iframe|section|main|article|header|nav|uni-[a-z-]+)[\s>/]`)
	cellTag    = pattern(`(?i)<tr(\s[^<>]*)?>\s*<t[dh][\s>]`)
	// closingTag shows HTML inside the custom elements of a web application.
	closingTag = pattern(`(?is)^\s*<.*</(div|span|td|li)>`)
	// selfClosed finds XHTML's <script/> and its like, which would swallow the
	// rest of the page.
	selfClosed = pattern(`(?i)<(script|style|title|textarea|iframe|select|noscript|noframes|noembed|template|datalist)((?:\s[^<>]*["'\s])?)/>`)
)

const sniffBytes = 64 << 10

// IsWholePage reports whether text opens as a complete page.
func IsWholePage(text string) bool {
	head := strings.TrimSpace(text[:min(len(text), sniffBytes)])
	return strings.HasPrefix(head, "<") && pageTag().MatchString(head)
}

// Detect reports whether text is a page or a fragment of one.
func Detect(text string) bool {
	head := text[:min(len(text), sniffBytes)]
	return pageTag().MatchString(head) || openingTag().MatchString(head) || cellTag().MatchString(head) || closingTag().MatchString(head)
}

// A survey is what the tags show and the parser, which mends all, would hide.
type survey struct {
	// nodes estimates the size of the tree.
	nodes int
	// cells counts the cells and paragraphs that have text.
	cells int
	// bareRows is set for rows copied without their table, whose tags the parser
	// would drop.
	bareRows   bool
	cutOff     bool
	selfClosed bool
}

const usualUnclosed = 8

func surveySource(text string) survey {
	var s survey
	var tables, unclosed int
	var sawTable, inTable, inCell, inNewBlock bool
	z := nethtml.NewTokenizer(strings.NewReader(text))
	for kind := z.Next(); kind != nethtml.ErrorToken && s.nodes <= maxNodes && s.cells <= document.MaxCells; kind = z.Next() {
		if kind != nethtml.EndTagToken {
			s.nodes++
		}
		if kind == nethtml.TextToken && inNewBlock && !isSpace(z.Raw()) {
			s.cells, inNewBlock = s.cells+1, false
		}
		// The parser reopens every unclosed font tag in each new paragraph.
		if kind == nethtml.TextToken && unclosed > usualUnclosed {
			s.nodes += min(unclosed, document.MaxDepth)
		}
		if kind != nethtml.StartTagToken && kind != nethtml.EndTagToken && kind != nethtml.SelfClosingTagToken {
			continue
		}
		name, _ := z.TagName()
		opens := kind != nethtml.EndTagToken
		switch atom.Lookup(name) {
		case atom.Table:
			if opens {
				tables++
			} else {
				tables = max(tables-1, 0)
			}
			sawTable, inTable, inCell = true, opens, false
		case atom.Tr:
			inTable, inCell = tables > 0, false
		case atom.Td, atom.Th:
			s.bareRows = s.bareRows || opens && !sawTable
			inTable, inCell, inNewBlock, unclosed = tables > 0, opens, opens, 0
		case atom.P, atom.Div, atom.Li:
			inNewBlock = inNewBlock || !inCell
		case atom.Font, atom.B, atom.I, atom.U, atom.S, atom.Em, atom.Strong, atom.Strike, atom.Big, atom.Small, atom.Code, atom.Tt:
			if opens {
				unclosed++
			} else {
				unclosed = max(unclosed-1, 0)
			}
		case atom.Body, atom.Html:
			inTable, inCell = inTable && opens, inCell && opens
		case atom.Script, atom.Style, atom.Title, atom.Textarea, atom.Iframe, atom.Select,
			atom.Noscript, atom.Noframes, atom.Noembed, atom.Template, atom.Datalist:
			if kind == nethtml.SelfClosingTagToken {
				s.selfClosed = true
				z.NextIsNotRawText()
			}
		}
	}
	s.cutOff = inTable || inCell
	return s
}

func isSpace(source []byte) bool {
	source = bytes.TrimSpace(source)
	return len(source) == 0 || string(source) == "&nbsp;"
}

// mend returns text in a form from which the parser loses nothing.
func (s survey) mend(text string) string {
	if s.selfClosed {
		text = selfClosed().ReplaceAllString(text, "<$1$2></$1>")
	}
	if s.bareRows {
		text = "<table>" + text
	}
	return text
}
