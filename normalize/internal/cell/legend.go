package cell

import (
	"slices"
	"strings"

	"kebiao/internal/notation"
	"kebiao/normalize/internal/lexicon"
)

// A Legend is the fields of a lesson in the order that a note in the file gives.
type Legend []lexicon.Role

// ReadLegend reads a note such as 格式：课程/周次/地点/教师. It returns nil for any other text.
func ReadLegend(note string) Legend {
	text := notation.Folded(note)
	lead, names, _ := strings.Cut(text, ":")
	if before, after, again := strings.Cut(names, ":"); again && lexicon.KnownField(strings.TrimSpace(lead)) == lexicon.Note {
		lead, names = before, after
	}
	if !strings.Contains(lead, "顺序") && !strings.Contains(lead, "格式") && !strings.Contains(lead, "依次") {
		return nil
	}
	var legend Legend
	for name := range strings.FieldsFuncSeq(names, func(r rune) bool { return strings.ContainsRune("<>/、,;|→+ ", r) || lexicon.IsMark(r) }) {
		if role := lexicon.Field(name); role != lexicon.NoRole && role != lexicon.Ignored && role != lexicon.When {
			legend = append(legend, role)
		}
	}
	if len(legend) < 3 || !slices.Contains(legend, lexicon.Name) {
		return nil
	}
	return legend
}

// cost is the price of a role that the legend leaves out.
func (l Legend) cost(role lexicon.Role) float64 {
	if l == nil || role != lexicon.Teacher && role != lexicon.Room || slices.Contains(l, role) {
		return 0
	}
	return 2.5
}
