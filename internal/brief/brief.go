// Package brief writes the day's briefings from what the store holds.
package brief

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"
	"unicode"

	"kebiao/internal/deliver"
	"kebiao/internal/entity"
	"kebiao/internal/message"
	"kebiao/internal/reminder"
	"kebiao/internal/store"
	"kebiao/schedule"
)

// A module is one part of a briefing. A section with no lines is left out.
type module struct {
	name  string
	write func(context.Context, *page) (Section, error)
}

func modules() []module {
	return []module{
		{"weather", weatherToday},
		{"weather_tomorrow", weatherTomorrow},
		{"courses", lessonsToday},
		{"courses_pm", lessonsThisAfternoon},
		{"courses_tomorrow", lessonsTomorrow},
		{eventsModule, events},
		{deadlinesModule, deadlines},
		{"balance", balance},
		{"backup", backup},
	}
}

// Modules lists the names that a briefing may use.
func Modules() (names []string) {
	for _, m := range modules() {
		names = append(names, m.name)
	}
	return names
}

// A Writer has all that briefings are made from.
type Writer struct {
	Store    *store.Store
	Book     *entity.Book
	Settings reminder.Settings
	// Zone is that of the briefings' times: the current term's, whatever the machine is set to.
	Zone     *time.Location
	Language message.Language
	// Weather may be nil.
	Weather *deliver.Command
	// Preview leaves out what a briefing does, which is the backup.
	Preview bool
}

// Load reads the store. It keeps no transaction open, so a slow weather command holds up no other program.
func Load(ctx context.Context, db *store.Store, now time.Time) (*Writer, error) {
	w := &Writer{Store: db}
	err := db.View(ctx, func(tx *store.Tx) (err error) {
		if w.Book, err = entity.Load(tx); err == nil {
			w.Settings, _, err = reminder.Load(tx)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	today := schedule.DateOf(now)
	w.Zone = cmp.Or(w.Book.TermOn(today), w.Book.CurrentTerm(today), entity.NewTerm()).Zone()
	return w, nil
}

// A Slot is a briefing on one day.
type Slot struct {
	reminder.Briefing
	Day schedule.Date
	Due time.Time
}

// Slots lists a day's briefings in order of time.
func (w *Writer) Slots(day schedule.Date) (slots []Slot) {
	for _, b := range w.Settings.Briefings {
		slots = append(slots, Slot{b, day, day.At(b.Time, w.Zone)})
	}
	slices.SortStableFunc(slots, func(a, b Slot) int { return a.Due.Compare(b.Due) })
	return slots
}

// Find returns one of today's briefings. With no id it is the latest that has been due, or else the first.
func (w *Writer) Find(id string, now time.Time) (found Slot, err error) {
	var ids message.List
	for _, slot := range w.Slots(w.DayOf(now)) {
		if ids = append(ids, slot.ID); slot.ID == id || id == "" && (found.ID == "" || !slot.Due.After(now)) {
			found = slot
		}
	}
	switch {
	case ids == nil:
		err = message.BriefNoneSet.With()
	case found.ID == "":
		err = message.NotOneOf.With(id, ids)
	}
	return found, err
}

// DayOf returns the date at a moment, in the briefings' zone.
func (w *Writer) DayOf(moment time.Time) schedule.Date { return schedule.DateOf(moment.In(w.Zone)) }

// A Brief is one written briefing.
type Brief struct {
	ID       string        `json:"id"`
	Title    string        `json:"title"`
	Date     schedule.Date `json:"date"`
	At       time.Time     `json:"at"`
	Sections []Section     `json:"sections"`
}

// A Section is what one module has to say.
type Section struct {
	Module string `json:"module"`
	Title  string `json:"title"`
	Lines  []Line `json:"lines"`
}

// A Line is one lesson, event or remark.
type Line struct {
	Text string `json:"text"`
	// ID is that of the course, event or task, if the line is about one.
	ID     string `json:"id,omitempty"`
	Urgent bool   `json:"urgent,omitempty"`
}

// Body returns the sections as plain text.
func (b Brief) Body() string {
	var lines []string
	for _, s := range b.Sections {
		lines = append(lines, s.Title)
		for _, line := range s.Lines {
			lines = append(lines, "  "+line.Text)
		}
	}
	return strings.Join(lines, "\n")
}

// A page is a briefing that is being written.
type page struct {
	*Writer
	// day is the day that it is about, and now the moment by which things are over or still to come.
	day schedule.Date
	now time.Time
	// turn is its place among the day's briefings, which is ahead of now for one that is read early.
	turn time.Time
}

// Write writes a briefing as of now. A module that fails says so, and the others still appear.
func (w *Writer) Write(ctx context.Context, slot Slot, now time.Time) Brief {
	p := &page{w, slot.Day, now.In(w.Zone), now}
	if slot.Due.After(now) {
		p.turn = slot.Due
	}
	b := Brief{ID: slot.ID, Title: w.Title(slot), Date: slot.Day, At: p.now.Truncate(time.Second), Sections: []Section{}}
	for _, name := range slot.Modules {
		section, err := Section{}, error(message.BriefNoModule.With())
		if i := slices.Index(Modules(), name); i >= 0 {
			section, err = modules()[i].write(ctx, p)
		}
		if err != nil {
			section.add(w.say(message.BriefUnavailable.With(err)))
		}
		section.Module, section.Title = name, OneLine(cmp.Or(section.Title, name))
		for i, line := range section.Lines {
			section.Lines[i].Text = OneLine(line.Text)
		}
		if len(section.Lines) > 0 {
			b.Sections = append(b.Sections, section)
		}
	}
	return b
}

// Label names a briefing. The usual labels are saved in Chinese, as the files of 课搭子 have them.
func Label(b reminder.Briefing, l message.Language) string {
	for _, usual := range []message.Text{message.BriefMorning, message.BriefNoon, message.BriefEvening, message.BriefNight} {
		if b.Label == usual.In(message.Chinese) {
			return usual.In(l)
		}
	}
	return cmp.Or(b.Label, b.ID)
}

// Title names a briefing with its date and its teaching week.
func (w *Writer) Title(slot Slot) string {
	parts := []string{Label(slot.Briefing, w.Language), w.date(slot.Day)}
	if term := w.Book.TermOn(slot.Day); term != nil {
		parts = append(parts, w.say(message.BriefWeek.With(term.Weeks().WeekOf(slot.Day))))
	}
	return OneLine(strings.Join(parts, " · "))
}

func (s *Section) add(text string) { s.Lines = append(s.Lines, Line{Text: text}) }

func (w *Writer) say(m message.Localized) string { return m.In(w.Language) }

// OneLine keeps text from a file or a command from forging lines or steering a terminal.
func OneLine(text string) string {
	return strings.Join(strings.FieldsFunc(text, func(r rune) bool {
		return unicode.IsSpace(r) || unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r)
	}), " ")
}
