package syntax

// Pos is a place in the source. Lines and columns count from 1, columns in bytes.
type Pos struct {
	Line, Column int
}

// Start returns p. Every node embeds the Pos of its first token.
func (p Pos) Start() Pos { return p }

// Expr is an expression node.
type Expr interface {
	Start() Pos
	expr()
}

// Stmt is a statement node.
type Stmt interface {
	Start() Pos
	stmt()
}

// Block is a list of statements with a scope of its own.
type Block []Stmt

// Local is one declared variable. Every use of it points to the same Local.
type Local struct {
	Pos
	Name     string
	Owner    *Function // the function that declares it
	Used     bool      // something refers to it
	Captured bool      // an inner function uses it
	Assigned bool      // something assigns to it after its declaration
	Const    bool      // declared with const
}

// Expressions.
type (
	// Nil is the literal nil.
	Nil struct{ Pos }

	// Bool is true or false.
	Bool struct {
		Pos
		Value bool
	}

	// Number is a numeric literal.
	Number struct {
		Pos
		Value float64
	}

	// String is a string literal, with its escapes decoded.
	String struct {
		Pos
		Value string
	}

	// Interpolation is `a{x}b`. Strings surround Values, so there is one more
	// of them. A backtick string without values is a String.
	Interpolation struct {
		Pos
		Strings []string
		Values  []Expr
	}

	// Vararg is the expression "...".
	Vararg struct{ Pos }

	// LocalRef is a use of a local, of this function or of one around it.
	LocalRef struct {
		Pos
		Local *Local
	}

	// GlobalRef is a use of a name that no local has.
	GlobalRef struct {
		Pos
		Name string
	}

	// Field is Object.Name.
	Field struct {
		Pos
		Object   Expr
		Name     string
		NameLine int // where a failed access is reported
	}

	// Index is Object[Key].
	Index struct {
		Pos
		Object, Key Expr
	}

	// Call is Func(Args).
	Call struct {
		Pos
		Func     Expr
		Args     []Expr
		CallLine int // the line on which Func ends, where a failed call is reported
	}

	// MethodCall is Object:Name(Args).
	MethodCall struct {
		Pos
		Object   Expr
		Name     string
		Args     []Expr
		NameLine int // where a failed look-up or call is reported
	}

	// Function is a function body, or the chunk. Its Line is the one on which
	// the definition starts, attributes included.
	Function struct {
		Pos
		Name    string   // for debugging; empty if anonymous
		Params  []*Local // a method's first is self
		Vararg  bool
		Body    Block
		EndLine int
	}

	// Table is a table constructor.
	Table struct {
		Pos
		Items []TableItem
	}

	// Unary is Op Operand.
	Unary struct {
		Pos
		Op      Op
		Operand Expr
	}

	// Binary is Left Op Right, "and" and "or" included.
	Binary struct {
		Pos
		Op          Op
		Left, Right Expr
	}

	// IfExpr is "if Cond then Then else Else". An elseif is an IfExpr in Else.
	IfExpr struct {
		Pos
		Cond, Then, Else Expr
	}

	// Group is (Inner) or a cast of Inner. It has exactly one value.
	Group struct {
		Pos
		Inner Expr
	}
)

// ItemKind tells the three forms of a table item apart.
type ItemKind uint8

// The forms of a table item.
const (
	ListItem    ItemKind = iota // value; Key is nil
	RecordItem                  // name = value; Key is a *String
	GeneralItem                 // [key] = value
)

// TableItem is one item of a table constructor.
type TableItem struct {
	Kind       ItemKind
	Key, Value Expr
}

// Statements.
type (
	// LocalStmt is "local Locals = Values", or the same with const.
	LocalStmt struct {
		Pos
		Locals []*Local
		Values []Expr
	}

	// LocalFunction is "local function", whose Local is in scope in Func.
	LocalFunction struct {
		Pos
		Local *Local
		Func  *Function
	}

	// FunctionStmt is "function Target() end". Target is a *LocalRef, *GlobalRef
	// or *Field.
	FunctionStmt struct {
		Pos
		Target Expr
		Func   *Function
	}

	// Assign is "Targets = Values". A target is a *LocalRef, *GlobalRef, *Field
	// or *Index.
	Assign struct {
		Pos
		Targets, Values []Expr
	}

	// CompoundAssign is "Target Op= Value".
	CompoundAssign struct {
		Pos
		Op            Op
		Target, Value Expr
	}

	// CallStmt is a *Call or *MethodCall whose results are dropped.
	CallStmt struct {
		Pos
		Call Expr
	}

	// Do is "do Body end".
	Do struct {
		Pos
		Body Block
	}

	// If is an if statement. Its elseif branches are further Clauses.
	If struct {
		Pos
		Clauses []IfClause
		Else    Block
	}

	// While is "while Cond do Body end".
	While struct {
		Pos
		Cond Expr
		Body Block
	}

	// Repeat is "repeat Body until Cond". Cond sees the locals of Body, and uses
	// none that a continue jumps over.
	Repeat struct {
		Pos
		Body Block
		Cond Expr
	}

	// NumericFor is "for Var = From, To, Step do Body end". Step may be nil.
	NumericFor struct {
		Pos
		Var            *Local
		From, To, Step Expr
		Body           Block
	}

	// GenericFor is "for Vars in Values do Body end".
	GenericFor struct {
		Pos
		Vars   []*Local
		Values []Expr
		Body   Block
	}

	// Return is "return Values".
	Return struct {
		Pos
		Values []Expr
	}

	// Break leaves the innermost loop. The parser has checked that there is one.
	Break struct{ Pos }

	// Continue starts the next turn of the innermost loop.
	Continue struct{ Pos }
)

// IfClause is the "if" or an "elseif" of an If.
type IfClause struct {
	Cond Expr
	Body Block
}

func (*Nil) expr()           {}
func (*Bool) expr()          {}
func (*Number) expr()        {}
func (*String) expr()        {}
func (*Interpolation) expr() {}
func (*Vararg) expr()        {}
func (*LocalRef) expr()      {}
func (*GlobalRef) expr()     {}
func (*Field) expr()         {}
func (*Index) expr()         {}
func (*Call) expr()          {}
func (*MethodCall) expr()    {}
func (*Function) expr()      {}
func (*Table) expr()         {}
func (*Unary) expr()         {}
func (*Binary) expr()        {}
func (*IfExpr) expr()        {}
func (*Group) expr()         {}

func (*LocalStmt) stmt()      {}
func (*LocalFunction) stmt()  {}
func (*FunctionStmt) stmt()   {}
func (*Assign) stmt()         {}
func (*CompoundAssign) stmt() {}
func (*CallStmt) stmt()       {}
func (*Do) stmt()             {}
func (*If) stmt()             {}
func (*While) stmt()          {}
func (*Repeat) stmt()         {}
func (*NumericFor) stmt()     {}
func (*GenericFor) stmt()     {}
func (*Return) stmt()         {}
func (*Break) stmt()          {}
func (*Continue) stmt()       {}
