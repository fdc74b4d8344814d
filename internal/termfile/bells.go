package termfile

import (
	"cmp"
	"slices"
	"strings"

	"kebiao/internal/message"
	"kebiao/internal/notation"
	"kebiao/schedule"
)

// CodeBellSeason is the review code for bell switches whose dates are assumed.
const CodeBellSeason = "bell-season"

// CodeBellOrder is the review code for printed bells that are out of order.
const CodeBellOrder = "bell-order"

// IsBellList reports whether text is meant as a list of times rather than as a file's name.
func IsBellList(text string) bool {
	folded := notation.Fold(text)
	return !slices.ContainsFunc(folded, func(r rune) bool { return strings.ContainsRune(`/\`, r) || notation.IsLatin(r) }) &&
		slices.ContainsFunc(folded, notation.IsDigit)
}

// ParseBellList reads 08:00-08:45,08:55-09:40,… as periods 1, 2 and so on.
func ParseBellList(text string) ([]schedule.Period, error) {
	var periods []schedule.Period
	for _, item := range listItems(text) {
		span, err := parseSpan(item)
		if err != nil {
			return nil, err
		}
		periods = append(periods, schedule.Period{Number: len(periods) + 1, Span: span})
	}
	if len(periods) == 0 {
		return nil, message.NotSpan.With(text)
	}
	if len(periods) > notation.MaxPeriod {
		return nil, message.TooManyPeriods.With(notation.MaxPeriod)
	}
	return periods, checkOrder(periods)
}

// listItems splits at commas, and at the spaces that PowerShell makes of them.
func listItems(text string) []string {
	folded := strings.Join(strings.Fields(notation.Folded(text)), " ")
	folded = strings.NewReplacer(" - ", "-", " -", "-", "- ", "-").Replace(folded)
	return strings.FieldsFunc(folded, func(r rune) bool { return strings.ContainsRune(",;、 ", r) })
}

func parseSpan(text string) (schedule.Span, error) {
	r, ok := notation.ParseTimeRange(text)
	if !ok || r.End <= r.Start {
		return schedule.Span{}, message.NotSpan.With(text)
	}
	return schedule.Span{Start: schedule.Clock(r.Start), End: schedule.Clock(r.End)}, nil
}

// checkOrder requires each numbered period to begin after the one before has
// ended. A named period may overlap them, as 上午 does.
func checkOrder(periods []schedule.Period) error {
	_, err := OutOfOrder(periods)
	return err
}

// OutOfOrder returns the first numbered period that starts before the one ahead of it has ended, and that fault in words.
func OutOfOrder(periods []schedule.Period) (schedule.Period, error) {
	numbered := slices.DeleteFunc(slices.Clone(periods), func(p schedule.Period) bool { return p.Name != "" })
	slices.SortFunc(numbered, func(a, b schedule.Period) int { return cmp.Compare(a.Number, b.Number) })
	for i := 1; i < len(numbered); i++ {
		if before, p := numbered[i-1], numbered[i]; p.Start < before.End {
			return p, message.BellOrder.With(p.Number, p.Span, before.Number, before.Span)
		}
	}
	return schedule.Period{}, nil
}

// SortPeriods puts a bell table in order of time.
func SortPeriods(periods []schedule.Period) {
	slices.SortStableFunc(periods, func(a, b schedule.Period) int { return cmp.Compare(a.Start, b.Start) })
}
