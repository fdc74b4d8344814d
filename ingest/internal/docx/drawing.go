package docx

import (
	"strconv"
	"strings"

	"kebiao/ingest/internal/content"
	"kebiao/ingest/internal/diagram"
	"kebiao/ingest/internal/document"
	"kebiao/ingest/internal/flow"
	"kebiao/ingest/internal/xmltree"
)

// drawing anchors the text boxes and pictures of DrawingML or VML.
func (s *story) drawing(root *xmltree.Node) {
	var size flow.Picture
	// links name the pictures; a group holds several.
	var links []string
	var visit func(*xmltree.Node)
	visit = func(parent *xmltree.Node) {
		for _, n := range parent.Nodes() {
			// The outermost size is the one on the page.
			if size.Width == 0 && size.Height == 0 {
				size = shapeSize(n)
			}
			switch n.Name {
			case "txbxContent":
				s.anchored = append(s.anchored, flow.Boxed(s.reader.blocks(n))...)
			case "textpath":
				if text := n.Attr("string"); text != "" {
					s.anchored = append(s.anchored, flow.Boxed([]flow.Block{{Runs: []document.Run{{Text: text}}}})...)
				}
			case "graphicData":
				if o, ok := diagram.Omission(n, s.pkg, s.links); ok {
					s.omissions = append(s.omissions, o)
				}
				visit(n)
			case "pic":
				links = append(links, n.Find("blip").Attr("embed"))
			case "imagedata":
				// WPS gives every shape an imagedata that names no picture.
				if n.Attr("id")+n.Attr("src") != "" {
					links = append(links, n.Attr("id"))
				}
			default:
				visit(n.Chosen())
			}
		}
	}
	visit(root)
	if s.look == nil || s.inMargin || s.inComment || !content.BigPicture(size.Width, size.Height) {
		if links != nil {
			s.anchored = append(s.anchored, flow.Block{Picture: &size})
		}
		return
	}
	for _, id := range links {
		picture := size
		var err error
		if s.err == nil {
			picture.Content, err = s.pkg.Picture(s.links.ByID(id).Part, s.look)
		}
		s.fail(err)
		s.anchored = append(s.anchored, flow.Block{Picture: &picture})
	}
}

func shapeSize(n *xmltree.Node) flow.Picture {
	if n.Name == "extent" {
		return flow.Picture{Width: n.Float("cx", 0) / content.EMUsPerPoint, Height: n.Float("cy", 0) / content.EMUsPerPoint}
	}
	var size flow.Picture
	for declaration := range strings.SplitSeq(n.Attr("style"), ";") {
		switch name, value, _ := strings.Cut(declaration, ":"); strings.TrimSpace(name) {
		case "width":
			size.Width = points(value)
		case "height":
			size.Height = points(value)
		}
	}
	return size
}

// points converts a CSS length.
func points(length string) float64 {
	length = strings.TrimSpace(length)
	number := strings.TrimRight(length, "cimnptx")
	v, _ := strconv.ParseFloat(number, 64)
	return v * map[string]float64{"pt": 1, "in": 72, "cm": 72 / 2.54, "mm": 72 / 25.4, "px": 0.75, "": 0.75}[length[len(number):]]
}
