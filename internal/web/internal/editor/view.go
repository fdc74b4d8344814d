package editor

import (
	"cmp"
	"fmt"
	"slices"

	"kebiao/internal/message"
	"kebiao/internal/notation"
	"kebiao/internal/roster"
	"kebiao/internal/wording"
	"kebiao/schedule"
)

const lastWeekShown = notation.MaxWeek

// A View is a timetable laid out for one week, or for all at once.
type View struct {
	// Week is 0 for all.
	Week   int     `json:"week"`
	Days   []Day   `json:"days"`
	Rows   []Row   `json:"rows"`
	Stacks []Stack `json:"stacks"`
	// UsualLength is the number of rows that most lessons take.
	UsualLength int         `json:"usualLength"`
	Unscheduled []Loose     `json:"unscheduled"`
	Events      []Event     `json:"events"`
	Term        TermView    `json:"term"`
	Bells       []BellTable `json:"bells"`
	Doubts      []Notice    `json:"doubts"`
	Assumptions []Notice    `json:"assumptions"`
}

// A Day is a column. The rest of its fields are set in the view of one week.
type Day struct {
	Day   int           `json:"day"`
	Name  string        `json:"name"`
	Date  schedule.Date `json:"date,omitzero"`
	Today bool          `json:"today"`
	Off   bool          `json:"off"`
	// Follows names the weekday whose lessons a make-up day has.
	Follows string `json:"follows"`
}

// A Row is a period, or with no Period a stretch of the clock.
type Row struct {
	// Period is a number or a name.
	Period    string `json:"period"`
	Start     string `json:"start"`
	End       string `json:"end"`
	Estimated bool   `json:"estimated"`
	// Spare marks a period that the bell table does not have yet.
	Spare bool `json:"spare"`
	// AfterPause marks the first row after lunch or supper.
	AfterPause bool `json:"afterPause"`
}

// A Stack is the cards that share rows, such as two courses in odd and even weeks.
type Stack struct {
	Place Place  `json:"place"`
	Cards []Card `json:"cards"`
}

// A Card is a run of rows of a meeting, or in the view of one week, of a lesson.
type Card struct {
	// Key tells the card from the others of its view.
	Key      string `json:"key"`
	Target   Target `json:"target"`
	Place    Place  `json:"place"`
	Name     string `json:"name"`
	Teacher  string `json:"teacher"`
	Location string `json:"location"`
	When     string `json:"when"`
	Time     string `json:"time"`
	// Periods is for a card that shares its rows, and OwnTime is set if their heads give another time.
	Periods  string `json:"periods"`
	OwnTime  bool   `json:"ownTime"`
	Weeks    string `json:"weeks"`
	Hue      int    `json:"hue"`
	Doubtful bool   `json:"doubtful"`
	// Status says how an exception changed the lesson. Absent is set if it is then not held here.
	Status string          `json:"status"`
	Absent bool            `json:"absent"`
	Source schedule.Source `json:"source"`
	// Form edits the meeting, and OnceForm the one lesson.
	Form     Form  `json:"form"`
	OnceForm *Form `json:"onceForm,omitempty"`
}

// A Loose course has no slot.
type Loose struct {
	Target Target          `json:"target"`
	Weeks  string          `json:"weeks"`
	Hue    int             `json:"hue"`
	Source schedule.Source `json:"source"`
	Form   Form            `json:"form"`
}

// An Event is something that happens once, such as an exam.
type Event struct {
	Title    string        `json:"title"`
	Date     schedule.Date `json:"date"`
	When     string        `json:"when"`
	Location string        `json:"location"`
	// Until is the last of several days.
	Until  schedule.Date   `json:"until,omitzero"`
	Seat   string          `json:"seat"`
	Note   string          `json:"note"`
	Source schedule.Source `json:"source"`
}

// A Summary stands for a timetable in a list.
type Summary struct {
	Semester  string `json:"semester"`
	Meetings  int    `json:"meetings"`
	Events    int    `json:"events"`
	Doubts    int    `json:"doubts"`
	Estimated Facts  `json:"estimated"`
}

