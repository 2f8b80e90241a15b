package compile

import (
	"github.com/sandstore/sandstore/runtime/luau/syntax"
	"github.com/sandstore/sandstore/runtime/luau/vm"
)

// maxFoldedString stops constants that double each other from filling memory at compile time.
const maxFoldedString = 4096

type folding struct {
	value vm.Value
	known bool
}

// constant returns the value of e if it is known now.
func (c *compiler) constant(e syntax.Expr) (vm.Value, bool) {
	switch e := e.(type) {
	case *syntax.Nil:
		return vm.Nil, true
	case *syntax.Bool:
		return vm.Bool(e.Value), true
	case *syntax.Number:
		return vm.Number(e.Value), true
	case *syntax.String:
		return c.text(e.Value), true
	case *syntax.LocalRef:
		v := c.variables[e.Local]
		return v.value, v.constant
	case *syntax.Group, *syntax.Unary, *syntax.Binary:
		// Every level of a deep expression asks about the levels below it.
		result, seen := c.folded[e]
		if !seen {
			result.value, result.known = c.fold(e)
			c.folded[e] = result
		}
		return result.value, result.known
	}
	return vm.Nil, false
}

func (c *compiler) constantNumber(e syntax.Expr) (vm.Value, bool) {
	value, known := c.constant(e)
	return value, known && value.IsNumber()
}

func (c *compiler) fold(e syntax.Expr) (vm.Value, bool) {
	switch e := e.(type) {
	case *syntax.Group:
		return c.constant(e.Inner)
	case *syntax.Unary:
		operand, known := c.constant(e.Operand)
		if e.Op == syntax.Not {
			return vm.Bool(!operand.Truthy()), known
		}
		number, isNumber := operand.AsNumber()
		return vm.Number(-number), known && isNumber && e.Op == syntax.Neg
	case *syntax.Binary:
		return c.foldBinary(e)
	}
	return vm.Nil, false
}

func (c *compiler) foldBinary(e *syntax.Binary) (vm.Value, bool) {
	left, known := c.constant(e.Left)
	if !known {
		return vm.Nil, false
	}
	if e.Op == syntax.And || e.Op == syntax.Or {
		if left.Truthy() == (e.Op == syntax.Or) {
			return left, true
		}
		return c.constant(e.Right)
	}
	right, known := c.constant(e.Right)
	switch {
	case !known:
	case e.Op == syntax.Eq || e.Op == syntax.Ne:
		return vm.Bool(vm.RawEqual(left, right) == (e.Op == syntax.Eq)), true
	case isArithmetic(e.Op) && left.IsNumber() && right.IsNumber():
		a, _ := left.AsNumber()
		b, _ := right.AsNumber()
		return vm.Number(vm.Arithmetic(arithmeticOp(vm.OpAdd, e.Op), a, b)), true
	case e.Op == syntax.Concat && left.IsString() && right.IsString():
		if a, b := left.String(), right.String(); len(a)+len(b) <= maxFoldedString {
			return c.text(a + b), true
		}
	}
	return vm.Nil, false
}

func isArithmetic(op syntax.Op) bool { return op >= syntax.Add && op <= syntax.Pow }

// arithmeticOp picks op from a family of instructions, given the family's addition.
func arithmeticOp(add vm.Op, op syntax.Op) vm.Op { return add + vm.Op(op-syntax.Add) }
