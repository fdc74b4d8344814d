package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
	"time"
)

type member struct {
	mode    fs.FileMode
	content string
}

func check[T any](t *testing.T) func(T, error) T {
	return func(value T, err error) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

func TestArchivesUnpackToOneFolder(t *testing.T) {
	b := bundle{fstest.MapFS{"kebiao": {Data: []byte("program")}, "assets/字体.ttf": {Data: []byte("font"), Mode: 0o700}}, "top", "kebiao", time.Unix(1e9, 0)}
	want := map[string]member{"top/kebiao": {0o755, "program"}, "top/assets/字体.ttf": {0o644, "font"}}
	bytesOf := check[[]byte](t)

	data, got := bytesOf(packZip(b)), map[string]member{}
	zipped := check[*zip.Reader](t)(zip.NewReader(bytes.NewReader(data), int64(len(data))))
	for _, file := range zipped.File {
		got[file.Name] = member{file.Mode(), string(bytesOf(fs.ReadFile(zipped, file.Name)))}
	}
	if !maps.Equal(got, want) {
		t.Errorf("zip: %v", got)
	}

	clear(got)
	tarred := tar.NewReader(check[*gzip.Reader](t)(gzip.NewReader(bytes.NewReader(bytesOf(packTar(b))))))
	for header, err := tarred.Next(); !errors.Is(err, io.EOF); header, err = tarred.Next() {
		got[header.Name] = member{check[*tar.Header](t)(header, err).FileInfo().Mode(), string(bytesOf(io.ReadAll(tarred)))}
	}
	if !maps.Equal(got, want) {
		t.Errorf("tar: %v", got)
	}
}

// This fails as soon as the program takes on a module that a release could not ship.
func TestEveryLinkedWorkHasALicence(t *testing.T) {
	t.Chdir("../..")
	text := check[string](t)
	works := []work{{name: "kebiao", folder: "."}, {name: "go", folder: text(goCommand(t.Context(), nil, "env", "GOROOT"))}}
	modules := map[string]string{}
	for line := range strings.Lines(text(goCommand(t.Context(), nil, "list", "-deps", "-f", "{{with .Module}}{{.Path}} {{.Dir}}{{end}}", "./cmd/kebiao"))) {
		name, folder, _ := strings.Cut(strings.TrimSpace(line), " ")
		modules[name] = folder
	}
	out := t.TempDir()
	for name, folder := range modules {
		w := work{name: name, folder: folder}
		if err := w.copyLicences(out); err != nil {
			t.Error(err)
		}
		works = append(works, w)
	}
	if _, err := os.Stat(filepath.Join(out, "github.com/tetratelabs/wazero/NOTICE")); err != nil {
		t.Error(err)
	}
	for _, r := range restatements {
		if licence := text(r.text(works)); !strings.Contains(licence, "AS IS") || strings.Contains(licence, "kebiao") || strings.Contains(licence, "Go Authors") {
			t.Errorf("%s:\n%s", r.name, licence)
		}
	}
	if (work{name: "bare", folder: t.TempDir()}).copyLicences(out) == nil {
		t.Error("a work with no licence was accepted")
	}
}

func TestUnknownPlatform(t *testing.T) {
	if _, err := choosePlatforms([]string{"linux/amd64", "plan9/386"}); err == nil || !strings.Contains(err.Error(), "plan9/386") {
		t.Errorf("got %v", err)
	}
}