// Summary counts what the timetable holds and what is still open.
func (t Timetable) Summary() Summary {
	doubts := slices.DeleteFunc(t.Reviewed().Review, func(r schedule.ReviewItem) bool { return r.Kind != schedule.Doubt })
	return Summary{t.Meta.Semester, len(t.Meetings), len(t.Events), len(doubts), t.estimates()}
}

// A Palette gives each course a hue, in degrees, when it is first asked for.
type Palette map[string]int

// Of returns a course's hue. Steps of about the golden section keep any number of them apart.
func (p Palette) Of(name string) int {
	// The hues run from green round to rose. Those from orange to yellow would pass for the amber of a doubt.
	const green, blue, span, step = 100, 212, 256, 98
	if _, known := p[name]; !known {
		p[name] = green + (blue-green+step*len(p))%span
	}
	return p[name]
}

type layout struct {
	Timetable
	language message.Language
	rows     rows
	palette  Palette
	doubts   []Notice
	cards    []Card
}

// View lays out one week, or all if week is outside the term.
func (t Timetable) View(week int, today schedule.Date, l message.Language) (View, error) {
	x, err := t.Expand()
	if err != nil {
		return View{}, err
	}
	v := View{Term: t.termView(x, today), Bells: t.bellTables(l)}
	if week >= 1 && week <= v.Term.LastWeek {
		v.Week = week
	}
	v.Doubts, v.Assumptions = t.notices(l)
	b := &layout{Timetable: t, language: l, rows: rowsOf(t.Schedule), palette: Palette{}, doubts: v.Doubts}
	for i := range t.Meetings {
		m := &t.Meetings[i]
		if b.palette.Of(m.Name); v.Week == 0 {
			b.lay(b.card(m), m.Day, m.Slot)
		}
	}
	if v.Week != 0 {
		b.layWeek(x, v.Week)
	}
	v.Days, v.Rows, v.Stacks, v.UsualLength = b.days(v.Week, today), b.rows.view(), stacked(b.cards), b.usualLength()
	for i, u := range t.Unscheduled {
		m := meetingOf(u)
		v.Unscheduled = append(v.Unscheduled, Loose{Target{Unscheduled: i + 1}, b.weeks(u.Weeks), b.palette.Of(u.Name), u.Source, formOf(&m)})
	}
	for _, e := range t.Events {
		v.Events = append(v.Events, Event{e.Title, e.Date, roster.When{Slot: e.Slot}.In(l), e.Location, e.Until, e.Seat, e.Note, e.Source})
	}
	slices.SortStableFunc(v.Events, func(a, b Event) int { return cmp.Compare(a.Date, b.Date) })
	return v, nil
}

func (b *layout) weeks(w schedule.Weeks) string {
	if w.String() == "" {
		return ""
	}
	return roster.Weeks(notation.WeeksOf(w.In(b.Term.Weeks)...)).In(b.language)
}

func (b *layout) card(m *schedule.Meeting) Card {
	return Card{Target: Target{Meeting: m.ID}, Name: m.Name, Teacher: m.Teacher, Location: m.Location, Weeks: b.weeks(m.Weeks),
		Hue: b.palette.Of(m.Name), Source: m.Source, Form: formOf(m),
		Doubtful: slices.ContainsFunc(b.doubts, func(n Notice) bool { return slices.Contains(n.Meetings, m.ID) })}
}

// lay adds a card for each run of the slot's rows.
func (b *layout) lay(card Card, day schedule.Weekday, slot schedule.Slot) {
	card.When = roster.When{Day: day, Slot: slot}.In(b.language)
	if extent, _ := b.Bells.Extent(slot); card.Time == "" {
		card.Time = extent.String()
	}
	runs := b.rows.runs(slot)
	if card.Periods = (roster.When{Slot: slot}).In(b.language); slot.PeriodText() == "" {
		card.Periods, card.OwnTime = "", true
	} else if len(runs) > 0 {
		card.OwnTime = card.Time != schedule.Span{Start: b.rows[runs[0].First].Start, End: b.rows[runs[len(runs)-1].Last].End}.String()
	}
	for i, run := range runs {
		run.Day = int(day)
		card.Key, card.Place = fmt.Sprintf("%s/%d/%d", card.Target.Meeting, card.Target.Date, i), run
		b.cards = append(b.cards, card)
	}
}

