package cli

import (
	"strings"

	"kebiao/internal/message"
	"kebiao/internal/pipeline"
)

// note adds a line to the history. The work is done by now, so a failure is only a warning.
func (c *console) note(line string) {
	if err := c.home.Record(c.now, line); err != nil {
		c.say(message.NoHistory.With(err))
	}
}

// record adds the run to the history.
func (v *conversion) record() {
	var parts []string
	if v.inputs > maxListedFiles {
		parts = append(parts, v.word(message.About.With(v.codeSpans(v.files), v.batchLine())))
	} else {
		for _, j := range v.jobs {
			parts = append(parts, v.word(v.historyOf(j)))
		}
	}
	if v.termFileSaved {
		parts = append(parts, "--save-term "+codeSpan(absolute(v.opts.saveTerm)))
	}
	v.note("convert " + strings.Join(parts, "; "))
}

func (v *conversion) historyOf(j *job) message.Localized {
	input := codeSpan(absolute(j.path))
	if j.path == standardStream || j.parts != nil || pipeline.IsAddress(j.path) {
		input = codeSpan(v.word(inputName(j.path)))
	}
	if err := j.firstFailure(); err != nil {
		return message.HistoryFailed.With(input, explain(err).Code)
	}
	outputs := message.List{v.word(message.Stdout)}
	if j.files != nil {
		outputs = v.codeSpans(*j.files)
	}
	doubts := 0
	for _, r := range j.results {
		if doubts += r.doubts; !r.counted {
			return message.HistoryFailed.With(input, explain(errInterrupted).Code)
		}
	}
	return message.HistoryDone.With(input, outputs, doubts)
}

func (c *console) codeSpans(files fileList) (spans message.List) {
	for _, name := range c.listFiles(files) {
		spans = append(spans, codeSpan(name))
	}
	return spans
}

// codeSpan keeps a file's name from being read as Markdown.
func codeSpan(text string) string {
	fence, pad := "`", ""
	for strings.Contains(text, fence) {
		fence, pad = fence+"`", " "
	}
	return fence + pad + harmless(text) + pad + fence
}
