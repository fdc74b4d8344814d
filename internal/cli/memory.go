package cli

import (
	"os"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"strings"
)

// paceCollector tunes garbage collection for a batch, until the function that it returns is called.
//
// A batch makes much garbage and keeps little. By default the collector would
// run every few megabytes at first, and later let the heap double. A ballast,
// which is never touched and so takes no memory, spaces the early runs out,
// and a lower percentage bounds the growth.
func paceCollector() (restore func()) {
	const ballastBytes, percent = 64 << 20, 40
	if collectorIsTuned() {
		return func() {}
	}
	postponement.Stop()
	ballast, former := make([]byte, ballastBytes), debug.SetGCPercent(percent)
	return func() {
		debug.SetGCPercent(former)
		runtime.KeepAlive(ballast)
	}
}

// mayBeMany tells a batch by its arguments, since the ballast must come before the
// inputs are listed. On memory that was used before, it would be zeroed, and so be resident.
func mayBeMany(paths []string) bool {
	if len(paths) != 1 || paths[0] == standardStream {
		return len(paths) > 1
	}
	info, err := os.Stat(paths[0])
	return err != nil || info.IsDir() || strings.EqualFold(filepath.Ext(paths[0]), ".zip")
}

// postponement restores the usual pace after the first collection.
var postponement runtime.Cleanup

// postponeCollector puts the first collection off until the heap is 32 MB, which
// one ordinary file never reaches. A large one goes on at the usual pace.
func postponeCollector() {
	const postponed, usual = 800, 100
	if collectorIsTuned() {
		return
	}
	debug.SetGCPercent(postponed)
	postponement = runtime.AddCleanup(new([64]byte), func(percent int) { debug.SetGCPercent(percent) }, usual)
}

func collectorIsTuned() bool { return os.Getenv("GOGC") != "" || os.Getenv("GOMEMLIMIT") != "" }
