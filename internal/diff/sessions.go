package diff

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"kebiao/internal/notation"
	"kebiao/internal/roster"
	"kebiao/schedule"
)

// A session is one unbroken sitting of a course. One format's lesson of periods
// 1-2 is another's two lessons, and a session is the same in both.
type session struct {
	meeting *schedule.Meeting
	week    int
	date    schedule.Date
	slot    schedule.Slot
	spans   []schedule.Span
	// estimated is set if the spans are a guess, and irregular if they are not the main bell table's.
	estimated, irregular bool
	room, teacher        string
	// topic says what the week is about, for each lab group.
	topic string
	// dropped is set if a day off takes the session, so that a list of dates may have it or not.
	dropped bool
	// matched is set if the other timetable has it too.
	matched bool
}

func (s *session) day() schedule.Weekday { return s.date.Weekday() }

func (s *session) extent() schedule.Span {
	return schedule.Span{Start: s.spans[0].Start, End: s.spans[len(s.spans)-1].End}
}

func (s *session) classes() string { return strings.Join(s.meeting.Classes, "、") }

// nameKey is equal for two spellings of one name.
func nameKey(name string) string {
	return notation.NameKey(strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) || unicode.In(r, unicode.Cc, unicode.Cf) {
			return -1
		}
		return r
	}, name))
}

func sameName(a, b string) bool { return a == b || nameKey(a) == nameKey(b) }

// words joins the parts that are not empty.
func words(parts ...string) string {
	return strings.Join(strings.Fields(strings.Join(parts, " ")), " ")
}

// topicsText leaves out rooms and teachers, which are compared as the lesson's.
func topicsText(topics []schedule.Topic) string {
	var texts []string
	for _, t := range topics {
		if t.Title != "" {
			texts = appendNew(texts, words(t.Group, t.Title))
		}
	}
	slices.Sort(texts)
	return strings.Join(texts, "、")
}

// samePeople ignores the order of names and what parts them.
func samePeople(a, b string) bool {
	list := func(text string) []string {
		names := strings.FieldsFunc(strings.ToLower(notation.Folded(text)), func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune("、,;/", r) })
		slices.Sort(names)
		return slices.Compact(names)
	}
	return sameName(a, b) || slices.Equal(list(a), list(b))
}

func roomKey(room string) string { return strings.ReplaceAll(nameKey(room), "-", "") }

// rooms lists the ways in which a format may spell the session's room.
func (s *session) rooms() []string {
	spellings := []string{roomKey(s.room), roomKey(s.meeting.Campus + s.room)}
	if s.room == s.meeting.Location && s.meeting.LocationRaw != "" && notation.Abbreviates(s.meeting.LocationRaw, s.room) {
		spellings = append(spellings, roomKey(s.meeting.LocationRaw), roomKey(s.meeting.Campus+s.meeting.LocationRaw))
	}
	return spellings
}

func sameRoom(a, b *session) bool {
	if first, second := a.meeting.Campus, b.meeting.Campus; first != "" && second != "" && !sameName(first, second) {
		return false
	}
	return a.room == b.room || slices.ContainsFunc(a.rooms(), func(room string) bool { return slices.Contains(b.rooms(), room) })
}

func sameDetails(a, b *session) bool {
	return sameRoom(a, b) && samePeople(a.teacher, b.teacher) && samePeople(a.classes(), b.classes())
}

// A course is the sessions that share a name, in order of time.
type course struct {
	name     string
	sessions []*session
}

// courses lays out one side's lessons, under the keys of their names.
func (c *comparer) courses(s *schedule.Schedule) (map[string]*course, error) {
	x, err := roster.Regular(s)
	if err != nil {
		return nil, err
	}
	lessons, held := x.Lessons, len(x.Lessons)
	if c.byDate {
		actual, err := s.Expand()
		if err != nil {
			return nil, err
		}
		lessons, held = slices.Concat(actual.Lessons, x.Lessons), len(actual.Lessons)
	}
	type holding struct {
		meeting *schedule.Meeting
		date    schedule.Date
	}
	courses, isHeld := map[string]*course{}, map[holding]bool{}
	for i, l := range lessons {
		if i < held {
			isHeld[holding{l.Meeting, l.Date}] = true
		} else if isHeld[holding{l.Meeting, l.Date}] {
			continue
		}
		key := nameKey(l.Meeting.Name)
		if courses[key] == nil {
			courses[key] = &course{name: l.Meeting.Name}
		}
		one := c.session(s, l)
		one.dropped = i >= held
		courses[key].sessions = append(courses[key].sessions, one)
	}
	for _, course := range courses {
		course.join()
	}
	return courses, nil
}

