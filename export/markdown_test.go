package export_test

import (
	"html"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	renderer "github.com/yuin/goldmark/renderer/html"

	"kebiao/schedule"
)

// toHTML lets raw HTML through, as the least careful viewer would.
func toHTML(t *testing.T, markdown string) string {
	t.Helper()
	var b strings.Builder
	converter := goldmark.New(goldmark.WithExtensions(extension.Table, extension.Strikethrough, extension.TaskList, extension.Footnote),
		goldmark.WithRendererOptions(renderer.WithUnsafe()))
	if err := converter.Convert([]byte(markdown), &b); err != nil {
		t.Fatal(err)
	}
	return b.String()
}

func withText(t *testing.T, text string) *schedule.Schedule {
	s := parse(t, `"courses":[{"name":"甲","day":"周一","period":"1节","weeks":"1周"}]`)
	s.Meta.Owner, s.Meta.Major, s.Meta.SourceFile, s.Meta.Notes, s.Meetings[0].Name = text, text, text, []string{text}, text
	s.Bells.Switches = []schedule.BellSwitch{{Name: text, Periods: []schedule.Period{{Number: 1, Span: schedule.Span{Start: 480, End: 520}}}}}
	s.Review = []schedule.ReviewItem{{Kind: schedule.Doubt, Message: text, Source: schedule.Source{Text: text}}}
	return s
}

