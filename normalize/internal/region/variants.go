package region

import (
	"kebiao/internal/notation"
	"kebiao/normalize/internal/lexicon"
	"slices"
	"strings"
)

// A list may have columns for each of a course's meetings: 节次1 and 节次2, or
// 单周教室 and 双周教室. Its rows are then read once for each, with the columns that they share.

// A variant is one such reading of a row.
type variant struct {
	boxes []*box
	weeks *notation.Weeks
}

// withVariants marks the columns whose headers have a parity or a number, if they differ in that.
func (cs columns) withVariants() columns {
	marked, kinds := slices.Clone(cs), map[string]bool{}
	for i, c := range cs {
		if weeks := c.head.label.Weeks; weeks != nil && weeks.Parity != notation.AnyParity {
			marked[i].variant = [...]string{notation.Odd: "单", notation.Even: "双"}[weeks.Parity]
		} else if c.role != lexicon.NoRole && c.day == 0 && slices.ContainsFunc(cs, func(o column) bool { return o.role == lexicon.Day && numberOf(o.head) != "" }) {
			marked[i].variant = numberOf(c.head)
		}
		kinds[marked[i].variant] = true
	}
	if delete(kinds, ""); len(kinds) < 2 {
		return cs
	}
	return marked
}

// numberOf returns the digits that end a header.
func numberOf(head *box) string {
	return head.plain[len(strings.TrimRightFunc(head.plain, notation.IsDigit)):]
}

// isNumberedField tells the 星期1 before 节次1 from Monday.
func (v view) isNumberedField(head *box) bool {
	next := v.at(v.top(head), v.right(head))
	return numberOf(head) != "" && next != nil && next.label.field != lexicon.NoRole && numberOf(next) == numberOf(head)
}

// variantsOf returns the readings of a row for which it has anything.
func (l *list) variantsOf(boxes []*box) (variants []variant) {
	var seen []string
	for i, c := range l.columns {
		if c.variant == "" || slices.Contains(seen, c.variant) || boxes[i] == nil || boxes[i].isBlank() {
			continue
		}
		v := variant{slices.Clone(boxes), c.head.label.Weeks}
		for j, other := range l.columns {
			if other.variant != "" && other.variant != c.variant {
				v.boxes[j] = nil
			}
		}
		seen, variants = append(seen, c.variant), append(variants, v)
	}
	if variants == nil {
		return []variant{{boxes: boxes}}
	}
	return variants
}
