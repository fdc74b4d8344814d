package pipeline

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// An ownFile is one that kebiao wrote. The fields are set for a data file that a report lists.
type ownFile struct {
	checksum string
	origin   *origin
}

// ownFiles tells kebiao's outputs among the files of one folder, by their names.
func ownFiles(files []*Item) map[string]ownFile {
	own := map[string]ownFile{}
	for _, file := range files {
		name := filepath.Base(file.path)
		isBackup := strings.Contains(name, backupMark) && (isDataName(name) || strings.HasSuffix(name, ".md"))
		if isBackup || strings.HasPrefix(name, freeTablePrefix) {
			own[name] = ownFile{}
		}
		if !strings.HasSuffix(name, reportSuffix) {
			continue
		}
		own[name] = ownFile{}
		// A report that cannot be read lists nothing.
		report, _ := file.load()
		m, _, _ := splitReport(report.Data)
		from := m.origin
		for listed, sum := range m.Files {
			if own[listed] = (ownFile{}); isDataName(listed) {
				own[listed] = ownFile{sum, &from}
			}
		}
	}
	return own
}

func isDataName(name string) bool {
	return strings.HasPrefix(name, dataPrefix) && strings.HasSuffix(name, ".json")
}

// An edit is a data file that was changed after kebiao wrote it.
type edit struct {
	file *Item
	origin
	// amongInputs is set if the file lies in a folder that was named, and so is to be read even without its source.
	amongInputs bool
}

func (o ownFile) editOf(file *Item) (e edit, edited bool) {
	if o.origin == nil {
		return e, false
	}
	in, err := file.load()
	return edit{file: file, origin: *o.origin}, err != nil || checksum(in.Data) != o.checksum
}

// sift returns those of one folder's files that are not kebiao's outputs, and notes the data files among the rest.
func (f *Finder) sift(files []*Item, found *gathering) (inputs []*Item) {
	own := ownFiles(files)
	for _, file := range files {
		file.gathered = true
		output, isOwn := own[filepath.Base(file.path)]
		switch e, edited := output.editOf(file); {
		case !isOwn:
			inputs = append(inputs, file)
		case edited:
			e.amongInputs = true
			f.edits = append(f.edits, e)
			found.edited++
		default:
			if f.SkippedOutputs++; output.origin != nil {
				found.data = append(found.data, file)
			}
		}
	}
	return preferDataFiles(inputs)
}

// preferDataFiles handles data files whose reports are gone: Data-x.json replaces x.pdf, unless that is newer.
func preferDataFiles(files []*Item) []*Item {
	data := map[string]*Item{}
	for _, file := range files {
		if name := filepath.Base(file.path); isDataName(name) {
			data[strings.TrimSuffix(name[len(dataPrefix):], ".json")] = file
		}
	}
	return slices.DeleteFunc(files, func(file *Item) bool {
		name := filepath.Base(file.path)
		standIn := data[strings.TrimSuffix(name, filepath.Ext(name))]
		if standIn == nil || standIn.Replaces != "" || file.OnDisk() && isNewer(file.path, standIn.path) {
			return false
		}
		// Another file of the same stem, such as a namesake's, is not its source.
		in, _ := standIn.load()
		if read, err := readData(asUTF8(in.Data)); err != nil || read[0].Meta.SourceFile != name {
			return false
		}
		standIn.Replaces = file.Name
		return true
	})
}

func isNewer(a, b string) bool {
	first, errA := os.Stat(a)
	second, errB := os.Stat(b)
	return errA == nil && errB == nil && first.ModTime().After(second.ModTime())
}

// attachEdits gives each edit to the gathered item that it was made from. A
// source that has changed since outranks the edit, which was made to its former content.
func (f *Finder) attachEdits(items []*Item) []*Item {
	if f.OutputFolder != "" && slices.ContainsFunc(items, func(item *Item) bool { return item.gathered }) {
		files := filesIn(f.OutputFolder)
		own := ownFiles(files)
		for _, file := range files {
			if e, edited := own[filepath.Base(file.path)].editOf(file); edited {
				f.edits = append(f.edits, e)
			}
		}
	}
	sums := map[*Item]string{}
	sumOf := func(item *Item) string {
		if _, known := sums[item]; !known {
			// An input that cannot be loaded fails when it is read.
			in, _ := item.load()
			sums[item] = checksum(in.Data)
		}
		return sums[item]
	}
	for _, e := range f.edits {
		if slices.ContainsFunc(items, func(item *Item) bool { return item.path == e.file.path }) {
			continue
		}
		folder := filepath.Dir(e.file.path)
		at := slices.IndexFunc(items, func(item *Item) bool { return placeOf(item.path, folder) == e.Place })
		if at < 0 {
			at = slices.IndexFunc(items, func(item *Item) bool { return sumOf(item) == e.Content })
		}
		switch {
		case at < 0 && e.amongInputs:
			items = append(items, e.file)
		case at >= 0 && !e.Combined && items[at].gathered && sumOf(items[at]) == e.Content:
			items[at].edits = append(items[at].edits, e)
			if e.file.OnDisk() {
				f.onDisk = append(f.onDisk, e.file.path)
			}
		}
	}
	return items
}

// apply puts the edited schedule in place of the one that it was made from.
func (e edit) apply(source *Source, opts ReadOptions) error {
	at := slices.IndexFunc(source.Timetables, func(t *Timetable) bool { return t.Label == e.Label })
	if at < 0 {
		return nil
	}
	edited, err := e.file.Read(opts)
	if err != nil {
		return fmt.Errorf("%s: %w", e.file.Name, err)
	}
	source.Timetables[at] = newTimetable(e.Label, edited.Timetables[0].read)
	source.Timetables[at].Edited = e.file.Name
	return nil
}
