package syntax

import (
	"errors"
	"strconv"
	"strings"
	"unicode/utf8"
)

// numberValue converts a number token. One that is too large saturates: a
// hexadecimal or binary one at 2^64, a decimal one at infinity.
func numberValue(text string) (float64, bool) {
	text = strings.ReplaceAll(text, "_", "")
	if len(text) > 1 && text[0] == '0' {
		switch text[1] {
		case 'x', 'X':
			return unsignedValue(text[2:], 16, "0123456789abcdefABCDEF")
		case 'b', 'B':
			return unsignedValue(text[2:], 2, "01")
		}
	}
	value, err := strconv.ParseFloat(text, 64)
	return value, !errors.Is(err, strconv.ErrSyntax)
}

func unsignedValue(digits string, base int, alphabet string) (float64, bool) {
	// ParseUint stops at an overflow, and would miss a bad digit after it.
	value, _ := strconv.ParseUint(digits, base, 64)
	return float64(value), digits != "" && strings.Trim(digits, alphabet) == ""
}

// longStringValue drops a leading line break, and reads CRLF as LF.
func longStringValue(text string) string {
	return strings.TrimPrefix(strings.ReplaceAll(text, "\r\n", "\n"), "\n")
}

// unescape decodes the text of a quoted or interpolated string.
func unescape(text string) (string, bool) {
	plain, rest, escaped := strings.Cut(text, `\`)
	if !escaped {
		return text, true
	}
	value := make([]byte, 0, len(text))
	for escaped {
		var ok bool
		if value, rest, ok = appendEscape(append(value, plain...), rest); !ok {
			return "", false
		}
		plain, rest, escaped = strings.Cut(rest, `\`)
	}
	return string(append(value, plain...)), true
}

// appendEscape decodes the escape that s starts with, after its backslash. The
// lexer has made sure that s is not empty.
func appendEscape(value []byte, s string) (_ []byte, rest string, ok bool) {
	switch c := s[0]; {
	case c == '\r':
		return append(value, '\n'), strings.TrimPrefix(s[1:], "\n"), true
	case c == 'z':
		return value, strings.TrimLeft(s[1:], " \t\n\v\f\r"), true
	case c == 'x':
		if len(s) < 3 {
			return nil, "", false
		}
		code, err := strconv.ParseUint(s[1:3], 16, 8)
		return append(value, byte(code)), s[3:], err == nil
	case c == 'u':
		return appendCodePoint(value, s[1:])
	case isDigit(c):
		n := 1
		for n < 3 && n < len(s) && isDigit(s[n]) {
			n++
		}
		code, err := strconv.ParseUint(s[:n], 10, 8)
		return append(value, byte(code)), s[n:], err == nil
	default:
		if i := strings.IndexByte("abfnrtv", c); i >= 0 {
			c = "\a\b\f\n\r\t\v"[i]
		}
		return append(value, c), s[1:], true
	}
}

// appendCodePoint decodes the "{XXXX}" that s starts with.
func appendCodePoint(value []byte, s string) (_ []byte, rest string, ok bool) {
	s, opened := strings.CutPrefix(s, "{")
	digits, rest, closed := strings.Cut(s, "}")
	code, err := strconv.ParseUint(digits, 16, 32)
	if !opened || !closed || err != nil || code > utf8.MaxRune {
		return nil, "", false
	}
	if !utf8.ValidRune(rune(code)) {
		// Luau encodes a surrogate like any other code point; Go would replace it.
		return append(value, 0xe0|byte(code>>12), 0x80|byte(code>>6)&0x3f, 0x80|byte(code)&0x3f), rest, true
	}
	return utf8.AppendRune(value, rune(code)), rest, true
}
