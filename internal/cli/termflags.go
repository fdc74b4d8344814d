package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"kebiao/internal/message"
	"kebiao/internal/notation"
	"kebiao/internal/pipeline"
	"kebiao/internal/termfile"
	"kebiao/schedule"
)

// termFlags are the flags that say what timetables leave out.
type termFlags struct {
	settings    termfile.Settings
	today       schedule.Date
	currentWeek int
	// bellFile and termFile are read by load.
	bellFile, termFile string
}

func (f *termFlags) declare(flags flagSet) {
	none := cobra.NoFileCompletions
	f.declareDates(flags)
	flags.value("date", "", message.FlagDate, none, into(&f.today, termfile.ParseDate))
	flags.value("bells", "", message.FlagBells, nil, f.setBells)
	flags.value("off", "", message.FlagOff, none, eachOf(f.settings.AddOff))
	flags.value("makeup", "", message.FlagMakeup, none, eachOf(f.addMakeup))
	flags.value("term", "", message.FlagTerm, nil, into(&f.termFile, nonEmpty))
}

// declareDates adds the flags that term set has too.
func (f *termFlags) declareDates(flags flagSet) {
	none := cobra.NoFileCompletions
	flags.value("start", "", message.FlagStart, none, into(&f.settings.Start, termfile.ParseDate))
	flags.value("current-week", "", message.FlagCurrentWeek, none, into(&f.currentWeek, termfile.ParseWeek))
	flags.value("weeks", "", message.FlagWeeks, none, into(&f.settings.Weeks, termfile.ParseWeek))
	flags.choice("sunday-first", message.FlagSundayFirst, func(on bool) { f.settings.SundayFirst = &on })
	flags.choice("no-holidays", message.FlagNoHolidays, func(on bool) {
		f.settings.Holidays = schedule.MainlandHolidays
		if on {
			f.settings.Holidays = schedule.NoHolidays
		}
	})
}

func (f *termFlags) setBells(spec string) (err error) {
	f.bellFile, f.settings.Bells.Periods = "", nil
	if isBellFile(spec) {
		f.bellFile = spec
	} else {
		f.settings.Bells.Periods, err = termfile.ParseBellList(spec)
	}
	return err
}

func isBellFile(spec string) bool { return spec != "" && (exists(spec) || !termfile.IsBellList(spec)) }

func (f *termFlags) addMakeup(text string) error {
	day, follows, ok := strings.Cut(notation.Folded(text), "=")
	if !ok {
		return message.NotMakeup.With(text)
	}
	return f.settings.AddMakeup(day, follows)
}

// load reads the files that the flags name.
func (f *termFlags) load(c *console) (terms pipeline.Terms, err error) {
	terms = pipeline.Terms{Today: f.today, CurrentWeek: f.currentWeek, Flags: f.settings}
	if terms.Today == 0 {
		terms.Today = schedule.DateOf(c.now)
	}
	if f.settings.Start != 0 && f.currentWeek != 0 {
		return terms, usageError{message.FlagsConflict.With("--start", "--current-week")}
	}
	if f.termFile != "" {
		if terms.File, err = readTermFile(f.termFile); err != nil {
			return terms, fileError{verbatim(f.termFile), err}
		}
	}
	if f.bellFile != "" {
		if err := readBellFile(f.bellFile, terms.Near(), &terms.Flags); err != nil {
			return terms, err
		}
	}
	return terms, nil
}

func readTermFile(path string) (termfile.Settings, error) {
	in, err := pipeline.Load(path)
	if err != nil {
		return termfile.Settings{}, err
	}
	return termfile.Parse(in.Data)
}

func readBellFile(path string, near schedule.Date, settings *termfile.Settings) error {
	in, err := pipeline.Load(path)
	if err == nil {
		settings.Bells, settings.BellReview, err = pipeline.ReadBells(in, near)
	}
	if err != nil {
		return fileError{verbatim(path), err}
	}
	return nil
}
