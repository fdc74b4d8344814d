package atomicfile

import (
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"testing"
)

// tree maps each path under root to its content, or for a folder to "/".
func tree(t *testing.T, root string) map[string]string {
	t.Helper()
	found := map[string]string{}
	err := fs.WalkDir(os.DirFS(root), ".", func(path string, entry fs.DirEntry, err error) error {
		if found[path] = "/"; err != nil || entry.IsDir() {
			return err
		}
		data, err := os.ReadFile(filepath.Join(root, path))
		found[path] = string(data)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return found
}

func TestFailureLeavesEverythingAsItWas(t *testing.T) {
	for stage, obstacle := range map[string]string{"staging": "old/x", "renaming": "folder"} {
		t.Run(stage, func(t *testing.T) {
			root := t.TempDir()
			file := func(name, content string) File { return File{filepath.Join(root, name), []byte(content)} }
			if err := Write(file("old", "1"), file("folder/kept", "2")); err != nil {
				t.Fatal(err)
			}
			err := Write(file("old", "3"), file("a/b/new", "4"), file(obstacle, "5"), file("last", "6"))
			if pathErr, ok := errors.AsType[*fs.PathError](err); !ok || pathErr.Path != filepath.Join(root, obstacle) {
				t.Errorf("the error is %v", err)
			}
			if got, want := tree(t, root), (map[string]string{".": "/", "old": "1", "folder": "/", "folder/kept": "2"}); !maps.Equal(got, want) {
				t.Errorf("left %v", got)
			}
		})
	}
}

func TestReplacingKeepsTheModeAndFollowsLinks(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows has no modes")
	}
	root := t.TempDir()
	private, link := filepath.Join(root, "private"), filepath.Join(root, "link")
	if err := errors.Join(os.WriteFile(private, nil, 0o600), os.Symlink(private, link), Write(File{link, []byte("new")})); err != nil {
		t.Fatal(err)
	}
	if info, err := os.Stat(private); err != nil || info.Mode().Perm() != 0o600 || tree(t, root)["private"] != "new" {
		t.Errorf("got %v, %v, %v", info, err, tree(t, root))
	}
}
