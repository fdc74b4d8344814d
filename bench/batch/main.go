//go:build linux

// Batch measures how a batch scales with cores and with its size, and exits 1 if a target is missed.
//
//	go run ./bench/batch bin/kebiao
package main

import (
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"syscall"
	"time"

	"golang.org/x/sys/unix"

	"kebiao/internal/layoutgen"
)

// The targets.
const (
	leastSpeedUp = 1.6
	mostMiB      = 200
	mostGrowth   = 2
)

type bench struct {
	program, formats, folder string
	documents, rounds        int
}

type result struct {
	wall, cpu time.Duration
	mib       float64
}

func main() {
	log.SetFlags(0)
	var b bench
	flag.IntVar(&b.documents, "documents", 1000, "the size of the small batch; the large one has ten times as many")
	flag.IntVar(&b.rounds, "rounds", 3, "runs of the small batch on each number of cores")
	flag.StringVar(&b.formats, "to", "ics", "the formats to write")
	if flag.Parse(); flag.NArg() != 1 || b.documents < 2 || b.rounds < 1 {
		log.Fatal("usage: batch [-documents N] [-rounds N] [-to LIST] KEBIAO")
	}
	var err error
	b.program = flag.Arg(0)
	if b.folder, err = os.MkdirTemp("", "kebiao-bench-"); err == nil {
		err = errors.Join(b.measure(), os.RemoveAll(b.folder))
	}
	if err != nil {
		log.Fatal(err)
	}
}

func (b bench) measure() error {
	if err := b.generate(0, b.documents); err != nil {
		return err
	}
	// The runs alternate, so that a change in the machine's load falls on both.
	var runs [2][]result
	for i := range 2 * b.rounds {
		r, err := b.run(b.documents, i%2+1)
		if err != nil {
			return err
		}
		runs[i%2] = append(runs[i%2], r)
	}
	if err := b.generate(b.documents, 10*b.documents); err != nil {
		return err
	}
	large, err := b.run(10*b.documents, 2)
	if err != nil {
		return err
	}
	one, two := median(runs[0]), median(runs[1])
	speedUp, growth := one.wall.Seconds()/two.wall.Seconds(), large.mib/two.mib
	fmt.Printf("two cores are %.2f times as fast as one (target: at least %v)\n", speedUp, leastSpeedUp)
	fmt.Printf("%d documents take %.0f MiB (target: at most %v)\n", b.documents, two.mib, mostMiB)
	fmt.Printf("ten times as many take %.2f times that (target: at most %v)\n", growth, mostGrowth)
	if speedUp < leastSpeedUp || two.mib > mostMiB || growth > mostGrowth {
		return errors.New("a target is missed")
	}
	return nil
}

// generate adds the documents of some seeds to the input folder.
func (b bench) generate(from, to int) error {
	if err := os.MkdirAll(filepath.Join(b.folder, "in"), 0o777); err != nil {
		return err
	}
	for seed := from; seed < to; seed++ {
		document, err := layoutgen.Generate(uint64(seed))
		if err == nil {
			err = os.WriteFile(filepath.Join(b.folder, "in", fmt.Sprint(seed, document.Name)), document.Data, 0o666)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// run converts the input folder into a new one.
func (b bench) run(documents, cores int) (r result, err error) {
	out := filepath.Join(b.folder, "out")
	if err := os.RemoveAll(out); err != nil {
		return r, err
	}
	syscall.Sync()
	command := exec.Command(b.program, "convert", filepath.Join(b.folder, "in"), "--to", b.formats, "--start", "2026-09-07", "-o", out)
	command.Env = append(os.Environ(), "KEBIAO_HOME="+filepath.Join(b.folder, "home"))
	var printed []byte
	started := time.Now()
	err = onCores(cores, func() (err error) {
		printed, err = command.CombinedOutput()
		return err
	})
	r.wall = time.Since(started)
	// A few generated layouts may fail, but a run that skips its work must not pass for a fast one.
	reports, _ := filepath.Glob(filepath.Join(out, "*.report.md"))
	if state := command.ProcessState; state == nil || !state.Exited() || state.ExitCode() > 1 || len(reports) < documents*99/100 {
		return r, errors.Join(fmt.Errorf("%d documents gave %d reports: %s", documents, len(reports), printed), err)
	}
	r.cpu = command.ProcessState.UserTime() + command.ProcessState.SystemTime()
	r.mib = float64(command.ProcessState.SysUsage().(*syscall.Rusage).Maxrss) / 1024
	fmt.Printf("documents %6d  timetables %6d  cores %d  wall %6.2f s  CPU %6.2f s  peak %4.0f MiB\n",
		documents, len(reports)-1, cores, r.wall.Seconds(), r.cpu.Seconds(), r.mib)
	return r, nil
}

// onCores confines the processes that work starts, which inherit the affinity of its thread.
func onCores(cores int, work func() error) error {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	var all, some unix.CPUSet
	if err := unix.SchedGetaffinity(0, &all); err != nil {
		return err
	}
	if all.Count() < cores {
		return fmt.Errorf("this machine has fewer than %d cores", cores)
	}
	for cpu := 0; some.Count() < cores; cpu++ {
		if all.IsSet(cpu) {
			some.Set(cpu)
		}
	}
	if err := unix.SchedSetaffinity(0, &some); err != nil {
		return err
	}
	return errors.Join(work(), unix.SchedSetaffinity(0, &all))
}

func median(runs []result) result {
	var walls []time.Duration
	var peaks []float64
	for _, r := range runs {
		walls, peaks = append(walls, r.wall), append(peaks, r.mib)
	}
	slices.Sort(walls)
	slices.Sort(peaks)
	return result{wall: walls[len(runs)/2], mib: peaks[len(runs)/2]}
}
