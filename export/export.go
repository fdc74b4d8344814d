// Package export writes a schedule in the formats that people and their apps
// read, and the report that goes with them.
//
// Find a [Format] with [Lookup] and call [Format.Write]. Every writer takes a
// schedule that has been settled, and leaves it unchanged.
package export

import (
	"fmt"
	"io"
	"time"

	"kebiao/schedule"
)

// Options are the choices that writers take. Each format ignores those that mean nothing to it.
type Options struct {
	// Now stamps the output, and zero means the present. A calendar with a
	// later stamp supersedes one with an earlier.
	Now time.Time
	// Alarm is how long before a lesson to remind, and zero means not at all.
	Alarm time.Duration
	// FlatICS writes one event for each span of each lesson, with no recurrence.
	FlatICS bool
	// Today is the day that a [Card] is about, and zero means the day of Now,
	// except for the week: see [WeekCard].
	Today schedule.Date
	// Card chooses what a PNG shows.
	Card Card
	// Booking chooses how a ClassIsland profile holds the lessons.
	Booking Booking
	// Template replaces the built-in template of a format that has one.
	Template []byte
	// Font is a TrueType or OpenType font with Chinese characters, for PDF and PNG. Without
	// it, the font of the installed assets or one of the system's is used.
	Font []byte
}

// A Card is the subject of a PNG picture.
type Card string

// The cards. The zero value is the weekly timetable of the whole term, and so is
// WeekCard unless [Options.Today] picks a real week, with its holidays and changes.
const (
	WeekCard Card = "week"
	DayCard  Card = "day"
	NextCard Card = "next"
)

// A Booking is a way to hold lessons in a ClassIsland profile.
type Booking string

// The bookings. The zero value picks the one that suits the timetable.
const (
	WeeklyBooking Booking = "weekly"
	DatedBooking  Booking = "dated"
)

// A Note is something that the user of one format's output should know.
type Note struct {
	// Loss is set if the format could not hold part of the schedule.
	Loss             bool
	Chinese, English string
}

// DefaultAlarm is the usual value for [Options.Alarm].
const DefaultAlarm = 15 * time.Minute

// A Format is one kind of output.
type Format struct {
	// Name is what a user types to choose it.
	Name string
	// Dated is set if the output depends on the term's start and length.
	Dated bool
	// Timed is set if the output shows clock times.
	Timed bool

	prefix, suffix string
	write          func(io.Writer, *schedule.Schedule, Options) error
	notes          func(*schedule.Schedule, Options) []Note
	loading        func() []Note
}

// Formats lists every format.
func Formats() []Format {
	return []Format{
		{Name: "md", Timed: true, suffix: ".md", write: writeMarkdown},
		{Name: "ics", Dated: true, Timed: true, suffix: ".ics", write: writeICS, notes: calendarNotes, loading: calendarLoading},
		// The data file marks its own estimates, so it is right whatever they turn out to be.
		{Name: "json", prefix: "Data-", suffix: ".json", write: writeJSON},
		{Name: "xlsx", Timed: true, suffix: ".xlsx", write: writeExcel},
		{Name: "html", Dated: true, Timed: true, suffix: ".html", write: writeHTML},
		{Name: "pdf", Timed: true, suffix: ".pdf", write: writePDF, notes: pdfNotes},
		{Name: "docx", Timed: true, suffix: ".docx", write: writeDOCX, notes: docxNotes},
		{Name: "png", Timed: true, suffix: ".png", write: writePNG, notes: pngNotes},
		{Name: "classisland", Dated: true, Timed: true, suffix: ".classisland.json", write: writeClassIsland, notes: classIslandNotes, loading: classIslandLoading},
		{Name: "cses", Timed: true, suffix: ".cses.yaml", write: writeCSES, notes: csesNotes, loading: csesLoading},
		{Name: "wakeup", Dated: true, Timed: true, suffix: ".wakeup_schedule", write: writeWakeUp, notes: phoneNotes(wakeUpNotes), loading: wakeUpLoading},
		{Name: "csv", Dated: true, suffix: ".csv", write: writeWakeUpCSV, notes: phoneNotes(wakeUpCSVNotes), loading: wakeUpCSVLoading},
		{Name: "shiguang", Dated: true, Timed: true, suffix: ".shiguang.json", write: writeShiguang, notes: phoneNotes(shiguangNotes), loading: shiguangLoading},
		{Name: "fullcalendar", Dated: true, Timed: true, suffix: ".fullcalendar.json", write: writeFullCalendar, notes: calendarNotes, loading: fullCalendarLoading},
	}
}

// Lookup returns the format with this name.
func Lookup(name string) (Format, bool) {
	for _, f := range Formats() {
		if f.Name == name {
			return f, true
		}
	}
	return Format{}, false
}

// FileName returns the name of the file for a source whose name, without its extension, is stem.
func (f Format) FileName(stem string) string { return f.prefix + stem + f.suffix }

// Write writes a settled schedule in this format.
func (f Format) Write(w io.Writer, s *schedule.Schedule, opts Options) error {
	if f.write == nil {
		return fmt.Errorf("unknown format %q", f.Name)
	}
	return f.write(w, s, opts.filled())
}

// Notes says what [Format.Write] leaves out of this schedule or decides about it.
func (f Format) Notes(s *schedule.Schedule, opts Options) []Note {
	if f.notes == nil {
		return nil
	}
	return f.notes(s, opts.filled())
}

// Loading says, step by step, how to load the output in the app that it is meant for.
func (f Format) Loading() []Note {
	if f.loading == nil {
		return nil
	}
	return f.loading()
}

func (o Options) filled() Options {
	if o.Now.IsZero() {
		o.Now = time.Now()
	}
	return o
}

func writeJSON(w io.Writer, s *schedule.Schedule, _ Options) error { return schedule.WriteJSON(w, s) }
