package sandbox

import "sync"

// Pool keeps fresh instances ready, so that a run need not wait for one to
// start. An instance is never handed out twice: nothing that one user's code
// left in it can reach another's. A Pool is safe for concurrent use.
type Pool struct {
	start   func() (*Instance, error)
	ready   chan *Instance
	wanted  chan struct{} // one token for each instance that is missing from ready
	closed  chan struct{}
	filling sync.WaitGroup
	closing sync.Once
}

// NewPool starts, in the background, size instances with the given memory limit.
func NewPool(size int, memoryLimit int64) *Pool {
	return newPool(size, func() (*Instance, error) { return New(memoryLimit) })
}

func newPool(size int, start func() (*Instance, error)) *Pool {
	p := &Pool{
		start:  start,
		ready:  make(chan *Instance, size),
		wanted: make(chan struct{}, size),
		closed: make(chan struct{}),
	}
	for range size {
		p.wanted <- struct{}{}
	}
	p.filling.Go(p.fill)
	return p
}

func (p *Pool) fill() {
	for {
		select {
		case <-p.closed:
			return
		case <-p.wanted:
		}
		in, err := p.start()
		if err != nil {
			return // Get starts its own from now on, and reports the error
		}
		p.ready <- in
	}
}

// Get returns a fresh instance, starting one if none is ready. The caller
// closes it.
func (p *Pool) Get() (*Instance, error) {
	select {
	case in := <-p.ready:
		p.wanted <- struct{}{}
		return in, nil
	default:
		return p.start()
	}
}

// Close releases the instances that were not handed out.
func (p *Pool) Close() {
	p.closing.Do(func() { close(p.closed) })
	p.filling.Wait()
	for {
		select {
		case in := <-p.ready:
			in.Close()
		default:
			return
		}
	}
}
