//go:build unix

package dbtest

import (
	"os"
	"syscall"
)

// nobody runs the servers for root, as whom they refuse to start.
const nobody = 65534

func unprivileged() *syscall.SysProcAttr {
	if os.Geteuid() != 0 {
		return nil
	}
	return &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: nobody, Gid: nobody}}
}

func handOver(path string) error {
	if os.Geteuid() != 0 {
		return nil
	}
	return os.Chown(path, nobody, nobody)
}

// stop uses the signal at which both servers end without waiting for their clients.
func stop(server *os.Process) { _ = server.Signal(syscall.SIGQUIT) }
