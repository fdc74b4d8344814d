package html

import (
	"errors"
	"io/fs"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"kebiao/ingest/internal/document"
)

type example struct{ name, source, want string }

// check compares dumps, with | in place of their line ends and indents.
func check(t *testing.T, examples []example) {
	t.Helper()
	for _, e := range examples {
		t.Run(e.name, func(t *testing.T) {
			doc, err := Read(e.source, nil)
			if err != nil {
				t.Fatal(err)
			}
			if got := dump(doc); got != e.want {
				t.Errorf("got  %s\nwant %s", got, e.want)
			}
		})
	}
}

func dump(doc *document.Document) string {
	return strings.NewReplacer("\n  ", "|", "\n", "|").Replace(strings.TrimSpace(document.Dump(doc)))
}

// rows writes table rows from text such as "a,b;c,d".
func rows(text string) string {
	return "<tr><td>" + strings.NewReplacer(",", "<td>", ";", "<tr><td>").Replace(text)
}

func table(text string) string { return "<table>" + rows(text) + "</table>" }

func TestCellContent(t *testing.T) {
	examples := []example{
		{"breaks", `甲<br>乙<br><br>丙<hr>丁<p>&nbsp;</p>戊`, "甲⏎乙¶丙¶丁¶戊"},
		{"white space", " 甲 \n 乙&nbsp;&nbsp;丙 ", "甲 乙  丙"},
		{"a run for each element", `<span>甲</span><span>乙</span> <b>丙</b><del>丁</del>`, "甲¦乙 ¦*丙*¦~丁~"},
		{"word chopped by Word", `<span style="font-family:宋体">高等</span><span lang=EN-US>A</span><o:p></o:p>班`, "高等A班"},
		{"cards", `<div><p>甲</p><p>1</p></div><div><p>乙</p><p>2</p></div>`, "甲⏎1¶乙⏎2"},
		{"title and details", `<div class=t>甲</div><div class=d><p>1</p><p>2</p></div>`, "甲⏎1⏎2"},
		{"cards as links", `<a>甲<br>1</a><a>乙<br>2</a>`, "甲⏎1¶乙⏎2"},
		{"short card after a tall one", `<div class=c>甲<br>1</div><div class=c>乙</div>`, "甲⏎1¶乙"},
		{"labels", `<font title="老师"><i>林岚</i></font><span data-label="教室：">A1</span>`, "‹老师›林岚¦‹教室›A1"},
		{"icon", `<p><i title="教室" class=icon>&#xe601;</i> A1</p><p>乙</p>`, "‹教室›A1⏎乙"},
		{"empty labelled field", `<font title="老师"></font><br>乙`, "乙"},
		{"title repeats the text", `<span title="线性代数">线性代数</span>`, "线性代数"},
		{"title completes the text", `<span title="线性代数">线性…</span>乙`, "线性…¦乙⏎{线性代数}"},
		{"tooltip", `<p title="学分：2<br/>地点：A1">甲</p>`, "甲⏎{学分：2}⏎{地点：A1}"},
		{"tooltip box", `<div>线代<br>A1</div><div class=x-tooltip>线代<br>2学分</div>`, "线代⏎A1¶{线代}⏎{2学分}"},
		{"cards that have tooltips", `<div class=el-tooltip>线代<br>A1</div><div class=el-tooltip>线代<br>A2</div>`, "线代⏎A1¶线代⏎A2"},
		{"hidden", `甲 <span hidden>乙</span> 丙<i style="visibility:hidden">丁</i>`, "甲 ¦{乙}¦ 丙¦{丁}"},
		{"hidden copy makes no gap", `<div style="display:none">甲<br>1<br></div><div>甲<br>2</div>`, "{甲}⏎{1}⏎甲⏎2"},
		{"gap outlives a hidden line", `甲<hr><p hidden>乙</p><p hidden>丙</p>丁`, "甲¶{乙}⏎{丙}¶丁"},
		{"controls", `<select><option>一<option selected>二</select><input value=三><input type=hidden value=四><script>五</script>`, "二 ¦三"},
		{"list with no choice", `甲<select><option>一<option>二</select>`, "甲"},
		{"kept breaks", "<div style='white-space:pre-line'>甲\n  乙\n\n丙</div>", "甲⏎乙¶丙"},
		{"nested tables", table("甲,1;林岚,A1") + table("乙,2"), "甲 ¦1⏎林岚 ¦A1¶乙 ¦2"},
	}
	for i, e := range examples {
		examples[i].source = "<table><tr><td>x<td>y<tr><td><td>" + e.source + "</table>"
		examples[i].want = "table 2x2|0,0 x|0,1 y|1,1 " + e.want
	}
	check(t, examples)
}

