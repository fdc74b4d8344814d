package agenda

import (
	"slices"
	"strings"

	"kebiao/internal/entity"
	"kebiao/internal/notation"
)

// examOf parts an exam's name into its course and its sitting, such as 期末 or 补考, which the notes may give.
func examOf(e *entity.Event) (course, sitting string) {
	course = notation.NameKey(e.Title)
	for _, word := range []string{"补考", "缓考", "重修", "期中", "期末", "月考"} {
		if sitting == "" && strings.Contains(e.Title+e.Notes, word) {
			sitting, course = word, strings.Replace(course, word, "", 1)
		}
	}
	return strings.TrimSuffix(course, "考试"), sitting
}

// earlierDates returns the saved exams of which one that was read may be a correction, the nearest first.
func (d *Draft) earlierDates(read *entity.Event) []*entity.Event {
	course, sitting := examOf(read)
	apart := func(e *entity.Event) int {
		return int(max(e.Day(d.Book)-read.Day(d.Book), read.Day(d.Book)-e.Day(d.Book)))
	}
	found := matches(entity.All[*entity.Event](d.Book), func(e *entity.Event) bool {
		otherCourse, otherSitting := examOf(e)
		// With no sitting to go by, only nearness tells a correction from the next exam of the course.
		days := 21
		if sitting != "" && sitting == otherSitting && sitting != "月考" {
			days = 75
		}
		return read.Category == entity.ExamCategory && e.Category == entity.ExamCategory && e.Status != entity.Done && course == otherCourse && course != "" &&
			(sitting == otherSitting || sitting == "" && !isResit(otherSitting) || otherSitting == "" && !isResit(sitting)) && apart(e) <= days
	})
	slices.SortStableFunc(found, func(a, b *entity.Event) int { return apart(a) - apart(b) })
	return found
}

func isResit(sitting string) bool {
	return sitting == "补考" || sitting == "缓考" || sitting == "重修"
}
