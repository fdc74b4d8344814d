package cli

import (
	"cmp"
	"fmt"

	"github.com/spf13/cobra"

	"kebiao/internal/agenda"
	"kebiao/internal/entity"
	"kebiao/internal/message"
	"kebiao/schedule"
)

// lessonCommand holds the flags of lesson's subcommands, of which one runs.
type lessonCommand struct {
	*console
	store               storeFlags
	period, at          schedule.Slot
	to, room, note, who string
}

func newLessonCommand(c *console) *cobra.Command {
	l := &lessonCommand{console: c}
	command := c.verbsCommand("lesson", message.LessonShort, message.LessonUsage, message.LessonExamples, message.LessonNotes)
	none := cobra.NoFileCompletions
	once := func(v verb, run func([]string) error) flagSet {
		flags := c.addVerb(command, v, &l.store, run)
		flags.value("period", "", message.FlagWhichPeriod, none, into(&l.period, parseSlot))
		if v.name != "restore" {
			flags.text("note", message.FlagLessonNote, &l.note)
		}
		return flags
	}
	once(verb{"cancel", message.LessonCancelShort, message.LessonCancelUsage, 2, 2}, l.cancel)
	move := once(verb{"move", message.LessonMoveShort, message.LessonMoveUsage, 2, 2}, l.move)
	move.text("to", message.FlagMoveTo, &l.to)
	move.value("at", "", message.FlagMoveAt, none, into(&l.at, parseSlot))
	move.text("room", message.FlagMoveRoom, &l.room)
	move.text("teacher", message.FlagMoveTeacher, &l.who)
	once(verb{"room", message.LessonRoomShort, message.LessonRoomUsage, 2, 3}, l.changeRoom)
	once(verb{"restore", message.LessonRestoreShort, message.LessonRestoreUsage, 2, 2}, l.restore)
	c.addVerb(command, verb{"group", message.LessonGroupShort, message.LessonGroupUsage, 1, 2}, &l.store, l.group)
	c.addVerb(command, verb{"drop", message.LessonDropShort, message.LessonDropUsage, 1, 1}, &l.store, l.drop)
	c.addVerb(command, verb{"take", message.LessonTakeShort, message.LessonTakeUsage, 1, 1}, &l.store, l.take)
	c.addVerb(command, verb{"confirm", message.LessonConfirmShort, message.LessonConfirmUsage, 1, 1}, &l.store, l.confirm)
	return command
}

// changeOnce edits the exception of the lesson that the first two arguments name, and says what it then is.
func (l *lessonCommand) changeOnce(action string, args []string, edit func(*entity.Exception, *entity.Occurrence, schedule.Date) (message.Localized, error)) error {
	var done message.Localized
	err := l.edit(l.store, "lesson "+action, func(d *agenda.Draft, today schedule.Date) error {
		day, err := parseDay(args[1], today)
		if err != nil {
			return usageError{err}
		}
		lesson, err := agenda.FindLesson(d.Book, agenda.LessonName{Course: args[0], Date: day, At: l.period})
		if err != nil {
			return err
		}
		e := agenda.ExceptionTo(d.Book, lesson)
		e.Notes = cmp.Or(l.note, e.Notes)
		if done, err = edit(e, lesson, today); err != nil {
			return err
		}
		d.Put(e)
		done = message.About.With(lesson.Title+" "+lesson.OriginalDate.String(), done)
		return d.WarnOfClashes(e)
	})
	if err == nil {
		fmt.Fprintln(l.stdout, l.word(done))
	}
	return err
}

func (l *lessonCommand) cancel(args []string) error {
	return l.changeOnce("cancel", args, func(e *entity.Exception, _ *entity.Occurrence, _ schedule.Date) (message.Localized, error) {
		e.Cancelled = true
		return message.LessonCancelled, nil
	})
}

