package jsonvalue

import (
	"encoding/json"
	"math"
	"reflect"
	"testing"
	"unicode/utf8"
)

var normalized = map[string]string{
	` { "b" : 1.0, "a" : [ true, null, 1E2, 0.10, -1.5e300, 1e-07 ] } `: `{"b":1,"a":[true,null,100,0.1,-1.5e300,1e-7]}`,
	`"\u00e9\/\ud83d\ude00\u0001\n\"\\ 1.0 [\ufffd"`:                    `"é/😀\u0001\n\"\\ 1.0 [` + "\uFFFD\"",
	`-123456789012345678901234567890`:                                   `-123456789012345678901234567890`,
}

func TestNormalize(t *testing.T) {
	for text, want := range normalized {
		if got, err := Normalize([]byte(text)); got != want || err != nil {
			t.Errorf("%s gave %s, %v", text, got, err)
		}
	}
	for _, text := range []string{``, `[1,]`, `1e309`, `"\udc00"`, `"\\ufffd\ud800"`} {
		if got, err := Normalize([]byte(text)); err == nil {
			t.Errorf("%s gave %s", text, got)
		}
	}
}

// FuzzNormalize checks that a value keeps its meaning, also in a header.
func FuzzNormalize(f *testing.F) {
	for text := range normalized {
		f.Add([]byte(text))
	}
	f.Fuzz(func(t *testing.T, raw []byte) {
		text, err := Normalize(raw)
		if err != nil || !utf8.Valid(raw) {
			return
		}
		for _, written := range []string{text, ASCII(text)} {
			var before, after any
			if json.Unmarshal(raw, &before) != nil || json.Unmarshal([]byte(written), &after) != nil || !reflect.DeepEqual(before, after) {
				t.Errorf("%s became %s", raw, written)
			}
		}
	})
}

func TestInteger(t *testing.T) {
	type result struct {
		n     int64
		exact bool
	}
	for text, want := range map[string]result{
		`0`: {0, true}, `"12"`: {12, true}, `1e3`: {1000, true}, `9007199254740993.0`: {9007199254740993, true},
		`-9223372036854775808`: {math.MinInt64, true}, `-2.5`: {-3, false}, `-0.3`: {0, false}, `1e-300`: {0, false},
	} {
		if n, exact, err := Integer([]byte(text)); err != nil || (result{n, exact}) != want {
			t.Errorf("%s gave %d, %v, %v", text, n, exact, err)
		}
	}
	for _, text := range []string{``, `null`, `true`, `"x"`, `"NaN"`, `9223372036854775808`, `1e999999999`} {
		if n, _, err := Integer([]byte(text)); err == nil {
			t.Errorf("%s gave %d", text, n)
		}
	}
}
