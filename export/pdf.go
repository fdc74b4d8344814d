package export

import (
	"io"
	"slices"

	"kebiao/export/internal/typeset"
	"kebiao/schedule"
)

func writePDF(w io.Writer, s *schedule.Schedule, opts Options) error {
	pen, err := newPen(opts)
	if err != nil {
		return err
	}
	p := newPrintout(s)
	l := p.layOut(pen.Measure())
	return pen.PDF(w, pen.Measure().Paginate(l.blocks, l.paper), typeset.Clean(p.title), opts.Now)
}

func pdfNotes(s *schedule.Schedule, opts Options) []Note {
	pen, err := newPen(opts)
	if err != nil {
		return nil
	}
	l := newPrintout(s).layOut(pen.Measure())
	pages := pen.Measure().Paginate(l.blocks, l.paper)
	notes := slices.Concat(missingGlyphNotes(pen.Missing(pages)), estimatedTimeNotes(termGrid(s)))
	switch {
	case slices.ContainsFunc(pages, func(page *typeset.Page) bool { return page.Height > l.paper.Height }):
		notes = append(notes, Note{Chinese: "内容太多，有的页面比 A4 长；打印时请选“适合页面”或改用更大的纸",
			English: "a page is longer than A4, to hold all of its text; print it scaled to fit, or on larger paper"})
	case !l.fits:
		notes = append(notes, Note{Chinese: "课表一页放不下，已分成几页", English: "the grid is too full for one page, and runs over several"})
	}
	return notes
}
