// Package ppocr finds and reads text with the PP-OCRv4 models on ONNX Runtime.
package ppocr

import (
	"errors"
	"fmt"
	"os"
	"runtime"
	"strings"
	"sync"
	"unicode/utf8"

	"kebiao/internal/onnx"
)

// Files are the paths of what an Engine needs.
type Files struct {
	// Runtime is the shared library, which must be known to be whole.
	Runtime              string
	Detector, Recognizer string
	// Alphabet lists the recognizer's characters, one a line.
	Alphabet string
}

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

// New loads the runtime and the models.
func New(files Files) (*Engine, error) {
	alphabet, err := readAlphabet(files.Alphabet)
	if err != nil {
		return nil, err
	}
	library, err := onnx.Open(files.Runtime)
	if err != nil {
		return nil, err
	}
	cores := runtime.GOMAXPROCS(0)
	e := &Engine{alphabet: alphabet, cores: make(chan struct{}, cores)}
	var loading sync.WaitGroup
	var detectorErr, recognizerErr error
	loading.Go(func() { e.detector, detectorErr = load(library, files.Detector, cores) })
	// Lines are many and small, so each gets one thread.
	e.recognizer, recognizerErr = load(library, files.Recognizer, 1)
	loading.Wait()
	if err := errors.Join(detectorErr, recognizerErr); err != nil {
		return nil, err
	}
	return e, nil
}

func load(library *onnx.Runtime, path string, threads int) (*onnx.Session, error) {
	model, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	session, err := library.Load(model, threads)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return session, nil
}

// readAlphabet adds the two classes that the file leaves out: the blank and the space.
func readAlphabet(path string) ([]rune, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	alphabet := []rune{blank}
	for line := range strings.Lines(string(data)) {
		r, _ := utf8.DecodeRuneInString(line)
		alphabet = append(alphabet, r)
	}
	return append(alphabet, ' '), nil
}
