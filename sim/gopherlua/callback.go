package gopherlua

import (
	"errors"
	"runtime"

	lua "github.com/yuin/gopher-lua"

	"github.com/sandstore/sandstore/runtime/luau/vm"
)

// callback is one call of a Lua function by a Luau thread, which carries out the
// function's requests. That thread may wait in one of them, and gopher-lua keeps
// its calls on the Go stack, so a callback has a goroutine. It runs only while
// [bridge.resume] waits for it.
type callback struct {
	caller   *vm.Thread
	thread   *lua.LState  // the one that last ran: its own, or a coroutine of it
	answers  chan outcome // the first holds the function's arguments
	requests chan request // closed when the goroutine ends
	result   outcome
}

// wrap returns a Luau function that calls fn.
func (b *bridge) wrap(t *vm.Thread, fn *lua.LFunction) vm.Value {
	return t.Call(b.export("wrap"), t.State().NewNative("", func(t *vm.Thread, _ vm.Args) vm.Value {
		c := b.start(t, fn)
		return t.State().NewNative("", func(t *vm.Thread, args vm.Args) vm.Value {
			if r, waits := b.resume(c, b.outcomeOf(args)); waits {
				return b.returnRequest(t, r)
			}
			results := b.toLuau(t, c.result.values...)
			if !c.result.ok {
				panic(&vm.Error{Value: results[0]})
			}
			return t.Return(append([]vm.Value{vm.False}, results...)...)
		}).Value()
	}).Value())
}

func (b *bridge) start(caller *vm.Thread, fn *lua.LFunction) *callback {
	b.reap()
	thread := b.takeThread()
	c := &callback{caller: caller, thread: thread, answers: make(chan outcome), requests: make(chan request)}
	b.callbacks[c] = true
	go func() {
		defer close(c.requests)
		err := thread.CallByParam(lua.P{Fn: fn, NRet: lua.MultRet, Protect: true}, c.await().values...)
		if failure, failed := errors.AsType[*lua.ApiError](err); failed {
			c.result.values = []lua.LValue{failure.Object}
			return
		}
		c.result = outcome{true, stack(thread)}
		thread.SetTop(0)
		b.spare = thread
	}()
	return c
}

// takeThread returns an idle Lua thread that ends with the state's present context.
func (b *bridge) takeThread() *lua.LState {
	thread := b.spare
	if b.spare = nil; thread == nil {
		var release func()
		if thread, release = b.state.NewThread(); release != nil {
			release()
		}
	}
	if thread.RemoveContext(); b.state.Context() != nil {
		thread.SetContext(b.state.Context())
	}
	return thread
}

// resume runs a callback until it has a request, or has ended.
func (b *bridge) resume(c *callback, answer outcome) (r request, waits bool) {
	shared := b.state.G
	outer, outerThread := b.running, shared.CurrentThread
	b.running, shared.CurrentThread = c, c.thread
	c.answers <- answer
	if r, waits = <-c.requests; !waits {
		delete(b.callbacks, c)
	}
	c.thread = shared.CurrentThread
	b.running, shared.CurrentThread = outer, outerThread
	return r, waits
}

// ask is called on the callback's goroutine.
func (c *callback) ask(r request) outcome {
	c.requests <- r
	return c.await()
}

func (c *callback) await() outcome {
	answer, wanted := <-c.answers
	if !wanted {
		runtime.Goexit() // which, unlike a panic, no pcall can catch
	}
	return answer
}

// reap ends, now and then, the callbacks whose Luau threads were cancelled or
// stopped, as a transform that yields is.
func (b *bridge) reap() {
	if len(b.callbacks) < b.reapAt {
		return
	}
	for c := range b.callbacks {
		if c.caller.Status() == vm.Dead {
			b.abandon(c)
		}
	}
	b.reapAt = 2*len(b.callbacks) + 8
}

// abandon ends a waiting callback without running any more of it.
func (b *bridge) abandon(c *callback) {
	close(c.answers)
	<-c.requests
	delete(b.callbacks, c)
}
