package dated

import (
	"cmp"
	"slices"
	"strings"

	"kebiao/internal/notation"
	"kebiao/normalize/internal/datetime"
	"kebiao/normalize/internal/heading"
	"kebiao/normalize/internal/lexicon"
	"kebiao/normalize/internal/outline"
	"kebiao/schedule"
)

// isWeekly reports whether text gives a time that comes round each week.
func isWeekly(text string, titled datetime.When) bool {
	w := datetime.In(text).Over(titled)
	return w.Dates == nil && (w.Weekly && (w.Day > 0 || w.HasTime()) || w.Day > 0 && w.HasTime() && w.Week == 0)
}

// readLines reads a run of lines, title by title.
func (r *reader) readLines(lines []*outline.Text) {
	var a assembler
	flush := func() {
		r.takeRecords(a.finish())
		a = assembler{}
	}
	// A message may say only at its end what it has listed.
	for _, line := range lines {
		if text := lexicon.Reduce(line.Printed); strings.HasPrefix(text, "以上") && kindOf(text) != "" && !r.announced && !r.lessons && !r.hasLessons {
			r.context = r.under(line.Printed)
			r.subject = ""
		}
	}
	label := ""
	for i, line := range lines {
		text := line.Printed
		// A label may head its value from a line of its own.
		if label != "" {
			text, label = label+"："+text, ""
		} else if bare := bareTitle(text); labels.Has(bare) && (fieldOf(bare).isWhen() || fieldOf(bare) == room || fieldOf(bare) == subject) && i+1 < len(lines) {
			label = bare
			continue
		}
		if len(text) > datetime.LongestLine {
			continue
		}
		facts := heading.Read(text)
		r.Facts = r.Facts.Over(heading.Facts{Semester: facts.Semester, Start: facts.Start, TermWeeks: facts.TermWeeks})
		switch owners := asOwners(strings.TrimRight(cutNumber(text), ":：")); {
		case words("注 备注 说明 注意事项 考试须知 考生须知 温馨提示 考试要求 有关要求").Has(bareTitle(text)):
			flush()
			r.inRemarks = true
		case isExamHeader(text):
			flush()
			r.announced, r.kind, line.Taken = true, schedule.KindExam, true
		case isTitle(text):
			flush()
			r.context, r.title, r.Lines = r.under(text), line, append(r.Lines, text)
			if r.layout != nil && (r.lessons || !r.layout.exams == (r.kind == schedule.KindExam)) {
				r.layout = nil
			}
		case len(owners) == 1:
			flush()
			r.owner = owners[0]
		case isDetails(text, facts):
			flush()
			r.owner, r.Lines = cmp.Or(ownerIn(text, facts), r.owner), append(r.Lines, text)
		case stampWords.Within(lexicon.Reduce(text)) || isPager(text) || isChatStamp(text):
			a.close()
			r.Lines, r.furniture = append(r.Lines, text), append(r.furniture, line)
		case isSignature(text, line == lines[len(lines)-1], &a):
			a.close()
			r.Lines = append(r.Lines, text)
		case r.readSessions(text):
			line.Taken = r.announced
		case r.kind != schedule.KindExam && isWeekly(text, r.when), isWeekly(text, datetime.When{Week: 1}):
			flush()
			if !isSentence(text) {
				r.announced, r.kind = false, ""
			}
		default:
			a.addLine(text, line, false)
		}
	}
	flush()
}

// isExamHeader matches 课程名称,考试时间 above rows too few or too narrow to have been taken for a table.
func isExamHeader(text string) bool {
	headers := strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(",，\t 　|", r) })
	titled, timed := false, false
	for _, header := range headers {
		f := fieldOf(header)
		if f == unknown || f.isWhen() && !namesExam(header, f) || f == lessonField {
			return false
		}
		titled, timed = titled || f == subject, timed || f.isWhen()
	}
	return titled && timed
}

// isDetails matches 姓名：王明 学号：20260101.
func isDetails(text string, facts heading.Facts) bool {
	return words("姓名: 学号: 班级: 年级: 考生:").Within(lexicon.Reduce(text)) && !datetime.In(text).HasTime() ||
		facts.Semester != "" && len(lexicon.Reduce(text)) < len(facts.Semester)+len("学年学期：") && !strings.Contains(text, "月")
}

// isSignature matches the office and the date under a notice.
func isSignature(text string, last bool, a *assembler) bool {
	w, rest := datetime.Read(text)
	if rest != "" || w.IsZero() {
		return lexicon.IsOffice(lexicon.Reduce(rest)) && len(rest) < 60 && !w.PlacesInDay() && !strings.ContainsAny(rest, ":： ") && !isSentence(rest) && !words("交 到 至 在").Within(rest)
	}
	awaited := a.open && !a.current().HasDay() && (a.current().Kind != "" || isEventName(a.current().Title))
	return last && !awaited && len(w.Dates) == 1 && w.Dates[0].Year > 0 && !w.PlacesInDay()
}

func isEventName(title string) bool {
	text := lexicon.Reduce(title)
	return kindOf(title) != "" || eventWords.Within(text) || lexicon.AsCourse(text) >= lexicon.Likely && !lexicon.IsOffice(text) && !words("大学 中学 小学").Ends(text)
}

