package appendix

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"kebiao/ingest"
	"kebiao/internal/notation"
)

const (
	estimateMark = `[(（](开始|结束)?(?:时间)?为?(?:估计|估算)[)）]`
	unsureMark   = `[(（]待(?:确认|核对|核实)[)）]`
	// reference points to a numbered item.
	reference = `[；;]?见待确认第[0-9、]+项`
	// termRule is how a heading says that the term departs from the usual.
	termRule = `每周首日[:：](?:周|星期)日|法定节假日[:：]?照常上课`
)

var (
	anyMark       = pattern(estimateMark + "|" + unsureMark + "|" + reference + "|" + termRule)
	unsure        = pattern(unsureMark)
	estimatedTime = pattern(`(\d{1,2}[:：]\d\d\s*[-–—~～]\s*\d{1,2}[:：]\d\d)\s*` + estimateMark)
)

func pattern(source string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(source) })
}

// mayBeMarked spares nearly all text the regular expressions.
func mayBeMarked(line ingest.Line) bool {
	return slices.ContainsFunc(line.Runs, func(run ingest.Run) bool { return strings.ContainsAny(run.Text, "估待首照") })
}

// takeMarks removes the marks from a copy of the blocks, and notes what they say.
func (a *Appendix) takeMarks(blocks []ingest.Block) (kept []ingest.Block) {
	for _, block := range blocks {
		if p := block.Paragraph; p != nil {
			kept = append(kept, withLines(p, a.unmarked(p.Lines, p.Pos))...)
			continue
		}
		table := *block.Table
		if slices.ContainsFunc(table.Cells, func(c ingest.Cell) bool { return slices.ContainsFunc(c.Lines, mayBeMarked) }) {
			table.Cells = slices.Clone(table.Cells)
			for i, c := range table.Cells {
				table.Cells[i].Lines = a.unmarked(c.Lines, c.Pos)
			}
		}
		kept = append(kept, ingest.Block{Table: &table})
	}
	return kept
}

func (a *Appendix) unmarked(lines []ingest.Line, pos ingest.Pos) (kept []ingest.Line) {
	if !slices.ContainsFunc(lines, mayBeMarked) {
		return lines
	}
	text := unwrapped(lines)
	for _, m := range estimatedTime().FindAllStringSubmatch(text, -1) {
		if span, ok := notation.ParseTimeRange(m[1]); ok {
			a.Estimates[span] = Edges{Start: m[2] != "结束", End: m[2] != "开始"}
		}
	}
	if unsure().MatchString(text) {
		a.Marked = append(a.Marked, Quote{pos, text})
	}
	for _, mark := range anyMark().FindAllString(text, -1) {
		a.SundayFirst, a.NoHolidays = a.SundayFirst || strings.HasPrefix(mark, "每周"), a.NoHolidays || strings.HasPrefix(mark, "法定")
	}
	for _, line := range lines {
		line.Runs = slices.Clone(line.Runs)
		for i, run := range line.Runs {
			line.Runs[i].Text = anyMark().ReplaceAllString(run.Text, "")
		}
		if slices.ContainsFunc(line.Runs, func(run ingest.Run) bool { return strings.TrimSpace(run.Text) != "" }) {
			kept = append(kept, line)
		}
	}
	return kept
}
