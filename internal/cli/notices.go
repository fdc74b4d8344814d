package cli

import (
	"cmp"
	"path/filepath"
	"slices"

	"kebiao/internal/message"
	"kebiao/internal/pipeline"
	"kebiao/schedule"
)

const (
	// maxNotices bounds each list of notices, so that the rest stays on the screen.
	maxNotices = 12
	// maxListedFiles is the number of files beyond which they are only counted.
	maxListedFiles = 12
)

// A noticeList says each thing once, with the timetables that it concerns. Past its room it only counts.
type noticeList struct {
	// room is maxNotices if it is zero.
	room    int
	notices []*notice
	more    int
}

type notice struct {
	text, hint message.Localized
	// key is the text in both languages, since one may tell apart what the other does not.
	key string
	// names are the first two of count timetables, and last is the latest.
	names message.List
	last  string
	count int
}

// add takes a notice about the timetable with this name, which is empty if the text names it.
func (l *noticeList) add(text message.Localized, name string) { l.addWithHint(text, nil, name) }

func (l *noticeList) addWithHint(text, hint message.Localized, name string) {
	key := text.In(message.English) + text.In(message.Chinese)
	at := slices.IndexFunc(l.notices, func(n *notice) bool { return n.key == key })
	if at < 0 {
		if len(l.notices) == cmp.Or(l.room, maxNotices) {
			l.more++
			return
		}
		at, l.notices = len(l.notices), append(l.notices, &notice{text: text, hint: hint, key: key})
	}
	if n := l.notices[at]; name != n.last {
		if n.last, n.count = name, n.count+1; n.count <= 2 {
			n.names = append(n.names, name)
		}
	}
}

// named returns the text after the names of its timetables.
func (n *notice) named() message.Localized {
	switch {
	case n.count == 0:
		return n.text
	case n.count > len(n.names):
		return message.About.With(message.AndOthers.With(n.names[0], n.count-1), n.text)
	}
	return message.About.With(n.names, n.text)
}

// wordNotices words the lists. What all timetables share is said without their names.
func (v *conversion) wordNotices(language message.Language, lists ...noticeList) (lines []string) {
	for _, l := range lists {
		for _, n := range l.notices {
			text := n.named()
			if n.count == v.written && (v.written > 1 || len(v.jobs) == 1) {
				text = n.text
			}
			lines = append(lines, harmless(text.In(language)))
		}
		if l.more > 0 {
			lines = append(lines, message.MoreItems.With(l.more).In(language))
		}
	}
	return slices.Compact(lines)
}

// noteTerm remembers what termNotices needs of an open timetable.
func (b *batch) noteTerm(t *pipeline.Timetable) {
	if recalled := b.answers.recalled(t.Semester, t.Saved); recalled != nil && !slices.Contains(b.recalled, b.word(recalled)) {
		b.recalled = append(b.recalled, b.word(recalled))
	}
	term := t.Schedule.Term
	if !slices.ContainsFunc(b.seenTerms, func(seen schedule.Term) bool { return seen.Start == term.Start && seen.Weeks >= term.Weeks }) {
		b.seenTerms = append(b.seenTerms, term)
	}
}

// termNotices says how the given dates were understood, and which saved answers were used.
func (b *batch) termNotices() (notices []string) {
	start := cmp.Or(b.terms.Flags.Start, b.terms.File.Start)
	if start != 0 && start.Weekday() == schedule.Sunday && b.terms.CurrentWeek == 0 {
		notices = append(notices, b.word(message.SundayStart.With(start, pipeline.WeekOne(start))))
	}
	notices = append(notices, b.recalled...)
	for _, day := range slices.Compact(b.terms.StrayDays(b.seenTerms)) {
		notices = append(notices, b.word(message.DayOutsideTerm.With(day)))
	}
	return notices
}

// A fileList holds the first few files that were written, and how many went to each folder.
type fileList struct {
	first, folders []string
	counts         map[string]int
}

func (l *fileList) add(path string) {
	if len(l.first) <= maxListedFiles {
		l.first = append(l.first, path)
	}
	if l.counts == nil {
		l.counts = map[string]int{}
	}
	folder := filepath.Dir(path)
	if l.counts[folder]++; l.counts[folder] == 1 {
		l.folders = append(l.folders, folder)
	}
}

// listFiles names the files, or if there are many says how many are in each folder.
func (c *console) listFiles(files fileList) (list message.List) {
	if len(files.first) <= maxListedFiles {
		for _, path := range files.first {
			list = append(list, harmless(path))
		}
		return list
	}
	for _, folder := range files.folders {
		list = append(list, c.word(message.FilesIn.With(files.counts[folder], absolute(folder))))
	}
	return list
}

func absolute(path string) string {
	if full, err := filepath.Abs(path); err == nil {
		return full
	}
	return path
}
