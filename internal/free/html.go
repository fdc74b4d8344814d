package free

import (
	"bytes"
	"embed"
	"html/template"
	"slices"
	"sync"

	"kebiao/internal/markup"
	"kebiao/internal/notation"
)

//go:embed page
var pageFiles embed.FS

var pageTemplate = sync.OnceValue(func() *template.Template {
	return template.Must(template.New("page.html").Funcs(template.FuncMap{
		"add": func(a, b int) int { return a + b },
	}).ParseFS(pageFiles, "page/page.html"))
})

// pageData is what the page's script needs to show a single week. page.js describes it.
type pageData struct {
	Names  []string      `json:"names"`
	Cells  [][]pageGroup `json:"cells"`
	Weeks  []pageWeek    `json:"weeks"`
	Shades int           `json:"shades"`
}

type pageGroup struct {
	Weeks  notation.WeekSet `json:"weeks"`
	People []int            `json:"people"`
	Label  string           `json:"label"`
}

type pageWeek struct {
	Number int      `json:"number"`
	Dates  []string `json:"dates"`
}

func (t *Table) pageData(v view) pageData {
	counted := t.Counted()
	data := pageData{Names: []string{}, Shades: shades}
	for _, p := range counted {
		data.Names = append(data.Names, p.Name)
	}
	for _, day := range v.Days {
		for _, c := range day.Cells {
			groups := make([]pageGroup, len(c.Groups))
			for i, g := range c.Groups {
				groups[i].Weeks, groups[i].Label = g.Weeks, t.weeksText(g.Weeks)
				for _, p := range g.People {
					groups[i].People = append(groups[i].People, slices.Index(counted, p))
				}
			}
			data.Cells = append(data.Cells, groups)
		}
	}
	for _, week := range t.Weeks.List() {
		w := pageWeek{Number: week}
		for _, day := range t.Days {
			w.Dates = append(w.Dates, t.dateText(week, day))
		}
		data.Weeks = append(data.Weeks, w)
	}
	return data
}

func writeHTML(t *Table) ([]byte, error) {
	style, err := pageFiles.ReadFile("page/page.css")
	if err != nil {
		return nil, err
	}
	script, err := pageFiles.ReadFile("page/page.js")
	if err != nil {
		return nil, err
	}
	v := t.view()
	var b bytes.Buffer
	err = pageTemplate().Execute(&b, struct {
		view
		Crowd  bool
		Data   pageData
		Style  template.CSS
		Script template.JS
	}{v, len(t.Counted()) > crowd, t.pageData(v), template.CSS(style), template.JS(script)})
	return []byte(markup.Plain(b.String())), err
}
