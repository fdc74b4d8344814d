package ics

import (
	"bytes"
	"encoding/json"

	"kebiao/schedule"
)

// FrameProperty is the calendar property in which kebiao keeps what events
// cannot hold: the owner, the term and the bells. Calendar apps ignore it.
const FrameProperty = "X-KEBIAO-TERM"

// Frame returns the value of [FrameProperty]: the canonical JSON of s without its lessons.
func Frame(s *schedule.Schedule) (string, error) {
	m := s.Meta
	frame := schedule.Schedule{Term: s.Term, Bells: s.Bells, Meta: schedule.Meta{Semester: m.Semester, Grade: m.Grade, Major: m.Major,
		Class: m.Class, Owner: m.Owner, Teaching: m.Teaching, Group: m.Group}}
	// Whatever was given for the export becomes the file's word. An estimate stays one.
	for _, origin := range []*schedule.Origin{&frame.Term.Origin.Start, &frame.Term.Origin.Weeks, &frame.Term.Origin.Bells} {
		if *origin != schedule.FromEstimate {
			*origin = schedule.FromDocument
		}
	}
	var indented, compact bytes.Buffer
	if err := schedule.WriteJSON(&indented, &frame); err != nil {
		return "", err
	}
	err := json.Compact(&compact, indented.Bytes())
	return compact.String(), err
}

// readFrame returns nil unless the calendar has one sound frame. The events tell the lessons without it.
func readFrame(calendar *component) *schedule.Schedule {
	found := calendar.all(FrameProperty)
	if len(found) != 1 {
		return nil
	}
	s, err := schedule.ReadJSON([]byte(found[0].Value))
	if err != nil || s.Term.Start == 0 {
		return nil
	}
	return &schedule.Schedule{Meta: s.Meta, Term: s.Term, Bells: s.Bells}
}
