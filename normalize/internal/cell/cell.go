package cell

import (
	"cmp"
	"slices"
	"sync/atomic"

	"kebiao/normalize/internal/lexicon"
)

// A Mode says what surrounds a text, and so what it must say itself.
type Mode uint8

// The modes.
const (
	// Grid is a cell whose labels give its day and period.
	Grid Mode = iota
	// Row is a row of a list, which describes one course.
	Row
	// Prose is running text, in which each lesson names its own time.
	Prose
	// Remark names courses that have no time.
	Remark
)

// A Cell is a text to read, with what is known about it.
type Cell struct {
	Text *Text
	Mode Mode
	// Style is shared by the cells that are expected to order their fields alike.
	Style int
	// Periods are those that the cell's labels give, if any.
	Periods []int
	// Legend is what a note in the file says of the cell's fields, if any does.
	Legend Legend
	// OddFirst is set where a note says that the two courses of a pair are for odd and for even weeks.
	OddFirst bool
	// Lessons is the result of Read. Cells with equal texts share it.
	Lessons []Lesson

	// printed is Text as it was before any rearranging.
	printed *Text
	atoms   []atom
	options [][]field
	// cuts holds the cost of ending a field before each atom.
	cuts     []float64
	glossary glossary
	// runs holds the traits of each run of atoms, by its first atom and its length.
	runs   [][longestField]*traits
	fields []field
	// boldNames is set where some words are bold and others not, and namesWeeks where there are weeks.
	boldNames, namesWeeks bool
}

// passes is how often the cells are read: once unaided, then with what the last pass taught.
const passes = 3

// Read reads all the cells of one file.
func Read(cells []*Cell) {
	markClassNumbers(cells)
	workers := newTeam(len(cells))
	distinct, twins := prepareDistinct(cells, workers)
	var changed atomic.Bool
	for pass := range passes {
		known := &knowledge{}
		if pass > 0 {
			known = learn(distinct)
		}
		workers.each(distinct, func(w *worker, c *Cell) {
			// A cell may come to another worker in each pass, and must not write to the last one's glossary.
			c.glossary = w.glossary
			fields := w.decoder.decode(c, known)
			if !slices.EqualFunc(fields, c.fields, field.readsAs) {
				changed.Store(true)
			}
			c.fields = fields
		})
		// Once a pass changes nothing, the next would learn the same.
		if !changed.Swap(false) {
			break
		}
	}
	workers.each(distinct, func(_ *worker, c *Cell) {
		c.Lessons = c.assemble()
		c.Text, c.atoms, c.options, c.glossary, c.runs = c.printed, nil, nil, nil, nil
	})
	partRunTogether(distinct)
	partGluedTeachers(distinct)
	for i, c := range cells {
		c.Lessons = twins[i].Lessons
	}
}

// prepareDistinct prepares one of each set of cells that read alike. Twins holds that one for every cell.
func prepareDistinct(cells []*Cell, workers team) (distinct, twins []*Cell) {
	type identity struct {
		text          string
		style, period int
	}
	ids, seen := make([]identity, len(cells)), map[identity]*Cell{}
	twins = make([]*Cell, len(cells))
	prepareNew := func() {
		var fresh []*Cell
		for i, c := range cells {
			if twins[i] = seen[ids[i]]; twins[i] == nil {
				seen[ids[i]], twins[i], fresh = c, c, append(fresh, c)
			}
		}
		workers.each(fresh, func(w *worker, c *Cell) { c.prepare(w.glossary) })
	}
	for i, c := range cells {
		ids[i] = identity{text: c.Text.signature(), style: c.Style}
	}
	prepareNew()
	// What bare numbers mean depends on the cell's own periods.
	for i, c := range cells {
		if twins[i] != c && len(c.Periods) > 0 && slices.ContainsFunc(twins[i].atoms, func(a atom) bool { return a.numbers }) {
			ids[i].period = c.Periods[0]
		}
	}
	prepareNew()
	for i, c := range cells {
		if twins[i] == c {
			distinct = append(distinct, c)
		}
	}
	return distinct, twins
}

func (c *Cell) prepare(words glossary) {
	c.glossary = words
	if c.printed = c.Text; c.Mode == Grid {
		c.Text = cmp.Or(c.Text.unzipped(c.OddFirst), c.Text)
	}
	c.atoms = lex(c.Text, c.Mode)
	bold, plain := false, false
	for i, a := range c.atoms {
		c.atoms[i].punctuation = c.punctuationBefore(i)
		bold = bold || a.bold && a.role == lexicon.NoRole && !a.afterLabel && !a.numbers
		plain = plain || !a.bold
		c.namesWeeks = c.namesWeeks || a.role == lexicon.Weeks || a.role == lexicon.Parity
	}
	c.boldNames = bold && plain && c.Mode != Prose && c.atoms[0].bold
	c.runs = make([][longestField]*traits, len(c.atoms))
	c.options, c.cuts = make([][]field, len(c.atoms)), make([]float64, len(c.atoms))
	for i := range c.atoms {
		if c.options[i] = c.candidates(i); i > 0 {
			c.cuts[i] = c.cutCost(i)
		}
	}
}
