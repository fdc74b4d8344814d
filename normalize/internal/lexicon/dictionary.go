package lexicon

import (
	"strings"
	"sync"
	"unicode/utf8"
)

// A dictionary is a list that is asked of nearly every text, and so is indexed when first
// used. Where several words fit, the longest is the one found. For a rule's few words, see [Words].
type dictionary struct {
	spaced  string
	once    sync.Once
	set     map[string]bool
	longest int
	// lastBytes marks how the words end, which spares most look-ups.
	lastBytes [1 << 12]bool
}

// endOf hashes the last two bytes of a text that is not empty.
func endOf(text string) int { return int(text[len(text)-1]&63)<<6 | int(text[max(len(text)-2, 0)]&63) }

func (d *dictionary) build() {
	d.once.Do(func() {
		d.set = make(map[string]bool, len(d.spaced)/6)
		for word := range strings.FieldsSeq(d.spaced) {
			d.set[word], d.longest = true, max(d.longest, len(word))
			d.lastBytes[endOf(word)] = true
		}
	})
}

func (d *dictionary) has(text string) bool {
	d.build()
	return len(text) <= d.longest && d.set[text]
}

// suffix returns the longest word that ends text.
func (d *dictionary) suffix(text string) string {
	if d.build(); text == "" || !d.lastBytes[endOf(text)] {
		return ""
	}
	for i := max(0, len(text)-d.longest); i < len(text); i++ {
		if utf8.RuneStart(text[i]) && d.set[text[i:]] {
			return text[i:]
		}
	}
	return ""
}

func (d *dictionary) ends(text string) bool { return d.suffix(text) != "" }

func (d *dictionary) within(text string) bool {
	d.build()
	for end := 1; end <= len(text); end++ {
		if d.lastBytes[endOf(text[:end])] && d.ends(text[:end]) {
			return true
		}
	}
	return false
}
