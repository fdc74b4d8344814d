package deliver

import (
	"bytes"
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"golang.org/x/text/encoding/simplifiedchinese"

	"kebiao/internal/message"
)

// A Command is a program of the user's. As a channel it gets the text on its
// input, in the environment, and in place of the arguments {title}, {body} and {text}.
type Command struct {
	// Words are the program and its arguments.
	Words []string `yaml:"run,flow" json:"run"`
	// Path, if set, replaces PATH, of which a scheduler passes on very little.
	Path string `yaml:"path,omitempty" json:"-"`
	// Dir, if it still exists, is where the program runs, so that an argument such as send.py is found.
	Dir string `yaml:"dir,omitempty" json:"-"`
}

// NewCommand finds the program now, and keeps the PATH and the folder, since a scheduler has others.
func NewCommand(words []string) (*Command, error) {
	program, err := exec.LookPath(words[0])
	if err == nil {
		program, err = filepath.Abs(program)
	}
	if err != nil {
		return nil, message.DeliverNoProgram.With(words[0])
	}
	c := &Command{Words: append([]string{program}, words[1:]...), Path: os.Getenv("PATH")}
	if c.Dir, err = os.Getwd(); err != nil {
		return nil, err
	}
	return c, c.Check()
}

func placeholders(n Notice) map[string]string {
	return map[string]string{"{title}": n.Title, "{body}": n.Body, "{text}": n.Text()}
}

// Check refuses a command in which the notice's text could become code.
func (c *Command) Check() error {
	if len(c.Words) == 0 {
		return message.DeliverNoProgram.With("")
	}
	for i, word := range c.Words {
		for placeholder := range placeholders(Notice{}) {
			if !strings.Contains(word, placeholder) {
				continue
			}
			if word != placeholder || i == 0 {
				return message.DeliverWholeWord.With(placeholder)
			}
			if shell := slices.IndexFunc(c.Words[:i], reparses); shell >= 0 {
				return message.DeliverNoShell.With(c.Words[shell], placeholder)
			}
		}
	}
	return nil
}

// reparses reports whether a program reads its arguments as code. Windows runs a batch file through cmd.exe.
func reparses(program string) bool {
	name := strings.TrimSuffix(strings.ToLower(program[strings.LastIndexAny(program, `/\`)+1:]), ".exe")
	return slices.Contains([]string{".bat", ".cmd"}, filepath.Ext(name)) ||
		slices.Contains(strings.Fields("sh bash dash zsh ksh csh tcsh fish cmd powershell pwsh wsl ssh"), name)
}

// Name implements Channel.
func (*Command) Name() string { return "command" }

// Send implements Channel. The delivery has failed unless the program exits with 0.
func (c *Command) Send(ctx context.Context, n Notice) error {
	if err := c.Check(); err != nil {
		return err
	}
	filled, values := Command{slices.Clone(c.Words), c.Path, c.Dir}, placeholders(n)
	for i, word := range c.Words {
		if value, ok := values[word]; ok {
			// The space keeps the text from being taken for a flag.
			if filled.Words[i] = value; strings.HasPrefix(value, "-") {
				filled.Words[i] = " " + value
			}
		}
	}
	_, err := filled.Output(ctx, n.Text()+"\n", "KEBIAO_ID="+n.ID, "KEBIAO_KIND="+n.Kind, "KEBIAO_TITLE="+n.Title, "KEBIAO_BODY="+n.Body)
	return err
}

// Output runs the program with more variables in its environment, and returns the beginning of what it prints.
func (c *Command) Output(ctx context.Context, input string, variables ...string) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, Timeout)
	defer cancel()
	var output, complaints head
	program := exec.CommandContext(ctx, c.Words[0], c.Words[1:]...)
	program.Stdin, program.Stdout, program.Stderr = strings.NewReader(input), &output, &complaints
	if program.Env = append(os.Environ(), variables...); c.Path != "" {
		program.Env = append(program.Env, "PATH="+c.Path)
	}
	if info, err := os.Stat(c.Dir); err == nil && info.IsDir() {
		program.Dir = c.Dir
	}
	// A program may succeed and leave a child behind that holds its output open.
	program.WaitDelay = time.Second
	err := program.Run()
	name := filepath.Base(c.Words[0])
	switch {
	case err == nil || errors.Is(err, exec.ErrWaitDelay):
		return output.text(), nil
	case ctx.Err() != nil:
		return "", message.DeliverTimedOut.With(name)
	}
	return "", message.DeliverFailed.With(name, brief(err.Error()+" "+complaints.text()))
}

// A head keeps the beginning of what is written to it.
type head struct{ kept []byte }

const headSize = 4096

func (h *head) Write(data []byte) (int, error) {
	h.kept = append(h.kept, data[:min(len(data), headSize-len(h.kept))]...)
	return len(data), nil
}

func (h *head) text() string {
	data := h.kept
	if len(data) == headSize {
		// The limit may have cut a character.
		data = bytes.TrimRightFunc(data, func(r rune) bool { return r == utf8.RuneError })
	}
	if !utf8.Valid(data) {
		// Programs on Chinese Windows print GBK, whose decoder never fails.
		data, _ = simplifiedchinese.GBK.NewDecoder().Bytes(data)
	}
	return strings.TrimSpace(strings.TrimPrefix(string(data), "\uFEFF"))
}

// brief makes another program's words fit one line of a message.
func brief(text string) string {
	line := []rune(strings.Join(strings.Fields(text), " "))
	return string(line[:min(len(line), 200)])
}
