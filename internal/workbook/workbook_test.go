package workbook_test

import (
	"bytes"
	"io"
	"strings"
	"testing"
	"time"

	"github.com/xuri/excelize/v2"

	"kebiao/internal/workbook"
)

func reopen(t *testing.T, fill func(*workbook.Sheet)) *excelize.File {
	t.Helper()
	book := workbook.New("<题>", time.Time{})
	fill(book.AddSheet("表", 12, 12))
	var b bytes.Buffer
	if err := book.Write(&b); err != nil {
		t.Fatal(err)
	}
	file, err := excelize.OpenReader(&b)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { file.Close() })
	return file
}

func TestTextStaysText(t *testing.T) {
	for text, want := range map[string]string{"=1+1": "=1+1", "1-8": "1-8", "007": "007", "<b>&amp;": "<b>&amp;", "_x0041_": "_x0041_", "甲\r\n乙\x00": "甲\n乙",
		strings.Repeat("长", 40000): strings.Repeat("长", 32766) + "…"} {
		file := reopen(t, func(s *workbook.Sheet) {
			s.Text(workbook.Cell(1, 1), workbook.Style{}, text)
			s.Lines(workbook.Cell(1, 2), workbook.Style{}, workbook.Line{Text: text})
		})
		for _, cell := range []string{"A1", "B1"} {
			got, _ := file.GetCellValue("表", cell)
			if kind, _ := file.GetCellType("表", cell); got != want || kind != excelize.CellTypeSharedString {
				t.Errorf("%s: %.20q came back as %.20q, of type %d", cell, text, got, kind)
			}
		}
	}
}

func TestMergedRowsShareTheHeightOfTheirText(t *testing.T) {
	file := reopen(t, func(s *workbook.Sheet) {
		s.Text(workbook.Cell(1, 1), workbook.Style{}, "短")
		// Five characters fit on a line, so this takes eight.
		s.Text(workbook.Area{Row: 2, Col: 1, Rows: 2}, workbook.Style{}, strings.Repeat("长", 40))
	})
	for row, want := range map[int]float64{1: 21, 2: 63, 3: 63} {
		if got, _ := file.GetRowHeight("表", row); got != want {
			t.Errorf("row %d is %v high, want %v", row, got, want)
		}
	}
}

func TestTheFirstErrorIsKept(t *testing.T) {
	book := workbook.New("", time.Time{})
	book.AddSheet("表", 12).Text(workbook.Cell(0, 1), workbook.Style{}, "甲")
	if book.Write(io.Discard) == nil {
		t.Error("row 0 was accepted")
	}
}
