package entity

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"kebiao/internal/message"
	"kebiao/internal/notation"
	"kebiao/schedule"
)

// A Term places teaching weeks on the calendar and gives periods their times.
type Term struct {
	Common
	WeekOne           schedule.Date                    `json:"weekOne,omitzero" jsonschema:"第1周的周一；与 startDate 至少填一个"`
	StartDate         schedule.Date                    `json:"startDate,omitzero" jsonschema:"开始上课的日期，须在第1周内"`
	EndDate           schedule.Date                    `json:"endDate,omitzero" jsonschema:"最后一天（含）"`
	Timezone          string                           `json:"timezone" jsonschema:"默认 Asia/Shanghai"`
	SundayFirst       bool                             `json:"sundayFirst,omitempty" jsonschema:"每周从周日算起"`
	Holidays          schedule.Holidays                `json:"holidays" jsonschema:"cn 表示自动跳过法定节假日；默认 none"`
	Calendar          map[schedule.Date]*schedule.Date `json:"calendar,omitempty" jsonschema:"实际日期→当天上哪一天的课，null 表示停课"`
	Periods           []Period                         `json:"periods,omitempty" jsonschema:"默认作息表"`
	Timetables        []Timetable                      `json:"timetables,omitempty" jsonschema:"命名作息表"`
	TimetableSwitches []TimetableSwitch                `json:"timetableSwitches,omitempty"`
	ConditionalBells  []ConditionalBells               `json:"conditionalBells,omitempty" jsonschema:"只在某个季节、星期或楼栋生效的节次时间"`
	Origin            schedule.Origins                 `json:"origin,omitzero" jsonschema:"开学日期、周数和作息的来源；estimate 表示只是估计"`
	Document          Document                         `json:"document,omitzero" jsonschema:"由导入文件时填写"`
	Review            []schedule.ReviewItem            `json:"review,omitempty" jsonschema:"导入文件时留下的待确认项，核对后可清空"`
}

// A Document is the heading of the file that a term was read from. It converts to [schedule.Meta].
type Document struct {
	Semester       string    `json:"semester,omitempty"`
	Grade          string    `json:"grade,omitempty"`
	Major          string    `json:"major,omitempty"`
	Class          string    `json:"class,omitempty"`
	Owner          string    `json:"owner,omitempty"`
	Teaching       bool      `json:"teaching,omitempty"`
	Group          string    `json:"group,omitempty"`
	TotalStudents  int       `json:"totalStudents,omitempty"`
	Notes          []string  `json:"notes,omitempty"`
	SourceFile     string    `json:"file,omitempty"`
	SourceFormat   string    `json:"format,omitempty"`
	SourceEncoding string    `json:"encoding,omitempty"`
	Layout         string    `json:"layout,omitempty"`
	ExtractedAt    time.Time `json:"-"`
	Confidence     float64   `json:"confidence,omitempty"`
}

// Weeks returns the term's grid of weeks, which has no days off.
func (t *Term) Weeks() schedule.Term {
	grid := schedule.Term{ID: t.ID, Start: t.WeekOne, SundayFirst: t.SundayFirst, Timezone: t.Timezone, Holidays: t.Holidays, Origin: t.Origin}
	grid.Weeks = grid.WeekOf(t.EndDate)
	return grid
}

// firstOfWeek returns the day on which a teaching week begins.
func (t *Term) firstOfWeek(week int) schedule.Date {
	return min(t.Weeks().DateOf(week, schedule.Monday), t.Weeks().DateOf(week, schedule.Sunday))
}

// LastOfWeek returns the day on which a teaching week ends.
func (t *Term) LastOfWeek(week int) schedule.Date { return t.firstOfWeek(week+1) - 1 }

// First returns the term's first day.
func (t *Term) First() schedule.Date { return cmp.Or(t.StartDate, t.firstOfWeek(1)) }

// Contains reports whether a day lies in the term.
func (t *Term) Contains(d schedule.Date) bool { return t.First() <= d && d <= t.EndDate }

// MoveStart corrects the Monday of week 1. The term keeps its length, and a
// bell table that was in force on its first day stays so.
func (t *Term) MoveStart(weekOne schedule.Date) {
	shift, first := weekOne-t.WeekOne, t.First()
	t.WeekOne, t.EndDate = weekOne, t.EndDate+shift
	if t.StartDate != 0 {
		t.StartDate += shift
	}
	opening := t.SwitchOn(max(first, t.First()))
	t.TimetableSwitches = slices.DeleteFunc(t.TimetableSwitches, func(w TimetableSwitch) bool { return w.EffectiveFrom <= opening.EffectiveFrom })
	if opening.Timetable != nil {
		t.Switch(TimetableSwitch{t.First(), opening.Timetable})
	}
}

// SetSundayFirst changes the day on which weeks begin. The term keeps its number of weeks.
func (t *Term) SetSundayFirst(on bool) {
	if on == t.SundayFirst {
		return
	}
	weeks := t.Weeks().Weeks
	t.SundayFirst, t.StartDate = on, 0
	t.EndDate = t.LastOfWeek(weeks)
}

// IsDayOff reports whether the term's calendar gives a day no lessons.
func (t *Term) IsDayOff(d schedule.Date) bool {
	teaching, mapped := t.Calendar[d]
	return mapped && teaching == nil
}

