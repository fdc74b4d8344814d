// Package classisland writes and reads the profiles of ClassIsland, which shows
// a timetable on a classroom's screen. One written file loads in 1.x and 2.x.
package classisland

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"kebiao/internal/message"
)

// The groups of plans that every profile has.
const (
	defaultGroup = "acaf4ef0-e261-4262-b941-34ea93cb4369"
	// zeroID names the global group, and in 2.x also the absence of a subject.
	zeroID = "00000000-0000-0000-0000-000000000000"
)

// The types of a layout's items, beside dividers and actions.
const (
	lessonItem = 0
	breakItem  = 1
)

// The fields that are omitted when empty are only read.
type profile struct {
	Name          string
	ID            string `json:"Id"`
	TimeLayouts   keyed[layout]
	ClassPlans    keyed[plan]
	Subjects      keyed[subject]
	Groups        keyed[group]   `json:"ClassPlanGroups"`
	SelectedGroup string         `json:"SelectedClassPlanGroupId"`
	Bookings      keyed[booking] `json:"OrderedSchedules"`

	OverlaysOn   bool   `json:"IsOverlayClassPlanEnabled,omitempty"`
	TempPlan     string `json:"TempClassPlanId,omitempty"`
	TempPlanTime string `json:"TempClassPlanSetupTime,omitempty"`
	ScheduleType int    `json:",omitempty"`
}

type layout struct {
	Name  string
	Items []item `json:"Layouts"`
}

// An item has its times twice: 1.x reads StartSecond and EndSecond, and 2.x the others.
type item struct {
	StartSecond, EndSecond string
	StartTime, EndTime     string
	TimeType               int
	BreakName              string `json:",omitempty"`
	DefaultSubject         string `json:"DefaultClassId,omitempty"`
}

type plan struct {
	Name     string
	Layout   string `json:"TimeLayoutId"`
	TimeRule timeRule
	// Classes has an entry for each lesson item of the layout.
	Classes []class
	// IsEnabled lets the rule pick the plan, and is true if missing. A booking works without it.
	IsEnabled *bool
	Group     string `json:"AssociatedGroup"`
	IsOverlay bool
}

type timeRule struct {
	// WeekDay counts from Sunday, 0.
	WeekDay int
	// Week is the place in a cycle of Cycle weeks, or 0 for every week.
	Week  int `json:"WeekCountDiv"`
	Cycle int `json:"WeekCountDivTotal"`

	// Versions after 2.1 have rules of other types, and rules that hold only for a time.
	Type                 int  `json:",omitempty"`
	RestrictsEnableRange bool `json:",omitempty"`
}

type class struct {
	Subject   string `json:"SubjectId"`
	IsEnabled *bool  `json:",omitempty"`
}

type subject struct {
	Name, Initial, TeacherName string
	IsOutDoor                  bool
}

type group struct {
	Name     string
	IsGlobal bool
}

type booking struct {
	Plan string `json:"ClassPlanId"`
}

// keyed is a JSON object that keeps its order, in which the app lists plans and tries their rules.
type keyed[T any] []entry[T]

type entry[T any] struct {
	key   string
	value T
}

func (k *keyed[T]) add(key string, value T) { *k = append(*k, entry[T]{key, value}) }

// byID indexes the values by their keys in lower case, since 2.x ignores the case of a GUID.
func (k keyed[T]) byID() map[string]T {
	values := make(map[string]T, len(k))
	for _, e := range k {
		values[strings.ToLower(e.key)] = e.value
	}
	return values
}

// MarshalJSON writes an object also for nil, since the app cannot load a null collection.
func (k keyed[T]) MarshalJSON() ([]byte, error) {
	b := bytes.NewBufferString("{")
	encoder := json.NewEncoder(b)
	encoder.SetEscapeHTML(false)
	for i, e := range k {
		if i > 0 {
			b.WriteByte(',')
		}
		keyErr := encoder.Encode(e.key)
		b.WriteByte(':')
		if err := errors.Join(keyErr, encoder.Encode(e.value)); err != nil {
			return nil, err
		}
	}
	return append(b.Bytes(), '}'), nil
}

func (k *keyed[T]) UnmarshalJSON(data []byte) error {
	decoder := json.NewDecoder(bytes.NewReader(data))
	opening, err := decoder.Token()
	if err != nil || opening == nil {
		return err
	}
	if opening != json.Delim('{') {
		return message.ProfileNotKeyed.With()
	}
	for decoder.More() {
		key, err := decoder.Token()
		if err != nil {
			return err
		}
		var value T
		err = decoder.Decode(&value)
		// The error's offset counts from this object, so the key must say where it is.
		if mistyped, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
			return message.ProfileBadValue.With(strings.TrimSuffix(fmt.Sprint(key, ".", mistyped.Field), "."))
		} else if err != nil {
			return err
		}
		k.add(fmt.Sprint(key), value)
	}
	return nil
}
