package limits

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"kebiao/internal/cli"
)

// peakVariable makes the test binary act as kebiao, and names the file for its memory figures.
const peakVariable = "KEBIAO_TEST_PEAK"

func TestMain(m *testing.M) {
	peakFile := os.Getenv(peakVariable)
	if peakFile == "" {
		os.Exit(m.Run())
	}
	status := cli.Main("test")
	// The peak that a parent is told of includes the parent's own. Only Linux has this file.
	if figures, err := os.ReadFile("/proc/self/status"); err == nil {
		must(0, os.WriteFile(peakFile, figures, 0o600))
	}
	os.Exit(status)
}

// A result is what one process did and cost.
type result struct {
	status   int
	messages string
	// folder holds the outputs.
	folder  string
	cpu     time.Duration
	peakKiB int
}

func save(t testing.TB, name string, data []byte) (path string) {
	t.Helper()
	path = filepath.Join(t.TempDir(), filepath.Base(name))
	if err := os.WriteFile(path, data, 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func convert(t testing.TB, path string) result {
	t.Helper()
	home := t.TempDir()
	r, peakFile := result{folder: filepath.Join(home, "out")}, filepath.Join(home, "peak")
	command := exec.CommandContext(t.Context(), must(os.Executable()), "convert", path, "--to", "ics", "--start", "2026-09-07", "-o", r.folder)
	var messages bytes.Buffer
	command.Env, command.Stderr = append(os.Environ(), peakVariable+"="+peakFile, "KEBIAO_HOME="+home, "KEBIAO_LANG=en"), &messages
	if err := command.Run(); command.ProcessState == nil {
		t.Fatal(err)
	}
	state := command.ProcessState
	r.status, r.messages, r.cpu = state.ExitCode(), messages.String(), state.UserTime()+state.SystemTime()
	if figures, err := os.ReadFile(peakFile); err == nil {
		_, peak, _ := strings.Cut(string(figures), "VmHWM:")
		must(fmt.Sscan(peak, &r.peakKiB))
	}
	return r
}

// measure reports the mean CPU time and the highest memory of converting a file, and returns the last result.
func measure(b *testing.B, path string) (r result) {
	var cpu time.Duration
	peakKiB := 0
	for b.Loop() {
		r = convert(b, path)
		cpu, peakKiB = cpu+r.cpu, max(peakKiB, r.peakKiB)
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(cpu.Seconds()/float64(b.N), "CPU-s")
	if peakKiB > 0 {
		b.ReportMetric(float64(peakKiB)/1024, "MiB")
	}
	return r
}
