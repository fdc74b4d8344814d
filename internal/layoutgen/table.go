package layoutgen

import (
	"fmt"
	"slices"
	"strings"
)

// A sheet is a page of a workbook, or all of any other document.
type sheet struct {
	name   string
	blocks []block
}

// A block is a line of text or a table.
type block struct {
	text  string
	table *table
}

type table struct {
	rows, cols int
	cells      []cell
}

type cell struct {
	row, col, rowSpan, colSpan int
	text                       string
}

func (t *table) put(row, col int, text string) { t.merge(row, col, 1, 1, text) }

func (t *table) merge(row, col, rowSpan, colSpan int, text string) {
	t.cells = append(t.cells, cell{row, col, rowSpan, colSpan, text})
	t.rows, t.cols = max(t.rows, row+rowSpan), max(t.cols, col+colSpan)
}

func (t *table) transposed() *table {
	turned := &table{}
	for _, c := range t.cells {
		turned.merge(c.col, c.row, c.colSpan, c.rowSpan, c.text)
	}
	return turned
}

// matrix returns the cell that covers each place. An empty place gets a cell of its own.
func (t *table) matrix() [][]cell {
	rows := make([][]cell, t.rows)
	for row := range rows {
		for col := range t.cols {
			rows[row] = append(rows[row], cell{row, col, 1, 1, ""})
		}
	}
	for _, c := range t.cells {
		for _, row := range rows[c.row : c.row+c.rowSpan] {
			for col := c.col; col < c.col+c.colSpan; col++ {
				row[col] = c
			}
		}
	}
	return rows
}

// texts returns the table with each text in the first of its places.
func (t *table) texts() (rows [][]string) {
	for row, cells := range t.matrix() {
		rows = append(rows, make([]string, len(cells)))
		for col, c := range cells {
			if c.row == row && c.col == col {
				rows[row][col] = plain(c.text)
			}
		}
	}
	return rows
}

func plain(text string) string { return strings.ReplaceAll(text, boldMark, "") }

// merges reports whether the document merges cells.
func (g *generator) merges() bool {
	return g.is("format", "xlsx", "docx", "html", "pdf") && g.chance("merges", 80)
}

// label puts a label over several rows and columns: merged, repeated, or in the first alone.
func (g *generator) label(t *table, row, col, rowSpan, colSpan int, text string) {
	if g.merges() {
		t.merge(row, col, rowSpan, colSpan, text)
		return
	}
	for i := range rowSpan * colSpan {
		if i == 0 || g.chance("labels-repeated", 40) {
			t.put(row+i/colSpan, col+i%colSpan, text)
		}
	}
}

// framed adds what stands around a timetable: a title, details and notes.
func (g *generator) framed(owner string, body []block) []block {
	semester := g.choose("semester", "2026-2027学年第一学期", "2026年秋季学期", "2026-2027-1", "2026—2027学年度上学期", "")
	school := g.choose("school", "", "", "青溪大学", "云岭市第三中学")
	var before, after []string
	switch form := g.choose("heading", "title", "title", "title-below", "details", "none"); {
	case owner == "":
		before = []string{school + semester + "总课表"}
	case form == "none" && !g.is("several-timetables", "yes"):
	case form == "details" && g.is("personal", "yes"):
		before = []string{school + "学生个人课表", "学年学期：" + semester + "  姓名：" + owner + "  学号：2024010203"}
	case form == "details":
		before = []string{school + semester + "课程表", "班级：" + owner + "    班主任：" + g.person()}
	case form == "title-below":
		before = []string{school + semester, owner + "课程表"}
	default:
		before = []string{school + semester + " " + owner + "课表"}
	}
	if note := g.choose("footer", "", "", "", "打印时间：2026-09-01 10:32", "注：如有调课，以教务处通知为准。", "教务处制", "备注：请同学们提前5分钟到教室。"); note != "" {
		after = []string{note}
	}
	lines := func(texts []string) (blocks []block) {
		for _, text := range slices.DeleteFunc(texts, func(text string) bool { return text == "" }) {
			blocks = append(blocks, block{text: text})
		}
		return blocks
	}
	return slices.Concat(lines(before), body, lines(after))
}

// sketch draws sheets in the notation of the cases of package normalize.
func sketch(sheets []sheet) string {
	var b strings.Builder
	for _, s := range sheets {
		if s.name != "" {
			fmt.Fprintln(&b, "#", s.name)
		}
		for _, block := range s.blocks {
			if block.table == nil {
				fmt.Fprintln(&b, plain(block.text))
				continue
			}
			for row, cells := range block.table.matrix() {
				for col, c := range cells {
					text := strings.NewReplacer("\n\n", "¶", "\n", "⏎").Replace(plain(c.text))
					if c.row < row {
						text = "^"
					} else if c.col < col {
						text = "<"
					}
					b.WriteString("|" + text)
				}
				b.WriteByte('\n')
			}
		}
	}
	return b.String()
}
