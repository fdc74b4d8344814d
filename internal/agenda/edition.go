package agenda

import (
	"cmp"
	"crypto/rand"
	"slices"

	"kebiao/internal/entity"
	"kebiao/internal/store"
	"kebiao/schedule"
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
	// Adopted are those that the user had made before the file listed them, and that it therefore cannot withdraw.
	Adopted []string `json:"adopted,omitempty"`
	// Review holds the file's doubts that concern no one lesson.
	Review []schedule.ReviewItem `json:"review,omitempty"`
}

const editions store.Collection[edition] = "edition"

// mergeEdition saves the courses, exceptions and events of a file. It returns the files that this one replaces.
// intact is that of [Draft.completeAppFile].
func (d *Draft) mergeEdition(incoming *entity.Book, termID, file string, mode Mode, intact map[string]bool) (replaced []string, err error) {
	next := edition{TermID: termID, File: file, Courses: entity.All[*entity.Course](incoming),
		Exceptions: entity.All[*entity.Exception](incoming), Events: entity.All[*entity.Event](incoming)}
	all, err := editions.All(d.Tx)
	if err != nil {
		return nil, err
	}
	if len(next.Courses) > 0 {
		next.Review = entity.All[*entity.Term](incoming)[0].Review
	}
	var base edition
	// Files that are imported together are not editions of each other.
	for _, old := range next.predecessors(matches(all, func(old edition) bool { return !slices.Contains(d.editions, old.ID) }), mode) {
		all = slices.DeleteFunc(all, func(other edition) bool { return other.ID == old.ID })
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
	if intact != nil {
		next.keepIntact(base, intact)
	}
	m := merger{Draft: d, base: base, next: &next, others: all}
	m.mergeAll()
	if err := d.settleIdleExceptions(termID); err != nil {
		return nil, err
	}
	return replaced, editions.Put(d.Tx, next.ID, next)
}

// forgetEditions has a term that was deleted begin anew.
func (d *Draft) forgetEditions(termID string) error {
	all, err := editions.All(d.Tx)
	for _, old := range all {
		if old.TermID == termID {
			err = cmp.Or(err, editions.Delete(d.Tx, old.ID))
		}
	}
	return err
}

func (e *edition) absorb(other edition) {
	e.ID, e.Withdrawn = cmp.Or(e.ID, other.ID), slices.Concat(e.Withdrawn, other.Withdrawn)
	e.Exceptions, e.Events = slices.Concat(e.Exceptions, other.Exceptions), slices.Concat(e.Events, other.Events)
	e.Adopted, e.Review = slices.Concat(e.Adopted, other.Adopted), slices.Concat(e.Review, other.Review)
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
	if !sameName && !mostTitles && !mostMeetings {
		return 0
	}
	// A notice about one or two exams corrects those, and withdraws no others.
	onlyEvents := len(e.Courses)+len(old.Courses) == 0
	if onlyEvents && (!e.nearInTime(old) || 2*sameTitles <= len(oldTitles)) {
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

// keepIntact has an edition list the intact courses and all events as its predecessor
// did. What the user changed in them would otherwise pass for the school's word.
func (e *edition) keepIntact(base edition, intact map[string]bool) {
	isCurrent := func(id string) bool { return !slices.Contains(base.Withdrawn, id) }
	e.Courses = append(matches(e.Courses, func(c *entity.Course) bool { return !intact[c.ID] || !isCurrent(c.ID) }),
		matches(base.Courses, func(c *entity.Course) bool { return intact[c.ID] && isCurrent(c.ID) })...)
	e.Exceptions = append(matches(e.Exceptions, func(x *entity.Exception) bool { return !intact[x.CourseID] }),
		matches(base.Exceptions, func(x *entity.Exception) bool { return intact[x.CourseID] && isCurrent(x.CourseID) && isCurrent(x.ID) })...)
	e.Events = matches(base.Events, func(event *entity.Event) bool { return isCurrent(event.ID) })
	e.Review = slices.Concat(base.Review, e.Review)
}
