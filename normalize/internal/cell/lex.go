package cell

import (
	"slices"
	"strings"
	"unicode"

	"kebiao/internal/notation"
	"kebiao/normalize/internal/lexicon"
)

type lexer struct {
	*Text
	mode   Mode
	atoms  []atom
	labels []label
	// word is where the word being read began, or -1.
	word int
	// pending holds what is already known of the next atom.
	pending atom
	// expect is the role of a label or a column whose value is read by a grammar.
	expect lexicon.Role
}

func lex(t *Text, mode Mode) []atom {
	l := lexer{Text: t, mode: mode, labels: t.labels(), word: -1, atoms: make([]atom, 0, min(len(t.folded)/5+1, 64))}
	// A label governs what follows it, even from a line of its own.
	for _, name := range l.labels {
		if t.at(name.end-1) != ':' {
			t.glyphs[name.end].before = runSeam
		}
	}
	for i := 0; i < len(t.folded); {
		i = l.step(i)
	}
	l.endWord(len(t.folded))
	t.closeLetterSpacing(l.atoms)
	return t.closeLabelled(l.atoms)
}

// step reads what begins at i and returns where it ends.
func (l *lexer) step(i int) int {
	g := l.glyphs[i]
	if g.before != noSeam && (l.word < 0 || !l.finishesNumber(i)) {
		l.crossSeam(i)
	}
	for len(l.labels) > 0 && l.labels[0].start < i {
		l.labels = l.labels[1:]
	}
	if len(l.labels) > 0 && l.labels[0].start == i {
		return l.readLabel(l.labels[0])
	}
	if g.field != lexicon.NoRole && (g.before >= lineSeam || i == 0 || l.glyphs[i-1].field != g.field) {
		if end := l.readMarked(i); end > i {
			return end
		}
	}
	if end := l.skipFiller(i); end > i {
		return end
	}
	if a, ok := l.recognize(i); ok {
		l.endWord(i)
		l.emit(a)
		// A label has one value, where a column may have several.
		if a.role == lexicon.Weeks && l.expect == a.role && g.field == lexicon.NoRole {
			l.expect = lexicon.NoRole
		}
		return a.end
	}
	if j, ok := l.separator(i); ok {
		l.endWord(i)
		l.pending.before = max(l.pending.before, j)
		return i + 1
	}
	if j, ok := l.hiddenBoundary(i); ok {
		l.endWord(i)
		l.pending.before = j
	}
	if l.word < 0 {
		l.word = i
		// A label's value ends where other words begin.
		if g.field == lexicon.NoRole && l.expect != lexicon.When && len(l.atoms) > 0 && !l.pending.afterLabel {
			l.expect = lexicon.NoRole
		}
	}
	return i + 1
}

func (l *lexer) crossSeam(i int) {
	before := l.glyphs[i].before
	l.endWord(i)
	l.pending.before = max(l.pending.before, seamJoints[before])
	if before >= lineSeam {
		l.pending.labelled, l.expect = lexicon.NoRole, lexicon.NoRole
	}
	// A bracket that is left open must not swallow the lessons that follow.
	if before >= unsureSeam && l.pending.depth > 0 && !l.closesAfter(i) {
		l.pending.depth, l.pending.floor = 0, 0
	}
}

// closesAfter reports whether the next bracket from i on is a closing one.
func (t *Text) closesAfter(i int) bool {
	for _, r := range t.folded[i:min(len(t.folded), i+40)] {
		if isCloser(r) || notation.Closer(r) != 0 {
			return isCloser(r)
		}
	}
	return false
}

func isCloser(r rune) bool {
	return r == ')' || r == ']' || r == '}' || r == '>' || r == '】' || r == '〕' || r == '〉'
}

