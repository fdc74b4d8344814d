package cli

import (
	"strings"

	"kebiao/internal/message"
	"kebiao/schedule"
)

// record adds the run to the history. The outputs are safe by now, so a failure is only a warning.
func (v *conversion) record() {
	var parts []string
	for _, j := range v.jobs {
		parts = append(parts, v.word(v.historyOf(j)))
	}
	if v.termFileSaved {
		parts = append(parts, "--save-term "+codeSpan(absolute(v.opts.saveTerm)))
	}
	if err := v.home.Record(v.now, "convert "+strings.Join(parts, "; ")); err != nil {
		v.say(message.NoHistory.With(err))
	}
}

func (v *conversion) historyOf(j *job) message.Localized {
	input := v.word(message.Stdin)
	if j.path != standardStream {
		input = codeSpan(absolute(j.path))
	}
	if j.err != nil {
		return message.HistoryFailed.With(input, explain(j.err).code)
	}
	files := j.files()
	for i := range files {
		files[i].Path = absolute(files[i].Path)
	}
	var outputs message.List
	for _, name := range v.listFiles(files) {
		outputs = append(outputs, codeSpan(name))
	}
	if outputs == nil {
		outputs = message.List{v.word(message.Stdout)}
	}
	doubts := 0
	for _, t := range j.source.Timetables {
		for _, item := range t.Schedule.Review {
			if item.Kind == schedule.Doubt {
				doubts++
			}
		}
	}
	return message.HistoryDone.With(input, outputs, doubts)
}

// codeSpan keeps a file's name from being read as Markdown.
func codeSpan(text string) string {
	fence, pad := "`", ""
	for strings.Contains(text, fence) {
		fence, pad = fence+"`", " "
	}
	return fence + pad + harmless(text) + pad + fence
}
