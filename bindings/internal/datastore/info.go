package datastore

import (
	"github.com/sandstore/sandstore/bindings/internal/calls"
	"github.com/sandstore/sandstore/bindings/internal/instance"
	"github.com/sandstore/sandstore/bindings/internal/object"
	"github.com/sandstore/sandstore/runtime/luau/vm"
	"github.com/sandstore/sandstore/stores/wire"
)

const infoFuel = 60

// keyInfo describes the version of a key that a call read or wrote.
type keyInfo struct {
	instance.Instance
	version  wire.Version
	userIDs  []int64
	metadata string
}

func (s *store) keyInfo(t *vm.Thread, entry *wire.Entry) vm.Value {
	if entry.Value == "" || s.target.Kind == wire.Ordered {
		return vm.Nil
	}
	t.Spend(infoFuel)
	info := &keyInfo{version: entry.Version, userIDs: entry.UserIDs, metadata: entry.Metadata}
	return info.Init(t.State(), keyInfoClass, info)
}

func millis(at wire.Time) vm.Value { return vm.Number(float64(at.UnixMilli())) }

var keyInfoClass = object.Define(object.Class{Name: "DataStoreKeyInfo", Super: instance.Class, Members: []object.Member{
	object.Property("CreatedTime", "number", "When the key was first written, in Unix milliseconds.",
		func(k *keyInfo, _ *vm.Thread) vm.Value { return millis(k.version.Created) }),
	object.Property("UpdatedTime", "number", "When this version was written, in Unix milliseconds.",
		func(k *keyInfo, _ *vm.Thread) vm.Value { return millis(k.version.Updated) }),
	object.Property("Version", "string", "The id of this version, for GetVersionAsync.",
		func(k *keyInfo, _ *vm.Thread) vm.Value { return vm.String(k.version.String()) }),
	object.Method("GetUserIds", "(): {number}", "The users whose data the key holds, as its writer listed them.",
		func(k *keyInfo, t *vm.Thread, _ object.Args) vm.Value {
			return object.List(t, k.userIDs, func(id *int64) vm.Value { return vm.Number(float64(*id)) })
		}),
	object.Method("GetMetadata", "(): {[string]: any}", "A copy of the metadata that was written with this version.",
		func(k *keyInfo, t *vm.Thread, _ object.Args) vm.Value { return decodeMetadata(t, k.metadata) }),
}})

// listed is a store, a key or a version on a page.
type listed struct {
	instance.Instance
	entry *wire.Entry
}

// listedAs returns the maker of a listing's items, whose class has that name and those members.
func listedAs(name string, members ...object.Member) func(*calls.Broker, *vm.Thread, *wire.Entry) vm.Value {
	class := object.Define(object.Class{Name: name, Super: instance.Class, Members: members})
	return func(_ *calls.Broker, t *vm.Thread, entry *wire.Entry) vm.Value {
		t.Spend(infoFuel)
		item := &listed{entry: entry}
		return item.Init(t.State(), class, item)
	}
}

func listedName(l *listed, _ *vm.Thread) vm.Value    { return vm.String(l.entry.Key) }
func listedUpdated(l *listed, _ *vm.Thread) vm.Value { return millis(l.entry.Version.Updated) }

func pagesClass(name string, members ...object.Member) *object.Class {
	return object.Define(object.Class{Name: name, Super: calls.PagesClass, Members: members})
}

var (
	storeListing = calls.Listing{
		Class: pagesClass("DataStoreListingPages", calls.CursorProperty), Method: wire.ListDataStoresAsync, Op: wire.OpListStores,
		Item: listedAs("DataStoreInfo",
			object.Property("DataStoreName", "string", "The store's name, for GetDataStore.", listedName),
			object.Property("CreatedTime", "number", "When the store was first written, in Unix milliseconds.",
				func(l *listed, _ *vm.Thread) vm.Value { return millis(l.entry.Version.Created) }),
			object.Property("UpdatedTime", "number", "When the store was last written, in Unix milliseconds.", listedUpdated),
		),
	}
	keyListing = calls.Listing{
		Class: pagesClass("DataStoreKeyPages", calls.CursorProperty), Method: wire.ListKeysAsync, Op: wire.OpList,
		Item: listedAs("DataStoreKey",
			object.Property("KeyName", "string", "The key; under AllScopes, with its scope in front.", listedName),
		),
	}
	versionListing = calls.Listing{
		Class: pagesClass("DataStoreVersionPages"), Method: wire.ListVersionsAsync, Op: wire.OpListVersions,
		Item: listedAs("DataStoreObjectVersionInfo",
			object.Property("Version", "string", "The id of this version, for GetVersionAsync.",
				func(l *listed, _ *vm.Thread) vm.Value { return vm.String(l.entry.Version.String()) }),
			object.Property("CreatedTime", "number", "When this version was written, in Unix milliseconds.", listedUpdated),
			object.Property("IsDeleted", "boolean", "Whether this version marks the key's removal.",
				func(l *listed, _ *vm.Thread) vm.Value { return vm.Bool(l.entry.Deleted) }),
		),
	}
	sortedListing = calls.Listing{Class: pagesClass("DataStorePages"), Method: wire.GetSortedAsync, Op: wire.OpList, Item: calls.Pair}
)
