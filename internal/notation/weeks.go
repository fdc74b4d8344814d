package notation

import "slices"

// MaxWeek is the highest week that a term may have.
const MaxWeek = 60

// A Parity restricts weeks to the odd or the even ones.
type Parity uint8

// The parities.
const (
	AnyParity Parity = iota
	Odd
	Even
)

// Admits reports whether week has this parity.
func (p Parity) Admits(week int) bool { return p == AnyParity || (week%2 == 1) == (p == Odd) }

// Weeks is a set of teaching weeks. The zero value is every week.
type Weeks struct {
	// List is sorted. It is nil where the text gives no closed set.
	List []int
	// Parity and From describe an open set: 单周, 第9周起.
	Parity Parity
	From   int
	// Unsure is set where the text has another fair reading.
	Unsure bool
}

// Restrict returns the weeks that also have parity p.
func (w Weeks) Restrict(p Parity) Weeks {
	if w.List == nil {
		w.Parity = max(p, w.Parity)
		return w
	}
	return w.keep(p.Admits)
}

// keep filters a closed set. Weeks that would all be gone contradict the filter, and stay.
func (w Weeks) keep(admits func(week int) bool) Weeks {
	kept := slices.DeleteFunc(slices.Clone(w.List), func(week int) bool { return !admits(week) })
	if len(kept) == 0 {
		w.Unsure = true
		return w
	}
	w.List = kept
	return w
}

// IsLimited reports whether the weeks are not simply all of them.
func (w Weeks) IsLimited() bool {
	return w.List != nil || w.From > 0 || w.Parity != AnyParity || w.Unsure
}

// IsParity reports whether the weeks say no more than odd, even or every.
func (w Weeks) IsParity() bool { return w.List == nil && w.From == 0 && !w.Unsure }

// Has reports whether a week is one of them.
func (w Weeks) Has(week int) bool {
	return slices.Contains(w.List, week) || w.List == nil && week >= w.From && w.Parity.Admits(week)
}

// Under returns a lesson's weeks as limited by those of what it stands under, such as a title.
// Of two lists the lesson's own holds; a parity or a first week limits the other's.
func (w Weeks) Under(outer Weeks) Weeks {
	switch {
	case w.List != nil:
		w.Unsure = w.Unsure || outer.Unsure && outer.List == nil && outer.From == 0
		return w.Restrict(outer.Parity)
	case outer.List != nil:
		outer.Unsure = outer.Unsure || w.Unsure
		return outer.keep(w.Has)
	}
	return Weeks{Parity: max(w.Parity, outer.Parity), From: max(w.From, outer.From), Unsure: w.Unsure || outer.Unsure}
}

// Without returns the weeks that are left when some are skipped.
func (w Weeks) Without(skipped Weeks) Weeks {
	switch {
	case w.List != nil:
		return w.keep(func(week int) bool { return !skipped.Has(week) })
	case skipped.IsParity():
		return w.Restrict(Odd + Even - skipped.Parity)
	}
	// An open set cannot leave a week out.
	w.Unsure = true
	return w
}
