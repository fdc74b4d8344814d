package normalize

import (
	"cmp"
	"slices"
	"strings"

	"kebiao/internal/notation"
	"kebiao/normalize/internal/cell"
	"kebiao/normalize/internal/lexicon"
	"kebiao/normalize/internal/region"
	"kebiao/schedule"
)

// A draft is a meeting as one place in the file gives it, before repeats are merged.
type draft struct {
	schedule.Meeting
	part *part
	// key is the name reduced for comparing.
	key          string
	owner, grade string
	// dayPart is 上午, 下午 or 晚上, if that is printed.
	dayPart string
	// namesWeeks tells 每周 from no weeks at all.
	namesWeeks bool
	// hasListedWeeks is set where the weeks come from a catalogue.
	hasListedWeeks bool
	// slotFromRow is set where the cell gives a time, and only its row gives the periods.
	slotFromRow bool
	// startOnly is set where Time.End is not printed.
	startOnly bool
	// certainty runs from 0 to 1.
	certainty float64
	doubts    []schedule.ReviewItem
	// start is the Monday of week 1, if the draft's week and date are both printed.
	start schedule.Date
	// row is the grid's row that it comes from, or -1.
	row int
}

// lessonLike reports whether anything but its place speaks for the draft being a lesson.
func (d *draft) lessonLike() bool {
	return lexicon.AsCourse(notation.Folded(d.Name)) >= lexicon.Likely || d.Classes != nil || lexicon.IsGrade(notation.Folded(d.Name)) || d.Weeks.String() != "" && d.Dates == nil || d.Location != ""
}

// readDrafts places the lessons that were read from the part's entries.
func (p *part) readDrafts(view weekView) {
	p.takeEveningFromTitle()
	p.takeLengths()
	p.blocks = p.findBlocks()
	p.reportFindings()
	norms := p.norms()
	for i := range p.Entries {
		e := &p.Entries[i]
		if e.Text.Struck != "" {
			p.doubt(codeStruckText, p.source(e.PosAt(0), e.Text.Struck), "这段文字带删除线，已当作取消处理，请核对。")
		}
		text := e.Text.String()
		if lexicon.IsDitto(text) && p.continueAbove(e, nil) {
			continue
		}
		if p.Kind == region.Grid && len(e.Lessons) == 0 && saysSomething(text) {
			p.doubt(codeUnreadText, p.source(e.PosAt(0), text), "没有从这一格读出课程，请核对。")
		}
		ofOtherWeek := strings.Contains(text, "非本周")
		var before cell.Lesson
		for j, l := range e.Lessons {
			l.Contested = l.Contested || j+1 < len(e.Lessons) && mayShareRoom(e, &l, &e.Lessons[j+1])
			if p.Kind == region.Prose {
				inheritTime(&l, before)
				if l.Name != "" {
					before = l
				}
			}
			if p.course.Name != "" {
				l.Name, l.Topic = p.course.Name, l.Name
				l.Room, l.RoomRaw = cmp.Or(l.Room, p.course.Room), cmp.Or(l.RoomRaw, p.course.RoomRaw)
			}
			p.place(e, l, view, norms, ofOtherWeek)
		}
	}
	p.numberThrough()
	if p.Kind == region.Remark && len(p.unscheduled)+len(p.drafts) < len(p.Entries) && !lexicon.IsBlank(p.Text) {
		p.notes = append(p.notes, strings.Join(strings.Fields(p.Text), " "))
	}
	if p.Kind == region.Loose {
		p.reportLoose()
	}
	p.readStatements()
}

// mayShareRoom reports whether a lesson with no room takes turns with the next, whose room
// and teacher may then be those of both: 高数(单)/线代(双) A101.
func mayShareRoom(e *region.Entry, l, next *cell.Lesson) bool {
	if l.Room != "" || next.Room == "" || l.Offset == next.Offset {
		return false
	}
	if l.Weeks.Parity != notation.AnyParity && e.Text.HasSlashBefore(next.Offset) {
		return true
	}
	printed := notation.Folded(l.Printed)
	return l.NamesWeeks && l.Teachers == nil && !strings.Contains(l.Printed, "\n") && (strings.HasSuffix(printed, ")") || strings.HasPrefix(printed, "单"))
}

