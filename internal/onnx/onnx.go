// Package onnx runs models on ONNX Runtime. It loads the runtime's shared
// library when asked and calls its C interface without cgo.
package onnx

import (
	"errors"
	"fmt"
	"os"
	"runtime"
	"unsafe"

	"kebiao/internal/assets"
)

// errNotBuilt means that this build cannot load a shared library.
var errNotBuilt = fmt.Errorf("this build cannot load ONNX Runtime: %w", errors.ErrUnsupported)

// Constants of the C interface.
const (
	logFatal        = 4
	deviceAllocator = 0
	defaultMemory   = 0
	floatElements   = 1
)

// A Runtime is the loaded library. It lasts as long as the process.
type Runtime struct {
	// Version is the library's own, such as 1.23.2.
	Version string

	api
	env, memory handle
}

// Installed loads the library that kebiao setup installs, with its telemetry
// off. It checks the file first: the system's loader does not survive damage.
func Installed() (*Runtime, error) {
	library, ok := assets.Runtime(assets.ThisPlatform)
	if !Built || !ok {
		return nil, errNotBuilt
	}
	path, err := library.Find()
	if err != nil {
		return nil, err
	}
	return open(path)
}

func open(path string) (*Runtime, error) {
	// Some versions report as they start, before they can be told not to.
	if err := os.Setenv("ORT_DISABLE_TELEMETRY", "1"); err != nil {
		return nil, err
	}
	r := new(Runtime)
	var err error
	if r.Version, err = r.bind(path); err != nil {
		return nil, err
	}
	if err := r.check(r.createEnv(logFatal, "kebiao", &r.env)); err != nil {
		return nil, err
	}
	if err := r.check(r.disableTelemetry(r.env)); err != nil {
		return nil, err
	}
	if err := r.check(r.createMemoryInfo(deviceAllocator, defaultMemory, &r.memory)); err != nil {
		return nil, err
	}
	return r, nil
}

func (r *Runtime) check(s status) error {
	if s == 0 {
		return nil
	}
	defer r.releaseStatus(s)
	return errors.New(r.errorMessage(s))
}

// A Session is a loaded model with one input and one output. It is safe for
// concurrent use, and lasts as long as the process.
type Session struct {
	runtime *Runtime
	session handle
	// input and output are names that the runtime owns.
	input, output handle
}

// Load prepares a model, each run of which is shared among so many threads.
func (r *Runtime) Load(model []byte, threads int) (*Session, error) {
	var options, allocator handle
	if err := r.check(r.createOptions(&options)); err != nil {
		return nil, err
	}
	defer r.releaseOptions(options)
	s := &Session{runtime: r}
	steps := []func() status{
		func() status { return r.setThreads(options, int32(threads)) },
		// Idle threads would otherwise burn a core while they wait.
		func() status { return r.addConfig(options, "session.intra_op.allow_spinning", "0") },
		// This would plan memory for each shape of input, and few shapes come twice.
		func() status { return r.disablePattern(options) },
		func() status { return r.createSession(r.env, model, uintptr(len(model)), options, &s.session) },
		func() status { return r.defaultAllocator(&allocator) },
		func() status { return r.inputName(s.session, 0, allocator, &s.input) },
		func() status { return r.outputName(s.session, 0, allocator, &s.output) },
	}
	for _, step := range steps {
		if err := r.check(step()); err != nil {
			return nil, err
		}
	}
	return s, nil
}

// A Tensor is numbers in row-major order.
type Tensor struct {
	Shape []int64
	Data  []float32
}

func (t Tensor) size() int64 {
	size := int64(1)
	for _, n := range t.Shape {
		size *= n
	}
	return size
}

// Run passes the model's output to use. The output's data is the runtime's own
// memory, and is gone when use returns.
func (s *Session) Run(in Tensor, use func(Tensor) error) error {
	if len(in.Data) == 0 || in.size() != int64(len(in.Data)) {
		return fmt.Errorf("%d numbers do not fill the shape %v", len(in.Data), in.Shape)
	}
	var pinner runtime.Pinner
	pinner.Pin(&in.Data[0])
	defer pinner.Unpin()

	r := s.runtime
	var input, output handle
	bytes := uintptr(len(in.Data)) * unsafe.Sizeof(in.Data[0])
	if err := r.check(r.createTensor(r.memory, in.Data, bytes, in.Shape, uintptr(len(in.Shape)), floatElements, &input)); err != nil {
		return err
	}
	defer r.releaseValue(input)
	if err := r.check(r.run(s.session, 0, &s.input, &input, 1, &s.output, 1, &output)); err != nil {
		return err
	}
	defer r.releaseValue(output)
	out, err := r.view(output)
	if err != nil {
		return err
	}
	return use(out)
}

func (r *Runtime) view(value handle) (t Tensor, err error) {
	var info handle
	if err := r.check(r.typeAndShape(value, &info)); err != nil {
		return t, err
	}
	defer r.releaseTypeAndShape(info)
	var elements int32
	var rank uintptr
	if err := errors.Join(r.check(r.elementType(info, &elements)), r.check(r.rank(info, &rank))); err != nil {
		return t, err
	}
	if elements != floatElements {
		return t, errors.New("the model's output is not of floats")
	}
	t.Shape = make([]int64, rank)
	var data *float32
	if err := errors.Join(r.check(r.dimensions(info, t.Shape, rank)), r.check(r.tensorData(value, &data))); err != nil {
		return t, err
	}
	t.Data = unsafe.Slice(data, t.size())
	return t, nil
}
