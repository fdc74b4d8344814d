package xlsx

import (
	"cmp"
	"strconv"
	"strings"

	"kebiao/ingest/internal/content"
	"kebiao/ingest/internal/diagram"
	"kebiao/ingest/internal/document"
	"kebiao/ingest/internal/opc"
	"kebiao/ingest/internal/sheet"
	"kebiao/ingest/internal/xmltree"
)

// readDrawing adds the text boxes, pictures and charts that float over a sheet.
func (w *workbook) readDrawing(out *sheet.Sheet, root *xmltree.Node, links opc.Links) {
	for _, anchor := range root.Nodes() {
		if anchor.Name == "AlternateContent" {
			w.readDrawing(out, anchor.Chosen(), links)
			continue
		}
		from := corner(anchor.Child("from"))
		for _, shape := range anchor.Descendants("sp") {
			if !shape.Find("cNvPr").Flag("hidden") {
				out.TextBox(from, shapeText(shape.Child("txBody"))...)
			}
		}
		for _, graphic := range anchor.Descendants("graphicData") {
			if o, ok := diagram.Omission(graphic, w.pkg, links); ok {
				out.Diagram(from, o.Detail)
			}
		}
		for _, picture := range anchor.Descendants("pic") {
			width, height := extent(out, anchor)
			out.Picture(from, width, height, pictureName(picture, links))
		}
	}
}

// extent returns an anchor's size in points.
func extent(out *sheet.Sheet, anchor *xmltree.Node) (width, height float64) {
	if ext := anchor.Child("ext"); ext != nil {
		return ext.Float("cx", 0) / content.EMUsPerPoint, ext.Float("cy", 0) / content.EMUsPerPoint
	}
	width, height = out.Extent(corner(anchor.Child("from")), corner(anchor.Child("to")))
	inset := func(name string) float64 {
		return float64(number(anchor.Child("to", name))-number(anchor.Child("from", name))) / content.EMUsPerPoint
	}
	return width + inset("colOff"), height + inset("rowOff")
}

func pictureName(picture *xmltree.Node, links opc.Links) string {
	return links.ByID(picture.Find("blip").Attr("embed")).Part
}

// pictureReader reads a picture that is named by its part, or by the name under
// which WPS shows it in a cell.
func pictureReader(pkg *opc.Package, look document.Look) (func(name string) ([]document.Block, error), error) {
	const list = "xl/cellimages.xml"
	parts := map[string]string{}
	if pkg.Has(list) {
		root, err := pkg.XML(list)
		links, linksErr := pkg.Links(list)
		if err := cmp.Or(err, linksErr); err != nil {
			return nil, err
		}
		for _, picture := range root.Descendants("pic") {
			parts[picture.Find("cNvPr").Attr("name")] = pictureName(picture, links)
		}
	}
	return func(name string) ([]document.Block, error) { return pkg.Picture(cmp.Or(parts[name], name), look) }, nil
}

func number(n *xmltree.Node) int {
	i, _ := strconv.Atoi(strings.TrimSpace(n.Text()))
	return i
}

func corner(marker *xmltree.Node) sheet.Ref {
	index := func(name string) int { return max(0, min(number(marker.Child(name)), sheet.MaxRows)) }
	return sheet.Ref{Row: index("row"), Col: index("col")}
}

func shapeText(body *xmltree.Node) []document.Run {
	var runs []document.Run
	var font content.Font
	for p := range body.All("p") {
		for _, n := range p.Children {
			switch n.Name {
			case "r", "fld":
				props := n.Child("rPr")
				font = content.Font{
					Size:   props.Float("sz", 0) / 100,
					Bold:   props.Flag("b"),
					Struck: props.Attr("strike") == "sngStrike" || props.Attr("strike") == "dblStrike",
				}
				runs = append(runs, font.Run(n.Child("t").Text()))
			case "br":
				runs = append(runs, font.Run("\n"))
			}
		}
		runs = append(runs, font.Run("\n"))
	}
	return runs
}
