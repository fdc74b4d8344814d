package entity

import (
	"testing"

	"kebiao/internal/scheduletest"
	"kebiao/schedule"
)

// The store is no second calendar engine: what goes in as a schedule comes out with the same lessons.
func TestSchedulesSurviveTheBook(t *testing.T) {
	for seed := range uint64(150) {
		read := scheduletest.Random(t, seed)
		fresh, err := FromSchedule(read)
		if err != nil {
			t.Fatalf("seed %d: %v", seed, err)
		}
		book := &Book{}
		for _, e := range All[Entity](fresh) {
			decoded, fault := FieldsOf(e).Decode()
			if fault != nil {
				t.Fatalf("seed %d: %v", seed, fault)
			}
			book.Put(decoded)
		}
		if _, fault := book.Check(); fault != nil {
			t.Fatalf("seed %d: %v", seed, fault)
		}
		term := All[*Term](book)[0]
		saved, err := book.Schedule(term)
		if err != nil {
			t.Fatalf("seed %d: %v", seed, err)
		}
		want := scheduletest.Lessons(t, read)
		if diff := scheduletest.Diff(scheduletest.Lessons(t, saved), want); diff != "" {
			t.Errorf("seed %d: %s", seed, diff)
		}
		if len(saved.Events) != len(read.Events) || len(saved.Unscheduled) != len(read.Unscheduled) {
			t.Errorf("seed %d: got %v and %v, want %v and %v", seed, saved.Events, saved.Unscheduled, read.Events, read.Unscheduled)
		}
		all, err := book.Occurrences((term.First()-60).At(0, term.Zone()), (term.EndDate+60).At(0, term.Zone()))
		if x := scheduletest.Expand(t, read); err != nil || len(all) != len(x.Lessons)+len(x.Events) {
			t.Errorf("seed %d: %d occurrences of %d lessons and %d events (%v)", seed, len(all), len(x.Lessons), len(x.Events), err)
		}
	}
}

func TestRepeatNamesEachParity(t *testing.T) {
	for repeat, want := range map[Repeat]schedule.Parity{"every": schedule.AnyParity, "odd": schedule.Odd, "even": schedule.Even} {
		if got := (&Rule{Repeat: repeat}).weeks().Parity; got != want {
			t.Errorf("%s is parity %d", repeat, got)
		}
	}
}
