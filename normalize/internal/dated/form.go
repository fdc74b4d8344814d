package dated

import (
	"strings"

	"kebiao/normalize/internal/lexicon"
	"kebiao/normalize/internal/outline"
)

// isForm reports whether each row is labels and their values by turns, as on an admission ticket.
func isForm(m outline.Matrix) bool {
	labels, known, timed, wide := 0, 0, false, false
	for _, row := range m {
		cells := outline.Distinct(row)
		for i := 0; i < len(cells); i += 2 {
			f := fieldOf(cells[i].Printed)
			if i+1 == len(cells) || f == lessonField || f != unknown && fieldOf(cells[i+1].Printed).isWhen() {
				return false
			}
			if labels++; f != unknown {
				known++
			}
			timed, wide = timed || f.isWhen() && holdsDate(cells[i+1]), wide || i > 0
		}
	}
	return timed && 4*known >= 3*labels && (wide || len(m) > 1)
}

// formText writes a row of a form as a line of labelled fields.
func formText(row []*outline.Text) string {
	var fields []string
	cells := outline.Distinct(row)
	for i := 0; i+1 < len(cells); i += 2 {
		if f := fieldOf(cells[i].Printed); f.isWhen() || f.isTitle() || f == room || f == seat || f == remark {
			fields = append(fields, lexicon.Squeeze(strings.TrimRight(cells[i].Printed, ":："))+"："+oneLine(cells[i+1].Printed))
		}
	}
	return strings.Join(fields, "，")
}
