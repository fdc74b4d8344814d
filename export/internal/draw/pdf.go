package draw

import (
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"time"
	"unicode/utf16"

	"codeberg.org/go-pdf/fpdf"
	"golang.org/x/image/font/sfnt"

	"kebiao/export/internal/typeset"
)

const (
	// lastCode is the highest character that fpdf can write.
	lastCode                  = 0xFFFD
	firstPrivate, lastPrivate = 0xE000, 0xF8FF
)

// A pdfWriter draws pages into one document.
type pdfWriter struct {
	*Pen
	doc *fpdf.Fpdf
	// standIns gives each character above lastCode a private code below it.
	standIns map[rune]rune
}

// PDF writes pages as a PDF whose text can be searched and copied.
func (p *Pen) PDF(w io.Writer, pages []*typeset.Page, title string, made time.Time) error {
	doc := fpdf.NewCustom(&fpdf.InitType{UnitStr: "pt", Size: fpdf.SizeType{Wd: pages[0].Width, Ht: pages[0].Height}})
	doc.SetCatalogSort(true)
	doc.SetCreationDate(made)
	doc.SetModificationDate(made)
	doc.SetTitle(pdfText(title), false)
	doc.SetCreator("kebiao", false)
	doc.SetLang("zh-CN")
	doc.SetLineJoinStyle("round")
	writer := pdfWriter{Pen: p, doc: doc}
	writer.embed(charactersOf(pages))
	for _, page := range pages {
		writer.page(page)
	}
	return doc.Output(w)
}

// pdfText encodes text as PDF does outside a page's content.
func pdfText(text string) string {
	var data []byte
	for _, unit := range utf16.Encode([]rune("\uFEFF" + text)) {
		data = words(data, int(unit))
	}
	return string(data)
}

// fontName spells the weight out, since programs that read PDF tell bold type by its name.
func fontName(bold bool) string {
	if bold {
		return "Timetable-Bold"
	}
	return "Timetable"
}

func (w *pdfWriter) embed(used map[glyphKey]bool) {
	characters := map[rune]bool{}
	for key := range used {
		characters[key.r] = true
	}
	w.standIns = map[rune]rune{}
	free := rune(firstPrivate)
	for _, r := range slices.Sorted(maps.Keys(characters)) {
		if r > lastCode {
			for characters[free] && free < lastPrivate {
				free++
			}
			w.standIns[r], free = free, min(free+1, lastPrivate)
		}
	}
	for _, bold := range []bool{false, true} {
		glyphs := map[rune]glyph{}
		for key := range used {
			if key.bold == bold {
				glyphs[w.code(key.r)] = w.glyph(key.r, bold)
			}
		}
		if len(glyphs) > 0 {
			// A font may well have no copyright notice.
			copyright, _ := w.face(bold).Name(&w.buffer, sfnt.NameIDCopyright)
			w.doc.AddUTF8FontFromBytes(fontName(bold), "", trueType(glyphs, copyright))
		}
	}
}

func (w *pdfWriter) code(r rune) rune {
	if r > lastCode {
		return w.standIns[r]
	}
	return r
}

func channels(c typeset.Colour) (r, g, b int) { return int(c.R), int(c.G), int(c.B) }

func (w *pdfWriter) page(page *typeset.Page) {
	w.doc.AddPageFormat("P", fpdf.SizeType{Wd: page.Width, Ht: page.Height})
	for _, s := range page.Shapes {
		w.doc.SetFillColor(channels(s.Fill))
		w.doc.Rect(s.X, s.Y, s.Width, s.Height, "F")
	}
	for _, r := range page.Rules {
		w.doc.SetDrawColor(channels(r.Ink))
		w.doc.SetLineWidth(r.Weight)
		w.doc.Line(r.X, r.Y, r.X+r.Width, r.Y+r.Height)
	}
	for _, label := range page.Labels {
		w.label(label)
	}
}

func (w *pdfWriter) label(l typeset.Label) {
	const fill, fillAndStroke = 0, 2
	w.doc.SetFont(fontName(l.Bold), "", l.Size)
	w.doc.SetTextColor(channels(l.Ink))
	if thickening := w.thickening(l); thickening > 0 {
		w.doc.SetDrawColor(channels(l.Ink))
		w.doc.SetLineWidth(thickening * l.Size)
		w.doc.SetTextRenderingMode(fillAndStroke)
		defer w.doc.SetTextRenderingMode(fill)
	}
	x, rest := l.X, l.Text
	write := func(text string) {
		w.doc.Text(x, l.Y, strings.Map(w.code, text))
		x, rest = x+w.Measure().Width(text, l.Bold)*l.Size, rest[len(text):]
	}
	for rest != "" {
		switch at := strings.IndexFunc(rest, func(r rune) bool { return r > lastCode }); {
		case at < 0:
			write(rest)
		case at > 0:
			write(rest[:at])
		default:
			// This makes copying yield the character, and not its stand-in.
			character := string([]rune(rest)[0])
			w.doc.RawWriteStr(fmt.Sprintf("/Span <</ActualText <%X>>> BDC", pdfText(character)))
			write(character)
			w.doc.RawWriteStr("EMC")
		}
	}
}
