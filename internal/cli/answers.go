package cli

import (
	"sync"

	"kebiao/internal/message"
	"kebiao/internal/pipeline"
	"kebiao/internal/termfile"
)

// answers are what the user has said about each semester, in this run or an earlier one.
type answers struct {
	*console
	// loading guards saved, which is filled as the inputs are settled.
	loading      sync.Mutex
	saved, typed map[string]termfile.Settings
}

func newAnswers(c *console) *answers {
	return &answers{console: c, saved: map[string]termfile.Settings{}, typed: map[string]termfile.Settings{}}
}

func (a *answers) of(semester string) termfile.Settings {
	a.loading.Lock()
	defer a.loading.Unlock()
	saved, loaded := a.saved[semester]
	if !loaded {
		var err error
		if saved, err = a.home.Term(semester); err != nil {
			a.say(message.SavedUnread.With(a.home.TermPath(semester), explain(err).Cause))
		}
		a.saved[semester] = saved
	}
	return saved.Updated(a.typed[semester])
}

// add takes and saves what was typed about a semester.
func (a *answers) add(semester string, typed termfile.Settings) {
	a.typed[semester] = typed
	if err := a.home.SaveTerm(semester, typed); err != nil {
		a.say(message.NotSaved.With(explain(err).Cause))
		return
	}
	a.wrapped("", a.word(message.AnswersSaved.With(semester)))
}

// recalled describes the used answers that were not just typed, or returns nil.
func (a *answers) recalled(semester string, used pipeline.TermFacts) message.Localized {
	saved, typed := a.of(semester), a.typed[semester]
	var facts message.List
	if used.Start && typed.Start == 0 {
		facts = append(facts, a.word(message.SavedStart.With(saved.Start)))
	}
	if used.Weeks && typed.Weeks == 0 {
		facts = append(facts, a.word(message.SavedWeeks.With(saved.Weeks)))
	}
	if used.Bells && typed.Bells.Periods == nil {
		facts = append(facts, a.word(message.SavedBells))
	}
	if facts == nil {
		return nil
	}
	return message.SavedUsed.With(semester, facts, a.home.TermPath(semester))
}
