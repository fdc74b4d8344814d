package cli

import (
	"os"
	"runtime"
	"runtime/debug"
)

// paceCollector tunes garbage collection for a conversion, until the function that it returns is called.
//
// Converting makes much garbage and keeps little. By default the collector would
// run every few megabytes at first, and later let the heap double. A ballast,
// which is never touched and so takes no memory, spaces the early runs out,
// and a lower percentage bounds the growth.
func paceCollector() (restore func()) {
	const ballastBytes, percent = 64 << 20, 40
	if os.Getenv("GOGC") != "" || os.Getenv("GOMEMLIMIT") != "" {
		return func() {}
	}
	ballast, former := make([]byte, ballastBytes), debug.SetGCPercent(percent)
	return func() {
		debug.SetGCPercent(former)
		runtime.KeepAlive(ballast)
	}
}
