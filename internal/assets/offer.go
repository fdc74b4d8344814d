package assets

import (
	"context"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// An offer is the files that the user gave in place of a download.
type offer []offeredFile

type offeredFile struct {
	path string
	size int64
}

// listOffer lists the files under a folder, or a single file.
func listOffer(ctx context.Context, from string) (files offer, err error) {
	root, err := filepath.EvalSymlinks(from)
	if err != nil {
		return nil, err
	}
	err = filepath.WalkDir(root, func(path string, _ fs.DirEntry, err error) error {
		if err != nil && path == root {
			return err
		}
		// A part that cannot be read, such as a drive's system folder, offers nothing.
		if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() {
			files = append(files, offeredFile{path, info.Size()})
		}
		return ctx.Err()
	})
	return files, err
}

// find returns the path of a file with the pinned content, or "".
func (files offer) find(p Pin) string {
	for _, file := range files {
		if file.size == p.Size && p.copyFile(io.Discard, file.path) == nil {
			return file.path
		}
	}
	return ""
}
