package datastore

import (
	"github.com/sandstore/sandstore/bindings/internal/calls"
	"github.com/sandstore/sandstore/bindings/internal/datatypes"
	"github.com/sandstore/sandstore/bindings/internal/object"
	"github.com/sandstore/sandstore/runtime/luau/vm"
	"github.com/sandstore/sandstore/stores/wire"
)

var standardClass = object.Define(object.Class{Name: "DataStore", Super: storeClass, Members: []object.Member{
	object.Method("ListKeysAsync", "(prefix: string?, pageSize: number?, cursor: string?, excludeDeleted: boolean?): DataStoreKeyPages",
		"Pages of the keys that start with the prefix. Removed keys are listed too, unless excluded.",
		func(s *store, t *vm.Thread, args object.Args) vm.Value {
			query := prefixQuery(args)
			query.ExcludeDeleted = object.Optional(args, 3, object.Args.Bool, false)
			return s.target.List(t, &keyListing, "", query)
		}),
	object.Method("ListVersionsAsync", "(key: string, sortDirection: Enum.SortDirection?, minDate: number?, maxDate: number?, pageSize: number?): DataStoreVersionPages",
		"Pages of a key's versions: one for each UTC hour in which it was written, for 30 days.",
		func(s *store, t *vm.Thread, args object.Args) vm.Value {
			return s.target.List(t, &versionListing, args.String(0), wire.Query{
				Descending: object.Optional(args, 1, datatypes.SortDirection.Arg, "") == "Descending",
				MinTime:    object.Optional(args, 2, object.Args.Int, 0),
				MaxTime:    object.Optional(args, 3, object.Args.Int, 0),
				Count:      int(object.Optional(args, 4, object.Args.Int, 0)),
			})
		}),
	object.Method("GetVersionAsync", "(key: string, version: string): (any, DataStoreKeyInfo?)",
		"Reads one version of a key. A version that was replaced within its hour reads as nil.",
		func(s *store, t *vm.Thread, args object.Args) vm.Value {
			return s.versionCall(t, wire.GetVersionAsync, wire.OpGetVersion, args.String(0), &wire.Query{Version: args.String(1)}).Send(t, returnEntry)
		}),
	object.Method("GetVersionAtTimeAsync", "(key: string, timestamp: number): (any, DataStoreKeyInfo?)",
		"Reads the version of a key that was current at a time in Unix milliseconds.",
		func(s *store, t *vm.Thread, args object.Args) vm.Value {
			return s.versionCall(t, wire.GetVersionAtTimeAsync, wire.OpGetVersionAtTime, args.String(0), &wire.Query{At: args.Int(1)}).Send(t, returnEntry)
		}),
	object.Method("RemoveVersionAsync", "(key: string, version: string)", "Deprecated. Deletes one version of a key for good.",
		func(s *store, t *vm.Thread, args object.Args) vm.Value {
			return s.versionCall(t, wire.RemoveVersionAsync, wire.OpRemoveVersion, args.String(0), &wire.Query{Version: args.String(1)}).Send(t, calls.NoResults)
		}),
}})

func (s *store) versionCall(t *vm.Thread, method wire.Method, op wire.Op, key string, query *wire.Query) *calls.Call {
	c := s.begin(t, method, op, key)
	c.Request.Query = query
	return c
}

// prefixQuery reads the arguments that the listings of stores and of keys share.
func prefixQuery(args object.Args) wire.Query {
	return wire.Query{
		Prefix: object.Optional(args, 0, object.Args.String, ""),
		Count:  int(object.Optional(args, 1, object.Args.Int, 0)),
		Cursor: object.Optional(args, 2, object.Args.String, ""),
	}
}
