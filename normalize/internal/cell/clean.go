package cell

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"kebiao/internal/notation"
	"kebiao/normalize/internal/lexicon"
)

// A printed is a string beside its folded form, so that a cut found in one can be made in both.
type printed struct{ raw, folded []rune }

func printedOf(raw string) printed { return printed{[]rune(raw), notation.Fold(raw)}.trim() }

func (p printed) cut(start, end int) printed {
	return printed{p.raw[start:end], p.folded[start:end]}.trim()
}

func (p printed) trim() printed {
	const edges = " \t\n-_,;:/、"
	for len(p.folded) > 0 && strings.ContainsRune(edges, p.folded[0]) {
		p = printed{p.raw[1:], p.folded[1:]}
	}
	for n := len(p.folded); n > 0 && strings.ContainsRune(edges, p.folded[n-1]); n-- {
		p = printed{p.raw[:n-1], p.folded[:n-1]}
	}
	return p
}

// lastAside splits off the bracketed part that ends p.
func (p printed) lastAside() (rest, aside printed, ok bool) {
	n, depth := len(p.folded), 0
	if n == 0 || !isCloser(p.folded[n-1]) {
		return p, printed{}, false
	}
	for i := n - 1; i >= 0; i-- {
		if isCloser(p.folded[i]) {
			depth++
		} else if notation.Closer(p.folded[i]) != 0 {
			depth--
		}
		if depth == 0 {
			return p.cut(0, i), p.cut(i+1, n-1), true
		}
	}
	return p, printed{}, false
}

// firstAside splits off the bracketed part that begins p.
func (p printed) firstAside() (aside, rest printed, ok bool) {
	if len(p.folded) > 0 {
		for i, r := range p.folded {
			if r == notation.Closer(p.folded[0]) {
				return p.cut(1, i), p.cut(i+1, len(p.folded)), true
			}
		}
	}
	return printed{}, p, false
}

// takeName strips a name of its code, its class's number and the marks of its kind.
func (l *Lesson) takeName(v value) {
	name := printedOf(v.raw)
	for {
		rest := l.stripName(name)
		if len(rest.raw) == len(name.raw) || len(rest.raw) == 0 {
			break
		}
		name = rest
	}
	text := strings.Join(strings.Fields(string(name.raw)), " ")
	// 语 文 is letter-spaced.
	if squeezed := lexicon.Squeeze(text); utf8.RuneCountInString(text) == 2*utf8.RuneCountInString(squeezed)-1 {
		text = squeezed
	}
	if l.Name == "" && !lexicon.IsBlank(v.folded) {
		l.Name, l.NameLabelled = text, v.sure
	}
}

func (l *Lesson) stripName(name printed) printed {
	n := len(name.folded)
	if n == 0 {
		return name
	}
	if last := name.folded[n-1]; lexicon.IsMark(last) || last == '*' || last == '&' || last == '@' || last == '#' && notation.IsHan(name.folded[max(n-2, 0)]) {
		return name.cut(0, n-1)
	}
	if first := name.folded[0]; lexicon.IsMark(first) || first == '*' {
		return name.cut(1, n)
	}
	if name.folded[0] == '《' && slices.Index(name.folded, '》') == n-1 {
		return name.cut(1, n-1)
	}
	if aside, rest, ok := name.firstAside(); ok && (len(rest.raw) == 0 || l.takeAside(aside)) {
		if len(rest.raw) == 0 {
			return aside
		}
		return rest
	}
	if rest, aside, ok := name.lastAside(); ok && (l.takeAside(aside) || name.folded[n-1] == ']' && isSectionNumber(aside.folded)) {
		return rest
	}
	// A section's number: 体育_02, 体育-0002, 英语12班.
	classed := name.folded[n-1] == '班'
	start := n
	if classed {
		start--
	}
	end := start
	for start > 0 && notation.IsDigit(name.folded[start-1]) {
		start--
	}
	switch {
	case start == 0 || start == end || classed && notation.IsLatin(name.folded[start-1]) && notation.IsHan(notation.At(name.folded, start-2)) && lexicon.IsSubject(string(name.folded[:start-1])):
		// 物理A2班 is one of a subject's sets.
		return name
	case classed && l.Classes == nil:
		if stem := string(name.folded[:start]); lexicon.AsCourse(stem) < lexicon.Likely && (start < 3 || lexicon.AsClass(stem+"1") > lexicon.Unlike) {
			return name
		}
		l.Classes = []string{string(name.raw[start:])}
	case !classed && name.folded[start-1] != '_' && (name.folded[start-1] != '-' || name.folded[start] != '0'):
		return name
	}
	return name.cut(0, start)
}

