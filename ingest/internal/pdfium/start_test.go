package pdfium

import (
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/tetratelabs/wazero"

	"kebiao/internal/assets"
)

func TestNoFontIsAnError(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("the system's fonts cannot be hidden")
	}
	for _, name := range []string{"KEBIAO_ASSETS", "HOME", "XDG_DATA_HOME", "XDG_DATA_DIRS"} {
		t.Setenv(name, t.TempDir())
	}
	if _, err := Open([]byte("%PDF-1.4"), func() { t.Error("PDFium is being compiled") }); !errors.Is(err, assets.ErrNoFont) {
		t.Errorf("got %v", err)
	}
}

// A tiny module stands in for PDFium, which takes ten seconds to compile.
func TestTheCache(t *testing.T) {
	folder := filepath.Join(t.TempDir(), "cache")
	wantCompiled := func(when, folder string, want bool) {
		t.Helper()
		said := false
		_, err := cached(folder, func() { said = true }, func(cache wazero.CompilationCache) (wazero.CompiledModule, error) {
			const oneFunction = "\x00asm\x01\x00\x00\x00\x01\x04\x01\x60\x00\x00\x03\x02\x01\x00\x0A\x04\x01\x02\x00\x0B"
			return wazero.NewRuntimeWithConfig(t.Context(), wazero.NewRuntimeConfig().WithCompilationCache(cache)).
				CompileModule(t.Context(), []byte(oneFunction))
		})
		if err != nil || said != want {
			t.Errorf("%s: said so: %t; %v", when, said, err)
		}
	}
	wantCompiled("at first", folder, true)
	wantCompiled("again", folder, false)
	files, _ := filepath.Glob(filepath.Join(folder, "*", "*"))
	if len(files) != 1 || os.Truncate(files[0], 3) != nil {
		t.Fatalf("the cache holds %v", files)
	}
	wantCompiled("with a damaged cache", folder, true)
	wantCompiled("with the renewed cache", folder, false)
	wantCompiled("with a file in the folder's place", files[0], true)
	wantCompiled("with no folder", "", true)
}
