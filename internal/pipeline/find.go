package pipeline

import (
	"bytes"
	"errors"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"kebiao/schedule"
)

// ErrNoFiles is the failure of a folder or an archive that holds nothing to read.
var ErrNoFiles = errors.New("it holds no files to read")

// StdinName is the argument that stands for standard input.
const StdinName = "-"

// An Item is an input that has been found, and is loaded only when its turn comes.
type Item struct {
	// Name is the input as its user knows it: a path, a path into an archive, or an address.
	Name string
	// Replaces is the file that this one, a data file, is read in place of.
	Replaces string

	// path becomes the Path of the Input.
	path string
	// open is nil for a file on disk.
	open func() (Input, error)
	// gathered is set if the user named not the item but its folder or archive.
	gathered bool
	edits    []edit
}

func fileItem(name string) *Item {
	path, err := filepath.Abs(name)
	if err != nil {
		return failedItem(name, err)
	}
	return &Item{Name: name, path: path}
}

func failedItem(name string, err error) *Item {
	return &Item{Name: name, path: name, open: func() (Input, error) { return Input{}, err }}
}

// OnDisk reports whether the item is a file of its own.
func (item *Item) OnDisk() bool { return item.open == nil }

func (item *Item) load() (Input, error) {
	if item.OnDisk() {
		return Load(item.Name)
	}
	return item.open()
}

// Read loads the item and finds its timetables. Where one has a data file that was edited by hand, that counts instead.
func (item *Item) Read(opts ReadOptions) (source *Source, err error) {
	defer Catch(&err)
	in, err := item.load()
	if err != nil {
		return nil, err
	}
	if source, err = Read(in, opts); err != nil {
		return nil, err
	}
	for _, e := range item.edits {
		if err := e.apply(source, opts); err != nil {
			return nil, err
		}
	}
	return source, nil
}

// ReadBells loads the item and reads it as a 作息时间表.
func (item *Item) ReadBells(near schedule.Date) (schedule.Bells, []schedule.ReviewItem, error) {
	in, err := item.load()
	if err != nil {
		return schedule.Bells{}, nil, err
	}
	return ReadBells(in, near)
}

// A Finder turns the arguments of a command into inputs. Close it once they have been read.
type Finder struct {
	// Shelf holds what cannot be fetched twice: standard input and downloads.
	Shelf *Shelf
	Stdin func() io.Reader
	// Except are files that serve another end, such as a term file. They are left out of folders and patterns.
	Except []string
	// OutputFolder, if set, is searched too for data files that were edited by hand.
	OutputFolder string

	// Skipped names the files that were passed over, but for kebiao's own, which SkippedOutputs counts.
	Skipped        []string
	SkippedOutputs int

	archives []io.Closer
	// onDisk holds the paths of the archives and the edited data files.
	onDisk []string
	edits  []edit
}

// parallelDownloads is as many as a browser asks of one server.
const parallelDownloads = 6

// Find returns each input once, in the order of the arguments. An argument
// that yields nothing gives an item that fails to be read.
func (f *Finder) Find(args []string) []*Item {
	f.edits = nil
	var items []*Item
	given := map[string]bool{}
	args = slices.DeleteFunc(slices.Clone(args), func(arg string) (again bool) {
		again, given[arg] = given[arg], true
		return again
	})
	seen, fetched := map[string]bool{}, make([]fetchedFile, len(args))
	Each(len(args), parallelDownloads, func(i int) { fetched[i] = f.fetch(args[i]) })
	for i, arg := range args {
		for _, item := range f.expand(arg, fetched[i], len(args) > 1) {
			key := item.path
			if runtime.GOOS == "windows" {
				key = nameKey(key)
			}
			// An archive may hold two files of one name.
			if !seen[key] || !item.OnDisk() {
				seen[key], items = true, append(items, item)
			}
		}
	}
	return f.attachEdits(items)
}

// Unpack returns the files in an archive that is held in memory, or else the
// input itself. Its name is only a label: no file is opened and no address fetched.
func (f *Finder) Unpack(in Input) []*Item {
	f.edits = nil
	item := &Item{Name: in.Name, path: in.Name, open: func() (Input, error) { return in, nil }}
	if items, isArchive := f.unpackContent(item, io.NewSectionReader(bytes.NewReader(in.Data), 0, int64(len(in.Data)))); isArchive {
		return f.attachEdits(items)
	}
	return []*Item{item}
}

func (f *Finder) expand(arg string, fetched fetchedFile, amongOthers bool) []*Item {
	if fetched.shown != "" {
		return f.unpackFetched(fetched)
	}
	switch _, err := os.Stat(arg); {
	case err != nil && strings.ContainsAny(arg, "*?"):
		return f.expandPattern(arg)
	// A shell's *.xlsx brings along the lock file of a workbook that is open.
	case err == nil && amongOthers && strings.HasPrefix(filepath.Base(arg), lockPrefix):
		f.Skipped = append(f.Skipped, arg)
		return nil
	}
	return f.expandPath(arg)
}

func (f *Finder) expandPath(path string) []*Item {
	if isFolder(path) {
		var found gathering
		f.walk(path, &found)
		return f.itemsOf(path, found)
	}
	return f.unpack(fileItem(path))
}

// A gathering is what a folder or an archive holds.
type gathering struct {
	items []*Item
	// data are the unedited data files that kebiao wrote there.
	data []*Item
	// edited counts the others.
	edited int
}

// itemsOf falls back on the data files, so that a folder of outputs can be converted again.
func (f *Finder) itemsOf(name string, found gathering) []*Item {
	switch {
	case len(found.items) > 0:
		return found.items
	case len(found.data) == 0 && found.edited == 0:
		return []*Item{failedItem(name, ErrNoFiles)}
	}
	f.SkippedOutputs -= len(found.data)
	return found.data
}

// Files lists the files on disk that reading the items involves.
func (f *Finder) Files(items []*Item) []string {
	files := slices.Clone(f.onDisk)
	for _, item := range items {
		if item.OnDisk() {
			files = append(files, item.path)
		}
	}
	return files
}

// Close closes the archives.
func (f *Finder) Close() {
	for _, archive := range f.archives {
		archive.Close()
	}
	f.archives = nil
}
