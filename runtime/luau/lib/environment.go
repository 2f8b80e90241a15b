package lib

import (
	"strings"

	"github.com/sandstore/sandstore/runtime/luau/compile"
	"github.com/sandstore/sandstore/runtime/luau/vm"
)

// maxLevels is the most levels that a search of the call stack passes, and so the most that it costs.
const maxLevels = 20000

// functionAt returns the function that getfenv or setfenv is asked about, directly or by its level.
func functionAt(t *vm.Thread, args vm.Args) *vm.Function {
	if fn := args.At(0).AsFunction(); fn != nil {
		return fn
	}
	level := t.OptInt(args, 0, 1)
	if level < 0 {
		panic(t.ArgError(0, "level must be non-negative"))
	}
	t.Spend(min(level, maxLevels))
	site, ok := t.Level(level)
	if !ok {
		panic(t.ArgError(0, "invalid level"))
	}
	return site.Function
}

func baseGetfenv(t *vm.Thread, args vm.Args) vm.Value {
	if fn := functionAt(t, args); !fn.IsNative() {
		return fn.Env().Value()
	}
	return t.Env().Value()
}

func baseSetfenv(t *vm.Thread, args vm.Args) vm.Value {
	env := t.CheckTable(args, 1)
	if args[0].IsNil() {
		panic(t.TypeError(args, 0, "number"))
	}
	fn := functionAt(t, args)
	if level, ok := args[0].ToNumber(); ok && level == 0 {
		t.SetEnv(env)
		return vm.None
	}
	if fn.IsNative() {
		panic(t.Errorf("'setfenv' cannot change environment of given object"))
	}
	fn.SetEnv(env)
	return fn.Value()
}

// compiledBytes is about the memory that compiling takes for each byte of source.
const compiledBytes = 128

func baseLoadString(t *vm.Thread, args vm.Args) vm.Value {
	source := t.CheckString(args, 0)
	name := chunkName(beforeZero(t, t.OptString(args, 1, source)))
	t.Reserve((len(source) + 64) * compiledBytes)
	main, err := compile.Source(name, source)
	if err != nil {
		return t.Return(vm.Nil, vm.String(err.Error()))
	}
	return t.State().Load(main, t.Env()).Value()
}

// chunkName returns how messages show a chunk: "=name" and "@file" lose their mark, and anything
// else is taken for source code.
func chunkName(given string) string {
	const longest = 255
	if name, ok := strings.CutPrefix(given, "="); ok {
		return name[:min(len(name), longest)]
	}
	if file, ok := strings.CutPrefix(given, "@"); ok {
		if len(file) > longest {
			return "..." + file[len(file)-longest+len("..."):]
		}
		return file
	}
	shown := given[:min(len(given), longest-len(`[string "..."]`))]
	if end := strings.IndexAny(shown, "\r\n"); end >= 0 {
		shown = shown[:end]
	}
	if len(shown) < len(given) {
		shown += "..."
	}
	return `[string "` + shown + `"]`
}
