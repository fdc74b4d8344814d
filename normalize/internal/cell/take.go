package cell

import (
	"cmp"
	"kebiao/internal/notation"
	"kebiao/normalize/internal/lexicon"
	"slices"
	"strconv"
	"strings"
)

// This file fills a lesson from its values.

// takeCourse reads the values that all of a course's meetings share, and returns the rest.
func (l *Lesson) takeCourse(values []value) (rest []value) {
	examined, examMark := false, false
	for _, v := range values {
		blank := lexicon.IsBlank(v.folded)
		switch v.role {
		case lexicon.Name:
			l.takeName(v)
		case lexicon.Code:
			l.Code = cmp.Or(l.Code, v.raw)
		case lexicon.Type:
			l.Type = cmp.Or(l.Type, lexicon.TypeOf(v.folded))
		case lexicon.Assessment:
			l.Assessment = lexicon.AssessmentOf(v.folded)
			examMark = l.Name == "" && v.bracketed && v.folded == "考试"
		case lexicon.Credits:
			l.Credits = leadingNumber(strings.Replace(v.folded, ",", ".", 1))
		case lexicon.WeeklyHours:
			l.WeeklyHours = leadingNumber(v.folded)
		case lexicon.Size:
			l.Size = int(leadingNumber(v.folded))
		case lexicon.Status:
			// Outside brackets, these are buttons or part of a heading.
			l.NotHeld = l.NotHeld || !lexicon.Words("退选 退课 停").Has(v.folded) || v.bracketed
		case lexicon.Skipped:
			l.skipped = append(l.skipped, v.when.weeks)
		case lexicon.Assistant:
			l.Assistant = strings.Join(lexicon.People(v.raw), "、")
		case lexicon.Exam:
			if examined = true; !blank {
				l.Notes = append(l.Notes, "考试："+v.raw)
			}
		case lexicon.Note:
			l.takeNote(v)
		case lexicon.Room:
			// The room after an exam's date is the exam's.
			if examined && !v.sure && len(l.Notes) > 0 {
				l.Notes[len(l.Notes)-1] += " " + v.raw
				continue
			}
			fallthrough
		default:
			l.TimeFirst = l.TimeFirst || l.Name == "" && (v.role == lexicon.Periods || v.role == lexicon.Time || v.role == lexicon.Day)
			rest = append(rest, v)
		}
	}
	l.NotHeld = l.NotHeld || examMark && !slices.ContainsFunc(rest, func(v value) bool { return v.role == lexicon.Teacher })
	return rest
}

func (l *Lesson) takeNote(v value) {
	// The name of the teaching class repeats the course's.
	if lexicon.IsBlank(v.folded) || !v.sure && l.Name != "" && strings.HasPrefix(lexicon.Key(v.raw), lexicon.Key(l.Name)) {
		return
	}
	l.Notes = append(l.Notes, v.raw)
	l.NotHeld = l.NotHeld || lexicon.Keyword(strings.TrimPrefix(v.folded, "本学期")) == lexicon.Status
	if v.sure {
		l.Remarks = append(l.Remarks, v.raw)
	} else if !lexicon.IsRemark(v.folded) {
		l.Strays = append(l.Strays, v.raw)
	}
}

func leadingNumber(text string) float64 {
	text = strings.TrimLeft(text, "共 ")
	if end := strings.IndexFunc(text, func(r rune) bool { return !notation.IsDigit(r) && r != '.' }); end >= 0 {
		text = text[:end]
	}
	if number, err := strconv.ParseFloat(text, 64); err == nil && number < 1e6 {
		return number
	}
	return 0
}

