package dated

import (
	"cmp"
	"slices"
	"strings"

	"kebiao/normalize/internal/lexicon"
	"kebiao/normalize/internal/outline"
	"kebiao/schedule"
)

// A record is an entry of running text, with the lines that it comes from.
type record struct {
	*Entry
	lines []*outline.Text
	// timeFirst is set if its day stands before its title, and so may govern the next as well.
	timeFirst bool
	// timeAfterTitle is set where the time of day follows the title all the same: 1月12日 语文 8:00 数学 14:00.
	timeAfterTitle bool
	// occasion is the 期末考试 that it is one paper of.
	occasion string
	// opener is the label of a room or a speaker that it begins with, as the next then does.
	opener string
	// labelled is set if a label gives its time.
	labelled bool
}

func (r *record) isEmpty() bool { return r.Title == "" && r.IsZero() }

func (r *record) isRepeatedBy(t token) bool { return t.kind == whenToken && r.Repeats(t.when) }

// An assembler gathers tokens into records. A field that comes a second time begins the next record.
type assembler struct {
	records []*record
	open    bool
	// daysLead is set once a day has stood before its title.
	daysLead bool
}

func (a *assembler) current() *record {
	if !a.open {
		a.records, a.open = append(a.records, &record{Entry: &Entry{}}), true
	}
	return a.records[len(a.records)-1]
}

func (a *assembler) close() { a.open = false }

// addLine reads one line, which may hold several records or a part of one.
func (a *assembler) addLine(text string, line *outline.Text) {
	if text = withoutEmoji(text); cutNumber(text) != strings.TrimSpace(text) && a.open && a.current().Title != "" && !a.current().IsZero() && !beginsWithLabel(cutNumber(text)) {
		a.close()
	}
	for i, sentence := range newPhrase(withoutAddressee(withoutLead(cutNumber(text)))).split("。;!") {
		tokens := tokenize(cutNumber(sentence.String()), false)
		if a.open && a.beginsAnother(tokens, i == 0) {
			a.close()
		}
		for j, t := range tokens {
			if a.open && a.current().goesOnForAnother(tokens[j:]) {
				above := a.current()
				a.close()
				r := a.current()
				r.Title, r.When, r.Kind = above.Title, above.When, above.Kind
			} else if a.open && (a.current().endsAt(t, tokens[j+1:]) || a.headsNext(t)) {
				a.close()
			}
			if t.kind == wordToken && tokens[len(tokens)-1].kind == linkToken && a.open && a.current().Title != "" && a.current().HasDay() {
				// It names the link.
				t.kind = noteToken
			}
			a.add(t, line)
		}
	}
}

func beginsWithLabel(text string) bool {
	f := fieldOf(labels.Prefix(lexicon.Reduce(text)))
	return f != unknown && !f.isTitle()
}

// beginsAnother decides whether a sentence goes on with the current record.
func (a *assembler) beginsAnother(tokens []token, newLine bool) bool {
	r := a.current()
	first := slices.IndexFunc(tokens, func(t token) bool { return t.kind != kindToken })
	if first < 0 {
		return false
	}
	hasTitle := hasKind(tokens, wordToken)
	hasWhen := hasKind(tokens, whenToken)
	switch t := tokens[first]; {
	case r.isEmpty():
		return newLine && r.Owners == nil && (r.opener == "" || t.label == "" || t.label == r.opener)
	case t.label != "" && t.label == r.opener:
		return true
	case t.label != "" && t.kind == roomToken && newLine && !hasTitle && !hasWhen && a.listsNoRooms():
		return true
	case slices.ContainsFunc(tokens, r.isRepeatedBy), newLine && slices.ContainsFunc(tokens, a.headsNext):
		return true
	case t.label != "" && t.kind != wordToken, !hasWhen && tokens[len(tokens)-1].kind == linkToken:
		return false
	case hasTitle:
		return r.Title != "" && (newLine || hasWhen)
	}
	// A remark on a line of its own is about the whole list.
	return newLine && tokens[first].kind == noteToken && len(tokens[first].text) > len("闭卷考试")
}

// listsNoRooms reports whether several records have gone by with no room, so that one below them is for all.
func (a *assembler) listsNoRooms() bool {
	return len(a.records) > 1 && a.records[len(a.records)-2].Title != "" && !slices.ContainsFunc(a.records, func(r *record) bool { return r.Room != "" || r.labelled })
}

// endsAt reports whether a token belongs to the next record. rest is what follows it in its sentence.
func (r *record) endsAt(t token, rest []token) bool {
	if end := slices.IndexFunc(rest, func(t token) bool { return t.opensClause }); end >= 0 && !t.opensClause {
		rest = rest[:end]
	}
	timeFollows := slices.ContainsFunc(rest, r.isRepeatedBy)
	switch t.kind {
	case whenToken:
		return r.Repeats(t.when)
	case wordToken:
		return r.Title != "" && (t.label != "" && !r.IsZero() || timeFollows && (!r.timeFirst || r.timeAfterTitle))
	case ownerToken:
		return r.Title != "" && r.Owners != nil
	}
	return false
}

