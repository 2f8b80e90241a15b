package lib

import (
	"math"

	"github.com/sandstore/sandstore/runtime/luau/vm"
)

var tableLibrary = vm.SharedTable(
	vm.Func("clear", tableClear),
	vm.Func("clone", tableClone),
	vm.Func("concat", tableConcat),
	vm.Func("create", tableCreate),
	vm.Func("find", tableFind),
	vm.Func("foreach", tableForEach),
	vm.Func("foreachi", tableForEachIndex),
	vm.Func("freeze", tableFreeze),
	vm.Func("getn", func(t *vm.Thread, args vm.Args) vm.Value { return vm.Int(t.CheckTable(args, 0).Len()) }),
	vm.Func("insert", tableInsert),
	vm.Func("isfrozen", func(t *vm.Thread, args vm.Args) vm.Value { return vm.Bool(t.CheckTable(args, 0).Frozen()) }),
	vm.Func("maxn", tableMaxN),
	vm.Func("move", tableMove),
	vm.Func("pack", tablePack),
	vm.Func("remove", tableRemove),
	vm.Func("sort", tableSort),
	vm.Func("unpack", tableUnpack),
)

var countKey = vm.Name("n")

// reserveArray pays for an array of that size.
func reserveArray(t *vm.Thread, size int) {
	if size > vm.MaxTableLen {
		panic(&vm.Error{Value: vm.String("table overflow")})
	}
	t.Reserve(objectBytes + size*valueBytes)
}

func newArray(t *vm.Thread, size int) *vm.Table {
	reserveArray(t, size)
	return t.State().NewTable(size, 0)
}

func checkWritable(t *vm.Thread, args vm.Args, i int) *vm.Table {
	table := t.CheckTable(args, i)
	t.CheckWritable(table)
	return table
}

func checkUnprotected(t *vm.Thread, table *vm.Table) {
	if !protection(table.Metatable()).IsNil() {
		panic(t.ArgError(0, "table has a protected metatable"))
	}
}

// optLast reads the end of a range, which is the table's length unless given.
func optLast(t *vm.Thread, args vm.Args, i int, table *vm.Table) int {
	if args.At(i).IsNil() {
		return table.Len()
	}
	return t.CheckInt(args, i)
}

func tableClear(t *vm.Thread, args vm.Args) vm.Value {
	table := checkWritable(t, args, 0)
	t.Spend(table.Slots())
	table.Clear()
	return vm.None
}

func tableClone(t *vm.Thread, args vm.Args) vm.Value {
	table := t.CheckTable(args, 0)
	checkUnprotected(t, table)
	t.Reserve(objectBytes + (3*table.Slots()-2*len(table.Array()))*valueBytes)
	return t.State().CloneTable(table).Value()
}

func tableFreeze(t *vm.Thread, args vm.Args) vm.Value {
	table := t.CheckTable(args, 0)
	if table.Frozen() {
		panic(t.ArgError(0, "table is already frozen"))
	}
	checkUnprotected(t, table)
	table.Freeze()
	return args[0]
}

func tableConcat(t *vm.Thread, args vm.Args) vm.Value {
	separator, table := t.OptString(args, 1, ""), t.CheckTable(args, 0)
	first, last := t.OptInt(args, 2, 1), optLast(t, args, 3, table)
	if array := table.Array(); first >= 1 && first <= last && last <= len(array) {
		if joined, ok := joinStrings(t, array[first-1:last], separator); ok {
			return joined
		}
	}
	var room scratch
	out := room[:0]
	for i := first; i <= last; i++ {
		t.Spend(stepFuel)
		value := table.GetInt(i)
		var ok bool
		if out, ok = putText(t, out, value); !ok {
			panic(t.Errorf("invalid value (%s) at index %d in table for 'concat'", t.TypeName(value), i))
		}
		if i < last {
			out = put(t, out, separator)
		}
	}
	return finish(t, out)
}

