package testenv

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"testing"
)

// Shared returns a file of the folder "shared" beside the checkout, which holds
// what may not be committed. Without the file the test is skipped, also in CI.
func Shared(t testing.TB, name string) []byte {
	t.Helper()
	data, err := os.ReadFile(SharedPath(t, name))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// SharedPath is like [Shared], but returns the path, which may be a folder's.
func SharedPath(t testing.TB, name string) string {
	t.Helper()
	root, err := os.Getwd()
	if err != nil {
		t.Fatal(err)
	}
	for ; filepath.Dir(root) != root; root = filepath.Dir(root) {
		if _, err := os.Stat(filepath.Join(root, "go.mod")); err == nil {
			break
		}
	}
	path := filepath.Join(root, "..", "shared", name)
	if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
		t.Skipf("../shared/%s is absent", name)
	}
	return path
}
