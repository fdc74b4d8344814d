package docx

import (
	"slices"
	"strconv"

	"kebiao/ingest/internal/content"
	"kebiao/ingest/internal/document"
	"kebiao/ingest/internal/flow"
	"kebiao/ingest/internal/xmltree"
)

// A story is one flow of text: the body, a cell, a header or a text box.
type story struct {
	*reader
	blocks       []flow.Block
	sectionStart int
	fields       flow.Fields
	// The open paragraph, and the boxes, pictures and comments anchored in it.
	font       content.Font
	runs       []document.Run
	anchored   []flow.Block
	breaksPage bool
}

func (r *reader) blocks(parent *xmltree.Node) []flow.Block {
	s := &story{reader: r}
	s.walk(parent)
	s.endParagraph(nil)
	return s.blocks
}

// removed reports whether n holds text that a tracked change took out.
func removed(n *xmltree.Node) bool {
	return n.Name == "del" || n.Name == "moveFrom" || n.Name == "annotation" && n.Attr("type") == "Word.Deletion"
}

// walk reads block and inline content alike. It looks through the elements
// that it does not know, such as links, content controls and insertions.
func (s *story) walk(parent *xmltree.Node) {
	for _, n := range parent.Nodes() {
		if s.err != nil {
			return
		}
		switch n.Name {
		case "p":
			s.paragraph(n)
		case "r":
			s.run(n, s.styles.runFont(s.font, n.Child("rPr")))
		case "tbl":
			s.table(n)
		case "altChunk":
			s.blocks = append(s.blocks, s.chunk(s.links.ByID(n.Attr("id")).Part)...)
		case "sectPr":
			s.endSection(n)
		case "pPr", "tcPr", "sdtPr":
		default:
			if n.Attr("type") == "Word.Comment" {
				s.comment(n)
			} else if !removed(n) {
				s.walk(n.Chosen())
			}
		}
	}
}

func (s *story) paragraph(n *xmltree.Node) {
	props := n.Child("pPr")
	style := s.styles.paragraph(props)
	s.font = style.font
	s.breaksPage = props.Child("pageBreakBefore").On() || props.Child("sectPr") != nil
	s.walk(n)
	// A paragraph whose mark was deleted runs on into the next.
	if mark := props.Child("rPr"); !slices.ContainsFunc(mark.Nodes(), removed) {
		label := s.lists[style.list].Next(style.level)
		if stored := props.Child("listPr", "t"); stored != nil && stored.Attr("val") != "·" {
			label = stored.Attr("val")
		}
		s.runs = flow.Labelled(label, s.styles.runFont(style.font, mark), s.runs)
		s.endParagraph(&style)
	}
	if section := props.Child("sectPr"); section != nil {
		s.endSection(section)
	}
}

// endParagraph closes the open paragraph. With no style it only saves what
// is left over.
func (s *story) endParagraph(style *paragraphStyle) {
	if style != nil {
		s.blocks = append(s.blocks, flow.Block{Runs: s.runs, Heading: style.heading, BreaksPage: s.breaksPage})
	} else if len(s.runs) > 0 {
		s.blocks = append(s.blocks, flow.Block{Runs: s.runs})
	}
	if len(s.runs) > 0 {
		s.fail(s.budget.Spend(s.runs...))
	}
	s.blocks = append(s.blocks, s.anchored...)
	s.runs, s.anchored, s.breaksPage, s.fields = nil, nil, false, s.fields.AfterParagraph()
}

func (s *story) endSection(n *xmltree.Node) {
	if s.inMargin {
		return
	}
	s.inMargin = true
	s.blocks = slices.Insert(s.blocks, s.sectionStart, s.margins(n, "headerReference", "hdr")...)
	s.blocks = append(s.blocks, s.margins(n, "footerReference", "ftr")...)
	s.sectionStart, s.inMargin = len(s.blocks), false
}

func (s *story) run(run *xmltree.Node, font content.Font) {
	for _, n := range run.Nodes() {
		if n.Name == "fldChar" {
			s.field(n.Attr("fldCharType"))
		}
		if s.fields.InInstruction() {
			continue
		}
		text := ""
		switch n.Name {
		case "t":
			text = n.Text()
		case "tab", "ptab":
			text = "\t"
		case "br", "cr":
			text = "\n"
			s.breaksPage = s.breaksPage || n.Attr("type") == "page"
		case "noBreakHyphen":
			text = "-"
		case "sym", "symEx":
			code, _ := strconv.ParseUint(n.Attr("char"), 16, 21)
			text = flow.Symbol(n.Attr("font"), rune(code))
		case "ruby":
			s.walk(n.Child("rubyBase"))
		case "AlternateContent", "r":
			s.run(n.Chosen(), font)
		case "drawing", "pict", "object":
			s.drawing(n)
		case "commentReference":
			// A comment is read once, however many places refer to it.
			comment := s.comments[n.Attr("id")]
			delete(s.comments, n.Attr("id"))
			s.comment(comment)
		case "annotation":
			if n.Attr("type") == "Word.Comment" {
				s.comment(n)
			}
		case "footnote", "endnote":
			note := flow.Flatten(s.reader.blocks(n), flow.Aside)
			s.notes = append(s.notes, note)
		}
		if text != "" {
			s.runs = append(s.runs, font.Run(text))
		}
	}
}

func (s *story) field(mark string) {
	switch mark {
	case "begin":
		s.fields.Begin()
	case "separate":
		s.fields.Separate()
	case "end":
		s.fields.End()
	}
}

func (s *story) comment(n *xmltree.Node) {
	if n == nil || s.inComment {
		return
	}
	s.inComment = true
	s.anchored = append(s.anchored, flow.Flatten(s.reader.blocks(n), flow.Comment))
	s.inComment = false
}
