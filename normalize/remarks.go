package normalize

import (
	"slices"
	"strings"

	"kebiao/internal/notation"
	"kebiao/normalize/internal/cell"
	"kebiao/normalize/internal/lexicon"
	"kebiao/normalize/internal/region"
	"kebiao/schedule"
)

// This file sees that no remark goes unheard. Each of its statements is held
// against the lessons that it is about, and is a doubt if it departs from them.

// takeRemarks applies a lesson's remarks that are nothing but weeks or a room, and returns what the others state.
func takeRemarks(l *cell.Lesson) (statements []statement) {
	for _, remark := range l.Remarks {
		remark = strings.TrimSpace(remark)
		folded := notation.Fold(remark)
		room := lexicon.IsOnlyRoom(string(folded))
		switch weeks, n := notation.ScanWeeks(folded); {
		case room && l.Room == "":
			l.Room, l.RoomRaw = remark, remark
			l.Notes = slices.DeleteFunc(slices.Clone(l.Notes), func(note string) bool { return note == remark })
		case room:
			statements = append(statements, statement{printed: remark, room: remark})
		case n == 0 || n < len(folded):
			statements = append(statements, statementsOf(remark)...)
		case l.Weeks.List == nil || weeks.IsParity():
			l.Weeks, l.NamesWeeks = l.Weeks.Under(weeks), true
		case !slices.Equal(weeks.List, l.Weeks.List):
			statements = append(statements, statement{Mentions: notation.Mentions{Weeks: []notation.Weeks{weeks}}, printed: remark, alters: true})
		}
	}
	return statements
}

// heedRemarks holds a lesson's own remarks against it.
func (d *draft) heedRemarks(statements []statement) {
	for _, s := range statements {
		if how, departs := s.departsFrom([]*draft{d}); departs {
			d.doubt(how.code, "备注「%s」提到了%s，没有应用到课表，请核对。", s.printed, how.what)
		}
	}
}

// readStatements reads a line beside the timetable that is no title, and is not in doubt already.
func (p *part) readStatements() {
	if p.IsLine() && !p.Enrolled && !p.Facts.Title && !p.has(codeUnplacedText) {
		p.statements = statementsOf(p.Text)
	}
}

// heedRemarks holds the lines beside a timetable against it. One that gives a room to lessons with none becomes their note.
func (t *timetable) heedRemarks() (review []schedule.ReviewItem) {
	for _, p := range t.parts {
		if f := p.Findings; len(f) > 0 && f[0].Kind == region.Syllabus && t.hasWeekless() {
			review = append(review, item(schedule.Doubt, codeUnsureWeeks, p.source(f[0].Pos, f[0].Text), "教学进度表里的周次没有应用到课表，请核对上课的周次。"))
		}
		for _, s := range p.statements {
			lessons, concerned := t.subjectOf(s)
			how, departs := s.departsFrom(lessons)
			if t.alternatesUnsaid(s) {
				how, departs, concerned = otherWeeks, true, true
			}
			if concerned && departs {
				review = append(review, item(schedule.Doubt, how.code, p.source(p.Pos, p.Text), "这段说明提到了%s，没有应用到课表，请核对。", how.what))
				break
			}
			for _, d := range lessons {
				if s.room != "" && d.Location == "" {
					d.Note = joinNotes(d.Note, s.printed)
				}
			}
		}
	}
	return append(review, t.unappliedLines(review)...)
}

// unappliedLines doubts the first line that gives rooms, and the first that gives weeks, which the lessons lack. Heard are the doubts so far.
func (t *timetable) unappliedLines(heard []schedule.ReviewItem) (review []schedule.ReviewItem) {
	doubtFirst := func(gives func(*part) bool, code, message string) {
		i := slices.IndexFunc(t.parts, gives)
		if i < 0 {
			return
		}
		if at := t.parts[i].source(t.parts[i].Pos, t.parts[i].Text); !slices.ContainsFunc(heard, func(r schedule.ReviewItem) bool { return r.Source == at }) {
			review = append(review, item(schedule.Doubt, code, at, "%s", message))
		}
	}
	if slices.ContainsFunc(t.drafts, func(d *draft) bool { return d.Location == "" }) {
		doubtFirst((*part).givesSomeRooms, codeUnsureField, "没有读出这里写的地点是哪些课的，没有应用到课表，请核对。")
	}
	if !slices.ContainsFunc(t.drafts, func(d *draft) bool { return d.Weeks.List != nil || d.Weeks.From > 0 || d.Dates != nil }) {
		doubtFirst((*part).givesTermWeeks, codeUnsureWeeks, "这里写的周次没有应用到课表，各门课都已按每周都上处理，请核对。")
	}
	return review
}

