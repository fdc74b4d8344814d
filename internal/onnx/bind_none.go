//go:build noocr || !(linux || darwin || windows) || !(amd64 || arm64)

package onnx

// Built reports whether this build can load the runtime.
const Built = false

func (*api) bind(string) (string, error) { return "", errNotBuilt }
