package agenda

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"kebiao/internal/entity"
	"kebiao/schedule"
)

// randomBusy returns things of up to three hours within three days, in order of start.
func randomBusy(r *rand.Rand, count int) (busy []*entity.Occurrence) {
	for i := range count {
		start := weekTwo.At(schedule.Clock(r.IntN(3*24*6)*10), china)
		busy = append(busy, &entity.Occurrence{ID: fmt.Sprint(i), Start: start, End: start.Add(time.Duration(1+r.IntN(18)) * 10 * time.Minute)})
	}
	slices.SortFunc(busy, func(a, b *entity.Occurrence) int { return a.Start.Compare(b.Start) })
	return busy
}

func threeDays() period { return period{Range: Range{From: weekTwo, To: weekTwo + 3}, zone: china} }

func TestPagesOfConflictsAreEveryPair(t *testing.T) {
	for seed := range uint64(200) {
		r := rand.New(rand.NewPCG(seed, 0))
		busy := randomBusy(r, r.IntN(60))
		marked := func(o *entity.Occurrence) bool { return seed%2 == 0 || o.ID[len(o.ID)-1]%3 == 0 }
		var want, got []string
		for i, a := range busy {
			for _, b := range busy[i+1:] {
				if a.Start.Before(b.End) && b.Start.Before(a.End) && (marked(a) || marked(b)) {
					want = append(want, a.ID+"/"+b.ID)
				}
			}
		}
		s, limit := newSweep(busy, marked), 1+r.IntN(9)
		if seed%2 == 0 {
			s = newSweep(busy, nil)
		}
		for offset := 0; offset <= len(want); offset += limit {
			page, _ := s.pairs(offset, limit)
			for _, c := range page {
				got = append(got, c.A.ID+"/"+c.B.ID)
			}
		}
		if !slices.Equal(got, want) || s.count() != len(want) {
			t.Fatalf("seed %d: got %d: %v, want %v", seed, s.count(), got, want)
		}
	}
}

func TestGapsAreTheMinutesThatNothingTakes(t *testing.T) {
	for seed := range uint64(100) {
		r := rand.New(rand.NewPCG(seed, 1))
		busy, margin := randomBusy(r, r.IntN(30)), time.Duration(r.IntN(3))*10*time.Minute
		hours := Hours{new(schedule.Clock(r.IntN(2) * 480)), new(schedule.Clock(r.IntN(2) * 1320))}
		gaps := gapsIn(threeDays(), hours, busy, margin)
		for clock := schedule.Clock(5); clock < 3*24*60; clock += 10 {
			at := weekTwo.At(clock, china)
			taken := slices.ContainsFunc(busy, func(o *entity.Occurrence) bool { return at.After(o.Start.Add(-margin)) && at.Before(o.End.Add(margin)) })
			want := !taken && clock%(24*60) > hours.span().Start && clock%(24*60) < hours.span().End
			if got := slices.ContainsFunc(gaps, func(g Gap) bool { return at.After(g.Start) && at.Before(g.End) }); got != want {
				t.Fatalf("seed %d: %s is free: %v", seed, at, got)
			}
		}
	}
}

func randomTask(r *rand.Rand, id int) *entity.Task {
	task := entity.NewTask()
	task.ID, task.DurationMinutes, task.Splittable = fmt.Sprint(id), 10+r.IntN(40)*10, r.IntN(4) > 0
	task.MinBlockMinutes = 10 + r.IntN(4)*10
	// Twice the least lets any longer duration be split within the bounds.
	task.MaxBlockMinutes = 2*task.MinBlockMinutes + r.IntN(4)*10
	task.Earliest = weekTwo.At(schedule.Clock(r.IntN(24*60)), china)
	task.Deadline = task.Earliest.Add(time.Duration(1+r.IntN(60)) * time.Hour)
	return task
}

func TestPlansKeepEveryBound(t *testing.T) {
	complete := 0
	for seed := range uint64(300) {
		r := rand.New(rand.NewPCG(seed, 2))
		busy, tasks := randomBusy(r, r.IntN(15)), []*entity.Task{randomTask(r, 0), randomTask(r, 1), randomTask(r, 2)}
		free := freeTime{buffer: time.Duration(r.IntN(3)) * 10 * time.Minute, dailyLimit: r.IntN(2) * 300, worked: map[schedule.Date]int{},
			preferred: entity.DayPart(Preference("").Values()[r.IntN(4)]).Span()}
		free.gaps = gapsIn(threeDays(), Hours{new(schedule.Clock(0)), new(schedule.Clock(0))}, busy, free.buffer)
		plan := free.allot(tasks, nil)
		minutes, worked := map[string]int{}, map[schedule.Date]int{}
		for _, b := range plan.Blocks {
			task := tasks[b.TaskID[0]-'0']
			minutes[task.ID], worked[b.Date] = minutes[task.ID]+b.Minutes, worked[b.Date]+b.Minutes
			crowded := slices.ContainsFunc(busy, func(o *entity.Occurrence) bool {
				return b.Start.Before(o.End.Add(free.buffer)) && o.Start.Before(b.End.Add(free.buffer))
			})
			sized := b.Minutes == task.DurationMinutes && (!task.Splittable || b.Minutes < task.MinBlockMinutes) ||
				task.Splittable && b.Minutes >= task.MinBlockMinutes && b.Minutes <= task.MaxBlockMinutes
			if crowded || !sized || b.Start.Before(task.Earliest) || b.End.After(task.Deadline) || free.dailyLimit > 0 && worked[b.Date] > free.dailyLimit {
				t.Fatalf("seed %d: %+v breaks a bound of %+v", seed, b, task)
			}
			busy = append(busy, &entity.Occurrence{Start: b.Start, End: b.End})
		}
		for _, left := range plan.Unplaced {
			minutes[left.TaskID] += left.RemainingMinutes
		}
		if slices.ContainsFunc(tasks, func(task *entity.Task) bool { return minutes[task.ID] != task.DurationMinutes }) {
			t.Fatalf("seed %d: the minutes are %v", seed, minutes)
		}
		if len(plan.Unplaced) == 0 {
			complete++
		}
	}
	if complete < 75 {
		t.Errorf("only %d plans were complete", complete)
	}
}

func TestPreferenceGivesWayToAWholeGap(t *testing.T) {
	short, long := entity.NewTask(), entity.NewTask()
	short.ID, short.DurationMinutes = "short", 60
	long.ID, long.DurationMinutes, long.Splittable = "long", 180, false
	day := Gap{Date: weekTwo, Start: weekTwo.At(10*60, china), End: weekTwo.At(14*60, china), Minutes: 240}
	free := freeTime{gaps: []Gap{day}, preferred: entity.DayPart("afternoon").Span(), worked: map[schedule.Date]int{}}
	if plan := free.allot([]*entity.Task{short, long}, nil); len(plan.Unplaced) > 0 {
		t.Errorf("got %+v", plan)
	}
}
