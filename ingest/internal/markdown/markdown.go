// Package markdown reads Markdown as people write it: its tables may be ragged,
// lack their delimiter row, or be HTML.
package markdown

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"kebiao/ingest/internal/document"
	"kebiao/ingest/internal/html"
	"kebiao/ingest/internal/text"
)

var markup = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile("(?m)^#{1,6} +\\S|^```|\\*\\*[^*\\s][^*\\n]*\\*\\*|~~[^~\\s][^~\\n]*~~")
})

const sniffBytes = 64 << 10

// Detect reports whether source is Markdown. If named is set, the file's name
// says so, and any text will do that is not laid out with tabs or drawn boxes.
func Detect(source string, named bool) bool {
	if HasTable(source) {
		return true
	}
	head := source[:min(len(source), sniffBytes)]
	var lines, tabbed, commas int
	fenced := strings.Contains(head, "```")
	for line := range strings.Lines(head) {
		if !fenced && text.IsRule(line) {
			return false
		}
		lines++
		if strings.Contains(strings.TrimSpace(line), "\t") {
			tabbed++
		}
		if strings.Count(line, ",") > 1 && !strings.Contains(line, " ") {
			commas++
		}
	}
	// Delimited text may open with a # comment, or have stars in a cell.
	if !fenced && (tabbed > 1 || commas*2 >= lines) {
		return false
	}
	return named || markup().MatchString(head)
}

// HasTable reports whether source holds a pipe table.
func HasTable(source string) bool {
	if !strings.ContainsAny(source, "|｜") || text.CheckSize(source) != nil {
		return false
	}
	lines := strings.Split(source, "\n")
	for at := 0; at < len(lines); at++ {
		if text.IsRule(lines[at]) {
			// The rows of a drawn table have pipes too.
			for at < len(lines) && strings.TrimSpace(lines[at]) != "" {
				at++
			}
		} else if startsTable(lines[at:]) {
			return true
		}
	}
	return false
}

// A reader gathers the blocks of one file.
type reader struct {
	blocks    []document.Block
	omissions []document.Omission
	parsers   parsers
	err       error
	// unfenced holds the line that closes each fence whose content is read as Markdown.
	unfenced []int
}

// maxUnfenced bounds such fences within one another, since each is searched to its end.
const maxUnfenced = 4

// Read reads source, which has LF line ends. Tables and fenced code are cut out
// first and goldmark reads the rest, because a conforming parser drops the cells
// beyond the header's width and ends HTML at a blank line.
func Read(source string) (*document.Document, error) {
	if err := text.CheckSize(source); err != nil {
		return nil, err
	}
	r := &reader{parsers: newParsers()}
	lines := strings.Split(source, "\n")
	start := r.frontMatter(lines)
	for at := start; at < len(lines); {
		var read func(lines []string, number int) (used int)
		switch trimmed := strings.TrimSpace(lines[at]); {
		case fenceOf(trimmed) != "":
			read = r.fenced
		case hasTableTag(trimmed):
			read = r.htmlTable
		case startsTable(lines[at:]):
			read = r.pipeTable
		default:
			at++
			continue
		}
		r.prose(lines[start:at], start+1)
		at += read(lines[at:], at+1)
		start = at
	}
	r.prose(lines[start:], start+1)
	if r.err != nil {
		return nil, r.err
	}
	return &document.Document{Format: "markdown", Sections: []document.Section{{Blocks: r.blocks}}, Omissions: r.omissions}, nil
}

// frontMatter keeps the lines of a leading YAML block, which may name the term,
// and returns how many lines it took.
func (r *reader) frontMatter(lines []string) int {
	if len(lines) < 3 || strings.TrimSpace(lines[0]) != "---" || !strings.Contains(lines[1], ":") {
		return 0
	}
	for end := 2; end < len(lines) && !startsTable(lines[end:]); end++ {
		if strings.TrimSpace(lines[end]) == "---" {
			r.blocks = text.Blocks(strings.Join(lines[1:end], "\n"), 2)
			return end + 1
		}
	}
	return 0
}

func fenceOf(line string) string {
	for _, mark := range []string{"`", "~"} {
		info := strings.TrimLeft(line, mark)
		if fence := line[:len(line)-len(info)]; len(fence) >= 3 && !strings.Contains(info, mark) && (mark == "`" || info != "") {
			return fence
		}
	}
	return ""
}

// fenced reads a code block as plain text, which may hold a table of any kind.
func (r *reader) fenced(lines []string, number int) int {
	fence, end := fenceOf(strings.TrimSpace(lines[0])), 1
	for end < len(lines) && !strings.HasPrefix(strings.TrimSpace(lines[end]), fence) {
		end++
	}
	code := strings.Join(lines[1:end], "\n")
	r.unfenced = slices.DeleteFunc(r.unfenced, func(closing int) bool { return closing < number })
	r.blocks = append(r.blocks, text.Blocks(fenceRemark(lines[0]), number)...)
	switch {
	case html.Detect(code):
		r.embed(code, number+1)
	case len(r.unfenced) < maxUnfenced && HasTable(code):
		// Chat programs fence the Markdown that they write. Unfenced, it is read on.
		r.unfenced = append(r.unfenced, number+end)
		if end < len(lines) {
			lines[end] = fenceRemark(lines[end])
		}
		return 1
	default:
		r.blocks = append(r.blocks, text.Blocks(code, number+1)...)
	}
	if end == len(lines) {
		return end
	}
	r.blocks = append(r.blocks, text.Blocks(fenceRemark(lines[end]), number+end)...)
	return end + 1
}

// fenceRemark returns the text after a fence, unless it is ASCII, as the name of a language is.
func fenceRemark(line string) string {
	if remark := strings.TrimLeft(line, "`~ \t"); strings.ContainsFunc(remark, func(r rune) bool { return r > unicode.MaxASCII }) {
		return remark
	}
	return ""
}

func hasTableTag(line string) bool {
	return strings.HasPrefix(line, "<") && strings.Contains(strings.ToLower(line), "<table")
}

func (r *reader) htmlTable(lines []string, number int) int {
	end := 0
	for depth := 0; end < len(lines) && (end == 0 || depth > 0); end++ {
		lower := strings.ToLower(lines[end])
		depth += strings.Count(lower, "<table") - strings.Count(lower, "</table")
	}
	r.embed(strings.Join(lines[:end], "\n"), number)
	return end
}

// embed adds the content of some HTML that starts at the given line.
func (r *reader) embed(markup string, number int) {
	doc, err := html.Read(markup, nil)
	if err != nil {
		omissions, err := document.OmissionsFor(err, document.Pos{Line: number}, "")
		r.omissions, r.err = append(r.omissions, omissions...), cmp.Or(r.err, err)
		return
	}
	for _, section := range doc.Sections {
		for _, block := range section.Blocks {
			if block.Paragraph != nil {
				block.Paragraph.Pos.Line = number
			}
			r.blocks = append(r.blocks, block)
		}
	}
	r.omissions = append(r.omissions, doc.Omissions...)
}
