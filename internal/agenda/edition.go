package agenda

import (
	"cmp"
	"crypto/rand"
	"slices"

	"kebiao/internal/entity"
	"kebiao/internal/message"
	"kebiao/internal/store"
)

// An edition is a file as it was last imported. Against it, the next edition
// shows what the school changed, and the saved entities what the user did.
type edition struct {
	ID         string              `json:"id"`
	TermID     string              `json:"termId"`
	File       string              `json:"file"`
	Courses    []*entity.Course    `json:"courses"`
	Exceptions []*entity.Exception `json:"exceptions"`
	Events     []*entity.Event     `json:"events"`
	// Withdrawn are those of the entities that were disabled when an edition dropped them.
	Withdrawn []string `json:"withdrawn"`
}

const editions store.Collection[edition] = "edition"

// mergeEdition saves the courses, exceptions and events of a file. It returns the files that this one replaces.
func (d *Draft) mergeEdition(incoming *entity.Book, termID, file string, mode Mode) (replaced []string, err error) {
	next := edition{TermID: termID, File: file, Courses: entity.All[*entity.Course](incoming),
		Exceptions: entity.All[*entity.Exception](incoming), Events: entity.All[*entity.Event](incoming)}
	all, err := editions.All(d.Tx)
	if err != nil {
		return nil, err
	}
	// Files that are imported together are not editions of each other.
	all = slices.DeleteFunc(all, func(old edition) bool { return slices.Contains(d.editions, old.ID) })
	var base edition
	for _, old := range next.predecessors(all, mode) {
		if base.ID != "" {
			if err := editions.Delete(d.Tx, old.ID); err != nil {
				return nil, err
			}
		}
		base.absorb(old)
		replaced = append(replaced, old.File)
	}
	next.ID = cmp.Or(base.ID, rand.Text())
	d.editions = append(d.editions, next.ID)
	d.identify(&next, base, incoming.Chosen)
	m := merger{Draft: d, base: base, next: &next}
	m.mergeAll()
	if err := d.disableIdleExceptions(termID); err != nil {
		return nil, err
	}
	return replaced, editions.Put(d.Tx, next.ID, next)
}

func (e *edition) absorb(other edition) {
	e.ID, e.Withdrawn = cmp.Or(e.ID, other.ID), slices.Concat(e.Withdrawn, other.Withdrawn)
	e.Exceptions, e.Events = slices.Concat(e.Exceptions, other.Exceptions), slices.Concat(e.Events, other.Events)
	for _, c := range other.Courses {
		if known := withID(e.Courses, c.ID); known != nil {
			known.Rules = append(known.Rules, c.Rules...)
		} else {
			e.Courses = append(e.Courses, c)
		}
	}
}

func withID[T entity.Entity](list []T, id string) (found T) {
	if i := slices.IndexFunc(list, func(e T) bool { return e.Base().ID == id }); i >= 0 {
		return list[i]
	}
	return found
}

// contents returns the titles that an edition has, and its meetings by title and time.
func (e edition) contents() (titles, meetings map[string]bool) {
	titles, meetings = map[string]bool{}, map[string]bool{}
	for _, c := range e.Courses {
		if slices.Contains(e.Withdrawn, c.ID) {
			continue
		}
		titles[c.Title] = true
		for _, r := range c.Rules {
			meetings[c.Title+r.Label()] = true
		}
	}
	for _, event := range e.Events {
		if !slices.Contains(e.Withdrawn, event.ID) {
			titles[event.Category+"\x00"+event.Title] = true
		}
	}
	return titles, meetings
}

func shared(a, b map[string]bool) (n int) {
	for key := range a {
		if b[key] {
			n++
		}
	}
	return n
}

func (e edition) predecessors(all []edition, mode Mode) (found []edition) {
	if mode == ReplaceMode {
		return matches(all, func(old edition) bool {
			return old.TermID == e.TermID && (len(old.Courses) == 0) == (len(e.Courses) == 0)
		})
	}
	best := 0
	for _, old := range all {
		if likeness := e.likeness(old); mode != AddMode && likeness > best && cmp.Or(old.TermID, e.TermID) == e.TermID {
			found, best = []edition{old}, likeness
		}
	}
	return found
}

// likeness is zero for another file of the same term, such as the labs'
// timetable, and else grows with what the two share. A file's name proves
// little: downloads get numbered.
func (e edition) likeness(old edition) int {
	titles, meetings := e.contents()
	oldTitles, oldMeetings := old.contents()
	sameTitles, sameMeetings := shared(titles, oldTitles), shared(meetings, oldMeetings)
	sameName := e.File == old.File && e.File != ""
	mostTitles, mostMeetings := 3*sameTitles >= len(titles)+len(oldTitles), sameMeetings > 0 && 2*sameMeetings >= len(oldMeetings)
	// A notice about one or two exams corrects those, and withdraws no others.
	if !sameName && !mostTitles && !mostMeetings || len(e.Courses)+len(old.Courses) == 0 && (!e.nearInTime(old) || 2*sameTitles <= len(oldTitles)) {
		return 0
	}
	return sameTitles + sameMeetings
}

