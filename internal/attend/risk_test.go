package attend

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"
	"unicode/utf8"

	"kebiao/internal/message"
	"kebiao/schedule"
)

// A teacher is drawn from processes that the model does not assume: there are
// types rather than one beta, roll calls come in patterns, habits change, and
// the student's description is coarse and sometimes wrong.
type teacher struct {
	// calls reports whether the roll is called in a lesson of the term, given the lessons since the last call.
	calls func(lesson, since int) bool
	// reach is the part of the class that a roll call names.
	reach     float64
	described Habits
}

func drawTeacher(r *rand.Rand, lessons int) teacher {
	between := func(low, high float64) float64 { return low + (high-low)*r.Float64() }
	var rate float64
	var t teacher
	steady := func(int, int) bool { return r.Float64() < rate }
	switch r.IntN(7) {
	case 0:
		rate, t.calls = between(0, 0.03), steady
	case 1:
		rate, t.calls = between(0.9, 1), steady
	case 2, 3:
		rate, t.calls = between(0.05, 0.8), steady
	case 4: // Calls grow likelier the longer it has been.
		gap := 2 + r.IntN(6)
		rate, t.calls = 1/float64(gap), func(_, since int) bool { return r.Float64() < float64(since+1)/float64(gap*gap)*math.Pi/2 }
	case 5: // The habit changes once.
		turn, later := r.IntN(lessons), between(0, 0.9)
		rate = between(0, 0.7)
		t.calls = func(lesson, _ int) bool {
			return lesson < turn && r.Float64() < rate || lesson >= turn && r.Float64() < later
		}
	default: // Mostly in the first and the last weeks.
		rate = 0.3
		t.calls = func(lesson, _ int) bool {
			return r.Float64() < 0.15 || (lesson < lessons/8 || lesson >= lessons*7/8) && r.Float64() < 0.7
		}
	}
	t.reach, t.described.Method = 1, ByName
	if r.IntN(4) == 0 {
		t.reach, t.described.Method = between(0.1, 0.6), BySample
	}
	heard := rate + 0.1*r.NormFloat64()
	if r.IntN(12) == 0 {
		heard = r.Float64()
	}
	for i, least := range []float64{math.Inf(-1), 0.06, 0.22, 0.5, 0.82} {
		if heard >= least {
			t.described.Frequency = Frequency(Frequency("").Values()[i])
		}
	}
	switch temper := rate + 0.35*r.NormFloat64(); {
	case r.IntN(3) == 0:
	case temper > 0.6:
		t.described.Strictness = Strict
	case temper < 0.15:
		t.described.Strictness = Lax
	}
	if r.IntN(6) == 0 {
		t.described.Frequency = ""
	}
	return t
}

// A forecast is the risk that was given before a lesson, and whether an absence would have been noticed.
type forecast struct {
	Risk
	noticed bool
}

// simulate has students start at some point of a term with the last two weeks' log, and then report most lessons.
func simulate(seed uint64, teachers int) (forecasts []forecast) {
	const weeks, classSize = 16, 60
	r := rand.New(rand.NewPCG(seed, 0))
	for range teachers {
		perWeek := 1 + r.IntN(2)
		t, joined := drawTeacher(r, weeks*perWeek), schedule.Date(7*r.IntN(10))
		t.described.ClassSize = classSize * r.IntN(2)
		var log []Call
		for lesson, since := 0, 0; lesson < weeks*perWeek; lesson++ {
			day, called := schedule.Date(lesson*7/perWeek), t.calls(lesson, since)
			if risk := estimate(t.described, log, day, message.English); day >= joined && risk.Level != Unknown {
				forecasts = append(forecasts, forecast{risk, called && r.Float64() < t.reach})
			}
			outcome := Outcome{Roll: NoRoll}
			if since++; called && t.reach == 1 {
				since, outcome = 0, Outcome{Roll: FullRoll}
			} else if called {
				since, outcome = 0, Outcome{Roll: SampleRoll, Named: int(math.Round(t.reach * classSize))}
			}
			if day >= joined-recentDays && r.IntN(5) > 0 {
				log = append(log, Call{Date: day, Outcome: outcome})
			}
		}
	}
	return forecasts
}

// A tally compares forecasts with what happened.
type tally struct{ n, said, happened, squaredError float64 }

