package normalize

import (
	"cmp"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"kebiao/ingest"
	"kebiao/internal/notation"
	"kebiao/normalize/internal/cell"
	"kebiao/normalize/internal/heading"
	"kebiao/normalize/internal/lexicon"
	"kebiao/normalize/internal/region"
	"kebiao/schedule"
)

// A part is a region with what the text around it says, and what was read from it.
type part struct {
	*region.Region
	opts Options
	// facts come from the titles since the last timetable, the sheet's name and the document.
	facts   heading.Facts
	section int
	sheet   string
	// course is what the text above a syllabus says of all its rows.
	course cell.Lesson
	// blocks maps each 大节 to its periods.
	blocks map[int][]int

	drafts      []*draft
	unscheduled []*draft
	notes       []string
	statements  []statement
	review      []schedule.ReviewItem
}

func (p *part) holdsLessons() bool {
	return p.Kind == region.Grid || p.Kind == region.List || p.Kind == region.Prose
}

// survey finds the document's regions and gives each the facts that govern it.
func survey(doc *ingest.Document, opts Options) ([]*part, error) {
	opts.Near = cmp.Or(opts.Near, schedule.DateOf(time.Now()))
	var parts []*part
	var lasting heading.Facts
	for i, section := range doc.Sections {
		regions, err := region.Find(section)
		if err != nil {
			return nil, err
		}
		sheet, pending := sheetFacts(section.Name), heading.Facts{}
		var above *part
		for _, r := range regions {
			p := &part{Region: r, opts: opts, section: i, sheet: section.Name}
			parts = append(parts, p)
			if !p.holdsLessons() {
				// Until a title or an owner begins the next timetable, the lines are the last one's footer.
				if r.Facts.IsHeading() && !pending.IsHeading() {
					above.takeRoom(&pending)
				}
				pending = r.Facts.Over(pending)
				continue
			}
			// One table may hold several grids, which have its heading in common.
			if above != nil && above == parts[len(parts)-2] && above.Kind == region.Grid && r.Kind == region.Grid && !r.Facts.IsHeading() {
				pending.Room, pending.RoomIsVague = above.facts.Room, above.facts.RoomIsVague
			}
			above = p
			if p.facts = r.Facts.Over(pending); r.Topical {
				p.course = courseAbove(parts[:len(parts)-1])
			}
			if p.facts.Class != "" || p.facts.Owner != "" {
				sheet.Class, sheet.Owner = "", ""
			}
			p.facts = p.facts.Over(sheet).Over(lasting)
			sheet.Grade, lasting, pending = p.facts.Grade, termFacts(p.facts), heading.Facts{}
		}
		lasting = lasting.Over(termFacts(pending))
		above.takeRoom(&pending)
		completeFromFooter(parts, i, pending)
	}
	lasting = lasting.Over(termFacts(heading.Read(doc.Title)))
	for _, p := range parts {
		p.facts = p.facts.Over(lasting)
	}
	return parts, nil
}

// takeRoom keeps the room in a footer from the next timetable, and gives it to the one above if it is surely its own.
func (p *part) takeRoom(footer *heading.Facts) {
	if p == nil {
		return
	}
	if p.facts.Room == "" && !footer.RoomIsVague {
		p.facts.Room = footer.Room
	}
	footer.Room = ""
}

// courseAbove reads the 课程名称： in the last lines before a table.
func courseAbove(parts []*part) cell.Lesson {
	for _, p := range slices.Backward(parts[max(len(parts)-3, 0):]) {
		if p.Kind != region.Loose {
			break
		}
		if name := region.CourseInTitle(p.Text); name != "" {
			return cell.Lesson{Name: name}
		}
		line := &cell.Cell{Text: cell.Plain(p.Text), Mode: cell.Row}
		if cell.Read([]*cell.Cell{line}); len(line.Lessons) == 1 && line.Lessons[0].Name != "" && strings.HasPrefix(p.Text, "课程") {
			return line.Lessons[0]
		}
	}
	return cell.Lesson{}
}

// termFacts keeps what holds for a whole file once it is said.
func termFacts(f heading.Facts) heading.Facts {
	return heading.Facts{Semester: f.Semester, Start: f.Start, TermWeeks: f.TermWeeks}
}

func sheetFacts(name string) heading.Facts {
	f := heading.Read(name)
	switch folded := notation.Folded(name); {
	case f != heading.Facts{}:
	case folded == "单" || folded == "双":
		weeks, _ := notation.ParseWeeks(folded)
		f.Weeks = &weeks
	case lexicon.AsClass(folded) >= lexicon.Likely:
		f.Class = name
	case len([]rune(name)) > 1 && lexicon.AsPerson(folded) >= lexicon.Likely:
		f.Owner = name
	}
	return f
}

// completeFromFooter lets the lines below a section's only timetable say whose it is.
func completeFromFooter(parts []*part, section int, footer heading.Facts) {
	var only *part
	for _, p := range slices.Backward(parts) {
		if p.section != section {
			break
		}
		if p.holdsLessons() {
			if only != nil {
				return
			}
			only = p
		}
	}
	if only != nil && only.facts.Class == "" && only.facts.Owner == "" && !footer.Teaching {
		footer.Weeks, footer.Day = nil, 0
		only.facts = only.facts.Over(footer)
	}
}

// readParts reads all the text of a file together, then turns each part's lessons into drafts.
func readParts(parts []*part) {
	var cells []*cell.Cell
	says := func(first notation.Parity) bool {
		return slices.ContainsFunc(parts, func(p *part) bool { return cell.FirstOfPairs(p.Text) == first })
	}
	legend, oddFirst := findLegend(parts), says(notation.Odd) && !says(notation.Even)
	for i, p := range parts {
		for _, e := range p.Entries {
			if p.Kind == region.Grid {
				e.Legend, e.OddFirst = legend, oddFirst
			}
			// The grids of a file are alike, and so are its remarks; each list has its own columns.
			if e.Style = int(p.Kind); p.Kind == region.List || p.Kind == region.Catalogue {
				e.Style = -1 - i
			}
			cells = append(cells, e.Cell)
		}
	}
	cell.Read(cells)
	endBells(parts)
	view := viewOf(parts)
	for _, p := range parts {
		p.readDrafts(view)
	}
}

func findLegend(parts []*part) cell.Legend {
	for _, p := range parts {
		if legend := cell.ReadLegend(p.Text); legend != nil {
			return legend
		}
	}
	return nil
}

func (p *part) source(pos ingest.Pos, text string) schedule.Source {
	return sourceAt(p.opts.File, pos, text)
}

func sourceAt(file string, pos ingest.Pos, text string) schedule.Source {
	const longestQuote = 600
	// Each lesson of a long cell quotes it, so only its start is decoded.
	if runes := []rune(text[:min(len(text), utf8.UTFMax*(longestQuote+1))]); len(runes) > longestQuote {
		text = string(runes[:longestQuote]) + "…"
	}
	return schedule.Source{File: file, Sheet: pos.Sheet, Page: pos.Page, Table: pos.Table, Row: pos.Row, Col: pos.Col, Line: pos.Line, Box: pos.Box, Text: text}
}
