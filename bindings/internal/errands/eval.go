package errands

import (
	"cmp"
	"errors"

	"github.com/sandstore/sandstore/bindings/internal/codec"
	"github.com/sandstore/sandstore/bindings/internal/scheduler"
	"github.com/sandstore/sandstore/bindings/protocol"
	"github.com/sandstore/sandstore/runtime/luau/compile"
	"github.com/sandstore/sandstore/runtime/luau/vm"
)

// Eval runs the source in a notice with the globals env, and tells the world its
// results or its error. In an Eval, a source that is only an expression gives its value.
// A bare call may be meant for its effect alone, so what it returns is never an error.
func (d *Desk) Eval(notice *protocol.Errand, env *vm.Table) {
	number, isScript := notice.Number, notice.Kind == protocol.Execute
	proto, err := compile.Source(protocol.EvalFile, notice.Name)
	isCall := false
	if !isScript {
		if expression, notExpression := compile.Source(protocol.EvalFile, "return "+notice.Name); notExpression == nil {
			proto, err, isCall = expression, nil, err == nil
		}
	}
	if err != nil {
		d.Finish(number, "", err.Error())
		return
	}
	mode := codec.Strict
	if isScript || isCall {
		mode = codec.Lenient
	}
	chunk := d.Tasks.State.Load(proto, env).Value()
	d.Do(func(t *vm.Thread) {
		arguments, ok := d.decodeList(t, notice.Data)
		if !ok {
			d.Finish(number, "", "the arguments of an eval must be a JSON array")
			return
		}
		d.Call(chunk, arguments, func(t *vm.Thread, results vm.Args, failure *scheduler.Failure) {
			if failure != nil {
				d.Finish(number, "", cmp.Or(failure.Text, "an error without a message"))
			} else if json, err := d.encodeList(t, results, mode); isScript && errors.Is(err, codec.ErrTooLarge) {
				d.Finish(number, "", protocol.ResultsTooLarge)
			} else if err != nil && isCall {
				d.Finish(number, "[]", "")
			} else if err != nil {
				d.Finish(number, "", "eval can return only what a data store could hold: "+err.Error())
			} else {
				d.Finish(number, json, "")
			}
		})
	})
}
