package syntax

// Op is a unary or binary operator.
type Op uint8

// The binary operators, then the unary ones.
const (
	Add Op = iota + 1
	Sub
	Mul
	Div
	FloorDiv
	Mod
	Pow
	Concat
	Eq
	Ne
	Lt
	Le
	Gt
	Ge
	And
	Or

	Not
	Neg
	Len
)

// operators gives each operator's spelling and how tightly it binds on either
// side. One that binds less tightly on its right associates to the right.
var operators = [...]struct {
	text        string
	left, right uint8
}{
	Or: {"or", 1, 1}, And: {"and", 2, 2},
	Eq: {"==", 3, 3}, Ne: {"~=", 3, 3}, Lt: {"<", 3, 3}, Le: {"<=", 3, 3}, Gt: {">", 3, 3}, Ge: {">=", 3, 3},
	Concat: {"..", 5, 4},
	Add:    {"+", 6, 6}, Sub: {"-", 6, 6},
	Mul: {"*", 7, 7}, Div: {"/", 7, 7}, FloorDiv: {"//", 7, 7}, Mod: {"%", 7, 7},
	Not: {"not", 0, 8}, Neg: {"-", 0, 8}, Len: {"#", 0, 8},
	Pow: {"^", 10, 9},
}

// String returns the operator as a script spells it.
func (op Op) String() string { return operators[op].text }
