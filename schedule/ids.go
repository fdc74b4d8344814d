package schedule

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"strconv"
	"strings"

	"kebiao/internal/notation"
)

const draftPrefix = "#"

// DraftID returns the nth stand-in for the ID of a meeting or an event. Review items and
// exceptions may name it; [Schedule.Settle] replaces it everywhere.
func DraftID(n int) string { return draftPrefix + strconv.Itoa(n) }

func digest(parts ...string) string {
	sum := sha256.Sum256([]byte(strings.Join(parts, "\x00")))
	return hex.EncodeToString(sum[:8])
}

// idSet hands out IDs that are not yet in use.
type idSet map[string]bool

func (used idSet) derive(parts ...string) string {
	id := digest(parts...)
	for used[id] {
		id = digest(id)
	}
	used[id] = true
	return id
}

// assignIDs derives the missing IDs. It leaves out whatever gets corrected:
// rooms, teachers, weeks, bells and the exact start.
func (s *Schedule) assignIDs() {
	if s.Term.ID == "" {
		s.Term.ID = digest(s.SemesterKey(s.Term.Start+notation.IntoTerm), s.Meta.Grade, s.Meta.Major, s.Meta.Class, s.Meta.Owner)
	}
	courseID := func(c *Course) {
		c.CourseID = cmp.Or(c.CourseID, digest(s.Term.ID, c.Name))
	}
	for i := range s.Unscheduled {
		courseID(&s.Unscheduled[i].Course)
	}
	used := idSet{}
	var pending []*Meeting
	for i := range s.Meetings {
		m := &s.Meetings[i]
		courseID(&m.Course)
		// An entry that was copied by hand carries its original's ID.
		if m.ID == "" || strings.HasPrefix(m.ID, draftPrefix) || used[m.ID] {
			pending = append(pending, m)
		} else {
			used[m.ID] = true
		}
	}
	slices.SortStableFunc(pending, func(a, b *Meeting) int {
		return cmp.Or(slices.Compare(a.Weeks.List, b.Weeks.List), cmp.Compare(a.Weeks.Parity, b.Weeks.Parity))
	})
	renamed := map[string]string{}
	for _, m := range pending {
		id := used.derive(m.CourseID, m.Day.String(), m.Label())
		if strings.HasPrefix(m.ID, draftPrefix) {
			renamed[m.ID] = id
		}
		m.ID = id
	}
	for i := range s.Events {
		e := &s.Events[i]
		if draft := strings.HasPrefix(e.ID, draftPrefix); draft || e.ID == "" || used[e.ID] {
			id := used.derive(s.Term.ID, "event", e.Title, e.when())
			if draft {
				renamed[e.ID] = id
			}
			e.ID = id
		}
		used[e.ID] = true
	}
	rename := func(id *string) { *id = cmp.Or(renamed[*id], *id) }
	for i := range s.Review {
		rename(&s.Review[i].Meeting)
		rename(&s.Review[i].Other)
	}
	for i := range s.Exceptions {
		rename(&s.Exceptions[i].Meeting)
	}
}
