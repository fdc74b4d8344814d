// Package message is the catalogue of everything that kebiao says, in
// Simplified Chinese and English. Each file holds the texts of one topic.
package message

import (
	"fmt"
	"slices"
	"strings"
)

// A Language is one of the catalogue's two.
type Language int

// The languages.
const (
	English Language = iota
	Chinese
)

// Detect returns the user's language: from KEBIAO_LANG, else the locale
// variables, else the system's own setting.
func Detect(getenv func(string) string) Language {
	for _, name := range []string{"KEBIAO_LANG", "LC_ALL", "LC_MESSAGES", "LANG"} {
		if tag := getenv(name); tag != "" {
			return languageOf(tag)
		}
	}
	return languageOf(systemLanguage())
}

func languageOf(tag string) Language {
	if strings.HasPrefix(strings.ToLower(tag), "zh") {
		return Chinese
	}
	return English
}

// A Localized value can be worded in either language.
type Localized interface{ In(Language) string }

// A Text is an entry of the catalogue: a format for fmt in each language.
type Text struct{ english, chinese string }

// In returns the text unformatted.
func (t Text) In(l Language) string {
	if l == Chinese {
		return t.chinese
	}
	return t.english
}

// With supplies the text's arguments, which may be Localized themselves.
func (t Text) With(args ...any) *Phrase { return &Phrase{t, args} }

// A Phrase is a Text with its arguments. It also serves as an error, so that
// a package can fail without knowing the user's language.
type Phrase struct {
	text Text
	args []any
}

// In words the phrase.
func (p *Phrase) In(l Language) string {
	args := slices.Clone(p.args)
	for i, arg := range args {
		if nested, ok := arg.(Localized); ok {
			args[i] = nested.In(l)
		}
	}
	return fmt.Sprintf(p.text.In(l), args...)
}

func (p *Phrase) Error() string { return p.In(English) }

// Is reports whether target is a phrase of the same text.
func (p *Phrase) Is(target error) bool {
	other, ok := target.(*Phrase)
	return ok && other.text == p.text
}

// A List is words that are joined by each language's own comma.
type List []string

// In joins the words.
func (words List) In(l Language) string { return strings.Join(words, Text{", ", "、"}.In(l)) }
