package region

import (
	"strings"

	"kebiao/ingest"
	"kebiao/internal/notation"
	"kebiao/normalize/internal/cell"
	"kebiao/normalize/internal/heading"
	"kebiao/normalize/internal/lexicon"
)

// looseLines makes a region of each line of a paragraph, or one of a row's cells together.
func looseLines(cells [][]ingest.Line, pos ingest.Pos, aside bool) []*Region {
	groups := [][][]ingest.Line{cells}
	if len(cells) == 1 {
		groups = nil
		for lines := cells[0]; len(lines) > 0; {
			n := 1
			for n < len(lines) && lines[n].Break == ingest.Wrapped && !standsApart(lines[0].Text(), lines[n].Text()) {
				n++
			}
			groups, lines = append(groups, [][]ingest.Line{lines[:n]}), lines[n:]
		}
	}
	var regions []*Region
	for _, group := range groups {
		var texts []string
		for _, lines := range group {
			t := &cell.Text{}
			t.Add(lines, lexicon.NoRole, false)
			texts = append(texts, t.String())
		}
		if text := strings.TrimSpace(strings.Join(texts, "  ")); text != "" {
			regions = append(regions, &Region{Kind: Loose, Pos: pos, Text: text, Facts: heading.Read(text), lines: group, aside: aside})
		}
	}
	return regions
}

// standsApart reports whether a line begins something new, so that the one before it was full by chance.
func standsApart(first, next string) bool {
	return beginAlike(first, next) || isDayLabel(readLabel(next)) || isSignature(next)
}

// beginAlike reports whether two lines both begin a lesson.
func beginAlike(first, next string) bool {
	a, b := []rune(strings.TrimSpace(first)), []rune(strings.TrimSpace(next))
	bulleted := len(a) > 1 && len(b) > 1 && a[0] == b[0] && strings.ContainsRune("-•·*●", a[0]) && a[1] == b[1] && a[1] == ' '
	return bulleted || beginsEntry(first) && beginsEntry(next)
}

// looseRow returns what no region took of a row.
func (v view) looseRow(row int) []*Region {
	boxes := v.starting(row, 0, v.cols())
	if len(boxes) == 0 {
		return nil
	}
	var cells [][]ingest.Line
	for i, b := range boxes {
		cells = append(cells, b.lines)
		// A label in a cell of its own has no colon.
		if name := b.plain; i+1 < len(boxes) && !strings.HasSuffix(name, ":") && boxes[i+1].label.field == lexicon.NoRole &&
			(b.label.field != lexicon.NoRole && !b.label.namesPlace() || isRemarkLabel(name) || name == "开学日期") {
			cells[i] = []ingest.Line{{Runs: []ingest.Run{{Text: lexicon.Squeeze(b.text) + "："}}}}
		}
	}
	loose := looseLines(cells, boxes[0].source.Pos, false)
	for _, r := range loose {
		r.top = row
	}
	if stray := strayLesson(boxes); stray != nil && len(loose) > 0 {
		loose[0].Stray = stray.text
	}
	return loose
}

// strayLesson returns a box that names a course and its weeks, or the first of
// several that each name a course and more on other lines. Such a row has lost its labels.
func strayLesson(boxes []*box) *box {
	const several = 3
	var taught []*box
	for _, b := range boxes {
		if len(b.lines) < 2 || len(b.text) > 600 {
			continue
		}
		switch m := cell.Scan(b.text); {
		case !m.Course || lexicon.IsProse(notation.Folded(b.text)):
		case m.Weeks:
			return b
		default:
			taught = append(taught, b)
		}
	}
	if len(taught) < several {
		return nil
	}
	return taught[0]
}
