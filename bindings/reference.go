package bindings

import (
	"cmp"
	"slices"

	"github.com/sandstore/sandstore/bindings/internal/datatypes"
	"github.com/sandstore/sandstore/bindings/internal/object"
	"github.com/sandstore/sandstore/bindings/internal/scripts"
	"github.com/sandstore/sandstore/bindings/protocol"
	"github.com/sandstore/sandstore/runtime/luau/compile"
	"github.com/sandstore/sandstore/runtime/luau/vm"
)

// Reference is all that a script can name, for an editor.
type Reference struct {
	Globals []Member `json:"globals"`
	// Types has the classes by name, and libraries and enums as "typeof(task)" and
	// "typeof(Enum.SortDirection)".
	Types     map[string]Type `json:"types"`
	Services  []string        `json:"services"`  // for GetService
	Creatable []string        `json:"creatable"` // for Instance.new
}

// Type lists the members that a type adds to those of Super.
type Type struct {
	Super   string   `json:"super"`
	Members []Member `json:"members"`
}

// Member is a global, or a member of a Type.
type Member struct {
	Kind string `json:"kind"` // function, method, property or event
	Name string `json:"name"`
	// Signature is in Luau's notation: parameters and results, or a property's type.
	Signature string `json:"signature"`
	Help      string `json:"help"`
}

var memberKinds = [...]string{object.MethodMember: "method", object.PropertyMember: "property", object.EventMember: "event"}

// Describe reads a Reference from the class tables, and from the globals of a new
// server. Only members of classes have help, and functions have no signature.
func Describe() Reference {
	s := newServer(scripts.NewProgram(nil), new(protocol.Settings), 0)
	r := Reference{Types: map[string]Type{}, Services: s.game.ServiceNames(), Creatable: s.game.CreatableNames()}
	r.Globals = slices.DeleteFunc(r.fields("", newGlobals(s.tasks, s.game)), func(m Member) bool {
		return slices.Contains(absentGlobals, m.Name)
	})
	r.Globals = append(r.Globals, Member{Kind: "function", Name: "require"}, property("script", "Script")) // each script has its own
	for _, class := range object.Classes() {                                                               // only now, since some are defined at their first use
		if class.Super != nil || len(class.Members) > 0 {
			r.addClass(class)
		}
	}
	enums := r.Types["Enums"]
	for _, enum := range datatypes.Enums() {
		path, t := "Enum."+enum.Name, Type{Super: "Enum"}
		for _, item := range enum.Items {
			t.Members = append(t.Members, property(item, path))
		}
		r.Types[typeOf(path)] = t
		enums.Members = append(enums.Members, property(enum.Name, typeOf(path)))
	}
	r.Types["Enums"] = enums
	return r
}

func property(name, signature string) Member {
	return Member{Kind: memberKinds[object.PropertyMember], Name: name, Signature: signature}
}

func typeOf(path string) string { return "typeof(" + path + ")" }

func (r *Reference) addClass(class *object.Class) {
	var t Type
	if class.Super != nil {
		t.Super = class.Super.Name
	}
	for _, m := range class.Members {
		t.Members = append(t.Members, Member{memberKinds[m.Kind], m.Name, m.Signature, m.Help})
	}
	r.Types[class.Name] = t
}

// fields describes a table's entries, and adds a Type for each table among them.
func (r *Reference) fields(prefix string, table *vm.Table) (members []Member) {
	for key, value := range table.All {
		m := property(key.String(), value.Kind().String())
		if value.IsFunction() {
			m.Kind, m.Signature = "function", ""
		} else if library := value.AsTable(); library != nil {
			m.Signature = typeOf(prefix + m.Name)
			r.Types[m.Signature] = Type{Members: r.fields(prefix+m.Name+".", library)}
		} else if o, ok := value.AsObject().(interface{ Class() *object.Class }); ok {
			m.Signature = o.Class().Name
		}
		members = append(members, m)
	}
	slices.SortFunc(members, func(a, b Member) int { return cmp.Compare(a.Name, b.Name) })
	return members
}

// SyntaxError says why a source does not compile. Its Column counts bytes.
type SyntaxError = compile.Error

// CheckSyntax compiles a source as a server would, and returns any *SyntaxError.
func CheckSyntax(source string) error {
	_, err := compile.Source("", source)
	return err
}
