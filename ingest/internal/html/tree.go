package html

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	nethtml "golang.org/x/net/html"

	"kebiao/ingest/internal/document"
)

// A page is one parsed file: the input, a frame or a worksheet.
type page struct {
	*reader
	location string
	depth    int
	title    string
	rules    ruleSet
	root     *node
	cutOff   bool
	// office is set for pages saved by a word processor or a spreadsheet, and
	// excel for those saved by Excel or in its manner.
	office, excel bool
	// workbook is set when the frames only show sheets, which are read by name.
	workbook bool
}

// A node is an element, or text if it has no tag, with its style resolved.
type node struct {
	tag, text string
	attrs     []nethtml.Attribute
	classes   []string
	parent    *node
	children  []*node
	css       declarations
	look
	shape
	// block is set if the element stands on lines of its own.
	block bool
	// undisplayed is set if the element itself has display:none.
	undisplayed bool
	// soft is set for an element that only changes the font, so that its edges
	// may fall inside a word.
	soft bool

	// grid is how the element lays out its content, or nil.
	grid *grid
	// largest is the biggest grid in the element, its own included.
	largest *grid
	// cellOf is the grid in which the element fills a slot or is a caption.
	cellOf *grid
	// taken is set once the element has become the header of a grid beside it.
	taken bool
}

// A shape sums up how an element's text falls into lines.
type shape struct {
	hasText, multiline      bool
	breaksFirst, breaksLast bool
	hasTable                bool
}

func (s *shape) append(next shape) {
	s.hasTable = s.hasTable || next.hasTable
	if !next.hasText {
		s.breaksLast = s.breaksLast || next.breaksLast
		s.breaksFirst = s.breaksFirst || !s.hasText && next.breaksLast
		return
	}
	if s.hasText {
		s.multiline = s.multiline || s.breaksLast || next.breaksFirst
	} else {
		s.breaksFirst = s.breaksFirst || next.breaksFirst
	}
	s.hasText, s.multiline, s.breaksLast = true, s.multiline || next.multiline, next.breaksLast
}

func (r *reader) parse(text, location string, depth int) *page {
	p := &page{reader: r, location: location, depth: depth, root: &node{tag: "body", block: true}}
	s := surveySource(text)
	r.cells += s.cells
	// The tree is charged as it is built, since the parser may add to it.
	r.err = cmp.Or(r.err, document.LimitCells(r.cells), document.Limit(maxNodes-r.nodesLeft+s.nodes, maxNodes, "elements and texts"))
	if r.err != nil {
		return p
	}
	source, err := nethtml.Parse(strings.NewReader(s.mend(text)))
	if err != nil {
		// Reading a string cannot fail, so this is the parser's bound on depth.
		r.err = fmt.Errorf("%w: %w", document.ErrTooLarge, err)
		return p
	}
	if p.cutOff = s.cutOff; p.cutOff {
		r.omit(document.OmittedPart, "")
	}
	p.workbook = depth == 0 && strings.Contains(text, "WorksheetSource") && worksheetLink().MatchString(text)
	p.readHead(source)
	p.addChildren(p.root, source)
	return p
}

var officeProgram = pattern(`(?i)\b(word|excel|wps|libreoffice|openoffice)\b`)

// readHead gathers the title, the style sheets and the page's maker, wherever in
// the page they stand.
func (p *page) readHead(source *nethtml.Node) {
	for e := range source.Descendants() {
		if e.Type != nethtml.ElementNode {
			continue
		}
		n := node{attrs: e.Attr}
		switch {
		case e.Data == "title" && e.Namespace == "" && p.title == "":
			p.title = strings.Join(strings.Fields(sourceText(e)), " ")
		case e.Data == "style" && onScreen(n.attr("media")):
			p.rules.add(sourceText(e))
		case e.Data == "link" && n.is("rel", "stylesheet") && onScreen(n.attr("media")):
			if css, _, ok := p.open(p.location, n.attr("href")); ok {
				p.rules.add(css)
			}
		case e.Data == "meta" && (n.is("name", "generator") || n.is("name", "progid")):
			p.office = p.office || officeProgram().MatchString(n.attr("content"))
			p.excel = p.excel || strings.Contains(n.attr("content"), "Excel")
		}
	}
}

func sourceText(e *nethtml.Node) string {
	var b strings.Builder
	for d := range e.Descendants() {
		if d.Type == nethtml.TextNode {
			b.WriteString(d.Data)
		}
	}
	return b.String()
}

