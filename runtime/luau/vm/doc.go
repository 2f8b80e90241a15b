// Package vm runs compiled Luau.
//
// A [State] is one isolated Luau world. Its code runs on [Thread]s, which are coroutines without
// goroutines: a thread's call stack is plain data, so a yield is a return from [Thread.Resume].
// A [Proto], made by package compile, is immutable, and any number of states on any goroutines may
// [State.Load] it.
//
// A [Value] is two words and is never boxed. A [Table] has an array part and a hash part, sized so
// that # and the order of iteration agree with the reference interpreter.
//
// Go functions are [Native]s. A native reads its [Args] with the thread's Check methods, and ends
// in one of five ways:
//
//	return value             // one result
//	return vm.None           // no result
//	return t.Return(a, b)    // several
//	return t.Yield(a, b)     // suspend; also t.Await, to run more Go code on resumption
//	panic(t.Errorf("…"))     // raise an error that pcall catches
//
// Go values appear in scripts as [Userdata] around an [Object].
//
// Work is metered in fuel, about one unit for an instruction, so that a runaway script stops at the
// same point on every run and every host. A native whose work depends on its input pays with
// [Thread.Spend], and announces large allocations with [Thread.Reserve].
package vm
