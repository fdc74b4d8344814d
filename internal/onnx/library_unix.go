//go:build !noocr && (linux || darwin) && (amd64 || arm64)

package onnx

import "github.com/ebitengine/purego"

func findFunction(path, name string) (uintptr, error) {
	library, err := purego.Dlopen(path, purego.RTLD_NOW|purego.RTLD_LOCAL)
	if err != nil {
		return 0, err
	}
	return purego.Dlsym(library, name)
}
