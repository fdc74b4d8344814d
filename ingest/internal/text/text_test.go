package text

import (
	"strings"
	"testing"

	"kebiao/ingest/internal/document"
)

func TestRead(t *testing.T) {
	for _, c := range []struct{ name, text, want string }{
		{"lines stay intact", " 高数  周一\t1-2节\n\n英语 周二", "text  高数  周一\t1-2节|text 英语 周二"},
		{"list", "高数 周一 第一节 林岚\n英语 周二 第二节 季祺\n体育 周三 第一节 王五", "text 高数 周一 第一节 林岚|text 英语 周二 第二节 季祺|text 体育 周三 第一节 王五"},
		{"drawn, a row a line", "题\n+--+--+\n|节|一|\n+--+--+\n|1|C++|\n|2|乙|\n+--+--+", "text 题|table 3x2|0,0 节|0,1 一|1,0 1|1,1 C++|2,0 2|2,1 乙"},
		{"drawn, with spans", `
┌────┬────┬────┐
│ 节 │ 一 │ 二 │
├────┼────┼────┤
│ 1  │ 甲 │ 乙 │
│    │ A1 │    │
├────┤    ├────┤
│ 2  │    │ 丙 │
├────┴────┼────┤
│ 午休    │ 丁 │
└─────────┴────┘`, "table 4x3|0,0 节|0,1 一|0,2 二|1,0 1|1,1+2x1 甲⏎A1|1,2 乙|2,0 2|2,2 丙|3,0+1x2 午休|3,2 丁"},
		{"aligned, with holes", "      周一      周二  周三\n1     高等数学        体育\n2               英语\n备注：无", "table 3x4|0,1 周一|0,2 周二|0,3 周三|1,0 1|1,1 高等数学|1,3 体育|2,0 2|2,2 英语|text 备注：无"},
		{"counted", "课表\n节次 周一 周二\n----\n1 甲 乙\n下午\n2 丙 丁\n完", "text 课表|table 4x3|0,0 节次|0,1 周一|0,2 周二|1,0 1|1,1 甲|1,2 乙|2,0 下午|3,0 2|3,1 丙|3,2 丁|text 完"},
		{"counted, no corner", "周一 周二 周三\n1 甲 乙 丙\n2 丁 戊 己", "table 3x4|0,1 周一|0,2 周二|0,3 周三|1,0 1|1,1 甲|1,2 乙|1,3 丙|2,0 2|2,1 丁|2,2 戊|2,3 己"},
		{"a row with a hole that cannot be placed", "节次 周一 周二\n1 甲 乙\n2 丙 丁\n3 戊", "text 节次 周一 周二|text 1 甲 乙|text 2 丙 丁|text 3 戊"},
		{"tabs among prose", "你好\n\n节次\t周一\n1\t甲\n再见", "text 你好|table 2x2|0,0 节次|0,1 周一|1,0 1|1,1 甲|text 再见"},
	} {
		doc, err := Read(c.text)
		if err != nil {
			t.Fatal(err)
		}
		if got := strings.NewReplacer("\n  ", "|", "\n", "|").Replace(strings.TrimSpace(document.Dump(doc))); got != c.want {
			t.Errorf("%s:\ngot  %s\nwant %s", c.name, got, c.want)
		}
	}
}

func TestParagraphsKnowTheirPlace(t *testing.T) {
	blocks := Blocks("甲\n乙\n \n丙", 10)
	for i, want := range []struct {
		line int
		gap  bool
	}{{10, false}, {11, false}, {13, true}} {
		if p := blocks[i].Paragraph; p.Pos.Line != want.line || (p.Lines[0].Break == document.Gap) != want.gap {
			t.Errorf("paragraph %d: %+v", i, p)
		}
	}
}
