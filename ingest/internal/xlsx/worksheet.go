package xlsx

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"

	"kebiao/ingest/internal/content"
	"kebiao/ingest/internal/document"
	"kebiao/ingest/internal/sheet"
	"kebiao/ingest/internal/xmltree"
)

type worksheet struct {
	*workbook
	out *sheet.Sheet
	// next is the place of a cell that does not give its own.
	next sheet.Ref
}

func (w *workbook) readSheet(out *sheet.Sheet, part string) error {
	ws := &worksheet{workbook: w, out: out}
	root, err := w.pkg.Stream(part, ws.consume)
	if err != nil {
		return err
	}
	for _, n := range root.Child("headerFooter").Nodes() {
		switch n.Name {
		case "oddHeader", "firstHeader":
			out.Header(unescape(n.Text()))
		case "oddFooter", "firstFooter":
			out.Footer(unescape(n.Text()))
		}
	}
	links, err := w.pkg.Links(part)
	if err != nil {
		return err
	}
	for _, link := range links {
		if link.Kind != "comments" && link.Kind != "drawing" || !w.pkg.Has(link.Part) {
			continue
		}
		root, err := w.pkg.XML(link.Part)
		if err != nil {
			return err
		}
		if link.Kind == "drawing" {
			// Without its links a drawing still gives its text, and its pictures are omissions.
			shown, _ := w.pkg.Links(link.Part)
			w.readDrawing(out, root, shown)
		}
		for comment := range root.Child("commentList").All("comment") {
			if at, ok := parseRef(comment.Attr("ref")); ok {
				out.Comment(at, readRichText(comment.Child("text")).runs(content.Font{})...)
			}
		}
	}
	return nil
}

func parseRef(name string) (sheet.Ref, bool) {
	col, row, err := excelize.CellNameToCoordinates(strings.TrimSpace(name))
	return sheet.Ref{Row: row - 1, Col: col - 1}, err == nil
}

func (ws *worksheet) consume(n *xmltree.Node) (bool, error) {
	switch n.Name {
	case "sheetView":
		if n.Attr("showZeros") != "" && !n.Flag("showZeros") {
			ws.out.HideZeros()
		}
	case "col":
		ws.out.Cols.Set(n.Int("min", 0)-1, n.Int("max", 0)-1, size(n, "width", "customWidth")*sheet.PointsPerCharacter, n.Flag("hidden"))
	case "row":
		row := n.Int("r", ws.next.Row+1) - 1
		ws.out.Rows.Set(row, row, size(n, "ht", "customHeight"), n.Flag("hidden"))
		ws.next = sheet.Ref{Row: row + 1}
	case "c":
		if err := ws.readCell(n); err != nil {
			return false, err
		}
	case "mergeCell":
		from, to, _ := strings.Cut(n.Attr("ref"), ":")
		first, firstOK := parseRef(from)
		if last, ok := parseRef(to); ok && firstOK {
			ws.out.Merge(first, last)
		}
	default:
		return false, nil
	}
	return true, ws.book.Err()
}

// size returns a row's height or a column's width, or -1 for the usual one.
// Exporters write a size of 0 to mean "automatic", without marking it custom.
func size(n *xmltree.Node, name, custom string) float64 {
	if v := n.Float(name, -1); v != 0 || n.Flag(custom) {
		return v
	}
	return -1
}

func (ws *worksheet) readCell(c *xmltree.Node) error {
	at, ok := parseRef(c.Attr("r"))
	if !ok {
		at = sheet.Ref{Row: c.Parent.Int("r", ws.next.Row+1) - 1, Col: ws.next.Col}
	}
	ws.next = sheet.Ref{Row: at.Row, Col: at.Col + 1}
	var style sheet.Style
	if i := c.Int("s", 0); i >= 0 && i < len(ws.styles) {
		style = ws.styles[i]
	}
	raw := c.Child("v").Text()
	value := strings.TrimSpace(raw)
	switch kind := c.Attr("t"); {
	case c.Child("is") != nil:
		ws.out.Text(at, style, readRichText(c.Child("is")).runs(style.Font)...)
	case value == "":
		savedAsEmpty := kind == "str" && c.Child("v") != nil
		if formula := c.Child("f").Text(); formula != "" && !savedAsEmpty {
			ws.out.Uncalculated(at, formula)
		}
		ws.out.Blank(at, style)
	case kind == "s":
		i, err := strconv.Atoi(value)
		if err != nil || i < 0 || i >= len(ws.strings) {
			return fmt.Errorf("%w: cell %s names a string that is missing", document.ErrDamaged, c.Attr("r"))
		}
		ws.out.Text(at, style, ws.strings[i].runs(style.Font)...)
	case kind == "b":
		ws.out.Bool(at, style, value != "0" && value != "false")
	case kind == "d":
		ws.out.Date(at, style, value)
	default:
		if v, err := strconv.ParseFloat(value, 64); err == nil && (kind == "" || kind == "n") {
			ws.out.Number(at, style, v)
		} else {
			ws.out.Text(at, style, style.Font.Run(unescape(raw)))
		}
	}
	return nil
}
