package remind

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"kebiao/internal/brief"
	"kebiao/internal/brief/brieftest"
	"kebiao/internal/deliver"
	"kebiao/internal/entity"
	"kebiao/internal/message"
	"kebiao/internal/store"
)

const (
	noBriefings = `{"briefings":[]}`
	phoneCall   = `{"kind":"event","id":"call","title":"打电话","type":"moment","date":"2026-09-08","time":"00:05"}`
)

// An inbox is a channel that keeps what it gets.
type inbox struct {
	name string
	mu   sync.Mutex
	got  []deliver.Notice
	// before, if set, may refuse a notice.
	before func() error
}

func (i *inbox) Name() string { return i.name }

func (i *inbox) Send(_ context.Context, n deliver.Notice) error {
	if i.before != nil {
		if err := i.before(); err != nil {
			return err
		}
	}
	i.mu.Lock()
	defer i.mu.Unlock()
	i.got = append(i.got, n)
	return nil
}

type bench struct {
	*testing.T
	db       *store.Store
	inbox    *inbox
	channels []deliver.Channel
	now      time.Time
}

func newBench(t *testing.T, rules string, entities ...string) *bench {
	b := &bench{T: t, db: brieftest.NewStore(t, append([]string{brieftest.Term, brieftest.Maths}, entities...)...), inbox: &inbox{name: "first"}}
	brieftest.Set(t, b.db, rules)
	b.channels = []deliver.Channel{b.inbox}
	return b
}

func (b *bench) runner(db *store.Store) *Runner {
	w, err := brief.Load(b.Context(), db, b.now)
	if err != nil {
		b.Fatal(err)
	}
	w.Language = message.Chinese
	return &Runner{Writer: w, Channels: b.channels, Now: func() time.Time { return b.now }}
}

// run makes a run each minute from one time to another, and lists the attempts.
func (b *bench) run(from, until string) (attempts []string) {
	b.now = brieftest.At(b, from).Add(time.Second)
	for r, end := b.runner(b.db), brieftest.At(b, until).Add(time.Minute); b.now.Before(end); b.now = b.now.Add(time.Minute) {
		made, err := r.Run(b.Context())
		if err != nil {
			b.Fatal(err)
		}
		for _, d := range made {
			attempts = append(attempts, d.At.Format("01-02 15:04 ")+string(d.State)+" "+d.Title)
		}
	}
	return attempts
}

