package schedule

import (
	"encoding/json"
	"math"
)

// The types in this file are the canonical JSON. schedule.schema.json describes them.

// formatVersion is the version that WriteJSON writes and the newest that ReadJSON reads.
const formatVersion = 1

// A text is a string that is null when empty.
type text string

func (t text) MarshalJSON() ([]byte, error) {
	if t == "" {
		return []byte("null"), nil
	}
	return encodeJSON(string(t), "")
}

// An amount is a number that is null when zero.
type amount float64

func (a amount) MarshalJSON() ([]byte, error) {
	if a == 0 {
		return []byte("null"), nil
	}
	return json.Marshal(float64(a))
}

func (a amount) count() int { return int(math.Round(min(max(float64(a), 0), math.MaxInt32))) }

// optional returns nil for the zero value, which JSON then shows as null.
func optional[T comparable](value T) *T {
	var zero T
	if value == zero {
		return nil
	}
	return &value
}

func orZero[T any](p *T) (value T) {
	if p != nil {
		value = *p
	}
	return value
}

type wireFile struct {
	Version  int           `json:"version"`
	Schedule *wireSchedule `json:"schedule"`
}

type wireSchedule struct {
	Meta        wireMeta          `json:"meta"`
	Term        wireTerm          `json:"term"`
	TimeLayout  wireBells         `json:"time_layout"`
	Courses     []wireMeeting     `json:"courses"`
	Unscheduled []wireUnscheduled `json:"unscheduled"`
	Exceptions  []wireException   `json:"exceptions,omitempty"`
	Events      []wireEvent       `json:"events,omitempty"`
	Review      []ReviewItem      `json:"review"`
}

type wireMeta struct {
	Semester       text     `json:"semester"`
	Grade          text     `json:"grade"`
	Major          text     `json:"major"`
	Class          text     `json:"class"`
	Owner          text     `json:"owner"`
	Teaching       bool     `json:"teaching,omitempty"`
	Group          string   `json:"group,omitempty"`
	TotalStudents  amount   `json:"total_students"`
	Notes          []string `json:"notes,omitempty"`
	SourceFile     text     `json:"source_file"`
	SourceFormat   string   `json:"source_format,omitempty"`
	SourceEncoding string   `json:"source_encoding,omitempty"`
	Layout         string   `json:"layout,omitempty"`
	ExtractedAt    text     `json:"extracted_at"`
	Confidence     amount   `json:"confidence"`
}

type wireTerm struct {
	ID          text           `json:"id"`
	Start       *Date          `json:"start"`
	Weeks       amount         `json:"weeks"`
	SundayFirst bool           `json:"sunday_first"`
	Timezone    text           `json:"timezone"`
	Holidays    text           `json:"holidays"`
	Calendar    map[Date]*Date `json:"calendar"`
	Origin      Origins        `json:"origin"`
	// Estimate repeats the values that kebiao supplied. A value that differs
	// from it was corrected by hand, and is no longer an estimate.
	Estimate wireTermEstimate `json:"estimate,omitzero"`
}

type wireTermEstimate struct {
	Start Date `json:"start,omitzero"`
	Weeks int  `json:"weeks,omitempty"`
}

type wireBells struct {
	Name     text         `json:"name"`
	Periods  []wirePeriod `json:"periods"`
	Switches []wireSwitch `json:"switches,omitempty"`
}

type wirePeriod struct {
	ID     int    `json:"id"`
	Type   string `json:"type"`
	Number *int   `json:"number,omitempty"`
	Start  *Clock `json:"start"`
	End    *Clock `json:"end"`
	Label  string `json:"label"`
	// Estimate repeats the edges that kebiao supplied. An edge that differs
	// from it was corrected by hand, and is no longer an estimate.
	Estimate wireTimes `json:"estimate,omitzero"`
}

type wireTimes struct {
	Start *Clock `json:"start,omitempty"`
	End   *Clock `json:"end,omitempty"`
}

type wireSwitch struct {
	Name     string       `json:"name,omitempty"`
	From     Date         `json:"from,omitzero"`
	Until    Date         `json:"until,omitzero"`
	Season   Season       `json:"season,omitzero"`
	Days     []Weekday    `json:"days,omitempty"`
	Building string       `json:"building,omitempty"`
	Periods  []wirePeriod `json:"periods"`
}

type wireCourse struct {
	CourseID text   `json:"course_id"`
	Name     string `json:"name"`
	Code     text   `json:"code"`
	Type     text   `json:"type"`
	ExamType text   `json:"exam_type"`
	Credits  amount `json:"credits"`
}

type wireSlot struct {
	Period text `json:"period"`
	wireTimes
}

type wireMeeting struct {
	ID text `json:"id"`
	wireCourse
	Teacher     text     `json:"teacher"`
	TA          text     `json:"ta"`
	Classes     []string `json:"classes"`
	Campus      text     `json:"campus"`
	Location    text     `json:"location"`
	LocationRaw text     `json:"location_raw"`
	Note        text     `json:"note"`
	ClassSize   amount   `json:"class_size"`
	WeeklyHours amount   `json:"total_hours_weekly"`
	Day         Weekday  `json:"day"`
	wireSlot
	Weeks    text    `json:"weeks"`
	WeekList []int   `json:"week_list"`
	Dates    []Date  `json:"dates,omitempty"`
	Group    string  `json:"group,omitempty"`
	Topics   []Topic `json:"topics,omitempty"`
	Source   Source  `json:"source,omitzero"`
}

type wireUnscheduled struct {
	wireCourse
	Teacher    text    `json:"teacher"`
	Location   text    `json:"location"`
	Note       text    `json:"note"`
	Weeks      text    `json:"weeks"`
	WholeWeeks bool    `json:"whole_weeks"`
	Topics     []Topic `json:"topics,omitempty"`
	Source     Source  `json:"source,omitzero"`
}

type wireException struct {
	Meeting   string `json:"meeting"`
	Date      Date   `json:"date"`
	Cancelled bool   `json:"cancelled,omitempty"`
	MoveTo    Date   `json:"move_to,omitzero"`
	wireSlot
	Location text `json:"location"`
	Teacher  text `json:"teacher"`
	Note     text `json:"note"`
}