func (t *tally) add(probability float64, noticed bool) {
	outcome := 0.0
	if noticed {
		outcome = 1
	}
	*t = tally{t.n + 1, t.said + probability, t.happened + outcome, t.squaredError + (probability-outcome)*(probability-outcome)}
}

func (t tally) gap() float64 { return math.Abs(t.said-t.happened) / t.n }

func (t tally) String() string {
	return fmt.Sprintf("%6.0f forecasts, said %4.1f%%, happened %4.1f%%", t.n, 100*t.said/t.n, 100*t.happened/t.n)
}

// Run it with -v for the figures in docs/student.md.
func TestProbabilitiesAreCalibrated(t *testing.T) {
	var all tally
	var tenths [10]tally
	levels := map[Level]*tally{NoRisk: {}, LowRisk: {}, MediumRisk: {}, HighRisk: {}}
	for _, f := range simulate(1, 8000) {
		for _, sum := range []*tally{&all, &tenths[int(*f.Probability*10)], levels[f.Level]} {
			sum.add(*f.Probability, f.noticed)
		}
	}
	meanGap, widestGap := 0.0, 0.0
	for _, tenth := range tenths {
		t.Log(tenth)
		meanGap, widestGap = meanGap+tenth.gap()*tenth.n/all.n, max(widestGap, tenth.gap())
	}
	for _, name := range Level("").Values() {
		level := levels[Level(name)]
		if t.Logf("%-6s %s", name, level); levelOf(level.happened/level.n) != Level(name) {
			t.Errorf("what happens at the level %s lies outside it", name)
		}
	}
	base := all.happened / all.n
	brier, constant := all.squaredError/all.n, base*(1-base)
	t.Logf("%s; mean gap %.1f points, widest %.1f; Brier score %.3f, against %.3f for the base rate", all, 100*meanGap, 100*widestGap, brier, constant)
	if !(meanGap < 0.03 && widestGap < 0.06 && brier < 0.75*constant) {
		t.Error("the probabilities are not calibrated, or say little")
	}
}

func TestEvidenceMovesTheRisk(t *testing.T) {
	const today = 100
	risk := func(h Habits, log ...Call) float64 { return *estimate(h, log, today, message.English).Probability }
	call := func(day schedule.Date, o Outcome) Call { return Call{Date: day, Outcome: o} }
	usual, full, none := Habits{Frequency: Sometimes, ClassSize: 50}, Outcome{Roll: FullRoll}, Outcome{Roll: NoRoll}
	for name, rising := range map[string][]float64{
		"frequency":  {risk(Habits{Frequency: Never}), risk(Habits{Frequency: Rarely}), risk(usual), risk(Habits{Frequency: Often}), risk(Habits{Frequency: Always})},
		"strictness": {risk(Habits{Frequency: Sometimes, Strictness: Lax}), risk(usual), risk(Habits{Frequency: Sometimes, Strictness: Strict})},
		"method":     {risk(Habits{Frequency: Sometimes, Method: BySample}), risk(usual)},
		"log":        {risk(usual, call(99, none)), risk(usual), risk(usual, call(99, Outcome{Roll: UnknownRoll, Me: Caught}))},
		"age":        {risk(usual, call(9, full), call(99, none)), risk(usual, call(9, none), call(99, full))},
		"names":      {risk(usual, call(99, Outcome{Roll: SampleRoll, Named: 3})), risk(usual, call(99, Outcome{Roll: SampleRoll, Named: 30}))},
	} {
		for i := range rising[1:] {
			if rising[i] >= rising[i+1] {
				t.Errorf("%s gives %v", name, rising)
			}
		}
	}
}

func TestNoDataGivesNoRisk(t *testing.T) {
	log := []Call{{Date: 5, Outcome: Outcome{Roll: UnknownRoll}}, {Date: 20, Outcome: Outcome{Roll: FullRoll}}}
	if risk := estimate(Habits{Strictness: Lax}, log, 10, message.English); risk.Level != Unknown || risk.Probability != nil {
		t.Errorf("got %+v", risk)
	}
	risk := estimate(Habits{Frequency: Rarely, Strictness: Lax, Method: BySample}, log, 20, message.Chinese)
	if risk.Reason != "据说很少抽点，管得松，1次课点了1次" || utf8.RuneCountInString(risk.Reason) > 20 {
		t.Errorf("got %+v", risk)
	}
}
