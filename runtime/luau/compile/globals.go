package compile

import "github.com/sandstore/sandstore/runtime/luau/vm"

// global is one global name in a chunk. Reads are compiled as imports, which are looked up only once.
type global struct {
	assigned bool
	slots    map[string]int32 // cache slots: for the global itself under "", and for its fields
	reads    []site
}

// site is an instruction that is still to be patched.
type site struct {
	proto *vm.Proto
	index int
}

func (s site) instruction() *vm.Instruction { return &s.proto.Code[s.index] }

func (c *compiler) global(name string) *global {
	g := c.globals[name]
	if g == nil {
		g = &global{slots: map[string]int32{}}
		c.globals[name] = g
	}
	return g
}

// readGlobal loads a global. With a field, the caller emits the OpGetField next.
func (f *function) readGlobal(name, field string, target int) {
	g, op := f.global(name), vm.OpImport
	if field != "" {
		op = vm.OpImportField
	}
	slot, known := g.slots[field]
	if !known {
		slot = f.newCacheSlot()
		g.slots[field] = slot
	}
	index := f.emit(vm.Instruction{Op: op, A: vm.Reg(target), D: slot, K: f.text(name)})
	g.reads = append(g.reads, site{f.proto, index})
}

// settleGlobals turns the imports of assigned globals into plain reads. In a chunk that may call
// setfenv it also stops the reuse of closures, each of which may get its own environment.
func (c *compiler) settleGlobals() {
	if c.globals["setfenv"] != nil {
		for _, closure := range c.reused {
			closure.instruction().Sense = false
		}
	}
	for _, g := range c.globals {
		if g.assigned {
			for _, read := range g.reads {
				read.instruction().Op = vm.OpGetGlobal
			}
		}
	}
}
