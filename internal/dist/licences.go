package main

import (
	"context"
	"debug/buildinfo"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"kebiao/internal/atomicfile"
)

// A work is a module, or Go itself, with the folder of its source.
type work struct{ name, version, folder string }

// A restatement is the licence of a work whose package comes without the text.
// The terms are standard, and are taken from a file that has the same ones.
type restatement struct {
	name, heading string
	// termsOf is the work that has the terms, which start at the words in from.
	termsOf, file, from string
}

var restatements = []restatement{
	{"onnxruntime", `ONNX Runtime (assets/onnxruntime-*), under the MIT License.
The notices of the libraries inside it are in ThirdPartyNotices.txt at
https://github.com/microsoft/onnxruntime.

Copyright (c) Microsoft Corporation`, "kebiao", "LICENSE", "Permission is hereby granted"},
	{"paddleocr", `PP-OCRv4 models and keys of PaddleOCR (assets/ch_PP-OCRv4_*, assets/ppocr_keys_v1.txt).

Copyright (c) PaddlePaddle Authors`, "github.com/spf13/cobra", "LICENSE.txt", "Apache License"},
	{"pdfium", `PDFium, which is in the program as WebAssembly.
It is based in part on the work of the FreeType Team and of the Independent JPEG Group.
The notices of the libraries inside it are in the folder third_party at
https://pdfium.googlesource.com/pdfium.

Copyright 2014 The PDFium Authors`, "go", "LICENSE", "Redistribution and use"},
}

var licenceName = regexp.MustCompile(`(?i)^(licen[cs]e|copying|notice|patents)([-.].*)?$`)

// writeLicences fills a folder with the licences of all that is in a program, and an index.
func writeLicences(ctx context.Context, folder, program string) error {
	works, err := linkedWorks(ctx, program)
	if err != nil {
		return err
	}
	index := "kebiao includes these works. Each has its licence in the folder of its name.\n\n"
	for _, w := range works {
		if err := w.copyLicences(folder); err != nil {
			return err
		}
		index += w.name + " " + w.version + "\n"
	}
	works = append(works, work{name: "kebiao", folder: "."})
	for _, r := range restatements {
		text, err := r.text(works)
		if err != nil {
			return err
		}
		if err := atomicfile.Write(atomicfile.File{Path: filepath.Join(folder, r.name, "LICENSE"), Data: []byte(text)}); err != nil {
			return err
		}
		index += r.name + "\n"
	}
	index += "\nThe font's licence is assets/NotoSansSC-LICENSE.txt.\n"
	return atomicfile.Write(atomicfile.File{Path: filepath.Join(folder, "README.txt"), Data: []byte(index)})
}

// linkedWorks asks the program what it was built from.
func linkedWorks(ctx context.Context, program string) ([]work, error) {
	info, err := buildinfo.ReadFile(program)
	if err != nil {
		return nil, err
	}
	root, err := goCommand(ctx, nil, "env", "GOROOT")
	if err != nil {
		return nil, err
	}
	works := []work{{"go", info.GoVersion, root}}
	for _, module := range info.Deps {
		folder, err := goCommand(ctx, nil, "list", "-m", "-f", "{{.Dir}}", module.Path)
		if err != nil {
			return nil, err
		}
		works = append(works, work{module.Path, module.Version, folder})
	}
	return works, nil
}

// copyLicences fails for a work that has none, since that may not be passed on.
func (w work) copyLicences(to string) error {
	entries, err := os.ReadDir(w.folder)
	if err != nil {
		return err
	}
	entries = slices.DeleteFunc(entries, func(e os.DirEntry) bool {
		return e.IsDir() || !licenceName.MatchString(e.Name()) || filepath.Ext(e.Name()) == ".go"
	})
	if len(entries) == 0 {
		return fmt.Errorf("%s has no licence file in %s", w.name, w.folder)
	}
	for _, entry := range entries {
		if err := copyFile(filepath.Join(to, w.name, entry.Name()), filepath.Join(w.folder, entry.Name())); err != nil {
			return err
		}
	}
	return nil
}

func (r restatement) text(works []work) (string, error) {
	i := slices.IndexFunc(works, func(w work) bool { return w.name == r.termsOf })
	if i < 0 {
		return "", fmt.Errorf("the terms for %s come from %s, which is no longer linked", r.name, r.termsOf)
	}
	path := filepath.Join(works[i].folder, r.file)
	data, err := os.ReadFile(path)
	if err != nil {
		return "", err
	}
	_, terms, found := strings.Cut(string(data), r.from)
	if !found {
		return "", fmt.Errorf("%s no longer has the terms for %s", path, r.name)
	}
	return r.heading + "\n\n" + r.from + terms, nil
}
