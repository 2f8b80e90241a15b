package compile

import (
	"github.com/sandstore/sandstore/runtime/luau/syntax"
	"github.com/sandstore/sandstore/runtime/luau/vm"
)

// noRegister stands for the lack of a spare register.
const noRegister = -1

// expr puts the one value of e in target. A target that is a local changes only at the very end, since
// e may read it.
func (f *function) expr(e syntax.Expr, target int) {
	f.at = e.Start()
	if value, known := f.constant(e); known {
		f.load(target, value)
		return
	}
	defer f.release(f.free)
	if target < f.held && writesEarly(e) {
		temporary := f.allocate(1)
		f.expr(e, temporary)
		f.move(target, temporary)
		return
	}

	switch e := e.(type) {
	case *syntax.Group:
		f.expr(e.Inner, target)
	case *syntax.LocalRef:
		f.readLocal(e, target)
	case *syntax.GlobalRef:
		f.readGlobal(e.Name, "", target)
	case *syntax.Field, *syntax.Index:
		f.readElement(e, target)
	case *syntax.Vararg:
		f.emit(vm.Instruction{Op: vm.OpVararg, A: vm.Reg(target), W: 1})
	case *syntax.Call, *syntax.MethodCall:
		if target == f.free-1 && target >= f.held {
			f.release(target)
		}
		f.move(target, f.call(e, 1))
	case *syntax.Function:
		f.closure(e, target, nil)
	case *syntax.Table:
		f.table(e, target)
	case *syntax.Interpolation:
		f.interpolation(e, target)
	case *syntax.IfExpr:
		otherwise := f.jumpIf(e.Cond, false)
		f.expr(e.Then, target)
		end := f.jump()
		f.land(otherwise)
		f.expr(e.Else, target)
		f.land(end)
	case *syntax.Unary:
		f.emitAB(unaryOps[e.Op], target, f.ready(f.operand(e.Operand, target)))
	case *syntax.Binary:
		f.binary(e, target)
	}
}

var unaryOps = [...]vm.Op{syntax.Not: vm.OpNot, syntax.Neg: vm.OpNegate, syntax.Len: vm.OpLength}

// writesEarly reports whether e uses its target before it has its value, or before it may fail.
func writesEarly(e syntax.Expr) bool {
	switch e := e.(type) {
	case *syntax.Table:
		return true
	case *syntax.Binary:
		return e.Op == syntax.And || e.Op == syntax.Or
	case *syntax.Field:
		_, isImport := e.Object.(*syntax.GlobalRef)
		return isImport
	}
	return false
}

// temporary puts e in a new register.
func (f *function) temporary(e syntax.Expr) int {
	register := f.allocate(1)
	f.expr(e, register)
	return register
}

// operand is where an instruction finds a value. A local is read only when the instruction runs,
// boxed or not, so that a change made by a later operand shows as it does in the reference.
type operand struct {
	register int
	boxed    bool
}

// operand evaluates e, unless it is a local. It uses spare if that is a temporary.
func (f *function) operand(e syntax.Expr, spare int) operand {
	if v := f.own(e); v != nil {
		return operand{v.register, v.boxed}
	}
	if spare < f.held {
		spare = f.allocate(1)
	}
	f.expr(e, spare)
	return operand{register: spare}
}

// ready returns a register that holds the operand's value.
func (f *function) ready(o operand) int {
	if !o.boxed {
		return o.register
	}
	register := f.allocate(1)
	f.emitAB(vm.OpGetBox, register, o.register)
	return register
}

// value returns a register that holds e.
func (f *function) value(e syntax.Expr) int { return f.ready(f.operand(e, noRegister)) }

func (f *function) readLocal(e *syntax.LocalRef, target int) {
	switch v := f.own(e); {
	case v == nil && needsBox(e.Local):
		f.emitAB(vm.OpGetUpvalueBox, target, f.upvalue(e.Local))
	case v == nil:
		f.emitAB(vm.OpGetUpvalue, target, f.upvalue(e.Local))
	case v.boxed:
		f.emitAB(vm.OpGetBox, target, v.register)
	default:
		f.move(target, v.register)
	}
}

func (f *function) readElement(e syntax.Expr, target int) {
	if field, ok := e.(*syntax.Field); ok {
		name := f.text(field.Name)
		if library, ok := field.Object.(*syntax.GlobalRef); ok && name.IsShortString() {
			f.readGlobal(library.Name, field.Name, target)
			f.at.Line = field.NameLine
			f.emit(vm.Instruction{Op: vm.OpGetField, A: vm.Reg(target), B: vm.Reg(target), K: name})
			return
		}
	}
	f.read(f.place(e, target), target)
}

func (f *function) binary(e *syntax.Binary, target int) {
	switch {
	case isArithmetic(e.Op):
		if k, known := f.constantNumber(e.Left); known && e.Op <= syntax.Div {
			right := f.ready(f.operand(e.Right, target))
			f.emit(vm.Instruction{Op: arithmeticOp(vm.OpKAdd, e.Op), A: vm.Reg(target), B: vm.Reg(right), K: k})
			return
		}
		f.arithmetic(e.Op, target, f.operand(e.Left, target), e.Right)
	case e.Op == syntax.Concat:
		f.concat(target, f.temporary(e.Left), e.Right)
	case e.Op == syntax.And || e.Op == syntax.Or:
		f.logical(e, target)
	default:
		holds := f.compare(e, true)
		f.emit(vm.Instruction{Op: vm.OpLoadSkip, A: vm.Reg(target), K: vm.False})
		f.land(holds)
		f.load(target, vm.True)
	}
}

func (f *function) arithmetic(op syntax.Op, target int, left operand, right syntax.Expr) {
	in := vm.Instruction{A: vm.Reg(target)}
	if k, known := f.constantNumber(right); known {
		in.Op, in.K = arithmeticOp(vm.OpAddK, op), k
	} else {
		in.Op, in.C = arithmeticOp(vm.OpAdd, op), vm.Reg(f.value(right))
	}
	in.B = vm.Reg(f.ready(left))
	f.emit(in)
}

// concat joins the value in the top register, first, and the chain of operands in rest.
func (f *function) concat(target, first int, rest syntax.Expr) {
	for {
		chain, ok := rest.(*syntax.Binary)
		if !ok || chain.Op != syntax.Concat {
			break
		}
		f.temporary(chain.Left)
		rest = chain.Right
	}
	f.temporary(rest)
	f.emit(vm.Instruction{Op: vm.OpConcat, A: vm.Reg(target), B: vm.Reg(first), N: int16(f.free - first)})
}

func (f *function) interpolation(e *syntax.Interpolation, target int) {
	first := f.free
	for i, text := range e.Strings {
		if text != "" {
			f.load(f.allocate(1), f.text(text))
		}
		if i < len(e.Values) {
			f.temporary(e.Values[i])
		}
	}
	f.emit(vm.Instruction{Op: vm.OpInterpolate, A: vm.Reg(target), B: vm.Reg(first), N: int16(f.free - first)})
}

func (f *function) logical(e *syntax.Binary, target int) {
	// In "test and a or b" the test is never the result, so it needs no value.
	var failed jumps
	left := e.Left
	if inner, ok := left.(*syntax.Binary); ok && inner.Op == syntax.And && e.Op == syntax.Or {
		failed, left = f.jumpIf(inner.Left, false), inner.Right
	}
	f.expr(left, target)
	end := f.conditionalJump(vm.Instruction{Op: vm.OpJumpTruthy, A: vm.Reg(target)}, e.Op == syntax.Or)
	f.land(failed)
	f.expr(e.Right, target)
	f.land(end)
}