// MapDay gives a day the lessons of another, or for nil none.
func (t *Term) MapDay(actual schedule.Date, teaching *schedule.Date) {
	if t.Calendar == nil {
		t.Calendar = map[schedule.Date]*schedule.Date{}
	}
	t.Calendar[actual] = teaching
}

// MapDays is MapDay for several. Where a make-up day is corrected, the day that it used to follow gets its lessons back.
func (t *Term) MapDays(days map[schedule.Date]*schedule.Date) {
	for actual, teaching := range days {
		if former := t.Calendar[actual]; former != nil && teaching != nil && t.IsDayOff(*former) {
			delete(t.Calendar, *former)
		}
	}
	for actual, teaching := range days {
		t.MapDay(actual, teaching)
	}
}

// Zone returns the zone of a term that has been checked.
func (t *Term) Zone() *time.Location { return zoneOrDefault(t.Timezone) }

// ParseZone returns the zone of this name, which for no name is China's.
func ParseZone(name string) (*time.Location, *Fault) {
	zone, err := schedule.Term{Timezone: name}.Zone()
	if err != nil {
		return nil, Faulty("timezone", message.UnknownZone.With(name))
	}
	return zone, nil
}

func zoneOrDefault(name string) *time.Location {
	zone, fault := ParseZone(name)
	if fault != nil {
		zone, _ = ParseZone("")
	}
	return zone
}

func (t *Term) complete(*Book) {
	if t.WeekOne == 0 && t.StartDate != 0 {
		t.WeekOne = t.StartDate.Monday()
		if t.SundayFirst {
			t.WeekOne = (t.StartDate + 1).Monday()
		}
	}
	t.Timezone = cmp.Or(t.Timezone, schedule.DefaultTimezone)
	t.Holidays = cmp.Or(t.Holidays, schedule.NoHolidays)
	slices.SortStableFunc(t.TimetableSwitches, func(a, b TimetableSwitch) int { return cmp.Compare(a.EffectiveFrom, b.EffectiveFrom) })
}

func (*Term) parents(*Book) []string { return nil }

func (t *Term) check(*Book) *Fault {
	switch {
	case t.WeekOne == 0:
		return Missing("weekOne")
	case t.EndDate == 0:
		return Missing("endDate")
	case t.WeekOne.Weekday() != schedule.Monday:
		return Faulty("weekOne", message.NotMonday.With(t.WeekOne))
	case t.Weeks().WeekOf(t.First()) != 1:
		return Faulty("startDate", message.StartOutsideWeekOne.With())
	case t.EndDate < t.First() || t.Weeks().Weeks > notation.MaxWeek:
		return Faulty("endDate", message.TermLength.With(notation.MaxWeek))
	}
	_, zone := ParseZone(t.Timezone)
	return cmp.Or(zone, among("holidays", t.Holidays, schedule.MainlandHolidays, schedule.NoHolidays),
		t.checkOrigins(), checkReview("review", t.Review), t.checkCalendar(), t.checkBells())
}

func among[T ~string](field string, value T, allowed ...T) *Fault {
	if value == "" || slices.Contains(allowed, value) {
		return nil
	}
	var words message.List
	for _, word := range allowed {
		words = append(words, string(word))
	}
	return Faulty(field, message.NotOneOf.With(value, words))
}

// originRanks runs from the least trusted origin to the most.
func originRanks() []schedule.Origin {
	return []schedule.Origin{schedule.FromEstimate, schedule.FromSaved, schedule.FromDocument, schedule.FromTermFile, schedule.FromFlag}
}

// Outranks reports whether a fact of one origin holds against one of another.
// A fact with no origin was entered by the user.
func Outranks(a, b schedule.Origin) bool {
	return slices.Index(originRanks(), cmp.Or(a, schedule.FromFlag)) > slices.Index(originRanks(), cmp.Or(b, schedule.FromFlag))
}

func (t *Term) checkOrigins() *Fault {
	return cmp.Or(among("start", t.Origin.Start, originRanks()...), among("weeks", t.Origin.Weeks, originRanks()...),
		among("bells", t.Origin.Bells, originRanks()...)).Under("origin")
}

func checkReview(field string, items []schedule.ReviewItem) *Fault {
	for i, item := range items {
		if item.Kind != schedule.Assumption && item.Kind != schedule.Doubt {
			return Faulty(Element(field, i)+".kind", message.NotOneOf.With(item.Kind, message.List{"assumption", "doubt"}))
		}
	}
	return nil
}

// calendarMargin is how far outside the term a day may be mapped: holidays are made up in the week before it.
const calendarMargin = 31

func (t *Term) checkCalendar() *Fault {
	for _, day := range slices.Sorted(maps.Keys(t.Calendar)) {
		for _, d := range []schedule.Date{day, cmp.Or(orZero(t.Calendar[day]), day)} {
			if !t.isNear(d) {
				return t.outside("calendar", d)
			}
		}
	}
	return nil
}

// isNear reports whether a day lies close enough to the term to be in its calendar.
func (t *Term) isNear(d schedule.Date) bool {
	return t.First()-calendarMargin <= d && d <= t.EndDate+calendarMargin
}

func (t *Term) outside(field string, d schedule.Date) *Fault {
	return Faulty(field, message.OutsideTerm.With(d, t.First(), t.EndDate))
}

func orZero[T any](p *T) (value T) {
	if p != nil {
		value = *p
	}
	return value
}

func orNil[T comparable](value T) *T {
	var zero T
	if value == zero {
		return nil
	}
	return &value
}
