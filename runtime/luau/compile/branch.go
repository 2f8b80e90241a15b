package compile

import (
	"github.com/sandstore/sandstore/runtime/luau/syntax"
	"github.com/sandstore/sandstore/runtime/luau/vm"
)

// jumps lists the instructions that go to one place, which is not known yet.
type jumps []int

func (f *function) jump() jumps { return jumps{f.emit(vm.Instruction{Op: vm.OpJump})} }

func (f *function) conditionalJump(in vm.Instruction, sense bool) jumps {
	in.Sense = sense
	return jumps{f.emit(in)}
}

// land makes the jumps go to the next instruction.
func (f *function) land(list jumps) {
	for _, from := range list {
		f.proto.Code[from].D = int32(len(f.proto.Code) - from - 1)
	}
}

// jumpIf jumps when the truth of e equals sense, and otherwise goes on.
func (f *function) jumpIf(e syntax.Expr, sense bool) jumps {
	if value, known := f.constant(e); known {
		if value.Truthy() == sense {
			return f.jump()
		}
		return nil
	}
	defer f.release(f.free)
	switch e := e.(type) {
	case *syntax.Group:
		return f.jumpIf(e.Inner, sense)
	case *syntax.Unary:
		if e.Op == syntax.Not {
			return f.jumpIf(e.Operand, !sense)
		}
	case *syntax.Binary:
		switch {
		case e.Op >= syntax.Eq && e.Op <= syntax.Ge:
			return f.compare(e, sense)
		case e.Op == syntax.And && !sense, e.Op == syntax.Or && sense:
			return append(f.jumpIf(e.Left, sense), f.jumpIf(e.Right, sense)...)
		case e.Op == syntax.And, e.Op == syntax.Or:
			decided := f.jumpIf(e.Left, !sense)
			taken := f.jumpIf(e.Right, sense)
			f.land(decided)
			return taken
		}
	}
	return f.conditionalJump(vm.Instruction{Op: vm.OpJumpTruthy, A: vm.Reg(f.value(e))}, sense)
}

var (
	// mirrored gives the operator for the same comparison with its operands swapped.
	mirrored = [...]syntax.Op{
		syntax.Eq: syntax.Eq, syntax.Lt: syntax.Gt, syntax.Le: syntax.Ge, syntax.Gt: syntax.Lt, syntax.Ge: syntax.Le,
	}
	registerComparisons = [...]vm.Op{syntax.Eq: vm.OpJumpEqual, syntax.Lt: vm.OpJumpLess, syntax.Le: vm.OpJumpLessEqual}
	numberComparisons   = [...]vm.Op{
		syntax.Eq: vm.OpJumpIsNumber, syntax.Lt: vm.OpJumpLessK, syntax.Le: vm.OpJumpLessEqualK,
		syntax.Gt: vm.OpJumpGreaterK, syntax.Ge: vm.OpJumpGreaterEqualK,
	}
)

// compare is jumpIf for a comparison.
func (f *function) compare(e *syntax.Binary, sense bool) jumps {
	op, left, right := e.Op, e.Left, e.Right
	if op == syntax.Ne {
		op, sense = syntax.Eq, !sense
	}
	if _, known := f.constant(left); known {
		op, left, right = mirrored[op], right, left
	}
	if k, known := f.constant(right); known && (k.IsNumber() || op == syntax.Eq) {
		in := vm.Instruction{Op: vm.OpJumpIs, A: vm.Reg(f.value(left)), K: k}
		if k.IsNumber() {
			in.Op = numberComparisons[op]
		} else if k.IsString() {
			in.Op = vm.OpJumpIsString
		}
		return f.conditionalJump(in, sense)
	}
	first := f.operand(left, noRegister)
	b, a := f.value(right), f.ready(first)
	if op == syntax.Gt || op == syntax.Ge {
		op, a, b = mirrored[op], b, a
	}
	return f.conditionalJump(vm.Instruction{Op: registerComparisons[op], A: vm.Reg(a), B: vm.Reg(b)}, sense)
}

func (f *function) ifStatement(s *syntax.If) {
	var end jumps
	for i, clause := range s.Clauses {
		otherwise := f.jumpIf(clause.Cond, false)
		f.block(clause.Body)
		if (i < len(s.Clauses)-1 || len(s.Else) > 0) && !leaves(clause.Body) {
			end = append(end, f.jump()...)
		}
		f.land(otherwise)
	}
	f.block(s.Else)
	f.land(end)
}

// leaves reports whether control plainly cannot reach the end of a block.
func leaves(block syntax.Block) bool {
	if len(block) > 0 {
		switch block[len(block)-1].(type) {
		case *syntax.Return, *syntax.Break, *syntax.Continue:
			return true
		}
	}
	return false
}
