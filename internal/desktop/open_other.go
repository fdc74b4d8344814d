//go:build !windows

package desktop

import (
	"fmt"
	"os/exec"
	"runtime"
	"syscall"
	"time"
)

// patience is how long an opener has to fail. One that runs for longer has become the program itself.
const patience = 2 * time.Second

func open(path string) error {
	opener := "xdg-open"
	if runtime.GOOS == "darwin" {
		opener = "open"
	}
	command := exec.Command(opener, path)
	// In a session of its own, the program outlives the terminal.
	command.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	if err := command.Start(); err != nil {
		return err
	}
	ended := make(chan error, 1)
	go func() { ended <- command.Wait() }()
	select {
	case err := <-ended:
		if err != nil {
			return fmt.Errorf("%s: %w", opener, err)
		}
	case <-time.After(patience):
	}
	return nil
}
