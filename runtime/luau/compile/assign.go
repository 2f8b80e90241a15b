package compile

import (
	"github.com/sandstore/sandstore/runtime/luau/syntax"
	"github.com/sandstore/sandstore/runtime/luau/vm"
)

// place is something that can be assigned, with its object and key evaluated. A local or a global
// has only its node.
type place struct {
	node     syntax.Expr
	get, set vm.Op
	object   operand
	key      operand  // for OpGetIndex
	constant vm.Value // the key otherwise
}

func (f *function) place(e syntax.Expr, spare int) place {
	switch e := e.(type) {
	case *syntax.Field:
		p := f.element(f.operand(e.Object, spare), &syntax.String{Pos: e.Pos, Value: e.Name})
		p.node, f.at.Line = e, e.NameLine
		return p
	case *syntax.Index:
		p := f.element(f.operand(e.Object, spare), e.Key)
		p.node = e
		return p
	}
	return place{node: e}
}

func (f *function) element(object operand, key syntax.Expr) place {
	if k, known := f.constant(key); known && k.IsShortString() {
		return place{get: vm.OpGetField, set: vm.OpSetField, object: object, constant: k}
	} else if known && itemIndex(k) > 0 {
		return place{get: vm.OpGetItem, set: vm.OpSetItem, object: object, constant: k}
	}
	return place{get: vm.OpGetIndex, set: vm.OpSetIndex, object: object, key: f.operand(key, noRegister)}
}

// itemIndex returns k if it is a whole number that an array can hold, or else 0.
func itemIndex(k vm.Value) int {
	if n, ok := k.AsNumber(); ok && n >= 1 && n <= vm.MaxTableLen && n == float64(int(n)) {
		return int(n)
	}
	return 0
}

// access emits a read or a write of an element, to or from register.
func (f *function) access(op vm.Op, p place, register int) {
	defer f.release(f.free)
	f.emit(vm.Instruction{
		Op: op, A: vm.Reg(register), B: vm.Reg(f.ready(p.object)), C: vm.Reg(f.ready(p.key)),
		D: int32(itemIndex(p.constant)), K: p.constant,
	})
}

func (f *function) read(p place, target int) {
	switch p.node.(type) {
	case *syntax.LocalRef, *syntax.GlobalRef:
		f.expr(p.node, target)
	default:
		f.access(p.get, p, target)
	}
}

func (f *function) write(p place, source int) {
	f.at = p.node.Start()
	switch e := p.node.(type) {
	case *syntax.GlobalRef:
		f.global(e.Name).assigned = true
		f.emit(vm.Instruction{Op: vm.OpSetGlobal, A: vm.Reg(source), K: f.text(e.Name)})
	case *syntax.LocalRef:
		switch v := f.own(e); {
		case v == nil:
			f.emitAB(vm.OpSetUpvalueBox, source, f.upvalue(e.Local))
		case v.boxed:
			f.emitAB(vm.OpSetBox, source, v.register)
		default:
			f.move(v.register, source)
		}
	default:
		f.access(p.set, p, source)
	}
}

func (f *function) assignOne(target, value syntax.Expr) {
	if v := f.own(target); v != nil && !v.boxed {
		f.expr(value, v.register)
		return
	}
	f.predictShape(target)
	p := f.place(target, noRegister)
	f.write(p, f.value(value))
}

func (f *function) assign(s *syntax.Assign) {
	if len(s.Targets) == 1 && len(s.Values) == 1 {
		f.assignOne(s.Targets[0], s.Values[0])
		return
	}
	places := make([]place, len(s.Targets))
	for i, target := range s.Targets {
		f.predictShape(target)
		places[i] = f.place(target, noRegister)
	}
	first := f.fixedList(s.Values, len(places))
	// Locals change last, because the other places may have them as object or key.
	for _, locals := range [...]bool{false, true} {
		for i, p := range places {
			if isLocal := f.own(p.node) != nil; isLocal == locals {
				f.write(p, first+i)
			}
		}
	}
}

func (f *function) compoundAssign(s *syntax.CompoundAssign) {
	p, v := f.place(s.Target, noRegister), f.own(s.Target)
	var result int
	switch {
	case v != nil && s.Op != syntax.Concat:
		if result = v.register; v.boxed {
			result = f.allocate(1)
		}
		f.arithmetic(s.Op, result, operand{v.register, v.boxed}, s.Value)
	case s.Op == syntax.Concat:
		result = f.allocate(1)
		f.read(p, result)
		f.concat(result, result, s.Value)
	default:
		result = f.allocate(1)
		f.read(p, result)
		f.arithmetic(s.Op, result, operand{register: result}, s.Value)
	}
	f.write(p, result)
}
