package sheet

import (
	"errors"
	"math/rand/v2"
	"strconv"
	"testing"

	"kebiao/ingest/internal/document"
	"kebiao/ingest/internal/officetest"
)

func put(s *Sheet, row, col int, text string) {
	s.Text(Ref{row, col}, Style{}, document.Run{Text: text})
}

func TestSheet(t *testing.T) {
	for name, c := range map[string]struct {
		fill func(*Sheet)
		want string
	}{
		"merges of whole rows and columns": {func(s *Sheet) {
			put(s, 0, 0, "a")
			put(s, 1, 0, "b")
			put(s, 2, 2, "c")
			s.Merge(Ref{0, 0}, Ref{0, MaxCols - 1})
			s.Merge(Ref{1 << 24, 0}, Ref{1, 0})
			s.Merge(Ref{2, 2}, Ref{3, 2})
			s.Merge(Ref{900, 0}, Ref{901, 1})
		}, "table 4x3\n  0,0+1x3 a\n  1,0+3x1 b\n  2,2+2x1 c"},
		"overlapping merges keep both texts": {func(s *Sheet) {
			put(s, 0, 0, "a")
			put(s, 1, 0, "covered")
			put(s, 2, 0, "b")
			s.Merge(Ref{0, 0}, Ref{2, 0})
			s.Merge(Ref{2, 0}, Ref{3, 0})
			s.Comment(Ref{1, 0}, document.Run{Text: "note"})
		}, "table 4x1\n  0,0+2x1 a // note\n  2,0+2x1 b"},
		"a merge shows unless all of it is hidden": {func(s *Sheet) {
			put(s, 0, 0, "a")
			put(s, 0, 1, "b")
			s.Merge(Ref{0, 0}, Ref{2, 0})
			s.Merge(Ref{0, 1}, Ref{1, 1})
			s.Rows.Set(1, 1, -1, true)
			s.Rows.Set(0, 0, 0, false)
		}, "table 3x2\n  0,0+3x1 a\n  0,1+2x1 {b}"},
		"centred across": {func(s *Sheet) {
			s.Text(Ref{0, 0}, Style{Across: true}, document.Run{Text: "a"})
			s.Blank(Ref{0, 1}, Style{Across: true})
			s.Blank(Ref{0, 2}, Style{})
			s.Blank(Ref{0, 3}, Style{Across: true})
		}, "table 1x2\n  0,0+1x2 a"},
		"hidden zeros": {func(s *Sheet) {
			s.Number(Ref{0, 0}, Style{}, 0)
			put(s, 0, 1, "0")
			s.HideZeros()
		}, "table 1x2\n  0,1 0"},
		"paragraphs around the table": {func(s *Sheet) {
			s.Footer("&C&P")
			s.TextBox(Ref{5, 0}, document.Run{Text: "below"})
			s.TextBox(Ref{0, 3}, document.Run{Text: "above"})
			put(s, 1, 0, "a")
			s.Header(`&L&"宋体,加粗"&162026年&KFF0000R&&D&R&A`)
		}, "aside 2026年R&D⏎S\ntext above\ntable 2x1\n  1,0 a\ntext below"},
	} {
		t.Run(name, func(t *testing.T) {
			var b Book
			c.fill(b.AddSheet("S"))
			d, err := b.Document("xlsx")
			officetest.Expect(t, d, err, "sheet S\n"+c.want)
		})
	}
}

func TestNothingToRead(t *testing.T) {
	for want, fill := range map[error]func(*Sheet){
		document.ErrEmpty:   func(s *Sheet) { put(s, 0, 0, " ") },
		document.ErrPicture: func(s *Sheet) { put(s, 0, 0, `=DISPIMG("ID_1",1)`) },
		document.ErrDamaged: func(s *Sheet) { s.Missing("S") },
		document.ErrTooLarge: func(s *Sheet) {
			for range document.MaxSheets {
				s.book.AddSheet("more")
			}
		},
	} {
		var b Book
		fill(b.AddSheet("S"))
		if _, err := b.Document("xlsx"); !errors.Is(err, want) {
			t.Errorf("got %v, want %v", err, want)
		}
	}
}

func TestRandomMergesNeverOverlap(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	place := func() Ref { return Ref{random.IntN(6), random.IntN(6)} }
	for range 3000 {
		var b Book
		s := b.AddSheet("S")
		for i := range 8 {
			at := place()
			put(s, at.Row, at.Col, strconv.Itoa(i))
			s.Merge(at, place())
		}
		d, err := b.Document("xlsx")
		officetest.Check(t, d, err)
	}
}
