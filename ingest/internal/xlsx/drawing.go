package xlsx

import (
	"strconv"
	"strings"

	"kebiao/ingest/internal/content"
	"kebiao/ingest/internal/document"
	"kebiao/ingest/internal/sheet"
	"kebiao/ingest/internal/xmltree"
)

// readDrawing adds the text boxes and pictures that float over a sheet.
func readDrawing(out *sheet.Sheet, root *xmltree.Node) {
	for _, anchor := range root.Nodes() {
		if anchor.Name == "AlternateContent" {
			readDrawing(out, anchor.Chosen())
			continue
		}
		from := corner(anchor.Child("from"))
		for _, shape := range anchor.Descendants("sp") {
			if !shape.Find("cNvPr").Flag("hidden") {
				out.TextBox(from, shapeText(shape.Child("txBody"))...)
			}
		}
		if anchor.Find("pic") == nil {
			continue
		}
		if ext := anchor.Child("ext"); ext != nil {
			out.Picture(from, ext.Float("cx", 0)/content.EMUsPerPoint, ext.Float("cy", 0)/content.EMUsPerPoint)
		} else {
			width, height := out.Extent(from, corner(anchor.Child("to")))
			inset := func(name string) float64 {
				return float64(number(anchor.Child("to", name))-number(anchor.Child("from", name))) / content.EMUsPerPoint
			}
			out.Picture(from, width+inset("colOff"), height+inset("rowOff"))
		}
	}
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
