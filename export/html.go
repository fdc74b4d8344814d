package export

import (
	"cmp"
	"fmt"
	"html/template"
	"io"
	"maps"
	"slices"
	"strings"
	"sync"

	"kebiao/schedule"
	"kebiao/templates"
)

// A webPage is what an HTML template is given. Every week is laid out here, so
// that the page's script only has to pick one.
type webPage struct {
	document
	// Term is the board of the weekly rules, and Weeks those of the real weeks.
	Term  board
	Weeks []board
	// Details holds each distinct description once, for the cards to point to.
	Details []cardDetails
	// Types are the course types to filter by, and empty if the timetable gives none.
	Types []string
	List  table
	// Timezone decides which day is today.
	Timezone string
	// Estimates warns of what the dates rest on: a guessed start or length, or unknown holidays.
	Estimates string
}

// A board is a grid of cards.
type board struct {
	Week int
	// Label names the board in the week switcher. First and Last are a real week's dates.
	Label, First, Last string
	Corner             string
	Rows               []gridRow
	Days               []boardDay
}

type boardDay struct {
	Name, Date, ShortDate string
	Notes                 []string
	Slots                 []boardSlot
}

type boardSlot struct {
	Row, RowSpan int
	Cards        []card
}

type card struct {
	Name, Type string
	// Mark, When and Weeks share the line below the name, and Lines follow.
	Mark, When, Weeks string
	Lines             []string
	// Periods and Time stand in for the rows where the layout has none.
	Periods, Time string
	Colour        colour
	Doubtful      bool
	// Details indexes webPage.Details.
	Details int
}

type cardDetails struct {
	Name  string
	Facts facts
}

const untyped = "未注明"

var pageTemplate = sync.OnceValue(func() *template.Template { return template.Must(parseHTML(templates.HTML())) })

func parseHTML(source string) (*template.Template, error) {
	return template.New(templateName).Funcs(sharedFunctions()).Parse(source)
}

func writeHTML(w io.Writer, s *schedule.Schedule, opts Options) error {
	x, err := s.Expand()
	if err != nil {
		return err
	}
	return fillTemplate(w, pageTemplate, parseHTML, opts.Template, newWebPage(s, x))
}

func newWebPage(s *schedule.Schedule, x *schedule.Expansion) webPage {
	p := webPage{document: newDocument(s), Timezone: s.Term.Timezone}
	p.List = lessonTable(p.Lessons)
	if p.Listing {
		return p
	}
	maker := boardMaker{s: s, x: x, describer: describer{term: s.Term, doubts: doubtsOf(s)}, known: map[string]int{}}
	p.Term = maker.board(p.Grid)
	for _, week := range shownWeeks(s, x) {
		p.Weeks = append(p.Weeks, maker.board(datedGrid(s, x, week)))
	}
	p.Details = maker.details
	for _, name := range []string{"必修", "选修", untyped} {
		if hasTypes(s) && slices.ContainsFunc(p.Lessons, func(l listedLesson) bool { return cmp.Or(l.Type, untyped) == name }) {
			p.Types = append(p.Types, name)
		}
	}
	guessed := joinKnown("和", maker.describer.estimatedStart(), when(s.Term.Origin.Weeks == schedule.FromEstimate, fmt.Sprintf("学期长度（%d周）", s.Term.Weeks)))
	p.Estimates = when(guessed != "", guessed+"是估计的，请对照校历。") +
		when(slices.ContainsFunc(s.Review, func(r schedule.ReviewItem) bool { return r.Code == schedule.CodeHolidayData }), "部分年份的法定节假日还不知道，放假的日子可能仍显示有课。")
	return p
}

// shownWeeks lists the weeks of the term, and those outside it in which something happens.
func shownWeeks(s *schedule.Schedule, x *schedule.Expansion) []int {
	weeks := map[int]bool{}
	for week := range s.Term.Weeks {
		weeks[week+1] = true
	}
	for i := range x.Lessons {
		weeks[s.Term.WeekOf(x.Lessons[i].Date)] = true
	}
	for _, e := range x.Events {
		weeks[s.Term.WeekOf(e.Event.Date)] = true
	}
	for _, p := range x.Practices {
		for week := p.Week; week <= s.Term.WeekOf(p.Last); week++ {
			weeks[week] = true
		}
	}
	return slices.Sorted(maps.Keys(weeks))
}

