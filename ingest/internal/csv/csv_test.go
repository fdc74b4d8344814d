package csv

import (
	"errors"
	"strings"
	"testing"

	"kebiao/ingest/internal/document"
	"kebiao/internal/testenv"
)

// sketch prints a table as "a|b;c|d", with / between a cell's lines and ^ where
// the cell above spans.
func sketch(t *document.Table) string {
	cells := make([][]string, t.Rows)
	for r := range cells {
		cells[r] = make([]string, t.Cols)
	}
	for _, c := range t.Cells {
		cells[c.Row][c.Col] = strings.ReplaceAll(c.Text(), "\n", "/")
		for r := 1; r < c.RowSpan; r++ {
			cells[c.Row+r][c.Col] = "^"
		}
	}
	var rows []string
	for _, row := range cells {
		rows = append(rows, strings.Join(row, "|"))
	}
	return strings.Join(rows, ";")
}

func TestRead(t *testing.T) {
	for _, c := range []struct{ name, text, want string }{
		{"two columns", "节次,周一\n1,语文\n", "节次|周一;1|语文"},
		{"semicolon", "课程;周次\n甲;1,3,5\n乙;2,4,6", "课程|周次;甲|1,3,5;乙|2,4,6"},
		{"commas inside cells", "课程;星期;周次\n甲;一;1,3,5,7,9\n乙;二;2,4,6,8,10", "课程|星期|周次;甲|一|1,3,5,7,9;乙|二|2,4,6,8,10"},
		{"full-width", "课程，星期，节次\n甲，一，1-2", "课程|星期|节次;甲|一|1-2"},
		{"full-width commas inside cells", "班级,,1班,2班\n周一,第一节,语文，苏萍,科学，白勇\n,第二节,英语，韩芬,体育，严华", "班级||1班|2班;周一|第一节|语文，苏萍|科学，白勇;|第二节|英语，韩芬|体育，严华"},
		{"even rows of sentences", "时间;1;2;3;4;5\n星 期 一;甲 林岚;/;/;/;/\n星 期 二;/;/;乙 季祺;/;/", "时间|1|2|3|4|5;星 期 一|甲 林岚|/|/|/|/;星 期 二|/|/|乙 季祺|/|/"},
		{"a more frequent mark in all rows but the first", "时 间;一;二;三;四;五" + strings.Repeat("\n1;甲，林，A1;乙，季，A2;丙，陆，A3;丁，何，A4;", 3),
			"时 间|一|二|三|四|五" + strings.Repeat(";1|甲，林，A1|乙，季，A2|丙，陆，A3|丁，何，A4|", 3)},
		{"pipe", "课程|星期|节次\n甲|一|1-2", "课程|星期|节次;甲|一|1-2"},
		{"declared", "sep=#\na#b,c", "a|b,c"},
		{"quotes", "课程,周次,注\n\"甲\n\"\"乙\"\"\",=\"1-8\", \"1,3\"", "课程|周次|注;甲/\"乙\"|1-8|1,3"},
		{"stray quotes", "课程,星期,注\n\"甲,一,5\"寸\n\"乙\"班,二,x", "课程|星期|注;\"甲|一|5\"寸;\"乙\"班|二|x"},
		{"title, empty and ragged rows", "课表\n\n节次,周一,周二\n1,甲\n2,乙,丙", "课表||;||;节次|周一|周二;1|甲|;2|乙|丙"},
		{"no header", "甲,一,1-2,A1\n乙,二,3-4,A2", "甲|一|1-2|A1;乙|二|3-4|A2"},
		{"grid of long cells", ",周一 9/7,周二 9/8\n1,高数 林岚,\n2,,英语 季祺", "|周一 9/7|周二 9/8;1|高数 林岚|;2||英语 季祺"},
		{"unquoted list", "课程,周次,教室\n甲,1-3,5周,A1\n乙,2周,A2", "课程|周次|教室;甲|1-3,5周|A1;乙|2周|A2"},
		{"from a spreadsheet", "\t周一\t周二\n1\t\"甲\nA1\"\t\n2\t\t乙", "|周一|周二;1|甲/A1|;2||乙"},
		{"corner trimmed", "周一\t周二\t周三\n1\t甲\t乙\t丙", "|周一|周二|周三;1|甲|乙|丙"},
		{"ends trimmed", "节次\t周一\t周二\t周三\t周四\n1\t甲\t乙\n2\t丙\t丁\n3\t戊\t\t\t己", "节次|周一|周二|周三|周四;1|甲|乙||;2|丙|丁||;3|戊|||己"},
		{"a hole in each row", "\t周一\t周二\t周三\n1\t甲\t\t乙\n2\t丙\t丁", "|周一|周二|周三;1|甲||乙;2|丙|丁|"},
		{"indented and padded", "\t课程\t\t星期\n\t高等数学\t一\n\t体育\t\t二", "课程|星期;高等数学|一;体育|二"},
		{"padded with tabs", "课程\t\t星期\t节次\n高等数学\t一\t1-2\n体育\t\t二\t3-4", "课程|星期|节次;高等数学|一|1-2;体育|二|3-4"},
		{"from a browser", "课表\n节次\t周一\t周二\n第1节\n08:00\t甲\nA1\t乙\nA2\n第2节\n09:00\t丙\nA3\t\n注",
			"课表||;节次|周一|周二;第1节/08:00|甲/A1|乙/A2;第2节/09:00|丙/A3|;注||"},
		{"from a browser, one row", "节次\t周一\t周二\n1\t甲\nA1\t乙\nA2", "节次|周一|周二;1|甲/A1|乙/A2"},
		{"from a browser, spanned label", "时段\t节次\t周一\t周二\n上午\t第1节\t甲\t\n第2节\t\t乙", "时段|节次|周一|周二;上午|第1节|甲|;^|第2节||乙"},
	} {
		doc, err := Read(c.text, c.name == "semicolon")
		if err != nil {
			t.Errorf("%s: %v", c.name, err)
		} else if got := sketch(doc.Sections[0].Blocks[0].Table); got != c.want {
			t.Errorf("%s:\ngot  %s\nwant %s", c.name, got, c.want)
		}
	}
}