func (l *lexer) emit(a atom) {
	p := l.pending
	a.before, a.depth, a.floor, a.afterLabel, a.bold = p.before, p.depth, p.floor, p.afterLabel, l.glyphs[a.start].bold
	if a.role == lexicon.NoRole {
		a.labelled = p.labelled
	}
	l.atoms = append(l.atoms, a)
	l.pending = atom{before: looseJoint, depth: p.depth, floor: p.depth}
}

func (l *lexer) endWord(end int) {
	start := l.word
	if start < 0 {
		return
	}
	l.word = -1
	if role := l.spacedLabel(start, end); role != lexicon.NoRole {
		l.open(role)
		return
	}
	l.emit(atom{start: start, end: end})
}

// spacedLabel returns the role of a word that is a label with a space for its colon: 教师 王明.
func (l *lexer) spacedLabel(start, end int) lexicon.Role {
	if l.at(end) != ' ' || end-start < 2 || !notation.IsHan(l.folded[start]) || l.pending.before < spaceJoint {
		return lexicon.NoRole
	}
	switch role := lexicon.KnownField(string(l.folded[start:end])); {
	case role == lexicon.Teacher && !l.isTitle(start, end) && unicode.IsLetter(l.at(end+1)), role == lexicon.Weeks, role == lexicon.Periods, role == lexicon.Room && l.at(end-1) == '点':
		return role
	}
	return lexicon.NoRole
}

// isTitle reports whether a word belongs to the person before it: 王明 讲师.
func (l *lexer) isTitle(start, end int) bool {
	if len(l.atoms) == 0 || l.pending.before != spaceJoint {
		return false
	}
	previous := l.atoms[len(l.atoms)-1]
	return lexicon.IsTitle(string(l.folded[start:end])) && (previous.before == wrapJoint || lexicon.AsPerson(string(l.folded[previous.start:previous.end])) >= lexicon.Likely)
}

// separator classifies the rune at i if it is no part of a word.
func (l *lexer) separator(i int) (joint, bool) {
	r, previous, next := l.folded[i], l.at(i-1), l.at(i+1)
	switch {
	case notation.IsHan(r) && r != '由' && r != '在', isAlphanumeric(r):
	// Two spaces between English words are more often a slip than a column.
	case r == ' ' && (previous != ' ' || notation.IsLatin(l.at(i-2)) && notation.IsLatin(next)):
		return spaceJoint, true
	case r == ' ' || r == '\t':
		return wideJoint, true
	case r == ',' || r == '、':
		return commaJoint, true
	case r == '/' || r == '\\':
		return slashJoint, true
	case r == ':':
		return colonJoint, true
	case r == ';' || r == '|' || r == '。' || lexicon.IsMark(r):
		l.expect = lexicon.NoRole
		return stopJoint, true
	case r == '-' || r == '_':
		return dashJoint, !isAlphanumeric(previous) || !isAlphanumeric(next) || l.word < 0
	case r == '@':
		return stopJoint, true
	case r == '*' || r == '&' || r == '#':
		// These flag a course's kind at the end of its name, but C#, 3#201, R&D and 王** keep theirs.
		masked := r == '*' && (previous == '*' || next == '*' || l.word == i-1)
		building := r == '#' && notation.IsDigit(previous) && (isAlphanumeric(next) || strings.ContainsRune("楼教阶-", next)) || r == '#' && previous == '楼' && notation.IsDigit(next)
		inside := building || l.word >= 0 && (r == '#' && previous == 'C' || r == '&' && (isAlphanumeric(next) || notation.IsHan(next)) && l.glyphs[i+1].before == noSeam && l.glyphs[i].bold == l.glyphs[i+1].bold && notation.IsLatin(previous))
		return stopJoint, !masked && !inside
	case l.word < 0 && l.bracketsBuilding(i), l.word == i-2 && l.bracketsBuilding(l.word):
	case notation.Closer(r) != 0:
		l.endWord(i)
		l.pending.depth++
		return bracketJoint, true
	case isCloser(r):
		l.endWord(i)
		l.pending.depth = max(l.pending.depth-1, 0)
		l.pending.floor = min(l.pending.floor, l.pending.depth)
		return bracketJoint, true
	case r == '由':
		return stopJoint, l.mode == Prose && l.namesTeacher(i+1)
	case r == '在':
		// 1-8周在东楼201.
		return spaceJoint, l.word < 0 && next != '线' && len(l.atoms) > 0 && saysWhen(l.atoms[len(l.atoms)-1].role)
	case r == '•' || r == '·' || r == '.':
		return stopJoint, l.word < 0 && !notation.IsLatin(next) && l.glyphs[i].before != wrapSeam
	}
	return 0, false
}

