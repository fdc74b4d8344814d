package home

import (
	"os"
	"strings"
	"testing"

	"kebiao/internal/termfile"
)

func TestSettingsThatWouldHaveNoEffectAreRefusedAndKept(t *testing.T) {
	folder := t.TempDir()
	h := Find(func(string) string { return folder })
	if err := h.SaveTerm("2026-2027-1", termfile.Settings{Weeks: 16}); err != nil {
		t.Fatal(err)
	}
	const edited = "version: 1\nweeks: 16\noff: 2026-11-05\n"
	if err := os.WriteFile(h.TermPath("2026-2027-1"), []byte(edited), 0o600); err != nil {
		t.Fatal(err)
	}
	if _, err := h.Term("2026-2027-1"); err == nil || !strings.Contains(err.Error(), "--term") {
		t.Errorf("reading gives %v", err)
	}
	err := h.SaveTerm("2026-2027-1", termfile.Settings{Weeks: 20})
	if kept, _ := os.ReadFile(h.TermPath("2026-2027-1")); err == nil || string(kept) != edited {
		t.Errorf("saving gives %v and leaves %s", err, kept)
	}
}