// givesTermWeeks reports whether a line beside a timetable names weeks that may be those of all its lessons: most of a term, or all from one on.
func (p *part) givesTermWeeks() bool {
	const fewest = 6
	if !p.IsLine() || p.Enrolled || len(p.unscheduled) > 0 || p.Facts.TermWeeks > 0 || p.Facts.Start.Day != 0 || !strings.Contains(p.Text, "周") || lexicon.NamesSubject(p.Text) {
		return false
	}
	return slices.ContainsFunc(notation.Mentioned(p.Text).Weeks, func(w notation.Weeks) bool { return len(w.List) >= fewest || w.From > 1 })
}

// alternatesUnsaid reports whether a statement tells of odd and even weeks that no lesson has. Where some do, it only explains them.
func (t *timetable) alternatesUnsaid(s statement) bool {
	return s.alternates() && t.hasWeekless() && !slices.ContainsFunc(t.drafts, func(d *draft) bool { return d.Weeks.Parity != notation.AnyParity })
}

func (t *timetable) hasWeekless() bool {
	return slices.ContainsFunc(t.drafts, func(d *draft) bool { return !d.namesWeeks })
}

// subjectOf returns the lessons that a statement is about: those of the courses that it names, or else
// those that it speaks of together. A statement may also be about a subject that has no lessons yet.
func (t *timetable) subjectOf(s statement) (lessons []*draft, concerned bool) {
	those := func(is func(*draft) bool) []*draft {
		return slices.DeleteFunc(slices.Clone(t.drafts), func(d *draft) bool { return !is(d) })
	}
	key := lexicon.Key(s.text)
	if named := those(func(d *draft) bool { return len(d.key) > len("字") && strings.Contains(key, d.key) }); len(named) > 0 {
		return named, true
	}
	// A mark that opens the line may only be a bullet.
	marked := strings.ContainsFunc(s.text, func(r rune) bool { return r == '*' || r == '#' || lexicon.IsMark(r) }) && lexicon.Words("带 标 表示 为 代表").Within(s.text)
	switch {
	case s.moves && s.Days != nil:
		return t.drafts, true
	case s.Weeks != nil && stopWords.Within(s.text):
		lessons = those(func(d *draft) bool { return slices.ContainsFunc(s.Weeks[0].List, d.weeks().Has) })
	case s.boundsTerm():
		lessons = those(func(d *draft) bool { return !d.namesWeeks })
	case marked, lexicon.Words("以上 上述 以下 下列 所有 全部 未注明 本课表").Within(s.text) && strings.Contains(s.text, "课") && (s.Weeks != nil || s.room != ""):
		lessons = those(func(d *draft) bool { return !d.namesWeeks || s.room != "" })
	case s.givesSlot():
		return nil, lexicon.NamesSubject(s.text)
	}
	return lessons, len(lessons) > 0
}

// givesSomeRooms reports whether such a line gives the place of a kind of lesson, and names no subject: 实训地点：焊接车间.
func (p *part) givesSomeRooms() bool {
	return p.IsLine() && p.Facts.Room == "" && lexicon.Words("课地点： 课地点: 实训地点 实验地点").Within(p.Text) && !strings.Contains(p.Text, "见") && !lexicon.NamesSubject(p.Text)
}

// isHeeded reports whether a loose line may say something of the timetable beside it.
func (p *part) isHeeded() bool {
	return len(p.review)+len(p.statements)+len(p.Bells) > 0 || p.hours() != nil || p.givesTermWeeks() || p.givesSomeRooms()
}
