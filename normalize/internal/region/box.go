package region

import (
	"kebiao/ingest"
	"kebiao/internal/notation"
	"kebiao/normalize/internal/cell"
	"kebiao/normalize/internal/lexicon"
	"strconv"
	"strings"
	"unicode"
)

// A box is a cell that holds text.
type box struct {
	// from and to are its rows and then its columns, the ends exclusive.
	from, to [2]int
	lines    []ingest.Line
	source   *ingest.Cell
	text     string
	// plain is the text folded and squeezed.
	plain string
	label *label
	// used is set once a region has taken the box.
	used bool
}

// printed reports whether the box's line breaks were inferred from positions.
func printed(pos ingest.Pos) bool { return pos.Box != [4]float64{} }

func (b *box) isBlank() bool { return lexicon.IsBlank(b.plain) }

func (b *box) givesWeeks() bool { return b.label.Weeks != nil && b.label.rest == "" }

func (b *box) givesDate() bool { return isDateLabel(b.label) && !b.label.HasSlot() }

func (b *box) isNumber() bool {
	n, err := strconv.Atoi(b.plain)
	return err == nil && n >= 0 && n < 100
}

func (b *box) hasDigit() bool { return strings.ContainsFunc(b.plain, notation.IsDigit) }

// firstLine returns the text up to the first break.
func (b *box) firstLine() string {
	first, _, _ := strings.Cut(b.text, "\n")
	return first
}

func (b *box) saysWhen() bool { return cell.Scan(b.plain).SaysWhen() }

func (b *box) isHanDay() bool {
	_, ok := notation.ParseWeekday(b.plain)
	return ok && b.plain[0] > unicode.MaxASCII
}

func (b *box) isCode() bool {
	return !strings.ContainsFunc(b.plain, notation.IsHan) && len(b.plain)-len(strings.TrimRightFunc(b.plain, notation.IsDigit)) >= len("101")
}

func (b *box) isCategory() bool {
	return lexicon.Keyword(b.plain) == lexicon.Type || lexicon.Words("公共课 专业课 基础课 通识课").Ends(b.plain)
}

func (b *box) isOneDigit() bool { return len(b.plain) == 1 && b.isNumber() }
