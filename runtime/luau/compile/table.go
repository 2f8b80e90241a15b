package compile

import (
	"slices"

	"github.com/sandstore/sandstore/runtime/luau/syntax"
	"github.com/sandstore/sandstore/runtime/luau/vm"
)

// listBatch is how many list items wait in registers before they are stored.
const listBatch = 16

func (f *function) table(e *syntax.Table, target int) {
	if f.record(e, target) {
		return
	}
	arraySize, hashSize := f.tableSize(e)
	f.emit(vm.Instruction{Op: vm.OpNewTable, A: vm.Reg(target), D: int32(arraySize), K: vm.Int(hashSize)})

	first, stored := f.free, 0
	flush := func(count int) {
		if count != 0 {
			f.emit(vm.Instruction{Op: vm.OpSetList, A: vm.Reg(first), B: vm.Reg(target), D: int32(stored), N: int16(count)})
			stored += count
			f.release(first)
		}
	}
	for i, item := range e.Items {
		if waiting := f.free - first; item.Key != nil || waiting == listBatch {
			flush(waiting)
		}
		switch {
		case item.Key != nil:
			f.at = item.Value.Start()
			p := f.element(operand{register: target}, item.Key)
			f.access(p.set, p, f.value(item.Value))
			f.release(first)
		case i == len(e.Items)-1 && isMultiple(item.Value):
			f.multiple(item.Value, vm.Multiple)
			flush(vm.Multiple)
		default:
			f.temporary(item.Value)
		}
	}
	flush(f.free - first)
}

// tableSize returns the sizes that a constructor starts with.
func (f *function) tableSize(e *syntax.Table) (arraySize, hashSize int) {
	named, numbered := 0, 0
	for i, item := range e.Items {
		if item.Kind == syntax.ListItem {
			if _, isVararg := item.Value.(*syntax.Vararg); !isVararg || i < len(e.Items)-1 {
				arraySize++
			}
			continue
		}
		hashSize++
		if item.Kind == syntax.RecordItem {
			named++
		} else if k, known := f.constant(item.Key); known && itemIndex(k) == numbered+1 {
			numbered++
		}
	}
	// [1] = a, [2] = b counts as a list when all the other items are named.
	if named+numbered == len(e.Items) {
		return numbered, named
	}
	return arraySize, hashSize
}

// record compiles a constructor whose keys are all constant strings, as the copy of a finished table.
func (f *function) record(e *syntax.Table, target int) bool {
	if len(e.Items) == 0 || slices.ContainsFunc(e.Items, func(item syntax.TableItem) bool {
		key, known := f.constant(item.Key)
		return !known || !key.IsString()
	}) {
		return false
	}
	type pending struct {
		key   int
		value syntax.Expr
	}
	var keys, values []vm.Value
	var remaining []pending
	positions := make(map[string]int, len(e.Items))
	for _, item := range e.Items {
		key, _ := f.constant(item.Key)
		position, repeated := positions[key.String()]
		value, known := f.constant(item.Value)
		if !repeated {
			position = len(keys)
			positions[key.String()] = position
			keys, values = append(keys, key), append(values, vm.False)
		}
		if known && !repeated && !value.IsNil() {
			values[position] = value
		} else {
			remaining = append(remaining, pending{position, item.Value})
		}
	}
	template, nodes := vm.NewTemplate(keys, values)
	f.emit(vm.Instruction{Op: vm.OpNewRecord, A: vm.Reg(target), K: template})
	first := f.free
	for _, field := range remaining {
		source := f.value(field.value)
		f.emit(vm.Instruction{Op: vm.OpInitField, A: vm.Reg(source), B: vm.Reg(target), D: int32(nodes[field.key])})
		f.release(first)
	}
	return true
}