func isSectionNumber(text []rune) bool {
	return len(text) == 2 && notation.IsDigit(text[0]) && notation.IsDigit(text[1])
}

// takeAside reports whether a bracketed part of a name is something else, and keeps it if so.
func (l *Lesson) takeAside(aside printed) bool {
	text := string(aside.folded)
	switch role := lexicon.Keyword(text); {
	case role == lexicon.Type:
		l.Type = lexicon.TypeOf(text)
	case role == lexicon.Assessment:
		l.Assessment = lexicon.AssessmentOf(text)
	case role == lexicon.Status:
		l.NotHeld = true
	case role == lexicon.Ignored || len(text) == 2 && text[0] == '0':
	case codeCost(strings.TrimPrefix(text, "*")) < 1:
		l.Code = cmp.Or(l.Code, string(aside.raw))
	case lexicon.AsClass(text) == lexicon.Certain:
		l.Classes = []string{string(aside.raw)}
	default:
		return false
	}
	return true
}

// withoutPrepositions takes a room out of 在A101上课.
func withoutPrepositions(room string) string {
	lead := lexicon.Words("在 去").Prefix(room)
	rest := strings.TrimSuffix(strings.TrimSuffix(room[len(lead):], "课"), "上")
	if lead == "" || strings.HasPrefix(room, "在线") || lexicon.AsPlace(notation.Folded(rest)) < lexicon.Likely {
		return room
	}
	return rest
}

// takePlace puts a room together and takes the campus out of it.
func (l *Lesson) takePlace(campus, building, room string) {
	// A path gives the campus, the building and the room.
	if path := splitList(room, ">"); len(path) == 3 {
		campus, building, room = path[0], path[1], path[2]
	} else if len(path) == 2 && strings.Contains(room, ">>") {
		building, room = path[0], path[1]
	}
	l.Campus = campus
	if building != "" && !strings.Contains(lexicon.Key(room), lexicon.Key(building)) {
		// 3 and 201 are not room 3201.
		if room != "" && notation.IsDigit(rune(building[len(building)-1])) && notation.IsDigit(rune(room[0])) {
			building += "-"
		}
		room = building + room
	}
	place := printedOf(withoutPrepositions(strings.Join(strings.Fields(room), " ")))
	if aside, rest, ok := place.firstAside(); ok && len(rest.raw) == 0 {
		place = aside
	}
	l.RoomRaw = string(place.raw)
	if rest, aside, ok := place.lastAside(); ok && lexicon.AsCampus(string(aside.folded)) == lexicon.Certain {
		l.Campus, place = cmp.Or(l.Campus, string(aside.raw)), rest
	}
	for end := min(len(place.folded), 16); end >= 2; end-- {
		head, rest := place.cut(0, end), place.cut(end, len(place.folded))
		like := lexicon.AsCampus(string(head.folded))
		// 东区 is a campus only where a building follows.
		apart := end < len(place.folded) && place.folded[end] == ' ' && len(rest.folded) > 0 && notation.IsHan(rest.folded[0])
		if like == lexicon.Certain || like == lexicon.Likely && apart {
			l.Campus, place = cmp.Or(l.Campus, string(head.raw)), rest
			break
		}
	}
	if lexicon.IsBlank(string(place.folded)) {
		l.RoomRaw = ""
		return
	}
	l.Room = string(place.raw)
	if lexicon.AsCampus(campus) == lexicon.Likely && !notation.IsHan(place.folded[0]) {
		l.Campus, l.Room, l.RoomRaw = "", campus+" "+l.Room, campus+" "+l.RoomRaw
	}
}
