package export

import (
	"io"

	"kebiao/internal/format/classisland"
	"kebiao/internal/format/cses"
	"kebiao/internal/format/dayplan"
	"kebiao/internal/message"
	"kebiao/schedule"
)

func writeClassIsland(w io.Writer, s *schedule.Schedule, opts Options) error {
	return classisland.Encode(w, s, classisland.Mode(opts.Booking))
}

func classIslandNotes(s *schedule.Schedule, opts Options) []Note {
	return screenNotes(classisland.Notes(s, classisland.Mode(opts.Booking)))
}

func classIslandLoading() []Note { return screenNotes(classisland.Loading()) }

func writeCSES(w io.Writer, s *schedule.Schedule, _ Options) error { return cses.Encode(w, s) }

func csesNotes(s *schedule.Schedule, _ Options) []Note { return screenNotes(cses.Notes(s)) }

func csesLoading() []Note { return screenNotes(cses.Loading()) }

func screenNotes(notes []dayplan.Note) []Note {
	var worded []Note
	for _, n := range notes {
		worded = append(worded, Note{Loss: n.Loss, Chinese: n.Text.In(message.Chinese), English: n.Text.In(message.English)})
	}
	return worded
}
