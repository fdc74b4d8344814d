// Package ppocr finds and reads text with the PP-OCRv4 models on ONNX Runtime.
package ppocr

import (
	"cmp"
	"runtime"
	"strings"
	"sync"
	"unicode/utf8"

	"kebiao/internal/assets"
	"kebiao/internal/onnx"
	"kebiao/internal/onnx/fuse"
)

// An Engine is an ocr.Engine. It lasts as long as the process.
type Engine struct {
	detector, recognizer *onnx.Session
	// alphabet is the character of each of the recognizer's classes.
	alphabet []rune
	// detecting admits one picture at a time: each uses every core, and much memory.
	detecting sync.Mutex
	// cores holds a token for each line being read, whoever asked for it.
	cores chan struct{}
}

var installed struct {
	sync.Mutex
	engine *Engine
}

// Installed returns the process's one engine, loading it at the first call. A
// failure is not remembered, since the assets may be installed meanwhile.
func Installed() (*Engine, error) {
	installed.Lock()
	defer installed.Unlock()
	var err error
	if installed.engine == nil {
		installed.engine, err = load()
	}
	return installed.engine, err
}

func load() (*Engine, error) {
	library, err := onnx.Installed()
	if err != nil {
		return nil, err
	}
	keys, err := assets.RecognitionKeys.Read()
	if err != nil {
		return nil, err
	}
	session := func(asset assets.Asset, threads int) (*onnx.Session, error) {
		model, err := asset.Read()
		if err != nil {
			return nil, err
		}
		return library.Load(fuse.Model(model), threads)
	}
	cores := runtime.GOMAXPROCS(0)
	e := &Engine{alphabet: alphabet(string(keys)), cores: make(chan struct{}, cores)}
	var loading sync.WaitGroup
	var detectorErr, recognizerErr error
	loading.Go(func() { e.detector, detectorErr = session(assets.DetectionModel, cores) })
	// Lines are many and small, so each gets one thread.
	e.recognizer, recognizerErr = session(assets.RecognitionModel, 1)
	loading.Wait()
	if err := cmp.Or(detectorErr, recognizerErr); err != nil {
		return nil, err
	}
	return e, nil
}

// alphabet adds the two classes that the list of keys leaves out: the blank and the space.
func alphabet(keys string) []rune {
	runes := []rune{blank}
	for line := range strings.Lines(keys) {
		r, _ := utf8.DecodeRuneInString(line)
		runes = append(runes, r)
	}
	return append(runes, ' ')
}
