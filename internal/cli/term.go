package cli

import (
	"cmp"
	"maps"
	"slices"

	"github.com/spf13/cobra"

	"kebiao/internal/agenda"
	"kebiao/internal/entity"
	"kebiao/internal/message"
	"kebiao/internal/pipeline"
	"kebiao/schedule"
)

// termCommand holds the flags of term's subcommands, of which one runs.
type termCommand struct {
	*console
	store storeFlags
	name  string
	json  bool

	// given is what set, off and makeup are told.
	given       termFlags
	title       string
	undo, clear bool
	table       string
	// from is as it was typed, since it may be relative to --date.
	from string
}

func newTermCommand(c *console) *cobra.Command {
	t := &termCommand{console: c}
	command := &cobra.Command{
		Use:         "term",
		Short:       message.TermShort.In(c.language),
		Example:     message.TermExamples.In(c.language),
		Annotations: c.helpParts(message.TermUsage, verbatim("")),
		Args:        onlyVerbs,
		RunE:        func(*cobra.Command, []string) error { return t.list(nil) },
	}
	c.flagsOf(command).toggle("json", message.FlagJSON, &t.json)
	t.store.declare(c, c.flagsOf(command))
	add := func(v verb, run func([]string) error) flagSet {
		flags := c.addVerb(command, v, &t.store, run)
		declareTermChoice(flags, &t.name)
		return flags
	}
	c.addVerb(command, verb{"list", message.TermListShort, message.TermListUsage, 0, 0}, &t.store, t.list).toggle("json", message.FlagJSON, &t.json)
	add(verb{"show", message.TermShowShort, message.TermShowUsage, 0, 0}, t.show).toggle("json", message.FlagJSON, &t.json)
	c.addVerb(command, verb{"switch", message.TermSwitchShort, message.TermSwitchUsage, 1, 1}, &t.store, t.choose)
	set := add(verb{"set", message.TermSetShort, message.TermSetUsage, 0, 0}, t.set)
	t.given.declareDates(set)
	set.text("title", message.FlagTermTitle, &t.title)
	set.toggle("confirm", message.FlagTermConfirm, &t.clear)
	add(verb{"off", message.TermOffShort, message.TermOffUsage, 1, -1}, t.days(t.given.settings.AddOff)).toggle("undo", message.FlagUndoDays, &t.undo)
	add(verb{"makeup", message.TermMakeupShort, message.TermMakeupUsage, 1, -1}, t.days(t.given.addMakeup)).toggle("undo", message.FlagUndoDays, &t.undo)
	bells := add(verb{"bells", message.TermBellsShort, message.TermBellsUsage, 0, 1}, t.bells)
	bells.text("name", message.FlagBellsName, &t.table)
	bells.text("from", message.FlagBellsFrom, &t.from)
	return command
}

// change edits a copy of the term that --term names, or else of the one that day lies in, and shows the result.
func (t *termCommand) change(action string, day schedule.Date, edit func(d *agenda.Draft, term *entity.Term, today schedule.Date) error) error {
	err := t.edit(t.store, "term "+action, func(d *agenda.Draft, today schedule.Date) error {
		term, err := agenda.FindTerm(d.Book, t.name, today)
		if err != nil {
			return err
		} else if on := d.TermOn(day); on != nil && t.name == "" {
			term = on
		}
		term, t.name = entity.Copy(term), term.ID
		if err := edit(d, term, today); err != nil {
			return err
		}
		d.Put(term)
		return nil
	})
	if err != nil {
		return err
	}
	return t.show(nil)
}

func (t *termCommand) choose(args []string) error {
	return t.edit(t.store, "term switch", func(d *agenda.Draft, today schedule.Date) error {
		term, err := agenda.FindTerm(d.Book, args[0], today)
		if err != nil {
			return err
		}
		for _, other := range d.Choose(term.ID) {
			d.Warn(message.RivalDisabled.With(other.Title))
		}
		d.Warn(message.TermChosen.With(term.Title))
		return nil
	})
}

