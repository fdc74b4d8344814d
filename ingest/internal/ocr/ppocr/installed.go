package ppocr

import (
	"os"
	"path/filepath"
	"sync"
)

var installed struct {
	sync.Mutex
	engine *Engine
}

// Installed returns the process's one engine, loading it at the first call. A
// failure is not remembered, since the files may be installed meanwhile.
func Installed() (*Engine, error) {
	installed.Lock()
	defer installed.Unlock()
	if installed.engine != nil {
		return installed.engine, nil
	}
	in := func(name string) string { return filepath.Join(os.Getenv("KEBIAO_ASSETS"), name) }
	var err error
	installed.engine, err = New(Files{in("libonnxruntime.so.1"), in("ch_PP-OCRv4_det_infer.onnx"), in("ch_PP-OCRv4_rec_infer.onnx"), in("ppocr_keys_v1.txt")})
	return installed.engine, err
}