// inheritTime lets a day or a period that heads one lesson in running text govern the next as well.
func inheritTime(l *cell.Lesson, before cell.Lesson) {
	if !before.TimeFirst || l.Days != nil || l.Date.Day != 0 || !l.HasSlot() && !l.NamesWeeks {
		return
	}
	l.Days, l.Date, l.Until, l.TimeFirst = before.Days, before.Date, before.Until, true
	name := notation.Folded(l.Name)
	// Practice with no periods of its own may take its weeks whole.
	l.Contested = l.Contested || l.Periods.List == nil && l.Time.Start == 0 && l.Room == "" && l.Weeks.List != nil && lexicon.IsPractice(name, len(l.Weeks.List))
	if !l.HasSlot() {
		l.Periods, l.Time = before.Periods, before.Time
		// With nothing of its own but weeks, it may be a sentence about the lessons.
		l.Contested = l.Contested || l.Room == "" && l.Teachers == nil && lexicon.AsCourse(name) < lexicon.Certain
	}
	if l.Part == "" && len(l.Periods.List) > 0 {
		l.Part = before.Part
	}
}

// place files one lesson as meetings, as a course with no time, or as a doubt.
func (p *part) place(e *region.Entry, l cell.Lesson, view weekView, norms norms, ofOtherWeek bool) {
	statements := takeRemarks(&l)
	d := p.newDraft(e, l)
	if l.NotHeld {
		p.assume(codeCancelled, d.Source, "这一条是考试或停课的记录，没有当作上课排入。")
		return
	}
	if lexicon.IsBreak(notation.Folded(l.Name)) {
		if slices.ContainsFunc(append(slices.Clip(l.Strays), strings.Fields(l.Room)...), func(text string) bool { return lexicon.AsCourse(notation.Folded(text)) == lexicon.Certain }) {
			p.doubt(codeUnplacedText, d.Source, "这一条提到了「%s」，没有排入课表，请核对。", l.Name)
		}
		return
	}
	if p.facts.Subject != "" && l.Classes == nil && lexicon.AsClass(notation.Folded(l.Name)) >= lexicon.Likely {
		l.Name, l.Classes = "", []string{l.Name}
		d = p.newDraft(e, l)
	}
	if d.Name == "" && !p.nameNameless(d, e, l, norms) {
		return
	}
	p.placeInDay(d, e, l)
	days := p.placeInTerm(d, e, l, view)
	if len(days) == 0 || d.Label() == "" {
		p.placeUntimed(d, l, len(days) > 0 || d.Label() != "")
		return
	}
	p.check(d, l, norms)
	if !d.namesWeeks && ofOtherWeek {
		p.assume(codeOneWeekView, d.Source, "「%s」标有「非本周」，却没有写周次，已按每周都上处理。", d.Name)
	}
	if n := len(p.drafts); n > 0 && strings.HasSuffix(l.Room, "同上") {
		d.Location, d.LocationRaw = p.drafts[n-1].Location, p.drafts[n-1].LocationRaw
	}
	if room := cmp.Or(e.At.Room, p.facts.Room); d.Location == "" && room != "" {
		d.Location, d.LocationRaw = cleanRoom(room, p.opts.RoomAliases), room
	}
	d.Teacher = cmp.Or(d.Teacher, e.At.Teacher)
	d.checkRecognition(e, l)
	for _, day := range days {
		copied := *d
		copied.Day, copied.doubts = day, slices.Clip(d.doubts)
		copied.Dates = slices.DeleteFunc(slices.Clone(d.Dates), func(date schedule.Date) bool { return date.Weekday() != day })
		copied.heedRemarks(statements)
		p.drafts = append(p.drafts, &copied)
	}
}