func (c *comparer) session(s *schedule.Schedule, l schedule.Lesson) *session {
	term := s.Term
	if len(l.Meeting.Dates) > 0 && !c.byDate {
		// A printed date stays where it is when the start of term moves.
		term.Start = c.after.Schedule.Term.Start
	}
	if c.byDate {
		term.SundayFirst = c.before.Schedule.Term.SundayFirst || c.after.Schedule.Term.SundayFirst
	}
	usual, _ := s.Bells.Extent(schedule.Slot{Periods: l.Slot.Periods, PeriodName: l.Slot.PeriodName})
	one := &session{meeting: l.Meeting, week: term.WeekOf(l.Date), date: l.Date, slot: l.Slot, spans: l.Spans,
		estimated: l.EstimatedTime, irregular: usual != l.Extent(), room: l.Location, teacher: l.Teacher, topic: topicsText(l.Topics)}
	// Topics and exceptions may name what the other format has no place for.
	if slices.Contains(c.Skipped, AspectRooms) {
		one.room = ""
	}
	if slices.Contains(c.Skipped, AspectTeachers) {
		one.teacher = ""
	}
	return one
}

// The longest pauses within a sitting: between any two lessons, and between periods that follow each other.
const (
	shortBreak = 30
	longBreak  = 59
)

// join makes one session of those that run on from each other, and of copies.
func (c *course) join() {
	slices.SortStableFunc(c.sessions, func(a, b *session) int {
		return cmp.Or(cmp.Compare(a.date, b.date), cmp.Compare(a.extent().Start, b.extent().Start), cmp.Compare(b.extent().End, a.extent().End))
	})
	var joined []*session
	today := 0
	for _, s := range c.sessions {
		if today < len(joined) && joined[today].date != s.date {
			today = len(joined)
		}
		if !slices.ContainsFunc(joined[today:], s.joinOnto) {
			joined = append(joined, s)
		}
	}
	c.sessions = joined
}

// joinOnto adds s to an earlier session of its day if it belongs there, and reports whether it did.
func (s *session) joinOnto(earlier *session) bool {
	a, b, pause := earlier.slot.Periods, s.slot.Periods, s.extent().Start-earlier.extent().End
	switch {
	case s.dropped != earlier.dropped || !sameDetails(s, earlier):
		return false
	case s.slot.Label() == earlier.slot.Label() && slices.Equal(s.spans, earlier.spans):
		return true
	case len(b) > 0 && s.slot.Time == earlier.slot.Time && !slices.ContainsFunc(b, func(n int) bool { return !slices.Contains(a, n) }):
		return true
	case len(a) > 0 && len(b) > 0 && b[0] == a[len(a)-1]+1 && pause >= 0:
		earlier.spans = bridged(slices.Concat(earlier.spans, s.spans), longBreak)
		earlier.slot = schedule.Slot{Periods: slices.Concat(a, b)}
	case s.slot.PeriodText() == "" && earlier.slot.PeriodText() == "" && pause >= 0 && pause <= shortBreak:
		earlier.spans = bridged(slices.Concat(earlier.spans, s.spans), shortBreak)
		earlier.slot = schedule.Slot{Time: earlier.extent()}
	default:
		return false
	}
	earlier.estimated, earlier.irregular = earlier.estimated || s.estimated, earlier.irregular || s.irregular
	return true
}

// bridged sorts spans and joins those with no longer pause between them.
func bridged(spans []schedule.Span, pause schedule.Clock) (joined []schedule.Span) {
	for _, span := range slices.SortedFunc(slices.Values(spans), func(a, b schedule.Span) int { return cmp.Compare(a.Start, b.Start) }) {
		if last := len(joined) - 1; last >= 0 && span.Start-joined[last].End <= pause {
			joined[last].End = max(joined[last].End, span.End)
		} else {
			joined = append(joined, span)
		}
	}
	return joined
}
