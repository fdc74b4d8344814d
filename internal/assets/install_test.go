package assets

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"kebiao/internal/testenv"
)

func pinOf(data []byte) Pin { return Pin{int64(len(data)), fmt.Sprintf("%x", sha256.Sum256(data))} }

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func put(t *testing.T, path string, data []byte) {
	t.Helper()
	must(t, os.MkdirAll(filepath.Dir(path), 0o777))
	must(t, os.WriteFile(path, data, 0o666))
}

func contentOf(name string) []byte { return []byte("the content of " + name) }

// invent makes a package that holds an asset for each file name, and a file that is no asset.
func invent(t *testing.T, name string, files ...string) (assets []Asset, archive []byte) {
	t.Helper()
	var packed bytes.Buffer
	zipped := gzip.NewWriter(&packed)
	members := tar.NewWriter(zipped)
	add := func(member string, data []byte) {
		must(t, members.WriteHeader(&tar.Header{Name: "package/" + member, Mode: 0o644, Size: int64(len(data))}))
		_, err := members.Write(data)
		must(t, err)
	}
	add("package.json", fmt.Appendf(nil, `{"name":%q,"version":"1.0.0"}`, name))
	for _, file := range files {
		add("lib/"+file, contentOf(file))
	}
	must(t, errors.Join(members.Close(), zipped.Close()))
	for _, file := range files {
		assets = append(assets, Asset{Name: file, Pin: pinOf(contentOf(file)), Member: "package/lib/" + file,
			Package: Package{name, "1.0.0", pinOf(packed.Bytes())}})
	}
	return assets, packed.Bytes()
}

func expectFiles(t *testing.T, folder string, want ...string) {
	t.Helper()
	entries, err := os.ReadDir(folder)
	must(t, err)
	var got []string
	for _, entry := range entries {
		got = append(got, entry.Name())
		if data, _ := os.ReadFile(filepath.Join(folder, entry.Name())); !entry.IsDir() && !bytes.Equal(data, contentOf(entry.Name())) {
			t.Errorf("%s holds %q", entry.Name(), data)
		}
	}
	if !slices.Equal(got, want) {
		t.Errorf("the folder holds %q, want %q", got, want)
	}
}

// serveRegistry points npm at a registry on loopback, where archive answers for every package's content.
func serveRegistry(t *testing.T, archive func(name string, w http.ResponseWriter, r *http.Request)) {
	testenv.Program(t, "npm")
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		name, _, isArchive := strings.Cut(r.URL.Path[1:], "/-/")
		switch {
		case name == "absent":
			http.NotFound(w, r)
		case isArchive:
			archive(name, w, r)
		default:
			fmt.Fprintf(w, `{"name":%[1]q,"versions":{"1.0.0":{"name":%[1]q,"version":"1.0.0","dist":{"tarball":"http://%[2]s/%[1]s/-/a.tgz"}}}}`, name, r.Host)
		}
	}))
	t.Cleanup(server.Close)
	for _, prefix := range []string{"npm_config_", "NPM_CONFIG_"} {
		t.Setenv(prefix+"registry", server.URL)
		t.Setenv(prefix+"noproxy", "127.0.0.1")
	}
}

func TestDownloadsThroughNPM(t *testing.T) {
	good, goodArchive := invent(t, "@scope/good", "a.ttf", "b.ttf")
	swapped, _ := invent(t, "swapped", "c.onnx")
	_, otherArchive := invent(t, "swapped", "d.onnx")
	absent, _ := invent(t, "absent", "e.so")
	serveRegistry(t, func(name string, w http.ResponseWriter, _ *http.Request) {
		_, _ = w.Write(map[string][]byte{"@scope/good": goodArchive, "swapped": otherArchive}[name])
	})
	var steps []Step
	in := Installer{Folder: filepath.Join(t.TempDir(), "新 文件夹"), Report: func(p Progress) {
		if p.Package == good[0].Package {
			steps = append(steps, p.Step)
		}
	}}
	err := in.Install(t.Context(), slices.Concat(swapped, good, absent))
	for _, part := range []string{"swapped@1.0.0: " + ErrDamaged.Error(), "absent@1.0.0: " + ErrDownload.Error() + ": code E404"} {
		if err == nil || !strings.Contains(err.Error(), part) {
			t.Errorf("the error lacks %q: %v", part, err)
		}
	}
	expectFiles(t, in.Folder, "a.ttf", "b.ttf")
	if !slices.Equal(slices.Compact(steps), []Step{Downloading, Unpacking, Installed}) {
		t.Errorf("the steps were %v", steps)
	}
}

