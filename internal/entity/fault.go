package entity

import (
	"fmt"
	"strings"

	"kebiao/internal/message"
)

// A Fault is something wrong in an entity or a request.
type Fault struct {
	// Entity is the one at fault, if it is known.
	Entity Entity
	// Field is a path such as rules[0].periods.
	Field  string
	Reason *message.Phrase
	// Candidates are the entities that an ambiguous title may mean.
	Candidates []Candidate
}

// A Candidate tells an entity from others of the same title.
type Candidate struct {
	ID      string `json:"id"`
	Kind    Kind   `json:"kind"`
	Title   string `json:"title"`
	TermID  string `json:"termId,omitempty"`
	Enabled bool   `json:"enabled"`
}

// Faulty returns the fault of a field.
func Faulty(field string, reason *message.Phrase) *Fault { return &Fault{Field: field, Reason: reason} }

// Missing returns the fault of a required field that was left out.
func Missing(field string) *Fault { return Faulty(field, message.FieldMissing.With()) }

func (f *Fault) Error() string { return f.In(message.English) }
func (f *Fault) Unwrap() error { return f.Reason }

// In words the fault with its entity and its field.
func (f *Fault) In(l message.Language) string {
	var text message.Localized = f.Reason
	if f.Field != "" {
		text = message.About.With(f.Field, text)
	}
	if f.Entity != nil && f.Entity.Base().Title != "" {
		text = message.About.With(f.Entity.Base().Title, text)
	}
	return text.In(l)
}

// Under places the fault within a field. It passes nil through.
func (f *Fault) Under(field string) *Fault {
	if f != nil {
		f.Field = strings.Trim(field+"."+f.Field, ".")
	}
	return f
}

// Err keeps a nil Fault from becoming an error that is not nil.
func (f *Fault) Err() error {
	if f == nil {
		return nil
	}
	return f
}

// Element names an element of a list.
func Element(list string, i int) string { return fmt.Sprintf("%s[%d]", list, i) }

// Within checks that a number lies in a range.
func Within[T int | float64](field string, value, least, most T) *Fault {
	if value < least || value > most {
		return Faulty(field, message.FieldRange.With(value, least, most))
	}
	return nil
}

// refuse returns a fault if the condition holds.
func refuse(condition bool, field string, reason message.Text) *Fault {
	if condition {
		return Faulty(field, reason.With())
	}
	return nil
}
