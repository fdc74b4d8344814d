package free

import (
	"cmp"
	"fmt"
	"strings"

	"kebiao/internal/markup"
)

func writeMarkdown(t *Table) ([]byte, error) {
	v := t.view()
	parts := []string{"# " + markup.Line(v.Title), markup.Line(v.Facts)}
	if v.Warning != "" {
		parts = append(parts, "> "+markup.Line(v.Warning))
	}
	if len(v.Best.Rows) > 0 {
		parts = append(parts, "## 最佳时段", markup.Table(v.Best.Head, v.Best.Rows))
	}
	// A column for each day would be too wide to read, so each day has a table.
	for _, day := range v.Days {
		head, rows := []string{"节次", "时间", "每周有空", "部分周有空"}, [][]string(nil)
		if t.Weeks.Len() == 1 {
			head = []string{"节次", "时间", "有空的人"}
		}
		for _, c := range day.Cells {
			always := cmp.Or(c.Count, "—")
			if c.Always != nil {
				always = fmt.Sprintf("%s（%d 人）", c.Always, len(c.Always))
			}
			var sometimes []string
			if c.Always == nil && c.Everyone != 0 && c.Everyone != t.Weeks && c.Count != "" {
				always, sometimes = "—", []string{c.Count}
			}
			for _, l := range c.Sometimes {
				sometimes = append(sometimes, l.Weeks+"："+l.Names.String())
			}
			rows = append(rows, []string{c.Label, cmp.Or(c.Time, c.Label), always, cmp.Or(strings.Join(sometimes, "\n"), "—")}[:len(head)])
		}
		parts = append(parts, strings.TrimSpace("## "+day.Name+" "+day.Date), markup.Table(head, rows))
	}
	var notes []string
	for _, note := range v.Notes {
		notes = append(notes, "- "+markup.Line(note))
	}
	if len(notes) > 0 {
		parts = append(parts, "## 说明", strings.Join(notes, "\n"))
	}
	parts = append(parts, "## 名单", markup.Table(v.people().Head, v.people().Rows), "")
	return []byte(strings.Join(parts, "\n\n")), nil
}
