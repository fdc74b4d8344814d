package export

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"kebiao/internal/markup"
	"kebiao/schedule"
)

// This file holds the wording that the writers share. Nothing here is escaped.

const (
	toConfirm     = "待确认"
	estimatedMark = "（估计）"
)

// A fact is a labelled value.
type fact struct{ Label, Value string }

type facts []fact

// add leaves out a fact that has no value.
func (f *facts) add(label, value string) {
	if value != "" {
		*f = append(*f, fact{label, value})
	}
}

func (f facts) lines() []string {
	lines := make([]string, len(f))
	for i, one := range f {
		lines[i] = one.Label + "：" + one.Value
	}
	return lines
}

func plainText(text string) string { return markup.Plain(text) }

// joinKnown joins the parts that are not empty.
func joinKnown(separator string, parts ...string) string {
	return strings.Join(slices.DeleteFunc(slices.Clone(parts), func(p string) bool { return p == "" }), separator)
}

// when returns text if the condition holds.
func when(condition bool, text string) string {
	if condition {
		return text
	}
	return ""
}

// decimal prints at most two decimals, and nothing for zero.
func decimal(n float64) string {
	return when(n != 0, strconv.FormatFloat(math.Round(n*100)/100, 'f', -1, 64))
}

func title(s *schedule.Schedule) string {
	name := "课程表"
	if s.IsListing() {
		name = listingName(s)
	}
	return joinKnown(" ", s.Meta.Whose(), s.Meta.Semester+name)
}

// place names the campus and the room, the campus only once.
func place(campus, room string) string {
	return joinKnown(" ", when(!strings.Contains(room, campus), campus), room)
}

func typeName(t schedule.CourseType) string {
	return map[schedule.CourseType]string{schedule.Required: "必修", schedule.Elective: "选修"}[t]
}

func assessmentName(a schedule.Assessment) string {
	return map[schedule.Assessment]string{schedule.ByExam: "考试", schedule.ByCoursework: "考查", schedule.ByPractice: "实践"}[a]
}

func monthDay(d schedule.Date) string {
	_, month, day := d.Civil()
	return fmt.Sprintf("%d月%d日", month, day)
}

func dayText(d schedule.Date) string { return fmt.Sprintf("%s（%s）", d, d.Weekday()) }

// weeksText gives a meeting's printed dates, or else its weeks.
func weeksText(m *schedule.Meeting) string {
	if len(m.Dates) == 0 {
		return m.Weeks.Label()
	}
	dates := make([]string, len(m.Dates))
	for i, d := range m.Dates {
		dates[i] = monthDay(d)
	}
	return strings.Join(dates, "、")
}

// isLimited reports whether a meeting is held in only some weeks, or on given dates.
func isLimited(m *schedule.Meeting) bool { return m.Weeks.String() != "" || len(m.Dates) > 0 }

func doubtsOf(s *schedule.Schedule) []schedule.ReviewItem {
	return slices.DeleteFunc(slices.Clone(s.Review), func(r schedule.ReviewItem) bool { return r.Kind != schedule.Doubt })
}

// concernsCourse matches by place too, since a course with no slot has no meeting for a doubt to name.
func concernsCourse(r schedule.ReviewItem, u *schedule.Unscheduled) bool {
	return r.Concerns(u.CourseID) || r.Meeting == "" && r.Source != (schedule.Source{}) && r.Source == u.Source
}

func meetingByID(s *schedule.Schedule, id string) *schedule.Meeting {
	for i := range s.Meetings {
		if s.Meetings[i].ID == id {
			return &s.Meetings[i]
		}
	}
	return nil
}
