package word

import (
	"cmp"
	"slices"
	"strings"

	"kebiao/export/internal/typeset"
)

// A Value replaces a placeholder: with text in the placeholder's own style, or with
// blocks, which follow its paragraph or, if that holds nothing else, take its place.
type Value struct {
	Text   string
	Blocks []typeset.Block
}

// An edit replaces a span of a part.
type edit struct {
	span
	markup string
}

func (p part) filled(value func(string, Room) Value) []byte {
	var edits []edit
	for _, paragraph := range p.paragraphs {
		edits = append(edits, paragraph.edits(value)...)
	}
	slices.SortStableFunc(edits, func(a, b edit) int { return cmp.Or(cmp.Compare(a.start, b.start), cmp.Compare(a.end, b.end)) })
	var filled []byte
	done := 0
	for _, e := range edits {
		if e.start >= done {
			filled, done = append(append(filled, p.data[done:e.start]...), e.markup...), e.end
		}
	}
	return append(filled, p.data[done:]...)
}

func (p *paragraph) edits(value func(string, Room) Value) (edits []edit) {
	values := make([]Value, len(p.holders))
	var blocks []typeset.Block
	for i, h := range p.holders {
		values[i] = value(h.name, p.room)
		blocks = append(blocks, values[i].Blocks...)
	}
	blank, offset := true, 0
	for _, t := range p.texts {
		content := p.substituted(span{offset, offset + len(t.content)}, values)
		if content != t.content {
			edits = append(edits, edit{t.span, textMarkup(content)})
		}
		blank, offset = blank && strings.TrimSpace(content) == "", offset+len(t.content)
	}
	markup := blocksMarkup(blocks, p.font)
	switch {
	case !p.holdsBlocks():
		return edits
	case p.endsSection:
		return append(edits, edit{span{p.start, p.start}, markup})
	case blank && !p.furnished:
		return []edit{{p.span, markup}}
	}
	return append(edits, edit{span{p.end, p.end}, markup})
}

// substituted returns a span of the joined text. A value goes where its placeholder begins.
func (p *paragraph) substituted(within span, values []Value) string {
	var b strings.Builder
	joined, done := p.joined(), within.start
	for i, h := range p.holders {
		if h.end <= within.start || h.start >= within.end {
			continue
		}
		if h.start >= within.start {
			b.WriteString(joined[done:h.start] + typeset.Clean(values[i].Text))
		}
		done = min(h.end, within.end)
	}
	return b.String() + joined[done:within.end]
}
