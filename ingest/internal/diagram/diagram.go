// Package diagram finds the charts and SmartArt of Office Open XML. Their text
// means little without their geometry, so they are omissions.
package diagram

import (
	"strings"

	"kebiao/ingest/internal/document"
	"kebiao/ingest/internal/opc"
	"kebiao/ingest/internal/xmltree"
)

// maxDetail bounds the bytes of text that an omission quotes.
const maxDetail = 1000

// Omission returns the omission for a graphicData element, if that shows a chart
// or SmartArt. The links are those of the part that holds the element.
func Omission(graphic *xmltree.Node, pkg *opc.Package, links opc.Links) (o document.Omission, ok bool) {
	var id string
	if chart := graphic.Child("chart"); chart != nil {
		id = chart.Attr("id")
	} else if smartArt := graphic.Child("relIds"); smartArt != nil {
		id = smartArt.Attr("dm")
	} else {
		return o, false
	}
	// A part that cannot be read only costs the quotation.
	root, _ := pkg.XML(links.ByID(id).Part)
	var detail strings.Builder
	for _, n := range append(root.Descendants("p"), root.Descendants("pt")...) {
		// Paragraphs hold titles and SmartArt's text, and points a chart's labels and values.
		text := n.Child("v").Text()
		if n.Name == "p" {
			for _, run := range n.Descendants("t") {
				if text += run.Text(); len(text) > maxDetail {
					break
				}
			}
		}
		if text = strings.TrimSpace(text); text != "" && detail.Len() < maxDetail {
			detail.WriteString(" " + text)
		}
	}
	text := detail.String()
	text = strings.ToValidUTF8(text[:min(len(text), maxDetail)], "")
	return document.Omission{Kind: document.OmittedDiagram, Detail: strings.TrimSpace(text)}, true
}
