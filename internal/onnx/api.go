package onnx

type (
	// A handle points to something of the runtime's.
	handle uintptr
	// A status is 0, or points to an error.
	status uintptr
)

// api is the part of the runtime's table of functions, OrtApi, that is used.
type api struct {
	errorMessage  func(status) string
	releaseStatus func(status)

	createEnv        func(logLevel int32, name string, env *handle) status
	disableTelemetry func(env handle) status
	createMemoryInfo func(allocator, kind int32, memory *handle) status
	defaultAllocator func(allocator *handle) status

	createOptions  func(options *handle) status
	setThreads     func(options handle, threads int32) status
	addConfig      func(options handle, key, value string) status
	disablePattern func(options handle) status
	releaseOptions func(options handle)

	createSession func(env handle, model []byte, size uintptr, options handle, session *handle) status
	inputName     func(session handle, index uintptr, allocator handle, name *handle) status
	outputName    func(session handle, index uintptr, allocator handle, name *handle) status
	run           func(session, options handle, inputNames, inputs *handle, inputCount uintptr,
		outputNames *handle, outputCount uintptr, outputs *handle) status

	createTensor func(memory handle, data []float32, bytes uintptr, shape []int64, rank uintptr, elements int32, value *handle) status
	tensorData   func(value handle, data **float32) status
	releaseValue func(value handle)

	typeAndShape        func(value handle, info *handle) status
	elementType         func(info handle, elements *int32) status
	rank                func(info handle, rank *uintptr) status
	dimensions          func(info handle, shape []int64, rank uintptr) status
	releaseTypeAndShape func(info handle)
}
