package pipeline

import (
	"cmp"
	"fmt"
	"hash/fnv"
	"maps"
	"slices"

	"kebiao/internal/notation"
	"kebiao/schedule"
)

// namesSemester reports whether a schedule, as read, says which semester it is for.
func namesSemester(s *schedule.Schedule) bool {
	_, _, end := notation.FindSemester(notation.Fold(s.Meta.Semester))
	return end > 0 || hasStart(s)
}

// UsualSemester returns the semester of a start that was given, or else the one that most of the sources name.
func (t Terms) UsualSemester(sources []*Source) string {
	var unnamed schedule.Schedule
	if start := t.givenStart(); start != 0 {
		return SemesterOf(&unnamed, start)
	}
	present := unnamed.SemesterKey(t.Today)
	votes := map[string]int{}
	for _, source := range sources {
		var named []string
		for _, timetable := range source.Timetables {
			named = appendNew(named, timetable.namedSemester)
		}
		for _, semester := range named {
			votes[semester] += 2
		}
	}
	// A tie goes to the present semester, and else to the later.
	votes[present]++
	return slices.MaxFunc(slices.Collect(maps.Keys(votes)), func(a, b string) int {
		return cmp.Or(cmp.Compare(votes[a], votes[b]), cmp.Compare(a, b))
	})
}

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
		first := map[uint64]*Source{}
		for _, v := range all {
			var odd Oddity
			if h.semester != usual {
				odd.Semester = h.semester
			}
			if earlier := first[v.timetable.lessons]; earlier == nil {
				first[v.timetable.lessons] = v.source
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
	return sum
}
