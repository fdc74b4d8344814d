package markdown

import (
	"bytes"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	gmtext "github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"kebiao/ingest/internal/document"
	"kebiao/ingest/internal/text"
)

// parsers leave out what would lose or alter a timetable's text: indented code,
// link definitions, and emphasis, which inline.go reads by simpler rules.
type parsers struct{ prose, cell parser.Parser }

func newParsers() parsers {
	inline := parser.WithInlineParsers(
		util.Prioritized(parser.NewCodeSpanParser(), 100),
		util.Prioritized(parser.NewLinkParser(), 200),
		util.Prioritized(parser.NewRawHTMLParser(), 400),
		util.Prioritized(emphasisParser{}, 500),
	)
	paragraphs := util.Prioritized(indentedParagraphs{parser.NewParagraphParser()}, 1000)
	return parsers{
		cell: parser.NewParser(inline, parser.WithBlockParsers(paragraphs)),
		prose: parser.NewParser(inline, parser.WithBlockParsers(
			util.Prioritized(parser.NewSetextHeadingParser(), 100),
			util.Prioritized(parser.NewThematicBreakParser(), 200),
			util.Prioritized(parser.NewListParser(), 300),
			util.Prioritized(numberedItems{parser.NewListItemParser()}, 400),
			util.Prioritized(parser.NewATXHeadingParser(), 600),
			util.Prioritized(parser.NewBlockquoteParser(), 800),
			util.Prioritized(parser.NewHTMLBlockParser(), 900),
			paragraphs,
		)),
	}
}

// indentedParagraphs makes a paragraph of what would be indented code.
type indentedParagraphs struct{ parser.BlockParser }

func (indentedParagraphs) CanAcceptIndentedLine() bool { return true }

// numberedItems keeps the number that the author typed before an ordered item,
// since it may be a period, and a renderer would renumber it.
type numberedItems struct{ parser.BlockParser }

const typedNumber = "number"

func (p numberedItems) Open(parent ast.Node, source gmtext.Reader, context parser.Context) (ast.Node, parser.State) {
	line, _ := source.PeekLine()
	item, state := p.BlockParser.Open(parent, source, context)
	if list, ok := parent.(*ast.List); ok && item != nil && list.IsOrdered() {
		digits, _, _ := bytes.Cut(line, []byte{list.Marker})
		item.SetAttributeString(typedNumber, string(bytes.TrimSpace(digits))+string(list.Marker)+" ")
	}
	return item, state
}

// maxMarkup bounds the marks in a line that goldmark is given, since its cost
// grows faster than their number.
const maxMarkup = 200

func isTangled(line string) bool {
	marks := 0
	for _, mark := range []string{"*", "_", "[", "`", "<", ">", "- ", "+ ", ". ", ") ", "~~"} {
		marks += strings.Count(line, mark)
	}
	return marks > maxMarkup || len(line)-len(strings.TrimLeft(line, " \t")) > document.MaxDepth
}

func (r *reader) cell(source string, pos document.Pos) []document.Line {
	source = strings.TrimSpace(source)
	if !strings.ContainsAny(source, "*_~`[<&\\") || isTangled(source) {
		return document.PlainLines(source)
	}
	w := runWriter{source: []byte(source)}
	w.children(r.parsers.cell.Parse(gmtext.NewReader(w.source)))
	r.omitPictures(w.pictures, pos)
	return w.lines()
}

func (r *reader) omitPictures(names []string, pos document.Pos) {
	for _, name := range names {
		r.omissions = append(r.omissions, document.Omission{Kind: document.OmittedPicture, Pos: pos, Detail: name})
	}
}

// A passage is a stretch of the file between tables.
type passage struct {
	*reader
	source []byte
	// line is the number of the line at offset. Both only move forward.
	offset, line int
	gap          bool
}

// maxPassage bounds the lines parsed together, for the same reason as maxMarkup.
const maxPassage = 500

func (r *reader) prose(lines []string, number int) {
	for part := range slices.Chunk(lines, maxPassage) {
		source := strings.Join(part, "\n")
		if slices.ContainsFunc(part, isTangled) {
			r.blocks = append(r.blocks, text.Blocks(source, number)...)
		} else {
			p := passage{reader: r, source: []byte(source), line: number}
			p.walk(r.parsers.prose.Parse(gmtext.NewReader(p.source)))
		}
		number += len(part)
	}
}

func (p *passage) walk(parent ast.Node) {
	for n := parent.FirstChild(); n != nil; n = n.NextSibling() {
		p.gap = p.gap || n.HasBlankPreviousLines() && n.PreviousSibling() != nil
		switch n := n.(type) {
		case *ast.Heading:
			p.paragraph(n, n.Level)
		case *ast.Paragraph, *ast.TextBlock, *ast.ListItem:
			p.paragraph(n, 0)
		case *ast.ThematicBreak:
			p.gap = true
		case *ast.HTMLBlock:
			p.htmlBlock(n)
		default:
			p.walk(n)
		}
	}
}

func (p *passage) htmlBlock(n *ast.HTMLBlock) {
	markup := rawBlock(n, p.source)
	if tag, _ := tagName(markup); tag == "" && !strings.HasPrefix(strings.TrimSpace(markup), "<!") {
		p.blocks = append(p.blocks, text.Blocks(markup, p.lineOf(n))...)
		return
	}
	p.embed(markup, p.lineOf(n))
}

func rawBlock(n *ast.HTMLBlock, source []byte) string {
	markup := string(n.Lines().Value(source))
	if n.HasClosure() {
		markup += string(n.ClosureLine.Value(source))
	}
	return markup
}

func (p *passage) paragraph(n ast.Node, heading int) {
	w := runWriter{source: p.source}
	w.node(n)
	pos := document.Pos{Line: p.lineOf(n)}
	p.omitPictures(w.pictures, pos)
	lines := w.lines()
	if len(lines) == 0 {
		return
	}
	if p.gap {
		lines[0].Break, p.gap = document.Gap, false
	}
	p.blocks = append(p.blocks, document.Block{Paragraph: &document.Paragraph{Lines: lines, Heading: heading, Pos: pos}})
}

func (p *passage) lineOf(n ast.Node) int {
	for ; n != nil && n.Type() == ast.TypeBlock; n = n.FirstChild() {
		if n.Lines().Len() > 0 {
			if start := n.Lines().At(0).Start; start > p.offset {
				p.line += bytes.Count(p.source[p.offset:start], []byte("\n"))
				p.offset = start
			}
			break
		}
	}
	return p.line
}
