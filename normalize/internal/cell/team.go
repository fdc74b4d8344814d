package cell

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// A worker has the memory that one goroutine needs to read cells.
type worker struct {
	glossary glossary
	decoder  decoder
}

// A team shares out the cells of a file, each of which is read on its own within a pass.
type team []worker

func newTeam(cells int) team {
	const cellsPerWorker, mostWorkers = 4, 4
	t := make(team, max(min(cells/cellsPerWorker, runtime.GOMAXPROCS(0), mostWorkers), 1))
	for i := range t {
		t[i].glossary = glossary{}
	}
	return t
}

// each calls do for every cell, and waits. A worker's panic becomes the caller's, who may catch it.
func (t team) each(cells []*Cell, do func(*worker, *Cell)) {
	var next atomic.Int64
	var others sync.WaitGroup
	panics := make([]any, len(t))
	work := func(w int) {
		defer func() { panics[w] = recover() }()
		for i := next.Add(1) - 1; i < int64(len(cells)); i = next.Add(1) - 1 {
			do(&t[w], cells[i])
		}
	}
	for w := 1; w < min(len(t), len(cells)); w++ {
		others.Go(func() { work(w) })
	}
	work(0)
	others.Wait()
	for _, value := range panics {
		if value != nil {
			panic(value)
		}
	}
}
