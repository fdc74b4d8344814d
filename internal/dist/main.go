// Command dist builds the archives of a release: for each platform the program,
// its assets, the manual and the licences. Run it from the root of the checkout.
package main

import (
	"context"
	"crypto/sha256"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"kebiao/internal/assets"
	"kebiao/internal/atomicfile"
)

func main() {
	log.SetFlags(0)
	log.SetPrefix("dist: ")
	version := flag.String("version", "dev", "the `version` to stamp and to name the archives by")
	out := flag.String("o", "dist", "the `folder` for the archives")
	flag.Parse()
	platforms, err := choosePlatforms(flag.Args())
	if err == nil {
		err = release(context.Background(), *version, *out, platforms)
	}
	if err != nil {
		log.Fatal(err)
	}
}

func choosePlatforms(names []string) (chosen []assets.Platform, err error) {
	known := assets.Platforms()
	if len(names) == 0 {
		return known, nil
	}
	for _, name := range names {
		if !slices.Contains(known, assets.Platform(name)) {
			return nil, fmt.Errorf("%s is not one of %s", name, known)
		}
		chosen = append(chosen, assets.Platform(name))
	}
	return chosen, nil
}

func release(ctx context.Context, version, out string, platforms []assets.Platform) error {
	store, err := fetchAssets(ctx, platforms)
	if err != nil {
		return err
	}
	var sums strings.Builder
	for _, platform := range platforms {
		name, archive, err := buildArchive(ctx, version, platform, store)
		if err != nil {
			return fmt.Errorf("%s: %w", platform, err)
		}
		path := filepath.Join(out, name)
		if err := atomicfile.Write(atomicfile.File{Path: path, Data: archive}); err != nil {
			return err
		}
		log.Printf("%s, %.1f MB", path, float64(len(archive))/1e6)
		fmt.Fprintf(&sums, "%x  %s\n", sha256.Sum256(archive), name)
	}
	return atomicfile.Write(atomicfile.File{Path: filepath.Join(out, "SHA256SUMS"), Data: []byte(sums.String())})
}

// fetchAssets returns a folder with the assets of all the platforms. It is the
// one that kebiao setup fills, so nothing is downloaded twice.
func fetchAssets(ctx context.Context, platforms []assets.Platform) (folder string, err error) {
	if folder, err = assets.InstallFolder(); err != nil {
		return "", err
	}
	var wanted []assets.Asset
	for _, platform := range platforms {
		wanted = append(wanted, slices.DeleteFunc(assets.All(platform), func(a assets.Asset) bool { return slices.Contains(wanted, a) })...)
	}
	lacking := assets.Lacking(wanted, []string{folder})
	if len(lacking) == 0 {
		return folder, nil
	}
	log.Printf("downloading %d assets to %s", len(lacking), folder)
	return folder, assets.Installer{Folder: folder}.Install(ctx, lacking)
}

func buildArchive(ctx context.Context, version string, platform assets.Platform, store string) (name string, archive []byte, err error) {
	stage, err := os.MkdirTemp("", "kebiao-dist")
	if err != nil {
		return "", nil, err
	}
	defer os.RemoveAll(stage)
	system, processor, _ := strings.Cut(string(platform), "/")
	program, pack, extension := "kebiao", packTar, ".tar.gz"
	if system == "windows" {
		program, pack, extension = "kebiao.exe", packZip, ".zip"
	}
	_, err = goCommand(ctx, []string{"CGO_ENABLED=0", "GOOS=" + system, "GOARCH=" + processor},
		"build", "-trimpath", "-ldflags", "-s -w -X main.version="+version, "-o", filepath.Join(stage, program), "./cmd/kebiao")
	if err != nil {
		return "", nil, err
	}
	installer := assets.Installer{Folder: filepath.Join(stage, "assets"), From: store}
	err = errors.Join(installer.Install(ctx, assets.All(platform)), copyManual(stage), writeLicences(ctx, filepath.Join(stage, "licences"), filepath.Join(stage, program)))
	if err != nil {
		return "", nil, err
	}
	top := strings.Join([]string{"kebiao", version, strings.Replace(system, "darwin", "macos", 1), processor}, "-")
	archive, err = pack(bundle{os.DirFS(stage), top, program, commitTime(ctx)})
	return top + extension, archive, err
}

func copyManual(stage string) error {
	readmes, err := fs.Glob(os.DirFS("."), "README*")
	if err != nil {
		return err
	}
	for _, name := range append(readmes, "LICENSE") {
		if err := copyFile(filepath.Join(stage, name), name); err != nil {
			return err
		}
	}
	return os.CopyFS(filepath.Join(stage, "docs"), os.DirFS("docs"))
}

func copyFile(to, from string) error {
	data, err := os.ReadFile(from)
	if err != nil {
		return err
	}
	return atomicfile.Write(atomicfile.File{Path: to, Data: data})
}

// goCommand returns what the go command prints.
func goCommand(ctx context.Context, env []string, args ...string) (string, error) {
	command := exec.CommandContext(ctx, "go", args...)
	command.Env, command.Stderr = append(os.Environ(), env...), os.Stderr
	out, err := command.Output()
	if err != nil {
		return "", fmt.Errorf("go %s: %w", args[0], err)
	}
	return strings.TrimSpace(string(out)), nil
}
