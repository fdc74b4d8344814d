package docx

import (
	"slices"
	"strconv"
	"strings"

	"kebiao/ingest/internal/content"
	"kebiao/ingest/internal/flow"
	"kebiao/ingest/internal/xmltree"
)

type styles struct {
	byID map[string]*xmltree.Node
	// normal is the ID of the style of a paragraph that names none.
	normal string
	font   content.Font
}

func readStyles(root *xmltree.Node) styles {
	s := styles{byID: map[string]*xmltree.Node{}, font: applyFont(content.Font{}, root.Child("docDefaults", "rPrDefault", "rPr"))}
	for style := range root.All("style") {
		s.byID[style.Attr("styleId")] = style
		if style.Attr("type") == "paragraph" && style.Flag("default") {
			s.normal = style.Attr("styleId")
		}
	}
	return s
}

// chain returns a style and those it is based on, the most basic first.
func (s styles) chain(id string) []*xmltree.Node {
	const longest = 16
	var chain []*xmltree.Node
	for id != "" && s.byID[id] != nil && len(chain) < longest {
		chain = append(chain, s.byID[id])
		id = s.byID[id].Child("basedOn").Attr("val")
	}
	slices.Reverse(chain)
	return chain
}

func applyFont(font content.Font, props *xmltree.Node) content.Font {
	for _, p := range props.Nodes() {
		switch p.Name {
		case "sz":
			font.Size = p.Float("val", 0) / 2
		case "b":
			font.Bold = p.On()
		case "strike", "dstrike":
			font.Struck = props.Child("strike").On() || props.Child("dstrike").On()
		case "vanish":
			font.Hidden = p.On()
		}
	}
	return font
}

// runFont returns the font of a run in a paragraph whose own font is base.
func (s styles) runFont(base content.Font, props *xmltree.Node) content.Font {
	for _, style := range s.chain(props.Child("rStyle").Attr("val")) {
		base = applyFont(base, style.Child("rPr"))
	}
	return applyFont(base, props)
}

type paragraphStyle struct {
	font    content.Font
	heading int
	list    string
	level   int
}

func (s styles) paragraph(props *xmltree.Node) paragraphStyle {
	id := props.Child("pStyle").Attr("val")
	if s.byID[id] == nil {
		id = s.normal
	}
	p := paragraphStyle{font: s.font}
	for _, style := range s.chain(id) {
		p.font = applyFont(p.font, style.Child("rPr"))
		if level, ok := strings.CutPrefix(strings.ToLower(style.Child("name").Attr("val")), "heading "); ok {
			p.heading, _ = strconv.Atoi(level)
		}
		p.apply(style.Child("pPr"))
	}
	p.apply(props)
	if p.heading < 0 || p.heading > flow.Levels {
		p.heading = 0
	}
	return p
}

func (p *paragraphStyle) apply(props *xmltree.Node) {
	p.heading = props.Child("outlineLvl").Int("val", p.heading-1) + 1
	p.level = props.Child("numPr", "ilvl").Int("val", p.level)
	if id := props.Child("numPr", "numId"); id != nil {
		p.list = id.Attr("val")
	}
}

func readLists(root *xmltree.Node) map[string]*flow.List {
	abstract := map[string]flow.List{}
	for n := range root.All("abstractNum") {
		list := flow.List{Counter: &flow.Counter{}}
		readLevels(&list, n)
		abstract[n.Attr("abstractNumId")] = list
	}
	lists := map[string]*flow.List{}
	for n := range root.All("num") {
		list, ok := abstract[n.Child("abstractNumId").Attr("val")]
		if !ok {
			continue
		}
		for override := range n.All("lvlOverride") {
			readLevels(&list, override)
			if i, start := override.Int("ilvl", 0), override.Child("startOverride"); start != nil && i >= 0 && i < flow.Levels {
				list.Levels[i].Start, list.Restart[i] = start.Int("val", 0), true
			}
		}
		lists[n.Attr("numId")] = &list
	}
	return lists
}

func readLevels(list *flow.List, parent *xmltree.Node) {
	for n := range parent.All("lvl") {
		if i := n.Int("ilvl", 0); i >= 0 && i < flow.Levels {
			list.Levels[i] = flow.Level{
				Start:  n.Child("start").Int("val", 0),
				Format: n.Find("numFmt").Attr("val"),
				Text:   n.Child("lvlText").Attr("val"),
			}
		}
	}
}
