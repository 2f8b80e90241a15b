//go:build unix

package main

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
)

func (b *bench) reference() string { return b.outside("LUAU", "the reference interpreter") }

func (b *bench) language() {
	luau := b.reference()
	for _, path := range workloads("lang_*") {
		native := b.run(path)
		if luau == "" {
			row(stem(path), "run", native.String(), "", "")
		} else {
			compare(stem(path), "run", native, b.time(luau, path), "Luau")
		}
		compare(stem(path), "run --sandbox", b.run("--sandbox", path), native, "run")
	}
}

var (
	harness     = regexp.MustCompile(`(?m)^local bench = script and.*$`)
	unsupported = regexp.MustCompile(`require\(?\s*["']\./|(?m)^class `)
)

// plainCalls replaces the harness of the reference's programs, on both interpreters. Some look for bit32
// in _G, where Roblox does not have it, and one needs a clock that moves while it computes.
const plainCalls = "local bench = { runCode = function(f) f() f() f() end } local function print() end " +
	"local _G = { bit32 = bit32, ticks = 0 } local os = table.clone(os) function os.clock() _G.ticks += 1 return _G.ticks end"

// programs times the reference's own benchmarks, bar those of several files or with experimental features.
func (b *bench) programs() {
	luau, folder := b.reference(), b.outside("LUAU_BENCH", "the programs in the reference's bench/tests")
	if luau == "" || folder == "" {
		return
	}
	type result struct {
		name  string
		ratio float64
	}
	var results []result
	var ratios []float64
	for _, path := range append(must(filepath.Glob(folder+"/*.lua*")), must(filepath.Glob(folder+"/*/*.lua*"))...) {
		source := must(os.ReadFile(path))
		if !harness.Match(source) || unsupported.Match(source) || filepath.Base(filepath.Dir(path)) == "integers" {
			continue
		}
		program := b.write("program.luau", harness.ReplaceAllLiteralString(string(source), plainCalls))
		ratio := b.run("--fuel", "1000000000000", program).seconds / b.time(luau, program).seconds
		results, ratios = append(results, result{stem(path), ratio}), append(ratios, ratio)
	}
	row(fmt.Sprintf("%d programs of the reference, geometric mean", len(ratios)), "run", "", "Luau", times(geometricMean(ratios)))
	slices.SortFunc(results, func(x, y result) int { return cmp.Compare(y.ratio, x.ratio) })
	for _, worst := range results[:min(3, len(results))] {
		row("of which "+worst.name, "run", "", "Luau", times(worst.ratio))
	}
}

func (b *bench) start() {
	script := b.write("one-line.luau", `print("hello")`)
	row("A one-line script", "run", b.run(script).String(), "", "")
	row("A one-line script", "run --sandbox", b.run("--sandbox", script).String(), "", "")
}
