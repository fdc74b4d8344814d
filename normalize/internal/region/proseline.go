package region

import (
	"strings"

	"kebiao/internal/notation"
	"kebiao/normalize/internal/cell"
	"kebiao/normalize/internal/lexicon"
)

// A proseLine is a loose line with the kinds of field that it has.
type proseLine struct {
	*Region
	cell.Fields
	label *label
}

// mayGiveSlot reports whether the line names a time of day, or has a day, words and numbers that may be periods.
func (p proseLine) mayGiveSlot() bool {
	return p.Slot || p.label.numbered() && !p.label.bare || p.Day && p.Words && strings.ContainsAny(p.Text, "0123456789")
}

// isFlattenedHeader reports whether the line is the header of a table that was copied as text.
func (p proseLine) isFlattenedHeader() bool {
	l := p.label
	// 周一至周五 and 周一、三、五 name their weekday but once.
	weekdays := len(l.Days) > 2 && !strings.ContainsAny(p.Text, "至到、") && (l.rest == "" || lexicon.Field(l.rest) != lexicon.NoRole) && !l.HasSlot()
	return weekdays || isFieldNames(p.Text)
}

// isCourseAlone reports whether the line names a course, as against a title such as 我的课程.
func (p proseLine) isCourseAlone() bool {
	return p.label.Owner == "" && isCourse(p.Text) && !strings.HasPrefix(p.Text, "我的") && !strings.HasSuffix(p.Text, "课程")
}

// timesBreak matches 9:30-10:00 大课间 and 16:20放学.
func (p proseLine) timesBreak() bool {
	return p.label.isBreak && p.label.clocks != nil && !p.Day && !p.Date
}

// saysFree matches 周二：无 and 3-4节 没课.
func (p proseLine) saysFree() bool {
	return (p.label.Days != nil || p.label.HasSlot()) && lexicon.Words("无 无课 暂无课程 没课 没有课 空 空课 休息").Has(strings.TrimPrefix(p.label.rest, "全天"))
}

func (p proseLine) givesOnlyDays() bool {
	l := p.label
	return (l.Days != nil && !p.isFlattenedHeader() || len(l.Dates) == 1) && (l.rest == "" || l.rest == "安排") && !l.HasSlot()
}

func (p proseLine) givesOnlyWeeks() bool {
	l := p.label
	return l.Weeks != nil && l.rest == "" && l.Days == nil && l.Dates == nil && !l.HasSlot()
}

// weeksOfOthers returns the weeks of a line such as 以下课程第3周开始上课, which begins with one of some words.
func (p proseLine) weeksOfOthers(leads lexicon.Words) *notation.Weeks {
	if !leads.Begins(p.label.rest) || p.Day || p.Timed {
		return nil
	}
	return p.label.Weeks
}

// headsMessage reports whether the line may be the sender and the time of a message in a chat.
func (p proseLine) headsMessage() bool {
	l := p.label
	return len(l.clocks) == 1 && l.Periods.List == nil && l.Days == nil && l.Weeks == nil && lexicon.AsPerson(l.rest) > lexicon.Unlike
}

// introduces reports whether the line only leads up to those below it: 安排如下：.
func (p proseLine) introduces() bool {
	return strings.HasSuffix(p.label.plain, ":") && !p.Day && !p.Slot && !p.Date && !p.Weeks && !p.Course && p.label.field == lexicon.NoRole
}

// namesPerson reports whether the line says whose the lessons below it are: 王明：.
func (p proseLine) namesPerson() bool {
	return p.introduces() && (lexicon.AsPerson(p.label.rest) >= lexicon.Likely || lexicon.Words("哥哥 姐姐 弟弟 妹妹 大宝 二宝 老大 老二").Has(p.label.rest))
}

// listsBells reports whether the line only gives several periods their times. One alone may head a lesson.
func (p proseLine) listsBells() bool {
	if len(p.label.clocks) < 4 {
		return false
	}
	bells, ok := bellLine(p.Text)
	return ok && len(bells) > 1
}

// atOddMinute reports whether the line's first time is one at which no lesson would begin.
func (p proseLine) atOddMinute() bool {
	toTheSecond := strings.Count(p.label.plain, ":") == 2 && !strings.Contains(p.Text, ":00 ")
	return p.label.clocks[0]%5 != 0 || toTheSecond
}

func (p proseLine) isMonday() bool {
	return p.label.Days != nil && p.label.Days[0] == 1 && p.label.rest == ""
}
