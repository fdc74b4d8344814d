package cell

import (
	"strings"
	"unicode/utf8"

	"kebiao/internal/notation"
	"kebiao/normalize/internal/lexicon"
)

// This file reads the values of fields that a label, markup or a column's header names.

// open prepares for the value of a label.
func (l *lexer) open(role lexicon.Role) {
	l.pending.afterLabel, l.pending.labelled, l.expect = true, lexicon.NoRole, lexicon.NoRole
	switch role {
	case lexicon.Name, lexicon.Teacher, lexicon.Room, lexicon.Campus, lexicon.Building, lexicon.Assistant:
		l.pending.labelled = role
	default:
		l.expect = role
	}
}

func readByGrammar(role lexicon.Role) bool {
	switch role {
	case lexicon.Weeks, lexicon.Periods, lexicon.Day, lexicon.Date, lexicon.When, lexicon.Mixed, lexicon.Parity, lexicon.StartTime, lexicon.EndTime:
		return true
	}
	return false
}

func (l *lexer) readLabel(name label) int {
	l.endWord(name.start)
	l.labels = l.labels[1:]
	l.open(name.role)
	start := name.end
	for l.at(start) == ' ' && l.glyphs[start].before < lineSeam {
		start++
	}
	if readByGrammar(name.role) || l.pending.labelled != lexicon.NoRole {
		return start
	}
	l.expect = lexicon.NoRole
	return l.emitValue(name.role, start, l.valueEnd(name.role, start))
}

// valueEnd finds the end of a labelled value that no grammar describes.
func (l *lexer) valueEnd(role lexicon.Role, start int) int {
	if start == len(l.folded) || l.glyphs[start].before >= lineSeam {
		return start
	}
	limit := l.limit(start, len(l.folded))
	labelFollows := len(l.labels) > 0 && l.labels[0].start == limit && l.glyphs[limit].before < lineSeam && notation.Closer(l.at(limit-1)) == 0
	freeText := role == lexicon.Note || role == lexicon.Exam || role == lexicon.Topic
	numeric := role == lexicon.Credits || role == lexicon.Size || role == lexicon.WeeklyHours || role == lexicon.Code
	depth, firstBreak := 0, limit
	for i := start; i < limit; i++ {
		r, g := l.folded[i], l.glyphs[i]
		if notation.Closer(r) != 0 {
			depth++
		} else if isCloser(r) {
			depth--
		}
		if depth < 0 {
			return i
		}
		if i == start {
			continue
		}
		if g.bold != l.glyphs[start].bold || numeric && !l.continuesNumber(role, i) {
			return i
		}
		if (g.before == unsureSeam || r == ' ' && !freeText) && !labelFollows {
			return i
		}
		if g.before >= wrapSeam && (!notation.IsDigit(r) || g.before == unsureSeam && role == lexicon.Code || l.beginsName(i)) && !freeText && isWholeValue(role, l.folded[start:i]) {
			return i
		}
		if role == lexicon.Classes && depth == 0 && limit < len(l.folded) && l.endsClasses(i, limit) {
			return i
		}
		if g.before == unsureSeam {
			firstBreak = min(firstBreak, i)
		}
		if !freeText && (g.before != noSeam || strings.ContainsRune(" /,;", l.folded[i-1])) {
			// Another lesson has begun, most likely on a line of its own.
			if _, ok := l.marked(i, limit); ok {
				return min(i, firstBreak)
			}
		}
	}
	return limit
}

// endsClasses reports whether a list of classes may end at i, and what follows is a course and no class.
func (t *Text) endsClasses(i, limit int) bool {
	const separators = ",;/ "
	if t.folded[i] == '|' || lexicon.IsMark(t.folded[i]) {
		return true
	}
	// A class that ends in 班 or in a year's digits is whole, so the line may have been ended on purpose.
	whole := t.at(i-1) == '班' || notation.IsDigit(t.at(i-1)) && notation.IsDigit(t.at(i-2))
	if !strings.ContainsRune(separators, t.folded[i]) && (!whole || t.glyphs[i].before < wrapSeam) {
		return false
	}
	next := strings.TrimLeft(t.slice(t.folded, i, min(limit, i+longestToken), " "), separators)
	if end := strings.IndexFunc(next, func(r rune) bool { return strings.ContainsRune(separators+"|", r) || lexicon.IsMark(r) }); end >= 0 {
		next = next[:end]
	}
	if lexicon.AsClass(next) > lexicon.Unlike || strings.HasSuffix(next, "班") || lexicon.Words("级 届").Begins(next) || !whole && strings.ContainsFunc(next, notation.IsDigit) {
		return false
	}
	course := lexicon.AsCourse(next)
	return course >= lexicon.Likely || course == lexicon.Possible && utf8.RuneCountInString(next) > 2 && !notation.IsDigit(rune(next[0]))
}

// beginsName reports whether a digit at i begins a name such as 3D打印.
func (t *Text) beginsName(i int) bool {
	return notation.IsLatin(t.at(i+1)) && t.glyphs[i+1].before < unsureSeam && t.hanAt(i+2)
}

