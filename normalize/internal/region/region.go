// Package region finds the parts of a document that hold lessons, and gives
// each piece of their text the coordinates of the labels that govern it.
package region

import (
	"kebiao/ingest"
	"kebiao/internal/notation"
	"kebiao/normalize/internal/cell"
	"kebiao/normalize/internal/heading"
	"sort"
	"strings"
)

// A Kind is the way in which a region is arranged.
type Kind uint8

// The kinds of Region.
const (
	// Loose is one line of text outside any timetable.
	Loose Kind = iota
	// Grid has weekdays along one side.
	Grid
	// List has a row for each meeting and a column for each field.
	List
	// Catalogue is a list of courses with no times.
	Catalogue
	// Prose is lessons in running text.
	Prose
	// Remark is a note that may name courses with no time.
	Remark
	// BellTable gives periods their times.
	BellTable
)

// A Region is one table, one stretch of text or one loose line.
type Region struct {
	Kind Kind
	Pos  ingest.Pos
	// Text is the text of a loose line, a remark, or a few lines of prose.
	Text string
	// Facts are those of a loose line, or of the titles that stand over this region alone.
	Facts   heading.Facts
	Entries []Entry
	Bells   []Bell
	// Rows are the slots of a grid, in order.
	Rows []Coordinates
	// Owners are the grades and owners of a grid's labels, in order.
	Owners [][2]string
	// AfterLunch is the first period below a row such as 午休, or 0.
	AfterLunch int
	// Hidden is set where none of the region is shown.
	Hidden bool
	// Enrolled is set for a catalogue of what a student takes, as against a legend.
	Enrolled bool
	// Stray is the text in a loose row or line that reads like a lesson.
	Stray string
	// Topical is set for a list whose rows name what is taught, and not the course.
	Topical  bool
	Findings []Finding

	// lines are those of a loose line's cells or paragraph.
	lines [][]ingest.Line
	aside bool
	// slotless is set for a list with no column for the time of day.
	slotless bool
	// top, left, bottom and right enclose a region that comes from a table.
	top, left, bottom, right int
}

// IsLine reports whether the region is a line or a remark beside the timetables.
func (r *Region) IsLine() bool { return r.Kind == Loose || r.Kind == Remark }

// An Entry is a text to read and the coordinates that its place gives it.
type Entry struct {
	*cell.Cell
	At Coordinates
	// Row is the index in Region.Rows of the entry's first slot, or -1.
	Row int
	// Covers counts the slots that the entry covers.
	Covers int
	places []place
}

type place struct {
	offset int
	pos    ingest.Pos
}

// PosAt returns the place in the source of an offset in the entry's text.
func (e *Entry) PosAt(offset int) ingest.Pos {
	after := sort.Search(len(e.places), func(i int) bool { return e.places[i].offset > offset })
	return e.places[max(after-1, 0)].pos
}

func newEntry(mode cell.Mode, at Coordinates) Entry {
	return Entry{Cell: &cell.Cell{Text: &cell.Text{}, Mode: mode, Periods: at.Periods.List}, At: at, Row: -1}
}

func (e *Entry) mark(pos ingest.Pos) { e.places = append(e.places, place{e.Text.Len(), pos}) }

// Coordinates are what labels say about the text under them.
type Coordinates struct {
	Days    []int
	Dates   []notation.Date
	Weeks   *notation.Weeks
	Periods notation.Periods
	// Name is that of an unnumbered period.
	Name string
	// Time has no End where only a start is printed.
	Time notation.TimeRange
	// Part is 上午, 下午 or 晚上.
	Part         string
	Owner, Grade string
	// Room and Teacher are those of the lessons that name none.
	Room, Teacher string
	// Counted is set where the period was not printed but counted.
	Counted bool
}

// OtherTimes names a row that is no period, for lessons that give their own times.
const OtherTimes = "其他"

// HasSlot reports whether the coordinates give a time of day.
func (c Coordinates) HasSlot() bool {
	return len(c.Periods.List) > 0 || c.Name != "" || c.Time.Start > 0 || c.Part != ""
}

// A Bell is a printed time of some periods, of a named period or of a break.
type Bell struct {
	Periods notation.Periods
	Name    string
	Break   bool
	Time    notation.TimeRange
	// Variant is the heading that the time stands under, such as 夏季.
	Variant string
}

// A Finding is something about a region's shape that the user should hear of.
type Finding struct {
	Kind FindingKind
	Pos  ingest.Pos
	Text string
}

// A FindingKind is the kind of a Finding.
type FindingKind uint8

// The kinds of Finding.
const (
	// Renumbered: the periods began again at 1 after noon, and were numbered through.
	Renumbered FindingKind = iota
	// Unplaced: text inside a grid that no label governs.
	Unplaced
	// Changes: a table of moved or cancelled lessons.
	Changes
	// UnsureLabel: a period or a time that a recognizer was not sure of.
	UnsureLabel
	// UnsureDays: both sides of a grid are bare numerals, and either may be the weekdays.
	UnsureDays
	// UnreadColumn: the header of a list's column that may limit the lessons to some weeks.
	UnreadColumn
	// StackedNames: the lines of one cell of names, which were taken for a course each.
	StackedNames
	// Syllabus: the header of the weeks in a table of what is taught when, which is not read.
	Syllabus
)

// Find returns the regions of a section in reading order.
func Find(section ingest.Section) ([]*Region, error) {
	var regions []*Region
	day, namesCourse := heading.Read(section.Name).Day, false
	for _, block := range joinContinued(tabulate(rejoinParagraphs(section.Blocks))) {
		if p := block.Paragraph; p != nil {
			loose := looseLines([][]ingest.Line{p.Lines}, p.Pos, p.Aside)
			for _, r := range loose {
				namesCourse = namesCourse || strings.HasPrefix(r.Text, "课程名称") || CourseInTitle(r.Text) != ""
				if r.Facts.Day != 0 {
					day = r.Facts.Day
				}
			}
			regions = append(regions, loose...)
			continue
		}
		s, err := newSheet(block.Table)
		if err != nil {
			return nil, err
		}
		s.namesCourse, namesCourse = namesCourse, false
		regions = append(regions, s.regions(day != 0)...)
	}
	return readStrayBells(gatherProse(gatherBells(shareTimes(gatherRemarks(regions))))), nil
}
