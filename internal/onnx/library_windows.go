//go:build !noocr && (amd64 || arm64)

package onnx

import (
	"path/filepath"

	"golang.org/x/sys/windows"
)

func findFunction(path, name string) (uintptr, error) {
	// Windows has an older library of the same name, which a bare name would find.
	path, err := filepath.Abs(path)
	if err != nil {
		return 0, err
	}
	// What the library itself needs is never taken from the current folder.
	library, err := windows.LoadLibraryEx(path, 0, windows.LOAD_LIBRARY_SEARCH_DLL_LOAD_DIR|windows.LOAD_LIBRARY_SEARCH_DEFAULT_DIRS)
	if err != nil {
		return 0, err
	}
	return windows.GetProcAddress(library, name)
}
