package pipeline

import (
	"kebiao/internal/format/classisland"
	"kebiao/internal/format/cses"
)

func screenReaders() []scheduleFormat {
	return []scheduleFormat{
		{name: "classisland", detect: classisland.Detect, decode: classisland.Decode},
		{name: "cses", detect: cses.Detect, decode: cses.Decode},
	}
}
