package dated

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"kebiao/internal/notation"
	"kebiao/normalize/internal/datetime"
	"kebiao/schedule"
)

// shared is what the lines under one title say once for all its entries.
type shared struct {
	// first is the number of entries before those that it is about.
	first int
	room  string
	// hours are those of all the entries, or of those in each half of the day.
	hours []datetime.When
}

// shareRoom takes a room that stands alone for that of the entries above it, or of those below if these have theirs.
func (r *reader) shareRoom(room string) {
	above := r.Entries[r.shared.first:]
	if len(above) == 0 || slices.ContainsFunc(above, func(e *Entry) bool { return e.Room != "" }) {
		r.shared.room = room
		return
	}
	for _, e := range above {
		e.Room = room
	}
	r.endShared()
}

// readSessions reads a line that gives the times of 第1场 and 第2场.
func (r *reader) readSessions(text string, found []datetime.Mention) bool {
	times, session := map[int]datetime.When{}, 0
	for _, m := range found {
		if session = cmp.Or(m.Session, session); session > 0 && m.End > 0 {
			times[session], session = m.When, 0
		}
	}
	namesCourse := func(t token) bool {
		return t.kind == wordToken && isCourse(t.text) && !words("考试 场次 时间").Within(t.text)
	}
	if len(times) == 0 || slices.ContainsFunc(tokenize(text, false), namesCourse) {
		return false
	}
	maps.Copy(r.sessions, times)
	return true
}

// readHours reads a line that gives only the times of each session, of each half of the day, or of every exam.
// inBlock is set where the line may instead be one field of a record.
func (r *reader) readHours(text string, inBlock bool) bool {
	folded := notation.Fold(withoutLead(cutNumber(text)))
	found := datetime.Find(folded, false)
	if found == nil || slices.ContainsFunc(found, func(m datetime.Mention) bool { return m.HasDay() }) {
		return false
	}
	if r.readSessions(text, found) {
		return true
	}
	var hours []datetime.When
	for _, m := range found {
		if m.End > 0 {
			hours = append(hours, m.When)
		}
	}
	const fillers = "考试时间均为是统一律所有各科目每天场本次期末中具体上下午晚"
	saysMore := slices.ContainsFunc(folded, func(c rune) bool { return notation.IsHan(c) && !strings.ContainsRune(fillers, c) })
	if hours == nil || saysMore || r.kind != schedule.KindExam || !strings.Contains(text, "时间") ||
		inBlock && len(hours) == 1 && !words("均 统一 一律").Within(text) {
		return false
	}
	r.shared.hours = append(r.shared.hours, hours...)
	return true
}

// endShared gives the entries so far their hours. What stands above no entry yet holds for the next title's.
func (r *reader) endShared() {
	entries := r.Entries[r.shared.first:]
	if len(entries) == 0 {
		return
	}
	for _, e := range entries {
		fitting := slices.DeleteFunc(slices.Clone(r.shared.hours), func(w datetime.When) bool { return !w.FallsIn(e.Part) })
		if len(fitting) == 1 && !e.HasTime() && !e.Pending && e.Session == 0 && e.Kind == schedule.KindExam {
			e.When = e.Over(fitting[0])
		}
	}
	r.shared = shared{first: len(r.Entries)}
}

// shareDay gives the day of the title to the timed entries of a table that names none.
func (r *reader) shareDay(entries []*Entry) {
	if r.day.Day == 0 || slices.ContainsFunc(entries, func(e *Entry) bool { return e.Dates != nil || e.Day+e.Week > 0 || e.Weekly || e.Unread != nil }) {
		return
	}
	for _, e := range entries {
		if e.PlacesInDay() {
			e.Dates = []notation.Date{r.day}
		}
	}
}

// settleEvenings reads the 7:00 that follows 3:00 as 19:00.
func (r *reader) settleEvenings() {
	for i := 1; i < len(r.Entries); i++ {
		if e, before := r.Entries[i], r.Entries[i-1]; e.MayBeLater(before.When) && slices.Equal(e.Owners, before.Owners) && e.Pos.Table == before.Pos.Table {
			e.Part, e.TakenAsEvening = "晚上", true
		}
	}
}
