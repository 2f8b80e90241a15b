package classes

import (
	"slices"

	"github.com/sandstore/sandstore/bindings/internal/instance"
	"github.com/sandstore/sandstore/bindings/internal/object"
	"github.com/sandstore/sandstore/bindings/internal/scheduler"
	"github.com/sandstore/sandstore/runtime/luau/vm"
)

const maxCopyDepth = 300

// copyValues returns what arrives at the other end of a bindable. A table is a copy
// without a metatable. A list loses its other keys, and a dictionary's become strings.
func copyValues(t *vm.Thread, values []vm.Value) []vm.Value {
	copies := slices.Clone(values)
	for i, value := range copies {
		copies[i] = copyValue(t, value, nil)
	}
	return copies
}

func copyValue(t *vm.Thread, value vm.Value, path []*vm.Table) vm.Value {
	table := value.AsTable()
	switch {
	case table == nil:
		return value
	case slices.Contains(path, table):
		panic(object.Errorf("tables cannot be cyclic"))
	case len(path) == maxCopyDepth:
		panic(object.Errorf("tables cannot be nested more than %d deep", maxCopyDepth))
	}
	t.Reserve(200 + 32*table.Slots() + 4*len(path))
	path = append(path, table)
	twin := t.State().NewTable(table.Len(), 0)
	if table.Len() > 0 {
		for i := range table.Len() {
			twin.SetInt(i+1, copyValue(t, table.GetInt(i+1), path))
		}
		return twin.Value()
	}
	for key, item := range table.All {
		name, ok := key.ToText()
		if !ok {
			name = "<" + t.TypeName(key) + "> (" + key.String() + ")"
		}
		twin.Set(vm.String(name), copyValue(t, item, path))
	}
	return twin.Value()
}

func bindableEventMembers() []object.Member {
	return []object.Member{
		instance.NamedEvent("Event", "(...any)", "Fires when Fire is called."),
		instance.Method("Fire", "(...any)", "Fires Event, with copies of any tables.", func(in *instance.Instance, t *vm.Thread, args object.Args) vm.Value {
			in.FireEach(t, "Event", func() []vm.Value { return copyValues(t, args) })
			return vm.None
		}),
	}
}

func bindableFunctionMembers() []object.Member {
	return []object.Member{
		instance.Stored("OnInvoke", "function", "The function that Invoke calls.", instance.Always(vm.Nil)),
		instance.Method("Invoke", "(...any): ...any", "Calls OnInvoke, once it is set, with copies of any tables.",
			func(in *instance.Instance, t *vm.Thread, args object.Args) vm.Value {
				return invoke(in, t, copyValues(t, args))
			}),
	}
}

func invoke(in *instance.Instance, t *vm.Thread, args []vm.Value) vm.Value {
	callback := in.Get("OnInvoke", vm.Nil)
	if callback.IsNil() {
		return in.AwaitChange(t, "OnInvoke", func(t *vm.Thread) vm.Value { return invoke(in, t, args) })
	}
	var finish func(t *vm.Thread) vm.Value
	var pause *scheduler.Pause
	s := scheduler.Of(t)
	s.Call(t, callback, args, func(results vm.Args, failure *scheduler.Failure) {
		finish = func(t *vm.Thread) vm.Value {
			if failure != nil {
				panic(&vm.Error{Value: failure.Value})
			}
			return t.Return(copyValues(t, results)...)
		}
		if pause != nil {
			s.Continue(pause)
		}
	})
	if finish != nil {
		return finish(t)
	}
	pause = scheduler.NewPause(t, func(t *vm.Thread) vm.Value { return finish(t) })
	return pause.Await()
}
