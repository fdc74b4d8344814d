package pipeline

import (
	"bytes"
	"context"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"kebiao/export"
	"kebiao/internal/layoutgen"
	"kebiao/internal/scheduletest"
	"kebiao/schedule"
)

func TestCommonSemester(t *testing.T) {
	const past, present, coming = "2025-2026-2", "2026-2027-1", "2026-2027-2"
	for _, test := range []struct {
		named []string
		want  string
	}{
		{nil, present}, {[]string{"", ""}, present}, {[]string{past, past, present}, past},
		{[]string{past, present, coming}, present}, {[]string{past, coming}, coming},
		{[]string{past, ""}, past}, {[]string{past, "", "", ""}, present}, {[]string{coming, "", "", ""}, coming},
	} {
		if got := CommonSemester(test.named, schedule.NewDate(2026, 10, 20)); got != test.want {
			t.Errorf("%q gives %s, want %s", test.named, got, test.want)
		}
	}
}

func TestClassmatesAreNoDuplicates(t *testing.T) {
	var sources []*Source
	for i, content := range []string{"a", "b", "c", "d", "b"} {
		source := sourceOf(fmt.Sprint(i), ofClass("", "1班"))
		source.checksum, sources = content, append(sources, source)
	}
	if odd := CrossCheck(sources, ""); len(odd) != 1 || odd[sources[4].Timetables[0]].Copies != sources[1] {
		t.Errorf("among five, %v", odd)
	}
	if odd := CrossCheck(sources[:2], ""); len(odd) != 1 || odd[sources[1].Timetables[0]].Copies != sources[0] {
		t.Errorf("among two, %v", odd)
	}
}

// A large batch must give what each of its files gives alone.
func TestTheShelfChangesNothing(t *testing.T) {
	// The shelf is taken to be full, so that it uses its file.
	shelf, terms := Shelf{inMemory: shelfMemory}, autumn()
	defer shelf.Close()
	data, _ := export.Lookup(DataFormat)
	rendered := func(timetable *Timetable) []byte {
		if err := terms.Open(timetable); err != nil {
			t.Fatal(err)
		}
		content, out := new(Writer).Render(timetable.Schedule, data)
		if out.Err != nil {
			t.Fatal(out.Err)
		}
		return content
	}
	for seed := range uint64(30) {
		document, err := layoutgen.Generate(seed)
		if err != nil {
			t.Fatal(err)
		}
		source, err := Read(Input{Name: document.Name, Data: document.Data}, ReadOptions{Near: terms.Today})
		if err != nil {
			t.Fatal(err)
		}
		for _, timetable := range append(source.Timetables, newTimetable("", scheduletest.Random(t, seed))) {
			want := rendered(timetable)
			if err := shelf.Park(timetable); err != nil || timetable.read != nil {
				t.Fatalf("seed %d is not parked: %v", seed, err)
			}
			if got := rendered(timetable); !bytes.Equal(got, want) {
				t.Fatalf("seed %d gives\n%s\ninstead of\n%s", seed, got, want)
			}
		}
	}
}

func TestALongSpoolComesBackWhole(t *testing.T) {
	var shelf Shelf
	defer shelf.Close()
	var lines spool
	var got, want bytes.Buffer
	for i := 0; want.Len() < 2*shelfMemory; i++ {
		line := strings.Repeat(fmt.Sprint(i), 50)
		lines.addLine(&shelf, line)
		want.WriteString(line + "\n")
	}
	if err := lines.copyTo(&got); err != nil || !bytes.Equal(got.Bytes(), want.Bytes()) || shelf.file == nil {
		t.Errorf("%d of %d bytes, in file %v: %v", got.Len(), want.Len(), shelf.file, err)
	}
}

func TestInOrderFinishesAllThatItStarted(t *testing.T) {
	const count, workers, stopAt = 1000, 4, 100
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	var started atomic.Int64
	var finished []int
	secondDone := make(chan struct{})
	InOrder(ctx, count, workers, func(i int) {
		started.Add(1)
		// The first ends after the second, which it could not if they ran in turn.
		switch i {
		case 0:
			<-secondDone
		case 1:
			close(secondDone)
		}
	}, func(i int) {
		if finished = append(finished, i); i == stopAt {
			stop()
		}
	})
	if n := len(finished); int64(n) != started.Load() || n <= stopAt || n > stopAt+workers*leadPerWorker+1 || !slices.IsSorted(finished) {
		t.Errorf("started %d, finished %v", started.Load(), finished)
	}
}
