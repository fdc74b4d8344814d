package classisland

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"kebiao/internal/format/dayplan"
	"kebiao/internal/notation"
	"kebiao/schedule"
)

// A caption is what a profile has no fields for. It goes in the profile's name,
// which the app keeps: 高一1班 · 2026-09-07开学 · 共18周（估计） · @教学楼101.
type caption struct {
	meta schedule.Meta
	term schedule.Term
	// homeRoom is the room of every subject that names none.
	homeRoom string
}

const (
	captionMark   = " · "
	estimatedMark = "（估计）"
	startWord     = "开学"
)

func (c caption) String() string {
	mark := func(origin schedule.Origin) string {
		if origin == schedule.FromEstimate {
			return estimatedMark
		}
		return ""
	}
	fields := []string{c.meta.Whose(), c.meta.Semester,
		dayplan.FirstDay(c.term).String() + startWord + mark(c.term.Origin.Start),
		fmt.Sprintf("共%d周%s", c.term.Weeks, mark(c.term.Origin.Weeks))}
	for i, field := range fields {
		fields[i] = strings.ReplaceAll(dayplan.OneLine(field), captionMark, "·")
	}
	if fields = slices.DeleteFunc(fields, func(field string) bool { return field == "" }); c.homeRoom != "" {
		fields = append(fields, "@"+c.homeRoom)
	}
	return strings.Join(fields, captionMark)
}

// parseCaption reads a profile's name. One that a person chose gives at most a class and a semester.
func parseCaption(name string) caption {
	var c caption
	var others []string
	name, c.homeRoom, _ = strings.Cut(strings.Join(strings.Fields(name), " "), captionMark+"@")
	for field := range strings.SplitSeq(name, captionMark) {
		field, estimated := strings.CutSuffix(strings.TrimSpace(field), estimatedMark)
		origin := schedule.FromDocument
		if estimated {
			origin = schedule.FromEstimate
		}
		start, dateErr := schedule.ParseDate(strings.TrimSuffix(field, startWord))
		weeks, _ := strconv.Atoi(strings.TrimSuffix(strings.TrimPrefix(field, "共"), "周"))
		_, _, semesterEnd := notation.FindSemester(notation.Fold(field))
		switch {
		case dateErr == nil && strings.HasSuffix(field, startWord):
			c.term.Start, c.term.SundayFirst, c.term.Origin.Start = (start + 1).Monday(), start.Weekday() == schedule.Sunday, origin
		case c.term.Start != 0 && weeks >= 1 && weeks <= notation.MaxWeek:
			c.term.Weeks, c.term.Origin.Weeks = weeks, origin
		case strings.HasSuffix(field, "班"):
			c.meta.Class = field
		case semesterEnd > 0 || strings.Contains(field, "学期"):
			c.meta.Semester = field
		default:
			others = append(others, field)
		}
	}
	if c.term.Weeks == 0 {
		c.term = schedule.Term{}
		return c
	}
	// The days off of this term are in the bookings.
	c.term.Holidays = schedule.NoHolidays
	if c.meta.Class == "" && len(others) > 0 {
		c.meta.Owner = others[0]
	}
	return c
}
