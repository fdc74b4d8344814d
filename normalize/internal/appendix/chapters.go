package appendix

import (
	"slices"
	"strings"

	"kebiao/ingest"
	"kebiao/internal/notation"
	"kebiao/normalize/internal/cell"
	"kebiao/normalize/internal/heading"
	"kebiao/normalize/internal/lexicon"
)

// isStatisticsTitle does not take 统计 alone, nor 概率统计, which are courses.
func isStatisticsTitle(text string) bool {
	subject, kind, found := strings.Cut(plain(text), "统计")
	return found && subject+kind != "" && (subject == "" || words("时间 课时 学时 周课时 课程 学分").Has(subject)) &&
		(kind == "" || words("信息 表 结果").Has(kind))
}

func isDoubtsTitle(text string) bool {
	return words("待确认 待确认项 待确认事项 待核对 待核对事项").Has(plain(text))
}

// takeSheet reports whether a whole sheet is statistics or items to confirm.
func (a *Appendix) takeSheet(section ingest.Section) bool {
	if !isDoubtsTitle(section.Name) {
		return isStatisticsTitle(section.Name) && !slices.ContainsFunc(section.Blocks, mayHoldLessons)
	}
	for _, block := range section.Blocks {
		if p := block.Paragraph; p != nil {
			a.addDoubt(Quote{p.Pos, unwrapped(p.Lines)})
			continue
		}
		for i, cells := range rowsOf(block.Table) {
			kind := slices.IndexFunc(cells, func(c ingest.Cell) bool { return c.Text() == "疑问" || c.Text() == "假设" })
			switch {
			case kind < 0 && i == 0 && lexicon.Field(plain(cells[0].Text())) != lexicon.NoRole:
			case kind < 0 || kind+1 == len(cells):
				a.addDoubt(quoteRow(cells))
			case cells[kind].Text() == "疑问":
				// Assumptions are made afresh from whatever this document leaves out.
				a.addDoubt(quoteRow(cells[kind+1 : kind+2]))
			}
		}
	}
	return true
}

// addDoubt leaves out clashes and idle changes, which are found again in the lessons themselves.
func (a *Appendix) addDoubt(q Quote) {
	if q.Text != "" && !strings.HasPrefix(q.Text, "没有需要确认") && !strings.HasSuffix(q.Text, "时间冲突，请核对。") && !strings.HasSuffix(q.Text, "调课或停课没有生效。") {
		a.Doubts = append(a.Doubts, q)
	}
}

// mayHoldLessons reports whether a block names a day with a time and a course, or has the header of a grid or a list.
func mayHoldLessons(block ingest.Block) bool {
	timed := func(text string) bool { m := cell.Scan(text); return m.Day && m.Timed && m.Words }
	if block.Paragraph != nil {
		return timed(block.Paragraph.Text())
	}
	return slices.ContainsFunc(rowsOf(block.Table), func(cells []ingest.Cell) bool {
		days, courses, slots := 0, false, false
		for _, c := range cells {
			text := plain(c.Text())
			if _, n := notation.ScanWeekday([]rune(text)); n > 0 {
				days++
			}
			role := lexicon.KnownField(text)
			courses = courses || role == lexicon.Name || lexicon.AsCourse(text) >= lexicon.Likely
			slots = slots || (role == lexicon.Periods || role == lexicon.When) && text != "课时"
		}
		return days > 1 || courses && (slots || timed(quoteRow(cells).Text))
	})
}

// takeChapters removes what stands under a title of statistics or of items to confirm.
func (a *Appendix) takeChapters(blocks []ingest.Block) (kept []ingest.Block) {
	blocks = splitAtTitles(blocks)
	for i := 0; i < len(blocks); i++ {
		taken := 0
		if p := blocks[i].Paragraph; p != nil && isDoubtsTitle(p.Text()) {
			taken = a.takeDoubts(chapter(blocks[i+1:]), p.Heading > 0)
		} else if p != nil && isStatisticsTitle(p.Text()) && !slices.ContainsFunc(chapter(blocks[i+1:]), mayHoldLessons) {
			taken = len(chapter(blocks[i+1:]))
		}
		for _, block := range blocks[i : i+taken+1] {
			if taken == 0 || block.Paragraph != nil && block.Paragraph.Aside {
				kept = append(kept, block)
			}
		}
		i += taken
	}
	return kept
}

// splitAtTitles makes a paragraph of each title that a printed page runs together with other lines.
func splitAtTitles(blocks []ingest.Block) (split []ingest.Block) {
	for _, block := range blocks {
		p := block.Paragraph
		if p == nil {
			split = append(split, block)
			continue
		}
		from := 0
		for i, line := range p.Lines {
			if text := line.Text(); len(text) < 30 && (isDoubtsTitle(text) || isStatisticsTitle(text)) {
				split, from = append(split, slices.Concat(withLines(p, p.Lines[from:i]), withLines(p, p.Lines[i:i+1]))...), i+1
			}
		}
		split = append(split, withLines(p, p.Lines[from:])...)
	}
	return split
}

// chapter returns the blocks before the next title. It runs on past the foot of a page.
func chapter(blocks []ingest.Block) []ingest.Block {
	for i, block := range blocks {
		if p := block.Paragraph; p != nil && !p.Aside {
			if text := p.Text(); p.Heading > 0 || isDoubtsTitle(text) || isStatisticsTitle(text) || !strings.ContainsAny(text, "，。；") && heading.Read(text).Title {
				return blocks[:i]
			}
		}
	}
	return blocks
}

// takeDoubts reads paragraphs as items, and returns how many it took. Under
// a title that is not styled as one, which may be a mere value, they must be numbered.
func (a *Appendix) takeDoubts(blocks []ingest.Block, styled bool) (taken int) {
	var items []Quote
	for ; taken < len(blocks) && blocks[taken].Paragraph != nil; taken++ {
		p := blocks[taken].Paragraph
		if p.Aside {
			continue
		}
		if _, numbered := cutNumber(p.Text()); !numbered && (!styled || headsTable(blocks[taken:])) {
			break
		}
		for i, line := range p.Lines {
			if text, numbered := cutNumber(line.Text()); numbered || i == 0 {
				items = append(items, Quote{p.Pos, text})
			} else {
				items[len(items)-1].Text += text
			}
		}
	}
	for _, item := range items {
		a.addDoubt(item)
	}
	return taken
}

func headsTable(blocks []ingest.Block) bool {
	return len(blocks) > 1 && blocks[1].Table != nil && isTitle(blocks[0].Paragraph.Text())
}

// cutNumber takes 1. or 1、 off the start of an item.
func cutNumber(text string) (rest string, numbered bool) {
	rest, numbered = notation.CutItemNumber(strings.TrimSpace(text))
	return strings.TrimSpace(rest), numbered
}
