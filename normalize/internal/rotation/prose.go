package rotation

import (
	"strings"
	"unicode/utf8"

	"kebiao/internal/notation"
	"kebiao/normalize/internal/outline"
)

// A proseReader reads a rotation that is written in lines: 第1组：第2周 单摆 201室；第3周 杨氏模量 229室.
type proseReader struct {
	*Table
	// said holds the group and the week last named, which govern what follows.
	said facts
}

// readLine reports whether the line is part of the rotation.
func (p *proseReader) readLine(line *outline.Text) bool {
	f := p.said
	var turns []facts
	beginsTurn := func(_, next string) bool { _, labelled := new(facts).cutLabels(next); return labelled }
	for _, part := range splitItems(line.Printed, beginsTurn) {
		rest, labelled := f.cutLabels(part)
		f.Turn = describe(rest)
		if !labelled || isSlot(rest) || f.Topic != "" && f.weeks == nil {
			return false
		}
		if f.Topic != "" {
			turns = append(turns, f)
		}
	}
	for _, turn := range turns {
		p.add(turn, line)
	}
	p.said, line.Taken = f, true
	return true
}

// splitItems cuts a line at its stops, and at each comma or space after which another item begins.
func splitItems(line string, begins func(item, next string) bool) (items []string) {
	for sentence := range strings.FieldsFuncSeq(line, func(r rune) bool { return strings.ContainsRune(";；。", r) }) {
		from := 0
		for i, r := range sentence {
			if !strings.ContainsRune(",， 　\t", r) {
				continue
			}
			// The comma of 1,2组 parts no items.
			item, next := strings.TrimSpace(sentence[from:i]), i+utf8.RuneLen(r)
			if item != "" && (r != ',' || !notation.IsDigit(rune(item[len(item)-1]))) && begins(item, sentence[next:]) {
				items, from = append(items, strings.TrimRight(item, ",，")), next
			}
		}
		items = append(items, strings.TrimSpace(sentence[from:]))
	}
	return items
}

// cutLabels takes the groups and the weeks off the start of text.
func (f *facts) cutLabels(text string) (rest string, found bool) {
	const longestLabel = 60
	for {
		text = strings.TrimLeft(text, " 　\t:：,，-")
		end := strings.IndexAny(text, "组周")
		if end < 0 || end > longestLabel {
			return text, found
		}
		end += len("组")
		r := marked(text[:end])
		if r != weekRole && r != groupRole {
			return text, found
		}
		found, text = f.set(r, text[:end]), text[end:]
	}
}
