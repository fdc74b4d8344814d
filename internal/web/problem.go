package web

import (
	"errors"
	"strings"

	"kebiao/internal/message"
	"kebiao/internal/web/internal/editor"
	"kebiao/internal/wording"
)

// A Problem is an error as the page shows it.
type Problem struct {
	Text string `json:"text"`
	Hint string `json:"hint"`
	// Detail is what a reader or the system said in English, where Text is not in that language.
	Detail string `json:"detail,omitempty"`
	// Fields are the faults of a form.
	Fields []Fault `json:"fields"`
}

// A Fault is what is wrong with one field.
type Fault struct {
	Field string `json:"field"`
	Text  string `json:"text"`
}

func problemOf(err error, l message.Language) *Problem {
	if faults := faultsOf(err, l); faults != nil {
		return &Problem{Text: faults[0].Text, Fields: faults}
	}
	f := wording.Explain(err)
	cause, detail := f.CauseIn(l)
	p := &Problem{Text: editor.Sentence(cause, l), Detail: detail}
	// A hint about a flag is of no use here.
	if f.Hint != nil && !strings.Contains(f.Hint.In(message.English), " -") {
		p.Hint = editor.Sentence(f.Hint.In(l), l)
	}
	return p
}

func faultsOf(err error, l message.Language) (faults []Fault) {
	if joined, ok := err.(interface{ Unwrap() []error }); ok {
		for _, one := range joined.Unwrap() {
			faults = append(faults, faultsOf(one, l)...)
		}
	} else if field, ok := errors.AsType[*editor.FieldError](err); ok {
		faults = []Fault{{field.Field, editor.Sentence(wording.ReasonOf(field.Err).In(l), l)}}
	}
	return faults
}
