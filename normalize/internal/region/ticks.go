package region

import (
	"strconv"
	"strings"

	"kebiao/normalize/internal/lexicon"
)

// weekColumns returns the numbers 1, 2, 3 and so on below a header of weeks, if it has a column for each.
func (v view) weekColumns(head *box) []*box {
	if head.label.field != lexicon.Weeks {
		return nil
	}
	return countingOn(v.starting(v.bottom(head), v.left(head), v.right(head)))
}

// countingOn returns the boxes if they are several numbers, each one more than the last.
func countingOn(numbers []*box) []*box {
	const fewestWeeks = 4
	if len(numbers) < fewestWeeks {
		return nil
	}
	first, _ := strconv.Atoi(numbers[0].text)
	for i, b := range numbers {
		if b.text != strconv.Itoa(first+i) {
			return nil
		}
	}
	return numbers
}

// tickedWeeks lists the weeks under which a row has a tick, a count of hours or any other mark.
func (v view) tickedWeeks(row int, numbers []*box) string {
	var weeks []string
	for _, number := range numbers {
		if b := v.at(row, v.left(number)); b != nil && b.text != "0" && !b.isBlank() {
			weeks = append(weeks, number.text)
		}
	}
	return strings.Join(weeks, ",")
}
