package lib

import (
	"strconv"
	"strings"

	"github.com/sandstore/sandstore/runtime/luau/vm"
)

var debugLibrary = vm.SharedTable(
	vm.Func("info", debugInfo),
	vm.Func("traceback", debugTraceback),
)

// Traceback returns a thread's calls as debug.traceback does: a line for each Luau function, from
// the given level outwards. Level 0 is the innermost call.
func Traceback(thread *vm.Thread, level int) string {
	var out []byte
	for depth, site := range thread.CallStack {
		if depth < level || site.Function.IsNative() {
			continue
		}
		out = append(out, site.Source()...)
		if site.Line > 0 {
			out = strconv.AppendInt(append(out, ':'), int64(site.Line), 10)
		}
		if name := site.Function.Proto().Name; name != "" {
			out = append(append(out, " function "...), name...)
		}
		out = append(out, '\n')
	}
	return string(out)
}

// subjectThread returns the thread that a function's optional first argument names, and the index
// of the argument after it.
func subjectThread(t *vm.Thread, args vm.Args) (thread *vm.Thread, next int) {
	if thread := args.At(0).AsThread(); thread != nil {
		return thread, 1
	}
	return t, 0
}

func checkLevel(t *vm.Thread, level, arg int) int {
	if level < 0 {
		panic(t.ArgError(arg, "level can't be negative"))
	}
	t.Spend(min(level, maxLevels))
	return level
}

func debugTraceback(t *vm.Thread, args vm.Args) vm.Value {
	thread, first := subjectThread(t, args)
	var out []byte
	if !args.At(first).IsNil() {
		out = put(t, put(t, out, beforeZero(t, t.CheckString(args, first))), "\n")
	}
	level := 0
	if thread == t {
		level = 1
	}
	level = checkLevel(t, t.OptInt(args, first+1, level), first+1)
	for _, site := range thread.CallStack {
		t.Reserve(objectBytes + len(site.Source()) + len(site.Function.Proto().Name))
	}
	return finish(t, put(t, out, Traceback(thread, level)))
}

func debugInfo(t *vm.Thread, args vm.Args) vm.Value {
	thread, first := subjectThread(t, args)
	site, found := vm.CallSite{Function: args.At(0).AsFunction(), Line: -1}, true
	if level, ok := args.At(first).ToNumber(); ok {
		site, found = thread.Level(checkLevel(t, vm.Truncate(level), first))
	} else if site.Function == nil {
		panic(t.ArgError(first, "function or level expected"))
	} else if !site.Function.IsNative() {
		site.Line = site.Function.Proto().Line
	}
	options := beforeZero(t, t.CheckString(args, first+1))
	if !found {
		return vm.None
	}
	proto := site.Function.Proto()
	results := make([]vm.Value, 0, 6)
	for i, option := range []byte(options) {
		if strings.IndexByte(options, option) < i {
			panic(t.ArgError(first+1, "duplicate option"))
		}
		switch option {
		case 's':
			results = append(results, vm.String(site.Source()))
		case 'l':
			results = append(results, vm.Int(site.Line))
		case 'n':
			results = append(results, vm.String(proto.Name))
		case 'f':
			results = append(results, site.Function.Value())
		case 'a':
			results = append(results, vm.Int(proto.Params), vm.Bool(proto.Vararg))
		default:
			panic(t.ArgError(first+1, "invalid option"))
		}
	}
	return t.Return(results...)
}
