package html

import (
	"fmt"
	"strings"
	"testing"
)

// boxes writes a box with the attributes given, and a box in it for each item.
func boxes(attrs, items string) string {
	return "<div " + attrs + "><div>" + strings.ReplaceAll(items, ",", "</div><div>") + "</div></div>"
}

func styled(text, style string, values ...any) string {
	return `<div style="` + fmt.Sprintf(style, values...) + `">` + text + `</div>`
}

func TestBoxGrids(t *testing.T) {
	const head = "0,0 节|0,1 一|0,2 二|0,3 三|0,4 四|"
	strip := boxes("", "节,一,二,三,四")
	at := func(text string, col, row, rows int) string {
		return styled(text, "position:absolute;left:%dpx;top:%dpx;width:96px;height:%dpx", col*100+len(text)%3, row*50+len(text)%2, rows*50-4)
	}
	card := func(text string, row, rows int) string {
		return styled(text, "top:%dpx;height:%dpx", row*50+2, rows*50-4)
	}
	axis := "<div>" + styled("1", "height:50px") + styled("2", "height:50px") + styled("3", "height:50px") + "</div>"
	check(t, []example{
		{"ARIA", `<div role=grid><div role=row><i role=columnheader>a</i><i role=columnheader aria-colspan=2>b</i></div>` +
			`<div><div role=row><i role=gridcell>c</i><i role=gridcell aria-colindex=3>d</i></div></div></div>`, "table 2x3|0,0 a|0,1+1x2 b|1,0 c|1,2 d"},
		{"rows", "<div>" + boxes("", "节,一,二") + boxes("", "1,,甲") + boxes("", "2,乙,") + "<p hidden>注</p></div>",
			"text {注}|table 3x3|0,0 节|0,1 一|0,2 二|1,0 1|1,2 甲|2,0 2|2,1 乙"},
		{"rows with a banner", "<div>" + strip + boxes("", "1,,甲,,") + "<div>午休</div>" + boxes("", "2,乙,,,") + "</div>",
			"table 4x5|" + head + "1,0 1|1,2 甲|2,0+1x5 午休|3,0 2|3,1 乙"},
		{"header above rows", strip + "<div>" + boxes("", "1,,甲,,") + boxes("", "2,乙,,,") + "</div>", "table 3x5|" + head + "1,0 1|1,2 甲|2,0 2|2,1 乙"},
		{"header above columns", "<div>" + strip + "<div>" + boxes("", "1,2,3") + boxes("", ",甲,") + boxes("", ",,") + boxes("", "乙,,") + boxes("", ",,") + "</div></div>",
			"table 4x5|" + head + "1,0 1|1,3 乙|2,0 2|2,1 甲|3,0 3"},
		{"square body is not guessed", strip + "<div>" + boxes("class=day", "1,2,3,4,5") + boxes("class=day", ",,甲,,") + strings.Repeat(boxes("class=day", ",,,,"), 3) + "</div>",
			"table 6x5|" + head + "1,0 1|2,0 2|3,0 3|3,1 甲|4,0 4|5,0 5"},
		{"uneven columns", strip + "<div>" + boxes("class=col", "1,2") + boxes("class=col", "甲") + strings.Repeat("<div class=col></div>", 3) + "</div>",
			"table 2x5|" + head + "1,0 1⏎2|1,1 甲"},
		{"CSS grid", `<div style="display:grid;grid-template-columns:60px repeat(4, minmax(0, 1fr))"><i>节</i><i>一</i><i>二</i><i>三</i><i>四</i>` +
			styled("1", "grid-column:1") + styled("2", "grid-column:1") + styled("甲", "grid-area:2 / 3 / span 2") + styled("乙", "grid-row:3;grid-column:4/-1") + `</div>`,
			"table 3x5|" + head + "1,0 1|1,2+2x1 甲|2,0 2|2,3+1x2 乙"},
		{"coordinates", "<div>" + at("一", 1, 0, 1) + at("二", 2, 0, 1) + at("1", 0, 1, 1) + at("2", 0, 2, 1) + at("甲A", 2, 1, 2) + at("乙", 2, 2, 1) + "</div>",
			"table 3x3|0,1 一|0,2 二|1,0 1|1,2 甲A|2,0 2|2,2 甲A¶乙"},
		{"coordinates without labels", "<div>" + at("甲", 0, 0, 1) + at("乙", 2, 1, 1) + at("丙", 4, 2, 1) + "</div>", "text 甲|text 乙|text 丙"},
		{"cards in day columns", strip + "<div>" + axis + "<div></div><div>" + card("甲", 1, 2) + "</div><div></div><div>" + card("乙", 0, 1) + "</div></div>",
			"table 4x5|" + head + "1,0 1|1,4 乙|2,0 2|2,2+2x1 甲|3,0 3"},
		{"list of cards", "<div>" + boxes("", "甲,周一,A1") + boxes("", "乙,周二,A2") + boxes("", "丙,周三,A3") + "</div>",
			"text 甲|text 周一|text A1|text 乙|text 周二|text A2|text 丙|text 周三|text A3"},
	})
}
