package schedule

import (
	"fmt"
	"slices"

	"kebiao/internal/notation"
)

// Weeks is a set of teaching weeks. The zero value is every week of the term.
type Weeks struct {
	// List is a sorted, closed set. If it is nil, the set lasts as long as the
	// term does, and Parity and From narrow it.
	List   []int
	Parity Parity
	From   int
}

// A Parity restricts weeks to the odd or the even ones.
type Parity = notation.Parity

// The parities.
const (
	AnyParity = notation.AnyParity
	Odd       = notation.Odd
	Even      = notation.Even
)

// ParseWeeks reads weeks as timetables print them: 1-16周, 1-15周(单),16周, 双周.
func ParseWeeks(text string) (Weeks, error) {
	if text == "" {
		return Weeks{}, nil
	}
	w, ok := notation.ParseWeeks(text)
	if !ok {
		return Weeks{}, fmt.Errorf("%q is not a set of weeks like 1-8,10周", text)
	}
	return Weeks{List: w.List, Parity: w.Parity, From: w.From}, nil
}

// In lists the weeks for a term of the given length. Weeks that are named
// outright are kept even past its end, since dropping them would hide lessons.
func (w Weeks) In(termWeeks int) []int {
	if w.List != nil {
		return w.List
	}
	var list []int
	for week := max(w.From, 1); week <= termWeeks; week++ {
		if w.Parity.Admits(week) {
			list = append(list, week)
		}
	}
	return list
}

// String returns the canonical form: 1-3,5周, 单周, 第9周起, or nothing for every week.
func (w Weeks) String() string {
	parity := [...]string{Odd: "单周", Even: "双周"}[w.Parity]
	switch {
	case len(w.List) > 0:
		return notation.Ranges(w.List) + "周"
	case w.From > 1 && parity != "":
		return fmt.Sprintf("第%d周起(%s)", w.From, parity)
	case w.From > 1:
		return fmt.Sprintf("第%d周起", w.From)
	}
	return parity
}

// Label returns the form for people: 1-15周(单) for alternate weeks, 每周 for every week.
func (w Weeks) Label() string {
	if n := len(w.List); n > 2 {
		parity, mark := Odd, "单"
		if w.List[0]%2 == 0 {
			parity, mark = Even, "双"
		}
		if slices.Equal(w.List, Weeks{Parity: parity, From: w.List[0]}.In(w.List[n-1])) {
			return fmt.Sprintf("%d-%d周(%s)", w.List[0], w.List[n-1], mark)
		}
	}
	if text := w.String(); text != "" {
		return text
	}
	return "每周"
}
