package cli

import (
	"errors"

	"kebiao/internal/roster"
)

// entriesOf lists the jobs' timetables, and one entry for each job that failed.
func (c *console) entriesOf(jobs []*job) (entries []roster.Entry) {
	for _, j := range jobs {
		file := c.word(inputName(j.path))
		if j.err != nil {
			entries = append(entries, roster.Entry{File: file, Failure: explainUnnamed(j.err).Cause})
			continue
		}
		for _, t := range j.source.Timetables {
			entries = append(entries, roster.Entry{File: file, Label: t.Label, Schedule: t.Schedule, IsData: j.source.IsData()})
		}
	}
	return entries
}

// reportFailures prints the jobs' failures, and returns what then decides the exit status.
func (c *console) reportFailures(jobs []*job) error {
	var failures []error
	for _, j := range jobs {
		if j.err != nil {
			c.reportFailure(explain(j.err))
			failures = append(failures, j.err)
		}
	}
	if failures == nil {
		return nil
	}
	return reportedError{errors.Join(failures...)}
}
