package codec_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"math"
	"os"
	"reflect"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/sandstore/sandstore/bindings/internal/codec"
	"github.com/sandstore/sandstore/runtime/luau/vm"
)

const noLimit = 1 << 30

func TestMain(m *testing.M) {
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": "1000", "rapid.nofailfile": "true"} {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
	os.Exit(m.Run())
}

func newThread() *vm.Thread { return vm.NewState().NewThread(vm.Nil, nil) }

// plain draws a value as encoding/json would decode it, among those that a table keeps unchanged.
func plain(t *rapid.T, depth int) any {
	switch kind := rapid.IntRange(0, 3+min(depth, 2)).Draw(t, "kind"); kind {
	case 0:
		return rapid.Bool().Draw(t, "bool")
	case 1:
		return rapid.Float64().Draw(t, "float")
	case 2:
		return float64(rapid.Int32().Draw(t, "cents")) / 100
	case 3:
		return rapid.String().Draw(t, "string")
	case 4:
		list := make([]any, rapid.IntRange(0, 5).Draw(t, "length"))
		for i := range list {
			list[i] = plain(t, depth-1)
		}
		return list
	}
	object := map[string]any{}
	for range rapid.IntRange(1, 9).Draw(t, "size") {
		object[rapid.String().Draw(t, "key")] = plain(t, depth-1)
	}
	return object
}

// fromLuau converts a value to what encoding/json would decode, with [] for every empty table.
func fromLuau(v vm.Value) any {
	switch v.Kind() {
	case vm.KindBoolean:
		return v.Truthy()
	case vm.KindNumber:
		f, _ := v.AsNumber()
		return f
	case vm.KindTable:
		list, object := []any{}, map[string]any{}
		for key, value := range v.AsTable().All {
			if key.IsString() {
				object[key.String()] = fromLuau(value)
			} else {
				list = append(list, fromLuau(value))
			}
		}
		if len(object) > 0 {
			return object
		}
		return list
	}
	return v.String()
}

func TestAgreesWithStandardLibrary(t *testing.T) {
	var c codec.Codec
	rapid.Check(t, func(t *rapid.T) {
		thread, want := newThread(), plain(t, 3)
		theirs, err := json.MarshalIndent(want, "", "\t")
		if err != nil {
			t.Fatal(err)
		}
		value, ok := c.Decode(thread, string(theirs))
		if !ok || !reflect.DeepEqual(fromLuau(value), want) {
			t.Fatalf("%s decoded as %v", theirs, fromLuau(value))
		}
		ours, err := c.Encode(thread, value, codec.Strict, noLimit)
		var got any
		if err != nil || json.Unmarshal([]byte(ours), &got) != nil || !reflect.DeepEqual(got, want) {
			t.Fatalf("%s encoded as %s, %v", theirs, ours, err)
		}
		if _, err := c.Encode(thread, value, codec.Strict, len(ours)); err != nil {
			t.Fatalf("at its own size: %v", err)
		}
		if _, err := c.Encode(thread, value, codec.Strict, len(ours)-1); !errors.Is(err, codec.ErrTooLarge) {
			t.Fatalf("one byte short: %v", err)
		}
	})
}

func TestAgreesOnValidity(t *testing.T) {
	fragments := rapid.SampledFrom(append(strings.Fields(`{ } [ ] , : " "k" \ \u \ud83d 00e9 / 0 7 - + . e E true fals null`), " ", "\n", "\x00", "\xFF", ""))
	var c codec.Codec
	rapid.Check(t, func(t *rapid.T) {
		valid, err := json.Marshal(plain(t, 2))
		if err != nil {
			t.Fatal(err)
		}
		from := rapid.IntRange(0, len(valid)).Draw(t, "from")
		to := rapid.IntRange(from, min(from+2, len(valid))).Draw(t, "to")
		noise := strings.Join(rapid.SliceOfN(fragments, 0, 4).Draw(t, "noise"), "")
		for _, text := range []string{noise, string(valid[:from]) + noise + string(valid[to:])} {
			if _, ok := c.Decode(newThread(), text); ok != json.Valid([]byte(text)) {
				t.Fatalf("%q: accepted is %v", text, ok)
			}
		}
	})
}

