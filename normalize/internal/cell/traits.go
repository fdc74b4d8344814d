package cell

import "kebiao/normalize/internal/lexicon"

// traits is what the lexicons say of a text.
type traits struct {
	text, key                                       string
	course, people, place, campus, classes          lexicon.Likeness
	keyword                                         lexicon.Role
	blank, modifier, remark, section, numberedClass bool
}

// A glossary holds the traits of a file's texts, most of which come again and again.
type glossary map[string]*traits

func (g glossary) of(text string) *traits {
	t := g[text]
	if t == nil {
		t = &traits{
			text: text, key: lexicon.Key(text), keyword: lexicon.Keyword(text),
			course: lexicon.AsCourse(text), people: lexicon.AsPeople(text), place: lexicon.AsPlace(text), campus: lexicon.AsCampus(text), classes: lexicon.AsClasses(text),
			blank: lexicon.IsBlank(text), modifier: lexicon.IsModifier(text), remark: lexicon.IsRemark(text),
			section: lexicon.IsSectionName(text), numberedClass: lexicon.IsNumberedClass(text),
		}
		if t.classes == lexicon.Certain && lexicon.IsCourseSection(text) {
			t.classes = lexicon.Possible
		}
		g[text] = t
	}
	return t
}

// traitsOf returns the traits of a run of at most longestField atoms.
func (c *Cell) traitsOf(first, end int) *traits {
	known := &c.runs[first][end-first-1]
	if *known == nil {
		start, stop := c.extent(first, end)
		*known = c.glossary.of(c.Text.slice(c.Text.folded, start, stop, ""))
	}
	return *known
}
