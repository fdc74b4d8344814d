package xlsx

import (
	"regexp"
	"strconv"
	"strings"
	"sync"

	"kebiao/ingest/internal/content"
	"kebiao/ingest/internal/document"
	"kebiao/ingest/internal/ole"
	"kebiao/ingest/internal/xmltree"
)

type richText []piece

// A piece with no font takes the cell's.
type piece struct {
	text string
	font *content.Font
}

// readRichText reads a string item. Its phonetic guides are not part of it.
func readRichText(item *xmltree.Node) richText {
	var text richText
	for _, n := range item.Nodes() {
		switch n.Name {
		case "t":
			text = append(text, piece{text: unescape(n.Text())})
		case "r":
			p := piece{text: unescape(n.Child("t").Text())}
			if props := n.Child("rPr"); props != nil {
				p.font = new(readFont(props))
			}
			text = append(text, p)
		}
	}
	return text
}

func readFont(n *xmltree.Node) content.Font {
	return content.Font{Size: n.Child("sz").Float("val", 0), Bold: n.Child("b").On(), Struck: n.Child("strike").On()}
}

func (t richText) runs(cellFont content.Font) []document.Run {
	runs := make([]document.Run, len(t))
	for i, p := range t {
		if p.font == nil {
			p.font = &cellFont
		}
		runs[i] = p.font.Run(p.text)
	}
	return runs
}

var escapes = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?:_x[0-9A-Fa-f]{4}_)+`) })

// unescape decodes UTF-16 code units written as _x000D_.
func unescape(s string) string {
	if !strings.Contains(s, "_x") {
		return s
	}
	return escapes().ReplaceAllStringFunc(s, func(escaped string) string {
		var units []uint16
		for ; escaped != ""; escaped = escaped[len("_x0000_"):] {
			unit, _ := strconv.ParseUint(escaped[2:6], 16, 16)
			units = append(units, uint16(unit))
		}
		return ole.Text(units)
	})
}
