package lib

import (
	"github.com/clipperhouse/uax29/v2/graphemes"
	"golang.org/x/text/unicode/norm"

	"github.com/sandstore/sandstore/runtime/luau/vm"
)

// These are Roblox's additions to the utf8 library.

// unicodeFuel is the price of looking up one byte's Unicode properties.
const unicodeFuel = 16

func utf8Graphemes(t *vm.Thread, args vm.Args) vm.Value {
	s := t.CheckString(args, 0)
	from, to := checkByteRange(t, args, s, -1)
	t.Reserve(2 * objectBytes)
	clusters := graphemes.FromString(s[min(from, to):to])
	return t.State().NewNative("", func(t *vm.Thread, _ vm.Args) vm.Value {
		if !clusters.Next() {
			return vm.None
		}
		t.Spend(unicodeFuel * len(clusters.Value()))
		return t.Return(vm.Int(from+clusters.Start()+1), vm.Int(from+clusters.End()))
	}).Value()
}

func normalizer(form norm.Form) vm.Native {
	return func(t *vm.Thread, args vm.Args) vm.Value {
		const greatestGrowth = 3
		s := t.CheckString(args, 0)
		t.Spend(unicodeFuel * len(s))
		t.Reserve(greatestGrowth * len(s))
		return finish(t, form.AppendString(nil, s))
	}
}
