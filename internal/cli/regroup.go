package cli

import (
	"slices"
	"strings"

	"kebiao/internal/message"
	"kebiao/internal/pipeline"
)

// byTeacher is the one value of --by.
const byTeacher = "teacher"

// regroup applies --merge, --by and --only, and names the outputs. An error ends the work on every input.
func (v *conversion) regroup() (err error) {
	sources := v.sources()
	if len(sources) == 0 {
		return nil
	}
	switch {
	case v.opts.merge:
		if err := pipeline.KeepForMerging(sources, v.opts.only); err != nil {
			return usageError{err}
		}
		err = v.combine(v.terms.Merge)
	case v.opts.by == byTeacher:
		err = v.combine(v.terms.ByTeacher)
	}
	if err != nil {
		return err
	}
	sources = v.sources()
	pipeline.NameOutputs(sources)
	if !v.opts.merge {
		if err := pipeline.Keep(sources, v.opts.only); err != nil {
			return usageError{err}
		}
	}
	if all := pipeline.TimetablesOf(sources); v.opts.output.isSingle() && len(all) > 1 {
		return usageError{message.OneTimetable.With(v.opts.output, someNames(v.names()))}
	}
	return nil
}

// combine replaces the inputs that were read with one job for what is made of them.
func (v *conversion) combine(with func(sources []*pipeline.Source, missing []string) (*pipeline.Source, error)) error {
	var parts, missing []string
	for _, j := range v.jobs {
		if j.err != nil {
			missing = append(missing, inputName(j.path).In(message.Chinese))
		} else {
			parts = append(parts, j.path)
		}
	}
	source, err := with(v.sources(), missing)
	if err != nil {
		return err
	}
	combined := &job{path: parts[0], beside: v.live()[0].beside, source: source}
	if len(parts) > 1 {
		combined.path, combined.parts = strings.Join(someNames(parts), " + "), parts
	}
	v.jobs = slices.Insert(slices.DeleteFunc(v.jobs, func(j *job) bool { return j.err == nil }), 0, combined)
	return nil
}

// names lists what the timetables are called, or else their inputs.
func (v *conversion) names() (names []string) {
	for _, j := range v.live() {
		for _, t := range j.source.Timetables {
			if name := t.Name(); name != "" {
				names = append(names, name)
			} else {
				names = append(names, v.nameOf(j, t))
			}
		}
	}
	return names
}

// someNames cuts a list that would fill the screen.
func someNames(names []string) message.List {
	const most = 60
	if len(names) > most {
		return append(names[:most:most], "...")
	}
	return names
}
