package export

import (
	"kebiao/internal/format/classisland"
	"kebiao/internal/format/cses"
)

func screenFormats() []Format {
	return []Format{
		{Name: "classisland", Dated: true, Timed: true, suffix: ".classisland.json", write: writeClassIsland, notes: classIslandNotes, loading: screenNotes(classisland.Loading())},
		{Name: "cses", Timed: true, suffix: ".cses.yaml", write: writeCSES, notes: csesNotes, loading: screenNotes(cses.Loading())},
	}
}