// joinStrings is concat in one allocation. It reports false unless all the parts are strings that fit in one.
func joinStrings(t *vm.Thread, parts []vm.Value, separator string) (vm.Value, bool) {
	t.Spend(stepFuel * len(parts))
	size := len(separator) * (len(parts) - 1)
	for _, part := range parts {
		text, ok := part.AsString()
		if size += len(text); !ok || size > vm.MaxStringLen {
			return vm.Nil, false
		}
	}
	out := allocate(t, size)[:0]
	for i, part := range parts {
		if i > 0 && separator != "" {
			out = append(out, separator...)
		}
		if text, _ := part.AsString(); len(text) == 1 {
			out = append(out, text[0])
		} else {
			out = append(out, text...)
		}
	}
	return vm.OwnedString(out), true
}

func tableCreate(t *vm.Thread, args vm.Args) vm.Value {
	size := t.CheckInt(args, 0)
	if size < 0 {
		panic(t.ArgError(0, "size out of range"))
	}
	table := newArray(t, size)
	if value, array := args.At(1), table.Array(); !value.IsNil() {
		for i := range array {
			array[i] = value
		}
	}
	return table.Value()
}

func tableFind(t *vm.Thread, args vm.Args) vm.Value {
	table, wanted, i := t.CheckTable(args, 0), t.CheckAny(args, 1), t.OptInt(args, 2, 1)
	if i < 1 {
		panic(t.ArgError(2, "index out of range"))
	}
	number, isNumber := wanted.AsNumber()
	for ; ; i++ {
		t.Spend(2)
		value := table.GetInt(i)
		if f, ok := value.AsNumber(); ok {
			if isNumber && f == number {
				return vm.Int(i)
			}
		} else if value.IsNil() {
			return vm.Nil
		} else if t.Equal(wanted, value) {
			return vm.Int(i)
		}
	}
}

func tableForEach(t *vm.Thread, args vm.Args) vm.Value {
	table, fn := t.CheckTable(args, 0), t.CheckFunction(args, 1)
	t.Spend(table.Slots())
	for key, value := range table.All {
		if result := t.Call(fn, key, value); !result.IsNil() {
			return result
		}
	}
	return vm.None
}

func tableForEachIndex(t *vm.Thread, args vm.Args) vm.Value {
	table, fn := t.CheckTable(args, 0), t.CheckFunction(args, 1)
	for i := range table.Len() {
		if result := t.Call(fn, vm.Int(i+1), table.GetInt(i+1)); !result.IsNil() {
			return result
		}
	}
	return vm.None
}

func tableMaxN(t *vm.Thread, args vm.Args) vm.Value {
	table, highest := t.CheckTable(args, 0), 0.0
	t.Spend(stepFuel * table.Slots())
	for key := range table.All {
		if f, ok := key.AsNumber(); ok && f > highest {
			highest = f
		}
	}
	return vm.Number(highest)
}

func tableInsert(t *vm.Thread, args vm.Args) vm.Value {
	table := t.CheckTable(args, 0)
	length := table.Len()
	at := length + 1
	if len(args) == 3 {
		at = t.CheckInt(args, 1)
	} else if len(args) != 2 {
		panic(t.Errorf("wrong number of arguments to 'insert'"))
	}
	t.CheckWritable(table)
	if at >= 1 && at <= length {
		// The last element goes first, since it alone may need the array to grow.
		setIndex(t, table, length+1, table.GetInt(length))
		moveRange(t, table, at, table, at+1, length-at)
	}
	setIndex(t, table, at, args[len(args)-1])
	return vm.None
}

func setIndex(t *vm.Thread, table *vm.Table, i int, value vm.Value) {
	if array := table.Array(); uint(i-1) < uint(len(array)) {
		array[i-1] = value
	} else {
		t.RawSet(table, vm.Int(i), value)
	}
}