// readSessions reads a line that gives the times of 第1场 and 第2场.
func (r *reader) readSessions(text string) bool {
	found := datetime.Find(notation.Fold(text), false)
	if slices.ContainsFunc(found, func(m datetime.Mention) bool { return m.HasDay() }) {
		return false
	}
	times, session := map[int]datetime.When{}, 0
	for _, m := range found {
		if session = cmp.Or(m.Session, session); session > 0 && m.End > 0 {
			times[session], session = m.When, 0
		}
	}
	if len(times) == 0 || slices.ContainsFunc(tokenize(text, false), func(t token) bool {
		return t.kind == wordToken && lexicon.AsCourse(lexicon.Reduce(t.text)) >= lexicon.Likely && !words("考试 场次 时间").Within(t.text)
	}) {
		return false
	}
	for session, w := range times {
		r.sessions[session] = w
	}
	return true
}

// speaksForItself reports whether a record's own words make it an event.
func (r *reader) speaksForItself(rec *record) bool {
	if !rec.HasDay() || rec.Title == "" || rec.Weekly {
		return false
	}
	// Among lessons, 考试时间 is one of a lesson's fields.
	return kindOf(rec.Title) != "" && !strings.HasPrefix(rec.Title, "考核") && (len(rec.lines) == 1 || !r.hasLessons) || (rec.Kind != "" || rec.Due) && !r.hasLessons && !r.lessons
}

// takeRecords keeps the records that are events, or that should have been.
func (r *reader) takeRecords(records []*record) {
	dated, evident := 0, 0
	for _, rec := range records {
		if rec.When = rec.Over(r.when); rec.HasDay() {
			dated++
			if r.speaksForItself(rec) || eventWords.Within(lexicon.Reduce(rec.Title)) {
				evident++
			}
		}
	}
	listed := r.announced || r.anyDated && dated > 1
	mostly := !r.hasLessons && !r.lessons && 2*evident >= dated && evident > 0
	var evidentLines []*outline.Text
	for _, rec := range records {
		if r.speaksForItself(rec) {
			evidentLines = append(evidentLines, rec.lines...)
		}
	}
	for _, rec := range records {
		// What shares a line with an event goes with it.
		own := rec.HasDay() && slices.Contains(evidentLines, rec.lines[0])
		isLesson := rec.HasTime() && lexicon.AsCourse(lexicon.Reduce(rec.Title)) >= lexicon.Likely && !eventWords.Within(lexicon.Reduce(rec.Title))
		switch {
		case !own && (r.inRemarks || remarkLeads.Begins(lexicon.Reduce(rec.lines[0].Printed))):
			r.keepRemark(rec, listed)
		case own, rec.HasDay() && (listed || mostly && !isLesson && (r.anyDated || rec.HasTime() || dated > 1)), listed && (dated > 0 || r.kind != "") && r.lacksDay(rec, dated):
			r.takeRecord(rec)
		case listed && rec.isEmpty() && rec.Room != "" && dated == 0:
			r.room = rec.Room
		default:
			r.keepRemark(rec, listed)
		}
	}
}

// keepRemark keeps the lines of a record that is no event.
func (r *reader) keepRemark(rec *record, listed bool) {
	for _, line := range rec.lines {
		if !line.Taken && !slices.Contains(r.Lines[max(len(r.Lines)-1, 0):], line.Printed) {
			if r.Lines = append(r.Lines, line.Printed); listed && len([]rune(line.Printed)) > 6 {
				r.Remarks = append(r.Remarks, strings.TrimPrefix(cutNumber(line.Printed), "备注："))
			}
		}
	}
}

// lacksDay reports whether a record in a list of events is one whose day is missing or was not understood.
func (r *reader) lacksDay(rec *record, dated int) bool {
	title := lexicon.Reduce(rec.Title)
	switch {
	case rec.Title == "":
		return false
	case rec.Pending || rec.HasTime() || rec.Day > 0 || rec.Due || (rec.Week > 0 || rec.Weekly) && isEventName(rec.Title):
		return true
	}
	printed := lexicon.Reduce(rec.lines[0].Printed)
	return hasBadDate(printed) || words("明天 后天 下周 本周 月底 月初 中旬 上旬 下旬 随堂").Within(printed) ||
		dated > 0 && r.kind != "" && len(rec.Notes) == 0 && lexicon.AsCourse(title) >= lexicon.Likely && !words("大学 学院 中学 学校 小学").Ends(title) && len(title) < 45
}

// hasBadDate matches 2月30日.
func hasBadDate(text string) bool {
	before, after, found := strings.Cut(text, "月")
	return found && strings.TrimRightFunc(before, notation.IsDigit) != before && strings.TrimLeftFunc(after, notation.IsDigit) != after
}

func (r *reader) takeRecord(rec *record) {
	e := rec.Entry
	var quoted []string
	for _, line := range rec.lines {
		// A line that gives the term's start, or is a timetable's remark, is left for the timetable as well.
		line.Taken = heading.Read(line.Printed).Start.Day == 0 && (r.announced || !r.lessons && !r.hasLessons || !remarkLeads.Begins(lexicon.Reduce(line.Printed)))
		quoted = append(quoted, line.Printed)
		e.absorb(line)
	}
	e.Title, e.Pos, e.Printed = withoutCode(e.Title), rec.lines[0].Pos, strings.Join(quoted, "\n")
	if generic := words("考试 活动 讲座 比赛 会议 本次 开始 具体").Has(e.Title); e.Title == "" || generic && r.subject != "" {
		if e.Title = r.subject; e.Title == "" && !rec.labelled && !e.PlacesInDay() {
			r.Lines = append(r.Lines, e.Printed)
			return
		}
	} else if words("报名 提交 缴费 截止 报名截止 初赛 复赛 决赛").Has(e.Title) && r.subject != "" && !strings.Contains(r.subject, e.Title) {
		e.Title = r.subject + " " + e.Title
	}
	e.Kind = kindFor(e, cmp.Or(e.Kind, r.kind))
	r.add(e)
}
