package cli

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"os"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"time"
	"unicode"

	"github.com/inconshreveable/mousetrap"
	"golang.org/x/term"

	"kebiao/internal/desktop"
	"kebiao/internal/home"
	"kebiao/internal/message"
)

// A console is a command's surroundings.
type console struct {
	stdin          *bufio.Reader
	stdout, stderr io.Writer
	language       message.Language
	home           home.Home
	now            time.Time
	// width is that of the terminal that shows stderr, or 0 if none does.
	width int
	// interactive is set where a person both reads stderr and types stdin.
	interactive bool
	windows     bool
	// fromExplorer is set where the window will close as soon as kebiao ends.
	fromExplorer bool
	// browse opens an address in the user's browser.
	browse func(address string) error
	// lifetime, if set, ends a server as an interrupt does.
	lifetime context.Context
	// usualPort, if set, stands for the page's usual port.
	usualPort int

	// screen guards drawn, which is the line of progress that the terminal shows now.
	screen sync.Mutex
	drawn  string
	// barHidden keeps the progress bar away while one of the workers asks a question.
	barHidden atomic.Bool
}

// usualWidth serves for a terminal that does not know its size.
const usualWidth = 80

func systemConsole() *console {
	c := &console{stdin: bufio.NewReader(os.Stdin), stdout: os.Stdout, stderr: os.Stderr, browse: desktop.Browse,
		language: message.Detect(os.Getenv), home: home.Find(os.Getenv), now: time.Now(), windows: runtime.GOOS == "windows"}
	if screen := int(os.Stderr.Fd()); term.IsTerminal(screen) {
		c.width = usualWidth
		if width, _, err := term.GetSize(screen); err == nil && width > 0 {
			c.width = width
		}
		c.interactive = term.IsTerminal(int(os.Stdin.Fd()))
		c.fromExplorer = c.interactive && mousetrap.StartedByExplorer()
	}
	return c
}

// word returns a message as one harmless line.
func (c *console) word(m message.Localized) string { return harmless(m.In(c.language)) }

// say prints a message with the program's name, as scripts' logs need. Any goroutine may call it.
func (c *console) say(m message.Localized) {
	c.screen.Lock()
	defer c.screen.Unlock()
	c.clearLocked()
	fmt.Fprintln(c.stderr, "kebiao:", c.word(m))
}

func (c *console) sayAll(lines []string) {
	for _, line := range lines {
		c.say(verbatim(line))
	}
}

// paragraph prints a message after a blank line.
func (c *console) paragraph(m message.Localized) {
	fmt.Fprintln(c.stderr)
	c.wrapped("", c.word(m))
}

// wrapped prints text after a lead, breaking lines to fit the terminal.
func (c *console) wrapped(lead, text string) {
	indent := strings.Repeat(" ", len(lead))
	for _, line := range wrapWords(text, max(c.width-len(lead)-1, minWrapWidth)) {
		fmt.Fprintln(c.stderr, lead+line)
		lead = indent
	}
}

// harmless keeps text from a file from moving the cursor, changing the
// terminal's state or reversing the line.
func harmless(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case unicode.IsSpace(r) && r != '\u3000':
			return ' '
		case unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r):
			return '?'
		}
		return r
	}, text)
}

func (c *console) waitForKey() {
	c.paragraph(message.PressKey)
	keyboard := int(os.Stdin.Fd())
	// If the console cannot be made raw, Enter still ends the wait.
	if state, err := term.MakeRaw(keyboard); err == nil {
		defer func() { _ = term.Restore(keyboard, state) }()
	}
	_, _ = c.stdin.ReadByte()
}