func (l *lessonCommand) move(args []string) error {
	if l.to == "" && l.at.Label() == "" && l.room+l.who == "" {
		return usageError{message.WrongArguments.With(message.LessonMoveUsage)}
	}
	return l.changeOnce("move", args, func(e *entity.Exception, lesson *entity.Occurrence, today schedule.Date) (_ message.Localized, err error) {
		zone := lesson.Start.Location()
		day, slot := e.Time(zone)
		if l.to != "" {
			if day, err = parseDay(l.to, today); err != nil {
				return nil, usageError{err}
			}
		}
		if l.at.Label() != "" {
			slot = l.at
		}
		// A lone time keeps the lesson's length.
		if slot.Time.IsInstant() {
			slot.Time.End += schedule.Clock(lesson.End.Sub(lesson.Start).Minutes())
		}
		e.SetTime(day, slot, zone)
		e.Cancelled, e.Location, e.Teacher = false, cmp.Or(l.room, e.Location), cmp.Or(l.who, e.Teacher)
		usual := lesson.Entity.(*entity.Course).Rules[e.RuleIndex].Slot()
		return message.LessonMoved.With(cmp.Or(day, e.OriginalDate), cmp.Or(slot.Label(), usual.Label()), cmp.Or(e.Location, lesson.Location)), nil
	})
}

func (l *lessonCommand) changeRoom(args []string) error {
	room := args[len(args)-1]
	if _, err := parseDay(room, l.today()); err == nil || room == "" {
		return usageError{message.WrongArguments.With(message.LessonRoomUsage)}
	}
	if len(args) == 3 {
		return l.changeOnce("room", args, func(e *entity.Exception, _ *entity.Occurrence, _ schedule.Date) (message.Localized, error) {
			if e.Cancelled {
				return nil, message.LessonIsCancelled.With()
			}
			e.Location = room
			return message.LessonInRoom.With(room), nil
		})
	}
	return l.changeCourse("room", args[0], message.CourseInRoom.With(room), func(c *entity.Course) error {
		c.Location = room
		for i := range c.Rules {
			c.Rules[i].Location, c.Rules[i].LocationRaw = "", ""
		}
		return nil
	})
}

func (l *lessonCommand) restore(args []string) error {
	return l.changeOnce("restore", args, func(e *entity.Exception, _ *entity.Occurrence, _ schedule.Date) (message.Localized, error) {
		if e.ID == "" {
			return nil, message.LessonUnchanged.With()
		}
		e.Enabled = false
		return message.LessonRestored, nil
	})
}

func (l *lessonCommand) changeCourse(action, name string, done message.Localized, edit func(*entity.Course) error) error {
	err := l.edit(l.store, "lesson "+action, func(d *agenda.Draft, today schedule.Date) error {
		course, err := agenda.FindCourse(d.Book, name, today)
		if err != nil {
			return err
		}
		course, name = entity.Copy(course), course.Title
		if err = edit(course); err == nil {
			d.Put(course)
		}
		return err
	})
	if err == nil {
		fmt.Fprintln(l.stdout, l.word(message.About.With(name, done)))
	}
	return err
}

func (l *lessonCommand) drop(args []string) error {
	return l.changeCourse("drop", args[0], message.CourseDropped, func(c *entity.Course) error {
		c.Enabled = false
		return nil
	})
}

func (l *lessonCommand) take(args []string) error {
	return l.changeCourse("take", args[0], message.CourseTaken, func(c *entity.Course) error {
		c.Enabled = true
		if c.Status != "" {
			c.Status = entity.Selected
		}
		return nil
	})
}

func (l *lessonCommand) confirm(args []string) error {
	return l.changeCourse("confirm", args[0], message.CourseConfirmed, func(c *entity.Course) error {
		for i := range c.Rules {
			c.Rules[i].Review = nil
		}
		return nil
	})
}

// group names the user's lab group in a course, or forgets it.
func (l *lessonCommand) group(args []string) error {
	group, done := "", message.GroupsAllShown.With()
	if len(args) > 1 {
		group, done = args[1], message.GroupChosen.With(args[1])
	}
	return l.changeCourse("group", args[0], done, func(c *entity.Course) error { return agenda.SetGroup(c, group) })
}
