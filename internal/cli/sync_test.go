package cli

import (
	"bufio"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"kebiao/internal/dbsync/dbtest"
	"kebiao/internal/island/islandtest"
	"kebiao/internal/notion/notiontest"
)

// startNotion, which scripts call notion, starts a stand-in for Notion, points kebiao at it, and sets $DATABASE and $TOKEN.
func startNotion(ts *testscript.TestScript, _ bool, _ []string) {
	server := notiontest.Start()
	ts.Defer(server.Close)
	ts.Setenv("KEBIAO_NOTION_URL", server.URL)
	ts.Setenv("DATABASE", notiontest.Database)
	ts.Setenv("TOKEN", notiontest.Token)
}

func TestSyncToADatabase(t *testing.T) {
	server := dbtest.Postgres(t)
	c, printed := testConsole(t, "", "a.json")
	for _, args := range [][]string{{"import", "a.json", "--start", "2026-09-07", "--weeks", "3"}, {"sync", "db", server.URL("")}} {
		if status := c.run("", args); status != statusDone {
			t.Fatalf("status %d:\n%s", status, printed)
		}
	}
	rows := server.Query(t, "schedule_management", "SELECT COUNT(*) FROM schedules")
	history, _ := os.ReadFile(filepath.Join(filepath.Dir(c.home.SettingsPath()), "history-2026-09-01.md"))
	if rows == "0" || !strings.Contains(string(history), "sync db `postgres://kebiao@127.0.0.1") || !strings.Contains(string(history), rows+" in schedules") ||
		strings.Contains(string(history)+printed.String(), "s3cret") {
		t.Errorf("%s rows; the history is\n%s", rows, history)
	}
}

func TestWatchingClassIsland(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("the stand-in needs a short path for its socket")
	}
	folder := t.TempDir()
	t.Setenv("TMPDIR", folder)
	app, err := islandtest.Start(folder, map[string]string{"CurrentState": "1", "CurrentSubject": `{"Name":"数\u001b学","TeacherName":"张明"}`,
		"CurrentTimeLayoutItem": `{"StartTime":"08:00:00","EndTime":"08:45:00"}`})
	if err != nil {
		t.Fatal(err)
	}
	defer app.Close()
	watch := exec.CommandContext(t.Context(), "kebiao", "sync", "classisland", "--watch", "--pipe", app.Pipe)
	watch.Env = []string{"TMPDIR=" + folder, "KEBIAO_HOME=" + folder, "KEBIAO_LANG=zh"}
	output, _ := watch.StdoutPipe()
	if err := watch.Start(); err != nil {
		t.Fatal(err)
	}
	lines := bufio.NewScanner(output)
	expect := func(want string) {
		if !lines.Scan() || !strings.HasSuffix(lines.Text(), want) {
			t.Fatalf("got %q, want %s", lines.Text(), want)
		}
	}
	expect("上课：08:00-08:45 数?学 张明")
	app.Announce(map[string]string{"CurrentState": "4"}, "classisland.lessonsService.currentTimeStateChanged", "classisland.lessonsService.onAfterSchool")
	expect("已放学")
	app.Drop()
	expect("正在等待它重新启动")
	if err := watch.Process.Signal(os.Interrupt); err != nil || watch.Wait() != nil {
		t.Errorf("Ctrl-C ends it with %v, %v", err, watch.ProcessState)
	}
}