func tableRemove(t *vm.Thread, args vm.Args) vm.Value {
	table := t.CheckTable(args, 0)
	list := table.Array()[:table.Len()]
	at := t.OptInt(args, 1, len(list))
	if at < 1 || at > len(list) {
		return vm.None
	}
	t.CheckWritable(table)
	removed := list[at-1]
	if at < len(list) {
		t.Spend(copy(list[at-1:], list[at:]) / 2)
	}
	list[len(list)-1] = vm.Nil
	return removed
}

func tableMove(t *vm.Thread, args vm.Args) vm.Value {
	source := t.CheckTable(args, 0)
	first, last, to := t.CheckInt(args, 1), t.CheckInt(args, 2), t.CheckInt(args, 3)
	target := source
	if !args.At(4).IsNil() {
		target = t.CheckTable(args, 4)
	}
	count := last - first + 1
	switch {
	case count <= 0:
		return target.Value()
	case count > math.MaxInt32:
		panic(t.ArgError(2, "too many elements to move"))
	case to+count-1 > math.MaxInt32:
		panic(t.ArgError(3, "destination wrap around"))
	}
	t.CheckWritable(target)
	sparse := count > 32 && count/2 > max(source.Slots(), target.Slots())
	if size := len(target.Array()); to >= 1 && to <= size+1 && to+count-1 > size {
		reserveArray(t, to+count-1)
		target.GrowArray(to + count - 1)
	}
	if sparse {
		moveSparse(t, source, first, target, to, count)
	} else {
		moveRange(t, source, first, target, to, count)
	}
	return target.Value()
}

// moveRange copies count elements between ranges that may overlap.
func moveRange(t *vm.Thread, source *vm.Table, from int, target *vm.Table, to, count int) {
	a, b := source.Array(), target.Array()
	if from >= 1 && to >= 1 && from-1+count <= len(a) && to-1+count <= len(b) {
		t.Spend(copy(b[to-1:], a[from-1:][:count]) / 2)
		return
	}
	backwards := source == target && to > from && to < from+count
	for i := range count {
		if backwards {
			i = count - 1 - i
		}
		t.Spend(lookupFuel)
		setIndex(t, target, to+i, source.GetInt(from+i))
	}
}

// moveSparse is moveRange for a range far larger than the tables. It visits only the keys that exist.
func moveSparse(t *vm.Thread, source *vm.Table, from int, target *vm.Table, to, count int) {
	moved := entriesInRange(t, source, from, count)
	for _, old := range entriesInRange(t, target, to, count) {
		setIndex(t, target, to+old.offset, vm.Nil)
	}
	for _, entry := range moved {
		setIndex(t, target, to+entry.offset, entry.value)
	}
}

type rangeEntry struct {
	offset int
	value  vm.Value
}

func entriesInRange(t *vm.Thread, table *vm.Table, from, count int) (entries []rangeEntry) {
	t.Spend(lookupFuel * table.Slots())
	for key, value := range table.All {
		f, ok := key.AsNumber()
		if i := vm.Truncate(f); ok && float64(i) == f && i >= from && i < from+count {
			entries = append(entries, rangeEntry{i - from, value})
		}
	}
	return entries
}

func tablePack(t *vm.Thread, args vm.Args) vm.Value {
	reserveArray(t, len(args))
	table := t.State().NewTable(len(args), 1)
	copy(table.Array(), args)
	table.Set(countKey, vm.Int(len(args)))
	return table.Value()
}

func tableUnpack(t *vm.Thread, args vm.Args) vm.Value {
	table := t.CheckTable(args, 0)
	first, last := t.OptInt(args, 1, 1), optLast(t, args, 2, table)
	count := last - first + 1
	if count <= 0 {
		return vm.None
	}
	if len(args)+count > maxValues || !t.HasRoom(count) {
		panic(t.Errorf("too many results to unpack"))
	}
	if array := table.Array(); first >= 1 && last <= len(array) {
		return t.Return(array[first-1 : last]...)
	}
	t.Spend(count * lookupFuel)
	slots, result := t.ReturnSlots(count)
	for i := range slots {
		slots[i] = table.GetInt(first + i)
	}
	return result
}
