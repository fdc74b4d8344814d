package pipeline

import (
	"os"
	"path"
	"path/filepath"
	"strings"
)

// glob matches as Windows does: * and ? whatever the case, and brackets as
// themselves. A part that is ** stands for any number of folders.
func glob(pattern string) []string {
	volume := filepath.VolumeName(pattern)
	wildcard := strings.IndexAny(pattern[len(volume):], "*?")
	if wildcard < 0 {
		return nil
	}
	// The folders before the first wildcard are not searched for: they may be
	// unlistable, or given by their short names.
	folder, _ := filepath.Split(pattern[:len(volume)+wildcard])
	parts := strings.FieldsFunc(pattern[len(folder):], func(r rune) bool { return r == '/' || r == filepath.Separator })
	return globBelow(folder, parts)
}

func globBelow(folder string, parts []string) (matches []string) {
	if len(parts) == 0 {
		return []string{filepath.Clean(folder)}
	}
	anyDepth := parts[0] == "**"
	if anyDepth {
		if matches = globBelow(folder, parts[1:]); len(parts) == 1 {
			return matches
		}
	}
	part := strings.NewReplacer(`[`, `\[`, `\`, `\\`).Replace(strings.ToLower(parts[0]))
	// What cannot be listed matches nothing.
	entries, _ := os.ReadDir(filepath.Clean(folder))
	for _, entry := range entries {
		below := filepath.Join(folder, entry.Name())
		switch fits, _ := path.Match(part, strings.ToLower(entry.Name())); {
		case !fits || entry.IsDir() && isClutter(entry.Name()):
		case !anyDepth:
			matches = append(matches, globBelow(below, parts[1:])...)
		case entry.IsDir():
			matches = append(matches, globBelow(below, parts)...)
		}
	}
	return matches
}
