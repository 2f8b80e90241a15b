package vm

import (
	"flag"
	"os"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1")
	os.Exit(m.Run())
}

func anyKey(objects []Value) *rapid.Generator[Value] {
	return rapid.OneOf(
		rapid.Map(rapid.IntRange(1, 12), Int),
		rapid.Map(rapid.IntRange(-3, 70), Int),
		rapid.Map(rapid.IntRange(0, 6), func(n int) Value { return Number(float64(n) + 0.5) }),
		rapid.Map(rapid.IntRange(0, 12), func(n int) Value { return String(strings.Repeat("key", 2*n)) }),
		rapid.Map(rapid.Float32Range(0, 2), func(x float32) Value { return Vector{float32(int(x)), 1, 2}.Value() }),
		rapid.SampledFrom(objects),
	)
}

// A table behaves as a map, whatever moves between its two parts.
func TestTableAgainstAMap(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s := NewState()
		keys := anyKey([]Value{True, False, s.NewTable(0, 0).Value(), s.NewBuffer(nil).Value(), Next.Value()})
		table := s.NewTable(rapid.IntRange(0, 6).Draw(t, "array"), rapid.IntRange(0, 9).Draw(t, "hash"))
		model, serial := map[string]Value{}, 0
		name := func(key Value) string { return key.Kind().String() + key.String() }
		set := func(key Value) {
			serial++
			table.Set(key, Int(serial))
			model[name(key)] = Int(serial)
		}
		remove := func(key Value) {
			table.Set(key, Nil)
			delete(model, name(key))
		}
		t.Repeat(map[string]func(*rapid.T){
			"set": func(t *rapid.T) {
				for _, key := range rapid.SliceOf(keys).Draw(t, "keys") {
					set(key)
				}
			},
			"remove": func(t *rapid.T) { remove(keys.Draw(t, "key")) },
			"push":   func(*rapid.T) { set(Int(table.Len() + 1)) },
			"pop":    func(*rapid.T) { remove(Int(table.Len())) },
			"grow":   func(t *rapid.T) { table.GrowArray(rapid.IntRange(0, 40).Draw(t, "size")) },
			"clone":  func(*rapid.T) { table = s.CloneTable(table) },
			"clear": func(t *rapid.T) {
				if rapid.IntRange(0, 5).Draw(t, "chance") == 5 {
					table.Clear()
					clear(model)
				}
			},
			"": func(t *rapid.T) {
				seen := 0
				for key, value, next := table.Next(0); !key.IsNil(); key, value, next = table.Next(next) {
					seen++
					if value != model[name(key)] || table.Get(key) != value || table.positionAfter(key) != next {
						t.Fatalf("key %v holds %v, want %v", key, value, model[name(key)])
					}
				}
				if seen != len(model) {
					t.Fatalf("iteration gave %d entries, want %d", seen, len(model))
				}
				if n := table.Len(); n > len(table.Array()) || n > 0 && table.GetInt(n).IsNil() || !table.GetInt(n+1).IsNil() {
					t.Fatalf("length %d is no border in the array", n)
				}
			},
		})
	})
}

func TestNumbersSurviveTheirText(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		f := rapid.Float64().Draw(t, "f")
		if back, ok := ParseNumber(FormatNumber(f)); !ok || back != f {
			t.Fatalf("%v became %q and then %v", f, FormatNumber(f), back)
		}
	})
}
