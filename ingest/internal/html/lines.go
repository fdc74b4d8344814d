package html

import (
	"strings"
	"unicode"

	"kebiao/ingest/internal/document"
)

// A lineWriter gathers text into lines as a browser would print it.
type lineWriter struct {
	lines []document.Line
	runs  []document.Run
	// open is the text of the last run, which may still grow.
	open strings.Builder
	// space is the white space seen since the last character, and sharp is set if
	// an element's edge was passed. A run that continues needs neither.
	space string
	sharp bool
	// shown is set once the line has visible text, and blank once it has only a
	// no-break space, which is how editors write an empty line.
	shown, blank bool
	// A gap waits for the next line. One that a person sees waits for the next
	// line that a person sees, too.
	gap, shownGap bool
	// iconLabel is the label that an icon gives to the text after it.
	iconLabel string
	// tooltips wait for the line to end, so that they do not split it.
	tooltips []string
}

func (w *lineWriter) write(n *node, label string) {
	if label == "" {
		label = w.iconLabel
	}
	style := document.Run{Label: label, Size: n.size, Bold: n.bold, Struck: n.struck, Hidden: n.hidden}
	for _, r := range n.text {
		switch {
		case r == '\n' && n.keepsBreaks:
			w.breakLine(n.hidden)
		case r == '\u3000', r == '\t' && n.keepsSpaces:
			w.addSpace(r, n.hidden)
		case r > unicode.MaxASCII && unicode.IsSpace(r), r == ' ' && n.keepsSpaces:
			w.addSpace(' ', n.hidden)
		case unicode.IsSpace(r):
			if w.space == "" {
				w.space = " "
			}
		default:
			w.addRune(r, style)
		}
	}
}

// maxSpace bounds a stretch of spaces, beyond which it says nothing more.
const maxSpace = 80

func (w *lineWriter) addSpace(r rune, hidden bool) {
	if len(w.space) < maxSpace {
		w.space += string(r)
	}
	w.blank = w.blank || !hidden
}

func (w *lineWriter) addRune(r rune, style document.Run) {
	last := len(w.runs) - 1
	// Space goes at the end of the run before, unless only that one is hidden.
	leading := last >= 0 && w.runs[last].Hidden && !style.Hidden
	if last >= 0 && !leading {
		w.open.WriteString(w.space)
	}
	if last < 0 || w.sharp || w.runs[last] != style {
		w.closeRun()
		w.runs = append(w.runs, style)
	}
	if leading && w.shown {
		w.open.WriteString(w.space)
	}
	w.open.WriteRune(r)
	w.space, w.sharp, w.shown = "", false, w.shown || !style.Hidden
}

func (w *lineWriter) closeRun() {
	if len(w.runs) > 0 {
		w.runs[len(w.runs)-1].Text = w.open.String()
		w.open.Reset()
	}
}

// breakLine is a typed break, which leaves a blank line if nothing came before.
func (w *lineWriter) breakLine(hidden bool) {
	if len(w.runs) == 0 {
		w.addGap(hidden)
	}
	w.endLine()
	w.iconLabel = ""
}

func (w *lineWriter) addGap(hidden bool) {
	w.endLine()
	w.gap, w.shownGap = true, w.shownGap || !hidden
}

func (w *lineWriter) endLine() {
	if len(w.runs) > 0 {
		w.closeRun()
		line := document.Line{Runs: w.runs}
		if w.shownGap && w.shown || w.gap && !w.shown {
			line.Break = document.Gap
		}
		w.lines = append(w.lines, line)
		w.gap, w.shownGap, w.iconLabel = false, w.shownGap && !w.shown, ""
	} else if w.blank {
		w.gap, w.shownGap = true, true
	}
	for _, tooltip := range w.tooltips {
		w.lines = append(w.lines, document.SplitRuns([]document.Run{{Text: tooltip, Hidden: true}})...)
	}
	w.runs, w.tooltips, w.space, w.shown, w.blank = nil, nil, "", false, false
}

// take returns the lines so far. A gap at their end stays for the next ones.
func (w *lineWriter) take() []document.Line {
	w.endLine()
	lines := w.lines
	w.lines = nil
	return lines
}