func (p *part) newDraft(e *region.Entry, l cell.Lesson) *draft {
	d := &draft{part: p, key: lexicon.Key(l.Name), owner: e.At.Owner, grade: e.At.Grade, row: e.Row, certainty: 1}
	d.Meeting = schedule.Meeting{
		Course:  schedule.Course{Name: l.Name, Code: l.Code, Type: l.Type, Assessment: l.Assessment, Credits: l.Credits},
		Teacher: strings.Join(l.Teachers, "、"), Assistant: l.Assistant, Classes: l.Classes, ClassSize: l.Size, WeeklyHours: l.WeeklyHours,
		Campus: l.Campus, Location: cleanRoom(l.Room, p.opts.RoomAliases), LocationRaw: l.RoomRaw,
		Note: strings.Join(l.Notes, "；"), Source: p.source(e.PosAt(l.Offset), l.Printed),
	}
	if l.Topic != "" && len(l.Weeks.List) == 1 {
		d.Topics = []schedule.Topic{{Week: l.Weeks.List[0], Title: l.Topic, Group: l.Group}}
	} else {
		d.Note = joinNotes(d.Note, l.Topic, l.Group)
	}
	return d
}

func joinNotes(notes ...string) string {
	var kept []string
	for _, note := range notes {
		if note != "" && !slices.ContainsFunc(kept, func(k string) bool { return strings.Contains(k, note) }) {
			kept = append(kept, note)
		}
	}
	return strings.Join(kept, "；")
}

// nameNameless finds a name for a lesson that has none. It reports whether the lesson should go on to be placed.
func (p *part) nameNameless(d *draft, e *region.Entry, l cell.Lesson, norms norms) bool {
	substantial := l.Room != "" || l.Teachers != nil || l.NamesWeeks || l.Classes != nil || l.Strays != nil
	switch {
	case !substantial && (p.Kind != region.Grid || !strings.ContainsFunc(l.Printed, notation.IsHan)) || p.Kind == region.Remark || p.Kind == region.Catalogue:
		return false
	case p.Kind == region.List && l.Days == nil && e.At.Days == nil && l.Date.Day == 0:
		return false
	case l.Classes != nil && p.Kind == region.Grid:
		// A teacher's timetable may print only the class to go to.
		if d.Name = cmp.Or(p.facts.Subject, strings.Join(l.Classes, "、")); norms.named && p.facts.Subject == "" {
			d.doubt(codeNoName, "没有认出课程名称，暂用班级作为名称，请核对。")
		}
	case p.Kind == region.Grid && len(e.Lessons) == 1 && substantial && p.continueAbove(e, d):
		return false
	default:
		d.Name = cmp.Or(strings.Join(strings.Fields(l.Printed), " "), "待确认")
		d.doubt(codeNoName, "没有认出课程名称，暂用原文作为名称，请核对。")
	}
	d.key = lexicon.Key(d.Name)
	return true
}

// continueAbove takes an entry as the rest of the lesson in the period above it: 同上,
// or the details of a double period that were typed in its second row.
func (p *part) continueAbove(e *region.Entry, details *draft) bool {
	periods := p.periodsOf(e.At.Periods)
	found := false
	for _, above := range p.drafts {
		if len(periods) == 0 || len(above.Periods) == 0 || above.Periods[len(above.Periods)-1]+1 != periods[0] || above.owner != e.At.Owner || !slices.Contains(e.At.Days, int(above.Day)) {
			continue
		}
		if details != nil {
			weeks := e.Lessons[0].Weeks
			if above.Location != "" && details.Location != "" || above.Teacher != "" && details.Teacher != "" || above.namesWeeks && e.Lessons[0].NamesWeeks {
				continue
			}
			if e.Lessons[0].NamesWeeks {
				above.Weeks, above.namesWeeks = weeksOf(weeks), true
				above.doubts = slices.DeleteFunc(above.doubts, func(r schedule.ReviewItem) bool { return r.Code == codeMissingWeeks })
			}
			above.fillFrom(details)
			above.doubt(codeUnsurePeriods, "下一格「%s」没有课程名称，已当作这门课的后半部分，请核对节次。", details.Source.Text)
		}
		above.Periods, found = slices.Concat(above.Periods, periods), true
	}
	return found
}