func (p *page) addChildren(parent *node, source *nethtml.Node) {
	var lastText *node
	for child := range source.ChildNodes() {
		if !p.spend(&p.nodesLeft, 1) {
			return
		}
		switch child.Type {
		case nethtml.TextNode:
			parent.addText(child.Data)
		case nethtml.ElementNode:
			if n := p.element(parent, child); n != nil {
				if n.isTooltipOf(lastText) {
					n.hide()
				}
				if parent.add(n); n.hasText {
					lastText = n
				}
			}
		}
	}
}

func (p *page) element(parent *node, source *nethtml.Node) *node {
	switch source.Data {
	case "head", "title", "script", "style", "noscript", "noframes", "noembed", "template", "datalist", "xml", "rt", "rp":
		return nil
	}
	n := &node{tag: source.Data, attrs: source.Attr, parent: parent}
	n.classes = strings.Fields(n.attr("class"))
	p.resolveStyle(n)
	switch n.tag {
	case "select":
		n.addText(chosenOptions(source))
	case "input":
		if slices.Contains([]string{"", "text", "search", "number", "date", "time", "week"}, strings.ToLower(n.attr("type"))) {
			n.addText(" " + n.attr("value") + " ")
		}
	case "frame", "iframe":
		if p.workbook {
			return nil
		}
		if root := p.frame(n); root != nil {
			n.add(root)
		}
	case "img":
		p.notePicture(n)
	default:
		p.addChildren(n, source)
	}
	if n.block && !n.isShortCell() || n.tag == "br" {
		n.breaksFirst, n.breaksLast = true, true
	}
	n.hasTable = n.hasTable || n.tag == "table"
	return n
}

// chosenOptions returns what a drop-down list shows: the selected options, or
// its only one. The first of several is no evidence, since a browser does not
// save the choice that a person made.
func chosenOptions(list *nethtml.Node) string {
	var all, chosen []string
	for e := range list.Descendants() {
		if e.Type == nethtml.ElementNode && e.Data == "option" {
			all = append(all, sourceText(e))
			if (&node{attrs: e.Attr}).has("selected") {
				chosen = append(chosen, all[len(all)-1])
			}
		}
	}
	if len(all) == 1 {
		chosen = all
	}
	return " " + strings.Join(chosen, " ") + " "
}

func (p *page) notePicture(n *node) {
	if n.hidden {
		return
	}
	p.pictures++
	width, _ := pixels(n.css.get("width", n.attr("width")))
	height, _ := pixels(n.css.get("height", n.attr("height")))
	if width >= 400 && height >= 250 {
		name := fileName(n.attr("src"))
		if strings.HasPrefix(name, "data:") {
			name = ""
		}
		p.omit(document.OmittedPicture, name)
	}
}

func (n *node) add(child *node) {
	child.parent = n
	n.children = append(n.children, child)
	n.append(child.shape)
}

func (n *node) addText(text string) {
	// Icon fonts draw private-use characters; zero-width ones draw nothing.
	icon := n.tag == "i" || strings.Contains(n.attr("class"), "icon")
	text = strings.Map(func(r rune) rune {
		if r == '\u200B' || r == '\uFEFF' || r == '\u00AD' || icon && unicode.Is(unicode.Co, r) {
			return -1
		}
		return r
	}, text)
	trimmed := strings.TrimSpace(text)
	multiline := n.keepsBreaks && strings.Contains(trimmed, "\n")
	n.add(&node{text: text, look: n.look, shape: shape{hasText: trimmed != "", multiline: multiline}})
}

// isShortCell reports whether n is a cell that shares a line with its neighbours
// when its table is nested in another cell.
func (n *node) isShortCell() bool { return (n.tag == "td" || n.tag == "th") && !n.multiline }

func (n *node) hide() {
	n.hidden = true
	for _, child := range n.children {
		child.hide()
	}
}

func (n *node) attr(name string) string {
	for _, a := range n.attrs {
		if a.Key == name {
			return a.Val
		}
	}
	return ""
}

func (n *node) has(name string) bool {
	return slices.ContainsFunc(n.attrs, func(a nethtml.Attribute) bool { return a.Key == name })
}

func (n *node) is(name, value string) bool { return strings.EqualFold(n.attr(name), value) }

// excerpt returns about the first limit bytes of the element's text, without
// white space.
func (n *node) excerpt(limit int) string {
	var b strings.Builder
	var gather func(*node)
	gather = func(n *node) {
		for _, r := range n.text {
			if b.Len() >= limit {
				return
			}
			if !unicode.IsSpace(r) {
				b.WriteRune(r)
			}
		}
		for _, child := range n.children {
			if b.Len() >= limit {
				return
			}
			if child.hasText {
				gather(child)
			}
		}
	}
	gather(n)
	return b.String()
}
