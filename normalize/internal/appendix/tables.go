package appendix

import (
	"slices"
	"strings"

	"kebiao/ingest"
	"kebiao/internal/notation"
	"kebiao/normalize/internal/lexicon"
)

// A Kind is the subject of a table.
type Kind uint8

// The kinds of Table.
const (
	// Changes are lessons that were moved or cancelled.
	Changes Kind = iota
	// Topics say what each week of a meeting is about.
	Topics
	// Calendar lists days off and make-up days.
	Calendar
	// Bells hold only when or where the title says.
	Bells
)

// A Field is what a column holds.
type Field uint8

// The fields. Those that begin with Old say which lesson is changed.
const (
	Name Field = iota
	Date
	Slot
	Clock
	Week
	Type
	Group
	Content
	Room
	Teacher
	Note
	OldDate
	OldSlot
	ignored
	fields
)

// A Table is one table under its title.
type Table struct {
	Kind  Kind
	Title string
	Rows  []Row
}

// A Row holds the text of each field, which is empty for a dash.
type Row struct {
	Quote
	Fields [fields]string
}

// A shape recognizes a kind of table. Every header must be known, so that no column is lost.
type shape struct {
	kind Kind
	// titles are the words of which the title needs one. With none, the headers decide alone.
	titles   words
	required []Field
	headers  [fields]words
}

func shapes() []shape {
	const courses, rooms, teachers, notes = "课程 课程名称 科目", "地点 教室", "教师 任课教师", "备注 说明 原因"
	return []shape{
		{Changes, "", []Field{Name, OldDate}, [fields]words{Name: courses, OldDate: "原定日期 原日期 原上课日期", OldSlot: "原定节次 原节次 原定时间 原时间",
			Type: "变动 类型 调整类型", Date: "新日期 调整后日期", Slot: "新时间 新节次 调整后时间 调整后节次", Room: "新地点 新教室 调整后地点 调整后教室",
			Teacher: "新教师 代课教师", Note: notes, ignored: "序号"}},
		{Calendar, "调休 放假", []Field{Date, Content}, [fields]words{Date: "日期", Content: "安排", ignored: "序号"}},
		{Topics, "每周内容 教学进度 授课进度", []Field{Name, Week}, [fields]words{Name: courses, Week: "周次", Group: "分组 组别", Content: "内容 教学内容 授课内容 主题",
			Room: rooms, Teacher: teachers, ignored: "序号"}},
		{Bells, "", []Field{Slot, Clock}, [fields]words{Slot: "节次", Clock: "时间", ignored: "时长"}},
	}
}

// columns maps the columns of a header row to their fields, or returns nil.
func (s shape) columns(title string, header []ingest.Cell) map[int]Field {
	if s.titles != "" && !s.titles.Within(title) {
		return nil
	}
	columns, seen := map[int]Field{}, [fields]bool{}
	for _, c := range header {
		name := plain(c.Text())
		field := slices.IndexFunc(s.headers[:], func(names words) bool { return names.Has(name) })
		if field < 0 || seen[field] {
			return nil
		}
		columns[c.Col], seen[field] = Field(field), true
	}
	if slices.ContainsFunc(s.required, func(f Field) bool { return !seen[f] }) {
		return nil
	}
	if _, conditional := ReadSwitch(title); s.kind == Bells && !conditional {
		return nil
	}
	return columns
}

// takeTables removes the tables of the appendix, which may be stacked with others in one sheet, and their titles.
func (a *Appendix) takeTables(blocks []ingest.Block) (kept []ingest.Block) {
	// A table that goes on after the foot of a page keeps its title.
	var above *ingest.Paragraph
	title := ""
	for _, block := range blocks {
		if p := block.Paragraph; p != nil {
			if kept, above = append(kept, block), nil; !p.Aside && len(p.Lines) > 0 {
				above, title = p, p.Lines[len(p.Lines)-1].Text()
			}
			continue
		}
		rows := rowsOf(block.Table)
		taken := a.takeRows(rows, title)
		if len(taken) == 0 {
			kept, above, title = append(kept, block), nil, ""
			continue
		}
		if above != nil && taken[rows[0][0].Row] && len(rows[0]) > 1 && isTitle(title) {
			kept = append(kept[:len(kept)-1], withLines(above, above.Lines[:len(above.Lines)-1])...)
		}
		above = nil
		if rest := *block.Table; len(taken) < len(rows) {
			rest.Cells = slices.DeleteFunc(slices.Clone(rest.Cells), func(c ingest.Cell) bool { return taken[c.Row] })
			kept = append(kept, ingest.Block{Table: &rest})
		}
	}
	return kept
}

// isTitle tells the title of a table from a sentence or a lesson that happens to stand above it.
func isTitle(text string) bool {
	_, conditional := ReadSwitch(text)
	return conditional || len([]rune(text)) <= 12 && !strings.ContainsFunc(text, notation.IsDigit)
}

// takeRows reads the tables among rows, and returns the numbers of the rows that they take.
func (a *Appendix) takeRows(rows [][]ingest.Cell, title string) map[int]bool {
	taken, known := map[int]bool{}, shapes()
	for i := 0; i < len(rows); i++ {
		titled := i > 0 && len(rows[i-1]) == 1
		switch {
		case titled:
			title = unwrapped(rows[i-1][0].Lines)
		case i > 0 && rows[i][0].Row == rows[i-1][0].Row+1:
			continue
		case i > 0:
			title = ""
		}
		for _, s := range known {
			columns := s.columns(title, rows[i])
			if columns == nil {
				continue
			}
			table, end := readTable(rows, i, columns)
			if table == nil {
				break
			}
			if titled && isTitle(title) {
				i--
			}
			for ; i < end; i++ {
				taken[rows[i][0].Row] = true
			}
			a.Tables, i = append(a.Tables, Table{s.kind, title, table}), end-1
			break
		}
	}
	return taken
}

// readTable reads the rows under a header, up to a gap or a title. It returns
// none if a cell is merged down or has no header.
func readTable(rows [][]ingest.Cell, header int, columns map[int]Field) (table []Row, end int) {
	for end = header + 1; end < len(rows) && len(rows[end]) > 1 && rows[end][0].Row == rows[end-1][0].Row+1; end++ {
		row := Row{Quote: quoteRow(rows[end])}
		for _, c := range rows[end] {
			field, known := columns[c.Col]
			if !known || c.RowSpan > 1 {
				return nil, 0
			}
			if text := unwrapped(c.Lines); !lexicon.IsBlank(notation.Folded(text)) {
				row.Fields[field] = text
			}
		}
		table = append(table, row)
	}
	return table, end
}
