package cli

import (
	"fmt"

	"kebiao/internal/agenda"
	"kebiao/internal/entity"
	"kebiao/internal/message"
	"kebiao/schedule"
)

// group names the user's lab group in a course, or forgets it.
func (l *lessonCommand) group(args []string) error {
	group, done := "", message.GroupsAllShown.With()
	if len(args) > 1 {
		group, done = args[1], message.GroupChosen.With(args[1])
	}
	var course *entity.Course
	err := l.edit(l.store, "lesson group", func(d *agenda.Draft, today schedule.Date) (err error) {
		if course, err = agenda.FindCourse(d.Book, args[0], today); err != nil {
			return err
		}
		course = entity.Copy(course)
		if err = agenda.SetGroup(course, group); err == nil {
			d.Put(course)
		}
		return err
	})
	if err == nil {
		fmt.Fprintln(l.stdout, l.word(message.About.With(harmless(course.Title), done)))
	}
	return err
}
