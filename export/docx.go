package export

import (
	"bytes"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"sync"

	"kebiao/export/internal/typeset"
	"kebiao/export/internal/word"
	"kebiao/internal/message"
	"kebiao/schedule"
	"kebiao/templates"
)

func isWordBlock(name string) bool {
	return slices.Contains([]string{"grid", "extras", "lessons", "bells", "statistics"}, strings.ToLower(name))
}

// parsedWord spares a batch from parsing its template for each file.
var parsedWord struct {
	sync.Mutex
	source   []byte
	template *word.Template
}

func wordTemplate(source []byte) (*word.Template, error) {
	parsedWord.Lock()
	defer parsedWord.Unlock()
	if parsedWord.template != nil && bytes.Equal(source, parsedWord.source) {
		return parsedWord.template, nil
	}
	data := source
	if len(data) == 0 {
		data = templates.Word()
	}
	t, err := word.Parse(data, isWordBlock)
	if err != nil {
		return nil, fmt.Errorf("%w (%w)", message.WordNotTemplate.With(), err)
	}
	if len(t.Names()) == 0 {
		return nil, message.WordNoHolders.With()
	}
	parsedWord.source, parsedWord.template = bytes.Clone(source), t
	return t, nil
}

func writeDOCX(w io.Writer, s *schedule.Schedule, opts Options) error {
	t, err := wordTemplate(opts.Template)
	if err != nil {
		return err
	}
	d := newWordDocument(s, opts, t)
	for _, name := range t.Names() {
		if d.field(name) == nil {
			var known message.List
			for _, f := range d.fields {
				known = append(known, "."+f.name)
			}
			return message.WordNoSuchField.With(name, known)
		}
	}
	return t.Write(w, func(name string, room word.Room) word.Value { return d.field(name)(room) }, opts.Now)
}

// A wordDocument is the values of a Word template's placeholders.
type wordDocument struct {
	s        *schedule.Schedule
	template *word.Template
	week     weekGrid
	printout printout
	fields   []wordField
}

type wordField struct {
	name  string
	value wordValue
}

type wordValue func(word.Room) word.Value

func wordText(text string) wordValue {
	return func(word.Room) word.Value { return word.Value{Text: text} }
}

func wordPassages(passages func() []passage) wordValue {
	return func(room word.Room) word.Value {
		return word.Value{Blocks: passageBlocks(typeset.Roughly, passages(), room.Width)}
	}
}

func newWordDocument(s *schedule.Schedule, opts Options, t *word.Template) *wordDocument {
	d := &wordDocument{s: s, template: t, week: termGrid(s), printout: newPrintout(s)}
	m, origin := s.Meta, s.Term.Origin
	d.fields = []wordField{
		{"Title", wordText(d.printout.title)},
		{"Facts", wordText(d.printout.facts)},
		{"Grid", d.grid},
		{"Extras", d.extras},
		{"Lessons", wordPassages(func() []passage { return passagesOf(lessonTable(listLessons(s))) })},
		{"Bells", wordPassages(func() []passage { return passagesOf(bellTables(s.Bells)...) })},
		{"Statistics", wordPassages(func() []passage {
			figures, _ := statistics(s)
			return []passage{{lines: figures.lines()}}
		})},
		{"Owner", wordText(m.Whose())},
		{"Semester", wordText(m.Semester)},
		{"Grade", wordText(m.Grade)},
		{"Major", wordText(m.Major)},
		{"Class", wordText(m.Class)},
		{"Start", wordText(s.Term.Start.String() + when(origin.Start == schedule.FromEstimate, estimatedMark))},
		{"Weeks", wordText(strconv.Itoa(s.Term.Weeks) + when(origin.Weeks == schedule.FromEstimate, estimatedMark))},
		{"Date", wordText(schedule.DateOf(opts.Now).String())},
	}
	return d
}

// field returns nil for a name that means nothing.
func (d *wordDocument) field(name string) wordValue {
	for _, f := range d.fields {
		if strings.EqualFold(f.name, name) {
			return f.value
		}
	}
	if cell, ok := parseFormCell(name); ok {
		return wordText(cell.text(d.week, d.s.Bells))
	}
	return nil
}

func (d *wordDocument) uses(field string) bool {
	return slices.ContainsFunc(d.template.Names(), func(name string) bool { return strings.EqualFold(name, field) })
}

func (d *wordDocument) extras(room word.Room) word.Value {
	size := appendixSize
	if d.printout.listing {
		size = listingSize
	}
	return word.Value{Blocks: sizedPassages(typeset.Roughly, d.printout.appendix, size, room.Width)}
}

func (d *wordDocument) grid(room word.Room) word.Value {
	if d.printout.listing {
		return word.Value{}
	}
	// Word may break a line or two that was expected to stay whole.
	const slack = 14
	appendix := 0.0
	if d.uses("Extras") {
		appendix = typeset.Height(passageBlocks(typeset.Roughly, d.printout.appendix, room.Width))
	}
	grid, _ := fittedGrid(typeset.Roughly, d.printout.grid, room.Width, room.Height-slack, appendix)
	return word.Value{Blocks: []typeset.Block{{Table: &grid}}}
}

func docxNotes(s *schedule.Schedule, opts Options) []Note {
	t, err := wordTemplate(opts.Template)
	if err != nil {
		return nil
	}
	d := newWordDocument(s, opts, t)
	var notes []Note
	if d.uses("Grid") {
		notes = estimatedTimeNotes(d.week)
	} else if unshown := strings.Join(unshownLessons(d.week, t.Names()), "、"); unshown != "" && !d.uses("Lessons") {
		notes = append(notes, Note{Loss: true, Chinese: "Word 模板里没有这些课的位置：" + unshown, English: "the Word template has no place for these lessons: " + unshown})
	}
	if !d.uses("Extras") && len(d.printout.appendix) > 0 {
		var titles []string
		for _, p := range d.printout.appendix {
			titles = append(titles, p.Title)
		}
		list := strings.Join(titles, "、")
		notes = append(notes, Note{Loss: true, Chinese: "Word 模板里没有 {{.Extras}}，未写入：" + list, English: "the Word template has no {{.Extras}}, so it leaves out: " + list})
	}
	return notes
}
