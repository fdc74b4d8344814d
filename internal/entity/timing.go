package entity

import (
	"cmp"

	"kebiao/internal/message"
	"kebiao/internal/notation"
	"kebiao/schedule"
)

// A ScheduleStatus says how much of a course's timing is known.
type ScheduleStatus string

// The statuses.
const (
	Scheduled   ScheduleStatus = "scheduled"
	Partial     ScheduleStatus = "partial"
	Unknown     ScheduleStatus = "unknown"
	ToBeDecided ScheduleStatus = "tbd"
)

// Values implements [Enum].
func (ScheduleStatus) Values() []string { return []string{"scheduled", "partial", "unknown", "tbd"} }

// An Authority is who a fact came from.
type Authority string

// Values implements [Enum].
func (Authority) Values() []string { return []string{"official", "personal", "unknown"} }

// A Confidence is how far an expectation can be trusted.
type Confidence string

// Values implements [Enum].
func (Confidence) Values() []string { return []string{"high", "medium", "low"} }

// A ScheduleSource is the evidence for a course's rules.
type ScheduleSource struct {
	Type      Authority `json:"type,omitempty"`
	Reference string    `json:"reference,omitempty" jsonschema:"公示网址或材料名称"`
}

// ExpectedTiming bounds the lessons whose times are missing. It takes up no time.
type ExpectedTiming struct {
	StartWeek     int           `json:"startWeek,omitempty"`
	EndWeek       int           `json:"endWeek,omitempty"`
	Date          schedule.Date `json:"date,omitzero" jsonschema:"与教学周范围互斥"`
	DurationWeeks int           `json:"durationWeeks,omitempty" jsonschema:"只表示持续几周，不据此推断是哪几周"`
	Window        Window        `json:"window,omitzero" jsonschema:"预计的日期范围（含首尾，可在学期之外），与以上各项互斥"`
	Source        Authority     `json:"source,omitempty"`
	Confidence    Confidence    `json:"confidence,omitempty"`
	VerifiedAt    string        `json:"verifiedAt,omitempty" jsonschema:"核对的日期或时间"`
}

// A Window is a run of days, inclusive.
type Window struct {
	From  schedule.Date `json:"from,omitzero"`
	To    schedule.Date `json:"to,omitzero"`
	Label string        `json:"label,omitempty"`
}

// Acknowledge says that the user knows of a gap in the timing.
type Acknowledge struct {
	Until schedule.Date `json:"until,omitzero" jsonschema:"到这一天为止（含）"`
	Note  string        `json:"note,omitempty"`
}

// Timing returns the status that was set, or else the one that the rules imply.
func (c *Course) Timing() ScheduleStatus {
	switch {
	case c.ScheduleStatus != "":
		return c.ScheduleStatus
	case len(c.Rules) == 0:
		return Unknown
	case len(c.Untimed) > 0:
		return Partial
	}
	return Scheduled
}

const maxWindowDays = 420

func (c *Course) checkTiming() *Fault {
	hasRules := c.Timing() == Scheduled || c.Timing() == Partial
	return cmp.Or(refuse(hasRules && len(c.Rules) == 0, "scheduleStatus", message.StatusNeedsRules),
		refuse(!hasRules && len(c.Rules) > 0, "scheduleStatus", message.StatusForbidsRules),
		refuse(c.Acknowledge.Note != "" && c.Acknowledge.Until == 0, "acknowledge.until", message.FieldMissing),
		c.ExpectedTiming.check().Under("expectedTiming"))
}

func (e ExpectedTiming) check() *Fault {
	inWeeks := e.StartWeek != 0 || e.EndWeek != 0
	if w := e.Window; w != (Window{}) {
		if w.From == 0 || w.To < w.From || w.To-w.From >= maxWindowDays {
			return Faulty("window", message.BadWindow.With(maxWindowDays))
		}
		return refuse(inWeeks || e.Date != 0 || e.DurationWeeks != 0, "window", message.WindowStandsAlone)
	}
	return cmp.Or(refuse(inWeeks && e.Date != 0, "date", message.DateOrWeeks),
		Within("startWeek", e.StartWeek, 0, notation.MaxWeek), Within("endWeek", e.EndWeek, 0, notation.MaxWeek),
		Within("durationWeeks", e.DurationWeeks, 0, notation.MaxWeek),
		refuse(e.EndWeek != 0 && e.EndWeek < e.StartWeek, "endWeek", message.EndBeforeStart))
}

// MayFallOn reports whether one of the missing lessons may be held on a day of the course's term.
func (e ExpectedTiming) MayFallOn(term *Term, d schedule.Date) bool {
	switch {
	case e.Window != Window{}:
		return e.Window.From <= d && d <= e.Window.To
	case e.Date != 0:
		return e.Date == d
	}
	if teaching, mapped := term.Calendar[d]; mapped {
		if teaching == nil {
			return false
		}
		d = *teaching
	}
	week := term.Weeks().WeekOf(d)
	if e.EndWeek != 0 {
		return week >= max(e.StartWeek, 1) && week <= e.EndWeek
	}
	return week >= e.StartWeek && term.Contains(d)
}
