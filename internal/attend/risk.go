package attend

import (
	"fmt"
	"math"
	"slices"

	"kebiao/internal/message"
	"kebiao/schedule"
)

// A Level is a step on the scale of risk.
type Level string

// The levels. Unknown is not on the scale.
const (
	NoRisk     Level = "none"
	LowRisk    Level = "low"
	MediumRisk Level = "medium"
	HighRisk   Level = "high"
	Unknown    Level = unknown
)

// Values implements [entity.Enum]. They rise.
func (Level) Values() []string { return []string{"none", "low", "medium", "high"} }

// Above compares two levels.
func (v Level) Above(other Level) bool {
	return slices.Index(v.Values(), string(v)) > slices.Index(v.Values(), string(other))
}

// In names the level.
func (v Level) In(l message.Language) string {
	return map[Level]message.Text{NoRisk: message.RiskNone, LowRisk: message.RiskLow, MediumRisk: message.RiskMedium,
		HighRisk: message.RiskHigh, Unknown: message.RiskUnknown}[v].In(l)
}

func levelOf(probability float64) Level {
	switch {
	case probability < 0.05:
		return NoRisk
	case probability < 0.25:
		return LowRisk
	case probability < 0.5:
		return MediumRisk
	}
	return HighRisk
}

// A Risk is that of an absence from the next lesson being noticed.
type Risk struct {
	Level Level `json:"level"`
	// Probability is in whole hundredths, and nil if the Level is Unknown.
	Probability *float64 `json:"probability"`
	Reason      string   `json:"reason"`
}

// Percent returns the probability as 35%, or nothing if it is not known.
func (r Risk) Percent() string {
	if r.Probability == nil {
		return ""
	}
	return fmt.Sprintf("%.0f%%", 100**r.Probability)
}

// In words the level with its probability and its reason.
func (r Risk) In(l message.Language) string {
	if r.Probability == nil {
		return r.Reason
	}
	return message.RiskLine.With(r.Level, r.Percent(), r.Reason).In(l)
}

// The model's constants. docs/student.md explains them.
const (
	halfLifeDays = 42
	// usualShare is the part of a class that a spot check reaches, where the numbers are not known.
	usualShare = 1.0 / 3
	// strictOdds multiplies the odds for a strict teacher, and divides them for a lax one.
	strictOdds = 1.5
)

// prior returns the rate that the user's description suggests, and how many lessons that is worth.
func (h Habits) prior() (rate, lessons float64) {
	rate, lessons = 0.35, 1.5
	if said, ok := map[Frequency]float64{Never: 0.05, Rarely: 0.15, Sometimes: 0.35, Often: 0.65, Always: 0.92}[h.Frequency]; ok {
		rate, lessons = said, 5
	}
	odds := rate / (1 - rate)
	switch h.Strictness {
	case Strict:
		odds *= strictOdds
	case Lax:
		odds /= strictOdds
	}
	if rate = odds / (1 + odds); h.Method == BySample {
		rate *= usualShare
	}
	return rate, lessons
}

// exposure returns the chance that an absence from this lesson was or would have been noticed.
func (o Outcome) exposure(classSize int) float64 {
	switch {
	case o.Roll == SampleRoll && o.Named > 0 && classSize > 0:
		return min(float64(o.Named)/float64(classSize), 1)
	case o.Roll == SampleRoll:
		return usualShare
	case o.Roll == FullRoll || o.Me == Caught:
		return 1
	}
	return 0
}

// estimate returns the mean of a beta distribution: the prior, updated with
// each logged lesson, whose weight halves every halfLifeDays.
func estimate(h Habits, log []Call, today schedule.Date, l message.Language) Risk {
	rate, weight := h.prior()
	noticed, lessons, calls := rate*weight, 0, 0
	for _, call := range log {
		if call.Date > today || call.Roll == UnknownRoll && call.Me != Caught {
			continue
		}
		w, exposure := math.Exp2(-float64(today-call.Date)/halfLifeDays), call.exposure(h.ClassSize)
		noticed, weight = noticed+w*exposure, weight+w
		if lessons++; exposure > 0 {
			calls++
		}
	}
	if h.Frequency == "" && lessons == 0 {
		return Risk{Level: Unknown, Reason: message.RiskNoData.In(l)}
	}
	// Nothing about a teacher is certain, and the level must agree with the figure that is shown.
	probability := min(max(math.Round(100*noticed/weight), 1), 99) / 100
	return Risk{levelOf(probability), &probability, reason(h, lessons, calls).In(l)}
}

func reason(h Habits, lessons, calls int) message.Localized {
	var said message.Localized
	if h.Frequency != "" {
		verb := message.RiskCallsRoll
		if h.Method == BySample {
			verb = message.RiskSamples
		}
		said = message.RiskHabit.With(h.Frequency, verb)
	}
	if attitude, ok := map[Strictness]message.Text{Strict: message.RiskStrict, Lax: message.RiskLax}[h.Strictness]; ok {
		said = and(said, attitude)
	}
	if lessons == 0 {
		return and(said, message.RiskNoLog)
	}
	return and(said, message.RiskLogged.With(calls, lessons))
}

func and(first, second message.Localized) message.Localized {
	if first == nil {
		return second
	}
	return message.RiskAnd.With(first, second)
}

// In words the frequency as an adverb.
func (f Frequency) In(l message.Language) string {
	return map[Frequency]message.Text{Never: message.RiskNever, Rarely: message.RiskRarely, Sometimes: message.RiskSometimes,
		Often: message.RiskOften, Always: message.RiskAlways}[f].In(l)
}
