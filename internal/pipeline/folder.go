package pipeline

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

const (
	// lockPrefix begins the files that Office keeps beside an open document.
	lockPrefix = "~$"
	// freeTablePrefix begins what the command free writes, which lists when there are no lessons.
	freeTablePrefix = "无课表."
	reportSuffix    = ".report.md"
	backupMark      = ".backup-"
)

// isClutter reports whether a file or folder was left by a system or a program, not put there as a timetable.
func isClutter(name string) bool {
	name = strings.ToLower(name)
	return strings.HasPrefix(name, ".") || strings.HasPrefix(name, lockPrefix) ||
		slices.Contains([]string{"__macosx", "thumbs.db", "ehthumbs.db", "desktop.ini", "icon\r", "$recycle.bin", "system volume information"}, name) ||
		slices.Contains([]string{".exe", ".dll", ".bat", ".cmd", ".lnk", ".tmp"}, filepath.Ext(name))
}

// isPageFolder reports whether a folder holds the frames and pictures of a web page that was saved beside it.
func isPageFolder(name string, hasFile func(name string) bool) bool {
	for _, ending := range []string{"_files", ".files", "_文件"} {
		if stem, ok := strings.CutSuffix(name, ending); ok {
			return slices.ContainsFunc([]string{".html", ".htm", ".xls", ".doc", ""}, func(extension string) bool { return hasFile(stem + extension) })
		}
	}
	return false
}

// walk gathers a folder's files, then those of its folders. It follows links to files only, so it cannot go in circles.
func (f *Finder) walk(folder string, found *gathering) {
	entries, err := os.ReadDir(folder)
	if err != nil {
		found.items = append(found.items, failedItem(folder, err))
		return
	}
	hasFile := func(name string) bool { return isRegular(filepath.Join(folder, name)) }
	var files []*Item
	var folders []string
	for _, entry := range entries {
		path := filepath.Join(folder, entry.Name())
		switch {
		case isClutter(entry.Name()) || hasHiddenAttribute(entry) || entry.IsDir() && isPageFolder(entry.Name(), hasFile):
			f.Skipped = append(f.Skipped, path)
		case entry.IsDir():
			folders = append(folders, path)
		// A link that leads nowhere is kept, to be reported missing.
		case !entry.Type().IsRegular() && !isRegular(path) && leadsSomewhere(path), f.isExcepted(path):
			f.Skipped = append(f.Skipped, path)
		default:
			files = append(files, fileItem(path))
		}
	}
	for _, item := range f.sift(files, found) {
		found.items = append(found.items, f.unpack(item)...)
	}
	for _, path := range folders {
		f.walk(path, found)
	}
}

func leadsSomewhere(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

func (f *Finder) isExcepted(path string) bool {
	return slices.ContainsFunc(f.Except, func(other string) bool {
		return nameKey(filepath.Base(other)) == nameKey(filepath.Base(path)) && SameFile(other, path)
	})
}

// expandPattern returns what a pattern matches, less what a folder would leave
// out, unless that is all there is. With no match the pattern is reported missing.
func (f *Finder) expandPattern(pattern string) (items []*Item) {
	matches := glob(pattern)
	if len(matches) == 0 {
		return []*Item{failedItem(pattern, fs.ErrNotExist)}
	}
	own := map[string]map[string]ownFile{}
	var wanted, outputs, clutter []string
	for _, path := range matches {
		folder, name := filepath.Split(path)
		if own[folder] == nil {
			own[folder] = ownFiles(filesIn(folder))
		}
		switch _, isOwn := own[folder][name]; {
		case isClutter(name) || f.isExcepted(path):
			clutter = append(clutter, path)
		case isOwn:
			outputs = append(outputs, path)
		default:
			wanted = append(wanted, path)
		}
	}
	if len(wanted) == 0 {
		wanted, outputs = outputs, nil
	}
	if len(wanted) == 0 {
		wanted, clutter = clutter, nil
	}
	f.Skipped, f.SkippedOutputs = append(f.Skipped, clutter...), f.SkippedOutputs+len(outputs)
	for _, path := range wanted {
		items = append(items, f.expandPath(path)...)
	}
	return items
}

// filesIn lists a folder's own files, or none if it cannot be read.
func filesIn(folder string) (files []*Item) {
	entries, _ := os.ReadDir(filepath.Clean(folder))
	for _, entry := range entries {
		if entry.Type().IsRegular() {
			files = append(files, fileItem(filepath.Join(folder, entry.Name())))
		}
	}
	return files
}
