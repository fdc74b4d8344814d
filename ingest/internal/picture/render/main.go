// Command render makes a corpus of pictures from the text PDFs of a labelled
// corpus, so that the picture reader can be scored against the same labels.
//
//	go run ./ingest/internal/picture/render CORPUS OUTPUT
//
// Each PDF gives four cases: as rendered at 150 dpi, skewed by 2.5°, turned
// sideways, and compressed as a JPEG of quality 60. It needs poppler's pdftoppm.
package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"image/jpeg"
	"log"
	"os"
	"os/exec"
	"path/filepath"

	"kebiao/ingest/internal/picture/decode"
	"kebiao/ingest/internal/picture/picturetest"
	"kebiao/ingest/internal/picture/raster"
)

type variant struct {
	name   string
	change func(*image.RGBA) (*image.RGBA, error)
}

func variants() []variant {
	return []variant{
		{"plain", func(page *image.RGBA) (*image.RGBA, error) { return page, nil }},
		{"skewed", func(page *image.RGBA) (*image.RGBA, error) { return picturetest.Tilt(page, 2.5, 0), nil }},
		{"sideways", func(page *image.RGBA) (*image.RGBA, error) { return raster.Orient(page, raster.TurnLeft), nil }},
		{"jpeg", compress},
	}
}

func compress(page *image.RGBA) (*image.RGBA, error) {
	var file bytes.Buffer
	if err := jpeg.Encode(&file, page, &jpeg.Options{Quality: 60}); err != nil {
		return nil, err
	}
	return decode.Picture(file.Bytes())
}

func main() {
	log.SetFlags(0)
	if len(os.Args) != 3 {
		log.Fatal("usage: render CORPUS OUTPUT")
	}
	inputs, err := filepath.Glob(filepath.Join(os.Args[1], "*", "input.pdf"))
	if err != nil || len(inputs) == 0 {
		log.Fatalf("no */input.pdf in %s", os.Args[1])
	}
	for _, input := range inputs {
		if err := renderCase(input, os.Args[2]); err != nil {
			log.Fatalf("%s: %v", input, err)
		}
	}
}

func renderCase(input, output string) error {
	truth, err := os.ReadFile(filepath.Join(filepath.Dir(input), "truth.json"))
	if err != nil {
		return err
	}
	var labels map[string]json.RawMessage
	if err := json.Unmarshal(truth, &labels); err != nil || string(labels["kind"]) != `"pdf"` {
		return err
	}
	labels["kind"] = json.RawMessage(`"image"`)
	if truth, err = json.Marshal(labels); err != nil {
		return err
	}
	pages, err := renderPages(input)
	if err != nil {
		return err
	}
	for _, v := range variants() {
		changed := make([]*image.RGBA, len(pages))
		for i, page := range pages {
			if changed[i], err = v.change(page); err != nil {
				return err
			}
		}
		folder := filepath.Join(output, v.name+"-"+filepath.Base(filepath.Dir(input)))
		err = errors.Join(os.MkdirAll(folder, 0o755), os.WriteFile(filepath.Join(folder, "truth.json"), truth, 0o644),
			os.WriteFile(filepath.Join(folder, "input.tiff"), picturetest.TIFF(changed...), 0o644))
		if err != nil {
			return err
		}
	}
	return nil
}

func renderPages(input string) ([]*image.RGBA, error) {
	scratch, err := os.MkdirTemp("", "render")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(scratch)
	if said, err := exec.Command("pdftoppm", "-r", "150", "-png", input, filepath.Join(scratch, "page")).CombinedOutput(); err != nil {
		return nil, fmt.Errorf("pdftoppm: %w: %s", err, said)
	}
	files, err := os.ReadDir(scratch)
	if err != nil {
		return nil, err
	}
	pages := make([]*image.RGBA, len(files))
	for i, file := range files {
		data, err := os.ReadFile(filepath.Join(scratch, file.Name()))
		if err == nil {
			pages[i], err = decode.Picture(data)
		}
		if err != nil {
			return nil, err
		}
	}
	return pages, nil
}
