package filter

import (
	"slices"
	"strconv"
	"strings"
	"testing"
)

var valid = map[string][]Condition{
	" ":                             nil,
	`id.startsWith("a && \"b\"")`:   {{"id", StartsWith, `a && "b"`, true}},
	`id.startsWith( 'é\u00e9\'"' )`: {{"id", StartsWith, `éé'"`, true}},
	"entry>=-5&&entry <= 10":        {{"entry", AtLeast, "-5", false}, {"entry", AtMost, "10", false}},
	`sortKey > 1e+3 && id < ""`:     {{"sortKey", Above, "1e+3", false}, {"id", Below, "", true}},
	"a_b <= 2001-01-01T00:00:00.5Z": {{"a_b", AtMost, "2001-01-01T00:00:00.5Z", false}},
}

var invalid = map[string]string{
	"id":                            "expected <, <=, >, >= or .startsWith( at its end",
	"id == 1":                       `at "== 1"`,
	"id <":                          "expected a value",
	"a < 1 &&":                      "expected a field",
	"a < 1 || a > 2":                "expected &&",
	"a < 1 && a < 2":                "compares a twice",
	`id.startsWith("a"`:             "expected )",
	`id > "a`:                       "not closed",
	`id > "\q"`:                     "bad escape",
	"a<1&&b<1&&c<1&&d<1&&e<1":       "more than 4",
	strings.Repeat("(", maxBytes+1): "longer than",
}

func TestParse(t *testing.T) {
	for text, want := range valid {
		if got, err := Parse(text); err != nil || !slices.Equal(got, want) {
			t.Errorf("%s gave %v, %v", text, got, err)
		}
	}
	for text, want := range invalid {
		if _, err := Parse(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40s gave the error %v, want %q in it", text, err, want)
		}
	}
}

// FuzzParse checks that whatever parses reads the same once it is written out again.
func FuzzParse(f *testing.F) {
	for text := range valid {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		conditions, err := Parse(text)
		if err != nil {
			return
		}
		var parts []string
		for _, c := range conditions {
			if c.Quoted {
				c.Value = strconv.Quote(c.Value)
			}
			if c.Operator == StartsWith {
				c.Value += ")"
			}
			parts = append(parts, c.Field+c.Operator+c.Value)
		}
		written := strings.Join(parts, " && ")
		if again, err := Parse(written); len(written) <= maxBytes && (err != nil || !slices.Equal(again, conditions)) {
			t.Errorf("%q gave %v, but %q gave %v, %v", text, conditions, written, again, err)
		}
	})
}
