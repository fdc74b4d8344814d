package markdown

import (
	"strings"
	"unicode"

	"github.com/yuin/goldmark/ast"
	extast "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/parser"
	gmtext "github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
	"golang.org/x/net/html/atom"

	"kebiao/ingest/internal/document"
)

// emphasisParser reads *, _ and ~~. It departs from the standard twice: a single
// ~ is a range, as in 1~8周, and a doubled mark works beside any character, as
// in **高数（上）**张三.
type emphasisParser struct{}

func (emphasisParser) Trigger() []byte { return []byte("*_~") }

func (e emphasisParser) Parse(_ ast.Node, block gmtext.Reader, context parser.Context) ast.Node {
	before := block.PrecendingCharacter()
	line, segment := block.PeekLine()
	d := parser.ScanDelimiter(line, before, 1, e)
	if d == nil || d.Char == '~' && (d.OriginalLength != 2 || before == '~') {
		return nil
	}
	if d.Char == '~' {
		d.Processor = strikeProcessor{}
	}
	rest := line[d.OriginalLength:]
	if d.OriginalLength > 1 && d.Char != '_' {
		d.CanOpen, d.CanClose = len(rest) > 0 && !util.IsSpace(rest[0]), !unicode.IsSpace(before)
	}
	// Marks that follow a word or a digit are footnote stars, or ranges such as 1~~8.
	if d.OriginalLength == 1 && (unicode.IsLetter(before) || unicode.IsDigit(before)) ||
		unicode.IsDigit(before) && len(rest) > 0 && util.IsNumeric(rest[0]) {
		d.CanOpen = false
	}
	d.Segment = segment.WithStop(segment.Start + d.OriginalLength)
	block.Advance(d.OriginalLength)
	context.PushDelimiter(d)
	return d
}

func (emphasisParser) IsDelimiter(b byte) bool { return b == '*' || b == '_' || b == '~' }

func (emphasisParser) CanOpenCloser(opener, closer *parser.Delimiter) bool {
	return opener.Char == closer.Char
}

func (emphasisParser) OnMatch(consumes int) ast.Node { return ast.NewEmphasis(consumes) }

// strikeProcessor differs only in the node that it makes.
type strikeProcessor struct{ emphasisParser }

func (strikeProcessor) OnMatch(int) ast.Node { return extast.NewStrikethrough() }

// A runWriter gathers the text of a paragraph or a cell.
type runWriter struct {
	source   []byte
	runs     []document.Run
	pictures []string
	// bold and struck count the open marks and tags.
	bold, struck int
	// apart is set at an HTML tag, which starts a new run.
	apart bool
}

func (w *runWriter) add(text string) {
	run := document.Run{Bold: w.bold > 0, Struck: w.struck > 0}
	if last := len(w.runs) - 1; last >= 0 && !w.apart && w.runs[last].Bold == run.Bold && w.runs[last].Struck == run.Struck &&
		!strings.HasSuffix(w.runs[last].Text, "\n") {
		w.runs[last].Text += text
		return
	}
	run.Text = text
	w.runs, w.apart = append(w.runs, run), false
}

// endLine starts a new line unless one has just started.
func (w *runWriter) endLine() {
	if len(w.runs) > 0 && !strings.HasSuffix(strings.TrimRight(w.runs[len(w.runs)-1].Text, " "), "\n") {
		w.add("\n")
	}
}

func (w *runWriter) children(parent ast.Node) {
	for n := parent.FirstChild(); n != nil; n = n.NextSibling() {
		w.node(n)
	}
}

func (w *runWriter) within(n ast.Node, style *int) {
	*style++
	w.children(n)
	*style = max(*style-1, 0)
}

