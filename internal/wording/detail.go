package wording

import (
	"fmt"
	"strings"

	"kebiao/internal/message"
	"kebiao/internal/store"
)

// A detailed cause has with it what a reader, a library or the system said, which is in English.
type detailed struct {
	cause  message.Localized
	detail string
}

// In implements [message.Localized].
func (d detailed) In(l message.Language) string {
	return message.WithDetail.With(d.cause, d.detail).In(l)
}

// withReason adds an error's own words to a cause.
func withReason(cause message.Localized, err error) message.Localized {
	if english, ok := ReasonOf(err).(Verbatim); ok {
		return detailed{cause, string(english)}
	}
	return message.WithDetail.With(cause, ReasonOf(err))
}

// CauseIn words the cause in one language alone. What cannot be said in that is returned apart, in English.
func (f Failure) CauseIn(l message.Language) (cause, english string) {
	if l == message.English {
		return f.Cause.In(l), ""
	}
	switch c := f.Cause.(type) {
	case detailed:
		if limit, ok := limitIn(c.detail); ok {
			return message.WithDetail.With(c.cause, limit).In(l), ""
		}
		return c.cause.In(l), c.detail
	case *store.Error:
		if _, worded := c.Err.(message.Localized); !worded {
			return message.StoreFailed.With(c.Path, message.StoreUnusable).In(l), c.Err.Error()
		}
	}
	return f.Cause.In(l), ""
}

// limitIn words those limits that a person can do something about.
func limitIn(detail string) (message.Localized, bool) {
	var limit int
	var unit string
	if _, err := fmt.Sscanf(strings.TrimPrefix(detail, "it unpacks to "), "over %d %s", &limit, &unit); err != nil {
		return nil, false
	}
	text, known := map[string]message.Text{"MB": message.AtMostMB, "pages": message.AtMostPages, "sheets": message.AtMostSheets,
		"files": message.AtMostFiles, "timetables": message.AtMostTimetables}[unit]
	return text.With(limit), known
}
