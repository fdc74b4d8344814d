//go:build !unix

package dbtest

import (
	"os"
	"syscall"
)

func unprivileged() *syscall.SysProcAttr { return nil }

func handOver(string) error { return nil }

func stop(server *os.Process) { _ = server.Kill() }
