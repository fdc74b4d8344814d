package export_test

import (
	"strings"
	"testing"

	"kebiao/export"
	"kebiao/schedule"
	"kebiao/templates"
)

func withTemplate(source string) export.Options {
	opts := options()
	opts.Template = []byte(source)
	return opts
}

func TestBuiltInTemplatesServeAsUsersOwn(t *testing.T) {
	for format, source := range map[string]string{"md": templates.Markdown(), "html": templates.HTML()} {
		if s := sample(t, "student"); render(t, s, format, withTemplate("\ufeff"+source)) != render(t, s, format, options()) {
			t.Errorf("%s differs", format)
		}
	}
}

// These are the names that docs/templates.md promises.
func TestTemplateFields(t *testing.T) {
	const common = `{{.Title}};{{join .Facts ","}};{{.EstimatedTimes}};{{index .Notes 0}};{{len .Doubts}};{{(index .Statistics 0).Label}}{{(index .Statistics 0).Value}};
{{with index .Sections 0}}{{.Title}}{{index .Head 0}}{{index .Rows 0 0}}{{end}};{{(index .Extras 0).Title}};{{len .Bells}};{{index .Loads.Head 0}};
{{with index .Lessons 2}}{{.Name}},{{.Code}},{{.Day}},{{.Periods}},{{.Time}},{{.Weeks}},{{.Dates}},{{.Teacher}},{{.Assistant}},{{.Campus}},{{.Location}},
{{- .Classes}},{{.Type}},{{.Assessment}},{{.Credits}},{{.Size}},{{.Note}},{{.Doubt}}{{end}};
{{with index .Grid.Rows 4}}{{.Label}},{{.Time}},{{.Estimated}},{{.AfterPause}}{{end}};
{{with index .Grid.Days 0}}{{.Day}}{{with index .Blocks 1}},{{number .Row}}-{{add .Row .RowSpan}}{{range .Lessons}},{{.Name}},{{.When}},{{.Weeks}},{{.Location}},
{{- .Teacher}},{{.Classes}},{{.Doubtful}},{{.Colour.Fill.Hex}},{{.Colour.Ink.Hex}}{{end}}{{end}}{{end}}`
	for _, format := range []string{"md", "html"} {
		expect(t, render(t, sample(t, "student"), format, withTemplate(common)),
			"林岚 2026年秋季学期课程表;年级：2025级,专业：测绘工程,班级：3班;true;实验课请穿实验服。;2;课程总数7 门", "周一时间1-2节;每周内容;2;周次;",
			"高等数学A(1),,周二,1-2节,08:00-09:40,1-16周,,张明、李华,,南校区,教学楼A-301,测绘3班、测绘4班,必修,考试,5,,,;",
			"第5节,14:30-15:15,false,true;", "周一,3-6,C", "程序设计,,1-8周,机房2,周岩,,false,FBE4D0,5D3614")
	}
}

func TestTemplatesKeepText(t *testing.T) {
	s := withText(t, "<b>a|b")
	expect(t, render(t, s, "md", withTemplate(`{{range .Lessons}}|{{cell .Name}}|{{inline .Name}}{{end}}`)), `|&lt;b>a\|b|&lt;b>a|b`)
	expect(t, render(t, s, "html", withTemplate(`{{range .Lessons}}<p>{{.Name}}<script>f({{.Name}})</script>{{end}}`)), `<p>&lt;b&gt;a|b<script>f("\u003cb\u003ea|b")`)
}

func TestTemplateErrorsNameTheLine(t *testing.T) {
	s := sample(t, "student")
	if err := s.Settle(); err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct{ formats, source, want string }{
		{"md html", "一\n{{.Titel}}\n三", "line 2 of the template: there is no field .Titel here (the line reads: {{.Titel}})"},
		{"md html", "{{range .Lessons}}\r\n\r\n{{.Title}}{{end}}\r\n", "line 3 of the template: there is no field .Title here"},
		{"md html", "{{range .Lessons}}{{.meeting}}{{end}}", "line 1 of the template: there is no field .meeting here"},
		{"md html", "\n{{Title}}", "line 2 of the template: there is no function Title"},
		{"md html", "{{if .Title}}\n二\n", "line 2 of the template: an if, range, with or define still lacks its {{end}}"},
		{"md html", "一\n{{.Title\n\n\n", "line 2 of the template: {{ is not closed"},
		{"md html", "\n\n{{end}}\n四", "line 3 of the template: unexpected {{end}}"},
		{"md html", "\n{{index .Lessons 99}}\n三", "line 2 of the template: error calling index"},
		{"md html", "{{define \"a\"}}\n{{.No}}{{end}}\n{{template \"a\" .}}", "line 2 of the template: there is no field .No here"},
		{"md html", "\n{{template \"none\"}}\n三", "line 2 of the template"},
		{"html", "<p>\n<a href=\"{{.Title}}", "line 2 of the template: the page ends inside a tag"},
		{"html", "\n{{if .Title}}<a {{end}}>\n三", "line 2 of the template: {{if}} branches end in different contexts"},
		{"md html", "\xbf\xce\xb1\xed", "not UTF-8"},
		{"md html", "\xff\xfea\x00", "not UTF-8"},
		{"md html", "", "the template is empty"},
	} {
		for name := range strings.FieldsSeq(c.formats) {
			expectTemplateError(t, s, name, c.source, c.want)
		}
	}
}

func expectTemplateError(t *testing.T, s *schedule.Schedule, name, source, want string) {
	t.Helper()
	format, _ := export.Lookup(name)
	var out strings.Builder
	if err := format.Write(&out, s, withTemplate(source)); err == nil || !strings.Contains(err.Error(), want) || out.Len() > 0 {
		t.Errorf("%s, %q: wrote %d bytes, with error %v; want %s", name, source, out.Len(), err, want)
	}
}
