package compile_test

import (
	"flag"
	"fmt"
	"io"
	"os"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/sandstore/sandstore/runtime/luau/compile"
	"github.com/sandstore/sandstore/runtime/luau/internal/plain"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1")
	os.Exit(m.Run())
}

func expression(t *rapid.T, depth int) string {
	if depth == 0 {
		return rapid.SampledFrom([]string{"a", "b", "c", "a", "b", "c", "d", "e", "f", "2"}).Draw(t, "leaf")
	}
	form := rapid.SampledFrom([]string{
		"_ + _", "_ - _", "_ * _", "_ / _", "_ // _", "_ % _", "_ .. _", "-_", "not _", "_ and _", "_ or _",
		"_ and _ or _", "_ == _", "_ ~= _", "_ < _", "_ <= _", "_ > _", "_ >= _", "if _ then _ else _",
		"({ _, k = _ })[_]", "#{ _, _ }", "select(2, _, _)",
	}).Draw(t, "form")
	for range strings.Count(form, "_") {
		form = strings.Replace(form, "_", expression(t, rapid.IntRange(0, depth-1).Draw(t, "depth")), 1)
	}
	return "(" + form + ")"
}

// An expression has one value, or one error, wherever its variables live and wherever it goes.
func TestEveryPlacementAgrees(t *testing.T) {
	const names, values = "a, b, c, d, e, f", `1, -2.5, 0, nil, true, "7"`
	placements := []string{
		"local NAMES = VALUES return EXPR",
		"local NAMES = ... return EXPR",
		"local NAMES = ... a = EXPR return a",
		"local NAMES = ... return (function() return EXPR end)()",
		"local NAMES; (function(...) NAMES = ... end)(...) a = EXPR return a",
		"NAMES = ... return EXPR",
	}
	rapid.Check(t, func(t *rapid.T) {
		fill := strings.NewReplacer("NAMES", names, "VALUES", values, "EXPR", expression(t, 4))
		var first string
		for i, placement := range placements {
			source := fmt.Sprintf("return pcall(function(...) %s end, %s)", fill.Replace(placement), values)
			results, err := plain.New(io.Discard).Run("test", source)
			if err != nil {
				t.Fatal(err)
			}
			if got := fmt.Sprint(results); i == 0 {
				first = got
			} else if got != first {
				t.Fatalf("%s\ngives %s, but with constants %s", source, got, first)
			}
		}
	})
}

func TestLimitsNameTheirCause(t *testing.T) {
	var upvalues strings.Builder
	for i := range 201 {
		if i == 150 {
			upvalues.WriteString("return function(...)\n")
		}
		fmt.Fprintf(&upvalues, "local v%d = ... ", i)
	}
	upvalues.WriteString("return function()")
	for i := range 201 {
		fmt.Fprintf(&upvalues, " print(v%d)", i)
	}
	for source, want := range map[string]string{
		upvalues.String() + " end end":               "big:2: Out of upvalue registers when trying to allocate v200: exceeded limit 200",
		"print(" + strings.Repeat("1,", 2000) + "1)": "big:1: Out of registers when trying to allocate 1 registers: exceeded limit 1000",
	} {
		if _, err := compile.Source("big", source); err == nil || err.Error() != want {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestLongExpressionsNeedFewRegisters(t *testing.T) {
	source := "local x = ... return x" + strings.Repeat(" + x * 2", 900) + ", {" + strings.Repeat("x,", 70000) + "}"
	main, err := compile.Source("long", source)
	if err != nil {
		t.Fatal(err)
	}
	if main.FrameSize > 20 {
		t.Errorf("the chunk has %d registers", main.FrameSize)
	}
}
