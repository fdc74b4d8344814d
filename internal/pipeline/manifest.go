package pipeline

import (
	"bytes"
	"encoding/json"
	"path/filepath"
	"slices"
)

// A manifest is the last line of a report. It says which files kebiao wrote
// there and from what, and so which of them it may replace.
type manifest struct {
	Version int `json:"version"`
	origin
	// Report is the checksum of the rest of the report.
	Report string `json:"report"`
	// Files maps names to checksums.
	Files map[string]string `json:"files"`
}

// An origin tells the timetable that a set of outputs was made from.
type origin struct {
	// Place and Content are checksums of the source's path from the report's
	// folder and of its bytes. Either may change: a source is updated, or moved.
	Place   string `json:"place,omitempty"`
	Content string `json:"content"`
	// Label is the timetable's, and Combined the source's.
	Label    string `json:"label,omitempty"`
	Combined bool   `json:"combined,omitempty"`
}

const (
	manifestVersion = 1
	manifestOpen    = "\n<!-- kebiao-files "
	manifestClose   = " -->"
)

// appendTo returns the report with the manifest. JSON escapes the > that could end the comment.
func (m manifest) appendTo(body []byte) ([]byte, error) {
	line, err := json.Marshal(m)
	return append(body, manifestOpen+string(line)+manifestClose+"\n"...), err
}

// splitReport parts a report into its manifest and the rest.
func splitReport(report []byte) (m manifest, body []byte, ok bool) {
	at := bytes.LastIndex(report, []byte(manifestOpen))
	if at < 0 {
		return m, nil, false
	}
	line, after, _ := bytes.Cut(report[at+len(manifestOpen):], []byte(manifestClose))
	ok = json.Unmarshal(line, &m) == nil && m.Version == manifestVersion && m.Files != nil
	return m, append(slices.Clip(report[:at]), bytes.TrimLeft(after, "\r\n")...), ok
}

// newManifest starts the manifest of a timetable's outputs in a folder.
func newManifest(source *Source, t *Timetable, folder string) manifest {
	return manifest{Version: manifestVersion, Files: map[string]string{},
		origin: origin{placeOf(source.Path, folder), source.checksum, t.Label, source.combined}}
}

func placeOf(path, folder string) string {
	if path == "" {
		return ""
	}
	if absolute, err := filepath.Abs(folder); err == nil {
		if relative, err := filepath.Rel(absolute, path); err == nil {
			path = relative
		}
	}
	return checksum([]byte(filepath.ToSlash(path)))
}

func (m manifest) sameSource(other manifest) bool {
	return m.Content == other.Content || m.Place != "" && m.Place == other.Place
}

// listsInput reports whether the source is itself one of the files, as a data file may be.
func (m manifest) listsInput(source *Source, folder string) bool {
	name := filepath.Base(source.Path)
	return source.isData && m.Files[name] != "" && SameFile(source.Path, filepath.Join(folder, name))
}
