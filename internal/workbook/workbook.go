// Package workbook writes Excel files in kebiao's look. Text always stays
// text, and rows are made tall enough for it, which Excel does not do for
// merged cells.
//
// Rows and columns count from 1. Methods return no errors: the first one is
// kept for [Book.Write].
package workbook

import (
	"cmp"
	"errors"
	"io"
	"time"

	"github.com/xuri/excelize/v2"
)

// The colours, as RRGGBB.
const (
	Blue       = "2F5597"
	LightBlue  = "DDEBF7"
	LightGreen = "E2EFDA"
	LightGrey  = "F3F4F6"
	DarkGrey   = "4B5563"
	Amber      = "9A4B00"
	white      = "FFFFFF"
	ruleColour = "B4BCC8"
)

const (
	fontFamily = "微软雅黑"
	usualSize  = 10
)

// A Font is the look of text. The zero value is black and 10 points high.
type Font struct {
	Size   float64
	Bold   bool
	Colour string
}

func (f Font) size() float64 { return cmp.Or(f.Size, usualSize) }

func (f Font) excel() *excelize.Font {
	return &excelize.Font{Family: fontFamily, Size: f.size(), Bold: f.Bold, Color: cmp.Or(f.Colour, "000000")}
}

// A Style is the look of a cell. The zero value is centred and ruled.
type Style struct {
	Font
	Fill                 string
	Left, Right, Unruled bool
	// Top sets the text at the top of the cell, and a little in from its side.
	Top bool
	// HeavyTop parts a row from the one above.
	HeavyTop bool
	// Format is the format of a number, such as 0.0%.
	Format string
}

// The usual styles.
var (
	Header  = Style{Font: Font{Size: 11, Bold: true, Colour: white}, Fill: Blue}
	Title   = Style{Font: Font{Size: 16, Bold: true, Colour: Blue}, Unruled: true}
	Heading = Style{Font: Font{Size: 12, Bold: true, Colour: Blue}, Left: true, Unruled: true}
	Note    = Style{Font: Font{Size: 9, Colour: DarkGrey}, Left: true, Unruled: true}
)

// A Book is a workbook being written.
type Book struct {
	file   *excelize.File
	sheets []*Sheet
	styles map[Style]int
	err    error
}

// New returns a workbook with no sheets.
func New(title string, created time.Time) *Book {
	b := &Book{file: excelize.NewFile(), styles: map[Style]int{}}
	stamp := created.UTC().Format(time.RFC3339)
	b.check(b.file.SetDocProps(&excelize.DocProperties{Title: clean(title), Creator: "kebiao", Created: stamp, Modified: stamp, Language: "zh-CN"}))
	return b
}

// SetApplication names the program that wrote the file.
func (b *Book) SetApplication(name string) {
	b.check(b.file.SetAppProps(&excelize.AppProperties{Application: name}))
}

func (b *Book) check(err error) {
	if b.err == nil {
		b.err = err
	}
}

// AddSheet adds a sheet whose columns have these widths, counted in digits.
func (b *Book) AddSheet(name string, widths ...float64) *Sheet {
	if len(b.sheets) == 0 {
		b.check(b.file.SetSheetName(b.file.GetSheetName(0), name))
	} else {
		_, err := b.file.NewSheet(name)
		b.check(err)
	}
	s := &Sheet{book: b, name: name, widths: widths}
	for i, width := range widths {
		column, err := excelize.ColumnNumberToName(i + 1)
		b.check(err)
		b.check(b.file.SetColWidth(name, column, column, width))
	}
	b.check(b.file.SetSheetView(name, 0, &excelize.ViewOptions{ShowGridLines: new(false)}))
	b.sheets = append(b.sheets, s)
	return s
}

// Write finishes the workbook, which cannot be used afterwards.
func (b *Book) Write(w io.Writer) error {
	for _, s := range b.sheets {
		s.finish()
	}
	if b.err == nil {
		b.check(b.file.Write(w))
	}
	return errors.Join(b.err, b.file.Close())
}

func (b *Book) styleID(s Style) int {
	if id, known := b.styles[s]; known {
		return id
	}
	style := &excelize.Style{Font: s.excel(), CustomNumFmt: new(cmp.Or(s.Format, "General")),
		Alignment: &excelize.Alignment{Horizontal: "center", Vertical: "center", WrapText: true}}
	if s.Left {
		style.Alignment.Horizontal = "left"
	} else if s.Right {
		style.Alignment.Horizontal = "right"
	}
	if s.Top {
		style.Alignment.Vertical, style.Alignment.Indent = "top", 1
	}
	if s.Fill != "" {
		style.Fill = excelize.Fill{Type: "pattern", Pattern: 1, Color: []string{s.Fill}}
	}
	const thin, medium = 1, 2
	for _, side := range []string{"left", "right", "top", "bottom"} {
		if side == "top" && s.HeavyTop {
			style.Border = append(style.Border, excelize.Border{Type: side, Color: Blue, Style: medium})
		} else if !s.Unruled {
			style.Border = append(style.Border, excelize.Border{Type: side, Color: ruleColour, Style: thin})
		}
	}
	id, err := b.file.NewStyle(style)
	b.check(err)
	b.styles[s] = id
	return id
}