// A boardMaker turns grids into boards, and gathers the details of their cards.
type boardMaker struct {
	s         *schedule.Schedule
	x         *schedule.Expansion
	describer describer
	details   []cardDetails
	known     map[string]int
}

func (m *boardMaker) board(g weekGrid) board {
	b := board{Week: g.Week, Label: "全学期", Corner: g.Corner(), Rows: g.Rows}
	if g.Days[0].Date != 0 {
		days := weekdaysOf(m.s.Term)
		first, last := m.s.Term.DateOf(g.Week, days[0]), m.s.Term.DateOf(g.Week, days[len(days)-1])
		b.First, b.Last = first.String(), last.String()
		b.Label = fmt.Sprintf("%s（%s起）", cmp.Or(when(g.Week < 1, "开学前"), fmt.Sprintf("第%d周", g.Week)), monthDay(first))
	}
	for _, day := range g.Days {
		column := boardDay{Name: day.Day.String(), Notes: day.Notes}
		if day.Date != 0 {
			column.Date, column.ShortDate = day.Date.String(), monthDay(day.Date)
		}
		for _, block := range day.Blocks {
			slot := boardSlot{Row: block.Row, RowSpan: block.RowSpan}
			for _, l := range block.Lessons {
				slot.Cards = append(slot.Cards, m.card(l, g.Rows))
			}
			column.Slots = append(column.Slots, slot)
		}
		b.Days = append(b.Days, column)
	}
	return b
}

func (m *boardMaker) card(l gridLesson, rows []gridRow) card {
	c := card{Name: l.Name, Mark: l.Mark, When: l.When, Weeks: l.Weeks, Lines: l.particulars(), Colour: l.Colour, Doubtful: l.Doubtful,
		Periods: when(len(l.slot.Periods) > 0, "第") + l.slot.PeriodText(), Time: cmp.Or(l.time, rowTimes(rows[l.Row:l.Row+l.RowSpan]))}
	var f facts
	if l.Event != nil {
		f.add("时间", c.Time)
		f.add("地点", l.Location)
		event := m.x.Events[slices.IndexFunc(m.x.Events, func(e schedule.TimedEvent) bool { return e.Event == l.Event })]
		c.Details = m.describe(l.Name, append(f, m.describer.event(event)...))
		return c
	}
	held := l.Held
	if held == nil {
		// The term's board describes the rule, as a lesson that nothing has changed.
		extent, estimated := m.s.Bells.Extent(l.slot)
		held = &schedule.Lesson{Meeting: l.Meeting, Slot: l.slot, Location: l.Meeting.Location, Teacher: l.Meeting.Teacher,
			Spans: []schedule.Span{extent}, EstimatedTime: estimated}
	}
	f.add("时间", l.Meeting.Day.String()+" "+spansText(held.Spans))
	if held.Date != held.Teaching {
		f[0].Value = monthDay(held.Date) + " " + spansText(held.Spans)
	}
	f.add("地点", place(l.Meeting.Campus, held.Location))
	f.add("课程代码", l.Meeting.Code)
	c.Type, c.Details = cmp.Or(typeName(l.Meeting.Type), untyped), m.describe(l.Name, append(f, m.describer.lesson(held, true)...))
	return c
}

func (m *boardMaker) describe(name string, f facts) int {
	key := strings.Join(append(f.lines(), name), "\x00")
	if _, ok := m.known[key]; !ok {
		m.known[key], m.details = len(m.details), append(m.details, cardDetails{name, f})
	}
	return m.known[key]
}

// rowTimes gives the time of adjacent rows, leaving out a meal between them.
func rowTimes(rows []gridRow) string {
	var spans []schedule.Span
	for i, row := range rows {
		if i == 0 || row.AfterPause {
			spans = append(spans, row.Time)
		}
		spans[len(spans)-1].End = row.Time.End
	}
	return spansText(spans) + when(rows[0].startEstimated || rows[len(rows)-1].endEstimated, estimatedMark)
}
