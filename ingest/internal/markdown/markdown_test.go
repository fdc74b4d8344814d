package markdown

import (
	"strings"
	"testing"

	"kebiao/ingest/internal/document"
	"kebiao/internal/testenv"
)

func TestRead(t *testing.T) {
	const small = "table 2x2|0,0 a|0,1 b|1,0 c|1,1 d"
	for _, c := range []struct{ name, source, want string }{
		{"prose", "## 周一\n甲\n乙\n\n> 注 &amp; \\*", "heading2 周一|text 甲⏎乙|text 注 & *"},
		{"front matter", "---\n学期: 秋\n---\n甲", "text 学期: 秋|text 甲"},
		{"lists", "- 甲\n  - 林岚\n  - A1\n- 乙\n\n3. 丙\n5. 丁", "text 甲⏎林岚⏎A1|text 乙|text 3. 丙|text 5. 丁"},
		{"number before a list", "3.\n   - 甲\n   - 乙\n\n注\n\n2026. 9. 7 开学", "text 3.|text 甲|text 乙|text 注|text 2026. 9. 7 开学"},
		{"number in a quote", ">\t12) 甲\n\n-\t3. 乙", "text 12) 甲|text 3. 乙"},
		{"styles", "**高数（上）**林岚 ~~停课~~ <b>乙</b>", "text *高数（上）*¦林岚 ¦~停课~¦ ¦*乙*"},
		{"ranges and stars are text", "1~8周,9~16周 甲* 乙*丙*", "text 1~8周,9~16周 甲* 乙*丙*"},
		{"brackets are text", "甲<A101>[1-8周](单) [乙](https://example.com)\n\n[周一]: 丙\n\n    丁\n\n<B202>", "text 甲<A101>[1-8周](单) 乙|text [周一]: 丙|text 丁|text <B202>"},
		{"words in angle brackets", "甲<Data Structures>乙<time>丙</time><Br><Font>丁</Font><Math>\n\n<Media Studies>", "text 甲<Data Structures>乙¦丙⏎丁¦<Math>|text <Media Studies>"},
		{"table", "题\n| a | b |\n|:-|-:|\n| c<br>1<br/><br>2 | d\\|e |\n| - | - |\n尾", "text 题|table 3x2|0,0 a|0,1 b|1,0 c⏎1¶2|1,1 d|e|2,0 -|2,1 -|text 尾"},
		{"ragged", "a | b\n--|--|--\n|c|\nd | e | f", "table 3x3|0,0 a|0,1 b|1,0 c|2,0 d|2,1 e|2,2 f"},
		{"no delimiter row", "|a|b|\n|c|d|", small},
		{"blank lines between rows", "|a|b|\n\n|--|--|\n\n|c|d|", small},
		{"two tables", "|a|b|\n|--|--|\n|c|d|\n\n|a|b|\n|--|--|\n|c|d|", small + "|" + small},
		{"HTML table", "# 题\n<table>\n<tr><td>a<td>b\n\n    <tr><td>c<td>d\n</table>\n尾", "heading1 题|" + small + "|text 尾"},
		{"fenced Markdown", "```markdown\n|a|b|\n|-|-|\n|c|d|\n```\n# 尾", small + "|heading1 尾"},
		{"fenced Markdown twice", strings.Repeat("```\n|a|b|\n|c|d|\n```\n", 2), small + "|" + small},
		{"fence in fenced Markdown", "````\n|a|b|\n|c|d|\n```\n甲\n```\n````", small + "|text 甲"},
		{"text on a fence", "```单周\n甲\n``` 注：乙\n```text\n丙\n```", "text 单周|text 甲|text 注：乙|text 丙"},
		{"text on the fence of a table", "```单周\n|a|b|\n|c|d|\n```注：乙", "text 单周|" + small + "|text 注：乙"},
		{"fenced drawing", "```\n+--+--+\n|a |b |\n+--+--+\n|c |d |\n+--+--+\n```", small},
		{"picture in a cell", "|a|b|\n|-|-|\n|c|![课表](a.png)|", "table 2x2|0,0 a|0,1 b|1,0 c|omitted 1 page 0 a.png"},
		{"picture as a tag", "甲<img src=a.png>", "text 甲|omitted 1 page 0"},
		{"picture", "甲\n\n![课表](a.png)", "text 甲|omitted 1 page 0 a.png"},
	} {
		doc, err := Read(c.source)
		if err != nil {
			t.Fatal(err)
		}
		if got := strings.NewReplacer("\n  ", "|", "\n", "|").Replace(strings.TrimSpace(document.Dump(doc))); got != c.want {
			t.Errorf("%s:\ngot  %s\nwant %s", c.name, got, c.want)
		}
	}
}

func TestLineNumbers(t *testing.T) {
	doc, err := Read("# 题\n\n|a|b|\n|-|-|\n|c|d|\n\n甲\n\n- 乙")
	if err != nil {
		t.Fatal(err)
	}
	blocks := doc.Sections[0].Blocks
	got := [...]int{blocks[0].Paragraph.Pos.Line, blocks[1].Table.Cells[2].Pos.Line, blocks[2].Paragraph.Pos.Line, blocks[3].Paragraph.Pos.Line}
	if want := [...]int{1, 5, 7, 9}; got != want {
		t.Errorf("got lines %v, want %v", got, want)
	}
}

func TestFencesWithinFencesCostLittle(t *testing.T) {
	var source string
	for length := 200; length > 2; length-- {
		source += strings.Repeat("`", length) + "\n"
	}
	source += "|a|b|\n|c|d|\n" + strings.Repeat("甲", 100_000)
	var doc *document.Document
	var err error
	used := testenv.Allocated(func() { doc, err = Read(source) })
	if err != nil || !strings.Contains(document.Dump(doc), "1,1 d") {
		t.Fatalf("the table is lost: %v", err)
	}
	if used > 40*uint64(len(source)) {
		t.Errorf("allocated %d bytes for %d", used, len(source))
	}
}
