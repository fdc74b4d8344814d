package cli

import (
	"fmt"
	"strings"
	"sync/atomic"

	"github.com/mattn/go-runewidth"

	"kebiao/internal/message"
)

// draw shows a line in place of the one drawn last. It uses no escape sequences, which an old Windows console would print.
func (c *console) draw(line string) {
	c.screen.Lock()
	defer c.screen.Unlock()
	if line = runewidth.Truncate(line, c.width-1, ""); line != c.drawn {
		fmt.Fprint(c.stderr, "\r"+runewidth.FillRight(line, runewidth.StringWidth(c.drawn)))
		c.drawn = line
	}
}

// clear removes the line that draw shows.
func (c *console) clear() {
	c.screen.Lock()
	defer c.screen.Unlock()
	c.clearLocked()
}

func (c *console) clearLocked() {
	if c.drawn != "" {
		fmt.Fprint(c.stderr, "\r"+strings.Repeat(" ", runewidth.StringWidth(c.drawn))+"\r")
		c.drawn = ""
	}
}

// progressBar shows a bar on a terminal, for more than one step. The function
// that it returns counts a step, from any goroutine. End the bar with clear.
func (c *console) progressBar(doing message.Text, steps int) (advance func()) {
	const cells, mostRedraws = 24, 200
	if c.width == 0 || steps < 2 {
		return func() {}
	}
	show := func(done int) {
		if done%(steps/mostRedraws+1) == 0 && !c.barHidden.Load() {
			c.draw(fmt.Sprintf("%s [%-*s] %d/%d", c.word(doing), cells, strings.Repeat("#", cells*done/steps), done, steps))
		}
	}
	show(0)
	var done atomic.Int64
	return func() { show(int(done.Add(1))) }
}
