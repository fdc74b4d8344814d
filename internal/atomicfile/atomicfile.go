// Package atomicfile writes a set of files so that a failure leaves all of them as they were.
package atomicfile

import (
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
)

// A File is a path and what it is to hold.
type File struct {
	Path string
	Data []byte
}

// staged is a file whose new content waits beside it.
type staged struct {
	path, temporary string
	existed         bool
	old             []byte
}

// Write creates or replaces the files, and the folders that they need. Readers
// see each file either old or new. An error is an *fs.PathError for one of the paths.
func Write(files ...File) (err error) {
	var folders []string
	var ready []staged
	defer func() {
		if err == nil {
			return
		}
		for _, s := range ready {
			os.Remove(s.temporary)
		}
		for _, folder := range slices.Backward(folders) {
			os.Remove(folder)
		}
	}()
	for _, f := range files {
		folders = append(folders, missingFolders(filepath.Dir(f.Path))...)
		s, err := stage(f)
		if err != nil {
			return blame(f.Path, err)
		}
		ready = append(ready, s)
	}
	for i, s := range ready {
		// On Windows this fails for a file that another program holds open.
		if err := rename(s.temporary, s.path); err != nil {
			return errors.Join(blame(s.path, err), restore(ready[:i]))
		}
	}
	return nil
}

// missingFolders lists what MkdirAll would create, outermost first.
func missingFolders(folder string) []string {
	if _, err := os.Lstat(folder); !errors.Is(err, fs.ErrNotExist) || folder == filepath.Dir(folder) {
		return nil
	}
	return append(missingFolders(filepath.Dir(folder)), folder)
}

func stage(f File) (s staged, err error) {
	s.path = f.Path
	if target, err := filepath.EvalSymlinks(f.Path); err == nil {
		s.path = target
	}
	if err := os.MkdirAll(filepath.Dir(s.path), 0o777); err != nil {
		return s, err
	}
	info, err := os.Stat(s.path)
	if s.existed = err == nil && info.Mode().IsRegular(); s.existed {
		if s.old, err = os.ReadFile(s.path); err != nil {
			return s, err
		}
	}
	s.temporary = filepath.Join(filepath.Dir(s.path), ".kebiao-"+rand.Text()[:10]+".tmp")
	out, err := os.OpenFile(s.temporary, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return s, err
	}
	_, err = out.Write(f.Data)
	if err == nil && s.existed {
		// Some file systems have no modes, which is no reason to fail.
		_ = out.Chmod(info.Mode().Perm())
		// Only a file that replaces another can lose anything in a power cut.
		err = out.Sync()
	}
	if err = errors.Join(err, out.Close()); err != nil {
		os.Remove(s.temporary)
	}
	return s, err
}

func restore(done []staged) (err error) {
	for _, s := range done {
		if s.existed {
			err = errors.Join(err, Write(File{s.path, s.old}))
		} else {
			err = errors.Join(err, os.Remove(s.path))
		}
	}
	return err
}

// blame names the file that was wanted instead of its temporary stand-in.
func blame(path string, err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	} else if linkErr, ok := errors.AsType[*os.LinkError](err); ok {
		err = linkErr.Err
	}
	return &fs.PathError{Op: "write", Path: path, Err: err}
}