func TestAnInterruptedDownloadLeavesNothing(t *testing.T) {
	assets, archive := invent(t, "slow", "a.ttf")
	ctx, interrupt := context.WithCancel(t.Context())
	serveRegistry(t, func(_ string, w http.ResponseWriter, r *http.Request) {
		_, _ = w.Write(archive[:len(archive)/2])
		w.(http.Flusher).Flush()
		interrupt()
		<-r.Context().Done()
	})
	in := Installer{Folder: t.TempDir()}
	if err := in.Install(ctx, assets); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
	expectFiles(t, in.Folder)
}

func TestWithoutNPM(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	assets, _ := invent(t, "any", "a.ttf")
	if err := (Installer{Folder: t.TempDir()}).Install(t.Context(), assets); !errors.Is(err, ErrNoNPM) {
		t.Errorf("got %v", err)
	}
}

func TestInstallsFromAFolder(t *testing.T) {
	assets, archive := invent(t, "fonts", "a.ttf", "b.ttf")
	for name, c := range map[string]struct {
		files map[string][]byte
		want  []string
		err   error
	}{
		"a renamed archive":   {map[string][]byte{"deep/er/下载 (1).gz": archive}, []string{"a.ttf", "b.ttf"}, nil},
		"installed files":     {map[string][]byte{"a.ttf": contentOf("a.ttf"), "x/other name": contentOf("b.ttf")}, []string{"a.ttf", "b.ttf"}, nil},
		"a file and the rest": {map[string][]byte{"a.ttf": contentOf("z.ttf"), "b.ttf": contentOf("b.ttf"), "p.tgz": archive}, []string{"a.ttf", "b.ttf"}, nil},
		"one of the files":    {map[string][]byte{"a.ttf": contentOf("a.ttf")}, []string{"a.ttf"}, ErrNotInFrom},
		"a cut-off archive":   {map[string][]byte{"fonts-1.0.0.tgz": archive[:len(archive)-1]}, nil, ErrDamaged},
		"an altered file":     {map[string][]byte{"a.ttf": contentOf("z.ttf")}, nil, ErrDamaged},
	} {
		t.Run(name, func(t *testing.T) {
			in := Installer{Folder: t.TempDir(), From: t.TempDir()}
			for path, data := range c.files {
				put(t, filepath.Join(in.From, path), data)
			}
			if err := in.Install(t.Context(), assets); !errors.Is(err, c.err) {
				t.Errorf("got %v, want %v", err, c.err)
			}
			expectFiles(t, in.Folder, c.want...)
		})
	}
}

func TestAMemberIsCheckedToo(t *testing.T) {
	assets, archive := invent(t, "fonts", "a.ttf")
	assets[0].Pin = pinOf(contentOf("z.ttf"))
	in := Installer{Folder: t.TempDir(), From: t.TempDir()}
	put(t, filepath.Join(in.From, "p.tgz"), archive)
	if err := in.Install(t.Context(), assets); !errors.Is(err, ErrDamaged) {
		t.Errorf("got %v", err)
	}
	expectFiles(t, in.Folder)
}

func TestRepairsAndSweepsAfterAKilledRun(t *testing.T) {
	ended := exec.Command(os.Args[0], "-test.run=^$")
	must(t, ended.Run())
	assets, archive := invent(t, "fonts", "a.ttf")
	in := Installer{Folder: t.TempDir(), From: t.TempDir()}
	alive := fmt.Sprintf(workPattern, os.Getpid()) + "1"
	put(t, filepath.Join(in.From, "p.tgz"), archive)
	put(t, filepath.Join(in.Folder, "a.ttf"), []byte("the cont"))
	put(t, filepath.Join(in.Folder, fmt.Sprintf(workPattern, ended.Process.Pid)+"1", "a.ttf"), nil)
	put(t, filepath.Join(in.Folder, alive, "a.ttf"), nil)
	must(t, in.Install(t.Context(), Lacking(assets, []string{in.Folder})))
	expectFiles(t, in.Folder, alive, "a.ttf")
}
