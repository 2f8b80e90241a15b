package errands

import (
	"github.com/sandstore/sandstore/bindings/protocol"
	"github.com/sandstore/sandstore/runtime/luau/compile"
	"github.com/sandstore/sandstore/runtime/luau/vm"
)

// Eval runs the source in a notice with the globals env, and tells the world its
// results or its error. A source that is only an expression gives its value.
func (d *Desk) Eval(notice *protocol.Errand, env *vm.Table) {
	number := notice.Number
	proto, err := compile.Source(protocol.EvalFile, notice.Name)
	if err != nil {
		var notExpression error
		if proto, notExpression = compile.Source(protocol.EvalFile, "return "+notice.Name); notExpression != nil {
			d.Finish(number, "", err.Error())
			return
		}
	}
	chunk := d.Tasks.State.Load(proto, env).Value()
	arguments := func(t *vm.Thread) []vm.Value { return append([]vm.Value{chunk}, d.DecodeList(t, notice.Data)...) }
	returned := func(t *vm.Thread, results vm.Args) {
		if !results[0].Truthy() {
			d.Finish(number, "", d.describe(t, results.At(1)))
		} else if json, err := d.EncodeList(t, results[1:]); err != nil {
			d.Finish(number, "", "eval can return only what a data store could hold: "+err.Error())
		} else {
			d.Finish(number, json, "")
		}
	}
	d.Call(vm.Pcall.Value(), arguments, returned, func() { d.Finish(number, "", "the eval's thread was stopped") })
}

// describe returns the text of an error, which is never empty.
func (d *Desk) describe(t *vm.Thread, thrown vm.Value) string {
	if table := thrown.AsTable(); table != nil && table.Metatable() == nil {
		if json, err := d.Encode(t, thrown); err == nil {
			return json
		}
	}
	if text := t.ToString(thrown); text != "" {
		return text
	}
	return "an error without a message"
}
