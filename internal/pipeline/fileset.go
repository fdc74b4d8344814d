package pipeline

import (
	"os"
	"slices"
)

// A fileSet tells whether a path leads to one of many files, by whatever name, without comparing it with each.
type fileSet map[fileStamp][]string

type fileStamp struct{ size, modified int64 }

func stampOf(path string) (fileStamp, bool) {
	info, err := os.Stat(path)
	if err != nil {
		return fileStamp{}, false
	}
	return fileStamp{info.Size(), info.ModTime().UnixNano()}, true
}

func (set fileSet) add(paths ...string) {
	for _, path := range paths {
		if stamp, ok := stampOf(path); ok {
			set[stamp] = append(set[stamp], path)
		}
	}
}

func (set fileSet) has(path string) bool {
	stamp, ok := stampOf(path)
	return ok && slices.ContainsFunc(set[stamp], func(member string) bool { return SameFile(member, path) })
}

// SameFile reports whether two paths lead to one file that exists.
func SameFile(a, b string) bool {
	first, errA := os.Stat(a)
	second, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(first, second)
}

func isRegular(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}