// takeMeeting reads the values of one meeting, which has at most one of each role.
func (l *Lesson) takeMeeting(values []value) {
	var of [lexicon.Roles]*value
	for i := range values {
		if v := &values[i]; !lexicon.IsBlank(v.folded) {
			of[v.role] = v
			if v.unsure {
				l.Unsure = append(slices.Clip(l.Unsure), v.raw)
			}
		}
	}
	text := func(role lexicon.Role) string {
		if of[role] == nil {
			return ""
		}
		return of[role].raw
	}
	l.Teachers, l.Topic, l.Group = lexicon.People(text(lexicon.Teacher)), text(lexicon.Topic), text(lexicon.Group)
	// Teachers may share out the weeks: 唐敏(3-8周)、陈东(9-14周).
	if strings.Contains(notation.Folded(text(lexicon.Teacher)), "周)") {
		l.Notes = append(slices.Clip(l.Notes), strings.ReplaceAll(text(lexicon.Teacher), "\n", "、"))
	}
	if classes := splitList(text(lexicon.Classes), ",，;；、\n"); classes != nil {
		l.Classes, l.ClassesLabelled = classes, of[lexicon.Classes].sure
	}
	l.takeTime(&of)
	if !l.NamesWeeks && strings.Contains(text(lexicon.Teacher), "周") {
		l.takeTeachersWeeks(text(lexicon.Teacher))
	}
	room := text(lexicon.Room)
	// A column of rooms may say which day each is for.
	if day, n := notation.ScanWeekday(notation.Fold(room)); n > 0 && slices.Equal(l.Days, []int{day}) && notation.IsHan([]rune(room)[0]) {
		room = string([]rune(room)[n:])
	}
	l.takePlace(text(lexicon.Campus), text(lexicon.Building), room)
}

// takeTeachersWeeks gives a lesson with no weeks of its own all that its teachers have.
func (l *Lesson) takeTeachersWeeks(teachers string) {
	var all notation.WeekSet
	for _, share := range notation.Mentioned(teachers).Weeks {
		all |= notation.WeeksOf(share.List...)
	}
	if all != 0 {
		l.Weeks, l.NamesWeeks = notation.Weeks{List: all.List()}, true
	}
}

func (l *Lesson) takeTime(of *[lexicon.Roles]*value) {
	whenOf := func(role lexicon.Role) when {
		if of[role] == nil {
			return when{}
		}
		return of[role].when
	}
	number := func(role lexicon.Role) int {
		if of[role] == nil {
			return 0
		}
		return int(leadingNumber(strings.TrimPrefix(of[role].folded, "第")))
	}
	l.Weeks, l.NamesWeeks = whenOf(lexicon.Weeks).weeks, of[lexicon.Weeks] != nil || of[lexicon.Parity] != nil
	if first := number(lexicon.FirstWeek); first > 0 {
		l.Weeks, l.NamesWeeks = notation.Weeks{From: min(first, notation.MaxWeek)}, true
		last := max(number(lexicon.LastWeek), first+number(lexicon.WeekCount)-1)
		if closed, ok := notation.ParseWeeks(strconv.Itoa(first) + "-" + strconv.Itoa(last)); ok {
			l.Weeks = closed
		}
	}
	l.Weeks = l.Weeks.Under(whenOf(lexicon.Parity).weeks)
	for _, skipped := range l.skipped {
		l.Weeks, l.NamesWeeks = l.Weeks.Without(skipped), true
	}
	l.Days, l.Periods, l.Time = whenOf(lexicon.Day).days, whenOf(lexicon.Periods).periods, whenOf(lexicon.Time).time
	// With no column of periods, a column headed 节数 holds them.
	if count := of[lexicon.PeriodCount]; count != nil && of[lexicon.Periods] == nil {
		l.Periods, _ = notation.ParsePeriods(count.folded)
	} else if len(l.Periods.List) == 1 && !l.Periods.Blocks {
		first := l.Periods.List[0]
		last := max(number(lexicon.LastPeriod), first+number(lexicon.PeriodCount)-1)
		l.Contested = l.Contested || last > notation.MaxPeriod
		for period := first + 1; period <= min(last, notation.MaxPeriod); period++ {
			l.Periods.List = append(slices.Clip(l.Periods.List), period)
		}
	}
	if start := whenOf(lexicon.StartTime).time.Start; start > 0 && l.Time.Start == 0 {
		l.Time.Start = start
		if end := whenOf(lexicon.EndTime).time.Start; end > start {
			l.Time.End = end
		}
	}
	l.Date, l.Until = whenOf(lexicon.Date).date, whenOf(lexicon.Date).until
	l.Part = whenOf(partOfDay).part
}
