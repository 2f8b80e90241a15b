package vm

// Field is one entry of a shared table.
type Field struct {
	Name  string
	Value Value
}

// Func returns the field for a native that scripts call by that name.
func Func(name string, native Native) Field { return Field{name, SharedNative(name, native).Value()} }

// SharedNative returns a function that belongs to no state, and that all of them may use at once.
func SharedNative(name string, native Native) *Function {
	return &Function{id: sharedIdentity(name), proto: &Proto{Name: name, Vararg: true}, native: native}
}

// SharedTable returns a frozen table that belongs to no state, and that all of them may use at once.
// A library costs a new state nothing that way. The values must be shared or plain.
func SharedTable(fields ...Field) *Table {
	t := allocateTable(0, blockSize(len(fields)))
	for _, field := range fields {
		t.Set(Name(field.Name), field.Value)
		t.id = t.id*31 + sharedIdentity(field.Name)
	}
	t.id |= sharedIdentityBit
	for e := range eventCount {
		t.handler(e)
	}
	t.frozen, t.shared = true, true
	return t
}

// sharedIdentityBit keeps shared objects apart from the first two billion that a state makes.
const sharedIdentityBit = 1 << 31

func sharedIdentity(name string) identity { return identity(hashString(name)) | sharedIdentityBit }