func TestTextStaysText(t *testing.T) {
	texts := []string{"a|b", `a\|b`, `a\`, "<script>alert(1)</script>", "*a* **b** _c_ __d__", "一\n二", "`a`", "[a](b)", "![a](b)", "[a]: b",
		"&amp; &#35;", "# a", "a #", "> a", "- a", "+ a", "1. a", "2) a", "---", "- - -", "[x] a", "~~a~~", "1~2,3~4", "<1@a.cn>", "<!-- a -->", "```", "[^1]: a"}
	pieces := strings.Split("a 课 1 . ) ( [ ] < > / ! # - + = * _ ` ~ | \\ & ; : @ x $ \n", " ")
	pieces = append(pieces, " ", " ")
	random := rand.New(rand.NewPCG(1, 2))
	for range 1000 {
		text := ""
		for range 1 + random.IntN(7) {
			text += pieces[random.IntN(len(pieces))]
		}
		if text == strings.TrimSpace(text) {
			texts = append(texts, text)
		}
	}
	for _, text := range texts {
		s := withText(t, text)
		shown := strings.ReplaceAll(html.EscapeString(text), "\n", "<br>")
		expect(t, toHTML(t, render(t, s, "md", options())), "<h1>"+shown+" 课程表</h1>", "专业："+shown+" | ", "<h3>"+shown+"</h3>",
			"<td>"+shown+"</td>", "<ul>\n<li>"+shown+"</li>", "<ol>\n<li>"+shown+"</li>")
		expect(t, toHTML(t, render(t, s, "report.md", options())), "源文件</strong>："+shown+"</li>", "<li>"+shown+"\n<ul>\n<li>原文："+shown+"</li>")
		if t.Failed() {
			t.Fatalf("with %q", text)
		}
	}
}

func TestOrdinaryTextIsNotEscaped(t *testing.T) {
	for _, text := range []string{"C++", "C#", "高等数学A(1)", "[1-16周]", "A_101", "1~8周", "R&D", "1.5学分", "-1层", "<红楼梦>导读", "3#楼", `甲\乙`, "#3楼", "50%!"} {
		expect(t, render(t, withText(t, text), "md", options()), "| "+text+" |", "- "+text+"\n")
	}
}

func TestWhatIsMarkedToConfirm(t *testing.T) {
	s := parse(t, `"courses":[
		{"name":"甲","day":"周一","period":"1节","location":"101","teacher":"张明","weeks":"1周"},
		{"id":"m","name":"乙","day":"周一","period":"2节","location":"102","weeks":"1周"},
		{"name":"丙","day":"周一","period":"3节","location":"103","weeks":"1周"},
		{"name":"丁","day":"周一","period":"4节"}]`)
	expect(t, render(t, s, "md", options()), "| 时间 | 课程 | 教师 | 地点 | 周次 |\n", "| 乙 | — | 102 | 1周 |", "| 丁 | — | 待确认 | 每周（待确认） |", "!类型")

	for code, row := range map[string]string{"unread-teacher": "| 待确认 | 102 |", "odd-room": "| — | 102（待确认） |", "clash": "| — | 102 |"} {
		s.Review = []schedule.ReviewItem{{Kind: schedule.Doubt, Code: code + "-x", Meeting: "m", Message: "看不清"}}
		expect(t, render(t, s, "md", options()), "| 乙 "+row+" 1周 | 见待确认第1项 |", "1. 看不清")
	}
}

func TestCampusIsNamedOnceIfAllShareIt(t *testing.T) {
	s := parse(t, `"courses":[{"name":"甲","day":"周一","period":"1节","campus":"南校区","location":"101"},
		{"name":"乙","day":"周一","period":"2节","campus":"南校区"}]`)
	expect(t, render(t, s, "md", options()), "> 校区：南校区", "| 甲 | 101 |", "| 乙 | — |")
	s.Meetings[1].Campus = "北校区"
	expect(t, render(t, s, "md", options()), "!校区：", "| 甲 | 南校区 | 101 |", "| 乙 | 北校区 | — |")
}

func TestClassesAreShownToTeachersAndOnRooms(t *testing.T) {
	const courses = `,"courses":[{"name":"甲","day":"周一","period":"1节","teacher":"季祺","classes":["高一1班"],"location":"实验室"}]`
	expect(t, render(t, parse(t, `"meta":{"owner":"林岚"}`+courses), "md", options()), "!高一1班")
	expect(t, render(t, parse(t, `"meta":{"owner":"实验室"}`+courses), "md", options()), "| 甲 | 高一1班 | 季祺 |")
	expect(t, render(t, parse(t, `"meta":{"owner":"季祺","teaching":true}`+courses), "md", options()), "| 甲 | 高一1班 | 实验室 |")
}

func TestDaysFollowTheWeeksOrder(t *testing.T) {
	s := parse(t, `"courses":[{"name":"甲","day":"周日","period":"1节"},{"name":"乙","day":"周一","period":"1节"}]`)
	for _, s.Term.SundayFirst = range []bool{false, true} {
		if md := render(t, s, "md", options()); (strings.Index(md, "## 周日") < strings.Index(md, "## 周一")) != s.Term.SundayFirst {
			t.Errorf("sunday first %t:\n%s", s.Term.SundayFirst, md)
		}
	}
}

func TestUndatedMarkdownShowsNoEstimatedStart(t *testing.T) {
	s := sample(t, "student")
	before := render(t, s, "md", options())
	s.Term.Start -= 7
	if render(t, s, "md", options()) != before {
		t.Error("the Markdown depends on an estimated start")
	}
}

func TestStatistics(t *testing.T) {
	course := func(name, day, period, weeks string) string {
		return `{"name":"` + name + `","day":"` + day + `","period":"` + period + `","weeks":"` + weeks + `"}`
	}
	for _, c := range []struct{ courses, want []string }{
		{[]string{course("甲", "周一", "1-2节", "单周"), course("乙", "周一", "1-2节", "双周")}, []string{"每周 2 节，共 90 分钟（估计）", "!平均周课时", "0.9%"}},
		{[]string{course("甲", "周一", "1-2节", "1-8周"), course("甲", "周一", "1-2节", "9-16周")}, []string{"课程总数**：1 门", "每周 2 节"}},
		{[]string{course("甲", "周一", "1-2节", ""), course("乙", "周一", "2-3节", "")}, []string{"每周 3 节，共 135 分钟"}},
		{[]string{course("甲", "周一", "1-2节", "5-6周")}, []string{"第5-6周 2 节"}},
		{[]string{course("甲", "周一", "1-2节", ""), course("乙", "周二", "1-3节", "双周")},
			[]string{"最多时（如第2周）有 5 节", "3.5 节（按有课的 18 周平均，学期长度为估计）", "2.5 节（第2周，按有课的 2 天平均）", "| 单周 | 2 节 |"}},
		{[]string{course("甲", "周一", "1-2节", "1-4周"), course("乙", "周二", "1-4节", "4,9周")},
			[]string{"最多时（如第4周）有 6 节", "3.2 节（按有课的 5 周平均）", "| 第1-3周 | 2 节 |", "| 第9周 | 4 节 |"}},
	} {
		expect(t, render(t, parse(t, `"courses":[`+strings.Join(c.courses, ",")+`]`), "md", options()), c.want...)
	}
}
