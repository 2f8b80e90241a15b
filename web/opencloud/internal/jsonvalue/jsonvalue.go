// Package jsonvalue converts between the JSON that clients send and the JSON that
// scripts write to the stores, and never passes an integer through a float.
package jsonvalue

import (
	"bytes"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"math/big"
	"strconv"
	"strings"
	"unicode/utf16"
)

// maxDepth is the deepest nesting that a script can read.
const maxDepth = 300

// Normalize writes UTF-8 JSON as a script would have: without spaces, with only
// the escapes that JSON needs, and with 1.0 as 1. So a value has the same size
// from every client, and can be incremented. Members keep their order, and
// integers all their digits.
func Normalize(raw []byte) (string, error) {
	var compact bytes.Buffer
	if err := json.Compact(&compact, raw); err != nil {
		return "", err
	}
	in := compact.Bytes()
	out := make([]byte, 0, len(in))
	for depth := 0; len(in) > 0; {
		var err error
		length := 1
		switch b := in[0]; {
		case b == '"':
			length = stringLength(in)
			out, err = appendStringToken(out, in[:length])
		case b == '-' || '0' <= b && b <= '9':
			length = len(in) - len(bytes.TrimLeft(in, "0123456789+-.eE"))
			out, err = appendNumberToken(out, in[:length])
		case b == '{' || b == '[':
			if depth++; depth > maxDepth {
				err = fmt.Errorf("it is nested more than %d deep", maxDepth)
			}
			out = append(out, b)
		case b == '}' || b == ']':
			depth--
			fallthrough
		default:
			out = append(out, b)
		}
		if err != nil {
			return "", err
		}
		in = in[length:]
	}
	return string(out), nil
}

func stringLength(in []byte) int {
	i := 1
	for ; in[i] != '"'; i++ {
		if in[i] == '\\' {
			i++
		}
	}
	return i + 1
}

func appendStringToken(out, token []byte) ([]byte, error) {
	if !bytes.Contains(token, []byte{'\\'}) {
		return append(out, token...), nil
	}
	var text string
	if err := json.Unmarshal(token, &text); err != nil {
		return nil, err
	}
	// Unmarshal puts U+FFFD in place of half a surrogate pair.
	if replaced := strings.Count(text, "\uFFFD"); replaced > 0 && replaced > writtenReplacements(token) {
		return nil, errors.New("a string holds half of a surrogate pair")
	}
	return AppendString(out, text), nil
}

// writtenReplacements counts the U+FFFD that a string's token really has.
func writtenReplacements(token []byte) int {
	text := strings.ToLower(strings.ReplaceAll(string(token), `\\`, ""))
	return strings.Count(text, "\uFFFD") + strings.Count(text, `\ufffd`)
}

// AppendString appends text as a JSON string, with only the escapes that JSON needs.
func AppendString(out []byte, text string) []byte {
	out = append(out, '"')
	for _, b := range []byte(text) {
		if b >= ' ' && b != '"' && b != '\\' {
			out = append(out, b)
		} else if i := strings.IndexByte("\"\\\b\f\n\r\t", b); i >= 0 {
			out = append(out, '\\', `"\bfnrt`[i])
		} else {
			out = fmt.Appendf(out, `\u%04X`, b)
		}
	}
	return append(out, '"')
}

func appendNumberToken(out, token []byte) ([]byte, error) {
	f, err := strconv.ParseFloat(string(token), 64)
	if err != nil {
		return nil, fmt.Errorf("the number %.30s is out of range", token)
	}
	if !bytes.ContainsAny(token, ".eE") {
		return append(out, token...), nil
	}
	shortest, err := json.Marshal(f)
	return append(out, bytes.Replace(shortest, []byte("+"), nil, 1)...), err
}

// Integer reads a JSON number, or one in a string, as the nearest int64. exact
// says that it had no fraction.
func Integer(raw []byte) (n int64, exact bool, err error) {
	const longest = 100
	var number json.Number
	if len(raw) > longest || json.Unmarshal(raw, &number) != nil {
		return 0, false, strconv.ErrSyntax
	}
	// The float bounds the exponent, and with it the work of exact arithmetic.
	f, err := number.Float64()
	if err != nil || math.Abs(f) > 1<<63 {
		return 0, false, strconv.ErrRange
	}
	if math.Abs(f) < 0.25 {
		return 0, f == 0, nil
	}
	r, _ := new(big.Rat).SetString(number.String())
	n, err = strconv.ParseInt(r.FloatString(0), 10, 64)
	return n, r.IsInt(), err
}

// HoldsNonFinite reports whether a stored value has NaN or an infinity anywhere in it.
// No string can hide such a tag, since its quotes would be escaped there.
func HoldsNonFinite(value string) bool {
	for {
		_, rest, found := strings.Cut(value, `{"m":null,"t":"numeric","v":"`)
		if !found {
			return false
		}
		if strings.HasPrefix(rest, `nan"}`) || strings.HasPrefix(strings.TrimPrefix(rest, "-"), `inf"}`) {
			return true
		}
		value = rest
	}
}

// Buffer returns the JSON that a script reads as a buffer of that data.
func Buffer(data string) string {
	return `{"m":null,"t":"buffer","base64":"` + base64.StdEncoding.EncodeToString([]byte(data)) + `"}`
}

// BufferData undoes Buffer.
func BufferData(raw []byte) (data string, ok bool) {
	var tagged struct {
		T      string
		Base64 []byte
	}
	err := json.Unmarshal(raw, &tagged)
	return string(tagged.Base64), err == nil && tagged.T == "buffer"
}

// ASCII escapes whatever in compact JSON an HTTP header cannot carry.
func ASCII(compact string) string {
	var out []byte
	for _, unit := range utf16.Encode([]rune(compact)) {
		if unit <= '~' {
			out = append(out, byte(unit))
		} else {
			out = fmt.Appendf(out, `\u%04x`, unit)
		}
	}
	return string(out)
}
