package assets

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"kebiao/internal/atomicfile"
)

// The reasons why a package cannot be had, beside ErrDamaged.
var (
	ErrNoNPM     = errors.New("npm is not installed")
	ErrDownload  = errors.New("npm could not download it")
	ErrNotInFrom = errors.New("neither it nor its files are in the folder")
)

// A PackageError says why a package's assets were not installed. It wraps
// ErrNoNPM, ErrDownload, ErrNotInFrom or ErrDamaged.
type PackageError struct {
	Package Package
	// Detail is what npm said, or the path of the damaged file.
	Detail string
	Err    error
}

func (e *PackageError) Error() string {
	if e.Detail == "" {
		return e.Package.Spec() + ": " + e.Err.Error()
	}
	return e.Package.Spec() + ": " + e.Err.Error() + ": " + e.Detail
}

func (e *PackageError) Unwrap() error { return e.Err }

// A Step is a part of the work on one package.
type Step int

// The steps, in their order.
const (
	Downloading Step = iota
	Unpacking
	Installed
)

// Progress says how many of a package's bytes a step has dealt with.
type Progress struct {
	Package Package
	Step    Step
	Done    int64
}

// An Installer puts assets into a folder. A file appears there only whole and
// checked, so an interrupted run does no harm and the next one does the rest.
type Installer struct {
	Folder string
	// From, if set, stands in for npm. It is a folder that holds, at any depth
	// and under any names, the packages' archives or the assets themselves.
	From string
	// Report, if set, is called as the work goes on.
	Report func(Progress)
}

// Install installs the assets, whether or not they are present; see Lacking.
// One package's failure does not keep the others from being installed.
func (in Installer) Install(ctx context.Context, assets []Asset) error {
	if in.Report == nil {
		in.Report = func(Progress) {}
	}
	work, err := newWorkFolder(in.Folder)
	if err != nil {
		return err
	}
	defer os.RemoveAll(work)
	var offered offer
	if in.From != "" {
		if offered, err = listOffer(ctx, in.From); err != nil {
			return err
		}
	}
	var failures []error
	for _, p := range Packages(assets) {
		wanted := slices.DeleteFunc(slices.Clone(assets), func(a Asset) bool { return a.Package != p })
		if in.From != "" {
			err = in.takeOffered(ctx, work, offered, wanted)
		} else {
			err = in.takeDownloaded(ctx, work, wanted)
		}
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if err == nil {
			in.Report(Progress{p, Installed, p.Size})
			continue
		}
		failures = append(failures, err)
		// A full disk or a failing npm would only fail again.
		if !errors.Is(err, ErrNotInFrom) && !errors.Is(err, ErrDamaged) {
			break
		}
	}
	return errors.Join(append(failures, in.writeNotice())...)
}

func (in Installer) takeDownloaded(ctx context.Context, work string, wanted []Asset) error {
	p := wanted[0].Package
	folder, err := os.MkdirTemp(work, "npm")
	if err != nil {
		return cannotWrite(in.Folder, err)
	}
	defer os.RemoveAll(folder)
	archive, err := download(ctx, folder, p, in.Report)
	if err != nil {
		return err
	}
	if p.copyFile(io.Discard, archive) != nil {
		return &PackageError{Package: p, Err: ErrDamaged}
	}
	return in.unpack(ctx, work, archive, wanted)
}

func (in Installer) takeOffered(ctx context.Context, work string, offered offer, wanted []Asset) error {
	p := wanted[0].Package
	var packed []Asset
	for _, a := range wanted {
		if path := offered.find(a.Pin); path == "" {
			packed = append(packed, a)
		} else if err := in.place(work, a, func(w io.Writer) error { return a.copyFile(w, path) }); err != nil {
			return err
		}
	}
	if packed == nil {
		return nil
	}
	if archive := offered.find(p.Pin); archive != "" {
		return in.unpack(ctx, work, archive, packed)
	}
	for _, file := range offered {
		name := filepath.Base(file.path)
		if name == p.ArchiveName() || slices.ContainsFunc(packed, func(a Asset) bool { return a.Name == name }) {
			return &PackageError{p, file.path, ErrDamaged}
		}
	}
	return &PackageError{Package: p, Err: ErrNotInFrom}
}

// unpack takes assets from an archive that has been checked.
func (in Installer) unpack(ctx context.Context, work, archive string, wanted []Asset) error {
	p := wanted[0].Package
	file, err := os.Open(archive)
	if err != nil {
		return err
	}
	defer file.Close()
	unzipped, err := gzip.NewReader(&watchedReader{ctx: ctx, Reader: file, report: func(done int64) { in.Report(Progress{p, Unpacking, done}) }})
	if err != nil {
		return &PackageError{p, archive, ErrDamaged}
	}
	members := tar.NewReader(unzipped)
	for left := len(wanted); left > 0; {
		header, err := members.Next()
		if err != nil {
			return &PackageError{p, archive, ErrDamaged}
		}
		if i := slices.IndexFunc(wanted, func(a Asset) bool { return a.Member == header.Name }); i >= 0 {
			if err := in.place(work, wanted[i], func(w io.Writer) error { return wanted[i].copy(w, members) }); err != nil {
				return err
			}
			left--
		}
	}
	return nil
}

// place moves into the folder what fill writes, if fill succeeds.
func (in Installer) place(work string, a Asset, fill func(io.Writer) error) error {
	staged, final := filepath.Join(work, a.Name), filepath.Join(in.Folder, a.Name)
	file, err := os.Create(staged)
	if err != nil {
		return cannotWrite(final, err)
	}
	if err = errors.Join(fill(file), file.Close()); err == nil {
		err = os.Rename(staged, final)
	}
	if errors.Is(err, ErrDamaged) {
		return &PackageError{a.Package, a.Member, ErrDamaged}
	} else if err != nil {
		return cannotWrite(final, err)
	}
	return nil
}

func cannotWrite(path string, err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return &fs.PathError{Op: "write", Path: path, Err: err}
}

// writeNotice lists the licence and the source of each asset in the folder.
func (in Installer) writeNotice() error {
	known := Fonts()
	for _, p := range Platforms() {
		known = append(known, slices.DeleteFunc(OCR(p), func(a Asset) bool { return slices.Contains(known, a) })...)
	}
	var entries bytes.Buffer
	for _, a := range known {
		if _, err := os.Stat(filepath.Join(in.Folder, a.Name)); err == nil {
			fmt.Fprintf(&entries, "\n%s\n  %s, licence %s\n  from the npm package %s\n  SHA-256 %s\n", a.Name, a.Work, a.Licence, a.Package.Spec(), a.SHA256)
		}
	}
	if entries.Len() == 0 {
		return nil
	}
	const heading = "These files are the work of others, installed by kebiao setup.\n"
	return atomicfile.Write(atomicfile.File{Path: filepath.Join(in.Folder, "NOTICE.txt"), Data: []byte(heading + entries.String())})
}

// A watchedReader reports how much has been read, and stops when its context ends.
type watchedReader struct {
	io.Reader
	ctx    context.Context
	report func(done int64)
	done   int64
}

func (r *watchedReader) Read(p []byte) (int, error) {
	if err := r.ctx.Err(); err != nil {
		return 0, err
	}
	n, err := r.Reader.Read(p)
	r.done += int64(n)
	r.report(r.done)
	return n, err
}
