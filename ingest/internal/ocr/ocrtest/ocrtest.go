// Package ocrtest holds an engine to the contract of package ocr.
package ocrtest

import (
	"image"
	"slices"
	"strings"
	"testing"

	"kebiao/ingest/internal/ocr"
	"kebiao/internal/scantest"
)

// Contract has the engine find and read the cells of a table, and pass over blank pictures.
func Contract(t *testing.T, engine ocr.Engine) {
	t.Helper()
	rows := []string{"高等数学|大学英语", "1-16周|计算机网络"}
	table := scantest.Table(t, rows...)
	quads, err := engine.Detect(table)
	if err != nil || len(quads) != 4 {
		t.Fatalf("found %v, %v", quads, err)
	}
	var lines []*image.RGBA
	var want []string
	for _, q := range quads {
		box := image.Rect(int(q[0].X), int(q[0].Y), int(q[2].X), int(q[2].Y))
		row, col := (box.Min.Y-scantest.Margin)/scantest.CellHeight, (box.Min.X-scantest.Margin)/scantest.CellWidth
		if q[1].X <= q[0].X || q[3].Y <= q[0].Y || !box.In(scantest.Cell(row, col)) {
			t.Fatalf("%v is not clockwise within one cell", q)
		}
		line, _ := table.SubImage(box).(*image.RGBA)
		lines, want = append(lines, line), append(want, strings.Split(rows[row], "|")[col])
	}
	margin, _ := table.SubImage(image.Rect(0, 0, 100, scantest.Margin/2)).(*image.RGBA)
	texts, err := engine.Recognize(append(lines, margin, &image.RGBA{}))
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, text := range texts {
		var runes []rune
		for i, c := range text {
			runes = append(runes, c.Rune)
			if even := (float64(i) + 0.5) / float64(len(text)); c.Centre < even-0.2 || c.Centre > even+0.2 ||
				c.Confidence < 0.5 || c.Confidence > 1 || c.RunnerUpConfidence > c.Confidence {
				t.Errorf("character %d of %d is %+v", i, len(text), c)
			}
		}
		got = append(got, string(runes))
	}
	if want = append(want, "", ""); !slices.Equal(got, want) {
		t.Errorf("read %q, want %q", got, want)
	}
	for _, blank := range []*image.RGBA{margin, image.NewRGBA(image.Rect(0, 0, 1, 1)), {}} {
		if quads, err := engine.Detect(blank); len(quads) > 0 || err != nil {
			t.Errorf("a blank picture of %v gives %v, %v", blank.Rect, quads, err)
		}
	}
}
