//go:build !noocr && (linux || darwin || windows) && (amd64 || arm64)

package onnx

import (
	"fmt"

	"github.com/ebitengine/purego"
)

// Built reports whether this build can load the runtime.
const Built = true

const (
	apiVersion = 17
	// tableLength covers the last entry that is used.
	tableLength = 131
)

// apiBase is OrtApiBase.
type apiBase struct{ getAPI, getVersion uintptr }

// bind fills the table from the library, and returns the library's version.
func (a *api) bind(path string) (string, error) {
	entry, err := findFunction(path, "OrtGetApiBase")
	if err != nil {
		return "", err
	}
	var (
		getBase    func() *apiBase
		getVersion func() string
		getAPI     func(version uint32) *[tableLength]uintptr
	)
	purego.RegisterFunc(&getBase, entry)
	base := getBase()
	purego.RegisterFunc(&getVersion, base.getVersion)
	purego.RegisterFunc(&getAPI, base.getAPI)
	table := getAPI(apiVersion)
	if table == nil {
		return "", fmt.Errorf("ONNX Runtime %s is too old", getVersion())
	}
	// The runtime only ever appends to its table, so these places are fixed.
	for place, function := range map[int]any{
		2: &a.errorMessage, 3: &a.createEnv, 6: &a.disableTelemetry, 8: &a.createSession, 9: &a.run,
		10: &a.createOptions, 17: &a.disablePattern, 24: &a.setThreads,
		36: &a.inputName, 37: &a.outputName, 49: &a.createTensor, 51: &a.tensorData,
		60: &a.elementType, 61: &a.rank, 62: &a.dimensions, 65: &a.typeAndShape,
		69: &a.createMemoryInfo, 78: &a.defaultAllocator, 93: &a.releaseStatus, 96: &a.releaseValue,
		99: &a.releaseTypeAndShape, 100: &a.releaseOptions, 130: &a.addConfig,
	} {
		purego.RegisterFunc(function, table[place])
	}
	return getVersion(), nil
}
