package picture

import (
	"math"
	"regexp"
	"slices"
	"strings"
	"sync"

	"kebiao/ingest/internal/layout"
	"kebiao/ingest/internal/picture/lines"
)

// withoutChrome drops the parts of a screen that would be taken for content.
func withoutChrome(text []*lines.Line, page *layout.Page) []*lines.Line {
	return withoutWeekPicker(withoutStatusBar(withoutSheetHeadings(text), page))
}

// abreast returns the lines at the height of one, from the left.
func abreast(text []*lines.Line, of *lines.Line) []*lines.Line {
	row := slices.DeleteFunc(slices.Clone(text), func(l *lines.Line) bool { return math.Abs(l.CenterY()-of.CenterY()) > 0.6*of.Size })
	slices.SortFunc(row, func(a, b *lines.Line) int { return int(a.Left - b.Left) })
	return row
}

// withoutSheetHeadings drops a spreadsheet's column letters, the menus above
// them, and its row numbers, which would pass for periods.
func withoutSheetHeadings(text []*lines.Line) []*lines.Line {
	letter := func(l *lines.Line) rune {
		if r := l.Chars[0].Rune &^ ('a' - 'A'); len(l.Chars) == 1 && r >= 'A' && r <= 'Z' {
			return r
		}
		return 0
	}
	for _, start := range text {
		if letter(start) == 0 {
			continue
		}
		row, steps := abreast(text, start), 0
		for i := 1; i < len(row); i++ {
			if letter(row[i-1]) != 0 && letter(row[i]) == letter(row[i-1])+1 {
				steps++
			}
		}
		if steps < 3 || 2*steps < len(row) {
			continue
		}
		// The row numbers are the leftmost column of all.
		first := row[slices.IndexFunc(row, func(l *lines.Line) bool { return letter(l) != 0 })]
		margin := first.Left
		for _, l := range text {
			if l.Top > start.Bottom && l.Right < first.Left && isNumber(l) {
				margin = min(margin, l.Right+0.2*l.Size)
			}
		}
		return slices.DeleteFunc(text, func(l *lines.Line) bool { return l.Top < start.Bottom || margin < first.Left && l.CenterX() < margin })
	}
	return text
}

func isNumber(l *lines.Line) bool {
	return !slices.ContainsFunc(l.Chars, func(c lines.Char) bool { return c.Rune < '0' || c.Rune > '9' })
}

var (
	statusText = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\d[:：]\d\d|\d%|[KM]B?/[sS]|[45]G`) })
	oneWeek    = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`第[\d一二三四五六七八九十]+周`) })
)

// withoutStatusBar drops the clock and the signs at the top of a phone's screen.
func withoutStatusBar(text []*lines.Line, page *layout.Page) []*lines.Line {
	i := slices.IndexFunc(text, func(l *lines.Line) bool { return l.Bottom < 0.11*page.Width && statusText().MatchString(l.Text()) })
	if i < 0 || page.Height < 1.6*page.Width || strings.ContainsAny(text[i].Text(), "周期节课") || slices.ContainsFunc(text, func(l *lines.Line) bool { return l.Bottom < text[i].Top-l.Size }) {
		return text
	}
	bottom := text[i].Bottom
	return slices.DeleteFunc(text, func(l *lines.Line) bool { return l.Top < bottom })
}

// withoutWeekPicker drops a strip of weeks to choose from, above the days.
func withoutWeekPicker(text []*lines.Line) []*lines.Line {
	for _, start := range text {
		if !oneWeek().MatchString(start.Text()) {
			continue
		}
		row, weeks, other := abreast(text, start), 0, 0
		for _, l := range row {
			weeks, other = weeks+len(oneWeek().FindAllString(l.Text(), -1)), other+len([]rune(oneWeek().ReplaceAllString(l.Text(), "")))
		}
		if weeks >= 4 && other <= 2*weeks && slices.ContainsFunc(text, func(l *lines.Line) bool {
			return l.Top > start.Bottom && l.Left > row[1%len(row)].Left && slices.Contains([]string{"周三", "星期三", "三"}, l.Text())
		}) {
			return slices.DeleteFunc(text, func(l *lines.Line) bool { return slices.Contains(row, l) })
		}
	}
	return text
}