func (b *layout) layWeek(x *schedule.Expansion, week int) {
	for i := range x.Lessons {
		l := &x.Lessons[i]
		if b.Term.WeekOf(l.Date) != week {
			continue
		}
		card := b.card(l.Meeting)
		card.Target.Date, card.Teacher, card.Location = l.Original, l.Teacher, l.Location
		card.Time, card.OnceForm = l.Extent().String(), new(formOfLesson(l))
		if l.Exception != nil {
			card.Status = message.EditChanged.In(b.language)
		}
		b.lay(card, l.Date.Weekday(), l.Slot)
	}
	// A lesson that has left the week keeps a card, by which it can be brought back.
	for _, e := range b.Exceptions {
		m, err := b.meeting(e.Meeting)
		if err != nil || b.Term.WeekOf(e.Date) != week || !e.Cancelled && b.Term.WeekOf(cmp.Or(e.MoveTo, e.Date)) == week {
			continue
		}
		card := b.card(m)
		card.Target.Date, card.Absent, card.Status = e.Date, true, message.EditMovedTo.With(e.MoveTo).In(b.language)
		if e.Cancelled {
			card.Status = message.EditCancelled.In(b.language)
		}
		b.lay(card, e.Date.Weekday(), m.Slot)
	}
}

func stacked(cards []Card) (stacks []Stack) {
	slices.SortStableFunc(cards, func(a, b Card) int {
		return cmp.Or(cmp.Compare(a.Place.Day, b.Place.Day), cmp.Compare(a.Place.First, b.Place.First))
	})
	for _, card := range cards {
		if n := len(stacks); n == 0 || stacks[n-1].Place.Day != card.Place.Day || stacks[n-1].Place.Last < card.Place.First {
			stacks = append(stacks, Stack{Place: card.Place})
		}
		top := &stacks[len(stacks)-1]
		top.Place.Last, top.Cards = max(top.Place.Last, card.Place.Last), append(top.Cards, card)
	}
	return stacks
}

func (b *layout) days(week int, today schedule.Date) (days []Day) {
	holidays := b.datesOf(schedule.CodeHolidays)
	for weekday := schedule.Monday; weekday <= schedule.Sunday; weekday++ {
		d := Day{Day: int(weekday), Name: wording.Weekday(weekday, b.language)}
		if week != 0 {
			d.Date = b.Term.DateOf(week, weekday)
			follows, mapped := b.Term.Calendar[d.Date]
			d.Today, d.Off = d.Date == today, mapped && follows == 0 || slices.Contains(holidays, d.Date)
			if follows != 0 {
				d.Follows = wording.Weekday(follows.Weekday(), b.language)
			}
		}
		days = append(days, d)
	}
	if last := len(days) - 1; b.Term.SundayFirst {
		return slices.Concat(days[last:], days[:last])
	}
	return days
}

func (all rows) view() (view []Row) {
	for i, r := range all {
		shown := Row{Start: r.Start.String(), End: r.End.String(), Estimated: r.StartEstimated || r.EndEstimated, Spare: r.spare,
			AfterPause: i > 0 && r.Start-all[i-1].End >= mealPause}
		if !r.isClock() {
			shown.Period = keyOf(r.Period)
		}
		view = append(view, shown)
	}
	return view
}

func (b *layout) usualLength() int {
	usual, counts := 1, map[int]int{}
	for _, m := range b.Meetings {
		for _, run := range b.rows.runs(m.Slot) {
			length := run.Last - run.First + 1
			if counts[length]++; counts[length] > counts[usual] {
				usual = length
			}
		}
	}
	return usual
}
