package pipeline

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"kebiao/ingest"
	"kebiao/normalize"
)

// wasReadBadly reports whether the engine ran and found no timetable, or is unsure of much of the text.
func wasReadBadly(doc *ingest.Document, err error) bool {
	if err != nil {
		return slices.ContainsFunc([]error{ingest.ErrEmpty, ingest.ErrPicture, normalize.ErrNoTimetable, normalize.ErrNoLessons},
			func(cause error) bool { return errors.Is(err, cause) })
	}
	const sure, tolerated = 0.8, 0.25
	var all, unsure int
	for _, line := range linesOf(doc) {
		for _, run := range line.Runs {
			length := utf8.RuneCountInString(run.Text)
			if all += length; run.Confidence > 0 && run.Confidence < sure {
				unsure += length
			}
		}
	}
	return float64(unsure) > tolerated*float64(all)
}

// A PictureError says that a picture was read, and shows no timetable.
type PictureError struct {
	// Line is some of the text that it does hold, if any.
	Line string
}

func (e *PictureError) Error() string { return fmt.Sprintf("%v: %q", normalize.ErrNoTimetable, e.Line) }

func (e *PictureError) Unwrap() error { return normalize.ErrNoTimetable }

// withSampleLine lets the user see what a picture with no timetable was read as.
func withSampleLine(err error, doc *ingest.Document) error {
	const longestSample = 40
	if doc == nil || !errors.Is(err, normalize.ErrNoTimetable) {
		return err
	}
	var sample []rune
	for _, line := range linesOf(doc) {
		text := []rune(strings.Join(strings.Fields(line.Text()), " "))
		if len(text) > len(sample) && !slices.ContainsFunc(line.Runs, func(r ingest.Run) bool { return r.Confidence == 0 }) {
			sample = text[:min(len(text), longestSample)]
		}
	}
	if sample == nil && doc.Format != "picture" {
		return err
	}
	return &PictureError{string(sample)}
}

// linesOf lists the lines of all paragraphs and cells.
func linesOf(doc *ingest.Document) (lines []ingest.Line) {
	for _, section := range doc.Sections {
		for _, block := range section.Blocks {
			if block.Table == nil {
				lines = append(lines, block.Paragraph.Lines...)
				continue
			}
			for _, cell := range block.Table.Cells {
				lines = append(lines, cell.Lines...)
			}
		}
	}
	return lines
}
