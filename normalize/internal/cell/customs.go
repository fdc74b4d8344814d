package cell

import (
	"slices"
	"strings"

	"kebiao/internal/notation"
	"kebiao/normalize/internal/lexicon"
)

// This file reads the notations that no one cell could show to be meant, where a whole file keeps to them.

// custom is the share of a file's cases that make a notation its custom.
const custom = 0.7

// partRunTogether reads 12节 as periods 1 and 2 in a file that prints 34节.
func partRunTogether(cells []*Cell) {
	hasHabit := func(c *Cell) bool {
		return slices.ContainsFunc(c.Lessons, func(l Lesson) bool { return l.Periods.RunTogether })
	}
	if !slices.ContainsFunc(cells, hasHabit) {
		return
	}
	for _, c := range cells {
		for i := range c.Lessons {
			c.Lessons[i].Periods = c.Lessons[i].Periods.Apart()
		}
	}
}

// partGluedTeachers reads 数据结构李思齐 as a course and its teacher, in a file whose names mostly end in different people.
func partGluedTeachers(cells []*Cell) {
	const fewestSurnames = 3
	glued, surnames := map[string]string{}, map[string]bool{}
	names, ended := 0, 0
	for _, c := range cells {
		for i := range c.Lessons {
			l := &c.Lessons[i]
			if _, seen := glued[l.Name]; seen || l.Name == "" {
				continue
			}
			if names, glued[l.Name] = names+1, ""; l.Teachers != nil {
				continue
			}
			if teacher := lexicon.TrailingPerson(l.Name); teacher != "" {
				ended, glued[l.Name], surnames[teacher[:len("王")]] = ended+1, teacher, true
			}
		}
	}
	if len(surnames) < fewestSurnames || float64(ended) < custom*float64(names) {
		return
	}
	for _, c := range cells {
		for i := range c.Lessons {
			if l := &c.Lessons[i]; glued[l.Name] != "" && l.Teachers == nil {
				l.Name, l.Teachers = strings.TrimRight(strings.TrimSuffix(l.Name, glued[l.Name]), " ,，"), []string{glued[l.Name]}
			}
		}
	}
}

// numbersClasses reports whether a school's grid gives each lesson's class as 3-1 or 3.1, some of which can be no range and no credits.
func numbersClasses(cells []*Cell) bool {
	all, numbered, others, telling := 0, 0, 0, false
	for _, c := range cells {
		if c.Mode != Grid {
			continue
		}
		all++
		t := c.Text
		if start, end := t.classNumber(); end > 0 {
			if rest := t.without(start, end); rest != "" && !lexicon.IsSubject(rest) {
				others++
			}
			grade, class := t.numberAt(start), t.numberAt(start+2)
			numbered, telling = numbered+1, telling || t.at(start+1) == '.' && class != 5 || t.at(start+1) == '-' && class <= grade
		}
	}
	return telling && numbered > max(1, 2*others) && float64(numbered) >= custom*float64(all)
}

// classNumber finds a grade and a class's number, in a text that has nothing else but a short course.
func (t *Text) classNumber() (start, end int) {
	const longest = 12
	if start = slices.IndexFunc(t.folded[:min(t.Len(), longest)], notation.IsDigit); start < 0 || t.Len() > longest {
		return 0, 0
	}
	for end = start + 2; notation.IsDigit(t.at(end)); {
		end++
	}
	if end == start+2 || end > start+4 || t.at(start) == '0' || t.at(start+2) == '0' || !strings.ContainsRune("-.", t.at(start+1)) {
		return 0, 0
	}
	if rest := t.without(start, end); rest != "" && !lexicon.IsSubject(rest) && (len(rest) > len("信息技术") || lexicon.AsCourse(rest) < lexicon.Certain) {
		return 0, 0
	}
	return start, end
}

func (t *Text) without(start, end int) string {
	return strings.Trim(string(t.folded[:start])+string(t.folded[end:]), " ()")
}

// markClassNumbers makes such numbers fields of their own, as a column's header would.
func markClassNumbers(cells []*Cell) {
	if !numbersClasses(cells) {
		return
	}
	for _, c := range cells {
		if start, end := c.Text.classNumber(); c.Mode == Grid {
			for i := start; i < end; i++ {
				c.Text.glyphs[i].field = lexicon.Classes
			}
		}
	}
}
