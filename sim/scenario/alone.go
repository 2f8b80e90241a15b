package scenario

import (
	"context"
	"runtime"
	"sync"
	"sync/atomic"

	"github.com/sandstore/sandstore/sim"
)

// heap is the process's. Trials hold it for reading while they share it.
var heap struct {
	sync.RWMutex
	begun, ended atomic.Int64
}

// run is attempt, with a verdict that does not depend on other trials. Outside
// the sandbox they count against each other's memory limit, so one that meets a
// limit in company is played again alone.
func (t *trial) run(ctx context.Context, host *sim.Host) error {
	if t.World.Sandbox != nil {
		return t.attempt(ctx, host)
	}
	heap.RLock()
	endedBefore := heap.ended.Load()
	heap.begun.Add(1)
	err := t.attempt(ctx, host)
	alone := heap.begun.Load() == endedBefore+1
	heap.ended.Add(1)
	heap.RUnlock()
	if err != nil || !t.limited || alone {
		return err
	}

	heap.Lock()
	defer heap.Unlock()
	if *t = (trial{Case: t.Case, record: t.record}); t.record != nil {
		t.record = newRecording(t.World.Start)
	}
	host.Close()
	runtime.GC() // or the new host would be allowed the others' garbage too
	return t.attempt(ctx, host)
}