func TestTables(t *testing.T) {
	week := table("节,一,二;1,甲,乙;2,丙,丁")
	const weekDump = "table 3x3|0,0 节|0,1 一|0,2 二|1,0 1|1,1 甲|1,2 乙|2,0 2|2,1 丙|2,2 丁"
	check(t, []example{
		{"spans", `<table><caption>题</caption><tr><td rowspan=2>a<td colspan="2;">b<tr><td colspan=x>c<td rowspan=99>d</table>`,
			"text 题|table 2x3|0,0+2x1 a|0,1+1x2 b|1,1 c|1,2 d"},
		{"a group for each row", `<table><tbody><tr><td rowspan=2>a<td>b<tbody><tr><td>c</table>`, "table 2x2|0,0+2x1 a|0,1 b|1,1 c"},
		{"rowspan 0", `<table><tr><td rowspan=0>a<td>b<tr><td>c<tr><td>d</table>`, "table 3x2|0,0+3x1 a|0,1 b|1,1 c|2,1 d"},
		{"spans never overlap", `<table><tr><td>a<td rowspan=2>b<tr><td colspan=2>c<td>d</table>`, "table 2x3|0,0 a|0,1+2x1 b|1,0 c|1,2 d"},
		{"overlong title", `<table><tr><td colspan=99999>t<tr><td>a<td>b</table>`, "table 2x2|0,0+1x2 t|1,0 a|1,1 b"},
		{"undisplayed cell", `<table><tr><td rowspan=2>a<td>b<tr><td style="display:none">a<td>c</table>`, "table 2x2|0,0+2x1 a|0,1 b|1,1 c"},
		{"foot before body", `<table><tfoot><tr><td>z<td>z<tbody><tr><td>a<td>b</table>`, "table 2x2|0,0 a|0,1 b|1,0 z|1,1 z"},
		{"bare rows", `<tr><td>a</td><td>b</td></tr>`, "table 1x2|0,0 a|0,1 b"},
		{"self-closed script", `<script src="a.js"/>` + week, weekDump},
		{"layout is unwrapped", "<table><tr><td colspan=2>头<tr><td>菜单<td>上" + week + "下<tr><td>甲<td>乙</table>",
			"text 头|text 菜单|text 上|" + weekDump + "|text 下|table 1x2|0,0 甲|0,1 乙"},
		{"expanded row", "<table>" + rows("a,b,c,d;e,,,") + "<tr><td colspan=4>" + week + rows("f,,,") + "</table>",
			"table 4x4|0,0 a|0,1 b|0,2 c|0,3 d|1,0 e|3,0 f|" + weekDump},
		{"hidden table", `<div hidden>` + table("a,b") + `</div>`, "table 1x2|0,0 {a}|0,1 {b}"},
		{"header apart", `<div><table><thead><tr><td>a<td>b<td class=gutter></table></div><div>` + table("1,2;3,4") + `</div>`,
			"table 3x2|0,0 a|0,1 b|1,0 1|1,1 2|2,0 3|2,1 4"},
		{"separate tables", week + week, weekDump + "|" + weekDump},
		{"pinned copy", `<style>td.off>*{visibility:hidden}</style><table><tr><td class=off><p>a<td>b<tr><td class=off><p>c<td>d</table>` +
			`<div class=x__fixed>` + table("a;c") + `</div>`, "table 2x2|0,0 a|0,1 b|1,0 c|1,1 d"},
		{"pinned table that is no copy", table("a,b;c,d") + `<div class=fixed>` + table("a;e") + `</div>`,
			"table 2x2|0,0 a|0,1 b|1,0 c|1,1 d|table 2x1|0,0 a|1,0 e"},
		{"Excel overflow", `<meta name=ProgId content=Excel.Sheet><table><tr><td colspan=2 style='mso-ignore:colspan'>高<font class=f>等</font>` +
			`<span style='display:none'>数学</span><td>b<tr style='display:none'><td><td><td></table>`, "table 1x3|0,0 高等数学|0,2 b"},
		{"cut off", `<table><tr><td>a<td>b<tr><td>高等`, "table 2x2|0,0 a|0,1 b|1,0 高等|omitted 3 page 0"},
		{"merely unclosed", `<table><tr><td>a<td>b</body>`, "table 1x2|0,0 a|0,1 b"},
	})
}

