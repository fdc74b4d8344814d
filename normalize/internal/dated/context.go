package dated

import (
	"cmp"
	"strings"

	"kebiao/internal/notation"
	"kebiao/normalize/internal/datetime"
	"kebiao/normalize/internal/heading"
	"kebiao/schedule"
)

// A context is what the titles above some text say of it.
type context struct {
	// announced is set under a title of events, and lessons under one of lessons.
	announced, lessons bool
	// inRemarks is set under 注意事项, where a date is seldom an event's.
	inRemarks bool
	// kind is set where all the events are of one.
	kind string
	// sitting is 期末考试, 补考 or the like.
	sitting string
	// subject is the event that a notice is about.
	subject string
	// when holds a week or a month that the title names.
	when  datetime.When
	owner Owner
	// day is the one that the title or a line below it gives.
	day notation.Date
}

// under returns the context below a title.
func (c context) under(title string) context {
	text, kind := bareTitle(title), kindOf(title)
	c.inRemarks = false
	others := words("其他 与活动 及活动 和活动 校历 行事历 作业").Within(text) || examWords.Within(text) && deadlineWords.Within(text)
	switch {
	case lessonTitles.Within(text) && (kind == "" || strings.Contains(text, "课表")):
		return context{lessons: true}
	case kind != "" && !others:
		c.announced, c.lessons, c.kind = true, false, kind
	case handIns.Within(text) && !examWords.Within(text):
		c.announced, c.lessons, c.kind = true, false, schedule.KindDeadline
	case kind != "" || eventWords.Within(text) || examWords.Within(text):
		c.announced, c.lessons, c.kind, c.sitting = true, false, "", ""
	}
	if sitting := sittingIn(title); sitting != "" && c.kind == schedule.KindExam {
		c.sitting = sittingName(sitting)
	}
	c.subject = cmp.Or(subjectOf(title), c.subject)
	facts := heading.Read(title)
	c.owner = cmp.Or(ownerIn(title, facts), c.owner)
	c.day = notation.Date{}
	for _, m := range datetime.Find(notation.Fold(title), false) {
		if c.when.Week = cmp.Or(m.Week, c.when.Week); m.Dates != nil {
			c.when.Month, c.day = m.Dates[0].Month, m.OnlyDay()
		}
	}
	if month := strings.Index(text, "月"); month > 0 {
		before := text[:month]
		if value, _ := notation.ScanNumber([]rune(before[len(strings.TrimRightFunc(before, notation.IsDigit)):])); value >= 1 && value <= 12 {
			c.when.Month = value
		}
	}
	return c
}
