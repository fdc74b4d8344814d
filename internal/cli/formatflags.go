package cli

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"kebiao/export"
	"kebiao/internal/message"
	"kebiao/internal/pipeline"
	"kebiao/schedule"
)

const (
	cardFormat    = "png"
	bookingFormat = "classisland"
)

func templatedFormats() message.List { return message.List{"md", "html", "docx"} }

// formatFlags are the flags that choose the formats and what goes into them.
type formatFlags struct {
	formats formatList
	export  export.Options
	// templateFiles are as given, and templates their content by format.
	templateFiles []string
	templates     map[string][]byte
}

func (f *formatFlags) declare(flags flagSet) {
	flags.value("alarm", "", message.FlagAlarm, cobra.NoFileCompletions, into(&f.export.Alarm, parseAlarm))
	flags.toggle("ics-flat", message.FlagFlat, &f.export.FlatICS)
	oneOf(flags, "classisland", message.FlagClassIsland, &f.export.Booking, export.WeeklyBooking, export.DatedBooking)
	oneOf(flags, "card", message.FlagCard, &f.export.Card, export.WeekCard, export.DayCard, export.NextCard)
	flags.value("template", "", message.FlagTemplate, nil, appendTo(&f.templateFiles))
}

// resolve reads the templates. A flag that serves one format chooses that
// format if none is given, and is a fault beside others, where it would do nothing.
func (f *formatFlags) resolve() error {
	given := slices.Clone(f.formats)
	need := func(flag, format string) error {
		if len(given) > 0 && !given.has(format) {
			return usageError{message.FlagNeedsFormat.With(flag, format)}
		}
		return f.formats.add(format)
	}
	if f.export.Booking != "" {
		if err := need("--classisland", bookingFormat); err != nil {
			return err
		}
	}
	if f.export.Card != "" {
		if err := need("--card", cardFormat); err != nil {
			return err
		}
	}
	f.templates = map[string][]byte{}
	for _, path := range f.templateFiles {
		format := templateFormat(path, given)
		if format == "" {
			return usageError{message.TemplateOfWhat.With(path, templatedFormats())}
		}
		if err := need("--template "+path, format); err != nil {
			return err
		}
		in, err := pipeline.Load(path)
		if err == nil && len(in.Data) == 0 {
			err = message.CauseEmpty.With()
		}
		if err != nil {
			return fileError{verbatim(path), err}
		}
		f.templates[format] = in.Data
	}
	// A card of real days is only right if the term's dates are.
	for i, format := range f.formats {
		if format.Name == cardFormat && f.export.Card != "" {
			f.formats[i].Dated = true
		}
	}
	return nil
}

// templateFormat tells a template's format from its name, as in mine.html.tmpl, or else from the formats asked for.
func templateFormat(path string, given formatList) string {
	extensions := strings.Split(strings.ToLower(filepath.Base(path)), ".")[1:]
	for _, extension := range slices.Backward(extensions) {
		if extension == "htm" {
			return "html"
		}
		if slices.Contains(templatedFormats(), extension) {
			return extension
		}
	}
	if fitting := slices.DeleteFunc(templatedFormats(), func(name string) bool { return !given.has(name) }); len(fitting) == 1 {
		return fitting[0]
	}
	return ""
}

// writer returns one for the formats, which takes today for the day of a card.
func (f *formatFlags) writer(today schedule.Date, bare bool) *pipeline.Writer {
	w := &pipeline.Writer{Formats: f.formats, Options: f.export, Templates: f.templates, Bare: bare,
		Explain: func(err error) string { return explainFormat(err).Cause.In(message.Chinese) }}
	w.Options.Today = today
	return w
}
