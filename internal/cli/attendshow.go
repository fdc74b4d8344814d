package cli

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"kebiao/internal/attend"
	"kebiao/internal/message"
)

// notKnown stands for an answer that is missing.
const notKnown = "?"

func countOrUnknown(n *int) string {
	if n == nil {
		return notKnown
	}
	return strconv.Itoa(*n)
}

// labelOf names a value as askOneOf offers it.
func labelOf[T enum](c *console, labels message.Text, value T) string {
	names := strings.Split(c.word(labels), "|")
	if i := slices.Index(valuesOf[T](), value); i >= 0 && i < len(names) {
		return names[i]
	}
	return notKnown
}

func absencesOf(course attend.Course) string {
	return fmt.Sprintf("%d/%s", course.Absences, countOrUnknown(course.Allowed))
}

func (c *console) showRiskTable(courses []attend.Course) {
	lines := [][]string{strings.Split(c.word(message.AttendColumns), "|")}
	for _, course := range courses {
		lines = append(lines, []string{course.Title, absencesOf(course), c.word(course.Risk.Level), course.Risk.Percent(), course.Risk.Reason})
	}
	c.printColumns(lines)
}

func (c *console) showAttendance(course attend.Course) {
	lines := [][]string{
		{c.word(message.LabelRisk), c.word(course.Risk)},
		{c.word(message.LabelAbsences), absencesOf(course)},
		{c.word(message.LabelMethod), labelOf(c, message.LabelsMethod, course.Method)},
		{c.word(message.LabelFrequency), labelOf(c, message.LabelsFrequency, course.Frequency)},
		{c.word(message.LabelStrictness), labelOf(c, message.LabelsStrictness, course.Strictness)},
		{c.word(message.LabelTiming), labelOf(c, message.LabelsTiming, course.Timing)},
	}
	if course.Lab != "" {
		lines = append(lines, []string{c.word(message.DutyLab), labelOf(c, message.LabelsYesNo, course.Lab)})
	}
	for _, day := range slices.Sorted(maps.Keys(course.Exams)) {
		lines = append(lines, []string{c.word(message.DutyExam), day.String() + " " + labelOf(c, message.LabelsYesNo, course.Exams[day])})
	}
	if course.Notes != nil && *course.Notes != "" {
		lines = append(lines, []string{c.word(message.LabelNotes), *course.Notes})
	}
	for _, call := range course.Log {
		roll := labelOf(c, message.LabelsRoll, call.Roll)
		if call.Named > 0 {
			roll += fmt.Sprintf(" (%d)", call.Named)
		}
		lines = append(lines, []string{call.Date.String(), c.word(message.RiskAnd.With(roll, labelOf(c, message.LabelsPresence, call.Me)))})
	}
	for _, when := range course.Unreported {
		lines = append(lines, []string{when.Date.String(), c.word(message.AttendNotLogged.With(when.Time))})
	}
	fmt.Fprintln(c.stdout, harmless(course.Title))
	c.printIndented(lines)
}

func (c *console) showProfile(p attend.ProfileState) {
	partial := attend.No
	if p.Partial != nil && *p.Partial {
		partial = attend.Yes
	}
	values := []string{cmp.Or(p.Purpose, notKnown), countOrUnknown(p.FreePerWeek), strconv.Itoa(p.Weeks), c.word(message.List(p.MustAttend)),
		labelOf(c, message.LabelsYesNo, partial), c.word(p.MaxRisk), countOrUnknown(p.Allowed)}
	var lines [][]string
	for i, label := range strings.Split(c.word(message.LabelsProfile), "|") {
		lines = append(lines, []string{label, values[i]})
	}
	c.printColumns(lines)
	c.showSchoolNotes(p.SchoolNotes)
}

func (c *console) showSchoolNotes(notes []string) {
	for _, note := range notes {
		fmt.Fprintln(c.stdout, c.word(message.AttendSchoolNote.With(note)))
	}
}

func (c *console) showAttendancePlan(state attend.State) {
	for _, w := range state.Weeks {
		fmt.Fprintln(c.stdout, c.word(message.AttendWeek.With(w.Number, w.From, w.To, len(w.Miss)+len(w.Partial), w.Wanted)))
		var lines [][]string
		for i, group := range [][]attend.Lesson{w.Miss, w.Partial, w.Attend} {
			heading := strings.Split(c.word(message.LabelsGroups), "|")[i]
			for _, lesson := range group {
				reason := lesson.Reason
				if len(lesson.Doubts) > 0 {
					reason = c.word(message.AttendDoubted.With(reason))
				}
				lines, heading = append(lines, []string{heading, c.lessonStart(lesson.When), lesson.Title, reason}), ""
			}
		}
		c.printIndented(lines)
		fmt.Fprintln(c.stdout)
	}
	if state.Profile.Purpose != "" {
		fmt.Fprintln(c.stdout, c.word(message.AttendPurpose.With(state.Profile.Purpose)))
	}
	c.showSchoolNotes(state.Profile.SchoolNotes)
	for _, course := range state.Courses {
		if course.Notes != nil && *course.Notes != "" {
			fmt.Fprintln(c.stdout, c.word(message.About.With(course.Title, *course.Notes)))
		}
	}
}
