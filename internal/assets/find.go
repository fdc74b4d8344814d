package assets

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"io"
	"os"
	"path/filepath"
)

// The reasons why an asset cannot be used.
var (
	ErrMissing = errors.New("not installed")
	ErrDamaged = errors.New("not the expected content")
)

// An Error says which asset cannot be used. It wraps ErrMissing or ErrDamaged.
type Error struct {
	Asset Asset
	// Path is that of the damaged file.
	Path string
	Err  error
}

func (e *Error) Error() string {
	return cmp.Or(e.Path, e.Asset.Name) + ": " + e.Err.Error() + "; run kebiao setup"
}

func (e *Error) Unwrap() error { return e.Err }

const folderVariable = "KEBIAO_ASSETS"

// Folders lists where assets are looked for: KEBIAO_ASSETS alone if that is
// set, and otherwise the folder assets beside the program, then InstallFolder.
func Folders() (folders []string) {
	if program, err := os.Executable(); err == nil && os.Getenv(folderVariable) == "" {
		if target, err := filepath.EvalSymlinks(program); err == nil {
			program = target
		}
		folders = append(folders, filepath.Join(filepath.Dir(program), "assets"))
	}
	if folder, err := InstallFolder(); err == nil {
		folders = append(folders, folder)
	}
	return folders
}

// InstallFolder returns KEBIAO_ASSETS, or else a part of the user's cache folder.
func InstallFolder() (string, error) {
	if folder := os.Getenv(folderVariable); folder != "" {
		return filepath.Abs(folder)
	}
	cache, err := os.UserCacheDir()
	if err != nil {
		return "", err
	}
	return filepath.Join(cache, "kebiao", "assets"), nil
}

// Find returns the path of a copy in Folders that has the pinned content, or an *Error.
func (a Asset) Find() (string, error) { return a.findIn(Folders()) }

// findIn is Find for folders of the caller's choice.
func (a Asset) findIn(folders []string) (string, error) {
	return a.search(folders, func(path string) error { return a.copyFile(io.Discard, path) })
}

// Read returns the content of what Find would find.
func (a Asset) Read() ([]byte, error) {
	_, data, err := a.read()
	return data, err
}

func (a Asset) read() (path string, data []byte, err error) {
	path, err = a.search(Folders(), func(path string) error {
		content := bytes.NewBuffer(make([]byte, 0, a.Size))
		if err := a.copyFile(content, path); err != nil {
			return err
		}
		data = content.Bytes()
		return nil
	})
	return path, data, err
}

func (a Asset) search(folders []string, check func(path string) error) (string, error) {
	failure := &Error{Asset: a, Err: ErrMissing}
	for _, folder := range folders {
		path := filepath.Join(folder, a.Name)
		err := check(path)
		if err == nil {
			return path, nil
		}
		if _, statErr := os.Stat(path); statErr == nil && failure.Path == "" {
			failure = &Error{a, path, ErrDamaged}
		}
	}
	return "", failure
}

// Lacking returns those of the assets that have no sound copy in the folders.
func Lacking(assets []Asset, folders []string) (lacking []Asset) {
	for _, a := range assets {
		if _, err := a.findIn(folders); err != nil {
			lacking = append(lacking, a)
		}
	}
	return lacking
}

func (p Pin) copyFile(w io.Writer, path string) error {
	if info, err := os.Stat(path); err != nil {
		return err
	} else if !info.Mode().IsRegular() || info.Size() != p.Size {
		return ErrDamaged
	}
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	return p.copy(w, file)
}

// copy returns ErrDamaged if what it copied is not the pinned content.
func (p Pin) copy(w io.Writer, r io.Reader) error {
	sum := sha256.New()
	if _, err := io.Copy(io.MultiWriter(w, sum), io.LimitReader(r, p.Size+1)); err != nil {
		return err
	}
	if hex.EncodeToString(sum.Sum(nil)) != p.SHA256 {
		return ErrDamaged
	}
	return nil
}
