// Pdf times the conversion of text PDFs to calendars beside two programs that
// only extract their text, and exits 1 if a target is missed.
//
//	go run ./bench/pdf -python /path/to/python bin/kebiao *.pdf
package main

import (
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"time"
)

// The targets, as shares of a peer's time.
const (
	mostOfPdftotext  = 1.25
	mostOfPdfplumber = 1.0 / 15
)

const extractTables = `import sys, pdfplumber
with pdfplumber.open(sys.argv[1]) as pdf:
    for page in pdf.pages:
        page.extract_tables()
`

type bench struct {
	program, python, folder string
	rounds                  int
}

func main() {
	log.SetFlags(0)
	var b bench
	flag.IntVar(&b.rounds, "rounds", 21, "runs of kebiao and pdftotext on each file; pdfplumber gets a seventh as many")
	flag.StringVar(&b.python, "python", "python3", "a Python that has pdfplumber")
	if flag.Parse(); flag.NArg() < 2 || b.rounds < 1 {
		log.Fatal("usage: pdf [-rounds N] [-python PYTHON] KEBIAO PDF...")
	}
	var err error
	b.program = flag.Arg(0)
	if b.folder, err = os.MkdirTemp("", "kebiao-bench-"); err == nil {
		err = errors.Join(b.measure(flag.Args()[1:]), os.RemoveAll(b.folder))
	}
	if err != nil {
		log.Fatal(err)
	}
}

func (b bench) measure(files []string) error {
	var ofText, ofPlumber []float64
	fmt.Println("kebiao ms  pdftotext ms  pdfplumber ms  file")
	for _, file := range files {
		// pdftotext finds next to nothing in a scan, which is the business of ocr.py.
		if text, err := exec.Command("pdftotext", file, "-").Output(); err != nil {
			return fmt.Errorf("pdftotext %s: %w", file, err)
		} else if len(text) < 100 {
			continue
		}
		ms, err := b.race(file)
		if err != nil {
			return err
		}
		fmt.Printf("%9.1f  %12.1f  %13.0f  %s\n", ms[0], ms[1], ms[2], file)
		ofText, ofPlumber = append(ofText, ms[0]/ms[1]), append(ofPlumber, ms[0]/ms[2])
	}
	if ofText == nil {
		return errors.New("none of the files has text")
	}
	fmt.Printf("kebiao takes %.2f times as long as pdftotext (target: at most %v)\n", median(ofText), mostOfPdftotext)
	fmt.Printf("and 1/%.0f of the time of pdfplumber (target: at most 1/%.0f)\n", 1/median(ofPlumber), 1/mostOfPdfplumber)
	if median(ofText) > mostOfPdftotext || median(ofPlumber) > mostOfPdfplumber {
		return errors.New("a target is missed")
	}
	return nil
}

// race returns the median milliseconds of kebiao, pdftotext and pdfplumber. They
// take turns, so that a change in the machine's load falls on all.
func (b bench) race(file string) (medians [3]float64, err error) {
	var times [3][]float64
	for round := range b.rounds {
		out, err := os.MkdirTemp(b.folder, "")
		if err != nil {
			return medians, err
		}
		commands := [][]string{
			{b.program, "convert", file, "--to", "ics", "--start", "2026-09-07", "-o", out},
			{"pdftotext", "-layout", file, filepath.Join(out, "text")},
		}
		if round%7 == 0 {
			commands = append(commands, []string{b.python, "-c", extractTables, file})
		}
		for i, words := range commands {
			command := exec.Command(words[0], words[1:]...)
			command.Env = append(os.Environ(), "KEBIAO_HOME="+b.folder)
			start := time.Now()
			if output, err := command.CombinedOutput(); err != nil {
				return medians, fmt.Errorf("%s on %s: %w\n%s", words[0], file, err, output)
			}
			times[i] = append(times[i], time.Since(start).Seconds()*1000)
		}
	}
	for i := range times {
		medians[i] = median(times[i])
	}
	return medians, nil
}

func median(values []float64) float64 {
	sorted := slices.Sorted(slices.Values(values))
	return (sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2
}
