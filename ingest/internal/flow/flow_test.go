package flow

import (
	"math/rand/v2"
	"slices"
	"testing"

	"kebiao/ingest/internal/document"
	"kebiao/ingest/internal/officetest"
)

func text(s string) Block { return Block{Runs: []document.Run{{Text: s}}} }

func row(edges ...int) []Cell {
	var cells []Cell
	for i := range len(edges) - 1 {
		cells = append(cells, Cell{Left: edges[i], Right: edges[i+1], Blocks: []Block{text(string(rune('a' + i)))}})
	}
	return cells
}

func table(rows ...[]Cell) Block { return Block{Table: &Table{Rows: rows}} }

func TestEdgesSnap(t *testing.T) {
	d, err := Document("doc", []Block{table(row(0, 1000, 1100, 3000), row(-108, 990, 3015), row(0, 1110, 2000))})
	officetest.Expect(t, d, err, `
table 3x4
  0,0 a
  0,1 b
  0,2+1x2 c
  1,0 a
  1,1+1x3 b
  2,0+1x2 a
  2,2 b`)
}

func TestLayoutTableIsUnwrapped(t *testing.T) {
	inner := row(0, 500, 1000, 1500)
	d, err := Document("doc", []Block{table(
		[]Cell{{Right: 9000, Blocks: []Block{text("title")}}},
		[]Cell{{Right: 9000, Blocks: []Block{table(inner, inner, inner)}}},
	)})
	if err != nil {
		t.Fatal(err)
	}
	if blocks := d.Sections[0].Blocks; len(blocks) != 2 || blocks[0].Paragraph.Text() != "title" || len(blocks[1].Table.Cells) != 9 {
		t.Errorf("got:\n%s", document.Dump(d))
	}
}

func TestFloatingTableFollowsItsTitle(t *testing.T) {
	floating := func(anchor Anchor, below int) Block {
		b := table(row(0, 1000))
		b.Table.Float = Float{below, anchor}
		return b
	}
	d, err := Document("doc", []Block{
		floating(PageEdge, 1900), text("one"), text("note"), {BreaksPage: true},
		text("two"), floating(TopMargin, 400), text("note"),
		floating(NextParagraph, 700), text("three"), {}, text("note"),
	})
	const grid = "table 1x1\n  0,0 a\ntext note\n"
	officetest.Expect(t, d, err, "text one\n"+grid+"text two\n"+grid+"text three\n"+grid)
}

func TestRandomRowsNeverOverlap(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 3000 {
		var rows [][]Cell
		for range 5 {
			edges := []int{random.IntN(3) * 200}
			for range random.IntN(5) {
				edges = append(edges, edges[len(edges)-1]+random.IntN(5)*200-200)
			}
			cells := row(edges...)
			for i := range cells {
				cells[i].Down, cells[i].Across = Merge(random.IntN(3)), Merge(random.IntN(3))
				cells[i].Blocks = cells[i].Blocks[:random.IntN(2)]
			}
			rows = append(rows, cells)
		}
		d, err := Document("doc", []Block{table(rows...)})
		officetest.Check(t, d, err)
	}
}

func TestListLevels(t *testing.T) {
	list := List{Counter: &Counter{}, Levels: [Levels]Level{{9, "chineseCounting", "%1、"}, {1, "lowerRoman", "%1.%2"}, {1, "bullet", "•"}}}
	var got []string
	for _, level := range []int{0, 1, 1, 2, 0, 1, 0} {
		got = append(got, list.Next(level))
	}
	if want := []string{"九、", "九.i", "九.ii", "", "十、", "十.i", "十一、"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
