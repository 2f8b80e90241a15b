package lib

import "github.com/sandstore/sandstore/runtime/luau/vm"

var coroutineLibrary = vm.SharedTable(
	vm.Func("close", coroutineClose),
	vm.Func("create", func(t *vm.Thread, args vm.Args) vm.Value {
		return t.NewThread(t.CheckFunction(args, 0)).Value()
	}),
	vm.Func("isyieldable", func(t *vm.Thread, _ vm.Args) vm.Value { return vm.Bool(t.Yieldable()) }),
	vm.Func("resume", coroutineResume),
	vm.Func("running", func(t *vm.Thread, _ vm.Args) vm.Value { return t.Value() }),
	vm.Func("status", func(t *vm.Thread, args vm.Args) vm.Value {
		return statusNames[t.CheckThread(args, 0).Status()]
	}),
	vm.Func("wrap", coroutineWrap),
	vm.Func("yield", func(t *vm.Thread, args vm.Args) vm.Value { return t.Yield(args...) }),
)

var statusNames = func() (names [vm.Dead + 1]vm.Value) {
	for status := range names {
		names[status] = vm.Name(vm.Status(status).String())
	}
	return names
}()

// resume runs thread on behalf of t. It returns only the errors that a script may catch.
func resume(t, thread *vm.Thread, args vm.Args) ([]vm.Value, *vm.Error) {
	if len(args) > maxValues {
		panic(t.Errorf("too many arguments to resume"))
	}
	results, err := thread.Resume(t, args...)
	if err != nil && err.Fatal {
		panic(err)
	}
	if len(results) >= maxValues {
		panic(t.Errorf("too many results to resume"))
	}
	return results, err
}

func coroutineResume(t *vm.Thread, args vm.Args) vm.Value {
	thread := t.CheckThread(args, 0)
	results, err := resume(t, thread, args[1:])
	if err != nil {
		return t.Return(vm.False, err.Value)
	}
	slots, result := t.ReturnSlots(1 + len(results))
	slots[0] = vm.True
	copy(slots[1:], results)
	return result
}

func coroutineWrap(t *vm.Thread, args vm.Args) vm.Value {
	thread := t.NewThread(t.CheckFunction(args, 0))
	return t.State().NewNative("", func(t *vm.Thread, args vm.Args) vm.Value {
		results, err := resume(t, thread, args)
		if err != nil {
			panic(&vm.Error{Value: withPosition(t, err.Value, 1)})
		}
		return t.Return(results...)
	}).Value()
}

func coroutineClose(t *vm.Thread, args vm.Args) vm.Value {
	thread := t.CheckThread(args, 0)
	if status := thread.Status(); status == vm.Running || status == vm.Normal {
		panic(t.Errorf("cannot close %s coroutine", status))
	}
	if err := thread.Close(); err != nil {
		return t.Return(vm.False, err.Value)
	}
	return vm.True
}
