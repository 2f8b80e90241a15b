package syntax_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/sandstore/sandstore/runtime/luau/syntax"
)

func parse(t *testing.T, source string) *syntax.Function {
	t.Helper()
	chunk, err := syntax.Parse(source)
	if err != nil {
		t.Fatalf("%q: %v", source, err)
	}
	return chunk
}

func parseExpr(t *testing.T, source string) syntax.Expr {
	t.Helper()
	return parse(t, "return "+source).Body[0].(*syntax.Return).Values[0]
}

func TestExpressions(t *testing.T) {
	for _, c := range [][2]string{
		{"a or b and c < d .. e + f * -g ^ h", "(or a (and b (< c (.. d (+ e (* f (- (^ g h))))))))"},
		{"a - b - c", "(- (- a b) c)"},
		{"a .. b .. c", "(.. a (.. b c))"},
		{"a ^ -b ^ c", "(^ a (- (^ b c)))"},
		{"not a == #b // c", "(== (not a) (// (# b) c))"},
		{"a.b['c']", `(index (field a b) "c")`},
		{"a:b'c'{}", `(call (method a b ["c"]) [(table [])])`},
		{"f() :: T", "(group (call f []))"},
		{"-a :: T + b", "(+ (- (group a)) b)"},
		{"f<<T, (U, V), ...W>>(1)", "(call f [1])"},
		{"a:f<<T<U>>>()", "(method a f [])"},
		{"f()<<T>>", "(group (call f []))"},
		{"{a, b = 1; [c] = 2, d == 3,}", `(table [(list _ a) (record "b" 1) (general c 2) (list _ (== d 3))])`},
		{"{f = function() end}", `(table [(record "f" (fn:f [] []))])`},
		{"if a then b elseif c then d else e + 1", "(? a b (? c d (+ e 1)))"},
		{"`a{b}c{ {`{d}`} }`", `(interp ["a" "c" ""] [b (table [(list _ (interp ["" ""] [d]))])])`},
		{"@native function(a, ...) end", "(fn: [a]... [])"},
	} {
		if got := dump(parseExpr(t, c[0])); got != c[1] {
			t.Errorf("%s\n got %s\nwant %s", c[0], got, c[1])
		}
	}
}

func TestStatements(t *testing.T) {
	for _, c := range [][2]string{
		{"#!/usr/bin/env luau\nf()", "(call f [])"},
		{"local a = a; local a = a", "(local [a] [a]) (local [a] [$a])"},
		{"do local a end a = 1", "(do [(local [a] [])]) (= [a] [1])"},
		{"local function f() f() end", "(localfn f (fn:f [] [(call $f [])]))"},
		{"function a.b:c(d) return self end", "(function (field (field a b) c) (fn:c [self d] [(return [$self])]))"},
		{"for i = i, 2 do i //= 1 end", "(for i i 2 _ [(//= $i 1)])"},
		{"for k, v in k do continue end", "(forin [k v] [k] [continue])"},
		{"repeat local a until a a = 1", "(repeat [(local [a] [])] $a) (= [a] [1])"},
		{"repeat local a continue until a", "(repeat [(local [a] []) continue] $a)"},
		{"repeat while b do continue end local a until a", "(repeat [(while b [continue]) (local [a] [])] $a)"},
		{"if a then elseif b then else c() end", "(if [(a []) (b [])] [(call c [])])"},
		{"type A<T = B> = {T} export type function f() return 1 end", ""},
		{"type(1) continue = 1 const.a += 1 export'' class{}", `(call type [1]) (= [continue] [1]) (+= (field const a) 1) (call export [""]) (call class [(table [])])`},
		{"@[native, deprecated{use = 'g'}] @checked const function f() end", "(localfn f (fn:f [] []))"},
		{"export local a = 1 a += 1 export const b = 2 export function c() return b end",
			"(local [(exports)] [(table [])]) (= [(field $(exports) a)] [1]) (+= (field $(exports) a) 1) " +
				"(local [b] [2]) (= [(field $(exports) b)] [$b]) " +
				"(localfn c (fn:c [] [(return [$b])])) (= [(field $(exports) c)] [$c]) " +
				"(return [(group (call (field table freeze) [$(exports)]))])"},
	} {
		if got := dumpAll(parse(t, c[0]).Body); got != "["+c[1]+"]" {
			t.Errorf("%s\n got %s\nwant [%s]", c[0], got, c[1])
		}
	}
}

func TestNumbers(t *testing.T) {
	for source, want := range map[string]float64{
		"1_000": 1000, ".5": 0.5, "5.": 5, "1E-2": 0.01, "1e_1": 10, "010": 10, "1e999": math.Inf(1),
		"0xFf": 255, "0_x_1e": 30, "0B1_01": 5, "0x20000000000001": 1 << 53, "0xfffffffffffffffffff": 1 << 64,
	} {
		if got := parseExpr(t, source).(*syntax.Number).Value; got != want {
			t.Errorf("%s = %v, want %v", source, got, want)
		}
	}
}