// bracketsBuilding reports whether a room begins at i with its building's numeral in brackets: (三)404.
func (t *Text) bracketsBuilding(i int) bool {
	if t.at(i) != '(' || t.at(i+2) != ')' || !strings.ContainsRune(hanNumerals, t.at(i+1)) {
		return false
	}
	// After a wrap it is more likely the end of a name.
	return t.numberAt(i+3) >= 100 && t.glyphs[i+3].before == noSeam && t.glyphs[i].before != wrapSeam && t.glyphs[i].before != unsureSeam
}

// namesTeacher reports whether a sentence says at i who teaches: 王明老师主讲.
func (t *Text) namesTeacher(i int) bool {
	rest := string(t.folded[i:min(i+12, len(t.folded))])
	return slices.ContainsFunc(sentenceVerbs[:], func(verb string) bool {
		name, _, found := strings.Cut(rest, verb)
		return found && lexicon.AsPeople(name) >= lexicon.Likely
	})
}

func isAlphanumeric(r rune) bool { return notation.IsDigit(r) || notation.IsLatin(r) }

// hiddenBoundary finds where two fields may have been printed with nothing between them.
func (l *lexer) hiddenBoundary(i int) (joint, bool) {
	// A subject after a class: 七(1)班数学.
	if l.word >= 0 && l.word == i-1 && l.folded[l.word] == '班' && isCloser(l.at(l.word-1)) && l.hanAt(i) && lexicon.IsSubject(string(l.folded[i:min(i+2, len(l.folded))])) {
		return looseJoint, true
	}
	if l.word < 0 || i-l.word < 2 || i-l.word > 30 {
		return 0, false
	}
	r, previous := l.folded[i], l.folded[i-1]
	end := i
	for end < len(l.folded) && end < i+12 && (isAlphanumeric(l.folded[end]) || notation.IsHan(l.folded[end])) && (end == i || l.glyphs[end].before == noSeam) {
		end++
	}
	if !notation.IsHan(previous) {
		// A subject after a school's class: 二2语文.
		if notation.IsDigit(previous) && notation.IsHan(r) && lexicon.IsGradeAndNumber(string(l.folded[l.word:i])) && lexicon.AsCourse(string(l.folded[i:end])) >= lexicon.Likely {
			return looseJoint, !strings.ContainsRune("班教", r)
		}
		// A teacher after a room: A101王明.
		return looseJoint, notation.IsDigit(previous) && notation.IsHan(r) && lexicon.AsPerson(string(l.folded[i:end])) >= lexicon.Likely && end-i > 1
	}
	if end-i < 2 {
		return 0, false
	}
	before, rest := string(l.folded[l.word:i]), string(l.folded[i:end])
	switch {
	case lexicon.EndsCampus(before), previous == '班' && lexicon.IsSubject(rest) && lexicon.AsClass(before) == lexicon.Certain:
		return looseJoint, true
	case notation.IsLatin(r) && notation.IsDigit(l.at(i+1)) && notation.IsDigit(l.at(i+2)):
		return tightJoint, true
	case !lexicon.EndsCourse(before) || strings.ContainsRune("楼室馆", r) || rest == "实验室" || rest == "教室":
		// A subject before these names the room.
		return 0, false
	case (i-l.word == 2 || l.mode == Remark) && lexicon.AsPerson(rest) >= lexicon.Likely || lexicon.AsClass(rest) == lexicon.Certain && strings.ContainsRune("高初"+hanNumerals, r) && lexicon.AsCourse(rest) < lexicon.Likely:
		return looseJoint, true
	}
	return tightJoint, lexicon.AsPlace(rest) >= lexicon.Likely
}

