package rotation

import (
	"strings"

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
	var turns []Turn
	for part := range strings.FieldsFuncSeq(line.Printed, func(r rune) bool { return strings.ContainsRune(";；。", r) }) {
		rest, labelled := f.cutLabels(part)
		turn := describe(rest)
		if !labelled || isSlot(rest) || turn.Topic != "" && f.weeks == nil {
			return false
		}
		for _, turn.Week = range f.weeks {
			for _, turn.Group = range firstOf(f.groups, []string{""}) {
				if turn.Topic != "" {
					turns = append(turns, turn)
				}
			}
		}
	}
	p.said, p.Turns, line.Taken = f, append(p.Turns, turns...), true
	if line.Unsure != nil || line.Struck != "" {
		p.Unsure = append(p.Unsure, line)
	}
	return true
}

// cutLabels takes the groups and the weeks off the start of text.
func (f *facts) cutLabels(text string) (rest string, found bool) {
	for {
		text = strings.TrimLeft(text, " 　\t:：,，-")
		end := strings.IndexAny(text, "组周")
		if end < 0 {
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
