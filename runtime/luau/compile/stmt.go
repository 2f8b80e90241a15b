package compile

import (
	"github.com/sandstore/sandstore/runtime/luau/syntax"
	"github.com/sandstore/sandstore/runtime/luau/vm"
)

func (f *function) block(block syntax.Block) {
	defer f.closeScope(f.openScope())
	f.statements(block)
}

func (f *function) statements(block syntax.Block) {
	for _, s := range block {
		f.at = s.Start()
		f.statement(s)
		f.release(f.held)
	}
}

func (f *function) statement(s syntax.Stmt) {
	switch s := s.(type) {
	case *syntax.LocalStmt:
		f.localStatement(s)
	case *syntax.LocalFunction:
		f.localFunction(s)
	case *syntax.FunctionStmt:
		f.assignOne(s.Target, s.Func)
	case *syntax.Assign:
		f.assign(s)
	case *syntax.CompoundAssign:
		f.compoundAssign(s)
	case *syntax.CallStmt:
		f.call(s.Call, 0)
	case *syntax.Do:
		f.block(s.Body)
	case *syntax.If:
		f.ifStatement(s)
	case *syntax.While:
		f.whileLoop(s)
	case *syntax.Repeat:
		f.repeatLoop(s)
	case *syntax.NumericFor:
		f.numericFor(s)
	case *syntax.GenericFor:
		f.genericFor(s)
	case *syntax.Return:
		f.returnStatement(s)
	case *syntax.Break:
		f.loop.breaks = append(f.loop.breaks, f.jump()...)
	case *syntax.Continue:
		f.loop.continues = append(f.loop.continues, f.jump()...)
	}
}

func (f *function) localStatement(s *syntax.LocalStmt) {
	if f.declareConstants(s) {
		return
	}
	if len(s.Locals) == 1 && len(s.Values) == 1 {
		f.singleLocal(s.Locals[0], s.Values[0])
		return
	}
	first := f.fixedList(s.Values, len(s.Locals))
	for i, local := range s.Locals {
		f.declare(local, first+i)
	}
}

// declareConstants handles a statement all of whose locals always hold one constant each.
func (f *function) declareConstants(s *syntax.LocalStmt) bool {
	if len(s.Locals) != len(s.Values) {
		return false
	}
	for i, local := range s.Locals {
		if _, known := f.constant(s.Values[i]); !known || local.Assigned {
			return false
		}
	}
	for i, local := range s.Locals {
		value, _ := f.constant(s.Values[i])
		f.variables[local] = &variable{constant: true, value: value}
	}
	return true
}

func (f *function) singleLocal(local *syntax.Local, value syntax.Expr) {
	if function, ok := value.(*syntax.Function); ok {
		register := f.allocate(1)
		stable := f.closure(function, register, nil)
		v := f.declare(local, register)
		v.stable = v.stable || stable
		return
	}
	start := len(f.proto.Code)
	register := f.temporary(value)
	f.declare(local, register).shape = f.newShape(value, start)
}

func (f *function) localFunction(s *syntax.LocalFunction) {
	v := f.declare(s.Local, f.allocate(1))
	if v.boxed {
		register := f.allocate(1)
		f.closure(s.Func, register, nil)
		f.emitAB(vm.OpSetBox, register, v.register)
	} else if f.closure(s.Func, v.register, s.Local) {
		v.stable = true
	}
}

func (f *function) returnStatement(s *syntax.Return) {
	f.lastReturn = len(f.proto.Code)
	if len(s.Values) == 1 && !isMultiple(s.Values[0]) && !f.proto.Vararg {
		f.emit(vm.Instruction{Op: vm.OpReturnOne, A: vm.Reg(f.value(s.Values[0]))})
		return
	}
	first := f.free
	count := f.openList(s.Values)
	f.emit(vm.Instruction{Op: vm.OpReturn, A: vm.Reg(first), N: int16(count)})
}
