package kedazi

import (
	"cmp"
	"slices"
	"strconv"

	"kebiao/internal/entity"
	format "kebiao/internal/format/kedazi"
	"kebiao/internal/notation"
	"kebiao/schedule"
)

// A record is an entry of courses.json, and the rule that it is written from.
type record struct {
	format.Course
	ruleID, forGroup string
	// chosen is set if its Group is the user's.
	chosen bool
}

// recordsOf writes each rule of the courses that are taken.
func recordsOf(book *entity.Book, term *entity.Term) (records []record) {
	for _, c := range book.CoursesOf(term) {
		for i := range c.Rules {
			if c.Taken() {
				records = append(records, ruleRecords(book, term, c, i)...)
			}
		}
	}
	return records
}

// ruleRecords returns one record for a rule, or one for each lab group while the user's is unknown.
// A lesson that was moved in a way that the format cannot say gets one more.
func ruleRecords(book *entity.Book, term *entity.Term, c *entity.Course, index int) (records []record) {
	rule := &c.Rules[index]
	span, _ := term.Bells().Extent(rule.Slot())
	base := format.Course{Name: c.Title, Weekday: new(rule.Weekday - 1), Start: span.Start, End: span.End, Weeks: rule.WeeksIn(term),
		Location: cmp.Or(rule.Location, c.Location), Teacher: cmp.Or(rule.Teacher, c.Teacher)}
	if len(base.Weeks) == 0 {
		return nil
	}
	users := cmp.Or(c.Group, term.Document.Group)
	for _, group := range groupsOf(rule, users) {
		r := record{Course: base, ruleID: rule.ID, forGroup: group}
		// The field names the user's own group, or each record's while that is unknown.
		if r.Parallel = group != "" || c.Group != ""; users == "" || (schedule.Topic{Group: group}).IsFor(users) {
			r.Group.Loose, r.chosen = format.Loose(notation.GroupKey(cmp.Or(group, c.Group))), users != ""
		}
		for _, t := range rule.Topics {
			if t.IsFor(cmp.Or(group, users)) {
				r.Schedule = r.Schedule.With(strconv.Itoa(t.Week), format.Encode(format.Topic{Topic: t.Title, Location: t.Location, Teacher: t.Teacher}))
			}
		}
		var moved []record
		for _, e := range entity.All[*entity.Exception](book) {
			if e.Enabled && e.CourseID == c.ID && e.RuleIndex == index {
				moved = append(moved, r.override(term, rule, e)...)
			}
		}
		records = slices.Concat(records, []record{r}, moved)
	}
	return records
}

// groupsOf lists the groups that a rule is written for. That of a rule for all is empty.
func groupsOf(rule *entity.Rule, users string) (groups []string) {
	for _, t := range rule.Topics {
		if t.Group != "" && t.IsFor(users) && !slices.Contains(groups, t.Group) {
			groups = append(groups, t.Group)
		}
	}
	if groups == nil || rule.Group != "" {
		return []string{rule.Group}
	}
	return groups
}

// override enters an exception, and returns the record of its lesson if that needs one of its own.
func (r *record) override(term *entity.Term, rule *entity.Rule, e *entity.Exception) (moved []record) {
	weeks := term.Weeks()
	teaching := func(d schedule.Date) schedule.Date {
		if follows := term.Calendar[d]; follows != nil {
			return *follows
		}
		return d
	}
	week := strconv.Itoa(weeks.WeekOf(teaching(e.OriginalDate)))
	day, slot := e.Time(term.Zone())
	day = cmp.Or(day, e.OriginalDate)
	span, _ := term.Bells().Extent(slot)
	span = cmp.Or(span, schedule.Span{Start: r.Start, End: r.End})
	target, sameSlot := weeks.WeekOf(day), int(teaching(day).Weekday()) == rule.Weekday && span == schedule.Span{Start: r.Start, End: r.End}
	var topic format.Topic
	if at := slices.IndexFunc(rule.Topics, func(t schedule.Topic) bool { return strconv.Itoa(t.Week) == week && t.IsFor(r.forGroup) }); at >= 0 {
		topic = format.Topic{Topic: rule.Topics[at].Title, Location: rule.Topics[at].Location, Teacher: rule.Topics[at].Teacher}
	}
	topic.Location, topic.Teacher = cmp.Or(e.Location, topic.Location), cmp.Or(e.Teacher, topic.Teacher)
	o := format.Override{Status: format.Cancelled, Note: e.Notes}
	switch {
	case e.Cancelled:
	case sameSlot && day == e.OriginalDate:
		if e.Teacher != "" {
			r.Schedule = r.Schedule.With(week, format.Encode(topic))
		}
		if o.Status, o.Location = format.RoomChanged, e.Location; e.Location == "" {
			return nil
		}
		o.Note = cmp.Or(o.Note, "改到"+e.Location)
	case sameSlot && target >= 1 && target != weeks.WeekOf(e.OriginalDate):
		o.Status, o.PostponedTo, o.Note = format.Postponed, target, cmp.Or(o.Note, "顺延至第"+strconv.Itoa(target)+"周")
		if e.Location+e.Teacher != "" {
			r.Schedule = r.Schedule.With(week, format.Encode(topic))
		}
	case target >= 1 && target <= notation.MaxWeek:
		o.Note = cmp.Or(o.Note, "调至 "+day.String()+" "+span.String())
		once := format.Course{Name: r.Name, Weekday: new(int(teaching(day).Weekday()) - 1), Start: span.Start, End: span.End, Weeks: []int{target},
			Location: cmp.Or(topic.Location, r.Location), Teacher: cmp.Or(topic.Teacher, r.Teacher), Parallel: r.Parallel, Group: r.Group}
		if topic.Topic != "" {
			once.Schedule = once.Schedule.With(strconv.Itoa(target), format.Encode(topic))
		}
		moved = []record{{once, rule.ID, r.forGroup, r.chosen}}
	}
	r.Overrides = r.Overrides.With(week, format.Encode(o))
	return moved
}
