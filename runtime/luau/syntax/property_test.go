package syntax_test

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/sandstore/sandstore/runtime/luau/syntax"
)

func TestMain(m *testing.M) {
	// Defaults, which the command line overrides.
	if err := errors.Join(flag.Set("rapid.seed", "1"), flag.Set("rapid.checks", "1000")); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}

// generator writes a random program, with random types and trivia. Each method
// returns the dump of the tree that its part must parse to.
type generator struct {
	t      *rapid.T
	source strings.Builder
	locals []string
	depth  int
}

func (g *generator) choose(n int) int { return rapid.IntRange(0, n-1).Draw(g.t, "choice") }

func (g *generator) pick(options ...string) string { return options[g.choose(len(options))] }

// emit writes tokens that stay on one line, and trivia before them.
func (g *generator) emit(text string) string {
	g.source.WriteString(g.pick(" ", "\n", "\r\n\t", " -- ]] `{\n", " --[=[ ]]\n ]=] ") + text)
	return text
}

func (g *generator) typ() string {
	simple := g.pick("T", "m.T<U, ...V>", "{ T }", "{ read x: T, [K]: V }", "typeof(a.b)", "'s'", "nil", "(<A, B...>(x: A, B...) -> (A, ...B))")
	return simple + g.pick("", "?", " | U", " & { }")
}

func (g *generator) maybe(text string) {
	if g.choose(2) == 1 {
		g.emit(text)
	}
}

func (g *generator) name() string { return g.emit(g.pick("a", "b", "c", "type", "continue")) }

func (g *generator) variable() string {
	name := g.name()
	if slices.Contains(g.locals, name) {
		return "$" + name
	}
	return name
}

func (g *generator) binding() string {
	name := g.name()
	g.maybe(": " + g.typ())
	return name
}

var precedence = [][]string{{"or"}, {"and"}, {"<", ">=", "==", "~="}, {".."}, {"+", "-"}, {"*", "/", "//", "%"}}

// operators writes an expression with no operator looser than the level's.
func (g *generator) operators(level int) string {
	if level == len(precedence) {
		return g.unary()
	}
	tree := g.operators(level + 1)
	for g.depth < 5 && g.choose(10) == 9 {
		op := g.emit(g.pick(precedence[level]...))
		if op == ".." {
			return list(op, tree, g.operators(level))
		}
		tree = list(op, tree, g.operators(level+1))
	}
	return tree
}

func (g *generator) unary() string {
	if g.choose(10) == 9 {
		return list(g.emit(g.pick("-", "not", "#")), g.unary())
	}
	tree := g.atom()
	if g.choose(10) == 9 {
		return list(g.emit("^"), tree, g.unary())
	}
	return tree
}

func (g *generator) expr() string {
	g.depth++
	defer func() { g.depth-- }()
	return g.operators(0)
}

// then writes a token and an expression.
func (g *generator) then(token string) string {
	g.emit(token)
	return g.expr()
}

func (g *generator) atom() string {
	kinds := 10
	if g.depth > 3 {
		kinds = 3
	}
	var tree string
	switch g.choose(kinds) {
	case 0:
		return g.variable()
	case 1:
		return g.emit(g.pick("nil", "true", "false", "1", "0.25"))
	case 2:
		return g.emit(strconv.Quote(rapid.StringMatching(`[ -~\n\t]{0,4}`).Draw(g.t, "string")))
	case 3:
		tree = list("field", g.variable(), g.emit(".x")[1:])
	case 4:
		return g.call()
	case 5:
		tree = list("group", g.then("("))
		g.emit(")")
	case 6:
		tree = list("group", list("group", list("group", g.then("(("))))
		g.emit(") :: " + g.typ() + ")")
	case 7:
		tree = fmt.Sprintf(`(table [(list _ %s) (general %s %s)])`, g.then("{"), g.then(", ["), g.then("] ="))
		g.emit(g.pick("}", ",}", ";}"))
	case 8:
		tree = fmt.Sprintf(`(interp ["x" "y"] [(? %s %s %s)])`, g.then("`x{if"), g.then("then"), g.then("else"))
		g.emit("}y`")
	case 9:
		g.maybe("@native")
		g.emit("function")
		return g.function("")
	}
	return tree
}

func (g *generator) call() string {
	callee := g.variable()
	g.source.WriteString(g.pick("", "<<"+g.typ()+">>") + "(")
	tree := list("call", callee, "["+g.expr()+"]")
	g.emit(")")
	return tree
}

