package scheduler

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/simplifiedchinese"

	"kebiao/internal/message"
)

// A machine is a system whose programs only note how they were called.
type machine struct {
	System
	calls []string
	// answer, if set, stands in for the programs.
	answer func(command []string) ([]byte, error)
}

func newMachine(t *testing.T, goos string) *machine {
	root := t.TempDir()
	m := &machine{}
	m.System = System{OS: goos, User: `SCHOOL\林岚`, UserID: "501", Home: root, Config: root, Runtime: root, Temp: root,
		Has: func(string) bool { return true },
		Run: func(_ string, command ...string) ([]byte, error) {
			if m.calls = append(m.calls, strings.Join(command, " ")); m.answer != nil {
				return m.answer(command)
			}
			return nil, nil
		}}
	return m
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func install(t *testing.T, system System, s Scheduler, command ...string) {
	t.Helper()
	plan, err := Install(s, command)
	check(t, err)
	check(t, system.Apply(plan))
}

func uninstall(t *testing.T, system System, s Scheduler) {
	t.Helper()
	plan, err := Uninstall(s)
	check(t, err)
	check(t, system.Apply(plan))
	wantStatus(t, s, "")
}

func wantStatus(t *testing.T, s Scheduler, command string) {
	t.Helper()
	if got, err := s.Status(); err != nil || got != (Status{command != "", command}) {
		t.Errorf("the status is %+v, %v; want %s", got, err, command)
	}
}

func TestDetection(t *testing.T) {
	names := func(m *machine) (found []string) {
		for _, s := range m.Schedulers() {
			found = append(found, s.Name())
		}
		return found
	}
	session, bare := newMachine(t, "linux"), newMachine(t, "linux")
	check(t, os.Mkdir(filepath.Join(session.Runtime, "systemd"), 0o777))
	bare.Has = func(string) bool { return false }
	for m, want := range map[*machine][]string{newMachine(t, "windows"): {"schtasks"}, newMachine(t, "darwin"): {"launchd"},
		session: {"systemd", "cron"}, newMachine(t, "linux"): {"cron"}, bare: nil} {
		if got := names(m); !slices.Equal(got, want) {
			t.Errorf("%s has %q, want %q", m.OS, got, want)
		}
	}
}

func TestLaunchd(t *testing.T) {
	m := newMachine(t, "darwin")
	m.answer = func(command []string) ([]byte, error) {
		if command[1] == "bootout" {
			return nil, &Refusal{"No such process"}
		}
		return nil, nil
	}
	s := launchd{m.System}
	install(t, m.System, s, "/Users/R&D <1>/kebiao", "remind")
	wantStatus(t, s, "'/Users/R&D <1>/kebiao' remind")
	uninstall(t, m.System, s)
	if want := []string{"launchctl bootout gui/501/kebiao-remind", "launchctl bootstrap gui/501 " + s.path(), "launchctl bootout gui/501/kebiao-remind"}; !slices.Equal(m.calls, want) {
		t.Errorf("the calls were %q", m.calls)
	}
}

func TestTaskScheduler(t *testing.T) {
	m, tasks := newMachine(t, "windows"), map[string][]byte{}
	m.answer = func(command []string) (_ []byte, err error) {
		name := command[3]
		switch {
		case command[1] == "/Create":
			var definition []byte
			if definition, err = os.ReadFile(command[5]); !strings.HasPrefix(string(definition), "\xFF\xFE<\x00") {
				return nil, &Refusal{"unable to switch the encoding"}
			}
			tasks[name], _ = simplifiedchinese.GBK.NewEncoder().Bytes([]byte(decodeConsole(definition)))
		case tasks[name] == nil:
			err = &Refusal{"错误: 系统找不到指定的文件。"}
		case command[1] == "/Delete":
			delete(tasks, name)
		}
		return tasks[name], err
	}
	s := taskScheduler{m.System}
	install(t, m.System, s, `C:\我的 程序\R&D\kebiao.exe`, "--home", `D:\课 表\`)
	wantStatus(t, s, `"C:\我的 程序\R&D\kebiao.exe" --home "D:\课 表\\"`)
	if left, _ := os.ReadDir(m.Temp); len(left) > 0 || tasks["kebiao-remind-林岚"] == nil {
		t.Errorf("the files are %v, and the calls were %q", left, m.calls)
	}
	uninstall(t, m.System, s)

	tasks[s.task()] = []byte("<Task><RegistrationInfo><Description>mine</Description></RegistrationInfo></Task>")
	if _, err := Install(s, []string{`C:\kebiao.exe`}); !errors.Is(err, message.SchedulerForeign.With("")) {
		t.Errorf("got %v", err)
	}
}

// Wine's schtasks succeeds and prints nothing, whatever it is asked.
func TestNoAnswerIsNoTask(t *testing.T) {
	m := newMachine(t, "windows")
	m.answer = func([]string) ([]byte, error) { return nil, nil }
	if _, err := Install(taskScheduler{m.System}, []string{`C:\kebiao.exe`}); err != nil {
		t.Error(err)
	}
}

func TestFilesOfOthersAreLeftAlone(t *testing.T) {
	m := newMachine(t, "linux")
	service, _ := systemd{m.System}.units()
	for path, s := range map[string]Scheduler{service: systemd{m.System}, launchd{m.System}.path(): launchd{m.System}} {
		check(t, m.Apply(Plan{{Write: path, Text: "mine"}}))
		_, installErr := Install(s, []string{"/bin/kebiao"})
		_, uninstallErr := Uninstall(s)
		if foreign := message.SchedulerForeign.With(""); !errors.Is(installErr, foreign) || !errors.Is(uninstallErr, foreign) {
			t.Errorf("%s: got %v and %v", s.Name(), installErr, uninstallErr)
		}
	}
}

func TestAFailedInstallLeavesNoEntry(t *testing.T) {
	m := newMachine(t, "linux")
	m.answer = func([]string) ([]byte, error) { return nil, &Refusal{"Failed to connect to bus"} }
	plan, err := Install(systemd{m.System}, []string{"/bin/kebiao"})
	if check(t, err); !errors.Is(m.Apply(plan), message.SchedulerFailed.With("", "")) {
		t.Error("the failure was not reported")
	}
	wantStatus(t, systemd{m.System}, "")
}

func TestAnUnreadableCrontabIsNotReplaced(t *testing.T) {
	m := newMachine(t, "linux")
	m.answer = func([]string) ([]byte, error) { return nil, &Refusal{"crontabs/me: fopen: Permission denied"} }
	if _, err := Install(cron{m.System}, []string{"/bin/kebiao"}); !errors.Is(err, message.SchedulerFailed.With("", "")) {
		t.Errorf("got %v", err)
	}
}

func TestPathsThatASchedulerWouldMisread(t *testing.T) {
	system := newMachine(t, "linux").System
	for path, s := range map[string]Scheduler{"/a\n* * * * * b": cron{system}, `/a\%b`: cron{system}, `/a"b`: systemd{system}, `C:\%TEMP%\a`: taskScheduler{system}} {
		if _, err := Install(s, []string{path}); !errors.Is(err, message.SchedulerOddPath.With("", "")) {
			t.Errorf("%s takes %q: %v", s.Name(), path, err)
		}
	}
}
