package region

import (
	"kebiao/ingest"
	"kebiao/internal/notation"
	"kebiao/normalize/internal/lexicon"
	"slices"
	"strings"
)

// coursesOf parts a list's row that has a line for each of several courses. Each line of the names
// must be a whole name, and a column of times must have as many. Other cells are dealt out or shared.
func (l *list) coursesOf(boxes []*box) [][]*box {
	i := slices.IndexFunc(l.columns, func(c column) bool { return c.role == lexicon.Name })
	if i < 0 || boxes[i] == nil || len(boxes[i].lines) < 2 {
		return [][]*box{boxes}
	}
	names := boxes[i].eachLine()
	dealt := func(roles ...lexicon.Role) bool {
		for j, b := range boxes {
			if b != nil && l.columns[j].is(roles...) && len(b.eachLine()) == len(names) {
				return true
			}
		}
		return false
	}
	if len(names) < 2 || slices.ContainsFunc(names, (*box).mayBePartOfName) || !dealt(lexicon.Weeks, lexicon.Parity, lexicon.When, lexicon.Day, lexicon.Periods) {
		return [][]*box{boxes}
	}
	// One course may meet twice, but seldom has two teachers or codes as well.
	each := dealt(lexicon.Teacher, lexicon.Code, lexicon.Credits)
	unlike := 0
	for _, name := range names {
		if lexicon.AsCourse(name.plain) < lexicon.Likely {
			unlike++
		}
	}
	if unlike > 0 && !each {
		return [][]*box{boxes}
	}
	// On a printed page, the break itself is a guess.
	if !each || unlike > 0 || printed(boxes[i].source.Pos) {
		l.region.Findings = append(l.region.Findings, Finding{StackedNames, boxes[i].source.Pos, boxes[i].text})
	}
	courses := make([][]*box, len(names))
	for n := range courses {
		courses[n] = slices.Clone(boxes)
		for j, b := range boxes {
			if b == nil {
				continue
			}
			if lines := b.eachLine(); len(lines) == len(names) {
				courses[n][j] = lines[n]
			}
		}
	}
	return courses
}

// eachLine returns a box for each line that was ended on purpose.
func (b *box) eachLine() (lines []*box) {
	for rest := b.lines; len(rest) > 0; {
		n := 1
		for n < len(rest) && rest[n].Break == ingest.Wrapped {
			n++
		}
		if text := strings.TrimSpace(ingest.Cell{Lines: rest[:n]}.Text()); text != "" {
			one := *b
			one.lines, one.text, one.label = rest[:n], text, readLabel(text)
			one.plain, lines = one.label.plain, append(lines, &one)
		}
		rest = rest[n:]
	}
	return lines
}

// mayBePartOfName reports whether a line is a translation, an aside, or so long that the next may go on from it.
func (b *box) mayBePartOfName() bool {
	const longest = 10
	runes := []rune(b.plain)
	return len(runes) > longest || len(runes) < 2 || !notation.IsHan(runes[0]) || lexicon.IsModifier(b.plain)
}
