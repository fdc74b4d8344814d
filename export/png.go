package export

import (
	"cmp"
	"fmt"
	"io"
	"slices"

	"kebiao/export/internal/typeset"
	"kebiao/schedule"
)

// A picture is a card being composed from the top down.
type picture struct {
	measure typeset.Measure
	page    typeset.Page
	notes   []Note
}

const (
	cardMargin = 20
	// narrowCard is the width of a phone's screen.
	narrowCard = 400
	// cardScale makes a narrow card 1080 pixels wide.
	cardScale = 2.7
)

func writePNG(w io.Writer, s *schedule.Schedule, opts Options) error {
	pen, err := newPen(opts)
	if err != nil {
		return err
	}
	c, err := newPicture(pen.Measure(), s, opts)
	if err != nil {
		return err
	}
	return pen.PNG(w, &c.page, cardScale)
}

func pngNotes(s *schedule.Schedule, opts Options) []Note {
	pen, err := newPen(opts)
	if err != nil {
		return nil
	}
	c, err := newPicture(pen.Measure(), s, opts)
	if err != nil {
		return nil
	}
	return slices.Concat(missingGlyphNotes(pen.Missing([]*typeset.Page{&c.page})), c.notes)
}

func newPicture(m typeset.Measure, s *schedule.Schedule, opts Options) (*picture, error) {
	c := &picture{measure: m, page: typeset.Page{Width: narrowCard, Height: cardMargin}}
	if opts.Card == "" || opts.Card == WeekCard && opts.Today == 0 {
		c.term(s)
	} else if err := c.dated(s, opts); err != nil {
		return nil, err
	}
	// This also covers text that could not be read, which marks no lesson.
	if n := len(doubtsOf(s)); n > 0 {
		c.warn(fmt.Sprintf("这份课表有%d处%s，请对照原件核对", n, toConfirm))
	}
	c.page.Height += cardMargin
	return c, nil
}

func (c *picture) dated(s *schedule.Schedule, opts Options) error {
	x, err := s.Expand()
	if err != nil {
		return err
	}
	now := opts.Now.In(x.Zone)
	present := schedule.DateOf(now)
	today := cmp.Or(opts.Today, present)
	switch opts.Card {
	case WeekCard:
		c.week(s, x, s.Term.WeekOf(today))
	case DayCard:
		c.day(s, x, today)
	case NextCard:
		var from schedule.Clock
		if today == present {
			from = schedule.Clock(now.Hour()*60 + now.Minute())
		}
		c.next(s, x, today, from)
	default:
		return fmt.Errorf("unknown card %q", opts.Card)
	}
	if s.Term.Origin.Start == schedule.FromEstimate {
		c.warn("开学日期（" + monthDay(s.Term.Start) + "）是估计的，周次和课程可能不准，请核对")
	}
	return nil
}

func (c *picture) room() typeset.Box {
	return typeset.Box{X: cardMargin, Y: c.page.Height, Width: c.page.Width - 2*cardMargin}
}

func flush(text string, scale float64, ink typeset.Colour) typeset.Paragraph {
	return typeset.Paragraph{Text: text, Scale: scale, Ink: ink}
}

func (c *picture) write(p typeset.Paragraph, size, above float64) {
	if p.Text != "" {
		c.page.Height += above
		c.page.Height += c.page.Write(c.measure, c.measure.Set(p, size, c.room().Width), c.room())
	}
}

func (c *picture) heading(main, under string) {
	c.write(bold(flush(main, 1, typeset.TextInk)), 22, 0)
	c.write(flush(under, 1, typeset.FaintInk), 11, 2)
}

func (c *picture) remark(text string) { c.write(flush(text, 1, typeset.FaintInk), 10.5, 6) }

// warn puts a caution on the picture itself, since the report does not travel with it.
func (c *picture) warn(text string) { c.write(flush(text, 1, warningInk), 10.5, 6) }

func (c *picture) tiles(t typeset.Table, size float64) {
	t.Tiled = true
	c.page.Height += 10
	// The gaps around the tiles would otherwise indent them from the text.
	room := c.room().Inset(-typeset.TileGap * size)
	c.page.Height += c.page.DrawTable(c.measure, c.measure.SetTable(t, size, room.Width), room.X, c.page.Height)
}

// term shows the weekly rules, which hold whenever the term starts.
func (c *picture) term(s *schedule.Schedule) {
	if s.IsListing() {
		c.listing(s)
		return
	}
	c.grid(termGrid(s), title(s), joinKnown("　", metaFacts(s).lines()...))
	var unscheduled []string
	for _, u := range s.Unscheduled {
		unscheduled = append(unscheduled, u.Name+when(u.Weeks.String() != "", "（"+u.Weeks.Label()+"）"))
	}
	c.remark(when(unscheduled != nil, "没有固定时间："+joinKnown("、", unscheduled...)))
	for _, w := range s.Bells.Switches {
		var periods []string
		for _, p := range w.Periods {
			periods = append(periods, when(!p.Break && !isEstimated(p), p.Label()+p.String()))
		}
		c.remark(switchTitle(w) + "：" + joinKnown("，", periods...))
	}
	if len(s.Exceptions) > 0 || len(s.Events) > 0 {
		c.notes = append(c.notes, Note{Loss: true, Chinese: "整学期的课表图片不含调课和考试；用 --card week --date 日期 可以生成某一周的实际安排",
			English: "the picture of the whole term has no changed lessons or exams; --card week --date DATE shows a week as it really falls"})
	}
}

// week shows one real week.
func (c *picture) week(s *schedule.Schedule, x *schedule.Expansion, week int) {
	g := datedGrid(s, x, week)
	dates := monthDay(g.Days[0].Date) + "至" + monthDay(g.Days[len(g.Days)-1].Date)
	c.grid(g, joinKnown("　", weekName(s, week), dates), title(s))
	var notes []string
	days := map[string][]string{}
	for _, day := range g.Days {
		for _, note := range day.Notes {
			if days[note] == nil {
				notes = append(notes, note)
			}
			days[note] = append(days[note], day.Day.String())
		}
	}
	for _, note := range notes {
		c.remark(joinKnown("、", days[note]...) + "：" + note)
	}
}

func weekName(s *schedule.Schedule, week int) string {
	switch {
	case week < 1:
		return "开学前"
	case week > s.Term.Weeks:
		return fmt.Sprintf("第%d周（学期已结束）", week)
	}
	return fmt.Sprintf("第%d周", week)
}

func (c *picture) grid(g weekGrid, main, under string) {
	const labelWidth, dayWidth, smallest, largest = 70, 94, 11.0, 15.0
	table := drawnGrid(g)
	c.page.Width = 2*cardMargin + labelWidth
	for _, column := range table.Columns {
		c.page.Width += dayWidth * column.Share
	}
	for i, cell := range table.Cells {
		if cell.Panels == nil {
			table.Cells[i].Panels = []typeset.Panel{{Fill: typeset.Colour{R: 0xFA, G: 0xFB, B: 0xFC}}}
		}
	}
	table.Tiled = true
	size := largest
	for size > smallest && !c.measure.MostlyWhole(table, size, c.room().Width) {
		size--
	}
	c.heading(main, under)
	c.tiles(table, size)
	c.notes = append(c.notes, estimatedTimeNotes(g)...)
}
