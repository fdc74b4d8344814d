package scheduler

import (
	"bytes"
	"context"
	"errors"
	"os"
	"os/exec"
	"os/user"
	"runtime"
	"strings"
	"time"

	"kebiao/internal/atomicfile"
	"kebiao/internal/message"
)

// A System is the machine and the user.
type System struct {
	// OS is a value of runtime.GOOS.
	OS string
	// User is the name for logging in, and UserID the number or the SID.
	User, UserID string
	// Home, Config and Runtime are the user's folders, and Temp is for files that last a moment.
	Home, Config, Runtime, Temp string
	// Has reports whether a program is on the PATH.
	Has func(program string) bool
	// Run returns what a program prints. If that exits with a failure, the error is a *Refusal.
	Run func(input string, command ...string) ([]byte, error)
}

// ThisSystem describes the machine that kebiao runs on.
func ThisSystem() (System, error) {
	me, err := user.Current()
	if err != nil {
		return System{}, err
	}
	home, homeErr := os.UserHomeDir()
	config, configErr := os.UserConfigDir()
	return System{OS: runtime.GOOS, User: me.Username, UserID: me.Uid, Home: home, Config: config, Runtime: os.Getenv("XDG_RUNTIME_DIR"), Temp: os.TempDir(),
		Has: func(program string) bool {
			_, err := exec.LookPath(program)
			return err == nil
		},
		Run: func(input string, command ...string) ([]byte, error) { return run(input, command, nil) },
	}, errors.Join(homeErr, configErr)
}

// A Refusal is the failure of a program that did run.
type Refusal struct{ Said string }

func (r *Refusal) Error() string { return r.Said }

func run(input string, command []string, adjust func(*exec.Cmd)) ([]byte, error) {
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()
	var complaints bytes.Buffer
	program := exec.CommandContext(ctx, command[0], command[1:]...)
	// The words with which crontab says that there is no table must not be translated.
	program.Stdin, program.Stderr, program.Env = strings.NewReader(input), &complaints, append(os.Environ(), "LC_ALL=C")
	if adjust != nil {
		adjust(program)
	}
	output, err := program.Output()
	if _, exited := errors.AsType[*exec.ExitError](err); exited && ctx.Err() == nil {
		return output, &Refusal{strings.TrimSpace(decodeConsole(complaints.Bytes()) + " " + err.Error())}
	}
	return output, err
}

// A Step writes a file, removes one, or runs a program.
type Step struct {
	Write, Remove string
	Run           []string
	// Text is what the file is to hold, or the program's input.
	Text string
	// wide writes the file as UTF-16, and mayFail lets the plan go on after a failure.
	wide, mayFail bool
}

// Command returns the program and its arguments, for a person to read.
func (s Step) Command() string {
	return joinWith(func(word string) string {
		if strings.Contains(word, " ") {
			return `"` + word + `"`
		}
		return word
	}, s.Run)
}

// A Plan is steps in order.
type Plan []Step

// Apply takes the steps until one fails. It then removes the files that it has created, so that no entry is left half made.
func (s System) Apply(plan Plan) error {
	var created []string
	for _, step := range plan {
		if _, err := os.Lstat(step.Write); step.Write != "" && err != nil {
			created = append(created, step.Write)
		}
		if err := s.take(step); err != nil && !step.mayFail {
			for _, path := range created {
				_ = os.Remove(path)
			}
			return err
		}
	}
	return nil
}

func (s System) take(step Step) error {
	switch {
	case step.Write != "" && step.wide:
		return atomicfile.Write(atomicfile.File{Path: step.Write, Data: encodeWide(step.Text)})
	case step.Write != "":
		return atomicfile.Write(atomicfile.File{Path: step.Write, Data: []byte(step.Text)})
	case step.Remove != "":
		if err := os.Remove(step.Remove); !errors.Is(err, os.ErrNotExist) {
			return err
		}
		return nil
	}
	if _, err := s.Run(step.Text, step.Run...); err != nil {
		return message.SchedulerFailed.With(step.Command(), err.Error())
	}
	return nil
}
