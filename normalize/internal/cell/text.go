// Package cell reads the text of one cell, one row of a list or one stretch
// of prose into lessons.
//
// The lexer takes out what a grammar can recognize, such as weeks and labelled
// fields, and cuts the rest into words. The decoder then finds the cheapest way
// to join words into fields and fields into lessons. It reads all the cells of
// a file several times, so that the clear ones teach it the file's field order
// and vocabulary.
package cell

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"kebiao/ingest"
	"kebiao/internal/notation"
	"kebiao/normalize/internal/lexicon"
)

// A seam is a boundary in the text that takes up no character.
type seam uint8

const (
	noSeam seam = iota
	// runSeam parts two elements or styles on one line.
	runSeam
	wrapSeam
	// unsureSeam is a line break on a printed page that does not look like wrapping.
	unsureSeam
	lineSeam
	gapSeam
)

// A glyph is what is known about one rune besides its value.
type glyph struct {
	before seam
	bold   bool
	// field is the role that markup or a column's header gives the rune.
	field lexicon.Role
}

// Text is styled text with its line breaks, ready to be read.
type Text struct {
	raw, folded []rune
	glyphs      []glyph
	next        seam
	// Struck is the text that was left out because it is struck through.
	Struck string
	// Unsure holds the runs that a recognizer was not sure of.
	Unsure []string
}

// Plain returns the Text of an unstyled string.
func Plain(text string) *Text {
	t := &Text{}
	t.AddString(text, lexicon.NoRole)
	return t
}

// AddString appends a line. Field is its role, if that is known.
func (t *Text) AddString(text string, field lexicon.Role) {
	t.next = max(t.next, lineSeam)
	t.addRun(text, glyph{field: field})
}

// AddGap makes the next break a strong one, as a blank line is.
func (t *Text) AddGap() { t.next = gapSeam }

// Add appends the visible lines of a cell or a paragraph. Field is their role,
// if that is known. Printed says that the breaks were inferred from positions.
func (t *Text) Add(lines []ingest.Line, field lexicon.Role, printed bool) {
	t.next = max(t.next, lineSeam)
	for i, line := range rejoinMarkup(lines) {
		if i > 0 || line.Break == ingest.Gap {
			t.next = max(t.next, seamOf(line.Break, printed))
		}
		if isDivider(line.Text()) {
			t.next = gapSeam
			continue
		}
		for _, run := range line.Runs {
			switch {
			case run.Hidden:
			case run.Struck:
				t.Struck += run.Text
			default:
				g := glyph{bold: run.Bold, field: field}
				if run.Label != "" && field == lexicon.NoRole {
					g.field = lexicon.Field(notation.Folded(run.Label))
				}
				if IsUnsure(run) {
					t.Unsure = append(t.Unsure, strings.TrimSpace(run.Text))
				}
				t.addRun(run.Text, g)
				t.next = max(t.next, runSeam)
			}
		}
	}
}

// IsUnsure reports whether a run was recognized, with too little confidence to go unchecked.
func IsUnsure(run ingest.Run) bool { return run.Confidence > 0 && run.Confidence < 0.8 }

func seamOf(b ingest.Break, printed bool) seam {
	switch {
	case b == ingest.Gap:
		return gapSeam
	case b == ingest.Wrapped:
		return wrapSeam
	case printed:
		return unsureSeam
	}
	return lineSeam
}

func isDivider(line string) bool {
	line = strings.TrimSpace(line)
	return len(line) >= 4 && strings.Trim(line, "-—─━=_－ ") == ""
}

// leakedMarkup is HTML that some systems leave in a spreadsheet's text.
var leakedMarkup = strings.NewReplacer("</br>", "\n", "<br>", "\n", "<br/>", "\n", "<br />", "\n", "<BR>", "\n", "&nbsp;", " ")

// rejoinMarkup moves the start of a leaked tag that a wrap has cut down to its end: </↩br>.
func rejoinMarkup(lines []ingest.Line) []ingest.Line {
	var joined []ingest.Line
	for i := 1; i < len(lines); i++ {
		if len(lines[i-1].Runs) == 0 || len(lines[i].Runs) == 0 {
			continue
		}
		last := len(lines[i-1].Runs) - 1
		above, below := lines[i-1].Runs[last].Text, lines[i].Runs[0].Text
		open, end := strings.LastIndexByte(above, '<'), strings.IndexByte(below, '>')
		if open < 0 || end < 0 || leakedMarkup.Replace(above[open:]+below[:end+1]) != "\n" {
			continue
		}
		if joined == nil {
			joined = slices.Clone(lines)
			for j := range joined {
				joined[j].Runs = slices.Clone(joined[j].Runs)
			}
			lines = joined
		}
		lines[i-1].Runs[last].Text, lines[i].Runs[0].Text = above[:open], above[open:]+below
	}
	return lines
}

