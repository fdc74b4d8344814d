package ingest

import (
	"bytes"
	"encoding/json"
	"encoding/xml"
	"io"
	"path"
	"slices"
	"strings"

	"kebiao/ingest/internal/charset"
	"kebiao/ingest/internal/html"
	"kebiao/ingest/internal/markdown"
)

// An input is a file whose format is being found. It is decoded at most once.
type input struct {
	Options
	data     []byte
	decoding *charset.Text
}

func (in *input) decoded() *charset.Text {
	if in.decoding == nil {
		data := in.data
		if isOverlong(in) {
			// The start shows whether it is text, and then it is refused.
			data = data[:1<<20]
		}
		decoded := charset.Decode(data, "")
		in.decoding = &decoded
	}
	return in.decoding
}

func (in *input) text() string { return in.decoded().Content }

func (in *input) trimmed() string { return strings.TrimSpace(in.text()) }

func (in *input) named(extensions ...string) bool {
	return slices.Contains(extensions, strings.ToLower(path.Ext(in.Name)))
}

// magic matches the first bytes against patterns in which ? is any byte.
func magic(patterns ...string) func(*input) bool {
	return func(in *input) bool {
		return slices.ContainsFunc(patterns, func(pattern string) bool {
			for i := range len(pattern) {
				if i >= len(in.data) || pattern[i] != '?' && pattern[i] != in.data[i] {
					return false
				}
			}
			return true
		})
	}
}

// isPDF allows for the stray output that servers put before the header, but not
// for text that merely mentions it.
func isPDF(in *input) bool {
	at := bytes.Index(in.data[:min(len(in.data), 4096)], []byte("%PDF"))
	return at == 0 || at > 0 && bytes.Contains(in.data[at:], []byte("endobj"))
}

func isProgram(in *input) bool {
	return magic("MZ", "\x7FELF", "\xCF\xFA\xED\xFE", "\xCA\xFE\xBA\xBE")(in) && isBinary(in)
}

func isBinary(in *input) bool { return in.decoded().Encoding == "" }

func isOverlong(in *input) bool { return len(in.data) > MaxTextBytes }

func isBlank(in *input) bool { return in.trimmed() == "" }

func opensWith(prefix string) func(*input) bool {
	return func(in *input) bool {
		text := in.trimmed()
		return strings.EqualFold(text[:min(len(text), len(prefix))], prefix)
	}
}

// isJSON also accepts JSON that is cut off, or given as one value a line.
func isJSON(in *input) bool {
	text := in.trimmed()
	if text[0] != '{' && text[0] != '[' {
		return false
	}
	// Numbers say little, since text may open with a list of weeks in brackets.
	const enoughTokens, enoughNumbers = 8, 64
	decoder := json.NewDecoder(strings.NewReader(text))
	for tokens, numbers := 0, 0; tokens < enoughTokens && numbers < enoughNumbers; {
		token, err := decoder.Token()
		if err != nil {
			return err == io.EOF
		}
		if _, ok := token.(float64); ok {
			numbers++
		} else {
			tokens++
		}
	}
	return true
}

func isMarkdown(in *input) bool {
	if html.IsWholePage(in.text()) {
		return false
	}
	if html.Detect(in.text()) && in.trimmed()[0] == '<' {
		return markdown.HasTable(in.text())
	}
	return markdown.Detect(in.text(), in.named(".md", ".markdown"))
}

func isXML(in *input) bool {
	text, root := in.trimmed(), rootName(in)
	return strings.HasPrefix(text, "<?xml") || root != "" && strings.HasSuffix(text, root+">") && strings.Contains(text, "</")
}

func xmlRoot(names ...string) func(*input) bool {
	return func(in *input) bool { return slices.Contains(names, rootName(in)) }
}

// rootName returns the local name of the element that the text opens with.
func rootName(in *input) string {
	text := in.trimmed()
	if text[0] != '<' {
		return ""
	}
	decoder := xml.NewDecoder(strings.NewReader(text))
	decoder.Strict = false
	decoder.CharsetReader = func(_ string, decoded io.Reader) (io.Reader, error) { return decoded, nil }
	for {
		token, err := decoder.RawToken()
		if err != nil {
			return ""
		}
		if start, ok := token.(xml.StartElement); ok {
			return start.Name.Local
		}
	}
}
