package scenario

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"runtime"
	"slices"
	"sync"
	"time"

	"github.com/sandstore/sandstore/sim"
	"github.com/sandstore/sandstore/sim/findings"
	"github.com/sandstore/sandstore/sim/project"
)

// Check runs every test of the scenario at path, on one core. A scenario whose
// top level fails gives one failed Result without a Test. The error is for a file
// that cannot be read or has no tests, a cancelled context, or the World's own.
func Check(ctx context.Context, loader project.Loader, path string, options Options) ([]*Result, error) {
	file, err := Load(loader, path)
	if err != nil {
		return nil, err
	}
	cases, err := file.Cases(ctx, options)
	if err != nil {
		return nil, err
	}
	return Search{Workers: 1}.Run(ctx, cases)
}

// Cases runs the top level of a scenario, and returns the tests that it declares.
// If that fails, it returns one Case without a Test, which fails in the same way.
func (f *File) Cases(ctx context.Context, options Options) ([]Case, error) {
	host := sim.NewHost(options.World.Sandbox)
	defer host.Close()
	t := &trial{Case: Case{File: f, Options: options}}
	switch err := t.run(ctx, host); {
	case err != nil:
		return nil, err
	case t.failure != nil:
		return []Case{t.Case}, nil
	case len(t.declared) == 0:
		return nil, fmt.Errorf("%s declares no test; call sim.test(name, function)", f.Path)
	}
	cases := make([]Case, len(t.declared))
	for i, test := range t.declared {
		cases[i] = Case{f, test, options}
	}
	return cases, nil
}

// Search tries each test under each of its seeds. Its results do not depend on
// the number of workers.
type Search struct {
	Workers int // by default, one for each core
	// Shard, from 0, picks one of Shards equal parts of all the pairs of a test and a seed.
	Shard, Shards int
	// OnProgress is told how many pairs are settled, and OnResult gets the results
	// in order, each as soon as it can. They are called one at a time.
	OnProgress func(done, total int)
	OnResult   func(*Result)
}

// hunt is the search of one test. Its tries count from 0, over this shard's seeds.
type hunt struct {
	Result
	first, stride uint64 // the first seed, and the distance to the next
	tries         int    // lowered to just beyond a try that fails
	next, running int
	failed        *trial
	found         map[findingPlace]found
	finished      bool
}

type findingPlace struct {
	id, file string
	line     int
}

type found struct {
	*findings.Finding
	try, order int
}

type searching struct {
	Search
	mu                sync.Mutex
	hunts             []*hunt
	current, reported int
	done, total       int
}

// Run returns a result for each case that has a seed in the shard.
func (s Search) Run(ctx context.Context, cases []Case) ([]*Result, error) {
	run, shards := &searching{Search: s}, max(s.Shards, 1)
	for i, c := range cases {
		skipped := ((s.Shard-i)%shards + shards) % shards
		if tries := (max(c.Seeds, 1) - skipped + shards - 1) / shards; tries > 0 {
			run.total += tries
			run.hunts = append(run.hunts, &hunt{
				Result: Result{Case: c}, first: c.World.Seed + uint64(skipped), stride: uint64(shards), tries: tries, found: map[findingPlace]found{},
			})
		}
	}
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	var workers sync.WaitGroup
	for range min(cmp.Or(s.Workers, runtime.GOMAXPROCS(0)), run.total) {
		workers.Go(func() {
			if err := run.work(ctx); err != nil {
				cancel(err)
			}
		})
	}
	workers.Wait()
	var results []*Result
	for _, h := range run.hunts[:run.reported] {
		results = append(results, &h.Result)
	}
	return results, context.Cause(ctx)
}

func (s *searching) work(ctx context.Context) error {
	var host *sim.Host
	var file *File
	defer func() {
		if host != nil {
			host.Close()
		}
	}()
	for h, try := s.take(); h != nil; h, try = s.take() {
		if h.File != file { // a host keeps what it has compiled, which is of no use to another file
			if host != nil {
				host.Close()
			}
			host, file = sim.NewHost(h.World.Sandbox), h.File
		}
		t, began := &trial{Case: h.Case}, time.Now()
		t.World.Seed = h.first + uint64(try)*h.stride
		if err := t.run(ctx, host); err != nil {
			return err
		}
		if !s.settle(h, try, t, time.Since(began)) {
			continue
		}
		if h.failed != nil {
			var err error
			if h.Failure, err = explain(ctx, host, h.failed); err != nil {
				return err
			}
		}
		s.finish(h)
	}
	return nil
}

// take hands out the tries in order, so that every seed below a failing one is tried.
func (s *searching) take() (*hunt, int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for ; s.current < len(s.hunts); s.current++ {
		if h := s.hunts[s.current]; h.next < h.tries {
			h.next++
			h.running++
			return h, h.next - 1
		}
	}
	return nil, 0
}

// settle takes in a try, and reports whether it was the hunt's last.
func (s *searching) settle(h *hunt, try int, t *trial, took time.Duration) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	h.running--
	h.Took += took
	s.done++
	if t.failure != nil && try < h.tries {
		s.done += max(0, h.tries-h.next)
		h.failed, h.tries = t, try+1
	} else if h.Seeds <= 1 {
		h.Output = t.outputLines()
	}
	for order, f := range t.findings {
		place := findingPlace{f.ID, f.File, f.Line}
		if known, ok := h.found[place]; !ok || try < known.try {
			h.found[place] = found{f, try, order}
		}
	}
	if s.OnProgress != nil {
		s.OnProgress(s.done, s.total)
	}
	return h.running == 0 && h.next >= h.tries
}

func (s *searching) finish(h *hunt) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if h.Passed = h.tries; h.failed != nil {
		h.Passed--
	}
	byTry := func(a, b found) int { return cmp.Or(a.try-b.try, a.order-b.order) }
	for _, f := range slices.SortedFunc(maps.Values(h.found), byTry) {
		if f.try < h.tries {
			h.Findings = append(h.Findings, f.Finding)
		}
	}
	h.finished, h.failed = true, nil
	for ; s.reported < len(s.hunts) && s.hunts[s.reported].finished; s.reported++ {
		if s.OnResult != nil {
			s.OnResult(&s.hunts[s.reported].Result)
		}
	}
}