func TestStrings(t *testing.T) {
	for source, want := range map[string]string{
		`'\a\b\f\n\r\t\v\\\'\"\q'`:   "\a\b\f\n\r\t\v\\'\"q",
		`"\0\65\0659\255\x41\xff"`:   "\x00AA9\xffA\xff",
		`"\u{e9}\u{10FFFF}\u{d800}"`: "é\U0010ffff\xed\xa0\x80",
		"'a\\\nb\\\r\nc\\z \r\n\td'": "a\nb\ncd",
		"[[\r\na\r\n\\n\rb]]":        "a\n\\n\rb",
		"[==[\n\n]]]=]]==]":          "\n]]]=]",
		"`\\{\\`}\\u{41}'`":          "{`}A'",
		"'“é\xff”'":                  "“é\xff”",
	} {
		if got := parseExpr(t, source).(*syntax.String).Value; got != want {
			t.Errorf("%q = %q, want %q", source, got, want)
		}
	}
}

func TestLocalFlags(t *testing.T) {
	for source, want := range map[string]syntax.Local{
		"local a; print(a); a.b = 1; function a.c() end": {Used: true},
		"local a; local a; a = function() return a end":  {},
		"local a; type T = typeof(function() a = 1 end)": {},
		"local a; b, a = 1":                      {Used: true, Assigned: true},
		"local a; a ..= 1":                       {Used: true, Assigned: true},
		"local a; function a() end":              {Used: true, Assigned: true},
		"local a; function f() a = 1 end":        {Used: true, Assigned: true, Captured: true},
		"const a = 1; function f() return a end": {Used: true, Const: true, Captured: true},
	} {
		chunk := parse(t, source)
		want.Pos, want.Name, want.Owner = syntax.Pos{Line: 1, Column: 7}, "a", chunk
		if got := *chunk.Body[0].(*syntax.LocalStmt).Locals[0]; got != want {
			t.Errorf("%s\n got %+v\nwant %+v", source, got, want)
		}
	}
}

func TestParametersBelongToTheirFunction(t *testing.T) {
	fn := parse(t, "function t:m(a) return self, a end").Body[0].(*syntax.FunctionStmt).Func
	for i, value := range fn.Body[0].(*syntax.Return).Values {
		if local := value.(*syntax.LocalRef).Local; local != fn.Params[i] || local.Owner != fn || local.Captured {
			t.Errorf("parameter %d: %+v", i, local)
		}
	}
}

func TestLines(t *testing.T) {
	method := parseExpr(t, "a\r\n.\nb[ --[[\n]] [[\n]]\n](\n)\n:\nc(function()\nend)").(*syntax.MethodCall)
	call := method.Object.(*syntax.Call)
	field := call.Func.(*syntax.Index).Object.(*syntax.Field)
	fn := method.Args[0].(*syntax.Function)
	got := fmt.Sprint(method.Start(), field.NameLine, call.CallLine, method.NameLine, fn.Line, fn.EndLine)
	if want := "{1 8} 3 6 9 9 10"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestDepth(t *testing.T) {
	const n = 1_000_000
	r := strings.Repeat
	for _, source := range []string{
		"return 1" + r("+1", n),
		"return 1" + r(" .. 1", n),
		"return a" + r(".x", n),
		"a" + r("()", n),
		"a" + r("<<>>", n),
		"function a" + r(".x", n),
		"return " + r("(", n),
		"return " + r("{", n),
		"return " + r("not ", n),
		"return " + r("` {", n),
		"return " + r("f{", n),
		"return if a then 1 " + r("elseif a then 1 ", n),
		r("do ", n),
		r("type function f() ", n),
		"return " + r("function() @[native{", n),
		"type T = " + r("{", n),
		"type T = " + r("() -> ", n),
		"type T = " + r("T<...", n),
		// No chain is long, but each is the first operand of the next.
		"return " + r("(", 100) + "a" + r(r("+1", 100)+")", 100),
		"return " + r("(", 100) + "a" + r(r(".x", 100)+")", 100),
		"return " + r("(function() return ", 100) + "a" + r(" end)"+r("()", 100), 100),
	} {
		if _, err := syntax.Parse(source); err == nil || !strings.Contains(err.Error(), "Exceeded allowed recursion depth") {
			t.Errorf("%.40s: got %v", source, err)
		}
	}

	parse(t, "return 1"+r("+1", 998))
	parse(t, "return "+r("(", 998)+"1"+r(")", 998))
	parse(t, "return "+r("(", 30)+"a"+r(r("+1", 100)+")", 30))
	parse(t, r("a = b.c + d(e) ", 10_000))
	if stmt := parse(t, "if a then "+r("elseif a then ", 10_000)+"end").Body[0].(*syntax.If); len(stmt.Clauses) != 10_001 {
		t.Errorf("an elseif chain gave %d clauses", len(stmt.Clauses))
	}
}

const sample = `
type Profile = { coins: number, items: { [string]: number }? }

local function award(store, userId: number, amount: number): (boolean, Profile?)
	for attempt = 1, 3 do -- back off between attempts
		local ok, result = pcall(store.UpdateAsync, store, ` + "`User_{userId}`" + `, function(old: Profile?)
			local profile = old or { coins = 0, items = {} }
			profile.coins += amount * (if attempt > 1 then 2 else 1)
			return profile
		end)
		if ok and result.coins >= 0 then
			return true, result :: Profile
		end
		task.wait(2 ^ attempt)
		warn("retrying\n" .. tostring(result))
	end
	return false
end
`

func BenchmarkParse(b *testing.B) {
	source := strings.Repeat(sample, 100)
	b.SetBytes(int64(len(source)))
	b.ReportAllocs()
	for b.Loop() {
		if _, err := syntax.Parse(source); err != nil {
			b.Fatal(err)
		}
	}
}
