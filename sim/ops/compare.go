package ops

import (
	"encoding/json"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"
)

// Difference is one place at which two versions differ.
type Difference struct {
	Path   string `json:"path"` // as in Luau: value.Pets[3], metadata.Source, userIds
	Before JSON   `json:"before,omitempty"`
	After  JSON   `json:"after,omitempty"` // either is empty where there is nothing
}

// Compare lists what differs in the value, the user ids and the metadata.
func Compare(before, after Version) []Difference {
	found := []Difference{}
	compare(&found, "value", decode(before.Value), decode(after.Value))
	if !slices.Equal(before.UserIDs, after.UserIDs) {
		found = append(found, Difference{"userIds", encode(before.UserIDs), encode(after.UserIDs)})
	}
	compare(&found, "metadata", decode(before.Metadata), decode(after.Metadata))
	return found
}

func compare(found *[]Difference, path string, before, after any) {
	switch a := before.(type) {
	case map[string]any:
		if b, ok := after.(map[string]any); ok {
			both := maps.Clone(a)
			maps.Copy(both, b)
			for _, name := range slices.Sorted(maps.Keys(both)) {
				compare(found, path+member(name), a[name], b[name])
			}
			return
		}
	case []any:
		if b, ok := after.([]any); ok {
			length := max(len(a), len(b))
			a, b = append(a, make([]any, length-len(a))...), append(b, make([]any, length-len(b))...)
			for i := range length {
				compare(found, path+"["+strconv.Itoa(i+1)+"]", a[i], b[i])
			}
			return
		}
	}
	if !reflect.DeepEqual(before, after) {
		*found = append(*found, Difference{path, encode(before), encode(after)})
	}
}

func member(name string) string {
	const letters = "_abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
	if name != "" && strings.Trim(name, letters+"0123456789") == "" && strings.Contains(letters, name[:1]) {
		return "." + name
	}
	return "[" + strconv.Quote(name) + "]"
}

// decode keeps numbers as they are written. It gives nil for no value.
func decode(text JSON) (value any) {
	decoder := json.NewDecoder(strings.NewReader(string(text)))
	decoder.UseNumber()
	_ = decoder.Decode(&value) // what is stored is valid, or empty
	return value
}

func encode(value any) JSON {
	text, _ := Marshal(value) // it was decoded from JSON
	if string(text) == "null" {
		return ""
	}
	return JSON(text)
}
