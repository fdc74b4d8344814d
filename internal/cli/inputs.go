package cli

import (
	"path/filepath"
	"strings"

	"kebiao/internal/message"
	"kebiao/internal/pipeline"
)

// inputPaths returns each input once. Windows leaves wildcards to the program.
func (c *console) inputPaths(args []string) (paths []string) {
	seen := map[string]bool{}
	for _, arg := range args {
		matches := []string{arg}
		if c.windows {
			matches = expandWildcards(arg)
		}
		for _, path := range matches {
			key, err := filepath.Abs(path)
			if err != nil || path == standardStream {
				key = path
			}
			if c.windows {
				key = strings.ToLower(key)
			}
			if !seen[key] {
				seen[key], paths = true, append(paths, path)
			}
		}
	}
	return paths
}

// expandWildcards matches as Windows does: * and ? whatever the case, and
// brackets as themselves. With no match the pattern stays, to be reported missing.
func expandWildcards(pattern string) []string {
	volume := filepath.VolumeName(pattern)
	wildcard := strings.IndexAny(pattern[len(volume):], "*?")
	if wildcard < 0 {
		return []string{pattern}
	}
	// The folders before the first wildcard are not searched for: they may be
	// unlistable, or given by their short names.
	folder, _ := filepath.Split(pattern[:len(volume)+wildcard])
	glob := strings.ReplaceAll(folder, "[", "[[]")
	for _, r := range pattern[len(folder):] {
		switch lower, upper := strings.ToLower(string(r)), strings.ToUpper(string(r)); {
		case r == '[':
			glob += "[[]"
		case lower != upper:
			glob += "[" + lower + upper + "]"
		default:
			glob += string(r)
		}
	}
	if matches, err := filepath.Glob(glob); err == nil && len(matches) > 0 {
		return matches
	}
	return []string{pattern}
}

func (c *console) load(path string) (pipeline.Input, error) {
	if path != standardStream {
		return pipeline.Load(path)
	}
	if c.interactive {
		keys := "Ctrl-D"
		if c.windows {
			keys = "Ctrl-Z, Enter"
		}
		c.say(message.PasteText.With(keys))
	}
	return pipeline.NewInput("", c.stdin)
}

func inputName(path string) message.Localized {
	if path == standardStream {
		return message.Stdin
	}
	return verbatim(path)
}
