package vm

// The functions that iterate over tables. A for loop recognises Next and the iterator of Ipairs, and
// walks the table itself.
var (
	// Next is the function next.
	Next = SharedNative("next", func(t *Thread, args Args) Value {
		table := t.CheckTable(args, 0)
		t.SpendOnText(args.At(1))
		position := table.positionAfter(args.At(1))
		if position < 0 {
			panic(t.runtimeError("invalid key to 'next'"))
		}
		key, value, after := table.Next(position)
		t.Spend(after - position)
		if key.IsNil() {
			return Nil
		}
		return t.Return(key, value)
	})

	// Pairs is the function pairs.
	Pairs = SharedNative("pairs", func(t *Thread, args Args) Value {
		return t.Return(Next.Value(), t.CheckTable(args, 0).Value(), Nil)
	})

	// Ipairs is the function ipairs.
	Ipairs = SharedNative("ipairs", func(t *Thread, args Args) Value {
		return t.Return(nextItem.Value(), t.CheckTable(args, 0).Value(), Int(0))
	})

	nextItem = SharedNative("", func(t *Thread, args Args) Value {
		index := t.CheckInt(args, 1) + 1
		value := t.CheckTable(args, 0).GetInt(index)
		if value.IsNil() {
			return None
		}
		return t.Return(Int(index), value)
	})
)

// While a loop walks a table, its first register holds one of these, its second the table, and the
// bits of its third the position.
const (
	walkAllBits = internalBits + 0x100 + iota
	walkItemsBits
)

// prepareIteration runs OpForInPrepare on the three values at a stack index.
func (t *Thread) prepareIteration(at int) {
	subject := t.stack[at]
	if !subject.IsFunction() {
		if handler := t.metamethod(subject, eventIter); !handler.IsNil() {
			results := t.callFromGo(handler, []Value{subject}, 3)
			copy(t.stack[at:at+3], t.stack[results:])
			if t.stack[at].IsNil() {
				panic(t.runtimeError("attempt to call a nil value"))
			}
		} else if !t.metamethod(subject, eventCall).IsNil() {
			return
		} else if subject.bits == tableBits {
			t.stack[at], t.stack[at+1], t.stack[at+2] = Next.Value(), subject, Nil
		} else {
			panic(t.runtimeError("attempt to iterate over a %s value", t.TypeName(subject)))
		}
	}
	loop := t.stack[at : at+3]
	if loop[0].bits != nativeBits || loop[1].bits != tableBits {
		return
	}
	switch fn := loop[0].function(); {
	case fn == Next && loop[2].IsNil():
		loop[0] = Value{bits: walkAllBits}
	case fn == nextItem && loop[2] == Int(0):
		loop[0], loop[2] = Value{bits: walkItemsBits}, Nil
	}
}

// prepareRange makes the three values of a numeric for loop numbers.
func (t *Thread) prepareRange(limit, step, index *Value) {
	for i, part := range [...]*Value{index, limit, step} {
		t.SpendOnText(*part)
		f, ok := part.ToNumber()
		if !ok {
			name := [...]string{"initial value", "limit", "step"}[i]
			panic(t.runtimeError("invalid 'for' %s (number expected, got %s)", name, t.TypeName(*part)))
		}
		*part = Number(f)
	}
}
