package settings

import (
	"slices"
	"strings"

	"github.com/spf13/pflag"
)

func flagName(key string) string { return strings.ReplaceAll(key, "_", "-") }

// AddFlags defines a flag for each of the named settings, or for all of them if
// none is named. The flags that are used are appended to given.
func AddFlags(flags *pflag.FlagSet, given *[]Assignment, keys ...string) {
	for _, row := range table {
		if len(keys) > 0 && !slices.Contains(keys, row.key) {
			continue
		}
		flag := flags.VarPF(&flagValue{row, given}, flagName(row.key), "", row.doc)
		if row.placeholder == "" {
			flag.NoOptDefVal = "true"
		}
	}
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
