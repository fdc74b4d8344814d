package scheduler

import (
	"fmt"
	"os"
	"os/exec"
	"os/user"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"kebiao/internal/testenv"
)

// throwawayUser returns a system whose programs run as a new user, so that nobody's crontab is touched.
func throwawayUser(t *testing.T) System {
	for _, program := range []string{"crontab", "useradd", "userdel"} {
		testenv.Program(t, program)
	}
	if os.Geteuid() != 0 {
		testenv.Missing(t, "a throwaway user, whom only root can add,")
	}
	name := fmt.Sprint("kebiao-test-", os.Getpid())
	_, err := run("", []string{"useradd", "--system", "--no-create-home", "--home-dir", "/", name}, nil)
	check(t, err)
	t.Cleanup(func() {
		_, _ = run("", []string{"crontab", "-u", name, "-r"}, nil)
		_, err := run("", []string{"userdel", name}, nil)
		check(t, err)
	})
	added, err := user.Lookup(name)
	check(t, err)
	uid, _ := strconv.Atoi(added.Uid)
	gid, _ := strconv.Atoi(added.Gid)
	return System{Run: func(input string, command ...string) ([]byte, error) {
		return run(input, command, func(program *exec.Cmd) {
			program.Dir, program.SysProcAttr = "/", &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: uint32(uid), Gid: uint32(gid)}}
		})
	}}
}

func TestRealCrontab(t *testing.T) {
	system := throwawayUser(t)
	s := cron{system}
	wantTable := func(want string) {
		t.Helper()
		if got, err := system.Run("", "crontab", "-l"); err != nil || string(got) != want {
			t.Errorf("the crontab is %q, %v; want %q", got, err, want)
		}
	}
	// The user has no crontab yet.
	wantStatus(t, s, "")
	install(t, system, s, "/bin/true", "remind", "run")
	wantTable("* * * * * /bin/true remind run >/dev/null 2>&1 # kebiao-remind\n")
	uninstall(t, system, s)
	wantTable("")

	const theirs = "# 备份 \xb1\xb8\nMAILTO=\"\"\n\n0 3 1 1 *  /bin/true  100\\% # kebiao-remind too\n#* * * * * /bin/true" + cronEnding + "\n"
	_, err := system.Run(theirs, "crontab", "-")
	check(t, err)
	install(t, system, s, "/bin/false")
	install(t, system, s, "/bin/true", "/my 100% 课表")
	wantTable(theirs + `* * * * * /bin/true '/my 100\% 课表'` + cronEnding + "\n")
	wantStatus(t, s, `/bin/true '/my 100\% 课表'`)
	uninstall(t, system, s)
	wantTable(theirs)
}

func TestTheShellGetsTheWordsBack(t *testing.T) {
	words := []string{"a b", "it's", "$HOME `id` ; # ~ *", `"课表"`, ""}
	got, err := run("", []string{"sh", "-c", `printf '%s|' ` + joinWith(shellWord, words)}, nil)
	if want := strings.Join(words, "|") + "|"; err != nil || string(got) != want {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestSystemdAcceptsTheUnits(t *testing.T) {
	analyze := testenv.Program(t, "systemd-analyze")
	m := newMachine(t, "linux")
	s, program := systemd{m.System}, filepath.Join(m.Home, "my 100%h $课表")
	check(t, os.WriteFile(program, []byte("#!/bin/sh\n"), 0o777))
	install(t, m.System, s, program, "--home", `/a "b" \ %h $HOME`)
	wantStatus(t, s, `"`+m.Home+`/my 100%%h $课表" "--home" "/a \"b\" \\ %%h $$HOME"`)
	// It fails unless it finds the program under the path that it has read.
	service, timer := s.units()
	verify := exec.Command(analyze, "verify", "--user", "--man=no", service, timer)
	verify.Env = []string{"HOME=" + m.Home, "XDG_RUNTIME_DIR=" + m.Runtime}
	if said, err := verify.CombinedOutput(); err != nil || strings.Contains(string(said), entryName) {
		t.Errorf("%v: %s", err, said)
	}
	uninstall(t, m.System, s)
	const reload = "systemctl --user daemon-reload"
	if !slices.Equal(m.calls, []string{reload, "systemctl --user enable --now " + timerName, "systemctl --user disable --now " + timerName, reload}) {
		t.Errorf("the calls were %q", m.calls)
	}
	if left, _ := os.ReadDir(filepath.Dir(timer)); len(left) > 0 {
		t.Errorf("%v are left", left)
	}
}
