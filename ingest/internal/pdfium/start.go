package pdfium

import (
	"context"
	"io"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"strings"
	"sync"
	"testing/fstest"

	lib "github.com/klippa-app/go-pdfium"
	"github.com/klippa-app/go-pdfium/webassembly"
	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"
	"github.com/tetratelabs/wazero/experimental"

	"kebiao/internal/assets"
)

// memoryPages bounds one file's memory to 1 GiB, in WebAssembly's pages of 64 KiB.
const memoryPages = 1 << 14

var started struct {
	sync.Mutex
	pool lib.Pool
}

// start returns the process's one pool. A failure is not remembered, since the
// font may be installed meanwhile.
func start(preparing func()) (lib.Pool, error) {
	started.Lock()
	defer started.Unlock()
	if started.pool != nil {
		return started.pool, nil
	}
	// Without a font, PDFium leaves out Chinese text that has none embedded, and does not say so.
	font, err := assets.FindFont()
	if err != nil {
		return nil, err
	}
	started.pool, err = cached(cacheFolder(), preparing, func(cache wazero.CompilationCache) (lib.Pool, error) {
		return newPool(cache, font.Regular)
	})
	return started.pool, err
}

// cacheFolder is where compiled code is kept, or "" if there is no such place.
// It is named after the versions that made the code, so an upgrade finds it empty.
func cacheFolder() string {
	cache, err := os.UserCacheDir()
	if err != nil {
		return ""
	}
	name := "pdfium-" + runtime.GOARCH
	if build, ok := debug.ReadBuildInfo(); ok {
		for _, module := range build.Deps {
			if base := path.Base(module.Path); base == "go-pdfium" || base == "wazero" {
				name += "-" + module.Version
			}
		}
	}
	return filepath.Join(cache, "kebiao", name)
}

// cached compiles with the cache in a folder. It renews a cache that is damaged,
// and does without one that cannot be written.
func cached[T any](folder string, preparing func(), compile func(wazero.CompilationCache) (T, error)) (T, error) {
	withCache := func() (compiled T, err error) {
		cache, err := wazero.NewCompilationCacheWithDir(folder)
		if err != nil {
			return compiled, err
		}
		return compile(cache)
	}
	if isCached(folder) {
		if compiled, err := withCache(); err == nil {
			return compiled, nil
		}
		_ = os.RemoveAll(folder)
	}
	preparing()
	if folder != "" {
		if compiled, err := withCache(); err == nil {
			return compiled, nil
		}
	}
	return compile(wazero.NewCompilationCache())
}

// isCached reports whether the folder holds finished code, which wazero keeps one level down.
func isCached(folder string) bool {
	versions, _ := os.ReadDir(folder)
	for _, version := range versions {
		files, _ := os.ReadDir(filepath.Join(folder, version.Name()))
		for _, file := range files {
			if !strings.HasSuffix(file.Name(), ".tmp") {
				return true
			}
		}
	}
	return false
}

func newPool(cache wazero.CompilationCache, font *assets.Face) (lib.Pool, error) {
	// The font is all that PDFium can see. It looks for fonts only below a mounted root.
	files := fstest.MapFS{"usr/share/fonts/chinese" + strings.ToLower(filepath.Ext(font.Path)): {Data: font.Data}}
	return webassembly.Init(webassembly.Config{
		Context:  experimental.WithCompilationWorkers(context.Background(), runtime.GOMAXPROCS(0)),
		MaxTotal: runtime.GOMAXPROCS(0),
		FSConfig: wazero.NewFSConfig().WithFSMount(files, "/"),
		RuntimeConfig: wazero.NewRuntimeConfig().WithCompilationCache(cache).WithMemoryLimitPages(memoryPages).
			WithCoreFeatures(api.CoreFeaturesV2 | experimental.CoreFeaturesExceptionHandling),
		Stdout: io.Discard,
		Stderr: io.Discard,
	})
}
