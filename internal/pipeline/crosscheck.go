package pipeline

import (
	"cmp"
	"fmt"
	"hash/fnv"
	"slices"

	"kebiao/schedule"
)

// An Oddity is what sets a timetable apart from the rest of its batch.
type Oddity struct {
	// Copies is an earlier input with the same owner and the same lessons.
	Copies *Source
	// Rivals is another input with the same owner and other lessons.
	Rivals *Source
	// Semester is the timetable's, where it is not the usual one.
	Semester string
}

// maxVersions is the number of timetables beyond which those of one class are taken for its students' own.
const maxVersions = 3

// CrossCheck finds duplicates, and timetables that are not of the usual semester.
func CrossCheck(sources []*Source, usual string) map[*Timetable]Oddity {
	type holder struct {
		owner    owner
		semester string
	}
	type version struct {
		source    *Source
		timetable *Timetable
	}
	type content struct {
		lessons uint64
		file    string
	}
	oddities := map[*Timetable]Oddity{}
	versions := map[holder][]version{}
	for _, source := range sources {
		for _, t := range source.Timetables {
			h := holder{t.owner, cmp.Or(t.namedSemester, usual)}
			versions[h] = append(versions[h], version{source, t})
		}
	}
	for h, all := range versions {
		isOneOwner := h.owner.person != "" || h.owner.class != "" && len(all) <= maxVersions
		alike := map[uint64]int{}
		for _, v := range all {
			alike[v.timetable.lessons]++
		}
		first := map[content]*Source{}
		for _, v := range all {
			var odd Oddity
			if h.semester != usual {
				odd.Semester = h.semester
			}
			key := content{lessons: v.timetable.lessons}
			// Classmates share their lessons, so among many that print no name only the same file is a copy.
			if h.owner.person == "" && alike[key.lessons] > maxVersions {
				key.file = v.source.checksum
			}
			if earlier := first[key]; earlier == nil {
				first[key] = v.source
			} else if earlier != v.source {
				odd.Copies = earlier
			}
			if isOneOwner && odd.Copies == nil {
				if at := slices.IndexFunc(all, func(other version) bool {
					return other.source != v.source && other.timetable.lessons != v.timetable.lessons
				}); at >= 0 {
					odd.Rivals = all[at].source
				}
			}
			if odd != (Oddity{}) {
				oddities[v.timetable] = odd
			}
		}
	}
	return oddities
}

// digestLessons is equal for schedules that list the same lessons, in any order.
func digestLessons(s *schedule.Schedule) (sum uint64) {
	for _, m := range s.Meetings {
		hash := fnv.New64a()
		fmt.Fprintln(hash, m.Name, m.Day, m.Label(), m.Weeks, m.Dates, m.Location, m.Teacher)
		sum += hash.Sum64()
	}
	for _, e := range s.Events {
		hash := fnv.New64a()
		fmt.Fprintln(hash, e.Title, e.Date, e.Week, e.Day, e.Label(), e.Location, e.Seat)
		sum += hash.Sum64()
	}
	return sum
}
