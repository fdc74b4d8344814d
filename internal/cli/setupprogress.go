package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/mattn/go-runewidth"

	"kebiao/internal/assets"
	"kebiao/internal/message"
)

// A setupProgress shows an installation: on a terminal as one line that is
// redrawn, and in a log as one line for each step.
type setupProgress struct {
	*console
	assets []assets.Asset
	last   assets.Progress
	// line is what the terminal shows now.
	line string
}

func (s *setupProgress) show(p assets.Progress) {
	work := s.assets[slices.IndexFunc(s.assets, func(a assets.Asset) bool { return a.Package == p.Package })].Work
	doing := message.SetupUnpacking.With(work)
	if p.Step == assets.Downloading {
		doing = message.SetupDownloading.With(work, megabytes(p.Package.Size))
	}
	switch {
	case p.Step == assets.Installed:
		s.clear()
		s.say(message.SetupInstalled.With(work))
	case s.width > 0:
		s.draw(fmt.Sprintf("%3d%% %s", 100*p.Done/p.Package.Size, s.word(doing)))
	case p.Package != s.last.Package || p.Step != s.last.Step:
		s.say(doing)
	}
	s.last = p
}

// draw uses no escape sequences, which an old Windows console would print.
func (s *setupProgress) draw(line string) {
	if line = runewidth.Truncate(line, s.width-1, ""); line != s.line {
		fmt.Fprint(s.stderr, "\r"+runewidth.FillRight(line, runewidth.StringWidth(s.line)))
		s.line = line
	}
}

func (s *setupProgress) clear() {
	if s.line != "" {
		fmt.Fprint(s.stderr, "\r"+strings.Repeat(" ", runewidth.StringWidth(s.line))+"\r")
		s.line = ""
	}
}

func megabytes(size int64) int64 {
	const megabyte = 1_000_000
	return (size + megabyte/2) / megabyte
}
