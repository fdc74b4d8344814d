package cli

import (
	"regexp"
	"strconv"
	"strings"
	"time"

	"kebiao/internal/message"
	"kebiao/internal/notation"
	"kebiao/schedule"
)

// This file reads the values of flags and of answers.

// into stores what parse makes of a flag's value.
func into[T any](target *T, parse func(string) (T, error)) func(string) error {
	return func(text string) (err error) {
		*target, err = parse(text)
		return err
	}
}

// intoNew is into for a value that is nil until it is given.
func intoNew[T any](target **T, parse func(string) (T, error)) func(string) error {
	return func(text string) error {
		value, err := parse(text)
		if err == nil {
			*target = &value
		}
		return err
	}
}

// eachOf calls add for each item of a list with commas. PowerShell turns those into spaces.
func eachOf(add func(string) error) func(string) error {
	return func(list string) error {
		items := strings.FieldsFunc(list, func(r rune) bool { return strings.ContainsRune(",，、 ", r) })
		if len(items) == 0 {
			items = []string{list}
		}
		for _, item := range items {
			if err := add(item); err != nil {
				return err
			}
		}
		return nil
	}
}

// appendTo collects the values of a flag that may be repeated.
func appendTo(target *[]string) func(string) error {
	return func(text string) error {
		text, err := nonEmpty(text)
		*target = append(*target, text)
		return err
	}
}

// nonEmpty refuses the empty value that an unset shell variable leaves.
func nonEmpty(text string) (string, error) {
	if strings.TrimSpace(text) == "" {
		return "", strconv.ErrSyntax
	}
	return text, nil
}

// parseInt also reads the full-width digits that a Chinese keyboard may give.
func parseInt(text string) (int, error) {
	return strconv.Atoi(strings.TrimSpace(notation.Folded(text)))
}

// anyText also takes the empty text, which erases what was saved.
func anyText(text string) (string, error) { return text, nil }

func wholeNumber(least, most int) func(string) (int, error) {
	return func(text string) (int, error) {
		n, err := parseInt(text)
		if err != nil || n < least || n > most {
			return 0, message.NotWholeNumber.With(text, least, most)
		}
		return n, nil
	}
}

// parseDecimal refuses NaN and the other spellings that strconv knows.
func parseDecimal(text string) (float64, error) {
	folded := strings.TrimSpace(notation.Folded(text))
	if !regexp.MustCompile(`^\d{1,6}(\.\d{1,6})?$`).MatchString(folded) {
		return 0, strconv.ErrSyntax
	}
	return strconv.ParseFloat(folded, 64)
}

// parseAlarm reads a duration. A bare number is minutes.
func parseAlarm(text string) (time.Duration, error) {
	const longest = 7 * 24 * time.Hour
	duration := text
	if _, err := strconv.Atoi(text); err == nil {
		duration += "m"
	}
	lead, err := time.ParseDuration(duration)
	if err != nil || lead < 0 || lead > longest || lead%time.Minute != 0 {
		return 0, message.NotAlarm.With(text)
	}
	return lead, nil
}

// parseSlot reads 3-4, 14:00-15:40, 14:00 or a period's name.
func parseSlot(text string) (slot schedule.Slot, err error) {
	folded := notation.Fold(text)
	if times, n := notation.ScanTimeRange(folded); n == len(folded) && n > 0 {
		slot.Time = schedule.Span{Start: schedule.Clock(times.Start), End: schedule.Clock(times.End)}
	} else if clock, ok := notation.ParseClock(text); ok {
		slot.Time = schedule.Span{Start: schedule.Clock(clock), End: schedule.Clock(clock)}
	} else if periods, ok := notation.ParsePeriods(text); ok && !periods.Blocks {
		slot.Periods = periods.List
	} else if ok || len(folded) == 0 || notation.IsDigit(folded[0]) {
		err = message.NotSlot.With(text)
	} else {
		slot.PeriodName = text
	}
	return slot, err
}
