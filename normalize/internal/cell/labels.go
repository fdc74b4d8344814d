package cell

import (
	"strings"

	"kebiao/internal/notation"
	"kebiao/normalize/internal/lexicon"
)

// A label is a field's name in the text, such as 教师: . End is past its colon.
type label struct {
	start, end int
	role       lexicon.Role
}

const longestLabel = 10

func (t *Text) labels() []label {
	if labels := t.lineLabels(); labels != nil {
		return labels
	}
	var labels []label
	floor := 0
	for i, r := range t.folded {
		// The colon of a time follows a digit, and that of 第3节： a period.
		if r != ':' || notation.IsDigit(t.at(i-1)) || t.at(i-1) == '节' && (notation.IsDigit(t.at(i-2)) || strings.ContainsRune(hanNumerals+"])", t.at(i-2))) {
			continue
		}
		if l, ok := t.labelBefore(i, floor); ok {
			labels, floor = append(labels, l), l.end
		}
	}
	return labels
}

// lineLabels finds labels that have a line to themselves and no colon, if there are several.
func (t *Text) lineLabels() (labels []label) {
	const fewest = 3
	start := 0
	for i := 1; i < len(t.folded); i++ {
		if t.glyphs[i].before < lineSeam {
			continue
		}
		if i-start > 1 && i-start <= longestLabel && t.glyphs[start].field == lexicon.NoRole && notation.IsHan(t.folded[start]) {
			if role := lexicon.KnownField(string(t.folded[start:i])); role != lexicon.NoRole && (labels == nil || labels[len(labels)-1].end < start || role == lexicon.Name) {
				labels = append(labels, label{start, i, role})
			}
		}
		start = i
	}
	if len(labels) < fewest {
		return nil
	}
	return labels
}

// labelBefore finds the label that ends at a colon. A label may be glued to
// the value before it, so the longest usual label wins over the whole word.
func (t *Text) labelBefore(colon, floor int) (label, bool) {
	end := colon
	for end > floor && t.at(end-1) == ' ' {
		end--
	}
	var known, word label
	for start := end - 1; start >= max(floor, end-longestLabel); start-- {
		r := t.folded[start]
		if !notation.IsHan(r) && !notation.IsLatin(r) && r != '/' {
			break
		}
		text := string(t.folded[start:end])
		bounded := t.glyphs[start].before != noSeam || !notation.IsHan(t.at(start-1)) && !notation.IsLatin(t.at(start-1))
		// In 物理实验⏎地点: the 实验 ends the name above.
		takesFromName := (!bounded || t.glyphs[start].before == wrapSeam) && word.role != lexicon.NoRole && lexicon.EndsCourse(string(t.folded[start:word.start]))
		if role := lexicon.KnownField(text); role != lexicon.NoRole && !takesFromName && (bounded || end-start > 1 && notation.IsHan(r)) {
			known = label{start, colon + 1, role}
			if bounded {
				word = known
			}
		} else if bounded && (lexicon.IsKindOfHours(text) && t.countFollows(colon+1) || text == "语言" && strings.ContainsRune("中英汉双", t.at(colon+1))) {
			return label{start, colon + 1, lexicon.Ignored}, true
		} else if bounded && word.role == lexicon.NoRole && !strings.Contains(text, "/") {
			word = label{start, colon + 1, lexicon.Field(text)}
		}
		if t.glyphs[start].before >= lineSeam {
			break
		}
	}
	if word.role != lexicon.NoRole && (known.role == lexicon.NoRole || known.start >= word.start && known.start-word.start <= 2 && t.at(known.start-1) != '周') {
		return word, true
	}
	return known, known.role != lexicon.NoRole
}

// countFollows reports whether a number with no unit and no range stands at i.
func (t *Text) countFollows(i int) bool {
	end := i
	for notation.IsDigit(t.at(end)) && (end == i || t.glyphs[end].before < lineSeam) {
		end++
	}
	return end > i && end-i < 3 && (end == len(t.folded) || t.glyphs[end].before >= lineSeam || strings.ContainsRune("/;)", t.at(end)) || t.at(end) == ',' && !notation.IsDigit(t.at(end+1)))
}
