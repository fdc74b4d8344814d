package layout

import (
	"math"
	"strings"
	"unicode/utf8"

	"kebiao/ingest/internal/document"
)

// wideGap parts text that is on one line but does not belong together.
const wideGap = "  "

// isWide reports whether the glyph is from a script that uses no spaces.
func (g *Glyph) isWide() bool {
	r, _ := utf8.DecodeRuneInString(g.Text)
	return r >= 0x2E80
}

func sameStyle(a, b *Glyph) bool { return a.Bold == b.Bold && near(a.Size, b.Size, 0.06*a.Size) }

// runs returns the text of the line. With keepSpace, a final space is kept.
func (l *line) runs(keepSpace bool) []document.Run {
	var runs []document.Run
	var text strings.Builder
	var first *Glyph
	confidence := 0.0
	flush := func() {
		runs = append(runs, document.Run{
			Text: text.String(), Size: math.Round(first.Size*10) / 10,
			Confidence: confidence, Bold: first.Bold, Struck: first.struck,
		})
		text.Reset()
		first = nil
	}
	previous := -1
	for i := range l.glyphs {
		g := &l.glyphs[i]
		if g.blank() {
			continue
		}
		if previous >= 0 {
			space := spaceBetween(l.glyphs, previous, i)
			text.WriteString(space)
			if space == wideGap || !sameStyle(first, g) || first.struck != g.struck {
				flush()
			}
		}
		if first == nil {
			first, confidence = g, g.Confidence
			text.Grow(3 * min(len(l.glyphs)-i, 32))
		}
		text.WriteString(g.Text)
		previous, confidence = i, min(confidence, g.Confidence)
	}
	if keepSpace && previous < len(l.glyphs)-1 {
		text.WriteByte(' ')
	}
	flush()
	return runs
}

// spaceBetween returns what parts two visible glyphs with only spaces between.
func spaceBetween(glyphs []Glyph, i, j int) string {
	a, b := &glyphs[i], &glyphs[j]
	gap := (b.Left - a.Right) / max(a.Size, b.Size)
	switch {
	case gap > 1.3 || j > i+1 && gap > 0.85:
		return wideGap
	case j > i+1 && gap > 0.05:
		return " "
	case gap < 0.17:
		return ""
	case gap < 0.4 && (a.isWide() || b.isWide()):
		// Word processors set Latin text off from Chinese by a quarter em.
		return ""
	}
	// Justified and letter-spaced text has the same gap again and again.
	same := func(k int) bool {
		return k >= 0 && k+1 < len(glyphs) && near(glyphs[k+1].Left-glyphs[k].Right, b.Left-a.Right, 0.03*a.Size)
	}
	if (same(i-1) || same(j)) && utf8.RuneCountInString(a.Text) == 1 {
		return ""
	}
	return " "
}
