package dated

import (
	"cmp"
	"slices"
	"strings"

	"kebiao/ingest"
	"kebiao/normalize/internal/datetime"
	"kebiao/normalize/internal/lexicon"
	"kebiao/normalize/internal/outline"
	"kebiao/schedule"
)

// An Entry is an event as printed. It may lack its day or its title.
type Entry struct {
	datetime.When
	Title, Kind, Room, Seat, Link string
	Notes                         []string
	// Owners is empty for an entry that is everyone's.
	Owners []Owner
	// Unread is text that should have said when, and Unsure what a recognizer was not sure of.
	Unread, Unsure []string
	// Cancelled is set by a remark, and Struck holds struck-out text.
	Cancelled bool
	Struck    string
	// TakenAsEvening is set where only the order of the list says that a time is after noon.
	TakenAsEvening bool
	// Amendment is a remark that gives another time or room than the entry has, or says that it is not held then.
	Amendment string
	Pos       ingest.Pos
	Printed   string
}

// Times returns the start and the end, which are equal for an instant and zero if no time is given.
func (e *Entry) Times() schedule.Span {
	start, end := e.Minutes()
	return schedule.Span{Start: schedule.Clock(start), End: schedule.Clock(end)}
}

// kindFor decides an entry's kind by its own words, and else by the kind of its list.
func kindFor(e *Entry, listed string) string {
	title := lexicon.Reduce(e.Title)
	switch own := kindOf(e.Title); {
	case e.Due || own == schedule.KindDeadline:
		return schedule.KindDeadline
	case listed == schedule.KindExam && own == "" && (words("报名 复习 动员 阅卷 答疑 考务会").Ends(title) || words("放假 寒假 暑假 家长会 典礼 自习 离校 返校 休息 报到").Within(title)):
		return ""
	case own == "" && listed == "" && e.End == 0 && e.Until.Day == 0 && (handIns.Within(title) || strings.HasPrefix(title, "交") && !words("交流 交通 交响 交际 交换").Begins(title)):
		return schedule.KindDeadline
	default:
		return cmp.Or(own, listed)
	}
}

// absorb notes what a recognizer doubted and what is struck in some text of the entry.
func (e *Entry) absorb(t *outline.Text) {
	for _, text := range t.Unsure {
		if !slices.Contains(e.Unsure, text) {
			e.Unsure = append(e.Unsure, text)
		}
	}
	if !strings.Contains(e.Struck, t.Struck) {
		e.Struck += t.Struck
	}
}

func (e *Entry) note(text string) {
	if text = strings.TrimSpace(text); text != "" && !slices.Contains(e.Notes, text) {
		e.Notes = append(e.Notes, text)
	}
}

// set enters a token that is no title.
func (e *Entry) set(t token) {
	switch t.kind {
	case whenToken:
		e.When = e.Over(t.when)
	case endToken:
		e.When = e.Through(t.when)
	case roomToken:
		e.Room = strings.TrimSpace(e.Room + " " + t.text)
	case seatToken:
		e.Seat = t.text
	case linkToken:
		if e.Link != "" {
			e.note(e.Link)
		}
		e.Link = t.text
	case ownerToken:
		e.Owners = append(e.Owners, asOwners(t.text)...)
	case kindToken:
		e.Kind = t.text
	default:
		e.note(t.text)
	}
}

// with returns a copy of a row's entry, completed by what one cell says.
func (e *Entry) with(own *Entry) *Entry {
	c := *e
	c.When, c.Title, c.Kind = own.Over(e.When), strings.TrimSpace(e.Title+" "+own.Title), cmp.Or(own.Kind, e.Kind)
	c.Room, c.Seat, c.Link, c.Notes = cmp.Or(own.Room, e.Room), cmp.Or(own.Seat, e.Seat), cmp.Or(own.Link, e.Link), slices.Concat(own.Notes, e.Notes)
	if own.Owners != nil {
		c.Owners = own.Owners
	}
	return &c
}

// Mentioned reads what a lesson's own text says of its exam. It returns nil if that names no day.
func Mentioned(text string) *Entry {
	e := &Entry{Kind: schedule.KindExam}
	for _, t := range tokenize(text, true) {
		switch {
		case t.kind == whenToken && e.Repeats(t.when):
			return nil
		case t.kind == wordToken && !words("考试 时间 地点").Has(t.text):
			e.note(t.text)
		case t.kind != wordToken:
			e.set(t)
		}
	}
	if !e.HasDay() {
		return nil
	}
	return e
}
