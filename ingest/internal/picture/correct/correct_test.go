package correct

import (
	"strings"
	"testing"

	"kebiao/ingest/internal/layout"
	"kebiao/ingest/internal/ocr"
	"kebiao/ingest/internal/picture/lines"
)

// parse sets lines, parted by ⏎, one below another. In {ab}, a was read with
// little confidence and b came second; _ is a gap too narrow to pass for a space.
func parse(text string) []*lines.Line {
	const size = 20
	var all []*lines.Line
	for row, written := range strings.Split(text, "⏎") {
		l := &lines.Line{Box: layout.Box{Top: float64(2 * size * row), Bottom: float64(2*size*row + size)}, Size: size}
		for runes := []rune(written); len(runes) > 0; runes = runes[1:] {
			c := lines.Char{Char: ocr.Char{Confidence: 0.99}, Left: l.Right, Right: l.Right + size}
			if runes[0] == '_' {
				c.Room, runes = 0.15, runes[1:]
			}
			if c.Rune = runes[0]; c.Rune == '{' {
				c.Char, runes = ocr.Char{Rune: runes[1], Confidence: 0.55, RunnerUp: runes[2], RunnerUpConfidence: 0.35}, runes[3:]
			}
			l.Chars, l.Right = append(l.Chars, c), c.Right
		}
		all = append(all, l)
	}
	return all
}

// show marks each line that would be doubted with ?.
func show(text []*lines.Line) string {
	var shown []string
	for _, l := range text {
		line, mark := "", ""
		for _, c := range l.Chars {
			if c.Spaced {
				line += " "
			}
			if line += string(c.Rune); c.Confidence < 0.8 {
				mark = "?"
			}
		}
		shown = append(shown, line+mark)
	}
	return strings.Join(shown, "⏎")
}

func TestLines(t *testing.T) {
	for read, want := range map[string]string{
		"l-8周":            "1-8周?",
		"1-1O周":           "1-10周?",
		"教A3O1":           "教A301",
		"O8:0O":           "08:00",
		"3一4节":            "3-4节",
		"(03{.,}04小节)":    "(03,04小节)",
		"Web2.0开发":        "Web2.0开发",
		"Oil1号楼":          "Oil1号楼",
		"英语I{lI}":         "英语II",
		"形势与政策VIlI":       "形势与政策VIII",
		"第1-16周I单周":       "第1-16周|单周",
		"星期-⏎星期一-⏎@-教101": "星期一⏎星期一⏎@一教101",
		"{K(}1-17周)":      "(1-17周)?",
		"体育（2)⏎(1-2节)":    "体育(2)⏎(1-2节)",

		"B2-511_1-16周": "B2-511 1-16周",
		"B2-51_11-16周": "B2-51 11-16周",
		"B2-5119-18周":  "B2-511 9-18周",
		"B2-5111-16周":  "B2-511 1-16周?",
		"软件工程_3.0":     "软件工程 3.0",
		"工业4.0":        "工业4.0",

		"量子力学⏎量子力学⏎量子力学⏎量子力学⏎量{孑子}力学": "量子力学⏎量子力学⏎量子力学⏎量子力学⏎量子力学",
		"量子力学⏎量{子孑}力学":                "量子力学⏎量子力学",
		"量{孑子}力学":                     "量孑力学?",
		"大学物{埋理}":                     "大学物理",
		"二教楼⏎二教楼⏎二教楼⏎{三二}教楼":          "二教楼⏎二教楼⏎二教楼⏎三教楼?",
		"Kotlin开发⏎Ko{fT}tlin开发":       "Kotlin开发⏎Kotlin开发",
		"Pyth{aq}n程序":                 "Python程序?",
		"A2-218⏎D3-102⏎{8B}3-415":     "A2-218⏎D3-102⏎B3-415",
		"A2-218⏎{8B}3-415":            "A2-218⏎83-415?",

		"五⏎六⏎t":      "五⏎六⏎七",
		"1⏎N⏎3⏎{49}": "1⏎2⏎3⏎4",
		"1⏎2⏎4⏎5":    "1⏎2⏎4⏎5",
		"F⏎午":        "下⏎午",
	} {
		text := parse(read)
		Lines(text)
		if got := show(text); got != want {
			t.Errorf("%s becomes %s, want %s", read, got, want)
		}
	}
}
