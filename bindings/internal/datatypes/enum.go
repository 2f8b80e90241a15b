package datatypes

import (
	"slices"
	"sync"

	"github.com/sandstore/sandstore/bindings/internal/catalog"
	"github.com/sandstore/sandstore/bindings/internal/object"
	"github.com/sandstore/sandstore/runtime/luau/vm"
)

// Enum is one of Roblox's enums.
type Enum struct {
	Name   string
	Items  []string
	values []int
}

// The enums that the services use.
var (
	CloseReason          = EnumNamed("CloseReason")
	DataStoreRequestType = EnumNamed("DataStoreRequestType")
	PlayerExitReason     = EnumNamed("PlayerExitReason")
	SortDirection        = EnumNamed("SortDirection")
)

var enums sync.Map

// EnumNamed returns the enum of that name, or nil.
func EnumNamed(name string) *Enum {
	e, ok := enums.Load(name)
	if !ok {
		items, values := catalog.EnumItems(name)
		if items == nil {
			return nil
		}
		e, _ = enums.LoadOrStore(name, &Enum{name, items, values})
	}
	return e.(*Enum)
}

// Enums returns every enum.
func Enums() (all []*Enum) {
	for _, name := range catalog.EnumNames() {
		all = append(all, EnumNamed(name))
	}
	return all
}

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
		object.Method("GetEnums", "(): {Enum}", "Every enum.", func(_ *enumRoot, t *vm.Thread, _ object.Args) vm.Value {
			return object.List(t, Enums(), func(e **Enum) vm.Value {
				t.Spend(500)
				return (*e).in(t.State()).Value()
			})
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
			return e.item(slices.Index(e.enum.values, int(args.Int(0))))
		}),
	}})
	enumItemClass = object.Define(object.Class{Name: "EnumItem", Members: []object.Member{
		object.Property("Name", "string", "The item's name.", func(i *enumItem, _ *vm.Thread) vm.Value { return vm.String(i.name()) }),
		object.Property("Value", "number", "The item's number.", func(i *enumItem, _ *vm.Thread) vm.Value { return vm.Int(i.owner.enum.values[i.index]) }),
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
		index = slices.Index(e.values, int(n))
	}
	if index < 0 {
		panic(args.CastError(i, "token"))
	}
	return e.Items[index]
}

func (r *enumRoot) Index(t *vm.Thread, key vm.Value) vm.Value {
	if value, ok := r.Member(t, key); ok {
		return value
	}
	if e := EnumNamed(key.String()); e != nil {
		return e.in(t.State()).Value()
	}
	t.Spend(catalog.SearchFuel)
	panic(object.Errorf(`%s is not a valid member of "Enum"`, key))
}

func (e *enumType) item(index int) vm.Value {
	if index < 0 {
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
