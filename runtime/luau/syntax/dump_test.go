package syntax_test

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/sandstore/sandstore/runtime/luau/syntax"
)

func list(parts ...string) string { return "(" + strings.Join(parts, " ") + ")" }

func dumpAll[T any](nodes []T) string {
	parts := make([]string, len(nodes))
	for i, node := range nodes {
		parts[i] = dump(node)
	}
	return "[" + strings.Join(parts, " ") + "]"
}

// dump writes a tree as an S-expression. A use of a local is written $name.
func dump(node any) string {
	switch n := node.(type) {
	case nil:
		return "_"
	case *syntax.Local:
		return n.Name
	case *syntax.Nil:
		return "nil"
	case *syntax.Bool:
		return fmt.Sprint(n.Value)
	case *syntax.Number:
		return fmt.Sprint(n.Value)
	case *syntax.String:
		return strconv.Quote(n.Value)
	case *syntax.Interpolation:
		return list("interp", fmt.Sprintf("%q", n.Strings), dumpAll(n.Values))
	case *syntax.Vararg:
		return "..."
	case *syntax.LocalRef:
		return "$" + n.Local.Name
	case *syntax.GlobalRef:
		return n.Name
	case *syntax.Field:
		return list("field", dump(n.Object), n.Name)
	case *syntax.Index:
		return list("index", dump(n.Object), dump(n.Key))
	case *syntax.Call:
		return list("call", dump(n.Func), dumpAll(n.Args))
	case *syntax.MethodCall:
		return list("method", dump(n.Object), n.Name, dumpAll(n.Args))
	case *syntax.Function:
		params := dumpAll(n.Params)
		if n.Vararg {
			params += "..."
		}
		return list("fn:"+n.Name, params, dumpAll(n.Body))
	case *syntax.Table:
		return list("table", dumpAll(n.Items))
	case syntax.TableItem:
		return list([]string{"list", "record", "general"}[n.Kind], dump(n.Key), dump(n.Value))
	case *syntax.Unary:
		return list(n.Op.String(), dump(n.Operand))
	case *syntax.Binary:
		return list(n.Op.String(), dump(n.Left), dump(n.Right))
	case *syntax.IfExpr:
		return list("?", dump(n.Cond), dump(n.Then), dump(n.Else))
	case *syntax.Group:
		return list("group", dump(n.Inner))
	case *syntax.LocalStmt:
		return list("local", dumpAll(n.Locals), dumpAll(n.Values))
	case *syntax.LocalFunction:
		return list("localfn", dump(n.Local), dump(n.Func))
	case *syntax.FunctionStmt:
		return list("function", dump(n.Target), dump(n.Func))
	case *syntax.Assign:
		return list("=", dumpAll(n.Targets), dumpAll(n.Values))
	case *syntax.CompoundAssign:
		return list(n.Op.String()+"=", dump(n.Target), dump(n.Value))
	case *syntax.CallStmt:
		return dump(n.Call)
	case *syntax.Do:
		return list("do", dumpAll(n.Body))
	case *syntax.If:
		return list("if", dumpAll(n.Clauses), dumpAll(n.Else))
	case syntax.IfClause:
		return list(dump(n.Cond), dumpAll(n.Body))
	case *syntax.While:
		return list("while", dump(n.Cond), dumpAll(n.Body))
	case *syntax.Repeat:
		return list("repeat", dumpAll(n.Body), dump(n.Cond))
	case *syntax.NumericFor:
		return list("for", dump(n.Var), dump(n.From), dump(n.To), dump(n.Step), dumpAll(n.Body))
	case *syntax.GenericFor:
		return list("forin", dumpAll(n.Vars), dumpAll(n.Values), dumpAll(n.Body))
	case *syntax.Return:
		return list("return", dumpAll(n.Values))
	case *syntax.Break:
		return "break"
	case *syntax.Continue:
		return "continue"
	}
	panic(fmt.Sprintf("unknown node %T", node))
}