func (b *bench) want(got []string, want ...string) {
	b.Helper()
	if !slices.Equal(got, want) {
		b.Errorf("got\n%s\nwant\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
}

func (b *bench) revision() (revision int64) {
	if err := b.db.View(b.Context(), func(tx *store.Tx) error { revision = tx.Revision(); return nil }); err != nil {
		b.Fatal(err)
	}
	return revision
}

func TestEachGoesOutOnceAcrossMidnight(t *testing.T) {
	b := newBench(t, `{"briefings":{"morning":{"time":"06:40","modules":["courses"]},"evening":{"time":"19:00","modules":["events"]},"night":{"time":"22:00","modules":["ddl"]}}}`, phoneCall)
	b.want(b.run("09-07 18:50", "09-08 09:00"),
		"09-07 19:00 sent evening · 9月7日 周一 · 第1周",
		"09-07 22:00 empty night · 9月7日 周一 · 第1周",
		"09-07 23:55 sent 提醒：打电话",
		"09-08 06:40 sent morning · 9月8日 周二 · 第1周",
		"09-08 07:45 sent 15 分钟后上课：高等数学")
	if got := b.inbox.got; len(got) != 4 || got[3].Body != "08:00-09:40 高等数学 · A101 · 张明" || !strings.Contains(got[0].Body, "明天 00:05 打电话") {
		t.Errorf("the inbox has %+v", got)
	}
}

func TestHolidaysAndMakeupDays(t *testing.T) {
	b := newBench(t, noBriefings)
	before := b.revision()
	b.want(b.run("10-06 07:40", "10-06 08:05"))
	b.want(b.run("10-10 07:40", "10-10 08:05"), "10-10 07:45 sent 15 分钟后上课：高等数学")
	if b.revision() != before {
		t.Error("a delivery entered the audit log")
	}
}

func TestNoFloodAfterSleep(t *testing.T) {
	b := newBench(t, `{}`, phoneCall)
	b.want(b.run("09-08 10:00", "09-08 10:05"))
	b.want(b.run("09-22 07:52", "09-22 08:05"), "09-22 07:52 sent 8 分钟后上课：高等数学", "09-22 07:52 sent 晨间简报 · 9月22日 周二 · 第3周")

	// Of two briefings that are both recent, the later one stands for the earlier, also past midnight.
	brieftest.Set(t, b.db, `{"briefings":[{"id":"a","time":"23:00","modules":["courses"]},{"id":"b","time":"23:50","modules":["courses_tomorrow"]}]}`)
	b.inbox.got = nil
	b.want(b.run("09-29 00:10", "09-29 00:15"), "09-29 00:10 sent b · 9月28日 周一 · 第4周")
	if !strings.Contains(b.inbox.got[0].Body, "高等数学") {
		t.Errorf("got %s", b.inbox.got[0].Body)
	}
}

func TestSleepInTheMiddleOfARun(t *testing.T) {
	b := newBench(t, `{}`)
	b.inbox.before = func() error { b.now = b.now.Add(3 * time.Hour); return nil }
	b.want(b.run("09-08 07:50", "09-08 07:50"), "09-08 07:50 sent 10 分钟后上课：高等数学")
}

func TestOnlyTheFailedChannelIsTriedAgain(t *testing.T) {
	b, failures := newBench(t, noBriefings), 4
	other := &inbox{name: "second"}
	b.channels = append(b.channels, other)
	b.inbox.before = func() error {
		if failures--; failures >= 0 {
			return errors.New("offline")
		}
		return nil
	}
	b.want(b.run("09-08 07:45", "09-08 08:05"), "09-08 07:45 failed 15 分钟后上课：高等数学", "09-08 07:45 sent 15 分钟后上课：高等数学",
		"09-08 07:46 failed 14 分钟后上课：高等数学", "09-08 07:47 failed 13 分钟后上课：高等数学", "09-08 07:49 failed 11 分钟后上课：高等数学", "09-08 07:53 sent 7 分钟后上课：高等数学")
	if len(other.got) != 1 || len(b.inbox.got) != 1 || other.got[0].ID != b.inbox.got[0].ID {
		t.Errorf("the channels got %v and %v", b.inbox.got, other.got)
	}
	if recent, err := Recent(t.Context(), b.db, b.now, 9); err != nil || len(recent) != 2 || recent[0].Attempts != 5 || recent[0].Error != "" {
		t.Errorf("the record is %+v, %v", recent, err)
	}
	// A month on, the record is forgotten.
	b.run("10-13 07:45", "10-13 07:45")
	if recent, _ := Recent(t.Context(), b.db, b.now, 9); len(recent) != 2 || recent[1].Due.Month() != time.October {
		t.Errorf("the record is %+v", recent)
	}
}

func TestOverlappingRuns(t *testing.T) {
	b := newBench(t, `{}`)
	b.now = brieftest.At(t, "09-08 07:50")
	var runs sync.WaitGroup
	start := make(chan struct{})
	for range 8 {
		db, err := store.Open(t.Context(), b.db.Path())
		if err != nil {
			t.Fatal(err)
		}
		defer db.Close()
		r := b.runner(db)
		runs.Go(func() {
			<-start
			if _, err := r.Run(t.Context()); err != nil {
				t.Error(err)
			}
		})
	}
	close(start)
	if runs.Wait(); len(b.inbox.got) != 2 || b.inbox.got[0].ID == b.inbox.got[1].ID {
		t.Errorf("the inbox has %+v", b.inbox.got)
	}
}

func TestARunThatDiesIsMadeUpFor(t *testing.T) {
	b := newBench(t, noBriefings)
	b.inbox.before = func() error { runtime.Goexit(); return nil }
	var dying sync.WaitGroup
	dying.Go(func() { b.run("09-08 07:45", "09-08 07:45") })
	dying.Wait()
	b.inbox.before = nil
	b.want(b.run("09-08 07:46", "09-08 08:05"), "09-08 07:50 sent 10 分钟后上课：高等数学")
}

func TestAMovedLessonIsAnnouncedAgain(t *testing.T) {
	b := newBench(t, `{"briefings":[],"advance":{"lesson_minutes":30,"moment":{"heartbeat":false}}}`, strings.Replace(phoneCall, "00:05", "07:35", 1))
	b.want(b.run("09-08 07:20", "09-08 07:40"), "09-08 07:30 sent 30 分钟后上课：高等数学")
	brieftest.Put(t, b.db, `{"kind":"exception","title":"调课","courseId":"maths","originalDate":"2026-09-08","ruleIndex":0,"periods":[3,4]}`)
	b.want(b.run("09-08 07:41", "09-08 14:05"), "09-08 10:50 sent 30 分钟后上课：高等数学", "09-08 13:30 sent 30 分钟后上课：高等数学")
}

func TestDryRunsAndRehearsalsStandInForNothing(t *testing.T) {
	b := newBench(t, noBriefings, phoneCall)
	b.now = brieftest.At(t, "09-08 07:45")
	dry, rehearsal, before := b.runner(b.db), b.runner(b.db), b.revision()
	dry.DryRun, rehearsal.Rehearsal = true, true
	for i, r := range []*Runner{dry, dry, rehearsal, rehearsal} {
		if made, err := r.Run(t.Context()); err != nil || len(made) != []int{1, 1, 1, 0}[i] || len(b.inbox.got) != i/2 || b.revision() != before {
			t.Errorf("run %d made %+v, %v", i, made, err)
		}
	}
	b.want(b.run("09-08 07:45", "09-08 07:45"), "09-08 07:45 sent 15 分钟后上课：高等数学")
}

func TestWhatIsOverIsMarkedDone(t *testing.T) {
	const night = `"start":"2026-09-07T23:00:00+08:00","end":"2026-09-08T00:30:00+08:00"}`
	b := newBench(t, noBriefings, phoneCall, `{"kind":"event","id":"party","title":"聚会",`+night,
		`{"kind":"event","id":"off","title":"取消了","status":"cancelled",`+night,
		`{"kind":"task","id":"essay","title":"论文"}`, `{"kind":"event","id":"block","title":"写论文","taskId":"essay",`+night,
		`{"kind":"event","id":"homework","title":"作业","type":"deadline","date":"2026-09-07"}`)
	for _, c := range []struct{ at, want string }{{"09-08 00:05", ""}, {"09-08 00:06", "call "}, {"09-09 00:00", "call party "}} {
		b.run(c.at, c.at)
		done := ""
		for _, e := range entity.All[*entity.Event](b.runner(b.db).Book) {
			if e.Status == entity.Done {
				done += e.ID + " "
			}
		}
		if done != c.want {
			t.Errorf("at %s these are done: %s", c.at, done)
		}
	}
}

func TestAnEventMovedAheadIsOpenedAgain(t *testing.T) {
	b := newBench(t, noBriefings, phoneCall)
	b.run("09-08 00:10", "09-08 00:10")
	moved := strings.Replace(phoneCall, `"date":"2026-09-08"`, `"status":"done","date":"2026-09-09"`, 1)
	brieftest.Put(t, b.db, moved, strings.NewReplacer(`"call"`, `"early"`, "打电话", "提前办完").Replace(moved))
	b.want(b.run("09-09 00:00", "09-09 00:10"), "09-09 00:00 sent 提醒：打电话")
}

func TestLocalSettings(t *testing.T) {
	path := filepath.Join(t.TempDir(), "remind.yaml")
	hook := &deliver.Webhook{URL: "https://hooks.example/s3cret"}
	for want, l := range map[string]Local{"desktop ": {}, "webhook ": {Webhook: hook}, "desktop webhook ": {Desktop: new(true), Webhook: hook}, "": {Desktop: new(false)}} {
		err := l.Write(path)
		read, readErr := ReadLocal(path)
		got := ""
		for _, channel := range read.Channels() {
			got += channel.Name() + " "
		}
		if err := errors.Join(err, readErr); err != nil || got != want {
			t.Errorf("got %q, %v; want %q", got, err, want)
		}
	}
	if info, _ := os.Stat(path); runtime.GOOS != "windows" && info.Mode().Perm() != 0o600 {
		t.Errorf("the mode is %v", info.Mode())
	}
	for _, text := range []string{"webhook: s3cret", "s3cret: 1", "weather: {}"} {
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		if _, err := ReadLocal(path); err == nil || !strings.Contains(err.Error(), path) || strings.Contains(err.Error(), "s3cret") {
			t.Errorf("%s gives %v", text, err)
		}
	}
}

func TestAnExamHasAReminderOfItsOwn(t *testing.T) {
	b := newBench(t, noBriefings,
		`{"kind":"event","title":"线性代数","category":"exam","start":"2026-09-12T09:00:00+08:00","end":"2026-09-12T11:00:00+08:00"}`,
		`{"kind":"event","title":"口试","category":"exam","type":"moment","date":"2026-09-12","time":"09:10"}`,
		`{"kind":"event","title":"时间未定","category":"exam","date":"2026-09-12","allDay":true}`,
		`{"kind":"event","title":"报名","category":"exam","type":"deadline","date":"2026-09-12","time":"09:00"}`)
	b.want(b.run("09-12 08:25", "09-12 09:12"), "09-12 08:30 sent 30 分钟后考试：线性代数", "09-12 08:40 sent 30 分钟后考试：口试")
}
