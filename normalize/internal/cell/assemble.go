package cell

import (
	"slices"
	"strings"

	"kebiao/internal/notation"
	"kebiao/normalize/internal/lexicon"
)

// A value is a field with its text.
type value struct {
	role         lexicon.Role
	raw, folded  string
	when         when
	start, end   int
	before       joint
	bracketed    bool
	unsure, sure bool
	// inColumn is set where a column, or markup, of the value's own role holds it.
	inColumn bool
}

// unsureCost is the cost above which a teacher or a room is worth a doubt.
const unsureCost = 3

func (c *Cell) assemble() []Lesson {
	var lessons []Lesson
	for fields := c.fields; len(fields) > 0; {
		n := 1
		for n < len(fields) && !fields[n].opens {
			n++
		}
		values := c.values(fields[:n])
		contested := slices.ContainsFunc(fields[:n], func(f field) bool { return f.contested })
		fields = fields[n:]
		if len(values) == 0 {
			continue
		}
		start, end := c.Text.balanced(values[0].start, values[len(values)-1].end)
		shared := Lesson{Offset: start, Printed: c.Text.slice(c.Text.raw, start, end, "\n")}
		if c.printed != c.Text {
			shared = Lesson{Printed: c.printed.String()}
		}
		shared.Contested = contested || hasRoomAmidTimes(values)
		first := len(lessons)
		for _, meeting := range meetings(shared.takeCourse(values)) {
			l := shared
			l.takeMeeting(meeting)
			l.Contested = l.Contested || slices.ContainsFunc(lessons[max(first, len(lessons)-8):], l.isAlsoElsewhere)
			lessons = append(lessons, l)
		}
	}
	return lessons
}

// values gives fields their text, and joins neighbours that are one field in two pieces.
func (c *Cell) values(fields []field) []value {
	values, t := make([]value, 0, len(fields)), c.Text
	for _, f := range fields {
		if f.role == lexicon.Ignored {
			continue
		}
		head := c.atoms[f.first]
		v := value{role: f.role, when: head.when, before: head.before, sure: head.role != lexicon.NoRole || head.afterLabel, unsure: f.unsure || f.cost > unsureCost}
		v.start, v.end = c.extent(f.first, f.end)
		v.bracketed, v.inColumn = head.depth > 0 || notation.Closer(t.folded[v.start]) != 0, t.glyphs[head.start].field == f.role
		if n := len(values); n > 0 && numbersRoom(values[n-1], v, t.slice(t.folded, v.start, v.end, "")) {
			v.role = lexicon.Room
		}
		// In 体育(高尔夫) 王芳 only the last is a teacher.
		if n := len(values); n > 1 && v.role == lexicon.Teacher && !v.bracketed && values[n-1].role == v.role && values[n-1].bracketed && values[n-1].before <= bracketJoint && values[n-2].role == lexicon.Name {
			name := &values[n-2]
			name.start, name.end = t.balanced(name.start, values[n-1].end)
			name.raw, name.folded, values = t.slice(t.raw, name.start, name.end, ""), t.slice(t.folded, name.start, name.end, ""), values[:n-1]
		}
		if n := len(values); n > 0 && values[n-1].role == v.role && joinsPrevious(values[n-1], v) {
			v.start, v.before, v.unsure = values[n-1].start, values[n-1].before, v.unsure && values[n-1].unsure
			values = values[:n-1]
			v.start, v.end = t.balanced(v.start, v.end)
		}
		lineBreak := ""
		if (v.role == lexicon.Teacher || v.role == lexicon.Classes) && c.typedLines(v.start, v.end) {
			lineBreak = "\n"
		}
		v.raw, v.folded = t.slice(t.raw, v.start, v.end, lineBreak), t.slice(t.folded, v.start, v.end, lineBreak)
		values = append(values, v)
	}
	return values
}

// typedLines reports whether a stretch holds a break that was surely typed, or was taken for one between two whole names.
func (c *Cell) typedLines(start, end int) bool {
	t := c.Text
	for i := start + 1; i < end; i++ {
		if before := t.glyphs[i].before; before >= lineSeam || before == unsureSeam && lexicon.AsPeople(t.slice(t.folded, start, end, "")) < lexicon.Likely && notation.IsHan(t.folded[i]) {
			return true
		}
	}
	return false
}

// numbersRoom reports whether what looked like a class, in brackets straight after a building, is its room: 综合楼(综合108).
func numbersRoom(previous, v value, text string) bool {
	return previous.role == lexicon.Room && !strings.ContainsFunc(previous.folded, notation.IsDigit) &&
		v.role == lexicon.Classes && !v.sure && v.bracketed && v.before <= bracketJoint && !strings.Contains(text, "班")
}

func joinsPrevious(previous, v value) bool {
	switch v.role {
	case lexicon.Teacher:
		return !previous.sure && !v.sure
	case lexicon.Room:
		return !v.sure && (v.before < commaJoint || lexicon.AsPlace(previous.folded) < lexicon.Certain && v.before != stopJoint && v.before != gapJoint)
	}
	return false
}

func splitList(text, separators string) (parts []string) {
	for part := range strings.FieldsFuncSeq(text, func(r rune) bool { return strings.ContainsRune(separators, r) }) {
		if part = strings.TrimSpace(part); part != "" {
			parts = append(parts, part)
		}
	}
	return parts
}