func (g *generator) function(name string) string {
	g.maybe("<T, U...>")
	g.emit("(")
	param := g.binding()
	g.emit(")")
	g.maybe(": " + g.typ())
	return list("fn:"+name, "["+param+"]", g.body("", param))
}

// body writes a block between its opening token and "end".
func (g *generator) body(open string, locals ...string) string {
	g.emit(open)
	mark := len(g.locals)
	g.locals = append(g.locals, locals...)
	tree := g.statements()
	g.locals = g.locals[:mark]
	g.emit("end")
	return tree
}

func (g *generator) statements() string {
	g.depth++
	defer func() { g.depth-- }()
	trees := make([]string, g.choose(max(1, 5-g.depth)))
	for i := range trees {
		g.maybe("type A<T = U> = " + g.typ() + ";")
		trees[i] = g.statement()
		g.maybe(";")
	}
	return "[" + strings.Join(trees, " ") + "]"
}

func (g *generator) statement() string {
	switch g.choose(9) {
	case 0:
		g.emit("local")
		name, value := g.binding(), g.then("=")
		g.locals = append(g.locals, name)
		return list("local", "["+name+"]", "["+value+"]")
	case 1:
		return list("=", "["+g.variable()+"]", "["+g.then("=")+"]")
	case 2:
		op := g.pick("+=", "-=", "*=", "/=", "//=", "%=", "^=", "..=")
		return list(op, g.variable(), g.then(op))
	case 3:
		return g.call()
	case 4:
		return list("while", g.then("while"), g.body("do"))
	case 5:
		return fmt.Sprintf("(if [(%s %s)] [])", g.then("if"), g.body("then"))
	case 6:
		g.emit("for")
		name := g.binding()
		return list("forin", "["+name+"]", "["+g.then("in")+"]", g.body("do", name))
	case 7:
		g.emit("repeat")
		defer func(mark int) { g.locals = g.locals[:mark] }(len(g.locals))
		return list("repeat", g.statements(), g.then("until"))
	default:
		g.emit("local function")
		name := g.name()
		g.locals = append(g.locals, name)
		return list("localfn", name, g.function(name))
	}
}

func TestGeneratedPrograms(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g := &generator{t: t}
		want := g.statements()
		chunk, err := syntax.Parse(g.source.String())
		if err != nil {
			t.Fatalf("%s\n%v", &g.source, err)
		}
		if got := dumpAll(chunk.Body); got != want {
			t.Fatalf("%s\n got %s\nwant %s", &g.source, got, want)
		}
	})
}

// checkOutcome demands a whole tree, or an error at a place in the source.
func checkOutcome(t interface{ Fatalf(string, ...any) }, source string) {
	chunk, err := syntax.Parse(source)
	lines := strings.Split(source, "\n")
	if err == nil {
		if chunk.EndLine != len(lines) {
			t.Fatalf("%q ends on line %d: %s", source, chunk.EndLine, dump(chunk))
		}
		return
	}
	e, ok := errors.AsType[*syntax.Error](err)
	if !ok || e.Line < 1 || e.Line > len(lines) || e.Column < 1 || e.Column > len(lines[e.Line-1])+1 {
		t.Fatalf("%q: misplaced error %v", source, err)
	}
}

func TestDamagedPrograms(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g := &generator{t: t}
		g.statements()
		source := g.source.String() + sample
		from := g.choose(len(source))
		to := from + g.choose(len(source)-from+1)
		junk := rapid.SliceOfN(rapid.Byte(), 0, 4).Draw(t, "junk")
		checkOutcome(t, source[:from]+string(junk)+source[to:])
		checkOutcome(t, source[:from])
	})
}

func TestArbitraryBytes(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		checkOutcome(t, "x="+string(rapid.SliceOf(rapid.Byte()).Draw(t, "bytes")))
		checkOutcome(t, "x="+rapid.StringMatching("['`\\[][\\\\'`{}\\[\\]=uxz019\r\n]*").Draw(t, "string"))
	})
}

func FuzzParse(f *testing.F) {
	f.Add(sample)
	f.Add("export local a = [==[\r\n]==] .. '\\u{41}\\z \\x41' @[deprecated{use=''}] function f<T...>() end")
	f.Fuzz(func(t *testing.T, source string) { checkOutcome(t, source) })
}
