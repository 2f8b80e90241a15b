package wire

import (
	"bytes"
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"testing"
)

type coded interface{ Code(*Codec) }

// fill sets about half of the fields and zeroes the rest, so that a Code method
// that forgets one, or skips it with its neighbours, is caught.
func fill(v reflect.Value, random *rand.Rand) {
	if random.IntN(2) == 0 {
		v.SetZero()
		return
	}
	if key, ok := v.Addr().Interface().(*SortKey); ok {
		*key = []SortKey{{}, NumberKey(-1.5), StringKey("s")}[random.IntN(3)]
		return
	}
	switch v.Kind() {
	case reflect.Struct:
		for i := range v.NumField() {
			fill(v.Field(i), random)
		}
	case reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		fill(v.Elem(), random)
	case reflect.Slice:
		v.Set(reflect.MakeSlice(v.Type(), 2, 2))
		fill(v.Index(0), random)
	case reflect.String:
		v.SetString(fmt.Sprint("\xff", random.Int()))
	case reflect.Bool:
		v.SetBool(random.IntN(2) == 0)
	case reflect.Uint8:
		v.SetUint(random.Uint64N(3))
	case reflect.Float64:
		v.SetFloat(random.NormFloat64())
	default:
		v.SetInt([]int64{math.MinInt64, math.MaxInt64, -1, random.Int64()}[random.IntN(4)])
	}
}

func encode(v coded) []byte {
	var c Codec
	v.Code(&c)
	return c.Bytes()
}

func TestEveryFieldCrossesTheCodec(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for _, pair := range [][2]coded{{&Request{}, &Request{}}, {&Reply{}, &Reply{}}, {&Limits{}, &Limits{}}} {
		sent, received := pair[0], pair[1]
		for range 500 {
			fill(reflect.ValueOf(sent).Elem(), random)
			c := NewReader(encode(sent))
			if received.Code(c); c.Err() != nil || len(c.Bytes()) != 0 || !reflect.DeepEqual(sent, received) {
				t.Fatalf("sent %+v\nreceived %+v (%v)", sent, received, c.Err())
			}
		}
		whole := encode(sent)
		for n := range whole {
			c := NewReader(whole[:n])
			if received.Code(c); c.Err() == nil {
				t.Fatalf("%T: %d of %d bytes gave no error", sent, n, len(whole))
			}
		}
	}
}

func FuzzCodec(f *testing.F) {
	f.Add(encode(&Request{Name: "n", Query: &Query{Keys: []string{"a"}}}))
	f.Add(encode(&Reply{Err: NoPages.New(), Items: make([]Entry, 2)}))
	f.Add(bytes.Repeat([]byte{0xFF}, 40))
	f.Fuzz(func(t *testing.T, data []byte) {
		for _, v := range []coded{&Request{}, &Reply{}} {
			c := NewReader(data)
			if v.Code(c); c.Err() != nil {
				continue
			}
			first := encode(v)
			if v.Code(NewReader(first)); !bytes.Equal(first, encode(v)) {
				t.Errorf("%+v changes when it crosses again", v)
			}
		}
	})
}

func TestVersionIDs(t *testing.T) {
	for _, writes := range []int64{0, 1, 10, 999_999_999, 1e9, 1e12} {
		v := Version{Created: -100, Writes: writes, Updated: 1_767_225_600e9}
		want := fmt.Sprintf("089F7FF5F7B57FFF.%010d.08DE48C8B4F80000.01", writes)
		if parsed, ok := ParseVersion(want); v.String() != want || !ok || parsed != v {
			t.Errorf("%s is written %s and read as %s", want, v, parsed)
		}
	}
	for _, bad := range []string{"", "1", "089F7FF5F7B57FFF.0000000001.08DE48C8B4F80000", "089F7FF5F7B57FFG.0000000001.08DE48C8B4F80000.01"} {
		if _, ok := ParseVersion(bad); ok {
			t.Errorf("%q was taken for a version", bad)
		}
	}
}
