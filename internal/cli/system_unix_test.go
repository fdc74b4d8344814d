//go:build unix

package cli

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"
	"time"
)

// unixPrograms are kebiao in adverse conditions, for the scripts.
func unixPrograms() map[string]func() {
	after := func(prepare func() error) func() {
		return func() {
			if err := prepare(); err != nil {
				fmt.Fprintln(os.Stderr, err)
				os.Exit(99)
			}
			os.Exit(Main("1.2.3"))
		}
	}
	return map[string]func(){
		// The kernel refuses to let any file grow past 500 bytes.
		"kebiao-on-full-disk": after(func() error { return syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: 500, Max: 500}) }),
		// No folder is read-only to root.
		"kebiao-without-privilege": after(func() error {
			const nobody = 65534
			if os.Getuid() != 0 {
				return nil
			}
			return syscall.Setuid(nobody)
		}),
	}
}

func TestAnInterruptLeavesOnlyWholeSetsOfFiles(t *testing.T) {
	const inputs = 500
	var names []string
	for i := range inputs {
		names = append(names, fmt.Sprintf("class/%d.json", i))
	}
	testConsole(t, "", names...)
	var printed bytes.Buffer
	// TestMain has put kebiao on the PATH.
	command := exec.Command("kebiao", "class", "--to", "xlsx", "-o", "out/")
	command.Env, command.Stderr = append(os.Environ(), "KEBIAO_LANG=en", "KEBIAO_HOME="+t.TempDir()), &printed
	if err := command.Start(); err != nil {
		t.Fatal(err)
	}
	count := func(pattern string) int {
		found, _ := filepath.Glob(pattern)
		return len(found)
	}
	for deadline := time.Now().Add(time.Minute); count("out/*.xlsx") == 0 && time.Now().Before(deadline); {
		time.Sleep(time.Millisecond)
	}
	if err := errors.Join(command.Process.Signal(os.Interrupt), command.Wait()); command.ProcessState.ExitCode() != statusInterrupted {
		t.Fatalf("%v: %s", err, &printed)
	}
	sets := count("out/*.xlsx")
	if sets == 0 || sets == inputs || count("out/Data-*.json") != sets || count("out/*.report.md") != sets+1 || count("out/*") != 3*sets+1 {
		t.Errorf("there are %d workbooks among %d files", sets, count("out/*"))
	}
	summary, err := os.ReadFile("out/批量汇总.report.md")
	if listed := bytes.Count(summary, []byte("尚未生成")); listed != inputs-sets {
		t.Errorf("the summary lists %d of the %d that were not reached: %v", listed, inputs-sets, err)
	}
}
