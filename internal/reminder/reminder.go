// Package reminder holds the rules for briefings and reminders. Their JSON is
// the field "reminder" of 课搭子's schedule.json.
package reminder

import (
	"bytes"
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"kebiao/internal/message"
	"kebiao/internal/store"
	"kebiao/schedule"
)

// Settings are the rules. They name no command and no address, so importing them can make nothing run.
type Settings struct {
	Briefings []Briefing `json:"briefings"`
	Advance   Advance    `json:"advance"`
}

// A Briefing is a summary that goes out every day at its time.
type Briefing struct {
	ID      string         `json:"id"`
	Time    schedule.Clock `json:"time"`
	Label   string         `json:"label"`
	Modules []string       `json:"modules"`
}

// NoTime stands for a time that was left out, so that it does not pass for midnight.
const NoTime schedule.Clock = -1

// Advance says how early each kind of thing is brought up.
type Advance struct {
	Event struct {
		Briefings Count `json:"briefings"`
	} `json:"event"`
	Moment struct {
		Briefings Count `json:"briefings"`
		// Heartbeat adds a reminder of its own just before the moment.
		Heartbeat bool `json:"heartbeat"`
	} `json:"moment"`
	Deadline struct {
		Briefings  Count `json:"briefings"`
		UrgentDays int   `json:"urgent_days"`
	} `json:"ddl"`
	// LessonMinutes is kebiao's addition: see [Advance.LessonLead].
	LessonMinutes *int `json:"lesson_minutes,omitempty"`
}

// maxLessonLead is a day in minutes.
const maxLessonLead = 24 * 60

// LessonLead returns how many minutes before a lesson its reminder goes out. With 0 there is none.
func (a Advance) LessonLead() int {
	if a.LessonMinutes == nil {
		return 15
	}
	return *a.LessonMinutes
}

// ExamLead returns how many minutes before an exam its reminder goes out: half
// an hour, or a lesson's lead if that is longer. It is 0 where lessons have no reminder.
func (a Advance) ExamLead() int {
	if a.LessonLead() == 0 {
		return 0
	}
	return max(a.LessonLead(), 30)
}

// All is every briefing.
const All Count = -1

// Default returns the four usual briefings and the usual rules.
func Default() Settings {
	s := Settings{Briefings: []Briefing{
		{"morning", 6*60 + 40, "晨间简报", []string{"weather", "courses", "events", "ddl"}},
		{"noon", 12*60 + 40, "午间简报", []string{"weather", "courses_pm", "events", "ddl"}},
		{"evening", 19 * 60, "晚间简报", []string{"events", "courses_tomorrow", "ddl"}},
		{"night", 22 * 60, "睡前简报", []string{"weather_tomorrow", "ddl", "balance", "backup"}},
	}}
	s.Advance.Event.Briefings = 2
	s.Advance.Moment.Briefings, s.Advance.Moment.Heartbeat = 1, true
	s.Advance.Deadline.Briefings, s.Advance.Deadline.UrgentDays = All, 3
	return s
}

// Parse reads settings in which whatever is left out has its default. The briefings may be in
// the older form, an object whose keys are their ids. An unknown field is an error.
func Parse(data []byte) (Settings, error) {
	s := Default()
	written := struct {
		Briefings json.RawMessage `json:"briefings"`
		Advance   *Advance        `json:"advance"`
	}{Advance: &s.Advance}
	err := strictly(data, &written)
	if err == nil && written.Briefings != nil && string(written.Briefings) != "null" {
		s.Briefings, err = parseBriefings(written.Briefings)
	}
	if err != nil {
		return Settings{}, message.ReminderUnreadable.With(err.Error())
	}
	return s, s.Check()
}

func strictly(data []byte, into any) error {
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	return decoder.Decode(into)
}

func parseBriefings(data []byte) ([]Briefing, error) {
	decoder := json.NewDecoder(bytes.NewReader(data))
	opening, err := decoder.Token()
	keyed := opening == json.Delim('{')
	if err != nil || !keyed && opening != json.Delim('[') {
		return nil, json.Unmarshal(data, new([]Briefing))
	}
	briefings := []Briefing{}
	for decoder.More() {
		b := Briefing{Time: NoTime}
		if keyed {
			key, err := decoder.Token()
			if err != nil {
				return nil, err
			}
			b.ID, _ = key.(string)
		}
		var fields json.RawMessage
		if err := decoder.Decode(&fields); err != nil {
			return nil, err
		}
		if err := strictly(fields, &b); err != nil {
			return nil, err
		}
		briefings = append(briefings, b)
	}
	return briefings, nil
}

// Check refuses settings that cannot be followed. It lets unknown modules pass, and a briefing then names them.
func (s Settings) Check() error {
	for i, b := range s.Briefings {
		if strings.TrimSpace(b.ID) == "" || s.index(b.ID) != i {
			return message.ReminderBadID.With(b.ID)
		}
		if b.Time < 0 || b.Time >= 24*60 {
			return message.ReminderBadTime.With(b.ID)
		}
	}
	if lead := s.Advance.LessonLead(); lead < 0 || lead > maxLessonLead || s.Advance.Deadline.UrgentDays < 0 {
		return message.ReminderBadAdvance.With()
	}
	return nil
}

// index returns the position of a briefing, or -1.
func (s Settings) index(id string) int {
	return slices.IndexFunc(s.Briefings, func(b Briefing) bool { return b.ID == id })
}

// Set changes what is given of a briefing, or adds it. One of the usual four comes back with its defaults.
func (s *Settings) Set(given Briefing) error {
	at := s.index(given.ID)
	if at < 0 {
		added := given
		if usual := Default(); usual.index(given.ID) >= 0 {
			added = usual.Briefings[usual.index(given.ID)]
		} else if given.Time == NoTime || given.Modules == nil {
			return message.ReminderIncomplete.With(given.ID)
		}
		at, s.Briefings = len(s.Briefings), append(s.Briefings, added)
	}
	b := &s.Briefings[at]
	if b.Label = cmp.Or(given.Label, b.Label); given.Time != NoTime {
		b.Time = given.Time
	}
	if given.Modules != nil {
		b.Modules = given.Modules
	}
	slices.SortStableFunc(s.Briefings, func(a, b Briefing) int { return cmp.Compare(a.Time, b.Time) })
	return nil
}

// Remove takes a briefing away.
func (s *Settings) Remove(id string) error {
	at := s.index(id)
	if at < 0 {
		return message.ReminderNoBriefing.With(id)
	}
	s.Briefings = slices.Delete(s.Briefings, at, at+1)
	return nil
}

const (
	saved store.Collection[Settings] = "reminder"
	// only is the id of the collection's one value.
	only = "settings"
)

// Load returns the saved settings, or else the default ones, and which of the two they are.
func Load(tx *store.Tx) (s Settings, found bool, err error) {
	if s, found, err = saved.Get(tx, only); !found {
		s = Default()
	}
	return s, found, err
}

// Save checks the settings and keeps them.
func Save(tx *store.Tx, s Settings) error {
	if err := s.Check(); err != nil {
		return err
	}
	return saved.Put(tx, only, s)
}
