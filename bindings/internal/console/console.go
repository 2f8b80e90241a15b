// Package console is print and warn. As in Studio's output window, a table shows
// its contents, unless it has a __tostring of its own.
package console

import (
	"cmp"
	"fmt"
	"math/bits"
	"slices"
	"strings"

	"github.com/sandstore/sandstore/bindings/internal/scheduler"
	"github.com/sandstore/sandstore/bindings/protocol"
	"github.com/sandstore/sandstore/runtime/luau/vm"
)

// How much of its tables one call shows.
const (
	maxDepth   = 20
	maxEntries = 10_000
	maxBytes   = 8 << 20
)

// Globals are print and warn.
var Globals = []vm.Field{writer("print", protocol.Print), writer("warn", protocol.Warn)}

var toStringKey = vm.Name("__tostring")

func writer(name string, kind protocol.EventKind) vm.Field {
	return vm.Func(name, func(t *vm.Thread, args vm.Args) vm.Value {
		p := printer{t: t}
		for i, arg := range args {
			if i > 0 {
				p.write(" ")
			}
			p.value(arg)
		}
		scheduler.Of(t).Write(t, kind, scheduler.SiteOf(t), p.text.String())
		return vm.None
	})
}

type printer struct {
	t       *vm.Thread
	text    strings.Builder
	path    []*vm.Table // the tables that are open
	entries int
}

type entry struct{ key, value vm.Value }

func (p *printer) write(text string) {
	p.t.Reserve(len(text))
	p.text.WriteString(text)
}

func (p *printer) value(v vm.Value) {
	table := v.AsTable()
	switch {
	case table == nil || table.Metatable() != nil && !table.Metatable().Get(toStringKey).IsNil():
		p.write(p.t.ToString(v))
	case slices.Contains(p.path, table):
		p.write(`"*** cycle table reference detected ***"`)
	case len(p.path) == maxDepth:
		p.write("{...}")
	default:
		p.table(table)
	}
}

// quoted writes a string in quotes, and anything else by plain.
func (p *printer) quoted(v vm.Value, plain func(vm.Value)) {
	if text, ok := v.AsString(); ok {
		p.write(`"`)
		p.write(text)
		p.write(`"`)
		return
	}
	plain(v)
}

func (p *printer) table(table *vm.Table) {
	entries := p.sorted(table)
	if len(entries) == 0 {
		p.write("{}")
		return
	}
	indent := "\n" + strings.Repeat("    ", len(p.path))
	p.path = append(p.path, table)
	opener := "{"
	for i, e := range entries {
		p.write(opener + indent + "    ")
		opener = ","
		if p.entries++; p.entries > maxEntries || p.text.Len() > maxBytes {
			p.write(fmt.Sprintf("... (%d more)", len(entries)-i))
			break
		}
		p.write("[")
		p.quoted(e.key, func(key vm.Value) { p.write(p.t.ToString(key)) })
		p.write("] = ")
		p.quoted(e.value, p.value)
	}
	p.path = p.path[:len(p.path)-1]
	p.write(indent + "}")
}

// sorted returns the entries with number keys, then those with string keys, then the rest.
func (p *printer) sorted(table *vm.Table) []entry {
	p.t.Spend(10 * table.Slots() * bits.Len(uint(table.Slots())))
	var entries []entry
	for key, value := range table.All {
		entries = append(entries, entry{key, value})
	}
	slices.SortStableFunc(entries, func(a, b entry) int {
		if order := cmp.Compare(rank(a.key), rank(b.key)); order != 0 {
			return order
		}
		if x, ok := a.key.AsNumber(); ok {
			y, _ := b.key.AsNumber()
			return cmp.Compare(x, y)
		}
		x, _ := a.key.AsString()
		y, _ := b.key.AsString()
		return cmp.Compare(x, y)
	})
	return entries
}

func rank(key vm.Value) int {
	switch key.Kind() {
	case vm.KindNumber:
		return 0
	case vm.KindString:
		return 1
	}
	return 2
}
