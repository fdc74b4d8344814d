package sheet

import (
	"regexp"
	"strings"
	"sync"

	"kebiao/ingest/internal/content"
	"kebiao/ingest/internal/document"
)

// Header adds a print header, written with codes such as &C and &"font".
func (s *Sheet) Header(coded string) { s.header = append(s.header, s.margin(coded)...) }

// Footer adds a print footer.
func (s *Sheet) Footer(coded string) { s.footer = append(s.footer, s.margin(coded)...) }

var marginCode = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`&(?:"[^"]*"|K[0-9A-Fa-f+-]{6}|[0-9]{1,2}|[A-Za-z&])`)
})

func (s *Sheet) margin(coded string) []document.Block {
	run := document.Run{Text: marginCode().ReplaceAllStringFunc(coded, func(code string) string {
		switch code {
		case "&&":
			return "&"
		case "&L", "&C", "&R":
			return "\n"
		case "&A":
			return s.name
		}
		return ""
	})}
	if strings.TrimSpace(run.Text) == "" || !s.book.spend(run) {
		return nil
	}
	lines := content.Lines([]document.Run{run})
	if len(lines) == 0 {
		return nil
	}
	return []document.Block{{Paragraph: &document.Paragraph{Lines: lines, Aside: true, Pos: document.Pos{Sheet: s.name}}}}
}
