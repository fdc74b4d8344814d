package editor

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"kebiao/internal/message"
	"kebiao/internal/notation"
	"kebiao/internal/pipeline"
	"kebiao/internal/termfile"
	"kebiao/internal/wording"
	"kebiao/schedule"
)

// A BellsForm sets the times of periods, either as typed or from a file.
type BellsForm struct {
	// Table is 0 for the usual times, and else counts the switches from 1.
	Table int    `json:"table,omitempty"`
	Times []Bell `json:"times,omitempty"`
	// Settings is a term file with the bells that [BellsOf] was given.
	Settings string `json:"settings,omitempty"`
}

// A Bell is the time of a period as it is typed. With neither edge the period is left out of its table.
type Bell struct {
	// Period is a number or a name.
	Period string `json:"period"`
	Start  string `json:"start"`
	End    string `json:"end"`
}

// A BellTable is the usual times, or those that replace them on some occasions.
type BellTable struct {
	Name  string `json:"name"`
	Times []Bell `json:"times"`
}

// BellsOf returns the edit that applies a 作息时间表.
func BellsOf(bells schedule.Bells, review []schedule.ReviewItem) BellsForm {
	return BellsForm{Settings: string(termfile.WriteAnswers(termfile.Settings{Bells: bells, BellReview: review}))}
}

func keyOf(p schedule.Period) string {
	if p.Name != "" {
		return p.Name
	}
	return strconv.Itoa(p.Number)
}

func (t Timetable) bellTables(l message.Language) []BellTable {
	table := func(name string, periods []schedule.Period) BellTable {
		b := BellTable{Name: name}
		for _, p := range periods {
			b.Times = append(b.Times, Bell{keyOf(p), p.Start.String(), p.End.String()})
		}
		return b
	}
	tables := []BellTable{table(message.EditUsualBells.In(l), t.Bells.Periods)}
	for _, w := range t.Bells.Switches {
		occasion := []string{w.Name, w.Building}
		for _, d := range w.Days {
			occasion = append(occasion, wording.Weekday(d, l))
		}
		if w.Season != (schedule.Season{}) {
			occasion = append(occasion, w.Season.String())
		}
		if w.From != 0 {
			occasion = append(occasion, message.EditBellsFrom.With(w.From).In(l))
		}
		if w.Until != 0 {
			occasion = append(occasion, message.EditBellsUntil.With(w.Until).In(l))
		}
		tables = append(tables, table(strings.Join(strings.Fields(strings.Join(occasion, " ")), " "), w.Periods))
	}
	return tables
}

func (t *Timetable) setBells(f BellsForm) error {
	if f.Settings != "" {
		given, err := termfile.Parse([]byte(f.Settings))
		if err == nil {
			t.Schedule, err = pipeline.Terms{Flags: termfile.Settings{Bells: given.Bells, BellReview: given.BellReview}}.Revise(t.Schedule)
		}
		return err
	}
	if f.Table < 0 || f.Table > len(t.Bells.Switches) {
		return errGone()
	}
	t.Bells.Switches = slices.Clone(t.Bells.Switches)
	table := &t.Bells.Periods
	if f.Table > 0 {
		table = &t.Bells.Switches[f.Table-1].Periods
	}
	periods, err := retimed(*table, f.Times)
	if err != nil {
		return err
	}
	if *table = periods; f.Table == 0 {
		t.Term.Origin.Bells = schedule.FromFlag
		t.Review = slices.DeleteFunc(t.Review, func(r schedule.ReviewItem) bool { return r.Code == termfile.CodeBellOrder })
	}
	return nil
}

// retimed returns a table with the typed times. The periods that were not shown keep theirs.
func retimed(table []schedule.Period, times []Bell) ([]schedule.Period, error) {
	table = slices.Clone(table)
	var faults []error
	for _, bell := range times {
		p := schedule.Period{Name: bell.Period}
		if number, err := strconv.Atoi(bell.Period); err == nil && number >= 0 && number <= notation.MaxPeriod {
			p = schedule.Period{Number: number}
		} else if err == nil || bell.Period == "" {
			return nil, errGone()
		}
		if at := slices.IndexFunc(table, func(old schedule.Period) bool { return keyOf(old) == bell.Period }); at >= 0 {
			p.Break = table[at].Break
			table = slices.Delete(table, at, at+1)
		}
		if strings.TrimSpace(bell.Start+bell.End) != "" {
			var err error
			p.Span, err = parseSpan(bell.Start, bell.End, "start-"+bell.Period, "end-"+bell.Period)
			faults, table = append(faults, err), append(table, p)
		}
	}
	if err := errors.Join(faults...); err != nil {
		return nil, err
	}
	// Estimates that were not shown are made anew around the typed times.
	table = slices.DeleteFunc(table, func(p schedule.Period) bool { return p.StartEstimated && p.EndEstimated })
	termfile.SortPeriods(table)
	early, err := termfile.OutOfOrder(table)
	return table, inField("start-"+keyOf(early), err)
}

// ringsWith reports whether two timetables have the same bell tables, as far as both list a period.
func (t Timetable) ringsWith(other Timetable) bool {
	return slices.EqualFunc(t.bellTables(message.English), other.bellTables(message.English), func(a, b BellTable) bool {
		return a.Name == b.Name && !slices.ContainsFunc(a.Times, func(mine Bell) bool {
			return slices.ContainsFunc(b.Times, func(theirs Bell) bool { return mine.Period == theirs.Period && mine != theirs })
		})
	})
}
