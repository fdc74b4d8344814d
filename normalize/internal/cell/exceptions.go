package cell

import (
	"slices"

	"kebiao/internal/notation"
	"kebiao/normalize/internal/lexicon"
)

// exception reads when a lesson is not held. A date that limits it is kept as a remark.
func (l *lexer) exception(i, limit int) (atom, bool) {
	const longest = 24
	limit = min(limit, i+longest)
	// Most weeks are followed by no such word, and need not be read twice.
	if !l.startsWord(i) || notation.Closer(l.folded[i]) != 0 || !slices.ContainsFunc(l.folded[i:limit], notation.MayLimit) {
		return atom{}, false
	}
	// The phrase must end where a word does, which it may at any wrap.
	for end := limit; end > i; end-- {
		if end < limit && l.glyphs[end].before < wrapSeam {
			continue
		}
		if n := notation.ScanDateLimit(l.folded[i:end]); n > 0 {
			return atom{start: i, end: i + n, role: lexicon.Note}, true
		}
		if weeks, n := notation.ScanSkipped(l.folded[i:end]); n > 0 {
			return atom{start: i, end: i + n, role: lexicon.Skipped, when: when{weeks: weeks}}, true
		}
	}
	return atom{}, false
}
