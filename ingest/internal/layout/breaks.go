package layout

import (
	"strings"
	"unicode/utf8"

	"kebiao/ingest/internal/document"
)

// A measure is how text is set in one box.
type measure struct {
	// width is the room for a line.
	width float64
	// pitch is the usual distance between lines, in ems.
	pitch float64
}

func pitchBetween(a, b *line) float64 { return (b.Bottom - a.Bottom) / max(a.size(), b.size()) }

// convert turns the lines of one box into document lines.
func (m measure) convert(lines []line) []document.Line {
	if len(lines) == 0 {
		return nil
	}
	if len(lines) >= 3 {
		pitches := make([]float64, 0, 32)
		for i := 1; i < len(lines); i++ {
			if !lines[i].resumed && !lines[i].parted && !lines[i].abreast {
				pitches = append(pitches, pitchBetween(&lines[i-1], &lines[i]))
			}
		}
		if own := Median(pitches); own > 0.8 && own < 1.3*m.pitch {
			m.pitch = own
		}
	}
	out := make([]document.Line, len(lines))
	for i := range lines {
		wraps := false
		if i+1 < len(lines) {
			out[i+1].Break = m.breakBetween(&lines[i], &lines[i+1])
			wraps = out[i+1].Break == document.Wrapped
		}
		out[i].Runs = lines[i].runs(wraps)
	}
	return out
}

func (m measure) breakBetween(a, b *line) document.Break {
	wraps, widest := m.wraps(a, b), 1.36*m.pitch
	if wraps {
		// After a full line, only room for a whole blank line is telling.
		widest = 1.85 * m.pitch
	}
	switch {
	case b.parted, !b.resumed && pitchBetween(a, b) > max(widest, 1.7):
		return document.Gap
	case wraps:
		return document.Wrapped
	}
	return document.Typed
}

// wraps reports whether b starts with something that had no room on a.
func (m measure) wraps(a, b *line) bool {
	last, first := a.lastGlyph(), &b.glyphs[0]
	if !sameStyle(last, first) || b.abreast {
		return false
	}
	if a.room > 0 {
		m.width = a.room
	}
	// Nobody types a break before a comma, but simple writers wrap there.
	if strings.Contains(closing, first.Text) && a.Width() > m.width-3.2*first.Size {
		return true
	}
	needed := a.Width() + unbreakableWidth(b.glyphs)
	if !last.isWide() || !first.isWide() {
		needed += 0.25 * first.Size // a space that the wrap swallowed
	}
	return needed > m.width-0.02*first.Size-first.blur()
}

// The characters after which, and before which, lines are not broken.
const (
	opening = "([{<（［｛【《〈「『〔“‘"
	closing = ")]}>,.;:!?/%-~）］｝】》〉」』〕”’，。、；：！？…·～"
)

// unbreakableWidth returns the width of the start of a line up to the first
// place where it could have been broken.
func unbreakableWidth(glyphs []Glyph) float64 {
	if n := utf8.RuneCountInString(glyphs[0].Text); n > 1 && glyphs[0].isWide() {
		return glyphs[0].Width() / float64(n)
	}
	end := 1
	// One character left over before a space suggests a space that does not break.
	if len(glyphs) > 2 && glyphs[0].isWide() && glyphs[1].blank() && !glyphs[2].blank() {
		end = 3
	}
	for ; end < len(glyphs) && !glyphs[end].blank(); end++ {
		a, b := &glyphs[end-1], &glyphs[end]
		glued := !a.isWide() && (!b.isWide() || strings.Contains(opening, b.Text)) ||
			strings.Contains(opening, a.Text) || strings.Contains(closing, b.Text)
		if !glued || b.Left-a.Right > 0.3*b.Size {
			break
		}
	}
	return glyphs[end-1].Right - glyphs[0].Left
}