// placeUntimed deals with a lesson that lacks a day or a time. Partly says that it has one of the two.
func (p *part) placeUntimed(d *draft, l cell.Lesson, partly bool) {
	name := notation.Folded(d.Name)
	courseLike := lexicon.AsCourse(name) >= lexicon.Likely && !lexicon.IsProse(notation.Folded(l.Printed)) && !strings.Contains(name, "学期")
	switch p.Kind {
	case region.Remark:
		if !partly && (p.Enrolled || d.Weeks.List != nil && (courseLike || l.Teachers != nil) && len(l.Strays) == 0 && !lexicon.Words("考试周 复习周").Within(name) && !kindsOfCourse.Has(name)) {
			p.unscheduled = append(p.unscheduled, d)
		} else if partly && courseLike && (l.NamesWeeks || l.Room != "") {
			p.doubt(codeUnplacedText, d.Source, "备注里提到了上课安排，没有排入课表，请核对。")
		}
	case region.Prose:
		if !partly && courseLike && (l.NamesWeeks || l.Teachers != nil) {
			if p.unscheduled = append(p.unscheduled, d); !l.NamesWeeks && lexicon.IsRoom(notation.Folded(l.Room)) {
				p.doubt(codeUnplacedText, d.Source, "「%s」有教室，却没有读出上课时间，已列为未排时间的课程。", d.Name)
			}
		} else if courseLike || partly && (d.lessonLike() || lexicon.Words("同 一样").Within(name)) {
			p.doubt(codeUnplacedText, d.Source, "这段文字像是一门课，但没有读出完整的星期和节次，没有排入课表。")
		}
	case region.Grid:
		p.doubt(codeUnplacedText, d.Source, "没有读出这一格的星期或节次，没有排入课表。")
	default:
		p.unscheduled = append(p.unscheduled, d)
		if partly || slices.ContainsFunc(l.Strays, mentionsTime) || lexicon.AsCourse(name) == lexicon.Unlike {
			p.doubt(codeUnplacedText, d.Source, "没有读出「%s」完整的上课时间，已列为未排时间的课程。", d.Name)
		} else if n := len(p.drafts); n > 0 && l.Printed == l.Name && p.drafts[n-1].Teacher != "" && len(p.drafts[n-1].Name) > len("马克思主义") {
			// A course that has no time yet would still have its teacher or its code, and a long name may have filled its cell.
			p.doubt(codeOddName, d.Source, "这一行只有「%s」，已列为未排时间的课程；如果它是上一行名称的后半部分，请核对。", d.Name)
		}
	}
}

// fillFrom completes d with what another reading of the same meeting knows.
func (d *draft) fillFrom(other *draft) {
	d.fillCourse(other.Course)
	d.Teacher, d.Assistant, d.Campus = cmp.Or(d.Teacher, other.Teacher), cmp.Or(d.Assistant, other.Assistant), cmp.Or(d.Campus, other.Campus)
	d.ClassSize, d.WeeklyHours = cmp.Or(d.ClassSize, other.ClassSize), cmp.Or(d.WeeklyHours, other.WeeklyHours)
	if d.Location == "" {
		d.Location, d.LocationRaw = other.Location, other.LocationRaw
	}
	for _, class := range other.Classes {
		if !slices.Contains(d.Classes, class) {
			d.Classes = append(slices.Clip(d.Classes), class)
		}
	}
	d.Note = joinNotes(d.Note, other.Note)
}

func (d *draft) fillCourse(c schedule.Course) {
	d.Code, d.Type, d.Assessment, d.Credits = cmp.Or(d.Code, c.Code), cmp.Or(d.Type, c.Type), cmp.Or(d.Assessment, c.Assessment), cmp.Or(d.Credits, c.Credits)
}
