package dated

import (
	"slices"

	"kebiao/normalize/internal/datetime"
	"kebiao/normalize/internal/lexicon"
	"kebiao/normalize/internal/outline"
)

// asLabel reads a cell that says only when or whose.
func asLabel(cell *outline.Text) (w datetime.When, owners []Owner, ok bool) {
	if cell == nil || len(cell.Printed) > 120 || cell.NoLabel {
		return w, nil, false
	}
	if owners = asOwners(cell.Printed); owners != nil {
		return w, owners, true
	}
	w, rest := datetime.Read(cell.Printed)
	ok = !w.IsZero() && !w.Pending && (rest == "" || fieldOf(rest).isWhen() || fieldOf(rest).isTitle() && len(rest) <= len("考试科目"))
	if cell.NoLabel = !ok; !ok {
		return datetime.When{}, nil, false
	}
	return w, nil, true
}

func isLabel(cell *outline.Text) bool {
	_, _, ok := asLabel(cell)
	return ok
}

// isHeader reports whether a row names fields or labels columns, and holds no entry.
func isHeader(row []*outline.Text, first bool) bool {
	cells, fields, labels, whens := outline.Distinct(row), 0, 0, 0
	if first && len(cells) > 1 && countLabels(row, func(w datetime.When) bool { return w.Dates != nil && !w.HasTime() }) == len(cells) {
		return true
	}
	for i, cell := range cells {
		if f := fieldOf(cell.Printed); f != unknown {
			if fields++; f.isWhen() {
				whens++
			}
		} else if ok := isLabel(cell); ok && (i > 0 || row[0] == nil) {
			labels++
		} else if ok {
			// A row that begins with its own date or time is one of the body.
			return false
		}
	}
	others := len(cells) - fields - labels
	if labels == 0 {
		return fields >= 2 && fields >= others && (whens > 0 || first)
	}
	// The corner of a grid may say anything, and a last column may be for remarks.
	corner := !isLabel(cells[0]) && fieldOf(cells[0].Printed) == unknown
	return others == 0 && (labels > 1 || first || whens > 0) || others == 1 && corner && labels > 1 && isCorner(cells[0].Printed)
}

func isCorner(text string) bool {
	return words("日期 时间 科目 年级 场次 星期 班级").Within(lexicon.Reduce(text))
}

func hasLabels(row []*outline.Text) bool { return slices.ContainsFunc(row, isLabel) }

// headerRows counts the rows at the top of m that are headers.
func headerRows(m outline.Matrix) (n int) {
	const deepest = 4
	for n < min(len(m), deepest) {
		row := m[n]
		if n > 0 {
			// What reaches down from above is judged already.
			row = slices.Clone(row)
			for i := range row {
				if row[i] == m[n-1][i] {
					row[i] = nil
				}
			}
		}
		// Under a plain row of fields, 考试周 beside a date is an entry.
		inBody := n > 0 && hasLabels(row) && row[0] != nil && !hasLabels(m[n-1]) && len(outline.Distinct(m[n-1])) == len(outline.Distinct(m[n])) &&
			slices.ContainsFunc(m[n-1], func(cell *outline.Text) bool { return fieldOf(cell.String()).isWhen() })
		if inBody || len(outline.Distinct(row)) > 0 && !isHeader(row, true) {
			break
		}
		n++
	}
	return n
}

func countLabels(row []*outline.Text, test func(datetime.When) bool) (n int) {
	for _, cell := range outline.Distinct(row) {
		if w, _, ok := asLabel(cell); ok && test(w) {
			n++
		}
	}
	return n
}