func (t *Text) addRun(text string, g glyph) {
	if strings.ContainsAny(text, "<&") {
		text = leakedMarkup.Replace(text)
	}
	n := utf8.RuneCountInString(text)
	t.raw, t.folded, t.glyphs = slices.Grow(t.raw, n), slices.Grow(t.folded, n), slices.Grow(t.glyphs, n)
	for _, r := range text {
		folded := notation.FoldRune(r)
		switch {
		case notation.IsHan(r) || isAlphanumeric(r):
		case r == '\n':
			if t.next >= lineSeam {
				t.next = gapSeam
			}
			t.next = max(t.next, lineSeam)
			continue
		case unicode.Is(unicode.Cf, r) || unicode.IsControl(r) && r != '\t':
			continue
		case (folded == ' ' || r == '\t') && t.next > runSeam:
			continue
		}
		g.before, t.next = t.next, noSeam
		if n := len(t.raw); g.before == unsureSeam && n > 0 && (strings.ContainsRune("/:([-,、", t.folded[n-1]) || strings.ContainsRune("/:)]、,;.-", folded)) {
			g.before = wrapSeam
		}
		if n := len(t.raw); g.before == lineSeam && n > 0 && t.glyphs[n-1].field == g.field && t.cutsNumbers(folded) {
			g.before = wrapSeam
		}
		t.raw, t.folded, t.glyphs = append(t.raw, r), append(t.folded, folded), append(t.glyphs, g)
	}
}

// cutsNumbers reports whether a break before a rune cannot have been meant: after the dash of a range, or inside the 10 of a list.
func (t *Text) cutsNumbers(next rune) bool {
	n := len(t.folded)
	return notation.IsDigit(next) && t.at(n-1) == '-' && notation.IsDigit(t.at(n-2)) || next == '0' && t.at(n-1) == '1' && t.at(n-2) == ',' && t.at(n-3) == '9'
}

// Len returns the number of runes so far, in which Lesson.Offset counts.
func (t *Text) Len() int { return len(t.raw) }

// HasSlashBefore reports whether a slash stands just before an offset.
func (t *Text) HasSlashBefore(offset int) bool { return t.at(offset-1) == '/' }

// String returns the text as printed, with a line for each break that is not wrapping.
func (t *Text) String() string { return t.slice(t.raw, 0, len(t.raw), "\n") }

// slice returns a stretch of raw or folded, with lineBreak where a line was ended on purpose.
func (t *Text) slice(runes []rune, start, end int, lineBreak string) string {
	var b strings.Builder
	b.Grow(3 * (end - start))
	for i := start; i < end; i++ {
		switch before := t.glyphs[i].before; {
		case i == start || before < wrapSeam:
		case before >= unsureSeam && lineBreak != "":
			b.WriteString(lineBreak)
		case t.wrappedAtSpace(i):
			b.WriteByte(' ')
		}
		b.WriteRune(runes[i])
	}
	return strings.TrimSpace(b.String())
}

// wrappedAtSpace guesses whether the break before i replaced a space between Latin words.
func (t *Text) wrappedAtSpace(i int) bool {
	last, first := t.folded[i-1], t.folded[i]
	if !notation.IsLatin(last) || !notation.IsLatin(first) {
		return false
	}
	if unicode.IsLower(last) && unicode.IsUpper(first) || t.glyphs[i].before >= unsureSeam {
		return true
	}
	if word, _, more := strings.Cut(string(t.folded[i:min(i+6, len(t.folded))]), " "); more && lexicon.IsLinkingWord(word) {
		return true
	}
	// A line that holds a space was wrapped by words; one long word was cut where it had to be.
	for j := i - 1; j > 0 && t.glyphs[j].before < wrapSeam; j-- {
		if t.folded[j] == ' ' {
			return true
		}
	}
	return false
}

// betweenLatinWords reports whether a word ends in a letter at end and another begins with two at start.
func (t *Text) betweenLatinWords(end, start int) bool {
	return notation.IsLatin(t.at(end-1)) && notation.IsLatin(t.at(start)) && (unicode.IsLower(t.at(start+1)) || unicode.IsLower(t.at(end-1)) && !notation.IsDigit(t.at(start+1)))
}

func (t *Text) at(i int) rune {
	if i < 0 || i >= len(t.folded) {
		return 0
	}
	return t.folded[i]
}

// signature is equal for texts that read alike.
func (t *Text) signature() string {
	key := make([]byte, 0, 5*len(t.raw))
	for _, g := range t.glyphs {
		style := byte(g.before)
		if g.bold {
			style |= 8
		}
		key = append(key, style, byte(g.field))
	}
	return string(key) + string(t.raw)
}
