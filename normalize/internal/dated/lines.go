package dated

import (
	"cmp"
	"strings"

	"kebiao/normalize/internal/datetime"
	"kebiao/normalize/internal/heading"
	"kebiao/normalize/internal/lexicon"
	"kebiao/normalize/internal/outline"
	"kebiao/schedule"
)

// readLines reads a run of lines, title by title.
func (r *reader) readLines(lines []*outline.Text) {
	// A message may say only at its end what it has listed.
	for _, line := range lines {
		if text := lexicon.Reduce(line.Printed); strings.HasPrefix(text, "以上") && kindOf(text) != "" && !r.announced && !r.lessons && !r.hasLessons {
			r.context = r.under(line.Printed)
			r.subject = ""
		}
	}
	var a assembler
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
		if len(text) <= datetime.LongestLine {
			r.readLine(&a, text, line, lines[i+1:])
		}
	}
	r.flush(&a)
}

// flush ends the records so far, before the context that they stand in changes.
func (r *reader) flush(a *assembler) {
	r.takeRecords(a.finish())
	*a = assembler{}
}

// readLine reads the text of a line as a heading of some kind, or else as records. below are the lines after it.
func (r *reader) readLine(a *assembler, text string, line *outline.Text, below []*outline.Text) {
	r.noteCorrection(text)
	facts := heading.Read(text)
	r.Facts = r.Facts.Over(heading.Facts{Semester: facts.Semester, Start: facts.Start})
	switch owners := asOwners(strings.TrimRight(cutNumber(text), ":：")); {
	case remarkTitles.Has(bareTitle(text)):
		r.flush(a)
		r.inRemarks = true
	case isExamHeader(text):
		r.flush(a)
		r.announced, r.kind, line.Taken = true, schedule.KindExam, true
	case isTitle(text):
		r.flush(a)
		r.endShared()
		r.context, r.title, r.Lines = r.under(text), line, append(r.Lines, text)
		if r.layout != nil && (r.lessons || r.layout.exams != (r.kind == schedule.KindExam)) {
			r.layout = nil
		}
	case len(owners) == 1:
		r.flush(a)
		r.owner = owners[0]
	case isDetails(text, facts):
		r.flush(a)
		r.owner, r.Lines = cmp.Or(ownerIn(text, facts), r.owner), append(r.Lines, text)
	case stampWords.Within(lexicon.Reduce(text)) || isPager(text) || isChatStamp(text):
		a.close()
		r.Lines, r.furniture = append(r.Lines, text), append(r.furniture, line)
	case isSignature(text, len(below) == 0, a):
		a.close()
		r.Lines = append(r.Lines, text)
	case r.readHours(text, a.open || len(below) > 0 && labels.Begins(lexicon.Reduce(below[0].Printed))):
		line.Taken = r.announced
	case r.kind != schedule.KindExam && isWeekly(text, r.when), isWeekly(text, datetime.When{Week: 1}):
		r.flush(a)
		if !isSentence(text) {
			r.announced, r.kind = false, ""
		}
	default:
		a.addLine(text, line)
	}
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
