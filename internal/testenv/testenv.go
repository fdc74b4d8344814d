// Package testenv finds the outside programs and files that some tests need, and measures what a test allocates.
package testenv

import (
	"os"
	"os/exec"
	"testing"
)

// Program returns the path of an outside program, or calls Missing.
func Program(t testing.TB, name string) string {
	t.Helper()
	path, err := exec.LookPath(name)
	if err != nil {
		Missing(t, name)
	}
	return path
}

// Missing skips a test for want of something outside the repository. With
// CI=true it fails the test instead, so that CI cannot pass by skipping.
func Missing(t testing.TB, what string) {
	t.Helper()
	if os.Getenv("CI") == "true" {
		t.Fatalf("%s is not installed", what)
	}
	t.Skipf("%s is not installed", what)
}
