package typeset

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

// typewriter makes Chinese characters one em wide, and all others half.
var typewriter Measure = func(r rune, _ bool) float64 {
	if isWide(r) {
		return 1
	}
	return .5
}

func TestLinesBreakWhereAReaderExpects(t *testing.T) {
	for _, c := range []struct {
		text string
		ems  float64
		want string
	}{
		{"马克思主义基本原理", 5, "马克思主义|基本原理"},
		{"Academic English Writing", 8, "Academic English|Writing"},
		{"第一教学楼A301室", 6, "第一教学楼|A301室"},
		{"大学体育（羽毛球）", 5, "大学体育|（羽毛球）"},
		{"欧阳文静、李华", 4, "欧阳文|静、李华"},
		{"1-3,5-7,10-16周", 6.5, "1-3,5-7,|10-16周"},
		{"Donaudampfschiff", 4, "Donaudam|pfschiff"},
		{"甲\r\n\n乙\t丙\u200b\x00\u202e", 9, "甲|乙 丙"},
		{"甲乙", .1, "甲|乙"},
	} {
		if got := strings.Join(typewriter.wrap(Paragraph{Text: Clean(c.text)}, c.ems), "|"); got != c.want {
			t.Errorf("%q in %v ems: got %s, want %s", c.text, c.ems, got, c.want)
		}
	}
}

func TestTextShrinksALittleRatherThanStrandOneCharacter(t *testing.T) {
	p := Paragraph{Text: "中国近现代史纲要", Scale: 1}
	if got := typewriter.Set(p, 10, 73); len(got.Lines) != 1 || got.Size != 9 {
		t.Errorf("with nearly enough room: %+v", got)
	}
	if got := typewriter.Set(p, 10, 60); len(got.Lines) != 2 || got.Size != 10 {
		t.Errorf("with too little room: %+v", got)
	}
}

// randomGrid returns a grid with up to so many panels in a cell, and the text of all below its heading.
func randomGrid(random *rand.Rand, crowding int) (t Table, text string) {
	t.Columns = append([]Column{{Ems: 4}}, slices.Repeat([]Column{{Share: 1}}, 5+random.IntN(3))...)
	t.Rows = slices.Repeat([]Row{{Ems: 2}}, 2+random.IntN(14))
	for col := range t.Columns {
		t.Cells = append(t.Cells, Cell{Col: col, RowSpan: 1, Panels: []Panel{{Paragraphs: []Paragraph{{Text: "头", Scale: 1}}}}})
		for row := 1; row < len(t.Rows); {
			c := Cell{Row: row, Col: col, RowSpan: min(1+row%2*random.IntN(2), len(t.Rows)-row)}
			for range random.IntN(crowding + 1) {
				p := Paragraph{Text: strings.Repeat([]string{"课程", "word ", "x"}[random.IntN(3)], 1+random.IntN(15)), Scale: 1, Centred: true}
				c.Panels, text = append(c.Panels, Panel{White, []Paragraph{p, p}}), text+p.Text+p.Text
			}
			t.Cells, row = append(t.Cells, c), row+c.RowSpan
		}
	}
	return t, text
}

func (b Box) overlaps(o Box) bool {
	return b.X < o.X+o.Width && o.X < b.X+b.Width && b.Y < o.Y+o.Height && o.Y < b.Y+b.Height
}

func TestNoTextIsLostClippedOrOverprinted(t *testing.T) {
	paper := Paper{842, 595, 28}
	var onePage, several, lengthened int
	for seed := range uint64(12) {
		grid, text := randomGrid(rand.New(rand.NewPCG(seed, 0)), []int{1, 1, 3, 12}[seed%4])
		set, fits := typewriter.Fit(grid, paper.Room().Width, paper.Room().Height)
		set.Stretch(paper.Room().Height)
		pages := typewriter.Paginate([]Block{{Table: &set}}, paper)
		if fits != (len(pages) == 1 && pages[0].Height == paper.Height) {
			t.Errorf("seed %d: fits is %v, and there are %d pages", seed, fits, len(pages))
		}
		var drawn strings.Builder
		for i, page := range pages {
			checkPage(t, fmt.Sprintf("seed %d, page %d", seed, i+1), page)
			for _, l := range page.Labels {
				drawn.WriteString(l.Text)
			}
			if page.Height > paper.Height {
				lengthened++
			}
		}
		text += strings.Repeat("头", len(pages)*len(grid.Columns))
		for _, character := range []string{"课", "w", "x", "头"} {
			if got, want := strings.Count(drawn.String(), character), strings.Count(text, character); got != want {
				t.Errorf("seed %d: %s is drawn %d times, want %d", seed, character, got, want)
			}
		}
		if fits {
			onePage++
		} else if len(pages) > 1 {
			several++
		}
	}
	if onePage == 0 || several == 0 || lengthened == 0 {
		t.Errorf("the seeds give %d single pages, %d longer documents and %d lengthened pages", onePage, several, lengthened)
	}
}

func checkPage(t *testing.T, name string, page *Page) {
	t.Helper()
	var taken []Box
	for _, r := range page.Rules {
		taken = append(taken, r.Inset(-r.Weight/2))
	}
	for _, l := range page.Labels {
		box := Box{l.X, l.Y - .88*l.Size, typewriter.Width(l.Text, l.Bold) * l.Size, l.Size}
		if box.X < 0 || box.Y < 0 || box.X+box.Width > page.Width || box.Y+box.Height > page.Height || slices.ContainsFunc(taken, box.overlaps) {
			t.Fatalf("%s: %q at %v leaves the page, or meets a rule or other text", name, l.Text, box)
		}
		taken = append(taken, box)
	}
}

func TestAHeadingStaysWithItsTable(t *testing.T) {
	paper := Paper{200, 100, 10}
	text := func(text string, size float64) SetParagraph {
		return typewriter.Set(Paragraph{Text: text, Scale: 1}, size, 180)
	}
	list := typewriter.SetTable(typewriter.List([]string{"头"}, [][]string{{"行"}}), 10, 180)
	pages := typewriter.Paginate([]Block{{Paragraph: text("大", 40)}, {Paragraph: text("题", 10), Heads: true}, {Table: &list}}, paper)
	var got []string
	for _, l := range pages[len(pages)-1].Labels {
		got = append(got, l.Text)
	}
	if want := []string{"题", "头", "行", "第2页 共2页"}; !slices.Equal(got, want) {
		t.Errorf("the last page has %q, want %q", got, want)
	}
}
