package cli

import (
	"encoding/json"
	"errors"
	"image"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"kebiao/internal/assets"
	"kebiao/internal/onnx"
	"kebiao/internal/scantest"
)

// No test of this package loads the engine in its own process, where it would stay loaded.

func writeFiles(t *testing.T, files map[string][]byte) {
	t.Helper()
	for path, data := range files {
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, data, 0o600)); err != nil {
			t.Fatal(err)
		}
	}
}

func twoPictures(t *testing.T) map[string][]byte {
	return map[string][]byte{
		"a.png": scantest.PNG(t, image.NewGray(image.Rect(0, 0, 300, 200))), "b.png": scantest.PNG(t, image.NewGray(image.Rect(0, 0, 200, 300))),
	}
}

func withoutAssets(t *testing.T) (library string) {
	t.Helper()
	if !onnx.Built {
		t.Skip("this build has no OCR")
	}
	folder := t.TempDir()
	t.Setenv("KEBIAO_ASSETS", folder)
	// Without npm, an offer that is taken up downloads nothing.
	t.Setenv("PATH", folder)
	runtime, _ := assets.Runtime(assets.ThisPlatform)
	return filepath.Join(folder, runtime.Name)
}

func TestAPictureWithNoAssets(t *testing.T) {
	withoutAssets(t)
	for _, test := range []struct {
		typed            string
		offers, installs int
	}{{"", 0, 0}, {"\n", 1, 0}, {"no\n", 1, 0}, {"Y\n", 1, 1}} {
		c, printed := testConsole(t, test.typed)
		c.interactive = test.typed != ""
		writeFiles(t, twoPictures(t))
		status := c.run("", []string{"a.png", "b.png", "--to", "md"})
		if text := printed.String(); status != statusFailed || !strings.Contains(text, "install it with: kebiao setup") ||
			strings.Count(text, "MB. Install it now?") != test.offers || strings.Count(text, "installing into") != test.installs {
			t.Errorf("typing %q gives status %d and\n%s", test.typed, status, text)
		}
	}
}

func TestADamagedRuntimeIsNamed(t *testing.T) {
	library := withoutAssets(t)
	for _, command := range []string{"a.png", "doctor"} {
		c, printed := testConsole(t, "")
		writeFiles(t, twoPictures(t))
		writeFiles(t, map[string][]byte{library: []byte("\x7FELF")})
		if status := c.run("", []string{command}); status != statusFailed || !strings.Contains(printed.String(), library+", which reads pictures, is damaged") {
			t.Errorf("%s gives status %d and\n%s", command, status, printed)
		}
	}
}

func TestVisionNeverShowsTheKey(t *testing.T) {
	answer := scantest.Answer(`{"lessons": [{"course": "书法", "day": "周五", "periods": "3节"}]}`, "stop")
	for _, test := range []struct {
		reply       scantest.Reply
		from, to    string
		says        string
		wantsStatus int
	}{
		{answer, "", "", "a vision model transcribed the picture", statusDone},
		{scantest.Refusal(403, "denied", "not for "+scantest.Key), "", "", "status 403 (denied: not for ***)", statusFailed},
		{answer, "key: ", "timeout: ", "settings.yaml: line 4: this is not understood", statusFailed},
		{answer, "key: " + scantest.Key, scantest.Key + ": key", "settings.yaml: line 4: this is not understood", statusFailed},
		{answer, "key: ", "key_env: ", "variable that key_env names is empty", statusFailed},
		{answer, "url: ", "# ", "settings.yaml: no vision model is set", statusFailed},
	} {
		withoutAssets(t)
		c, printed := testConsole(t, "")
		settings := strings.Replace(string(scantest.NewService(t, test.reply).Settings(false)), test.from, test.to, 1)
		writeFiles(t, twoPictures(t))
		writeFiles(t, map[string][]byte{c.home.SettingsPath(): []byte(settings)})
		if status := c.run("", []string{"a.png", "--ocr", "vision", "--json"}); status != test.wantsStatus || !strings.Contains(printed.String(), test.says) {
			t.Errorf("status %d, and no %q in\n%s", status, test.says, printed)
		}
		c.run("", []string{"doctor"})
		written, _ := filepath.Glob("*.*")
		for _, path := range append(written, filepath.Join(filepath.Dir(c.home.SettingsPath()), "history-2026-09-01.md")) {
			data, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			printed.Write(data)
		}
		if strings.Contains(printed.String(), scantest.Key[:7]) {
			t.Errorf("the key is in\n%s", printed)
		}
	}
}

func TestDoctorOnWindows(t *testing.T) {
	withoutAssets(t)
	system := t.TempDir()
	t.Setenv("SystemRoot", system)
	for _, want := range []health{missing, healthy} {
		c, printed := testConsole(t, "")
		c.windows = true
		status := c.run("1.2.3", []string{"doctor", "--json"})
		var summary struct {
			Checks []struct{ ID, Status, Hint string }
		}
		if err := json.Unmarshal(printed.Bytes(), &summary); err != nil || status != statusFailed {
			t.Fatalf("status %d, %v:\n%s", status, err, printed)
		}
		if vc := summary.Checks[2]; vc.ID != "vc-runtime" || health(vc.Status) != want || strings.Contains(vc.Hint, "vc_redist") != (want == missing) {
			t.Errorf("got %+v, want %s", vc, want)
		}
		history, _ := os.ReadFile(filepath.Join(filepath.Dir(c.home.SettingsPath()), "history-2026-09-01.md"))
		if !strings.Contains(string(history), "ocr=missing vc-runtime="+string(want)+" npm=off") {
			t.Errorf("the history is %q", history)
		}
		for _, name := range []string{"msvcp140.dll", "msvcp140_1.dll", "vcruntime140.dll", "vcruntime140_1.dll"} {
			writeFiles(t, map[string][]byte{filepath.Join(system, "System32", name): nil})
		}
	}
}
