package kedazi

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"

	"kebiao/internal/entity"
	format "kebiao/internal/format/kedazi"
	"kebiao/internal/message"
	"kebiao/internal/store"
	"kebiao/schedule"
)

// KeepCourses completes the import of courses.json into a term: it sets the user's lab groups and keeps the file.
func KeepCourses(tx *store.Tx, book *entity.Book, termID string, text []byte) error {
	file, err := format.ParseCourses(text)
	if err != nil {
		return err
	}
	groups := file.Groups
	// A group that the file has not changed may since have been changed in the store.
	if earlier, err := savedCourses(tx, termID); err != nil {
		return err
	} else if earlier != nil {
		for name, group := range earlier.Groups {
			if groups[name] == group {
				delete(groups, name)
			}
		}
	}
	setGroups(book, termID, groups)
	return originals.Put(tx, termID, text)
}

func setGroups(book *entity.Book, termID string, groups map[string]string) {
	for _, c := range entity.All[*entity.Course](book) {
		if group := groups[c.Title]; group != "" && c.TermID == termID {
			c = entity.Copy(c)
			c.Group = group
			book.Put(c)
		}
	}
}

// savedCourses returns nil if no file was imported into the term.
func savedCourses(tx *store.Tx, termID string) (*format.CoursesFile, error) {
	text, found, err := originals.Get(tx, termID)
	if err != nil || !found {
		return nil, err
	}
	file, err := format.ParseCourses(text)
	if err == nil {
		file.Schedule.Original = text
	}
	return file, err
}

func exportCourses(tx *store.Tx, book *entity.Book, term *entity.Term) (File, error) {
	original, err := savedCourses(tx, term.ID)
	if err != nil {
		return File{}, err
	}
	var holidays []format.Holiday
	if original != nil {
		holidays = original.DaysOff
	}
	head, records := headOf(term, holidays), recordsOf(book, term)
	root, _ := format.ParseObject(format.Encode(head))
	entries := []json.RawMessage{}
	if original != nil {
		if root, entries, records, err = mergeCourses(original, head, records); err != nil {
			return File{}, err
		}
	}
	for _, r := range records {
		entries = append(entries, format.Encode(r.Course))
	}
	file := File{Name: format.CoursesName, Data: indented(root.With("courses", format.Encode(entries)))}
	file.Losses, err = lossesOf(book, term, file.Data)
	return file, err
}

// mergeCourses applies to the imported file what has changed since. It returns the records that are new as well.
func mergeCourses(original *format.CoursesFile, head format.Head, records []record) (root format.Object, entries []json.RawMessage, added []record, err error) {
	s := original.Schedule
	if err := s.Settle(); err != nil {
		return nil, nil, nil, err
	}
	pristine, err := entity.FromSchedule(s)
	if err != nil {
		return nil, nil, nil, err
	}
	term := entity.All[*entity.Term](pristine)[0]
	setGroups(pristine, term.ID, original.Groups)
	root, _ = format.ParseObject(format.Merge(s.Original, format.Encode(headOf(term, original.DaysOff)), format.Encode(head)))
	then := recordsOf(pristine, term)
	partners, added := pair(then, records)
	entries = slices.Clone(original.Courses)
	for i, was := range then {
		at := original.Records[slices.IndexFunc(s.Meetings, func(m schedule.Meeting) bool { return m.ID == was.ruleID })]
		if partners[i] == nil {
			entries[at] = nil
			continue
		}
		if partners[i].chosen && !was.chosen {
			// The file may have left the group to be counted, and must now say it.
			was.Group = format.Group{}
		}
		entries[at] = format.Merge(entries[at], format.Encode(was.Course), format.Encode(partners[i].Course))
	}
	return root, slices.DeleteFunc(append([]json.RawMessage{}, entries...), func(raw json.RawMessage) bool { return raw == nil }), added, nil
}

