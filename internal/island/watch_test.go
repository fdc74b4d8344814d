//go:build !windows

package island

import (
	"bytes"
	"context"
	"errors"
	"os"
	"strings"
	"testing"
	"time"

	"kebiao/internal/island/islandtest"
	"kebiao/internal/message"
)

const events = "classisland.lessonsService."

// inMaths is as 2.x answers, and inBreak as 1.x does.
func inMaths() map[string]string {
	return map[string]string{"CurrentState": "1", "CurrentSubject": `{"Name":"数学","TeacherName":"张明","IsActive":false}`,
		"CurrentTimeLayoutItem": `{"StartSecond":"","StartTime":"08:00:00","EndTime":"08:45:00"}`,
		"NextClassSubject":      `{"Name":"???"}`, "NextClassTimeLayoutItem": `{"StartTime":"00:00:00","EndTime":"00:00:00"}`}
}

func inBreak() map[string]string {
	return map[string]string{"CurrentState": "3", "NextClassSubject": `{"Name":"语文"}`,
		"NextClassTimeLayoutItem": `{"StartSecond":"2026-09-07T08:55:00+08:00","EndSecond":"2026-09-07T09:40:00+08:00"}`}
}

type bench struct {
	*islandtest.App
	t       *testing.T
	folder  string
	updates chan Update
	ended   chan error
}

func newBench(t *testing.T) *bench {
	// The path of a socket must be short, which that of TempDir is not.
	folder, err := os.MkdirTemp("", "ipc")
	if err != nil {
		t.Fatal(err)
	}
	t.Setenv("TMPDIR", folder)
	b := &bench{t: t, folder: folder, updates: make(chan Update, 100), ended: make(chan error, 1)}
	b.start(inMaths())
	t.Cleanup(func() {
		if err := errors.Join(b.Close(), os.RemoveAll(folder)); err != nil {
			t.Error(err)
		}
	})
	return b
}

func (b *bench) start(values map[string]string) {
	var err error
	if b.App, err = islandtest.Start(b.folder, values); err != nil {
		b.t.Fatal(err)
	}
}

func (b *bench) watch(ctx context.Context, patience time.Duration) {
	w := Watcher{Pipe: b.Pipe, Patience: patience, Pause: 10 * time.Millisecond}
	go func() { b.ended <- w.Watch(ctx, func(u Update) { b.updates <- u }) }()
}

func (b *bench) expect(event string, status Status) {
	b.t.Helper()
	select {
	case got := <-b.updates:
		if got != (Update{event, status}) {
			b.t.Fatalf("got %+v, want %s with %+v", got, event, status)
		}
	case err := <-b.ended:
		b.t.Fatalf("the watch ended: %v", err)
	case <-time.After(time.Minute):
		b.t.Fatalf("no %s came", event)
	}
}

func TestFollowsTheAppThroughARestart(t *testing.T) {
	maths := Status{State: InClass, Current: Lesson{"数学", "张明", "08:00", "08:45"}}
	pause := Status{State: InBreak, Next: Lesson{"语文", "", "08:55", "09:40"}}
	b := newBench(t)
	ctx, stop := context.WithCancel(t.Context())
	b.watch(ctx, time.Minute)
	b.expect("connected", maths)

	// The last event comes while the status is being read for the one before.
	b.Announce(inBreak(), "plugin."+strings.Repeat("长", 60), events+"currentTimeStateChanged", events+"onBreakingTime")
	b.expect("currentTimeStateChanged", pause)
	b.expect("onBreakingTime", pause)

	b.Garble([]byte("\x0d\x00dotnet"))
	if err := b.Close(); err != nil {
		t.Error(err)
	}
	b.expect("disconnected", Status{State: Closed})
	b.start(map[string]string{"CurrentState": "4"})
	b.expect("connected", Status{State: AfterSchool})

	if stop(); <-b.ended != nil {
		t.Error("an interrupted watch failed")
	}
	if left, _ := os.ReadDir(b.folder); len(left) != 1 {
		t.Errorf("sockets were left behind: %v", left)
	}
}

func TestAnAppThatCannotBeFollowed(t *testing.T) {
	absent, malformed := message.IslandNotRunning.With(""), message.IslandMalformed.With("")
	answers := func(payload []byte) func(*bench) {
		return func(b *bench) { b.Spoil(func(string) []byte { return payload }) }
	}
	for name, c := range map[string]struct {
		prepare func(*bench)
		want    error
	}{
		"not running":   {func(b *bench) { b.Pipe += "-gone" }, absent},
		"silent":        {answers(nil), absent},
		"no service":    {answers([]byte{}), absent},
		"exception":     {answers([]byte(`{"e":{"t":"System.NullReferenceException"}}`)), absent},
		"not JSON":      {answers([]byte("<xml/>")), malformed},
		"another type":  {answers([]byte(`{"r":{"v":[1]}}`)), malformed},
		"unknown state": {answers([]byte(`{"r":{"v":9}}`)), malformed},
	} {
		t.Run(name, func(t *testing.T) {
			b, patience := newBench(t), time.Minute
			if c.prepare(b); name == "silent" {
				patience = 500 * time.Millisecond
			}
			b.watch(t.Context(), patience)
			if err := <-b.ended; !errors.Is(err, c.want) || len(b.updates) > 0 {
				t.Errorf("got %v after %d updates", err, len(b.updates))
			}
		})
	}
}

func TestAHugeFrameIsRefusedUnread(t *testing.T) {
	huge := frame{kind: responseFrame}.encode(1)
	huge[len(huge)-1] = 0x7F
	if _, err := readFrame(bytes.NewReader(huge)); !errors.Is(err, errMalformed) {
		t.Errorf("got %v", err)
	}
}

func FuzzFrames(f *testing.F) {
	f.Add([]byte("JsonDrRt\xff\xff\xff\xff\xff\xff\xff\xff\xff\x01x"))
	f.Add([]byte("Response\x01\x00\x00\x00\x00\x00\x00\x00\x02\x00\x00\x00{}"))
	f.Fuzz(func(t *testing.T, body []byte) {
		read, err := readFrame(bytes.NewReader(frame{responseFrame, body}.encode(1)))
		if err != nil || !bytes.Equal(read.body, body) || !bytes.Contains(body, []byte(read.route())) {
			t.Errorf("got %q, %v", read.body, err)
		}
		if _, err := read.response(); err != nil && !errors.Is(err, errMalformed) {
			t.Errorf("got %v", err)
		}
	})
}
