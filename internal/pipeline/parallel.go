package pipeline

import (
	"context"
	"sync"
	"sync/atomic"
)

// leadPerWorker is how far the work may run ahead of a slow item, whose successors wait in memory.
const leadPerWorker = 16

// Each calls work for 0 to count-1 on several goroutines.
func Each(count, workers int, work func(i int)) {
	var next atomic.Int64
	var group sync.WaitGroup
	for range min(workers, count) {
		group.Go(func() {
			for i := int(next.Add(1)) - 1; i < count; i = int(next.Add(1)) - 1 {
				work(i)
			}
		})
	}
	group.Wait()
}

// InOrder calls work for 0 to count-1 on several goroutines, and finish for
// each on the caller's, in order. Once ctx ends it starts nothing new, and
// returns when what was started is finished.
func InOrder(ctx context.Context, count, workers int, work, finish func(i int)) {
	workers = max(1, min(workers, count))
	lead := workers * leadPerWorker
	permits, worked := make(chan struct{}, lead), make(chan int, lead)
	var next atomic.Int64
	var group sync.WaitGroup
	for range workers {
		group.Go(func() {
			for {
				permits <- struct{}{}
				i := count
				if ctx.Err() == nil {
					i = int(next.Add(1)) - 1
				}
				if i >= count {
					<-permits
					return
				}
				work(i)
				worked <- i
			}
		})
	}
	go func() {
		group.Wait()
		close(worked)
	}()
	waiting, due := map[int]bool{}, 0
	for i := range worked {
		for waiting[i] = true; waiting[due]; due++ {
			delete(waiting, due)
			finish(due)
			<-permits
		}
	}
}
