package datastore

import (
	"github.com/sandstore/sandstore/bindings/internal/calls"
	"github.com/sandstore/sandstore/bindings/internal/codec"
	"github.com/sandstore/sandstore/bindings/internal/instance"
	"github.com/sandstore/sandstore/bindings/internal/object"
	"github.com/sandstore/sandstore/bindings/internal/scheduler"
	"github.com/sandstore/sandstore/runtime/luau/vm"
	"github.com/sandstore/sandstore/stores/wire"
)

// options is an instance of any of the option classes. Each uses one field.
type options struct {
	instance.Instance
	allScopes bool
	skipCache bool
	metadata  string
}

var (
	storeOptionsClass = object.Define(object.Class{Name: "DataStoreOptions", Super: instance.Class, Members: []object.Member{
		object.Writable(object.Property("AllScopes", "boolean", "Makes a store span every scope, with keys of the form \"scope/key\".",
			func(o *options, _ *vm.Thread) vm.Value { return vm.Bool(o.allScopes) }),
			func(o *options, _ *vm.Thread, value object.Args) { o.allScopes = value.Bool(0) }),
		object.Method("SetExperimentalFeatures", "(features: {[string]: boolean})", "Has no effect, here or on Roblox.",
			func(_ *options, _ *vm.Thread, args object.Args) vm.Value {
				args.Dictionary(0)
				return vm.None
			}),
	}})
	getOptionsClass = object.Define(object.Class{Name: "DataStoreGetOptions", Super: instance.Class, Members: []object.Member{
		object.Writable(object.Property("UseCache", "boolean", "Set it to false to read from the service rather than the server's cache.",
			func(o *options, _ *vm.Thread) vm.Value { return vm.Bool(!o.skipCache) }),
			func(o *options, _ *vm.Thread, value object.Args) { o.skipCache = !value.Bool(0) }),
	}})
	setOptionsClass       = object.Define(object.Class{Name: "DataStoreSetOptions", Super: instance.Class, Members: metadataMembers})
	incrementOptionsClass = object.Define(object.Class{Name: "DataStoreIncrementOptions", Super: instance.Class, Members: metadataMembers})

	metadataMembers = []object.Member{
		object.Method("GetMetadata", "(): {[string]: any}", "A copy of the metadata that these options will write.",
			func(o *options, t *vm.Thread, _ object.Args) vm.Value { return decodeMetadata(t, o.metadata) }),
		object.Method("SetMetadata", "(attributes: {[string]: any})", "Sets the metadata to write with the value: 300 bytes of JSON at most.",
			func(o *options, t *vm.Thread, args object.Args) vm.Value {
				json, err := encodeMetadata(t, args.Dictionary(0).Value())
				raiseIf(err)
				o.metadata = json
				return vm.None
			}),
	}
)

// NewOptions returns a new instance of the option class of that name, if there is one.
func NewOptions(s *vm.State, className string) (*instance.Instance, bool) {
	for _, class := range []*object.Class{storeOptionsClass, getOptionsClass, setOptionsClass, incrementOptionsClass} {
		if class.Name == className {
			o := new(options)
			o.Init(s, class, o)
			return &o.Instance, true
		}
	}
	return nil, false
}

// encodeMetadata leaves the limits of metadata to the call that writes it, unless it is larger than any value.
func encodeMetadata(t *vm.Thread, table vm.Value) (string, *wire.Error) {
	limits := &scheduler.Of(t).Settings.Limits.DataStore
	json, err := new(codec.Codec).Encode(t, table, codec.Strict, max(limits.ValueBytes, limits.MetadataBytes))
	if err != nil {
		return "", calls.Unencodable(err, wire.AttributeSizeTooLarge.New(limits.MetadataBytes), wire.MetadataFormatInvalid.New())
	}
	if json == "[]" {
		return "", nil
	}
	return json, nil
}

func decodeMetadata(t *vm.Thread, json string) vm.Value {
	if value, ok := new(codec.Codec).Decode(t, json); ok {
		return value
	}
	return t.State().NewTable(0, 0).Value()
}
