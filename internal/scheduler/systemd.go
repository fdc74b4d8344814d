package scheduler

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"kebiao/internal/message"
)

// systemd keeps the entry as a timer and a service of the user's own manager.
type systemd struct{ System }

const (
	serviceUnit = `[Unit]
Description=` + description + `

[Service]
Type=oneshot
ExecStart=%s
TimeoutStartSec=10min
# Without this the journal would get three lines a minute.
LogLevelMax=notice
SyslogLevel=notice
`
	timerUnit = `[Unit]
Description=` + description + `

[Timer]
OnCalendar=minutely
AccuracySec=1s

[Install]
WantedBy=timers.target
`
	timerName = entryName + ".timer"
)

func (systemd) Name() string { return "systemd" }

// usable looks for the folder of a running user manager, which containers and WSL often lack.
func (s systemd) usable() bool {
	_, err := os.Stat(filepath.Join(s.Runtime, "systemd"))
	return s.Runtime != "" && err == nil && s.Has("systemctl")
}

func (s systemd) units() (service, timer string) {
	folder := filepath.Join(s.Config, "systemd", "user")
	return filepath.Join(folder, entryName+".service"), filepath.Join(folder, timerName)
}

func (s systemd) Status() (Status, error) {
	service, _ := s.units()
	unit, err := readOwn(service)
	_, command, _ := strings.Cut(string(unit), "\nExecStart=")
	command, _, _ = strings.Cut(command, "\n")
	return Status{unit != nil, command}, err
}

func systemctl(args ...string) Step {
	return Step{Run: append([]string{"systemctl", "--user"}, args...)}
}

func (s systemd) install(command []string) (Plan, error) {
	if strings.ContainsAny(command[0], `"'\`) {
		return nil, message.SchedulerOddPath.With(s.Name(), command[0])
	}
	// Variables are expanded in the arguments, but not in the program's path.
	program, argument := strings.NewReplacer("%", "%%"), strings.NewReplacer("%", "%%", "$", "$$", `\`, `\\`, `"`, `\"`)
	line := `"` + program.Replace(command[0]) + `" ` + joinWith(func(word string) string { return `"` + argument.Replace(word) + `"` }, command[1:])
	service, timer := s.units()
	return Plan{
		{Write: service, Text: fmt.Sprintf(serviceUnit, line)},
		{Write: timer, Text: timerUnit},
		systemctl("daemon-reload"),
		systemctl("enable", "--now", timerName),
	}, checkOwn(service, timer)
}

func (s systemd) uninstall() (Plan, error) {
	service, timer := s.units()
	// Disabling fails if the user has deleted the timer.
	disable := systemctl("disable", "--now", timerName)
	_, err := os.Stat(timer)
	disable.mayFail = err != nil
	return Plan{disable, {Remove: timer}, {Remove: service}, systemctl("daemon-reload")}, checkOwn(timer)
}
