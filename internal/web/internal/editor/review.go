package editor

import (
	"crypto/sha256"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"kebiao/internal/format/rules"
	"kebiao/internal/message"
	"kebiao/internal/termfile"
	"kebiao/internal/wording"
	"kebiao/schedule"
)

// A Notice is a doubt or an assumption.
type Notice struct {
	Key  string `json:"key"`
	Text string `json:"text"`
	// Meetings are those that it concerns.
	Meetings []string        `json:"meetings"`
	Source   schedule.Source `json:"source"`
	// Remedy is what corrects it: lesson, add, bells, term, or nothing on the page.
	Remedy string `json:"remedy"`
}

func keyOfItem(r schedule.ReviewItem) string {
	if r.Code == schedule.CodeClash {
		// Its message names the weeks and the slots, so a clash that has changed is raised again.
		r.Source = schedule.Source{}
	}
	return digest(r.Code, r.Meeting, r.Other, r.Message, r.Source)
}

func digest(parts ...any) string {
	sum := sha256.Sum256(fmt.Appendln(nil, parts...))
	return fmt.Sprintf("%x", sum[:8])
}

func (t Timetable) findItem(key string) int {
	return slices.IndexFunc(t.Review, func(r schedule.ReviewItem) bool { return keyOfItem(r) == key })
}

func (t Timetable) hasItem(code string) bool {
	return slices.ContainsFunc(t.Review, func(r schedule.ReviewItem) bool { return r.Code == code })
}

func (t Timetable) datesOf(code string) (dates []schedule.Date) {
	for _, r := range t.Review {
		if r.Code == code {
			dates = append(dates, r.Dates...)
		}
	}
	return dates
}

// Reviewed returns the schedule without the doubts that were accepted.
func (t Timetable) Reviewed() *schedule.Schedule {
	s := *t.Schedule
	s.Review = slices.DeleteFunc(slices.Clone(s.Review), func(r schedule.ReviewItem) bool {
		return r.Code == schedule.CodeClash && slices.Contains(t.Accepted, keyOfItem(r))
	})
	return &s
}

func (t *Timetable) confirm(key string) error {
	at := t.findItem(key)
	if at < 0 {
		return errGone()
	}
	switch item := t.Review[at]; item.Code {
	case schedule.CodeClash:
		t.Accepted = append(t.Accepted, key)
	case schedule.CodeIdleException:
		t.dropException(Target{Meeting: item.Meeting, Date: item.Dates[0]})
	default:
		t.Review = slices.Delete(t.Review, at, at+1)
	}
	return nil
}

func (t Timetable) onlyEvents() bool { return len(t.Meetings) == 0 && len(t.Events) > 0 }

// notices leaves out the estimates, which the page asks for in its own way.
func (t Timetable) notices(l message.Language) (doubts, assumptions []Notice) {
	for _, r := range t.Reviewed().Review {
		n := Notice{Key: keyOfItem(r), Text: Sentence(wording.Item(t.Schedule, r, l), l), Source: r.Source}
		for _, id := range []string{r.Meeting, r.Other} {
			if _, err := t.meeting(id); err == nil {
				n.Meetings = append(n.Meetings, id)
			}
		}
		switch r.Code {
		case schedule.CodeTermStart, schedule.CodeTermWeeks, schedule.CodeBells:
			continue
		case schedule.CodeMakeupDay:
			n.Text, n.Remedy = message.EditMakeupDay.With(r.Dates[0]).In(l), "term"
		case schedule.CodeHolidays, schedule.CodeHolidayData, schedule.CodeOutsideTerm, rules.CodeWeekNumbers:
			n.Remedy = "term"
		case schedule.CodeIdleException:
		case termfile.CodeBellOrder:
			n.Remedy = "bells"
		default:
			if n.Meetings != nil {
				n.Remedy = "lesson"
			} else if r.Kind == schedule.Doubt && r.Meeting == "" && !t.onlyEvents() && r.Source.Place()+r.Source.Text != "" {
				n.Remedy = "add"
			}
		}
		if r.Kind == schedule.Doubt {
			doubts = append(doubts, n)
		} else {
			assumptions = append(assumptions, n)
		}
	}
	return doubts, assumptions
}

// flagAdvice matches a last clause that names a flag.
var flagAdvice = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(。|；|; |\. )([^。；;.]*[ (（])?--[a-z][a-z-]+\b[^。]*。?$`)
})

// Sentence makes a message of the command line fit for the page: a whole sentence, with no advice about flags.
func Sentence(text string, l message.Language) string {
	text = strings.TrimRight(flagAdvice().ReplaceAllString(text, ""), "。. ")
	if text == "" {
		return ""
	} else if l == message.Chinese {
		return text + "。"
	}
	if first := text[0]; first >= 'a' && first <= 'z' && !strings.HasPrefix(text, "kebiao") && !strings.HasPrefix(text, "iPhone") {
		text = strings.ToUpper(text[:1]) + text[1:]
	}
	return text + "."
}