func (t *termCommand) set([]string) error {
	given := t.given.settings
	if given.Start != 0 && t.given.currentWeek != 0 {
		return usageError{message.FlagsConflict.With("--start", "--current-week")}
	}
	setsDates := given.Start != 0 || t.given.currentWeek != 0 || given.Weeks != 0 || given.SundayFirst != nil
	if !setsDates && given.Holidays == "" && t.title == "" && !t.clear {
		return usageError{message.WrongArguments.With(message.TermSetUsage)}
	}
	return t.change("set", 0, func(d *agenda.Draft, term *entity.Term, today schedule.Date) error {
		if given.SundayFirst != nil {
			term.SetSundayFirst(*given.SundayFirst)
		}
		if t.given.currentWeek != 0 {
			given.Start = pipeline.StartFromWeek(term.Weeks(), today, t.given.currentWeek)
		}
		if given.Start != 0 {
			d.MoveStart(term, pipeline.WeekOne(given.Start))
			term.Origin.Start = schedule.FromFlag
		}
		if given.Weeks != 0 {
			term.EndDate, term.Origin.Weeks = term.LastOfWeek(given.Weeks), schedule.FromFlag
		}
		if given.Holidays != "" {
			term.Holidays = given.Holidays
		}
		if t.title != "" {
			term.Title = t.title
		}
		if t.clear {
			term.Review = nil
		}
		return nil
	})
}

// days returns the subcommand whose arguments add parses into days off or make-up days.
func (t *termCommand) days(add func(string) error) func([]string) error {
	return func(args []string) error {
		for _, arg := range args {
			if err := eachOf(add)(arg); err != nil {
				return usageError{err}
			}
		}
		given := t.given.settings
		// The term meant is that of the days whose lessons are dropped or moved.
		dropped := slices.Concat(given.Off, slices.Sorted(maps.Values(given.Makeups)))
		return t.change("days", dropped[0], func(_ *agenda.Draft, term *entity.Term, _ schedule.Date) error {
			if t.undo {
				agenda.ForgetDays(term, given)
			} else {
				agenda.EnterDays(term, given)
			}
			return nil
		})
	}
}

func (t *termCommand) bells(args []string) (err error) {
	var from schedule.Date
	today := cmp.Or(t.store.day, t.today())
	if t.from != "" {
		if from, err = parseDay(t.from, today); err != nil {
			return usageError{message.BadFlag.With("from", err)}
		}
	}
	if len(args) == 0 {
		return t.switchBells(from)
	}
	if err := t.given.setBells(args[0]); err != nil {
		return usageError{err}
	}
	given, isUsual := t.given.settings, t.table == "" && from == 0
	if t.given.bellFile != "" {
		if err := readBellFile(t.given.bellFile, today, &given); err != nil {
			return err
		}
	}
	if !isUsual && len(given.Bells.Switches) > 0 {
		return message.BellsHaveSwitches.With(args[0])
	}
	return t.change("bells", from, func(d *agenda.Draft, term *entity.Term, _ schedule.Date) error {
		for _, item := range given.BellReview {
			d.Warn(t.wordSavedItem(&schedule.Schedule{}, item))
		}
		if isUsual {
			agenda.ReplaceBells(term, given)
			return nil
		}
		name := cmp.Or(t.table, from.String())
		if agenda.KeepBells(term, name, given); from != 0 {
			term.Switch(entity.TimetableSwitch{EffectiveFrom: from, Timetable: &name})
		}
		return nil
	})
}

// switchBells goes to the table that --name gives, or else back to the usual one.
func (t *termCommand) switchBells(from schedule.Date) error {
	if from == 0 {
		return t.show(nil)
	}
	change := entity.TimetableSwitch{EffectiveFrom: from}
	if t.table != "" {
		change.Timetable = &t.table
	}
	return t.change("bells", from, func(_ *agenda.Draft, term *entity.Term, _ schedule.Date) error {
		term.Switch(change)
		return nil
	})
}
