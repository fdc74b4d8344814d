package kedazi

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"kebiao/internal/notation"
	"kebiao/schedule"
)

// The statuses of an Override.
const (
	Cancelled   = "cancelled"
	Postponed   = "postponed_to"
	RoomChanged = "room_change"
)

// An Override changes one week. The format does not say where the new week or
// room stands, so the note is searched as well as the fields that people use.
type Override struct {
	Status      string `json:"status"`
	Note        string `json:"note"`
	PostponedTo int    `json:"postponed_to,omitempty"`
	Location    string `json:"location,omitempty"`

	Week       Loose  `json:"week,omitempty"`
	TargetWeek Loose  `json:"target_week,omitempty"`
	To         Loose  `json:"to,omitempty"`
	Room       string `json:"room,omitempty"`
}

// settle moves the new week and room to their own fields.
func (o *Override) settle() {
	o.Status = strings.ToLower(strings.TrimSpace(o.Status))
	if rest, ok := strings.CutPrefix(o.Status, Postponed); ok {
		o.Status = Postponed
		if week, ok := weekOf(cmp.Or(strings.Trim(rest, ":：_= ()"), string(o.Week), string(o.TargetWeek), string(o.To))); ok && o.PostponedTo == 0 {
			o.PostponedTo = week
		}
		o.PostponedTo = cmp.Or(o.PostponedTo, weekIn(o.Note))
	}
	if o.Status == RoomChanged {
		o.Location = cmp.Or(o.Location, o.Room, string(o.To), roomIn(o.Note))
	}
}

// afterChange returns what follows 改到 or the like.
func afterChange(note string) (rest string, found bool) {
	for _, word := range []string{"至", "到", "改在", "改为", "换为", "换成", "→", "->"} {
		if at := strings.LastIndex(note, word); at >= 0 {
			return strings.TrimSpace(note[at+len(word):]), true
		}
	}
	return note, false
}

// weekIn reads the 13 of 顺延至第13周.
func weekIn(note string) int {
	rest, _ := afterChange(note)
	if weeks, n := notation.ScanBareWeeks(notation.Fold(rest)); n > 0 && len(weeks.List) == 1 && !strings.Contains(rest, "月") {
		return weeks.List[0]
	}
	return 0
}

// roomIn reads the 305室 of 改到305室上课.
func roomIn(note string) string {
	rest, found := afterChange(note)
	rest, _, _ = strings.Cut(strings.NewReplacer("，", ",", "。", ",", "；", ",").Replace(rest), ",")
	if rest = strings.TrimSuffix(rest, "上课"); found || strings.ContainsAny(rest, "0123456789") && len(rest) < 24 && !strings.ContainsAny(rest, "周月") {
		return rest
	}
	return ""
}

// readOverrides makes exceptions. A cancellation outranks all else, even for a lesson that is postponed into its week.
func (f *CoursesFile) readOverrides(m *schedule.Meeting, entries Object) {
	overrides := map[int]Override{}
	for _, entry := range entries {
		var o Override
		week, ok := weekOf(entry.Key)
		err := json.Unmarshal(entry.Value, &o)
		noteUnknown[Override](&f.report, "courses.overrides.", entry.Value)
		if o.settle(); !ok || err != nil || !slices.Contains([]string{Cancelled, Postponed, RoomChanged}, o.Status) {
			f.unread(m.Source.Text+" overrides."+entry.Key, entry.Value)
		} else if slices.Contains(m.Weeks.List, week) {
			overrides[week] = o
		}
	}
	for _, week := range slices.Sorted(maps.Keys(overrides)) {
		o := overrides[week]
		e := schedule.Exception{Meeting: m.ID, Cancelled: o.Status == Cancelled, Note: o.Note}
		switch o.Status {
		case Postponed:
			f.postpone(&e, m, week, overrides)
		case RoomChanged:
			if e.Location = o.Location; o.Location == "" {
				e.Note = cmp.Or(e.Note, "换教室")
				f.add(schedule.Doubt, "unsure-field", m.Source.Text, "「%s」第%d周换教室，但没有写明换到哪里，请核对。", m.Name, week)
			}
		}
		days := f.heldOn(week, m.Day)
		if days == nil && e.MoveTo != 0 {
			days = []schedule.Date{f.Schedule.Term.DateOf(week, m.Day)}
		}
		for _, e.Date = range days {
			f.Schedule.Exceptions = append(f.Schedule.Exceptions, e)
		}
	}
}

// postpone follows a lesson to the week in which it is held, which may itself be postponed.
func (f *CoursesFile) postpone(e *schedule.Exception, m *schedule.Meeting, week int, overrides map[int]Override) {
	target := overrides[week].PostponedTo
	for range len(overrides) {
		if overrides[target].Status == Postponed {
			target = overrides[target].PostponedTo
		}
	}
	var days []schedule.Date
	if then := overrides[target]; target >= 1 && target <= notation.MaxWeek && then.Status != Cancelled && then.Status != Postponed {
		days, e.Location = f.heldOn(target, m.Day), then.Location
	}
	if days == nil {
		e.Cancelled, e.Location = true, ""
		f.add(schedule.Doubt, "unsure-weeks", m.Source.Text, "「%s」第%d周顺延，但没有写明顺延到哪一周，或那一周也不上课，暂按停课处理，请核对。", m.Name, week)
		return
	}
	e.MoveTo = days[0]
}

// heldOn returns the real dates that have the lessons of a weekday in a week.
func (f *CoursesFile) heldOn(week int, day schedule.Weekday) (days []schedule.Date) {
	term := f.Schedule.Term
	teaching := term.DateOf(week, day)
	for d := teaching - 6; d <= teaching+6; d++ {
		if follows, mapped := term.Calendar[d]; follows == teaching || !mapped && d == teaching {
			days = append(days, d)
		}
	}
	return days
}
