package lib

import "github.com/sandstore/sandstore/runtime/luau/vm"

// sorter is an introsort: quicksort around a median of three, and heapsort for a range that has been
// split too often. The order of its comparisons decides where ties land, and scripts come to rely on
// that, so it is the order of the reference interpreter.
type sorter struct {
	t          *vm.Thread
	table      *vm.Table
	items      []vm.Value // the table's array
	comparator vm.Value   // nil for the < operator
}

func tableSort(t *vm.Thread, args vm.Args) vm.Value {
	table := checkWritable(t, args, 0)
	s := sorter{t: t, table: table, items: table.Array()}
	if !args.At(1).IsNil() {
		s.comparator = t.CheckFunction(args, 1)
	}
	length := table.Len()
	s.sort(0, length-1, length)
	return vm.None
}

func (s *sorter) less(i, j int) bool {
	a, b := s.items[i], s.items[j]
	var less bool
	if s.comparator.IsNil() {
		x, aIsNumber := a.AsNumber()
		if y, bIsNumber := b.AsNumber(); aIsNumber && bIsNumber {
			return x < y
		}
		less = s.t.Less(a, b)
	} else {
		less = s.t.Call(s.comparator, a, b).Truthy()
	}
	// The script may have moved or resized the array.
	array := s.table.Array()
	if len(array) != len(s.items) {
		panic(s.t.Errorf("table modified during sorting"))
	}
	s.items = array
	return less
}

func (s *sorter) swap(i, j int) { s.items[i], s.items[j] = s.items[j], s.items[i] }

// order swaps two items if the later is less, and reports whether it did.
func (s *sorter) order(earlier, later int) bool {
	misplaced := s.less(later, earlier)
	if misplaced {
		s.swap(earlier, later)
	}
	return misplaced
}

// sort orders the items from first to last. Each split takes a quarter off the allowance.
func (s *sorter) sort(first, last, allowance int) {
	count := last - first + 1
	if count < 2 {
		return
	}
	s.t.Spend(stepFuel * count)
	if allowance == 0 {
		s.heapsort(first, count)
		return
	}
	middle := (first + last) / 2
	s.order(first, last)
	if count > 2 && !s.order(first, middle) {
		s.order(middle, last)
	}
	if count <= 3 {
		return
	}
	pivot, allowance := s.partition(first, middle, last), allowance/2+allowance/4
	if pivot-first < last-pivot {
		s.sort(first, pivot-1, allowance)
		s.sort(pivot+1, last, allowance)
	} else {
		s.sort(pivot+1, last, allowance)
		s.sort(first, pivot-1, allowance)
	}
}

// partition splits a range around its middle item, and returns where that item ends up. The two ends
// are already on their sides, so only an inconsistent comparator lets a scan pass them.
func (s *sorter) partition(first, middle, last int) int {
	pivot := last - 1
	s.swap(middle, pivot)
	for up, down := first+1, pivot-1; ; up, down = up+1, down-1 {
		for ; s.less(up, pivot); up++ {
			s.checkScan(up < last)
		}
		for ; s.less(pivot, down); down-- {
			s.checkScan(down > first)
		}
		if down < up {
			s.swap(pivot, up)
			return up
		}
		s.swap(up, down)
	}
}

func (s *sorter) checkScan(inside bool) {
	if !inside {
		panic(s.t.Errorf("invalid order function for sorting"))
	}
}

func (s *sorter) heapsort(base, count int) {
	for parent := count/2 - 1; parent >= 0; parent-- {
		s.sink(base, count, parent)
	}
	for count--; count > 0; count-- {
		s.swap(base, base+count)
		s.sink(base, count, 0)
	}
}

// sink moves an item down the heap of count items that starts at base, until no child is greater.
func (s *sorter) sink(base, count, parent int) {
	for {
		s.t.Spend(2 * stepFuel)
		greatest := parent
		for child := 2*parent + 1; child < min(2*parent+3, count); child++ {
			if s.less(base+greatest, base+child) {
				greatest = child
			}
		}
		if greatest == parent {
			return
		}
		s.swap(base+parent, base+greatest)
		parent = greatest
	}
}