func TestStyleSheets(t *testing.T) {
	check(t, []example{
		{"class and id", `<style><!-- .a,#b{display:none} /* p{display:none} */ --></style><p class="x a">甲<p id=b>乙<p>丙`, "text {甲}|text {乙}|text 丙"},
		{"stronger rule", `<style>.t>.on{display:block}.t>.p{display:none}.t .p.on{display:block}</style><div class=t><p class="p on">甲<p class=p>乙`, "text 甲|text {乙}"},
		{"inline wins", `<style>.a{display:none}.b{display:none!important}</style><p class=a style="display:block">甲<p class=b style="display:block">乙`, "text 甲|text {乙}"},
		{"other media", `<style>@media print{p{display:none}}@media (max-width:9px){p{display:none}}p:hover{display:none}p[data-v-1]{font-weight:700}</style><p>甲`, "text *甲*"},
		{"commas inside a selector", `<style>.x:not(.y, p, .z),[title="a,p,b"],.a{display:none}</style><p>甲<p class=a>乙`, "text 甲|text {乙}"},
		{"nested rules", `<style>p{.tip{color:red;display:none;} font-weight:700;&:hover{top:0;display:none;}}</style><p>甲`, "text *甲*"},
		{"headings", `<h2 style="font-weight:normal">甲</h2>乙`, "heading2 甲|text 乙"},
	})
}

func TestSizeAndTitle(t *testing.T) {
	doc, err := Read(`<title> 我的 课表 </title><p style="font-size:16px">甲<i style="font-size:50%">乙</i><font size=5>丙</font>`, nil)
	if err != nil {
		t.Fatal(err)
	}
	runs := doc.Sections[0].Blocks[0].Paragraph.Lines[0].Runs
	if doc.Title != "我的 课表" || runs[0].Size != 12 || runs[1].Size != 6 || runs[2].Size != 18 {
		t.Errorf("title %q, runs %+v", doc.Title, runs)
	}
}

func TestLinkedFiles(t *testing.T) {
	file := func(text string) *fstest.MapFile { return &fstest.MapFile{Data: []byte(text)} }
	folder := fstest.MapFS{
		"课 表_files/a.html":     file(`<link rel=stylesheet href=s.css><p class=h>甲</p><iframe src="b.html"></iframe>`),
		"课 表_files/b.html":     file("\xD6\xDC\xD2\xBB<iframe src=a.html></iframe>"),
		"课 表_files/s.css":      file(`.h{display:none}`),
		"t.files/sheet001.htm": file(table("a,b")),
		"t.files/sheet002.htm": file(`<!--[if gte mso 9]><x:Visible>SheetHidden</x:Visible><![endif]-->` + table("c,d")),
	}
	sheet := func(name, ref string) string {
		return `<x:Name>` + name + `</x:Name> <x:WorksheetSource HRef="t.files/` + ref + `"/>`
	}
	workbook := `<html><!--[if gte mso 9]>` + sheet("一班", "sheet001.htm") + sheet("二班", "sheet002.htm") +
		`<![endif]--><frameset><frame src="t.files/sheet001.htm"><frame src="t.files/tabstrip.htm"></frameset>`
	for _, e := range []example{
		{"frames in a ring", `<iframe src="./%E8%AF%BE%20%E8%A1%A8_files/a.html?x=1"></iframe>`, "text {甲}|text 周一"},
		{"srcdoc", `<iframe srcdoc="&lt;p>甲"></iframe><iframe src="about:blank"></iframe>`, "text 甲"},
		{"workbook", workbook, "sheet 一班|table 1x2|0,0 a|0,1 b"},
		{"missing beside content", table("a,b;c,d") + `<iframe src="ad.htm?token=1"></iframe>`, "table 2x2|0,0 a|0,1 b|1,0 c|1,1 d|omitted 3 page 0 ad.htm"},
	} {
		if doc, err := Read(e.source, folder); err != nil {
			t.Errorf("%s: %v", e.name, err)
		} else if got := dump(doc); got != e.want {
			t.Errorf("%s:\ngot  %s\nwant %s", e.name, got, e.want)
		}
	}

	if _, err := Read(workbook, nil); !errors.Is(err, document.ErrMissingPart) || !strings.Contains(err.Error(), "t.files/sheet001.htm") {
		t.Errorf("workbook without its folder: %v", err)
	}
	for _, ref := range []string{"../t.files/sheet001.htm", "/t.files/sheet001.htm", "file:t.files/sheet001.htm", "%2e%2e/t.files/sheet001.htm", "t.files"} {
		if _, err := Read(`<iframe src="`+ref+`"></iframe>`, folder); !errors.Is(err, document.ErrMissingPart) {
			t.Errorf("%s: %v", ref, err)
		}
	}
}

