package rotation

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"kebiao/internal/notation"
	"kebiao/normalize/internal/datetime"
	"kebiao/normalize/internal/lexicon"
)

// facts are what the labels and the text of one place say.
type facts struct {
	Turn
	weeks  []int
	dates  []notation.Date
	groups []string
}

func (f facts) saysWhen() bool { return f.weeks != nil || f.dates != nil }

// over returns f with its gaps filled from other.
func (f facts) over(other facts) facts {
	if f.dates == nil {
		f.dates, f.Until = other.dates, other.Until
	}
	f.Topic, f.Room, f.Teacher, f.Course = cmp.Or(f.Topic, other.Topic), cmp.Or(f.Room, other.Room), cmp.Or(f.Teacher, other.Teacher), cmp.Or(f.Course, other.Course)
	f.weeks, f.groups = firstOf(f.weeks, other.weeks), firstOf(f.groups, other.groups)
	return f
}

// turns returns one for each group in each week, or on each date.
func (f facts) turns() (turns []Turn) {
	turn := f.Turn
	forGroups := func() {
		for _, turn.Group = range firstOf(f.groups, []string{""}) {
			turns = append(turns, turn)
		}
	}
	for _, turn.Week = range f.weeks {
		forGroups()
	}
	if f.weeks == nil {
		for _, turn.Date = range f.dates {
			forGroups()
		}
	}
	return turns
}

// set enters text whose role is known, and reports whether it could be read so.
func (f *facts) set(r role, printed string) bool {
	text := strings.Join(strings.Fields(printed), " ")
	if isBlank(text) {
		return true
	}
	switch r {
	case weekRole:
		f.weeks = readWeeks(text, true)
		return f.weeks != nil
	case dateRole:
		f.dates, f.Until = readDates(text)
		return f.dates != nil
	case groupRole:
		f.groups = readGroups(text, true)
		return f.groups != nil || words("全 所有").Within(text)
	case classRole:
		f.groups = []string{text}
	case topicRole:
		turn := describe(printed)
		f.Topic, f.Room, f.Teacher = turn.Topic, cmp.Or(turn.Room, f.Room), cmp.Or(turn.Teacher, f.Teacher)
	case roomRole:
		f.Room = text
	case teacherRole:
		f.Teacher = cmp.Or(strings.Join(lexicon.People(text), "、"), text)
	case courseRole:
		f.Course = text
	}
	return true
}

func isBlank(text string) bool { return lexicon.IsBlank(lexicon.Reduce(text)) }

// readDates reads a date, a list of them, or the first and the last of a run.
func readDates(printed string) (dates []notation.Date, until notation.Date) {
	w, _ := datetime.Read(printed)
	if w.Dates == nil || w.Dates[0].Month == 0 {
		return nil, until
	}
	return w.Dates, w.Until
}

// readWeeks reads 第3周, which a date may follow. If bare, 3 and 三 will do.
func readWeeks(printed string, bare bool) []int {
	text := notation.Fold(strings.TrimSpace(printed))
	w, n := notation.ScanWeeks(text)
	if n == 0 && bare {
		for _, spelling := range []string{printed, notation.GroupKey(printed)} {
			if w, ok := notation.ParseWeeks(spelling); ok {
				return w.List
			}
		}
		w, n = notation.ScanBareWeeks(text)
	}
	if n == 0 || n == len(text) {
		return w.List
	}
	if dates, _ := readDates(string(text[n:])); dates == nil {
		return nil
	}
	return w.List
}

// readGroups reads 第1组, A组, 1、2组 and 1-3组. If bare, 1 will do.
func readGroups(printed string, bare bool) (groups []string) {
	text := strings.ToUpper(lexicon.Reduce(printed))
	if open := strings.IndexByte(text, '('); open > 0 {
		text = text[:open]
	}
	// Its members may follow.
	if name, members, found := strings.Cut(text, "组"); found && lexicon.AsPeople(strings.TrimPrefix(members, ":")) >= lexicon.Likely {
		text = name + "组"
	}
	if !bare && !strings.Contains(text, "组") && !strings.HasPrefix(text, "GROUP") {
		return nil
	}
	for name := range strings.FieldsFuncSeq(text, func(r rune) bool { return strings.ContainsRune("、,/和+", r) }) {
		key := strings.ToUpper(notation.GroupKey(name))
		if run, ok := notation.ParseWeeks(key); ok && len(run.List) > 1 && strings.Contains(key, "-") {
			for _, n := range run.List {
				groups = append(groups, strconv.Itoa(n)+"组")
			}
			continue
		}
		if key == "" || len(key) > 4 || strings.ContainsFunc(key, func(r rune) bool { return notation.IsHan(r) && !strings.ContainsRune("甲乙丙丁", r) }) {
			return nil
		}
		groups = append(groups, key+"组")
	}
	return groups
}

// describe parts a topic from the room and the teacher that follow it.
func describe(printed string) (t Turn) {
	const openers = " 　\t\n/(（,，;；@"
	pieces := strings.FieldsFunc(printed, func(r rune) bool { return strings.ContainsRune(openers+")）", r) })
	end := len(printed)
	for i, piece := range slices.Backward(pieces) {
		// The first piece is the topic, unless a place and a teacher are all that there is.
		mayBeTaken := i > 0 || t.Teacher != "" && lexicon.AsPlace(notation.Folded(piece)) >= lexicon.Likely
		if !mayBeTaken || !t.takeDetail(piece, codeKey(pieces[0]) != "") {
			t.Topic = strings.Join(strings.Fields(strings.TrimRight(printed[:end], openers)), " ")
			break
		}
		end = strings.LastIndex(printed[:end], piece)
	}
	return t
}

// takeDetail reports whether a piece is the room or the teacher. What follows a code is more likely its topic.
func (t *Turn) takeDetail(piece string, afterCode bool) bool {
	r := noRole
	if label, value, labelled := strings.Cut(strings.ReplaceAll(piece, "：", ":"), ":"); labelled {
		r, piece = roleOf(label), value
	}
	folded := notation.Folded(piece)
	_, isWeekday := notation.ParseWeekday(piece)
	isDoor := len(folded) >= 3 && strings.TrimFunc(folded, notation.IsDigit) == ""
	switch people := lexicon.AsPeople(folded); {
	case isWeekday:
		// 周三 is shaped like a name.
		return false
	case t.Room == "" && (r == roomRole || isDoor || lexicon.AsPlace(folded) >= lexicon.Likely):
		t.Room = piece
	case t.Teacher == "" && (r == teacherRole || people == lexicon.Certain || people == lexicon.Likely && !afterCode):
		t.Teacher = piece
	default:
		return false
	}
	return true
}

func firstOf[T any](a, b []T) []T {
	if a != nil {
		return a
	}
	return b
}
