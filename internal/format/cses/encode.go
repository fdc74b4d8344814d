package cses

import (
	"bytes"
	"cmp"
	"io"
	"slices"
	"strconv"

	"go.yaml.in/yaml/v3"

	"kebiao/internal/format/dayplan"
	"kebiao/internal/message"
	"kebiao/schedule"
)

// Encode writes the weekly lessons of a settled schedule as CSES version 1.
func Encode(w io.Writer, s *schedule.Schedule) error {
	_, week, err := lay(s)
	if err != nil {
		return err
	}
	var b bytes.Buffer
	encoder := yaml.NewEncoder(&b)
	encoder.SetIndent(2)
	if err := cmp.Or(encoder.Encode(fileOf(plansOf(week, s.Term))), encoder.Close()); err != nil {
		return err
	}
	_, err = b.WriteTo(w)
	return err
}

func lay(s *schedule.Schedule) (*dayplan.Term, dayplan.Week, error) {
	term, err := dayplan.Lay(s)
	if err != nil {
		return nil, nil, err
	}
	week, err := term.UsualWeek()
	return term, week, err
}

// weeksOf lists a meeting's weeks. Printed dates that lie before the term have none.
func weeksOf(m *schedule.Meeting, term schedule.Term) []int {
	if len(m.Dates) > 0 {
		return m.Weeks.List
	}
	return m.Weeks.In(term.Weeks)
}

// namedWeeks returns the weeks that must go in a meeting's name, since they are not all, the odd or the even ones.
func namedWeeks(m *schedule.Meeting, term schedule.Term) string {
	weeks := weeksOf(m, term)
	for parity := range parityWords() {
		if slices.Equal(weeks, schedule.Weeks{Parity: schedule.Parity(parity)}.In(term.Weeks)) {
			return ""
		}
	}
	return weeksLabel(m.Weeks)
}

// plansOf shows a lesson in every week of a parity if it is held in any, since a lesson too many does less harm than one missed.
func plansOf(week dayplan.Week, term schedule.Term) []dayplan.Plan {
	return week.Plans(func(m *schedule.Meeting, parity schedule.Parity) (string, bool) {
		return namedWeeks(m, term), slices.ContainsFunc(weeksOf(m, term), parity.Admits)
	})
}

func fileOf(plans []dayplan.Plan) file {
	f, names := file{Version: 1}, map[string]text{}
	subjects, initials := dayplan.Subjects(plans)
	for i, name := range distinctNames(subjects) {
		s := subjects[i]
		names[s.Key()] = text(name)
		f.Subjects = append(f.Subjects, subject{Name: text(name), Initial: text(initials[i]), Teacher: text(s.Teachers()), Room: text(s.Rooms())})
	}
	for _, p := range plans {
		d := day{Name: text(p.Name()), EnableDay: yaml.Node{Kind: yaml.ScalarNode, Value: strconv.Itoa(int(p.Weekday))}, Weeks: parityWords()[p.Parity]}
		for _, period := range p.Day {
			d.Classes = append(d.Classes, class{names[period.Subject.Key()], text(period.Start.String() + ":00"), text(period.End.String() + ":00")})
		}
		f.Schedules = append(f.Schedules, d)
	}
	return f
}

// distinctNames gives each subject the shortest name that no other has.
func distinctNames(subjects []dayplan.Subject) []string {
	names := make([]string, len(subjects))
	uses := map[string]int{}
	for detail := bare; detail <= withTeacher; detail++ {
		counted := map[string]int{}
		for i, s := range subjects {
			if detail == bare || uses[names[i]] > 1 {
				names[i] = s.Join(func(l dayplan.Lesson) string { return label(l, detail) })
			}
			counted[names[i]]++
		}
		uses = counted
	}
	// One course's own name may spell out another's label.
	taken := map[string]bool{}
	for i := range names {
		for taken[names[i]] {
			names[i] += "′"
		}
		taken[names[i]] = true
	}
	return names
}

// Notes says what the CSES file of a settled schedule leaves out, and what its user must know.
func Notes(s *schedule.Schedule) []dayplan.Note {
	term, week, err := lay(s)
	if err != nil {
		return nil
	}
	var ranged, differing []string
	for i := range s.Meetings {
		if m := &s.Meetings[i]; len(weeksOf(m, s.Term)) > 0 && namedWeeks(m, s.Term) != "" {
			ranged = append(ranged, dayplan.OneLine(m.Name))
		}
	}
	for _, date := range term.Dates() {
		if !term.Days[date].Equal(week.Day(date.Weekday(), func(m *schedule.Meeting) (string, bool) {
			return "", slices.Contains(weeksOf(m, s.Term), s.Term.WeekOf(date))
		})) {
			differing = append(differing, date.String())
		}
	}
	notes := dayplan.Loss(message.CSESWeeks, ranged)
	if len(differing) > 0 {
		notes = append(notes, dayplan.Note{Loss: true, Text: message.CSESDates.With(len(differing), dayplan.Some(differing))})
	}
	return slices.Concat(dayplan.ParityNote(plansOf(week, s.Term), s.Term), notes, term.Losses())
}

// Loading says how to get a CSES file into the apps.
func Loading() []dayplan.Note { return []dayplan.Note{{Text: message.CSESImport}} }