// isWholeValue reports whether a value needs nothing from the next line: a code, a count, or a keyword such as 必修.
func isWholeValue(role lexicon.Role, value []rune) bool {
	if role == lexicon.Code {
		return len(value) > 4 && notation.IsDigit(value[len(value)-1])
	}
	if role == lexicon.Ignored {
		return len(value) < 4 && strings.Trim(string(value), "0123456789") == ""
	}
	return len(value) > 1 && lexicon.Keyword(string(value)) == role
}

// continuesNumber reports whether the rune at i may be part of a number or, for a code, of that.
func (t *Text) continuesNumber(role lexicon.Role, i int) bool {
	switch r := t.folded[i]; {
	case role == lexicon.Code:
		return isAlphanumeric(r) || strings.ContainsRune(".-_", r)
	case r == ',':
		return role == lexicon.Credits && t.isDecimalComma(i)
	case r == '/':
		// In 4.0/5G通信 the next field begins with a digit.
		return !notation.IsLatin(t.at(i + 2))
	default:
		return notation.IsDigit(r) || strings.ContainsRune(".-_", r)
	}
}

func (l *lexer) emitValue(role lexicon.Role, start, end int) int {
	last := end
	for last > start && strings.ContainsRune(" \t/,;|", l.folded[last-1]) {
		last--
	}
	if last > start {
		l.emit(atom{start: start, end: last, role: role})
	}
	return last
}

// readMarked reads text whose role is given from outside. It returns i if the
// text is left to the grammars.
func (l *lexer) readMarked(i int) int {
	l.endWord(i)
	role := l.glyphs[i].field
	end := i + 1
	for end < len(l.glyphs) && l.glyphs[end].field == role && (l.glyphs[end].before < lineSeam || role == lexicon.Name || role == lexicon.Note) {
		wholeWeeks := role == lexicon.Weeks && l.glyphs[end].before == unsureSeam && l.folded[end-1] == '周' && l.folded[end] == '第'
		if wholeWeeks || role == lexicon.Room && l.glyphs[end].before >= wrapSeam && l.partsRooms(i, end) {
			l.glyphs[end].before = lineSeam
			break
		}
		end++
	}
	l.open(role)
	l.pending.labelled, l.pending.depth, l.pending.floor = lexicon.NoRole, 0, 0
	if a, ok := l.wholeValue(role, i, end); ok {
		l.emit(a)
		return end
	}
	if readByGrammar(role) {
		return i
	}
	l.expect = lexicon.NoRole
	if last := l.emitValue(role, i, end); last > i {
		return last
	}
	return end
}

// partsRooms reports whether a break that looks like wrapping stands between two numbered rooms, or a room and its repeat.
func (l *lexer) partsRooms(start, at int) bool {
	next := string(l.folded[at:l.limit(at, at+12)])
	if first := string(l.folded[start:at]); lexicon.AsPlace(first) >= lexicon.Likely && (strings.HasPrefix(first, next) || strings.HasPrefix(next, first)) && (len(next) > len("字字") || next == first) {
		return true
	}
	return at-start > 2 && notation.IsDigit(l.at(at-1)) && notation.IsDigit(l.at(at-2)) && notation.Closer(l.at(at)) == 0 &&
		strings.ContainsFunc(next, notation.IsDigit) && lexicon.AsPlace(next) >= lexicon.Likely && (!notation.IsDigit(l.at(at)) || notation.IsDigit(l.at(at-3)))
}

// wholeValue reads the forms that only make sense as all of a field, such as
// the date that a spreadsheet made of 1-8, or 三 for Wednesday.
func (l *lexer) wholeValue(role lexicon.Role, start, end int) (atom, bool) {
	if !readByGrammar(role) {
		return atom{}, false
	}
	text := l.slice(l.folded, start, end, "")
	a, ok := atom{start: start, end: end, role: role}, false
	switch role {
	case lexicon.Weeks, lexicon.Parity:
		if a.when.weeks, ok = notation.ParseWeeks(text); ok {
			a.role = weeksRole(a.when.weeks)
		}
		// A column of parities may count 0, 1 and 2 for every, odd and even.
		if role == lexicon.Parity && len(text) == 1 && text >= "0" && text <= "2" {
			a.role, a.when.weeks, ok = role, notation.Weeks{Parity: notation.Parity(text[0] - '0')}, true
		}
	case lexicon.Periods:
		a.when.periods, ok = notation.ParsePeriods(text)
	case lexicon.Day:
		var day int
		day, ok = notation.ParseWeekday(lexicon.Squeeze(text))
		if a.when.days = []int{day}; !ok {
			a.when.days, ok = notation.ParseWeekdays(text)
		}
	case lexicon.Date:
		if a.when.date, ok = notation.ParseDate(text); !ok {
			a.when.date, ok = notation.ParseSerialDate(text)
		}
	}
	return a, ok
}

func weeksRole(w notation.Weeks) lexicon.Role {
	if w.List == nil && w.From == 0 {
		return lexicon.Parity
	}
	return lexicon.Weeks
}

// limit returns where the line, the marked field or the stretch before the next label ends.
func (l *lexer) limit(i, most int) int {
	end := min(len(l.folded), most)
	if len(l.labels) > 0 && l.labels[0].start >= i {
		end = min(end, l.labels[0].start)
	}
	for j := i + 1; j < end; j++ {
		if l.glyphs[j].before >= lineSeam || l.glyphs[j].field != l.glyphs[i].field {
			return j
		}
	}
	return end
}
