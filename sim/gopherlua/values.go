package gopherlua

import (
	"maps"
	"weak"

	lua "github.com/yuin/gopher-lua"

	"github.com/sandstore/sandstore/runtime/luau/vm"
)

// copier copies values from one language to the other. A table that is shared or
// cyclic stays so, and any depth takes no stack: it is the bindings that refuse such values.
type copier[From comparable, To any] struct {
	copies   map[From]To
	unfilled []From
}

// table returns the copy of a table, which stays empty until fill.
func (c *copier[From, To]) table(from From, empty func() To) To {
	to, known := c.copies[from]
	if !known {
		if c.copies == nil {
			c.copies = map[From]To{}
		}
		to = empty()
		c.copies[from], c.unfilled = to, append(c.unfilled, from)
	}
	return to
}

func (c *copier[From, To]) fill(entries func(From, To)) {
	for i := 0; i < len(c.unfilled); i++ {
		entries(c.unfilled[i], c.copies[c.unfilled[i]])
	}
}

// toLuau copies Lua values to the server.
func (b *bridge) toLuau(t *vm.Thread, values ...lua.LValue) []vm.Value {
	var tables copier[*lua.LTable, *vm.Table]
	convert := func(value lua.LValue) vm.Value {
		switch v := value.(type) {
		case *lua.LNilType:
			return vm.Nil
		case lua.LBool:
			return vm.Bool(bool(v))
		case lua.LNumber:
			return vm.Number(float64(v))
		case lua.LString:
			return vm.String(string(v))
		case *lua.LTable:
			return tables.table(v, func() *vm.Table { return t.State().NewTable(0, 0) }).Value()
		case *lua.LFunction:
			return b.wrap(t, v)
		case *lua.LState:
			return t.NewThread(foreignThread.Value()).Value()
		case *lua.LUserData:
			if original, isProxy := v.Value.(vm.Value); isProxy {
				return original
			}
		}
		return t.Call(b.export("newproxy"))
	}
	copies := make([]vm.Value, len(values))
	for i, value := range values {
		copies[i] = convert(value)
	}
	tables.fill(func(from *lua.LTable, to *vm.Table) {
		// Unlike ForEach, Next has a fixed order.
		for key, value := from.Next(lua.LNil); key != lua.LNil; key, value = from.Next(key) {
			t.RawSet(to, convert(key), convert(value))
		}
	})
	return copies
}

var foreignThread = vm.SharedNative("", func(t *vm.Thread, _ vm.Args) vm.Value {
	panic(t.Errorf("the scheduler cannot resume a coroutine of gopher-lua; pass a function"))
})

// toLua copies the server's values to Lua.
func (b *bridge) toLua(values ...vm.Value) []lua.LValue {
	var tables copier[*vm.Table, *lua.LTable]
	convert := func(value vm.Value) lua.LValue {
		switch value.Kind() {
		case vm.KindNil:
			return lua.LNil
		case vm.KindBoolean:
			return lua.LBool(value.Truthy())
		case vm.KindNumber:
			number, _ := value.AsNumber()
			return lua.LNumber(number)
		case vm.KindString:
			text, _ := value.AsString()
			return lua.LString(text)
		case vm.KindTable:
			size := value.AsTable().Len()
			return tables.table(value.AsTable(), func() *lua.LTable { return b.state.CreateTable(size, value.AsTable().Slots()-size) })
		case vm.KindFunction:
			return b.state.NewFunction(b.forward("call", &lua.LUserData{Value: value}))
		}
		return b.proxy(value)
	}
	copies := make([]lua.LValue, len(values))
	for i, value := range values {
		copies[i] = convert(value)
	}
	tables.fill(func(from *vm.Table, to *lua.LTable) {
		for key, value := range from.All {
			to.RawSet(convert(key), convert(value))
		}
	})
	return copies
}

// proxy returns the userdata that stands for an object. It is the same one for
// as long as Lua holds it, so that it can be a table's key.
func (b *bridge) proxy(object vm.Value) *lua.LUserData {
	if known := b.proxies[object].Value(); known != nil {
		return known
	}
	if len(b.proxies) >= b.sweepAt {
		maps.DeleteFunc(b.proxies, func(_ vm.Value, p weak.Pointer[lua.LUserData]) bool { return p.Value() == nil })
		b.sweepAt = 2*len(b.proxies) + 64
	}
	proxy := &lua.LUserData{Value: object, Env: b.state.Env, Metatable: b.meta}
	b.proxies[object] = weak.Make(proxy)
	return proxy
}