// nearInTime tells a corrected list of exams from the finals that follow the mid-terms.
func (e edition) nearInTime(old edition) bool {
	const days = 21
	var none entity.Book
	return slices.ContainsFunc(e.Events, func(a *entity.Event) bool {
		return slices.ContainsFunc(old.Events, func(b *entity.Event) bool {
			return a.Title == b.Title && max(a.Day(&none)-b.Day(&none), b.Day(&none)-a.Day(&none)) <= days
		})
	})
}

// identify gives the edition's entities and rules the IDs of the saved ones that they are.
func (d *Draft) identify(next *edition, base edition, readTermID string) {
	renamed, claimed := map[string]string{readTermID: next.TermID}, map[string]bool{}
	courses := slices.DeleteFunc(entity.All[*entity.Course](d.Book), func(c *entity.Course) bool { return c.TermID != next.TermID })
	identifyAll(d, next.Courses, renamed, claimed, func(read *entity.Course) []*entity.Course {
		return slices.Concat(matches(courses, func(c *entity.Course) bool { return c.ID == read.ID }),
			matches(base.Courses, func(c *entity.Course) bool { return c.Title == read.Title }),
			matches(courses, func(c *entity.Course) bool { return c.Title == read.Title }))
	})
	events := entity.All[*entity.Event](d.Book)
	// Those that kept their day are matched first, so that one of two exams with one title can move.
	moved := slices.DeleteFunc(slices.Clone(next.Events), func(read *entity.Event) bool {
		same := matches(slices.Concat(base.Events, events), func(e *entity.Event) bool {
			return !claimed[e.ID] && (e.ID == read.ID || e.Title == read.Title && e.Day(d.Book) == read.Day(d.Book))
		})
		if len(same) > 0 {
			read.ID, claimed[same[0].ID] = same[0].ID, true
		}
		return len(same) > 0
	})
	identifyAll(d, moved, renamed, claimed, func(read *entity.Event) []*entity.Event {
		return append(matches(base.Events, func(e *entity.Event) bool { return e.Title == read.Title }), d.earlierDates(read)...)
	})
	for _, c := range next.Courses {
		entity.Repoint(c, renamed)
		if saved, ok := entity.Get[*entity.Course](d.Book, c.ID); ok {
			c.InheritRuleIDs(saved, func(r *entity.Rule) bool { return saved.RuleIndex(r.ID) < 0 })
		}
	}
	for _, e := range next.Exceptions {
		entity.Repoint(e, renamed)
	}
	for _, e := range next.Events {
		entity.Repoint(e, renamed)
	}
}

func matches[T any](list []T, is func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(list), func(e T) bool { return !is(e) })
}

// identifyAll gives each entity the ID of its first candidate that no other has
// claimed. One with none keeps its own, unless something else is saved under that.
func identifyAll[T entity.Entity](d *Draft, all []T, renamed map[string]string, claimed map[string]bool, candidates func(T) []T) {
	for _, e := range all {
		read := e.Base().ID
		if free := matches(candidates(e), func(c T) bool { return !claimed[c.Base().ID] }); len(free) > 0 {
			e.Base().ID = free[0].Base().ID
		} else if _, taken := entity.Get[entity.Entity](d.Book, read); taken || claimed[read] {
			e.Base().ID = entity.NewID(e.Base().Kind)
		}
		renamed[read], claimed[e.Base().ID] = e.Base().ID, true
	}
}

// disableIdleExceptions sets aside the changes to lessons that the new edition no longer has.
func (d *Draft) disableIdleExceptions(termID string) error {
	term, ok := entity.Get[*entity.Term](d.Book, termID)
	if !ok {
		return nil
	}
	idle, err := d.IdleExceptions(term)
	for _, e := range idle {
		_, written := d.Touched(e.ID)
		if _, rewritten := d.Touched(e.CourseID); written || rewritten {
			course, _ := entity.Get[*entity.Course](d.Book, e.CourseID)
			d.Warn(message.ExceptionIdle.With(course.Title, e.OriginalDate))
			d.setEnabled(e, false)
		}
	}
	return err
}

func (d *Draft) setEnabled(e entity.Entity, enabled bool) {
	e = entity.Copy(e)
	e.Base().Enabled = enabled
	d.Put(e)
}
