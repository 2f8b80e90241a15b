package syntax_test

import (
	"errors"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/sandstore/sandstore/runtime/luau/syntax"
)

// TestMessages reads pairs of lines: a source, with ¶ for a line break, then
// the line and message that Luau 0.735 gives for it, or "ok".
func TestMessages(t *testing.T) {
	data, err := os.ReadFile("testdata/messages.txt")
	if err != nil {
		t.Fatal(err)
	}
	for pair := range strings.SplitSeq(strings.TrimSpace(string(data)), "\n\n") {
		source, want, _ := strings.Cut(pair, "\n")
		got := "ok"
		_, err := syntax.Parse(strings.ReplaceAll(source, "¶", "\n"))
		if e, ok := errors.AsType[*syntax.Error](err); ok {
			got = fmt.Sprintf("%d: %s", e.Line, e.Message)
		}
		if got != want {
			t.Errorf("%s\n got %s\nwant %s", source, got, want)
		}
	}
}

func TestMessagesBeyondLuaus(t *testing.T) {
	const (
		got        = "Expected identifier when parsing expression, got "
		incomplete = "Incomplete statement: expected assignment or a function call; "
		only       = ", which is allowed only in strings and comments"
	)
	for source, want := range map[string]string{
		"print(“hi”)":  "1:7: " + got + `Unicode character U+201c (did you mean '"'?); U+201C '“' is a curly double quote` + only,
		"x\u00a0= 1":   "1:1: " + incomplete + "U+00A0 is a no-break space" + only,
		"x = \u200b1":  "1:5: " + got + "Unicode character U+200b; U+200B is a zero-width character" + only,
		"f（）":          "1:1: " + incomplete + "U+FF08 '（' is a full-width character" + only,
		"local café":   "1:10: " + got + "Unicode character U+e9; U+00E9 'é' is a letter outside ASCII" + only,
		"x = \x93":     "1:5: " + got + "invalid UTF-8 sequence; byte 0x93 is not UTF-8",
		"f()\n\x00g()": "2:1: " + got + "Unicode character U+0",
		"x = 12i":      "1:5: Malformed number; integer literals such as '12i' are experimental and not supported",
		"class A end":  "1:1: " + incomplete + "classes are experimental and not supported",
	} {
		if _, err := syntax.Parse(source); err == nil || err.Error() != want {
			t.Errorf("%q\n got %v\nwant %s", source, err, want)
		}
	}
}
