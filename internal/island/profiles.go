// Package island works with an installed ClassIsland: it puts profiles in the
// app's folder, and follows the running app over its IPC pipe.
package island

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"kebiao/internal/message"
)

// FindProfiles returns the folder of profiles. The given folder is that one or
// the app's. If it is empty, an installed ClassIsland 2 is looked for.
func FindProfiles(given string) (string, error) {
	folder, notFound := given, message.IslandNoProfiles.With(given)
	if given == "" {
		settings, err := os.UserConfigDir()
		if notFound = message.IslandNotInstalled.With(); err != nil {
			return "", notFound
		}
		folder = filepath.Join(settings, "ClassIsland")
	}
	folder, err := filepath.Abs(folder)
	if err != nil {
		return "", err
	}
	// An upgraded app keeps the folder of 1.x beside the one that it now reads.
	for _, within := range []string{"data/Profiles", "Data/Profiles", "Profiles", "."} {
		candidate := filepath.Join(folder, within)
		if info, err := os.Stat(candidate); err == nil && info.IsDir() && strings.EqualFold(filepath.Base(candidate), "Profiles") {
			return candidate, nil
		}
	}
	return "", notFound
}

// Place writes a profile as stem.json, or else as stem-2.json and so on. It never
// replaces a file. If one of them is this very profile, nothing is written.
func Place(folder, stem string, profile []byte) (path string, written bool, err error) {
	for n := 1; ; n++ {
		if path = filepath.Join(folder, stem+".json"); n > 1 {
			path = filepath.Join(folder, fmt.Sprintf("%s-%d.json", stem, n))
		}
		if old, err := os.ReadFile(path); err == nil && bytes.Equal(old, profile) {
			return path, false, nil
		}
		// The app would save over the backup of a profile that was deleted.
		if _, err := os.Lstat(path + ".bak"); err == nil {
			continue
		}
		file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
		if errors.Is(err, fs.ErrExist) {
			continue
		}
		if err == nil {
			_, err = file.Write(profile)
			if err = errors.Join(err, file.Close()); err != nil {
				_ = os.Remove(path)
			}
		}
		if failed, ok := errors.AsType[*fs.PathError](err); ok {
			return "", false, &fs.PathError{Op: "write", Path: path, Err: failed.Err}
		}
		return path, err == nil, err
	}
}
