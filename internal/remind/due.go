package remind

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"time"

	"kebiao/internal/brief"
	"kebiao/internal/deliver"
	"kebiao/internal/entity"
	"kebiao/internal/message"
)

const (
	// momentLead is how long before a moment its reminder goes out.
	momentLead = 10 * time.Minute
	// briefingLife is how long a briefing is worth sending, unless the next comes sooner.
	briefingLife = 2 * time.Hour
	// grace lets a run in the very minute of a lesson or a moment still remind of it.
	grace = time.Minute
)

// A call is a reminder whose time has come.
type call struct {
	deliver.Notice
	// stale is when it is no longer worth sending.
	stale time.Time
	// slot is set for a briefing, whose body is written only if it is to be sent.
	slot *brief.Slot
}

// due lists the reminders that are due and not yet stale, the most pressing first.
func (r *Runner) due(now time.Time) (calls []call, err error) {
	advance := r.Settings.Advance
	lessonLead, examLead := time.Duration(advance.LessonLead())*time.Minute, time.Duration(advance.ExamLead())*time.Minute
	open, err := r.Open(now.Add(-grace), now.Add(max(lessonLead, momentLead, examLead)+time.Second))
	for _, o := range open {
		var c call
		switch minutes := int(o.Start.Sub(now.Truncate(time.Minute)).Minutes()); {
		case o.Kind == entity.CourseKind && lessonLead > 0:
			c.Notice = r.notice("lesson", o.ID, o.Start, lessonLead, message.RemindLesson.With(minutes, o.Title))
		case brief.IsExam(o) && examLead > 0:
			c.Notice = r.notice("exam", o.ID, o.Start, examLead, message.RemindExam.With(minutes, o.Title))
		case o.Type == entity.MomentEvent && advance.Moment.Heartbeat:
			c.Notice = r.notice("moment", o.ID, o.Start, momentLead, message.RemindMoment.With(o.Title))
		default:
			continue
		}
		if c.Body, c.stale = r.Describe(o), o.Start.Add(grace); !now.Before(c.Due) && now.Before(c.stale) {
			calls = append(calls, c)
		}
	}
	today := r.DayOf(now)
	slots := slices.DeleteFunc(slices.Concat(r.Slots(today-1), r.Slots(today)), func(s brief.Slot) bool { return s.Due.After(now) })
	for _, slot := range slots {
		if stale := slot.Due.Add(briefingLife); slot.Due.Equal(slots[len(slots)-1].Due) && now.Before(stale) {
			calls = append(calls, call{r.notice("briefing", slot.ID, slot.Due, 0, nil), stale, &slot})
		}
	}
	return calls, err
}

// notice takes its ID from the thing and its time, so that a lesson that is moved is announced again.
func (r *Runner) notice(kind, thing string, at time.Time, lead time.Duration, title message.Localized) deliver.Notice {
	sum := sha256.Sum256(fmt.Appendf(nil, "%s\x00%s\x00%d\x00%t", kind, thing, at.Unix(), r.Rehearsal))
	n := deliver.Notice{ID: fmt.Sprintf("%x", sum[:12]), Kind: kind, Due: at.Add(-lead).In(r.Zone)}
	if title != nil {
		n.Title = brief.OneLine(title.In(r.Language))
	}
	return n
}
