package html

import (
	"math"
	"strconv"
	"strings"
)

// A look is the part of an element's style that its children inherit.
type look struct {
	size         float64
	bold, struck bool
	// hidden is set under display:none or visibility:hidden; gone only under the
	// first, which a child cannot undo.
	hidden, gone             bool
	keepsBreaks, keepsSpaces bool
}

func (p *page) resolveStyle(n *node) {
	n.look = n.parent.look
	n.applyTag()
	n.css = p.cascade(n)

	display := n.css.get("display", "")
	switch display {
	case "":
		n.undisplayed = n.has("hidden")
	case "none":
		// Excel wraps the end of a text that is too long for its cell like this.
		n.undisplayed = !p.excel || n.tag != "span" && n.tag != "font"
	case "block", "flex", "grid", "list-item", "table", "table-row", "table-cell", "-webkit-box":
		n.block = true
	case "inline":
		n.block = false
	}
	if within := n.parent.css.get("display", ""); within == "grid" || within == "flex" && n.parent.stacksChildren() {
		n.block = true
	}
	n.gone = n.gone || n.undisplayed
	switch n.css.get("visibility", "") {
	case "hidden", "collapse":
		n.hidden = true
	case "visible":
		n.hidden = false
	}
	n.hidden = n.hidden || n.gone
	n.applyFont()

	fontOnly := n.has("lang") || n.has("face") || strings.Contains(n.attr("style"), "font-family") || strings.Contains(n.attr("style"), "mso-")
	n.soft = p.office || n.tag == "o:p" || n.tag == "wbr" || fontOnly && len(n.classes) == 0 && !n.has("id")
}

func (n *node) stacksChildren() bool {
	return strings.HasPrefix(n.css.get("flex-direction", ""), "column")
}

func (n *node) applyTag() {
	switch n.tag {
	case "b", "strong":
		n.bold = true
	case "s", "strike", "del":
		n.struck = true
	case "th", "h1", "h2", "h3", "h4", "h5", "h6":
		n.bold, n.block = true, true
	case "pre", "textarea", "xmp", "listing":
		n.keepsBreaks, n.keepsSpaces, n.block = true, true, true
	case "font":
		if step, err := strconv.Atoi(n.attr("size")); err == nil {
			if strings.ContainsAny(n.attr("size"), "+-") {
				step += 3
			}
			n.size = [...]float64{7.5, 10, 12, 13.5, 18, 24, 36}[min(max(step, 1), 7)-1]
		}
	case "html", "body", "div", "p", "ul", "ol", "li", "dl", "dt", "dd", "table", "caption", "thead", "tbody", "tfoot", "tr", "td",
		"hr", "center", "form", "fieldset", "legend", "blockquote", "address", "section", "article", "aside", "header", "footer",
		"main", "nav", "figure", "figcaption", "details", "summary", "dialog", "frame", "iframe", "view", "uni-view":
		n.block = true
	}
}

func (n *node) applyFont() {
	if weight := n.css.get("font-weight", "inherit"); weight != "inherit" {
		number, _ := strconv.Atoi(weight)
		n.bold = strings.HasPrefix(weight, "bold") || number >= 600
	}
	n.struck = n.struck || strings.Contains(n.css.get("text-decoration", ""), "line-through")
	if space := n.css.get("white-space", "inherit"); space != "inherit" {
		n.keepsBreaks = strings.HasPrefix(space, "pre") || space == "break-spaces"
		n.keepsSpaces = n.keepsBreaks && space != "pre-line"
	}
	size := n.css.get("font-size", "")
	if px, ok := pixels(size); ok {
		n.size = px * 0.75
	} else if value, unit, ok := quantity(size); ok && unit == "em" {
		n.size *= value
	} else if ok && unit == "%" {
		n.size *= value / 100
	}
	n.size = math.Round(min(max(n.size, 0), 1000)*100) / 100
}

// quantity splits a CSS length such as 12.5px.
func quantity(text string) (value float64, unit string, ok bool) {
	number := strings.TrimRight(text, "abcdefghijklmnopqrstuvwxyz%")
	if number == "" {
		return 0, "", false
	}
	value, err := strconv.ParseFloat(number, 64)
	return value, text[len(number):], err == nil && math.Abs(value) < 1e7
}

// pixels converts a length in absolute units.
func pixels(text string) (float64, bool) {
	value, unit, ok := quantity(text)
	switch unit {
	case "", "px":
		return value, ok
	case "pt":
		return value / 0.75, ok
	}
	return 0, false
}
