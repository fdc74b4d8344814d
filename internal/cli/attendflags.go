package cli

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"kebiao/internal/attend"
	"kebiao/internal/entity"
	"kebiao/internal/message"
	"kebiao/schedule"
)

type enum interface {
	~string
	entity.Enum
}

func valuesOf[T enum]() (values []T) {
	for _, value := range T("").Values() {
		values = append(values, T(value))
	}
	return values
}

// labelled returns the value that a Chinese label stands for, or else the text.
// labels names the values in their order, with | between.
func labelled[T enum](text string, labels message.Text) T {
	if i := slices.Index(strings.Split(labels.In(message.Chinese), "|"), text); i >= 0 {
		return valuesOf[T]()[i]
	}
	return T(strings.ToLower(text))
}

// enumFlag takes a type's values, and the words that are shown for them.
func enumFlag[T enum](flags flagSet, name string, help, labels message.Text, target *T) {
	oneOf(flags, name, help, target, valuesOf[T]()...)
	flag := flags.command.Flags().Lookup(name)
	plain := flag.Value
	flag.Value = parser(func(text string) error { return plain.Set(string(labelled[T](text, labels))) })
}

func lessonCount(text string) (int, error) { return wholeNumber(0, attend.MostLessons)(text) }

func (a *attendCommand) declareCourse(flags flagSet) {
	c, none := &a.course, cobra.NoFileCompletions
	enumFlag(flags, "method", message.FlagRollMethod, message.LabelsMethod, &c.Method)
	enumFlag(flags, "frequency", message.FlagRollFrequency, message.LabelsFrequency, &c.Frequency)
	enumFlag(flags, "strictness", message.FlagStrictness, message.LabelsStrictness, &c.Strictness)
	enumFlag(flags, "timing", message.FlagRollTiming, message.LabelsTiming, &c.Timing)
	flags.value("absences", "", message.FlagAbsences, none, intoNew(&c.Absences, lessonCount))
	flags.value("allowed", "", message.FlagAllowed, none, intoNew(&c.Allowed, lessonCount))
	flags.number("class-size", message.FlagClassSize, attend.MostStudents, &c.ClassSize)
	flags.value("note", "", message.FlagCourseNotes, none, intoNew(&c.Notes, anyText))
	enumFlag(flags, "lab", message.FlagIsLab, message.LabelsYesNo, &c.Lab)
	flags.value("exam", "", message.FlagIsExam, none, appendTo(&a.exams))
	flags.value("not-exam", "", message.FlagIsNoExam, none, appendTo(&a.notExams))
}

func (a *attendCommand) declareProfile(flags flagSet) {
	p, none := &a.profile, cobra.NoFileCompletions
	flags.text("purpose", message.FlagPurpose, &p.Purpose)
	flags.value("free", "", message.FlagFreePerWeek, none, intoNew(&p.FreePerWeek, lessonCount))
	flags.number("weeks", message.FlagPlanWeeks, attend.MostWeeks, &p.Weeks)
	flags.value("must", "", message.FlagMustAttend, none, func(list string) error {
		p.MustAttend = append(p.MustAttend, splitNames(list)...)
		_, err := nonEmpty(list)
		return err
	})
	flags.toggle("clear-must", message.FlagClearMust, &p.ClearMustAttend)
	flags.choice("partial", message.FlagPartial, func(on bool) { p.Partial = &on })
	oneOf(flags, "max-risk", message.FlagMaxRisk, &p.MaxRisk, valuesOf[attend.Level]()...)
	flags.value("allowed", "", message.FlagSchoolAllowed, none, intoNew(&p.Allowed, lessonCount))
	flags.value("note", "", message.FlagSchoolNote, none, appendTo(&p.SchoolNotes))
	flags.toggle("clear-notes", message.FlagClearSchoolNotes, &p.ClearSchoolNotes)
}

// splitNames parts a list at commas alone, since a course's title may hold spaces.
func splitNames(list string) (names []string) {
	for name := range strings.FieldsFuncSeq(list, func(r rune) bool { return strings.ContainsRune(",，、", r) }) {
		if name = strings.TrimSpace(name); name != "" {
			names = append(names, name)
		}
	}
	return names
}

func (a *attendCommand) declareReport(flags flagSet) {
	r, none := &a.report, cobra.NoFileCompletions
	enumFlag(flags, "me", message.FlagPresence, message.LabelsPresence, &r.Me)
	flags.number("named", message.FlagNamed, attend.MostStudents, &r.Named)
	flags.value("time", "", message.FlagLessonTime, none, func(text string) error {
		r.Time = new(schedule.Clock)
		return r.Time.UnmarshalText([]byte(text))
	})
}
