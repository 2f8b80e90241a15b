package scenario

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/sandstore/sandstore/sim/report"
)

const (
	maxChanges = 4
	briefWidth = 70
	maxDepth   = 8 // below which a table counts as one value
)

// brief shortens JSON. No text is nil.
func brief(value string) string { return report.Clip(cmp.Or(value, "nil"), briefWidth) }

// difference says what changed between two JSON texts, as in "Coins 10 → 20".
func difference(before, after string) string {
	changes := differences(nil, "", before, after, maxDepth)
	switch {
	case len(changes) == 0:
		return "no change"
	case len(changes) > maxChanges:
		changes = append(changes[:maxChanges], fmt.Sprintf("and %d more", len(changes)-maxChanges))
	}
	return strings.Join(changes, ", ")
}

func differences(changes []string, path, before, after string, depth int) []string {
	if before == after {
		return changes
	}
	old, wasTable := members(before)
	now, isTable := members(after)
	if !wasTable || !isTable || depth == 0 {
		return append(changes, strings.TrimLeft(path+" "+brief(before)+" → "+brief(after), ". "))
	}
	all := maps.Clone(old)
	maps.Copy(all, now)
	for _, step := range slices.Sorted(maps.Keys(all)) {
		changes = differences(changes, path+step, old[step], now[step], depth-1)
	}
	return changes
}

// members returns the parts of an object or an array, by the step that leads to each.
func members(value string) (map[string]string, bool) {
	var fields map[string]json.RawMessage
	var items []json.RawMessage
	if value == "null" || json.Unmarshal([]byte(value), &fields) != nil && json.Unmarshal([]byte(value), &items) != nil {
		return nil, false
	}
	parts := map[string]string{}
	for name, field := range fields {
		parts["."+name] = string(field)
	}
	for i, item := range items {
		parts[fmt.Sprintf("[%d]", i+1)] = string(item)
	}
	return parts, true
}