// goesOnForAnother reports whether tokens give only another class's room for the same event: 2班 A102.
func (r *record) goesOnForAnother(tokens []token) bool {
	return r.Title != "" && r.HasDay() && r.Owners != nil && len(tokens) > 1 && tokens[0].kind == ownerToken && tokens[1].kind == roomToken &&
		!hasKind(tokens, wordToken) && !hasKind(tokens, whenToken)
}

// headsNext reports whether a day heads what follows, and is not the one that the current record lacks.
func (a *assembler) headsNext(t token) bool {
	r := a.current()
	return a.daysLead && t.when.Dates != nil && t.label == "" && r.Title != "" && r.PlacesInDay()
}

func (a *assembler) add(t token, line *outline.Text) {
	r := a.current()
	if r.isEmpty() && (t.kind == roomToken || t.kind == noteToken) {
		r.opener = cmp.Or(r.opener, t.label)
	}
	if !slices.Contains(r.lines, line) {
		r.lines = append(r.lines, line)
	}
	switch {
	case t.kind == whenToken:
		r.timeFirst, a.daysLead = r.timeFirst || r.Title == "", a.daysLead || r.Title == "" && t.when.Dates != nil
		r.timeAfterTitle = r.timeAfterTitle || r.Title != "" && t.when.HasTime()
		r.labelled = r.labelled || t.label != ""
		r.set(t)
	case t.kind != wordToken:
		r.set(t)
	case deadlineWords.Has(lexicon.Reduce(t.text)):
		r.Due = true
	case r.Title == "":
		r.Title = t.text
	case r.HasDay() && isOccasion(r.Title) && isCourse(t.text):
		// 期末考试定于1月21日：8:30语文，10:20英语.
		r.Title, r.occasion, r.timeFirst, r.timeAfterTitle = t.text, r.Title, true, false
	case words("学生 新生 老生 教职工 教师 师生 全体师生 全体学生").Has(r.Title):
		r.Title += t.text
	case words("考试 开考 开始 结束").Has(t.text) && kindOf(r.Title) != "":
	case t.label != "", isNumberedWork(t.text), r.Room == "" && (kindOf(t.text) != "" || handIns.Within(t.text) || !r.HasDay() && !isPerson(t.text)) && !isSentence(t.text):
		// 高等数学 第三章作业 is one name.
		r.Title += " " + t.text
	case r.Room == "" && lexicon.AsPlace(lexicon.Reduce(t.text)) > lexicon.Unlike && !isPerson(t.text) && !isCourse(t.text):
		r.Room = t.text
	case isPerson(r.Title) && !isCourse(r.Title) && !isPerson(t.text) && !isSentence(t.text) && !putOffWords.Has(t.text):
		// A speaker's name may stand before the subject.
		r.Title += " " + t.text
	default:
		r.note(t.text)
	}
}

// isOccasion matches 期末考试, which names no course.
func isOccasion(title string) bool {
	rest := strings.Replace(title, sittings.Find(title), "", 1)
	return kindOf(title) != "" && (rest == "" || words("考试 测试 检测 考 本次考试").Has(rest))
}

// finish lets a day that heads several records govern them all.
func (a *assembler) finish() []*record {
	a.shareFirstRoom()
	var before *record
	for _, r := range a.records {
		sameLine := before != nil && len(r.lines) > 0 && slices.Contains(before.lines, r.lines[0])
		if before != nil && (before.timeFirst || sameLine) {
			switch {
			case r.Dates != nil:
			case r.Day > 0 && r.Week == 0:
				r.Week = before.Week
			case r.Day+r.Week == 0 && (r.PlacesInDay() || r.Owners != nil && r.Title != "" && sameLine):
				if !r.PlacesInDay() {
					r.When = before.When
				}
				r.Dates, r.Until, r.Week, r.Day, r.timeFirst = before.Dates, before.Until, before.Week, before.Day, true
				r.occasion = before.occasion
			}
			if r.Title == "" && sameLine && !before.timeFirst {
				r.Title = before.Title
			}
		}
		if i := slices.IndexFunc(r.Notes, func(note string) bool { return strings.HasPrefix(note, sittingLabel+"：") }); i >= 0 && r.Title == "" {
			r.Title, r.Notes = r.Notes[i][len(sittingLabel+"："):], slices.Delete(r.Notes, i, i+1)
		}
		if r.occasion != "" {
			r.Kind = schedule.KindExam
			r.note(r.occasion)
		}
		if r.HasDay() {
			before = r
		}
	}
	return a.records
}

// shareFirstRoom gives all the records the room that stands above the first, if no other has one.
func (a *assembler) shareFirstRoom() {
	if len(a.records) < 2 || a.records[0].isEmpty() || fieldOf(a.records[0].opener) != room ||
		slices.ContainsFunc(a.records[1:], func(r *record) bool { return r.Room != "" }) {
		return
	}
	for _, r := range a.records[1:] {
		if r.HasDay() {
			r.Room = a.records[0].Room
		}
	}
}
