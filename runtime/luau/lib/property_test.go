package lib_test

import (
	"flag"
	"fmt"
	"math"
	"os"
	"regexp"
	"slices"
	"strconv"
	"testing"

	"pgregory.net/rapid"

	"github.com/sandstore/sandstore/runtime/luau/vm"
)

// TestMain fixes the properties' inputs. The command line can still choose others.
func TestMain(m *testing.M) {
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": "2000"} {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
	os.Exit(m.Run())
}

// drawPattern returns a pattern, and a regular expression with the same meaning.
func drawPattern(t *rapid.T) (pattern, expression string) {
	atoms := [][2]string{
		{"a", "a"}, {"b", "b"}, {".", "."}, {"%d", `\d`}, {"%A", `[^a-zA-Z]`}, {"%s", `\s`}, {"%.", `\.`},
		{"[ab]", "[ab]"}, {"[^a]", "[^a]"}, {"[a-c%d]", `[a-c\d]`}, {"[%-.]", `[\-.]`},
	}
	suffixes := [][2]string{{"", ""}, {"", ""}, {"*", "*"}, {"+", "+"}, {"?", "?"}, {"-", "*?"}}
	add := func(both [2]string) { pattern, expression = pattern+both[0], expression+both[1] }
	maybe := func(text string) bool {
		wanted := rapid.IntRange(0, 3).Draw(t, text) == 0
		if wanted {
			add([2]string{text, text})
		}
		return wanted
	}
	maybe("^")
	open := 0
	for range rapid.IntRange(0, 6).Draw(t, "items") {
		if maybe("(") {
			open++
		}
		add(rapid.SampledFrom(atoms).Draw(t, "atom"))
		add(rapid.SampledFrom(suffixes).Draw(t, "suffix"))
		if open > 0 && maybe(")") {
			open--
		}
	}
	for range open {
		add([2]string{")", ")"})
	}
	maybe("$")
	return pattern, expression
}

func TestFindAgreesWithRegexp(t *testing.T) {
	find := function(t, fixedHost{}, `return string.find(...)`)
	rapid.Check(t, func(t *rapid.T) {
		pattern, expression := drawPattern(t)
		subject := rapid.StringOfN(rapid.RuneFrom([]rune("aabbc1 .-")), 0, 12, -1).Draw(t, "subject")
		want := []any{"nil"}
		if spans := regexp.MustCompile(expression).FindStringSubmatchIndex(subject); spans != nil {
			want = []any{spans[0] + 1, spans[1]}
			for span := range slices.Chunk(spans[2:], 2) {
				want = append(want, subject[span[0]:span[1]])
			}
		}
		got, err := find(vm.String(subject), vm.String(pattern))
		if err != nil || fmt.Sprint(got) != fmt.Sprint(want) {
			t.Fatalf("find(%q, %q) = %v, %v; want %v", subject, pattern, got, err, want)
		}
	})
}

func TestAnyPatternMatchesOrRaisesAnOrdinaryError(t *testing.T) {
	gsub := function(t, fixedHost{}, `return string.gsub(...)`)
	text := rapid.StringOfN(rapid.RuneFrom([]rune("ab%%f12[]^$()*+-?.\x00")), 0, 10, -1)
	rapid.Check(t, func(t *rapid.T) {
		_, err := gsub(vm.String(text.Draw(t, "subject")), vm.String(text.Draw(t, "pattern")), vm.String(text.Draw(t, "new")))
		if err != nil && err.Fatal {
			t.Fatal(err)
		}
	})
}

func TestFixedFormatAgreesWithStrconv(t *testing.T) {
	format := function(t, fixedHost{}, `return string.format(...)`)
	rapid.Check(t, func(t *rapid.T) {
		f := math.Ldexp(float64(rapid.Int64Range(-1<<53, 1<<53).Draw(t, "mantissa")), rapid.IntRange(-70, 20).Draw(t, "exponent"))
		decimals := rapid.IntRange(0, 8).Draw(t, "decimals")
		got, err := format(vm.String(fmt.Sprintf("%%.%df", decimals)), vm.Number(f))
		if want := strconv.FormatFloat(f, 'f', decimals, 64); err != nil || got[0].String() != want {
			t.Fatalf("got %v, %v; want %s", got, err, want)
		}
	})
}

// drawPackOption returns an option of string.pack and a value that fits it.
func drawPackOption(t *rapid.T) (string, vm.Value) {
	size := rapid.SampledFrom([]int{1, 2, 4, 8, 16}).Draw(t, "size")
	limit := 1 << min(8*size-1, 52)
	text := rapid.StringMatching(`[a-z]{0,9}`).Draw(t, "text")
	switch option := rapid.SampledFrom([]string{"i", "I", "f", "d", "s", "z", "c"}).Draw(t, "option"); option {
	case "i":
		return option + strconv.Itoa(size), vm.Int(rapid.IntRange(-limit, limit-1).Draw(t, "signed"))
	case "I":
		return option + strconv.Itoa(size), vm.Int(rapid.IntRange(0, 2*limit-1).Draw(t, "unsigned"))
	case "f":
		return option, vm.Number(float64(rapid.Float32().Draw(t, "float")))
	case "d":
		return option, vm.Number(rapid.Float64().Draw(t, "double"))
	case "s":
		return option + strconv.Itoa(size), vm.String(text)
	case "c":
		return option + strconv.Itoa(len(text)), vm.String(text)
	default:
		return option, vm.String(text)
	}
}

func TestUnpackReversesPack(t *testing.T) {
	roundTrip := function(t, fixedHost{}, `
		local packed = string.pack(...)
		return #packed + 1, string.unpack((...), packed)`)
	rapid.Check(t, func(t *rapid.T) {
		var format string
		var values []vm.Value
		for range rapid.IntRange(0, 40).Draw(t, "fields") {
			option, value := drawPackOption(t)
			format += rapid.SampledFrom([]string{"", "<", ">", "!", "!2", "x", " ", "Xi4"}).Draw(t, "setting") + option
			values = append(values, value)
		}
		got, err := roundTrip(append([]vm.Value{vm.String(format)}, values...)...)
		if err != nil || !slices.EqualFunc(got[1:], append(values, got[0]), vm.RawEqual) {
			t.Fatalf("%q: got %v, %v; want %v", format, got, err, values)
		}
	})
}

func TestSortAgreesWithSlices(t *testing.T) {
	sort := function(t, fixedHost{}, `
		local rising, falling = { ... }, { ... }
		table.sort(rising)
		table.sort(falling, function(a, b) return a > b end)
		for i, value in rising do assert(falling[#falling + 1 - i] == value) end
		return unpack(rising)`)
	values := func(numbers []int) (list []vm.Value) {
		for _, n := range numbers {
			list = append(list, vm.Int(n))
		}
		return list
	}
	rapid.Check(t, func(t *rapid.T) {
		size := rapid.IntRange(0, 100).Draw(t, "size")
		numbers := rapid.SliceOfN(rapid.IntRange(-30, 30), size, size).Draw(t, "numbers")
		got, err := sort(values(numbers)...)
		if slices.Sort(numbers); err != nil || !slices.EqualFunc(got, values(numbers), vm.RawEqual) {
			t.Fatalf("got %v, %v; want %v", got, err, numbers)
		}
	})
}