// closeLetterSpacing binds single characters that spell a course or a person: 语  文, 王  明.
func (t *Text) closeLetterSpacing(atoms []atom) {
	isLetter := func(a atom) bool {
		return a.role == lexicon.NoRole && a.end == a.start+1 && notation.IsHan(t.folded[a.start])
	}
	for first := 0; first < len(atoms); first++ {
		if !isLetter(atoms[first]) {
			continue
		}
		word, end := string(t.folded[atoms[first].start]), first+1
		for i := end; i < min(len(atoms), first+10) && isLetter(atoms[i]) && !atoms[i].afterLabel && atoms[i].before.isSpace() && atoms[i].before == atoms[first+1].before; i++ {
			word += string(t.folded[atoms[i].start])
			spacedOut := i > first+1 && !lexicon.AreSubjects(word) && !atoms[i].before.isBreak()
			if spacedOut || lexicon.AsCourse(word) == lexicon.Certain || i == first+1 && atoms[i].before == wideJoint && lexicon.AsPerson(word) >= lexicon.Likely {
				end = i + 1
			}
		}
		for ; first+1 < end; first++ {
			atoms[first+1].before = tightJoint
		}
	}
}

// closeLabelled makes one field of the words between two labels on a line.
func (t *Text) closeLabelled(atoms []atom) []atom {
	closed := atoms[:0]
	var seen [lexicon.Roles]bool
	for i := 0; i < len(atoms); i++ {
		a := atoms[i]
		if seen[max(a.role, a.labelled)] = true; a.labelled != lexicon.NoRole {
			j := i + 1
			for j < len(atoms) && atoms[j].role == lexicon.NoRole && !atoms[j].afterLabel && atoms[j].before < wideJoint && atoms[j].bold == a.bold {
				j++
			}
			labelFollows := j < len(atoms) && atoms[j].afterLabel && atoms[j].before.told()
			if labelFollows && !holdsMore(atoms[i+1:j], atoms[j], seen[max(atoms[j].role, atoms[j].labelled)]) && !t.mayHoldName(a.labelled, atoms[i+1:j]) {
				a.role, a.labelled, a.end, a.numbers, i = a.labelled, lexicon.NoRole, atoms[j-1].end, false, j-1
			}
		}
		closed = append(closed, a)
	}
	return closed
}

// holdsMore reports whether the later words of a labelled value may be a field with no
// label: they are parted like the next field, or that field repeats and so is another lesson's.
func holdsMore(words []atom, next atom, repeats bool) bool {
	return slices.ContainsFunc(words, func(a atom) bool {
		return a.before == next.before && a.before >= commaJoint || a.before == slashJoint || repeats && a.before >= wrapJoint
	})
}

// mayHoldName reports whether a later word of a labelled teacher or room is so unlike one that it may be the course.
func (t *Text) mayHoldName(label lexicon.Role, words []atom) bool {
	return label != lexicon.Name && slices.ContainsFunc(words, func(a atom) bool {
		word := string(t.folded[a.start:a.end])
		if a.before < wrapJoint || a.depth > 0 || lexicon.AsCourse(word) == lexicon.Unlike {
			return false
		}
		if label == lexicon.Teacher || label == lexicon.Assistant {
			return lexicon.AsPerson(word) < lexicon.Likely && !lexicon.IsTitle(word) && a.end-a.start > 1
		}
		return lexicon.AsPlace(word) == lexicon.Unlike && a.end-a.start > 1
	})
}
