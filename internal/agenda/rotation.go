package agenda

import (
	"cmp"
	"slices"

	"kebiao/internal/entity"
	"kebiao/internal/message"
	"kebiao/internal/notation"
	"kebiao/schedule"
)

// isRotation reports whether a file holds lab rotations and nothing else.
func isRotation(s *schedule.Schedule) bool {
	return s.IsListing() && len(s.Events) == 0 && len(s.Unscheduled) > 0
}

// importRotations gives each rotation of a file to the saved course that it is for.
func (s *Service) importRotations(d *Draft, doc Document) (*Imported, error) {
	term, err := TermFor(d.Book, doc)
	if term == nil && err == nil {
		term, err = FindTerm(d.Book, "", schedule.DateOf(s.Now()))
	}
	if err != nil && doc.Into != "" {
		return nil, err
	} else if err != nil {
		return nil, message.RotationNeedsCourse.With()
	}
	imported := &Imported{TermID: term.ID, TermTitle: term.Title, Differences: []string{}}
	for _, u := range doc.Schedule.Unscheduled {
		saved, err := courseForRotation(d.CoursesOf(term), u.Name, doc.Course)
		if err != nil {
			return nil, err
		}
		course := entity.Copy(saved)
		taken := d.addRotation(course, term, u.Topics)
		if doc.Group != "" {
			if err := SetGroup(course, doc.Group); err != nil {
				return nil, err
			}
		}
		if d.Put(course); !sameRotation(saved, course) {
			imported.Differences = append(imported.Differences, message.RotationSaved.With(course.Title, taken).In(s.Language))
		}
		d.warnOfGroups(course)
	}
	if _, err := d.check(); err != nil {
		return nil, err
	}
	return imported, imported.review(d.Book, doc.Schedule)
}

func sameRotation(a, b *entity.Course) bool {
	was, is := entity.FieldsOf(a), entity.FieldsOf(b)
	return sameJSON(was["rules"], is["rules"]) && a.Group == b.Group
}

// courseForRotation goes by the name that the user gives, and else by the table's own.
func courseForRotation(courses []*entity.Course, printed, given string) (*entity.Course, error) {
	courses = matches(courses, func(c *entity.Course) bool { return len(c.Rules) > 0 })
	if given != "" {
		return Named(courses, given)
	}
	var titles message.List
	for _, c := range courses {
		titles = append(titles, c.Title)
	}
	if title := schedule.MatchCourse(printed, titles); title != "" {
		return courses[slices.Index(titles, title)], nil
	}
	return nil, message.RotationWhichCourse.With(printed, titles)
}

// addRotation replaces what the course has for the same weeks and groups, and returns how many topics found a lesson.
func (d *Draft) addRotation(course *entity.Course, term *entity.Term, topics []schedule.Topic) (taken int) {
	weeks := term.Weeks()
	var idle notation.WeekSet
	fresh := make([][]schedule.Topic, len(course.Rules))
	for _, t := range topics {
		// A printed date tells the groups of one weekday from those of another.
		onDay := t.Date != 0 && slices.ContainsFunc(course.Rules, func(r entity.Rule) bool { return r.Weekday == int(t.Date.Weekday()) })
		day, held := int(t.Date.Weekday()), false
		if t.Date != 0 {
			t.Week, t.Date = weeks.WeekOf(t.Date), 0
		}
		for i := range course.Rules {
			if r := &course.Rules[i]; slices.Contains(r.WeeksIn(term), t.Week) && (!onDay || r.Weekday == day) && t.IsFor(r.Group) {
				fresh[i], held = append(fresh[i], t), true
			}
		}
		if held {
			taken++
		} else {
			idle |= notation.WeeksOf(min(max(t.Week, 1), notation.MaxWeek))
		}
	}
	for i := range course.Rules {
		r := &course.Rules[i]
		r.Topics = append(slices.DeleteFunc(r.Topics, func(old schedule.Topic) bool {
			return slices.ContainsFunc(fresh[i], func(t schedule.Topic) bool { return t.Week == old.Week && old.IsFor(t.Group) })
		}), fresh[i]...)
		slices.SortStableFunc(r.Topics, func(a, b schedule.Topic) int {
			return cmp.Or(cmp.Compare(a.Week, b.Week), cmp.Compare(a.Group, b.Group))
		})
	}
	if idle != 0 {
		d.Warn(message.RotationIdleWeeks.With(course.Title, notation.Ranges(idle.List())))
	}
	return taken
}

// groupsOf lists the lab groups that a course's rules and topics name.
func groupsOf(course *entity.Course) (groups message.List) {
	for _, r := range course.Rules {
		groups = append(groups, r.Group)
		for _, t := range r.Topics {
			groups = append(groups, t.Group)
		}
	}
	return slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(groups))), func(group string) bool { return group == "" })
}

// SetGroup names the user's lab group, which must be one of the course's if it has any.
func SetGroup(course *entity.Course, group string) error {
	if groups := groupsOf(course); len(groups) > 0 && !slices.ContainsFunc(groups, func(g string) bool { return schedule.Topic{Group: g}.IsFor(group) }) {
		return message.NoSuchGroup.With(course.Title, group, groups)
	}
	course.Group = group
	return nil
}

func (d *Draft) warnOfGroups(course *entity.Course) {
	groups := groupsOf(course)
	if course.Group == "" && len(groups) > 1 {
		d.Warn(message.GroupUnknown.With(course.Title, groups))
	} else if err := SetGroup(entity.Copy(course), course.Group); err != nil {
		d.Warn(message.NoSuchGroup.With(course.Title, course.Group, groups))
	}
}

// chooseGroups applies the group that came with a timetable to those of its courses that have groups.
func (d *Draft) chooseGroups(termID, group string) error {
	found := false
	for _, c := range entity.All[*entity.Course](d.Book) {
		if _, written := d.Touched(c.ID); !written || c.TermID != termID || len(groupsOf(c)) == 0 {
			continue
		}
		if c, found = entity.Copy(c), true; group != "" {
			if err := SetGroup(c, group); err != nil {
				return err
			}
			d.Put(c)
		}
		d.warnOfGroups(c)
	}
	if !found && group != "" {
		d.Warn(message.NoGroups)
	}
	return nil
}