func TestUnreadablePages(t *testing.T) {
	for source, want := range map[string]error{
		`<div id=app></div><script>run()</script>`: document.ErrEmpty,
		`<img src=a.png>`:                          document.ErrPicture,
		`<table><tr><td wid`:                       document.ErrDamaged,
		strings.Repeat("<b><i>", 200) + strings.Repeat("<p>x", 20000): document.ErrTooLarge,
		strings.Repeat("<div>", 600):                                  document.ErrTooLarge,
	} {
		if _, err := Read(source, nil); !errors.Is(err, want) {
			t.Errorf("%.30s: got %v, want %v", source, err, want)
		}
	}
}

type countingFolder struct {
	fs.FS
	opened int
}

func (f *countingFolder) Open(name string) (fs.File, error) {
	f.opened++
	return f.FS.Open(name)
}

func TestLinkedBinaryFileIsReadOnce(t *testing.T) {
	folder := &countingFolder{FS: fstest.MapFS{"a.css": {Data: []byte(strings.Repeat("\x01", 1<<20))}}}
	_, err := Read(strings.Repeat("<link rel=stylesheet href=a.css>", 300)+"甲", folder)
	// One opening is for the file's size.
	if err != nil || folder.opened > 2 {
		t.Errorf("got %v after opening the file %d times", err, folder.opened)
	}
}

// BenchmarkWrapperRows reads a layout table in which every other row holds a table.
func BenchmarkWrapperRows(b *testing.B) {
	source := "<table>" + strings.Repeat(rows("a,b")+"<tr><td colspan=2>"+table("c,d"), 30_000) + "</table>"
	for b.Loop() {
		if _, err := Read(source, nil); err != nil {
			b.Fatal(err)
		}
	}
}

// BenchmarkTangledStyles reads styles whose cost is to grow only with their length.
func BenchmarkTangledStyles(b *testing.B) {
	for name, source := range map[string]string{
		"unclosed comments": "<style>" + strings.Repeat("/* <!-- ", 3000) + "</style><p>a",
		"unclosed names":    "<div style='grid-template-columns:" + strings.Repeat("[()", 3000) + "'><i>a</i><i>b</i>",
		"repeated property": "<div style='" + strings.Repeat("top:0;", 30_000) + "'>" + strings.Repeat("<i>a</i>", 30_000),
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if _, err := Read(source, nil); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

func TestOnlyTheStrongestDeclarationIsKept(t *testing.T) {
	got := parseDeclarations("top:1;left:1!important;top:2;left:2;top:3")
	if want := (declarations{{"top", "3", false}, {"left", "1", true}}); !slices.Equal(got, want) {
		t.Errorf("got %v", got)
	}
}

func TestSelfClosedElementSwallowsNothing(t *testing.T) {
	var examples []example
	for _, tag := range []string{"noscript", "noframes", "noembed", "template", "datalist"} {
		examples = append(examples, example{tag, "<p>甲</p><" + tag + "/><p>乙", "text 甲|text 乙"})
	}
	check(t, examples)
}