// pair finds what became of each record, by ever less of it being the same.
func pair(then, now []record) (partners []*record, unpaired []record) {
	partners, unpaired = make([]*record, len(then)), slices.Clone(now)
	slot := func(r record) string { return fmt.Sprint(*r.Weekday, r.Start, r.End) }
	for _, key := range []func(record) string{
		func(r record) string { return fmt.Sprint(r.Name, slot(r), r.Weeks, r.forGroup) },
		func(r record) string { return r.Name + slot(r) },
		func(r record) string { return r.Name },
		func(r record) string { return fmt.Sprint(slot(r), r.Weeks) },
	} {
		for i, was := range then {
			if at := slices.IndexFunc(unpaired, func(r record) bool { return key(r) == key(was) }); at >= 0 && partners[i] == nil {
				partners[i], unpaired = new(unpaired[at]), slices.Delete(unpaired, at, at+1)
			}
		}
	}
	return partners, unpaired
}

// headOf takes the names of holidays from those given, and else from the law.
func headOf(term *entity.Term, named []format.Holiday) format.Head {
	weeks := term.Weeks()
	head := format.Head{Version: format.CoursesVersion, Semester: cmp.Or(term.Document.Semester, term.Title), FirstDate: min(weeks.Start, weeks.DateOf(1, schedule.Sunday)).String(),
		TotalWeeks: weeks.Weeks, Holidays: []json.RawMessage{}, MakeupDays: []json.RawMessage{}}
	first, last := term.First(), term.EndDate
	for d := range term.Calendar {
		first, last = min(first, d), max(last, d)
	}
	var holidays []format.Holiday
	for d := first; d <= last; d++ {
		teaching, mapped := term.Calendar[d]
		name := schedule.HolidayOn(d)
		if teaching != nil {
			head.MakeupDays = append(head.MakeupDays, format.Encode(format.MakeupDay{Date: d, Weekday: new(int(teaching.Weekday()) - 1)}))
		}
		if teaching != nil || !mapped && (name == "" || term.Holidays != schedule.MainlandHolidays) {
			continue
		}
		if at := slices.IndexFunc(named, func(h format.Holiday) bool { return h.Start <= d && d <= h.End }); at >= 0 {
			name = named[at].Name
		}
		name = cmp.Or(name, "停课")
		if n := len(holidays) - 1; n >= 0 && holidays[n].End == d-1 && holidays[n].Name == name {
			holidays[n].End = d
		} else {
			holidays = append(holidays, format.Holiday{Name: name, Start: d, End: d})
		}
	}
	for _, h := range holidays {
		head.Holidays = append(head.Holidays, format.Encode(h))
	}
	return head
}

// lossesOf reads the file back, and names the days on which its lessons are not the term's.
func lossesOf(book *entity.Book, term *entity.Term, data []byte) ([]message.Localized, error) {
	saved, err := book.Schedule(term)
	if err != nil {
		return nil, err
	}
	back, err := format.Read(data)
	if err == nil {
		err = back.Settle()
	}
	if err != nil {
		return nil, err
	}
	var lessons [2]map[schedule.Date][]string
	for i, s := range []*schedule.Schedule{saved, back} {
		x, err := s.Expand()
		if err != nil {
			return nil, err
		}
		lessons[i] = map[schedule.Date][]string{}
		for _, l := range x.Lessons {
			lessons[i][l.Date] = slices.Compact(slices.Sorted(slices.Values(append(lessons[i][l.Date], l.Meeting.Name+l.Extent().String()))))
		}
	}
	var days, untimed message.List
	for _, side := range lessons {
		for d := range side {
			if !slices.Equal(lessons[0][d], lessons[1][d]) {
				days = append(days, d.String())
			}
		}
	}
	slices.Sort(days)
	for _, u := range saved.Unscheduled {
		untimed = append(untimed, u.Name)
	}
	return slices.Concat(lossOf(message.KedaziDaysDiffer, slices.Compact(days)), lossOf(message.KedaziUntimed, untimed)), nil
}
