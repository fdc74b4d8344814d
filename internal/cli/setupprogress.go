package cli

import (
	"fmt"
	"slices"

	"kebiao/internal/assets"
	"kebiao/internal/message"
)

// A setupProgress shows an installation: on a terminal as one line that is
// redrawn, and in a log as one line for each step.
type setupProgress struct {
	*console
	assets []assets.Asset
	last   assets.Progress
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

func megabytes(size int64) int64 {
	const megabyte = 1_000_000
	return (size + megabyte/2) / megabyte
}
