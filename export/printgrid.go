package export

import (
	"slices"

	"kebiao/export/internal/typeset"
	"kebiao/schedule"
)

// The sizes of a lesson's lines, as multiples of its name's.
const (
	roomScale   = .92
	detailScale = .82
)

// warningInk is for what the reader should check.
var warningInk = typeset.Colour{R: 0xB4, G: 0x23, B: 0x18}

func centred(text string, scale float64, ink typeset.Colour) typeset.Paragraph {
	return typeset.Paragraph{Text: text, Scale: scale, Centred: true, Ink: ink}
}

func bold(p typeset.Paragraph) typeset.Paragraph {
	p.Bold = true
	return p
}

// drawnGrid turns a week grid into a table for PDF, Word and PNG.
func drawnGrid(g weekGrid) typeset.Table {
	const headEms, rowEms, idleShare = 2.2, 2.2, .5
	t := typeset.Table{Columns: []typeset.Column{{Ems: 4}}, Rows: []typeset.Row{{Ems: headEms}}}
	add := func(row, col, span int, panels ...typeset.Panel) {
		t.Cells = append(t.Cells, typeset.Cell{Row: row, Col: col, RowSpan: span, Panels: panels})
	}
	add(0, 0, 1, headPanel(g.Corner(), ""))
	for i, row := range g.Rows {
		label := labelPanel(row.Label, shownTime(row))
		for _, p := range label.Paragraphs {
			// Word adds space between Chinese characters and digits, and 第10节 must not wrap.
			const padding, widest = 1.4, 8 // ems
			t.Columns[0].Ems = min(max(t.Columns[0].Ems, typeset.Measure(typeset.Roughly).Width(p.Text, p.Bold)*p.Scale+padding), widest)
		}
		t.Rows = append(t.Rows, typeset.Row{Ems: rowEms, Parted: row.AfterPause})
		add(1+i, 0, 1, label)
	}
	for i, day := range g.Days {
		col, column := 1+i, typeset.Column{Share: 1}
		if len(day.Blocks) == 0 && day.Day > schedule.Friday {
			column.Share = idleShare
		}
		t.Columns = append(t.Columns, column)
		add(0, col, 1, headPanel(day.Day.String(), when(day.Date != 0, monthDay(day.Date))))
		for row := 0; row < len(g.Rows); row++ {
			at := slices.IndexFunc(day.Blocks, func(b gridBlock) bool { return b.Row == row })
			if at < 0 {
				add(1+row, col, 1)
				continue
			}
			add(1+row, col, day.Blocks[at].RowSpan, blockPanels(day.Blocks[at])...)
			row += day.Blocks[at].RowSpan - 1
		}
	}
	return t
}

func headPanel(text, under string) typeset.Panel {
	return typeset.Panel{Fill: typeset.HeadFill,
		Paragraphs: withText(bold(centred(text, 1, typeset.White)), centred(under, detailScale, typeset.White))}
}

func labelPanel(label, time string) typeset.Panel {
	if label == "" {
		return typeset.Panel{Fill: typeset.LabelFill, Paragraphs: withText(centred(time, detailScale, typeset.TextInk))}
	}
	return typeset.Panel{Fill: typeset.LabelFill,
		Paragraphs: withText(bold(centred(label, roomScale, typeset.TextInk)), centred(time, .75, typeset.FaintInk))}
}

func withText(paragraphs ...typeset.Paragraph) []typeset.Paragraph {
	return slices.DeleteFunc(paragraphs, func(p typeset.Paragraph) bool { return p.Text == "" })
}

func blockPanels(b gridBlock) (panels []typeset.Panel) {
	for _, l := range b.Lessons {
		panels = append(panels, lessonPanel(l))
	}
	return panels
}

func lessonPanel(l gridLesson) typeset.Panel {
	panel := typeset.Panel{Fill: typeset.Colour(l.Colour.Fill), Paragraphs: []typeset.Paragraph{bold(centred(l.Name, 1, typeset.Colour(l.Colour.Ink)))}}
	for _, line := range l.details() {
		p := centred(line, detailScale, typeset.TextInk)
		if line == l.Location {
			p.Scale = roomScale
		}
		panel.Paragraphs = append(panel.Paragraphs, p)
	}
	if l.Doubtful {
		panel.Paragraphs = append(panel.Paragraphs, centred(toConfirm, .72, warningInk))
	}
	return panel
}

// shownTime leaves out what is only an estimate: on a wall it would pass for the school's.
func shownTime(row gridRow) string {
	switch {
	case !row.Estimated:
		return row.Time.String()
	case !row.startEstimated:
		return row.Time.Start.String() + "起"
	case !row.endEstimated:
		return row.Time.End.String() + "止"
	}
	return ""
}

func estimatedTimeNotes(g weekGrid) []Note {
	if !slices.ContainsFunc(g.Rows, func(row gridRow) bool { return row.Estimated }) {
		return nil
	}
	return []Note{{Chinese: "估计的上下课时间没有印在课表上；用 --bells 给出作息时间后就会印出",
		English: "estimated bell times are not printed in the grid; give the real ones with --bells to have them printed"}}
}
