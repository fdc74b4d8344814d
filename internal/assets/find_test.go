package assets

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/sfnt"

	"kebiao/internal/testenv"
)

func TestFindTellsMissingFromDamaged(t *testing.T) {
	assets, _ := invent(t, "fonts", "a.ttf")
	a, first, second := assets[0], t.TempDir(), t.TempDir()
	t.Setenv("KEBIAO_ASSETS", first)
	if _, err := a.Find(); !errors.Is(err, ErrMissing) || !strings.Contains(err.Error(), "kebiao setup") {
		t.Errorf("with no file: %v", err)
	}
	damaged := filepath.Join(first, a.Name)
	put(t, damaged, contentOf("z.ttf"))
	if data, err := a.Read(); data != nil || !errors.Is(err, ErrDamaged) || !strings.Contains(err.Error(), damaged) {
		t.Errorf("with other content of the same size: %q, %v", data, err)
	}
	put(t, filepath.Join(second, a.Name), contentOf(a.Name))
	if path, err := a.findIn([]string{first, second}); filepath.Dir(path) != second {
		t.Errorf("with a sound copy further on: %s, %v", path, err)
	}
	t.Setenv("KEBIAO_ASSETS", second)
	if data, err := a.Read(); !bytes.Equal(data, contentOf(a.Name)) {
		t.Errorf("with a sound copy: %q, %v", data, err)
	}
}

func TestFolders(t *testing.T) {
	home, chosen := t.TempDir(), t.TempDir()
	t.Setenv("KEBIAO_HOME", home)
	t.Setenv("KEBIAO_ASSETS", chosen)
	if got := Folders(); !slices.Equal(got, []string{chosen}) {
		t.Errorf("with KEBIAO_ASSETS: %q", got)
	}
	t.Setenv("KEBIAO_ASSETS", "")
	program, err := os.Executable()
	must(t, err)
	program, err = filepath.EvalSymlinks(program)
	must(t, err)
	cache, err := os.UserCacheDir()
	must(t, err)
	if got, want := Folders(), []string{filepath.Join(filepath.Dir(program), "assets"), filepath.Join(cache, "kebiao", "assets")}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestEachPlatformHasALibraryOfItsOwn(t *testing.T) {
	names := map[string]bool{}
	for _, p := range Platforms() {
		library, _ := Runtime(p)
		system, _, _ := strings.Cut(string(p), "/")
		if want := map[string]string{"windows": ".dll", "darwin": ".dylib", "linux": ".so"}[system]; names[library.Name] || filepath.Ext(library.Name) != want {
			t.Errorf("%s has %s", p, library.Name)
		}
		names[library.Name] = true
	}
	if got := All("plan9/386"); !slices.Equal(got, Fonts()) {
		t.Errorf("a platform with no runtime gets %v", got)
	}
}

func TestParseFontRefusesWhatCannotDrawChinese(t *testing.T) {
	for name, data := range map[string][]byte{"empty": nil, "text": []byte("no font at all"), "Latin": goregular.TTF, "cut off": goregular.TTF[:999]} {
		if _, err := ParseFont(data); !errors.Is(err, ErrUnusableFont) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestFindFontFallsBackOnTheSystem(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("only on Linux can the system's fonts be hidden")
	}
	chinese, err := RegularFont.Read()
	if err != nil {
		testenv.Missing(t, "the font of kebiao setup")
	}
	if font, err := FindFont(); err != nil || filepath.Base(font.Bold.Path) != BoldFont.Name {
		t.Fatalf("with the assets: %v", err)
	}
	system := t.TempDir()
	for _, name := range []string{"KEBIAO_ASSETS", "HOME", "XDG_DATA_HOME", "XDG_DATA_DIRS"} {
		t.Setenv(name, system)
	}
	put(t, filepath.Join(system, "fonts", "msyh.ttc"), goregular.TTF)
	if _, err := FindFont(); !errors.Is(err, ErrNoFont) || !strings.Contains(err.Error(), "kebiao setup") {
		t.Errorf("with only a Latin font: %v", err)
	}
	path := filepath.Join(system, "fonts", "truetype", "SimHei.TTF")
	put(t, path, chinese)
	if font, err := FindFont(); err != nil || font.Regular.Path != path || font.Bold != font.Regular {
		t.Errorf("with a font of the system's: %v", err)
	}
}

func TestTheSimplifiedFaceOfACollectionIsTaken(t *testing.T) {
	font, ok := SystemFont()
	if !ok || filepath.Base(font.Regular.Path) != "NotoSansCJK-Regular.ttc" {
		testenv.Missing(t, "Noto Sans CJK (fonts-noto-cjk)")
	}
	if family, _ := font.Regular.Name(nil, sfnt.NameIDFamily); family != "Noto Sans CJK SC" || font.Bold == font.Regular {
		t.Errorf("got %s, and %s for bold", family, font.Bold.Path)
	}
}
