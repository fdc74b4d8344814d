package csv

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

const sampleBytes = 64 << 10

// sniff returns the delimiter that makes the best table of text, or nothing.
func sniff(text string, named bool) string {
	if len(text) > sampleBytes {
		text = text[:strings.LastIndexByte(text[:sampleBytes], '\n')+1]
	}
	winner, top := "", 0
	for _, delimiter := range []string{"\t", ",", ";", "|", "，"} {
		// A pipe that opens a line is the border of a drawn table.
		if !strings.Contains(text, delimiter) || delimiter == "|" && strings.Contains(text, "+-") && strings.Contains(text, "\n|") {
			continue
		}
		records := split(text, delimiter, 1)
		if score := evidence(records, delimiter, named); score > top {
			winner, top = delimiter, score
		}
	}
	return winner
}

// evidence scores records by how many agree on their width. It is 0 unless they
// are clearly a table.
func evidence(records []Record, delimiter string, named bool) int {
	var filled, delimited, machine, prose, between, pending int
	widths := map[int]int{}
	for _, r := range records {
		if r.isBlank() {
			continue
		}
		if filled++; len(r.Fields) == 1 {
			pending++
			continue
		}
		if delimited > 0 {
			between += pending
		}
		delimited, pending = delimited+1, 0
		widths[len(r.Fields)]++
		if r.quoted || slices.Contains(r.Fields[:len(r.Fields)-1], "") {
			machine++
		} else if slices.ContainsFunc(r.Fields, isProse) || isNumberList(r.Fields) {
			prose++
		}
	}
	width := 0
	for w, count := range widths {
		if count > widths[width] || count == widths[width] && w > width {
			width = w
		}
	}
	if delimited < 2 {
		return 0
	}
	head := headerIndex(records)
	mostly, even := delimited*2 >= filled, widths[width]*3 >= delimited*2
	// Two columns are too easily a sentence, unless the delimiter is a machine's.
	wide := width > 2 || named && delimiter != "，" || delimiter == "," || delimiter == "\t"
	var isTable bool
	switch {
	case delimiter == "\t":
		// Tabs that only indent lines part nothing.
		isTable = slices.ContainsFunc(records, func(r Record) bool { return r.filled() > 1 })
		isTable = isTable && (mostly || head >= 0)
	case !mostly || between*2 >= delimited:
	case width > 5 && delimited > 2 && widths[width] == delimited && delimiter != "，":
		// Sentences do not agree so well by chance.
		isTable = true
	case head >= 0 && len(records[head].Fields) > 2:
		isTable = even || prose*2 < delimited
	case head >= 0:
		isTable = wide && even && width == 2 && prose*2 < delimited
	case machine > 0:
		isTable = even || named || machine*2 >= delimited
	default:
		isTable = prose == 0 && (named && even && width > 2 || delimiter != "，" && widths[width] == delimited && width > 3)
	}
	if !isTable {
		return 0
	}
	score := widths[width] * width
	if widths[width] == filled && width > 3 {
		// What parts every line alike outranks a more frequent mark inside the cells.
		score += sampleBytes
	}
	if head >= 0 {
		// Commas inside cells may outnumber the true delimiter, but not in a header.
		score += sampleBytes * len(records[head].Fields)
	}
	return score
}

// isProse reports whether a field reads like several fields or like a sentence.
func isProse(field string) bool {
	if strings.ContainsAny(field, "。！？：\t") {
		return true
	}
	words := strings.Fields(field)
	return len(words) > 3 || len(words) > 1 && strings.ContainsFunc(field, isHan)
}

// isNumberList reports whether every delimiter stands between digits.
func isNumberList(fields []string) bool {
	for i, field := range fields[1:] {
		if !splitsNumbers(fields[i], field) {
			return false
		}
	}
	return true
}

func isHan(r rune) bool { return unicode.Is(unicode.Han, r) }

// headerIndex finds the row of column names, below any titles, or returns -1.
func headerIndex(records []Record) int {
	const maxTitles = 10
	best := -1
	for i, r := range records[:min(len(records), maxTitles)] {
		if best >= 0 && len(r.Fields) <= len(records[best].Fields) {
			break
		}
		if IsHeader(r.Fields) && (best < 0 || len(records[best].Fields) == 2) {
			best = i
		} else if best >= 0 || r.filled() > 3 {
			break
		}
	}
	return best
}

// IsHeader reports whether fields look like the names of columns: short words,
// few of them with digits.
func IsHeader(fields []string) bool {
	const maxName = 24
	var names, numbered int
	for _, field := range fields {
		if field = strings.TrimSpace(field); field == "" {
			continue
		}
		if isProse(field) || strings.ContainsAny(field, ":,;") || utf8.RuneCountInString(field) > maxName {
			return false
		}
		if names++; strings.ContainsFunc(field, isDigit) {
			numbered++
		}
	}
	return names >= 2 && numbered*5 <= names
}

func (r Record) isBlank() bool { return len(r.Fields) == 1 && r.filled() == 0 }
