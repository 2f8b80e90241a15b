package faults

import "slices"

// Shrink returns a subset of a failing run's injections from which no single one
// can be left out, or the smallest that it found in that many tries.
//
// fails replays the run with only some of the injections, a list that is never
// nil. It reports whether the run still fails, and which of them came about.
func Shrink(all []ID, tries int, fails func(only []ID) (injected []ID, failed bool)) (needed []ID, minimal bool) {
	needed = all
	for size := len(all); len(needed) > 0; {
		before := len(needed)
		for from := 0; from < len(needed); {
			if tries--; tries < 0 {
				return needed, false
			}
			rest := slices.Delete(append([]ID{}, needed...), from, min(from+size, len(needed)))
			if injected, failed := fails(rest); failed && len(injected) < len(needed) {
				needed = injected
			} else {
				from += size
			}
		}
		if size == 1 && len(needed) == before {
			break
		}
		size = max(1, min(size, len(needed))/2)
	}
	return needed, true
}
