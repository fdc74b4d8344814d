package ics

import (
	"bytes"
	"strings"
	"unicode/utf8"

	ical "github.com/arran4/golang-ical"

	"kebiao/internal/message"
)

// A component is a BEGIN and END block. The library's own parser keeps no line
// numbers and refuses a whole file for one careless line, so only its reading
// of a single property is used.
type component struct {
	name       string
	line       int
	properties []*ical.BaseProperty
	children   []*component
	// unread holds the lines that are no property.
	unread []string
}

func (c *component) all(name string) []*ical.BaseProperty {
	var found []*ical.BaseProperty
	for _, p := range c.properties {
		if p.IANAToken == name {
			found = append(found, p)
		}
	}
	return found
}

func (c *component) first(name string) *ical.BaseProperty {
	if found := c.all(name); len(found) > 0 {
		return found[0]
	}
	return nil
}

func (c *component) text(name string) string {
	if p := c.first(name); p != nil {
		return strings.TrimSpace(p.Value)
	}
	return ""
}

func parameter(p *ical.BaseProperty, name string) string {
	for key, values := range p.ICalParameters {
		if strings.EqualFold(key, name) {
			return strings.Join(values, ",")
		}
	}
	return ""
}

const opening = "BEGIN:VCALENDAR"

// Detect reports whether text is an iCalendar file.
func Detect(text []byte) bool {
	text = bytes.TrimLeft(text, "\uFEFF \t\r\n")
	return len(text) >= len(opening) && bytes.EqualFold(text[:len(opening)], []byte(opening))
}

// MendFolds moves the line folds that cut a UTF-8 character in two, which would
// make a calendar pass for GBK. It returns any other data as it is.
func MendFolds(data []byte) []byte {
	if !Detect(data) || utf8.Valid(data) {
		return data
	}
	lines := bytes.Split(bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n")), []byte("\n"))
	for i := len(lines) - 1; i > 0; i-- {
		if line := lines[i]; isFolded(string(line)) {
			n := 1
			for n < min(len(line), utf8.UTFMax) && !utf8.RuneStart(line[n]) {
				n++
			}
			lines[i-1], lines[i] = append(bytes.Clone(lines[i-1]), line[1:n]...), append([]byte{' '}, line[n:]...)
		}
	}
	if mended := bytes.Join(lines, []byte("\n")); utf8.Valid(mended) {
		return mended
	}
	return data
}

func isFolded(line string) bool { return strings.HasPrefix(line, " ") || strings.HasPrefix(line, "\t") }

type contentLine struct {
	number int
	parts  []string
}

// unfold also takes the doubled carriage returns that text mode on Windows writes.
func unfold(text string) []contentLine {
	var lines []contentLine
	text = strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n").Replace(strings.TrimPrefix(text, "\uFEFF"))
	for i, line := range strings.Split(text, "\n") {
		if last := len(lines) - 1; last >= 0 && isFolded(line) {
			lines[last].parts = append(lines[last].parts, line[1:])
		} else if strings.TrimSpace(line) != "" {
			lines = append(lines, contentLine{i + 1, []string{strings.TrimLeft(line, "\uFEFF \t")}})
		}
	}
	return lines
}

// property reads a line, or returns nil if it is none.
func property(line string) *ical.BaseProperty {
	end := strings.IndexAny(line, ";:")
	if end <= 0 || strings.Trim(strings.ToUpper(line[:end]), "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-") != "" {
		return nil
	}
	p, err := ical.ParseProperty(ical.ContentLine(strings.ToUpper(line[:end]) + line[end:]))
	if err != nil {
		return nil
	}
	return p
}

// parse returns the file's calendars as one. It is complete unless its last END is missing.
func parse(text string) (calendar *component, complete bool, err error) {
	calendar = &component{name: "VCALENDAR"}
	open := []*component{calendar}
	for _, line := range unfold(text) {
		whole, current := strings.Join(line.parts, ""), open[len(open)-1]
		p := property(whole)
		if p == nil {
			current.addStray(whole)
			continue
		}
		switch name := strings.ToUpper(strings.TrimSpace(p.Value)); {
		case p.IANAToken != "BEGIN" && p.IANAToken != "END":
			current.properties = append(current.properties, p)
		case name == calendar.name && current == calendar:
			complete = p.IANAToken == "END"
		case p.IANAToken == "BEGIN" && name != current.name:
			child := &component{name: name, line: line.number}
			current.children, open = append(current.children, child), append(open, child)
		case p.IANAToken == "END" && name == current.name:
			open = open[:len(open)-1]
		default:
			return nil, false, message.AppUnmatched.With(line.number)
		}
	}
	if len(open) > 1 {
		return nil, false, message.AppCutOff.With()
	}
	return calendar, complete, nil
}

// addStray takes a line that is no property. Careless writers leave the line breaks of a description unescaped.
func (c *component) addStray(line string) {
	const longestDescription = 1 << 14
	if n := len(c.properties); n > 0 && c.properties[n-1].IANAToken == "DESCRIPTION" && len(c.properties[n-1].Value) < longestDescription {
		c.properties[n-1].Value += "\n" + ical.FromText(line)
	} else {
		c.unread = append(c.unread, line)
	}
}
