// Package datatypes holds the values of Roblox's that are not instances: Enum,
// DateTime and Random. [Open] adds their globals to a state.
package datatypes

import (
	"slices"

	"github.com/sandstore/sandstore/bindings/internal/object"
	"github.com/sandstore/sandstore/runtime/luau/vm"
)

// Enum is a list of names. An item's value is its index.
type Enum struct {
	Name  string
	Items []string
}

// The enums.
var (
	CloseReason = &Enum{"CloseReason", []string{
		"Unknown", "RobloxMaintenance", "DeveloperShutdown", "DeveloperUpdate", "ServerEmpty", "OutOfMemory",
	}}
	DataStoreRequestType = &Enum{"DataStoreRequestType", []string{
		"GetAsync", "SetIncrementAsync", "UpdateAsync", "GetSortedAsync", "SetIncrementSortedAsync", "OnUpdate",
		"ListAsync", "GetVersionAsync", "RemoveVersionAsync", "StandardRead", "StandardWrite", "StandardList",
		"StandardRemove", "OrderedRead", "OrderedWrite", "OrderedList", "OrderedRemove",
	}}
	PlayerExitReason = &Enum{"PlayerExitReason", []string{"Unknown", "PlatformKick", "CreatorKick"}}
	SortDirection    = &Enum{"SortDirection", []string{"Ascending", "Descending"}}

	enums = []*Enum{CloseReason, DataStoreRequestType, PlayerExitReason, SortDirection}
)

// Open adds Enum, DateTime and Random to a state's globals. The seed is that of [Entropy].
func Open(s *vm.State, globals *vm.Table, seed uint64) {
	root := vm.Local[enumRoot](s)
	globals.Set(globalNames[0], root.Init(s, enumsClass, root))
	globals.Set(globalNames[1], dateTimeLibrary.Value())
	globals.Set(globalNames[2], randomLibrary.Value())
	Entropy(s).Seed(seed)
}

var globalNames = object.Keys("Enum", "DateTime", "Random")

// enumRoot is the global Enum. It makes a state's objects for an enum when a script first needs them.
type enumRoot struct {
	object.Base
	made []*enumType
}

type enumType struct {
	object.Base
	enum  *Enum
	items []enumItem
}

type enumItem struct {
	object.Base
	owner *enumType
	index int
}

var (
	enumsClass = object.Define(object.Class{Name: "Enums", Members: []object.Member{
		object.Method("GetEnums", "(): {Enum}", "Every enum that is emulated.", func(_ *enumRoot, t *vm.Thread, _ object.Args) vm.Value {
			return object.List(t, enums, func(e **Enum) vm.Value { return (*e).in(t.State()).Value() })
		}),
	}})
	enumClass = object.Define(object.Class{Name: "Enum", Members: []object.Member{
		object.Method("GetEnumItems", "(): {EnumItem}", "The items, by value.", func(e *enumType, t *vm.Thread, _ object.Args) vm.Value {
			return object.List(t, e.items, (*enumItem).Value)
		}),
		object.Method("FromName", "(name: string): EnumItem?", "The item of that name.", func(e *enumType, _ *vm.Thread, args object.Args) vm.Value {
			return e.item(slices.Index(e.enum.Items, args.String(0)))
		}),
		object.Method("FromValue", "(value: number): EnumItem?", "The item with that value.", func(e *enumType, _ *vm.Thread, args object.Args) vm.Value {
			return e.item(int(args.Int(0)))
		}),
	}})
	enumItemClass = object.Define(object.Class{Name: "EnumItem", Members: []object.Member{
		object.Property("Name", "string", "The item's name.", func(i *enumItem, _ *vm.Thread) vm.Value { return vm.String(i.name()) }),
		object.Property("Value", "number", "The item's number.", func(i *enumItem, _ *vm.Thread) vm.Value { return vm.Int(i.index) }),
		object.Property("EnumType", "Enum", "The enum that holds the item.", func(i *enumItem, _ *vm.Thread) vm.Value { return i.owner.Value() }),
		object.Method("IsA", "(enumName: string): boolean", "Whether the item belongs to that enum.", func(i *enumItem, _ *vm.Thread, args object.Args) vm.Value {
			return vm.Bool(args.String(0) == i.owner.enum.Name)
		}),
	}})
)

func (e *Enum) in(s *vm.State) *enumType {
	root := vm.Local[enumRoot](s)
	for _, made := range root.made {
		if made.enum == e {
			return made
		}
	}
	made := &enumType{enum: e, items: make([]enumItem, len(e.Items))}
	made.Init(s, enumClass, made)
	for i := range made.items {
		item := &made.items[i]
		item.owner, item.index = made, i
		item.Init(s, enumItemClass, item)
	}
	root.made = append(root.made, made)
	return made
}

// Item returns a state's value for the item of that name.
func (e *Enum) Item(s *vm.State, name string) vm.Value {
	return e.in(s).item(slices.Index(e.Items, name))
}

// Arg returns the name of the item that an argument is, names or numbers.
func (e *Enum) Arg(args object.Args, i int) string {
	index := -1
	if item, ok := args.At(i).AsObject().(*enumItem); ok && item.owner.enum == e {
		index = item.index
	} else if name, ok := args.At(i).AsString(); ok {
		index = slices.Index(e.Items, name)
	} else if n, ok := object.Integer(args.At(i)); ok {
		index = int(n)
	}
	if index < 0 || index >= len(e.Items) {
		panic(args.CastError(i, "token"))
	}
	return e.Items[index]
}

func (r *enumRoot) Index(t *vm.Thread, key vm.Value) vm.Value {
	for _, e := range enums {
		if e.Name == key.String() {
			return e.in(t.State()).Value()
		}
	}
	if value, ok := r.Member(t, key); ok {
		return value
	}
	panic(t.Errorf("Enum.%s is not emulated", key))
}

func (e *enumType) item(index int) vm.Value {
	if index < 0 || index >= len(e.items) {
		return vm.Nil
	}
	return e.items[index].Value()
}

func (e *enumType) String() string { return e.enum.Name }

func (e *enumType) Index(t *vm.Thread, key vm.Value) vm.Value {
	if item := e.item(slices.Index(e.enum.Items, key.String())); !item.IsNil() {
		return item
	}
	if value, ok := e.Member(t, key); ok {
		return value
	}
	panic(object.Errorf(`%s is not a valid member of "Enum.%s"`, key, e.enum.Name))
}

func (i *enumItem) name() string   { return i.owner.enum.Items[i.index] }
func (i *enumItem) String() string { return "Enum." + i.owner.enum.Name + "." + i.name() }
