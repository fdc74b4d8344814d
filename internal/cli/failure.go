package cli

import (
	"errors"
	"strings"

	"kebiao/internal/message"
	"kebiao/internal/pipeline"
	"kebiao/internal/wording"
	"kebiao/normalize"
	"kebiao/schedule"
)

// A fileError is an error about a file that the user named.
type fileError struct {
	name message.Localized
	error
}

func (e fileError) Unwrap() error { return e.error }

// A formatError is the failure of one format among others.
type formatError struct{ output pipeline.Output }

func (e *formatError) Error() string { return wordFormatFailure(e.output).In(message.English) }

// verbatim is text that is the same in every language.
type verbatim = wording.Verbatim

func explain(err error) wording.Failure {
	if file, ok := errors.AsType[fileError](err); ok {
		f := explain(file.error)
		f.Cause = message.About.With(file.name, f.Cause)
		// A portal answers with its page for logging in.
		if errors.Is(err, normalize.ErrNoTimetable) && pipeline.IsAddress(file.name.In(message.English)) {
			f.Hint = message.HintNotFetched
		}
		return f
	}
	if format, ok := errors.AsType[*formatError](err); ok {
		f := explainFormat(format.output.Err)
		f.Cause = wordFormatFailure(format.output)
		return f
	}
	if errors.Is(err, errInterrupted) {
		return wording.Failure{Code: "interrupted", Cause: message.Interrupted}
	}
	return wording.Explain(err)
}

// explainUnnamed leaves out the name of the file.
func explainUnnamed(err error) wording.Failure {
	if file, ok := errors.AsType[fileError](err); ok {
		err = file.error
	}
	return explain(err)
}

// explainFormat is explain for the failure of a writer, whose own words are the best there are.
func explainFormat(err error) wording.Failure {
	if f := explain(err); f.Hint != nil {
		return f
	}
	return wording.Failure{Code: "format", Cause: wording.ReasonOf(err)}
}

// wordItem says what a review item is about, and where in the source.
func (c *console) wordItem(s *schedule.Schedule, item schedule.ReviewItem) string {
	// The report has all of the source's text.
	const maxPrintedWidth = 60
	text := wording.Item(s, item, c.language)
	place := wording.Place(item.Source, c.language)
	printed := strings.Join(strings.Fields(item.Source.Text), " ")
	if printed != "" && item.Code != schedule.CodeClash && !strings.Contains(harmless(text), printed) {
		place = append(place, c.word(message.Printed.With(shorten(printed, maxPrintedWidth))))
	}
	if len(place) == 0 {
		return harmless(text)
	}
	return c.word(message.WithDetail.With(strings.TrimSuffix(text, "。"), strings.Join(place, " ")))
}
