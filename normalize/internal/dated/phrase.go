package dated

import (
	"strings"

	"kebiao/internal/notation"
)

// A phrase is printed text beside its folded form.
type phrase struct{ raw, folded []rune }

func newPhrase(text string) phrase { return phrase{[]rune(text), notation.Fold(text)} }

func (p phrase) cut(from, to int) phrase { return phrase{p.raw[from:to], p.folded[from:to]} }

func (p phrase) String() string { return strings.TrimSpace(string(p.raw)) }

// split cuts at marks that stand outside brackets.
func (p phrase) split(marks string) (parts []phrase) {
	from, depth := 0, 0
	for i, r := range p.folded {
		switch {
		case r == '(' || r == '《' || r == '“':
			depth++
		case r == ')' || r == '》' || r == '”':
			depth = max(depth-1, 0)
		case depth == 0 && strings.ContainsRune(marks, r) && (r != ',' || !notation.IsDigit(notation.At(p.folded, i-1)) || !strings.HasPrefix(string(p.folded[i+1:min(i+4, len(p.folded))]), " 20")):
			parts, from = append(parts, p.cut(from, i)), i+1
		}
	}
	return append(parts, p.cut(from, len(p.raw)))
}
