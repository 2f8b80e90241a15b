package settings

import (
	"slices"
	"strings"

	"github.com/spf13/pflag"
)

func flagName(key string) string { return strings.ReplaceAll(key, "_", "-") }

// AddFlags defines a flag for each of the named settings, or with none named
// for all that a run takes. The flags that are used are appended to given.
func AddFlags(flags *pflag.FlagSet, given *[]Assignment, keys ...string) {
	for _, row := range table {
		if len(keys) > 0 && !slices.Contains(keys, row.key) || len(keys) == 0 && row.key == "seeds" {
			continue
		}
		flag := flags.VarPF(&flagValue{row, given}, flagName(row.key), "", row.doc)
		if row.placeholder == "" {
			flag.NoOptDefVal = "true"
		}
	}
}

// Flag writes a as one word of a command line.
func (a Assignment) Flag() string {
	return strings.TrimSuffix("--"+flagName(a.Key)+"="+a.Value, "=true")
}

type flagValue struct {
	setting
	given *[]Assignment
}

func (f *flagValue) Set(value string) error {
	*f.given = append(*f.given, Assignment{Key: f.key, Value: value})
	return nil
}

func (f *flagValue) String() string { return "" }

// Type is what the help shows after the flag. It shows nothing for "bool".
func (f *flagValue) Type() string {
	if f.placeholder == "" {
		return "bool"
	}
	return f.placeholder
}
