package dated

import (
	"cmp"
	"slices"
	"strings"

	"kebiao/internal/notation"
	"kebiao/normalize/internal/heading"
	"kebiao/normalize/internal/lexicon"
	"kebiao/normalize/internal/outline"
)

// takeRecords keeps the records that are events, or that should have been.
func (r *reader) takeRecords(records []*record) {
	dated, evident := 0, 0
	var evidentLines []*outline.Text
	for _, rec := range records {
		if rec.When = rec.Over(r.when); rec.HasDay() {
			dated++
		}
		if r.speaksForItself(rec) {
			evident, evidentLines = evident+1, append(evidentLines, rec.lines...)
		} else if rec.HasDay() && eventWords.Within(lexicon.Reduce(rec.Title)) {
			evident++
		}
	}
	listed := r.announced || r.anyDated && dated > 1
	mostly := !r.hasLessons && !r.lessons && 2*evident >= dated && evident > 0
	for _, rec := range records {
		// What shares a line with an event goes with it.
		own := rec.HasDay() && slices.Contains(evidentLines, rec.lines[0])
		lead := lexicon.Reduce(rec.lines[0].Printed)
		isLesson := rec.HasTime() && isCourse(rec.Title) && !eventWords.Within(lexicon.Reduce(rec.Title))
		switch {
		case !own && (r.inRemarks || remarkLeads.Begins(lead) || noticeLeads.Begins(lead) && !r.anyDated):
			r.keepRemark(rec, listed)
		case own,
			rec.HasDay() && (listed || mostly && !isLesson && (r.anyDated || rec.HasTime() || dated > 1)),
			listed && (dated > 0 || r.kind != "") && r.lacksDay(rec, dated):
			r.takeRecord(rec)
		case listed && rec.isEmpty() && rec.Room != "" && (dated == 0 || rec.opener != ""):
			r.shareRoom(rec.Room)
			rec.lines[0].Taken = r.announced
		default:
			r.keepRemark(rec, listed)
		}
	}
}

// speaksForItself reports whether a record's own words make it an event.
func (r *reader) speaksForItself(rec *record) bool {
	if !rec.HasDay() || rec.Title == "" || rec.Weekly {
		return false
	}
	// Among lessons, 考试时间 is one of a lesson's fields.
	return kindOf(rec.Title) != "" && !strings.HasPrefix(rec.Title, "考核") && (len(rec.lines) == 1 || !r.hasLessons) || (rec.Kind != "" || rec.Due) && !r.hasLessons && !r.lessons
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

func (r *reader) takeRecord(rec *record) {
	e := rec.Entry
	var quoted []string
	for _, line := range rec.lines {
		// A line that gives the term's start, or is a timetable's remark, is left for the timetable as well.
		line.Taken = heading.Read(line.Printed).Start.Day == 0 && (r.announced || !r.lessons && !r.hasLessons || !leads.Begins(lexicon.Reduce(line.Printed)))
		quoted = append(quoted, line.Printed)
		e.absorb(line)
	}
	e.Title, e.Pos, e.Printed = withoutCode(e.Title), rec.lines[0].Pos, strings.Join(quoted, "\n")
	if generic := words("考试 活动 讲座 比赛 会议 本次 开始 具体").Has(e.Title); e.Title == "" || generic && r.subject != "" {
		if !e.PlacesInDay() && rec.labelled && !e.Due {
			r.day = e.OnlyDay()
		}
		if e.Title = r.subject; e.Title == "" && !rec.labelled && !e.PlacesInDay() {
			r.Lines = append(r.Lines, e.Printed)
			return
		}
	}
	e.Kind = kindFor(e, cmp.Or(e.Kind, r.kind))
	r.add(e)
}
