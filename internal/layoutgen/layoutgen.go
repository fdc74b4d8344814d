// Package layoutgen prints random timetables as documents, for tests only.
//
// Each choice is drawn on its own: the file's format, the arrangement, where
// the labels sit, the order of a lesson's fields and so on. Most of the
// combinations are layouts that nobody wrote a rule for.
package layoutgen

import (
	"fmt"
	"math/rand/v2"
	"slices"
)

// A Document is a file and what it says.
type Document struct {
	Name       string
	Data       []byte
	Timetables []Timetable
	// Bells are the times of periods 1, 2 and so on, as minutes of the day, if they are printed.
	Bells [][2]int
	// Choices lists what was drawn, each as "name=value".
	Choices []string
	// Sketch shows the content as text.
	Sketch string
}

// A Timetable is the lessons of one owner.
type Timetable struct {
	Owner   string
	Lessons []Lesson
}

// A Lesson is one weekly meeting. What the document leaves out is zero.
type Lesson struct {
	Name, Room       string
	Teachers         []string
	Day, First, Last int
	Weeks            []Run

	code, class string
	credits     int
}

// A Run is a range of weeks, which is open if To is 0.
type Run struct {
	From, To int
	// Parity is 1 for odd weeks, 2 for even ones and 0 for all.
	Parity int
}

// WeekList returns the lesson's weeks in a term of some length.
func (l Lesson) WeekList(termWeeks int) (weeks []int) {
	for week := 1; week <= termWeeks; week++ {
		if l.Weeks == nil || slices.ContainsFunc(l.Weeks, func(r Run) bool {
			return week >= r.From && (r.To == 0 || week <= r.To) && (r.Parity == 0 || week%2 == r.Parity%2)
		}) {
			weeks = append(weeks, week)
		}
	}
	return weeks
}

// A generator holds the choices of one document.
type generator struct {
	*rand.Rand
	chosen  map[string]string
	choices []string

	university    bool
	days, periods int
	bells         [][2]int
	printsBells   bool
}

func begin(seed uint64) (g *generator, arrangement, format string) {
	g = &generator{Rand: rand.New(rand.NewPCG(seed, 0x6b656269616f)), chosen: map[string]string{}}
	g.university = g.choose("stage", "university", "university", "school") == "university"
	arrangement = g.choose("arrangement", "grid", "grid", "grid", "transposed", "list", "list", "headings", "master")
	return g, arrangement, g.choose("format", "xlsx", "docx", "html", "pdf", "csv", "tsv", "md")
}

// FormatOf returns the format of a seed's document, without the cost of printing it.
func FormatOf(seed uint64) string {
	_, _, format := begin(seed)
	return format
}

// Generate returns the document of a seed.
func Generate(seed uint64) (Document, error) {
	g, arrangement, format := begin(seed)
	g.drawDay()
	owners := 1
	if arrangement == "master" || arrangement != "headings" && g.chance("several-timetables", 8) {
		owners = 2 + g.IntN(3)
	}
	timetables := g.drawTimetables(owners)
	var sheets []sheet
	if arrangement == "master" {
		sheets = []sheet{{blocks: g.framed("", g.master(timetables))}}
	} else {
		sheets = g.oneByOne(timetables, arrangement)
	}
	name, data, err := g.write(format, sheets)
	d := Document{Name: name, Data: data, Timetables: timetables, Choices: g.choices, Sketch: sketch(sheets)}
	if g.printsBells {
		d.Bells = g.bells
	}
	return d, err
}

// oneByOne prints each timetable by itself, on one sheet or on a sheet each.
func (g *generator) oneByOne(timetables []Timetable, arrangement string) []sheet {
	sheets := []sheet{{}}
	for i, t := range timetables {
		var body []block
		switch arrangement {
		case "list":
			body = g.list(t)
		case "headings":
			body = g.headings(t)
		default:
			body = g.grid(t, arrangement == "transposed")
		}
		if i > 0 && g.is("format", "xlsx") && g.chance("sheet-each", 60) {
			sheets[0].name, sheets = timetables[0].Owner, append(sheets, sheet{name: t.Owner})
		}
		last := &sheets[len(sheets)-1]
		last.blocks = append(last.blocks, g.framed(t.Owner, body)...)
	}
	return sheets
}

// choose draws one of the options, once for the whole document.
func (g *generator) choose(name string, options ...string) string {
	value, ok := g.chosen[name]
	if !ok {
		value = pick(g, options)
		g.chosen[name], g.choices = value, append(g.choices, fmt.Sprintf("%s=%q", name, value))
	}
	return value
}

// chance decides once for the whole document, with a percentage.
func (g *generator) chance(name string, percent int) bool {
	if g.IntN(100) < percent {
		return g.choose(name, "yes") == "yes"
	}
	return g.choose(name, "no") == "yes"
}

func (g *generator) is(name string, values ...string) bool {
	return slices.Contains(values, g.chosen[name])
}

func pick[T any](g *generator, options []T) T { return options[g.IntN(len(options))] }
