package island

import (
	"os"
	"path/filepath"
	"testing"
)

func TestFindProfiles(t *testing.T) {
	root := t.TempDir()
	for _, folder := range []string{"old/Profiles", "upgraded/Profiles", "upgraded/data/Profiles", "other"} {
		if err := os.MkdirAll(filepath.Join(root, folder), 0o777); err != nil {
			t.Fatal(err)
		}
	}
	for given, want := range map[string]string{"old": "old/Profiles", "old/Profiles": "old/Profiles", "upgraded": "upgraded/data/Profiles", "other": "", "gone": ""} {
		got, err := FindProfiles(filepath.Join(root, given))
		if want == "" && err == nil || want != "" && got != filepath.Join(root, want) {
			t.Errorf("%s gives %q, %v", given, got, err)
		}
	}
}

func TestPlaceReplacesNothing(t *testing.T) {
	folder := t.TempDir()
	theirs := map[string]string{"一班.json": "in use", "一班-2.json.bak": "deleted"}
	for name, text := range theirs {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	for _, c := range []struct {
		profile, name string
		written       bool
	}{{"first", "一班-3.json", true}, {"first", "一班-3.json", false}, {"corrected", "一班-4.json", true}} {
		path, written, err := Place(folder, "一班", []byte(c.profile))
		if err != nil || filepath.Base(path) != c.name || written != c.written {
			t.Errorf("%+v: got %s, %t, %v", c, path, written, err)
		}
		theirs[c.name] = c.profile
	}
	for name, want := range theirs {
		if got, _ := os.ReadFile(filepath.Join(folder, name)); string(got) != want {
			t.Errorf("%s holds %q", name, got)
		}
	}
}
