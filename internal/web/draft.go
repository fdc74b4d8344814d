package web

import (
	"fmt"
	"strings"

	"kebiao/ingest"
	"kebiao/internal/message"
	"kebiao/internal/pipeline"
	"kebiao/internal/web/internal/editor"
	"kebiao/schedule"
)

// A Draft is a timetable as the browser holds it. The page never looks into its Data.
type Draft struct {
	// Name says whose it is. File is its input, and Label tells it from the others there.
	Name  string `json:"name"`
	File  string `json:"file"`
	Label string `json:"label"`
	// Stem is what its downloads are named after.
	Stem string `json:"stem"`
	// Sample is set for the invented timetable, whose answers are not remembered.
	Sample bool `json:"sample"`
	// SavedTerm and Revision are set for a copy of the saved timetable, and say of which.
	SavedTerm string `json:"savedTerm"`
	Revision  string `json:"revision"`
	// Data is the canonical JSON.
	Data     string         `json:"data"`
	Accepted []string       `json:"accepted"`
	Summary  editor.Summary `json:"summary"`
}

func (d Draft) open() (editor.Timetable, error) {
	s, err := schedule.ReadJSON([]byte(d.Data))
	if err == nil {
		err = s.Settle()
	}
	if err != nil {
		return editor.Timetable{}, fmt.Errorf("%w: %w", pipeline.ErrDataFile, err)
	}
	return editor.Timetable{Schedule: s, Accepted: d.Accepted}, nil
}

// holding returns the draft with other content.
func (d Draft) holding(t editor.Timetable) (Draft, error) {
	var data strings.Builder
	err := schedule.WriteJSON(&data, t.Schedule)
	d.Data, d.Accepted, d.Summary = data.String(), t.Accepted, t.Summary()
	return d, err
}

func checkCount(drafts []Draft) error {
	if len(drafts) > maxTimetables {
		return fmt.Errorf("over %d timetables: %w", maxTimetables, ingest.ErrTooLarge)
	}
	return nil
}

// A ViewRequest asks for one week of a timetable, or with week 0 for all.
type ViewRequest struct {
	Draft Draft `json:"draft"`
	Week  int   `json:"week"`
}

func (s *Server) view(r ViewRequest, l message.Language) (editor.View, error) {
	t, err := r.Draft.open()
	if err != nil {
		return editor.View{}, err
	}
	return t.View(r.Week, s.today(), l)
}

// An EditRequest changes a timetable.
type EditRequest struct {
	Draft Draft       `json:"draft"`
	Edit  editor.Edit `json:"edit"`
	Week  int         `json:"week"`
	// Others get a change to the term too, where it holds for them.
	Others []Draft `json:"others"`
}

// Edited is the outcome of an edit.
type Edited struct {
	Draft Draft       `json:"draft"`
	View  editor.View `json:"view"`
	// Meeting is the one that was changed or added, if any.
	Meeting string `json:"meeting"`
	// Others are in the order of the request. Shared counts those that the edit was applied to.
	Others []Draft `json:"others"`
	Shared int     `json:"shared"`
}

func (s *Server) edit(r EditRequest, l message.Language) (out Edited, err error) {
	if err := checkCount(r.Others); err != nil {
		return out, err
	}
	before, err := r.Draft.open()
	if err != nil {
		return out, err
	}
	after, meeting, err := before.Apply(r.Edit, s.today())
	if err != nil {
		return out, err
	}
	out = Edited{Meeting: meeting, Others: r.Others}
	if out.Draft, err = r.Draft.holding(after); err != nil {
		return out, err
	}
	if out.View, err = after.View(r.Week, s.today(), l); err != nil {
		return out, err
	}
	for i, other := range r.Others {
		t, err := other.open()
		if err != nil {
			return out, err
		}
		shared, found := t.Share(r.Edit, before)
		if other.Sample != r.Draft.Sample || !found {
			continue
		}
		if t, _, err = t.Apply(shared, s.today()); err == nil {
			out.Others[i], err = other.holding(t)
		}
		if err != nil {
			return out, message.About.With(other.Name, problemOf(err, l).Text)
		}
		out.Shared++
	}
	return out, nil
}
