package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"io/fs"
	"os/exec"
	"path"
	"strings"
	"time"
)

// A bundle is what goes into one archive.
type bundle struct {
	files fs.FS
	// top is the folder that the archive unpacks to, and program the one file that can be run.
	top, program string
	modified     time.Time
}

// commitTime dates the files, so that one commit always gives the same archives.
func commitTime(ctx context.Context) time.Time {
	out, _ := exec.CommandContext(ctx, "git", "log", "-1", "--format=%cI").Output()
	modified, err := time.Parse(time.RFC3339, strings.TrimSpace(string(out)))
	if err != nil { // The source is not a checkout.
		modified = time.Now()
	}
	return modified.UTC().Truncate(time.Second)
}

// each visits the files in order. Their modes are not taken from the disk, where Windows keeps none.
func (b bundle) each(visit func(name string, mode fs.FileMode, data []byte) error) error {
	return fs.WalkDir(b.files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := fs.ReadFile(b.files, name)
		if err != nil {
			return err
		}
		mode := fs.FileMode(0o644)
		if name == b.program {
			mode = 0o755
		}
		return visit(path.Join(b.top, name), mode, data)
	})
}

func packZip(b bundle) ([]byte, error) {
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	err := b.each(func(name string, mode fs.FileMode, data []byte) error {
		header := &zip.FileHeader{Name: name, Method: zip.Deflate, Modified: b.modified}
		header.SetMode(mode)
		member, err := archive.CreateHeader(header)
		if err == nil {
			_, err = member.Write(data)
		}
		return err
	})
	err = errors.Join(err, archive.Close())
	return out.Bytes(), err
}

func packTar(b bundle) ([]byte, error) {
	var out bytes.Buffer
	zipped := gzip.NewWriter(&out)
	archive := tar.NewWriter(zipped)
	err := b.each(func(name string, mode fs.FileMode, data []byte) error {
		err := archive.WriteHeader(&tar.Header{Name: name, Mode: int64(mode), Size: int64(len(data)), ModTime: b.modified})
		if err == nil {
			_, err = archive.Write(data)
		}
		return err
	})
	err = errors.Join(err, archive.Close(), zipped.Close())
	return out.Bytes(), err
}
