package assets

import (
	"bytes"
	"cmp"
	"context"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"
)

const (
	progressInterval = 200 * time.Millisecond
	// npmGrace bounds the wait for a program that npm started and that outlives it.
	npmGrace = 2 * time.Second
)

// ArchiveName returns the name under which npm pack saves the package.
func (p Package) ArchiveName() string {
	return strings.ReplaceAll(strings.TrimPrefix(p.Name, "@"), "/", "-") + "-" + p.Version + ".tgz"
}

// HasNPM reports whether there is an npm to download with.
func HasNPM() bool {
	_, err := exec.LookPath("npm")
	return err == nil
}

// download has the user's npm, with the user's registry and proxy, save a package in an empty folder.
func download(ctx context.Context, folder string, p Package, report func(Progress)) (archive string, err error) {
	if !HasNPM() {
		return "", &PackageError{Package: p, Err: ErrNoNPM}
	}
	// npm tells nothing of its progress, but with a cache of its own the download can be seen to grow.
	// The path is relative because on Windows the arguments pass through cmd.exe.
	npm := exec.CommandContext(ctx, "npm", "pack", p.Spec(), "--cache=cache", "--ignore-scripts", "--loglevel=error", "--no-update-notifier")
	var complaints bytes.Buffer
	npm.Dir, npm.Stderr, npm.WaitDelay = folder, &complaints, npmGrace
	report(Progress{p, Downloading, 0})
	finished := make(chan error, 1)
	go func() { finished <- npm.Run() }()
	ticker := time.NewTicker(progressInterval)
	defer ticker.Stop()
	for done := int64(0); ; {
		select {
		case <-ticker.C:
			done = min(max(done, largestFile(folder)), p.Size)
			report(Progress{p, Downloading, done})
		case err := <-finished:
			if err != nil {
				return "", &PackageError{p, cmp.Or(gist(complaints.String()), err.Error()), ErrDownload}
			}
			return filepath.Join(folder, p.ArchiveName()), nil
		}
	}
}

func largestFile(folder string) (size int64) {
	// npm moves files while they are counted, which only delays the figure.
	_ = filepath.WalkDir(folder, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			// On Windows a folder's listing gives the size that a file had when it was opened.
			if info, err := os.Stat(path); err == nil {
				size = max(size, info.Size())
			}
		}
		return nil
	})
	return size
}

// gist returns the lines in which npm says what went wrong, without its advice and its log's path.
func gist(complaints string) string {
	const enough = 2
	var lines []string
	for line := range strings.Lines(complaints) {
		line = strings.TrimSpace(strings.TrimPrefix(strings.TrimPrefix(line, "npm error"), "npm ERR!"))
		word, _, _ := strings.Cut(line, " ")
		if line != "" && word != "syscall" && word != "errno" && !strings.Contains(line, "complete log") && len(lines) < enough {
			lines = append(lines, line)
		}
	}
	return strings.Join(lines, "; ")
}
