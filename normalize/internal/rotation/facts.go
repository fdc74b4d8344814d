package rotation

import (
	"cmp"
	"slices"
	"strings"

	"kebiao/internal/notation"
	"kebiao/normalize/internal/lexicon"
)

// facts are what the labels and the text of one place say.
type facts struct {
	Turn
	weeks  []int
	groups []string
}

// set enters text whose role is known, and reports whether it could be read so.
func (f *facts) set(r role, printed string) bool {
	text := strings.Join(strings.Fields(printed), " ")
	if lexicon.IsBlank(lexicon.Reduce(text)) {
		return true
	}
	switch r {
	case weekRole:
		weeks, date, ok := readWeeks(text, true)
		f.weeks, f.Date = weeks, cmp.Or(date, f.Date)
		return ok
	case dateRole:
		f.Date = readDate(text)
		return f.Date.Day != 0
	case groupRole:
		f.groups = readGroups(text, true)
		return f.groups != nil || lexicon.Words("全 所有").Within(text)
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

func readDate(printed string) notation.Date {
	text := []rune(strings.Trim(lexicon.Reduce(printed), "()"))
	if d, n := notation.ScanDate(text); n > 0 {
		return d
	}
	if d, ok := notation.ParseSerialDate(string(text)); ok {
		return d
	}
	d, _ := notation.ScanShortDate(text)
	return d
}

// readWeeks reads 第3周, which a date may follow. If bare, 3 will do.
func readWeeks(printed string, bare bool) (weeks []int, date notation.Date, ok bool) {
	text := notation.Fold(strings.TrimSpace(printed))
	w, n := notation.ScanWeeks(text)
	if n == 0 && bare {
		if w, ok = notation.ParseWeeks(printed); ok {
			return w.List, date, w.List != nil
		}
		if key := notation.GroupKey(printed); key != printed {
			w, ok = notation.ParseWeeks(key)
			return w.List, date, ok && w.List != nil
		}
		w, n = notation.ScanBareWeeks(text)
	}
	rest := strings.TrimSpace(string(text[n:]))
	date = readDate(rest)
	return w.List, date, w.List != nil && (rest == "" || date.Day != 0)
}

// readGroups reads 第1组, A组, 1、2组 and 1-3组. If bare, 1 will do.
func readGroups(printed string, bare bool) (groups []string) {
	text := strings.ToUpper(lexicon.Reduce(printed))
	if open := strings.IndexByte(text, '('); open > 0 {
		text = text[:open]
	}
	if !bare && !strings.Contains(text, "组") && !strings.HasPrefix(text, "GROUP") {
		return nil
	}
	for name := range strings.FieldsFuncSeq(text, func(r rune) bool { return strings.ContainsRune("、,/和+", r) }) {
		key := strings.ToUpper(notation.GroupKey(name))
		if run, ok := notation.ParseWeeks(key); ok && len(run.List) > 1 && strings.Contains(key, "-") {
			for _, n := range run.List {
				groups = append(groups, notation.Ranges([]int{n})+"组")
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
	pieces := strings.FieldsFunc(printed, func(r rune) bool { return strings.ContainsRune(" 　\t\n/()（）,，;；@", r) })
	end := len(printed)
	for i, piece := range slices.Backward(pieces) {
		label, value, labelled := strings.Cut(strings.ReplaceAll(piece, "：", ":"), ":")
		if !labelled {
			value = piece
		}
		folded := notation.Folded(value)
		switch number := strings.Trim(folded, "0123456789") == "" && len(folded) >= 3; {
		case i == 0 && (len(pieces) == 1 || t.Teacher == "" || lexicon.AsPlace(folded) < lexicon.Likely):
			t.Topic = strings.Join(strings.Fields(strings.TrimRight(printed[:end], " 　\t\n/(（,，;；@")), " ")
			return t
		case t.Room == "" && (labelled && roleOf(label) == roomRole || number || lexicon.AsPlace(folded) >= lexicon.Likely):
			t.Room = value
		case t.Teacher == "" && (labelled && roleOf(label) == teacherRole || lexicon.AsPeople(folded) >= lexicon.Likely && codeKey(pieces[0]) == "" || lexicon.AsPeople(folded) == lexicon.Certain):
			t.Teacher = value
		default:
			t.Topic = strings.Join(strings.Fields(strings.TrimRight(printed[:end], " 　\t\n/(（,，;；@")), " ")
			return t
		}
		end = strings.LastIndex(printed[:end], piece)
	}
	return t
}

func firstOf[T any](a, b []T) []T {
	if a != nil {
		return a
	}
	return b
}
