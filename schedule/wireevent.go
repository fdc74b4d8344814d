package schedule

import (
	"cmp"
	"errors"
	"fmt"

	"kebiao/internal/notation"
)

type wireEvent struct {
	ID    text    `json:"id"`
	Title string  `json:"title"`
	Kind  text    `json:"kind"`
	Date  Date    `json:"date,omitzero"`
	Until Date    `json:"until,omitzero"`
	Week  int     `json:"week,omitempty"`
	Day   Weekday `json:"day,omitzero"`
	wireSlot
	Location text   `json:"location"`
	Seat     text   `json:"seat,omitempty"`
	Note     text   `json:"note"`
	Link     text   `json:"link,omitempty"`
	Source   Source `json:"source,omitzero"`
}

func (e *Event) wireEvent() wireEvent {
	w := wireEvent{ID: text(e.ID), Title: e.Title, Kind: text(e.Kind), Date: e.Date, Until: e.Until, wireSlot: e.wireSlot(),
		Location: text(e.Location), Seat: text(e.Seat), Note: text(e.Note), Link: text(e.Link), Source: e.Source}
	if e.Week > 0 {
		// A date beside the week would invite an edit that changes nothing.
		w.Date, w.Week, w.Day = 0, e.Week, e.Day
	}
	return w
}

func (w wireEvent) read() (e Event, err error) {
	e = Event{ID: string(w.ID), Title: w.Title, Kind: string(w.Kind), Date: w.Date, Until: w.Until, Week: w.Week, Day: w.Day,
		Location: string(w.Location), Seat: string(w.Seat), Note: string(w.Note), Link: string(w.Link), Source: w.Source}
	if instant := w.Start != nil && *w.Start == *cmp.Or(w.End, w.Start); instant {
		e.Slot, err = parseSlot(string(w.Period), nil, nil)
		if e.Time = (Span{*w.Start, *w.Start}); *w.Start == 0 {
			err = errors.New("00:00 cannot be told from no time: give 23:59 of the day before")
		}
	} else {
		e.Slot, err = w.slot()
	}
	switch byWeek := w.Week != 0 || w.Day != 0; {
	case e.Title == "" || e.Date == 0 && !byWeek:
		err = errors.New("it needs a title and a date")
	case byWeek && (e.Date != 0 || w.Day == 0 || w.Week < 1 || w.Week > notation.MaxWeek):
		err = fmt.Errorf("it needs either a date, or a day and a week from 1 to %d", notation.MaxWeek)
	case e.Until != 0 && (e.Date == 0 || e.Until < e.Date || !e.isZero()):
		err = errors.New("until needs an earlier date, and no period or time")
	}
	return e, err
}
