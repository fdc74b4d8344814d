package cli

import (
	"io"

	"kebiao/internal/message"
	"kebiao/internal/pipeline"
)

// pasted returns stdin, and on a terminal says how to end it.
func (c *console) pasted() io.Reader {
	if c.interactive {
		keys := "Ctrl-D"
		if c.windows {
			keys = "Ctrl-Z, Enter"
		}
		c.say(message.PasteText.With(keys))
	}
	return c.stdin
}

func inputName(path string) message.Localized {
	if path == pipeline.StdinName {
		return message.Stdin
	}
	return verbatim(path)
}