func (w *runWriter) node(n ast.Node) {
	switch n := n.(type) {
	case *ast.Text:
		value := n.Value(w.source)
		if !n.IsRaw() {
			value = util.ResolveEntityNames(util.ResolveNumericReferences(util.UnescapePunctuations(value)))
		}
		if len(value) > 0 {
			w.add(strings.ReplaceAll(string(value), "\u00A0", " "))
		}
		if n.SoftLineBreak() || n.HardLineBreak() {
			w.endLine()
		}
	case *ast.Emphasis:
		if n.Level < 2 {
			w.children(n)
		} else {
			w.within(n, &w.bold)
		}
	case *extast.Strikethrough:
		w.within(n, &w.struck)
	case *ast.Link:
		w.link(n)
	case *ast.Image:
		name, _, _ := strings.Cut(string(n.Destination), "?")
		if strings.HasPrefix(name, "data:") {
			name = ""
		}
		w.pictures = append(w.pictures, name)
	case *ast.RawHTML:
		w.tag(string(n.Segments.Value(w.source)))
	case *ast.HTMLBlock:
		w.endLine()
		w.add(rawBlock(n, w.source))
	case *ast.ListItem:
		if n.PreviousSibling() != nil {
			w.endLine()
		}
		if number, ok := n.AttributeString(typedNumber); ok {
			w.add(number.(string))
		}
		w.children(n)
	default:
		if n.Type() == ast.TypeBlock && n.PreviousSibling() != nil {
			w.endLine()
		}
		w.children(n)
	}
}

// link keeps what only looks like a link, as [1-16周](单) and [讲课](A101) do.
func (w *runWriter) link(n *ast.Link) {
	target := string(n.Destination)
	if target == "" || strings.Contains(target, "://") || strings.ContainsAny(target[:1], "#./") || strings.Contains(target, ".md") || strings.Contains(target, ".htm") {
		w.children(n)
		return
	}
	w.add("[")
	w.children(n)
	w.add("](" + target + ")")
}

// tagName returns the name of the HTML element that markup opens or closes. It
// is empty for text in angle brackets, such as <A101> or <Data Structures>.
func tagName(markup string) (name string, closes bool) {
	markup, closes = strings.CutPrefix(strings.TrimPrefix(strings.TrimSpace(markup), "<"), "/")
	if end := strings.IndexAny(markup, " \t\n/>"); end >= 0 {
		markup = markup[:end]
	}
	lower := strings.ToLower(markup)
	// Many English words name an element or an attribute, so one with a capital must be a usual tag.
	const usualTags = " br hr div span font center strong em del strike sub sup ul ol li img html body table tr td th "
	if markup != lower && markup != strings.ToUpper(markup) && !strings.Contains(usualTags, " "+lower+" ") {
		return "", false
	}
	return atom.Lookup([]byte(lower)).String(), closes
}

func (w *runWriter) tag(markup string) {
	name, closes := tagName(markup)
	step := 1
	if closes {
		step = -1
	}
	switch name {
	case "":
		if !strings.HasPrefix(markup, "<!--") {
			w.add(markup)
		}
	case "br":
		w.add("\n")
	case "img":
		if w.apart = true; !closes {
			w.pictures = append(w.pictures, "")
		}
	case "hr":
		w.add("\n\n")
	case "p", "div", "li", "ul", "ol", "tr", "center":
		w.endLine()
	case "b", "strong":
		w.bold = max(w.bold+step, 0)
	case "s", "del", "strike":
		w.struck = max(w.struck+step, 0)
	default:
		w.apart = true
	}
}

func (w *runWriter) lines() []document.Line {
	lines := document.SplitRuns(w.runs)
	for i := range lines {
		runs := lines[i].Runs
		for strings.TrimSpace(runs[0].Text) == "" {
			runs = runs[1:]
		}
		for strings.TrimSpace(runs[len(runs)-1].Text) == "" {
			runs = runs[:len(runs)-1]
		}
		runs[0].Text = strings.TrimLeftFunc(runs[0].Text, unicode.IsSpace)
		runs[len(runs)-1].Text = strings.TrimRightFunc(runs[len(runs)-1].Text, unicode.IsSpace)
		lines[i].Runs = runs
	}
	return lines
}
