package free

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"kebiao/internal/message"
	"kebiao/internal/notation"
	"kebiao/internal/roster"
	"kebiao/schedule"
)

// This file puts a table into the Chinese that the writers share. Nothing here is escaped.

// crowd is the number of people beyond which a cell leaves out what can be said once for all.
const crowd = 12

// A view is a table in words.
type view struct {
	Title, Facts string
	// Warning names the people who are not counted.
	Warning string
	Legend  string
	Periods []periodView
	Days    []dayView
	Best    listing
	// Attention lists the people of whom there is something to say, and Others the rest.
	Attention, Others listing
	Notes             []string
}

type periodView struct {
	Label, Time string
	// AfterPause is set on the first period of the afternoon and of the evening.
	AfterPause bool
}

type dayView struct {
	Name string
	// Date is set where the table covers one week.
	Date  string
	Cells []cell
}

type cell struct {
	Block
	Label, Time string
	// Count heads the cell, and Always names those who are free in every week.
	Count     string
	Always    nameList
	Sometimes []line
	// Shade runs from 0, where nobody is free, to shades-1, where everyone always is.
	Shade int
}

type line struct {
	Weeks string
	Names nameList
}

type nameList []string

func (l nameList) String() string { return strings.Join(l, "、") }

const shades = 6

func shadeOf(free float64, people int) int {
	switch share := free / float64(people); {
	case free == 0:
		return 0
	case share == 1:
		return shades - 1
	default:
		return 1 + int(share*(shades-2))
	}
}

func chinese(m message.Localized) string { return m.In(message.Chinese) }

func namesOf(people []*Person) nameList {
	list := make(nameList, len(people))
	for i, p := range people {
		list[i] = p.Name
	}
	return list
}

func names(people []*Person) string { return namesOf(people).String() }

// weeksText words some of the table's weeks in the shortest way.
func (t *Table) weeksText(weeks notation.WeekSet) string {
	text := chinese(roster.Weeks(weeks))
	if weeks.Len() < 3 || weeks == t.Weeks {
		return text
	}
	for _, parity := range []schedule.Parity{schedule.Odd, schedule.Even} {
		if alternate := (schedule.Weeks{Parity: parity}); weeks == t.Weeks&notation.WeeksOf(alternate.In(t.Term.Weeks)...) {
			return alternate.String()
		}
	}
	if rest := t.Weeks &^ weeks; rest.Len() == 1 && strings.Contains(text, ",") {
		return "除" + chinese(roster.Weeks(rest))
	}
	return text
}

func timeText(span schedule.Span, estimated bool) string {
	if estimated {
		return "约" + span.String()
	}
	return span.String()
}

// labels returns what a row or a block is called, and its time unless that is what it is called.
func labels(slot schedule.Slot, span schedule.Span, estimated bool) (label, time string) {
	if slot.PeriodText() == "" {
		return span.String(), ""
	}
	return chinese(roster.When{Slot: slot}), timeText(span, estimated)
}

func (t *Table) view() view {
	v := view{Title: cmp.Or(t.Title, "无课表"), Best: t.bestListing(), Notes: t.noteTexts()}
	v.Attention, v.Others = t.peopleListings()
	v.Facts = strings.TrimSpace(fmt.Sprintf("%s　%s　已计入 %d 人", t.Semester, t.weeksText(t.Weeks), len(t.Counted())))
	v.Legend = "格内是没有课的人。"
	if t.Weeks.Len() > 1 {
		v.Legend = "格内是没有课的人：名字前写有周次的，只在那几周有空。"
	}
	if missing := t.Missing(); len(missing) > 0 {
		v.Warning = fmt.Sprintf("另有 %d 人未计入，不能当作有空：%s。原因见名单。", len(missing), names(missing))
	}
	for i, p := range t.Periods {
		row := periodView{AfterPause: i > 0 && p.Start-t.Periods[i-1].End >= mealBreak}
		row.Label, row.Time = labels(p.Slot, p.Span, p.Estimated)
		v.Periods = append(v.Periods, row)
	}
	for _, day := range t.Days {
		d := dayView{Name: day.String()}
		if t.Weeks.Len() == 1 {
			d.Date = t.dateText(t.Weeks.List()[0], day)
		}
		for _, b := range t.blocks(day) {
			d.Cells = append(d.Cells, t.cell(b))
		}
		v.Days = append(v.Days, d)
	}
	return v
}

// dateText gives a day's date, unless that would be a guess.
func (t *Table) dateText(week int, day schedule.Weekday) string {
	if t.Term.Origin.Start == schedule.FromEstimate {
		return ""
	}
	_, month, dayOfMonth := t.Term.DateOf(week, day).Civil()
	text := fmt.Sprintf("%d月%d日", month, dayOfMonth)
	if t.offWeeks(day).Has(week) {
		text += " 放假"
	}
	return text
}

func (t *Table) cell(b Block) cell {
	counted := t.Counted()
	people := len(counted)
	c := cell{Block: b, Shade: shadeOf(b.Average, people), Count: "—"}
	c.Label, c.Time = labels(b.Slot, b.Span, b.Estimated)
	if len(b.Groups) == 1 && b.Everyone != 0 && people > crowd {
		if c.Count = fmt.Sprintf("%d 人都有空", people); b.Everyone != t.Weeks {
			c.Count = "仅" + t.weeksText(b.Everyone) + "，" + c.Count
		}
		return c
	}
	for _, g := range groupBy(counted, func(p *Person) notation.WeekSet {
		free := t.Free(p, b.Day, b.First)
		if people > crowd && free != t.Weeks {
			// The weeks in which a person has nothing at all are told once, in a note.
			return free & p.active
		}
		return free
	}) {
		switch {
		case g.Weeks == t.Weeks && t.Weeks.Len() == 1:
			c.Count, c.Always = fmt.Sprintf("%d 人", len(g.People)), namesOf(g.People)
		case g.Weeks == t.Weeks:
			c.Count, c.Always = fmt.Sprintf("%d 人每周有空", len(g.People)), namesOf(g.People)
		case g.Weeks != 0:
			c.Sometimes = append(c.Sometimes, line{t.weeksText(g.Weeks), namesOf(g.People)})
		}
	}
	if c.Always == nil && len(c.Sometimes) > 0 {
		c.Count = ""
	}
	return c
}

// freeIn counts the people who are free in a week.
func (b Block) freeIn(week int) (count int) {
	for _, g := range b.Groups {
		if g.Weeks.Has(week) {
			count += len(g.People)
		}
	}
	return count
}

// Range gives the fewest and the most people who are free in one of the table's weeks, as 40-43.
func (t *Table) Range(b Block) string {
	var counts []int
	for _, week := range t.Weeks.List() {
		counts = append(counts, b.freeIn(week))
	}
	if least, most := slices.Min(counts), slices.Max(counts); least < most {
		return fmt.Sprintf("%d-%d", least, most)
	}
	return strconv.Itoa(counts[0])
}
