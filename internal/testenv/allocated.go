package testenv

import "runtime"

// Allocated returns the bytes that the process allocates while run runs, so the test must not be parallel.
func Allocated(run func()) uint64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	run()
	runtime.ReadMemStats(&after)
	return after.TotalAlloc - before.TotalAlloc
}