func TestNumbersAndBuffersRoundTrip(t *testing.T) {
	var c codec.Codec
	special := rapid.SampledFrom([]float64{math.NaN(), math.Inf(1), math.Inf(-1), math.Copysign(0, -1), math.MaxFloat64, 5e-324})
	rapid.Check(t, func(t *rapid.T) {
		thread := newThread()
		number := vm.Number(rapid.OneOf(special, rapid.Map(rapid.Uint64(), math.Float64frombits)).Draw(t, "number"))
		data := rapid.SliceOf(rapid.Byte()).Draw(t, "bytes")
		list := thread.State().NewList([]vm.Value{number, thread.State().NewBuffer(data).Value()})
		text, err := c.Encode(thread, list.Value(), codec.Strict, noLimit)
		back, ok := c.Decode(thread, text)
		if err != nil || !ok || !json.Valid([]byte(text)) {
			t.Fatalf("%s: %v", text, err)
		}
		if got := back.AsTable().Array(); got[0].String() != number.String() || !bytes.Equal(got[1].AsBuffer().Bytes, data) {
			t.Fatalf("%s came back as %v", text, got)
		}
	})
}

// A large table is written once and then copied, which must change neither the text nor the limit on depth.
func TestSharedTables(t *testing.T) {
	var c codec.Codec
	thread := newThread()
	list := func(values ...vm.Value) vm.Value { return thread.State().NewList(values).Value() }
	value, want := list(), "[]"
	for range 14 {
		value, want = list(value, value), "["+want+","+want+"]"
	}
	if got, err := c.Encode(thread, value, codec.Strict, noLimit); got != want {
		t.Errorf("got %d bytes, want %d: %v", len(got), len(want), err)
	}
	deep := value
	for range codec.MaxDepth - 16 {
		deep = list(deep)
	}
	if _, err := c.Encode(thread, list(value, deep), codec.Strict, noLimit); err != nil {
		t.Errorf("at the limit: %v", err)
	}
	if _, err := c.Encode(thread, list(value, list(deep)), codec.Strict, noLimit); !errors.Is(err, codec.ErrTooDeep) {
		t.Errorf("past the limit: %v", err)
	}
}

func BenchmarkProfile(b *testing.B) {
	items := make([]string, 100)
	for i := range items {
		items[i] = fmt.Sprintf(`{"Id":"item%d","Count":%d,"Quality":%s}`, i, i, strconv.FormatFloat(1.5*float64(i), 'f', -1, 64))
	}
	text := `{"Coins":7,"Inventory":[` + strings.Join(items, ",") + `]}`
	var c codec.Codec
	thread := newThread()
	value, _ := c.Decode(thread, text)
	b.Run("Decode", func(b *testing.B) {
		b.SetBytes(int64(len(text)))
		for b.Loop() {
			c.Decode(thread, text)
		}
	})
	b.Run("Encode", func(b *testing.B) {
		b.SetBytes(int64(len(text)))
		for b.Loop() {
			if _, err := c.Encode(thread, value, codec.Strict, noLimit); err != nil {
				b.Fatal(err)
			}
		}
	})
}

func FuzzDecode(f *testing.F) {
	f.Add(`{"a": [1, -2.5e3, null, true], "\u00e9\ud83d\ude00\n": {}}`)
	f.Add(`{"m":null,"t":"buffer","base64":"AAEC"}`)
	f.Add(`{"m":null,"t":"buffer","zbase64":"KLUv/SADGQAAAAEC"}`)
	f.Add(`[{"m":null,"t":"numeric","v":"-inf"}]`)
	f.Fuzz(func(t *testing.T, text string) {
		var c codec.Codec
		value, ok := c.Decode(newThread(), text)
		if valid := json.Valid([]byte(text)); ok != valid && strings.Count(text, "[")+strings.Count(text, "{") <= 1000 {
			t.Fatalf("decoded: %v, valid: %v", ok, valid)
		}
		if again, err := c.Encode(newThread(), value, codec.Lenient, noLimit); err == nil && !json.Valid([]byte(again)) {
			t.Errorf("encoded as %s", again)
		}
	})
}