func TestNotDelimited(t *testing.T) {
	for _, text := range []string{
		"高数 周一 1-2节 1-3,5周\n英语 周二 3-4节 2,4周",
		"高数 周一 1-2节 1,3,5,7周\n英语 周二 3-4节 2,4,6,8周",
		"高数/周一/1,3,5,7周/A1\n英语/周二/2,4,6,8周/A2",
		"周一：语文，数学，英语\n周二：数学，英语，体育",
		"周一\n语文，数学，英语\n周二\n数学，英语，体育",
		"同学们好，课表如下\n如有变动，另行通知",
		"周一\n\t高数 1-2节\n\t英语 3-4节",
		"高数\n1,3,5周\nA1\n英语\n2,4,6周\nA2",
		// A browser's copy, in which a spanned cell is missing from the second row.
		"节次\t周一\t周二\t周三\n1\t甲\nA1\t乙\nA2\t丙\n2\t丁\nA3\t戊",
		// Which cells were spanned from above cannot be told.
		"节次\t周一\t周二\t周三\n1\t甲\t\t\n2\t乙\t\n3\t\t\t丙",
	} {
		for _, named := range []bool{false, true} {
			if doc, err := Read(text, named); !errors.Is(err, ErrNotDelimited) {
				t.Errorf("%q, named %v: read as %s", text, named, sketch(doc.Sections[0].Blocks[0].Table))
			}
		}
	}
}

func TestLineNumbers(t *testing.T) {
	doc, err := Read("sep=,\n\"a\nb\",c\n\nd,e", false)
	if err != nil {
		t.Fatal(err)
	}
	if last := doc.Sections[0].Blocks[0].Table.Cells[3]; last.Row != 2 || last.Pos.Line != 5 {
		t.Errorf("got %+v", last)
	}
}

func TestLongFirstCellCostsLittle(t *testing.T) {
	text := "节次\t周一\t周二\n1" + strings.Repeat("甲", 10_000) + "\t乙\t丙\n" + strings.Repeat("2\t丁\n", 2000)
	var records []Record
	used := testenv.Allocated(func() { records, _ = Tabbed(text, 1) })
	if len(records) != 2002 || used > 200*uint64(len(text)) {
		t.Errorf("got %d records after allocating %d bytes for %d", len(records), used, len(text))
	}
}
