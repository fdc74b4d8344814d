package flow

import (
	"fmt"
	"strconv"
	"strings"

	"kebiao/ingest/internal/content"
	"kebiao/ingest/internal/document"
	"kebiao/ingest/internal/numfmt"
)

// Levels is the number of levels in a list.
const Levels = 9

// A Level says how one level of a list is numbered.
type Level struct {
	Start int
	// Format is named as in Office Open XML, such as "chineseCounting".
	Format string
	// Text has %1 to %9 for the numbers of the levels, such as "第%1节".
	Text string
}

// A Counter is the state of a list. Lists that continue each other share one.
type Counter struct {
	value   [Levels]int
	started [Levels]bool
}

// A List numbers paragraphs automatically.
type List struct {
	Levels [Levels]Level
	// Restart marks the levels that go back to their start when first used.
	Restart [Levels]bool
	Counter *Counter
}

// Next counts a paragraph and returns its label. Bullets have none.
func (l *List) Next(level int) string {
	if l == nil || level < 0 || level >= Levels {
		return ""
	}
	c := l.Counter
	for i := range Levels {
		switch {
		case i > level:
			c.started[i] = false
		case !c.started[i] || i == level && l.Restart[i]:
			c.value[i], c.started[i], l.Restart[i] = l.Levels[i].Start, true, false
		case i == level:
			c.value[i]++
		}
	}
	const longestText = 255
	label := l.Levels[level].Text
	if l.Levels[level].Format == "bullet" || len(label) > longestText {
		return ""
	}
	for i := range level + 1 {
		label = strings.ReplaceAll(label, "%"+strconv.Itoa(i+1), numeral(c.value[i], l.Levels[i].Format))
	}
	return label
}

// Labelled returns the runs of a paragraph with a list label before them.
func Labelled(label string, font content.Font, runs []document.Run) []document.Run {
	if label == "" {
		return runs
	}
	if len(runs) > 0 {
		label += " "
	}
	return append([]document.Run{font.Run(label)}, runs...)
}

func numeral(n int, format string) string {
	decimal := strconv.Itoa(n)
	nth := func(series string) string {
		if all := []rune(series); n >= 1 && n <= len(all) {
			return string(all[n-1])
		}
		return decimal
	}
	switch format {
	case "none", "bullet":
		return ""
	case "decimalZero":
		return fmt.Sprintf("%02d", n)
	case "chineseCounting", "chineseCountingThousand", "taiwaneseCounting", "taiwaneseCountingThousand", "japaneseCounting":
		return numfmt.Chinese(n)
	case "ideographDigital", "taiwaneseDigital":
		return numfmt.ChineseDigits(decimal)
	case "chineseLegalSimplified", "ideographLegalTraditional":
		return numfmt.Formal(numfmt.Chinese(n))
	case "ideographTraditional":
		return nth("甲乙丙丁戊己庚辛壬癸")
	case "decimalEnclosedCircle", "decimalEnclosedCircleChinese":
		return nth("①②③④⑤⑥⑦⑧⑨⑩⑪⑫⑬⑭⑮⑯⑰⑱⑲⑳")
	case "decimalEnclosedParen":
		return "(" + decimal + ")"
	case "upperLetter":
		return nth("ABCDEFGHIJKLMNOPQRSTUVWXYZ")
	case "lowerLetter":
		return nth("abcdefghijklmnopqrstuvwxyz")
	case "upperRoman":
		return roman(n)
	case "lowerRoman":
		return strings.ToLower(roman(n))
	}
	return decimal
}

func roman(n int) string {
	if n < 1 || n >= 40 {
		return strconv.Itoa(n)
	}
	return strings.Repeat("X", n/10) + []string{"", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX"}[n%10]
}
