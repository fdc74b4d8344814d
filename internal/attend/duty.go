package attend

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"kebiao/internal/entity"
	"kebiao/internal/message"
	"kebiao/internal/notation"
	"kebiao/schedule"
)

// The words err towards attending, and the user can overrule them.
var (
	labWords = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?i)实验|实训|实习|实践|上机|机房|课程设计|\blab(s|oratory)?\b`)
	})
	examWords = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?i)考试|考核|测验|测试|小测|机考|补考|期中|期末|答辩|\b(exam(s|ination)?|quiz|test|midterm)\b`)
	})
)

// duty says why a lesson must be attended whatever the risk, or returns nil.
func (p *planner) duty(o *entity.Occurrence) message.Localized {
	r := p.records[o.EntityID]
	switch exam := r.Exams[o.Date]; {
	case exam == Yes || exam != No && p.looksLikeExam(o):
		return message.DutyExam
	case r.Lab == Yes || r.Lab != No && looksLikeLab(o):
		return message.DutyLab
	case r.MustAttend:
		return message.DutyChosen
	}
	return nil
}

// remarks returns what the timetable says of one lesson.
func remarks(o *entity.Occurrence) string {
	texts := []string{o.Notes}
	for _, topic := range o.Topics {
		texts = append(texts, topic.Title)
	}
	return strings.Join(texts, "\n")
}

func looksLikeLab(o *entity.Occurrence) bool {
	c := o.Entity.(*entity.Course)
	return c.Assessment == schedule.ByPractice || slices.ContainsFunc(o.Topics, func(t schedule.Topic) bool { return t.Group != "" }) ||
		labWords().MatchString(strings.Join(append([]string{o.Title, o.Location, remarks(o)}, c.Tags...), "\n"))
}

// looksLikeExam leaves out the course's own title, which may be 软件测试.
func (p *planner) looksLikeExam(o *entity.Occurrence) bool {
	return examWords().MatchString(strings.ReplaceAll(remarks(o), o.Title, "")) || slices.ContainsFunc(p.exams, func(exam *entity.Occurrence) bool {
		start, end := exam.Bounds()
		during := start.Before(o.End) && (end.After(o.Start) || start.Equal(o.Start))
		return during || exam.Date == o.Date && strings.Contains(notation.NameKey(exam.Title), notation.NameKey(o.Title))
	})
}

// isExamEvent is false for a deadline, such as that of signing up for an exam.
func isExamEvent(o *entity.Occurrence) bool {
	return o.Kind == entity.EventKind && o.Type != entity.DeadlineEvent && o.TaskID == "" &&
		(o.Category == entity.ExamCategory || examWords().MatchString(o.Category+"\n"+o.Title))
}
