package pipeline

import "path/filepath"

// PlaceLone chooses the path of a file that no report lists. It takes the first
// choice of the stem that is unused, or whose file isOwn says may be replaced.
func PlaceLone(folder, stem, extension string, isOwn func(content []byte) bool) (out Output) {
	for n := 0; ; n++ {
		out.Path = filepath.Join(folder, variantOf(stem, n)+extension)
		if !exists(out.Path) || isOwn(readRegular(out.Path)) {
			return out
		}
		if n == 0 {
			out.Instead = out.Path
		}
	}
}
