package calls

import (
	"slices"

	"github.com/sandstore/sandstore/bindings/internal/instance"
	"github.com/sandstore/sandstore/bindings/internal/object"
	"github.com/sandstore/sandstore/runtime/luau/vm"
	"github.com/sandstore/sandstore/stores/wire"
)

// Listing is a kind of paged result.
type Listing struct {
	Class  *object.Class // inherits from PagesClass
	Method wire.Method
	Op     wire.Op
	// Item makes the value that scripts see for an entry.
	Item func(b *Broker, t *vm.Thread, entry *wire.Entry) vm.Value
}

type pages struct {
	instance.Instance
	listing *Listing
	target  *Target
	key     string
	query   wire.Query // for the next page
	items   []wire.Entry
}

// PagesClass is the superclass of every paged result.
var PagesClass = object.Define(object.Class{Name: "Pages", Super: instance.Class, Members: []object.Member{
	object.Property("IsFinished", "boolean", "Whether this is the last page.",
		func(p *pages, _ *vm.Thread) vm.Value { return vm.Bool(p.query.Cursor == "") }),
	object.Method("GetCurrentPage", "(): {any}", "The items of this page, which may be none even if more pages follow.",
		func(p *pages, t *vm.Thread, _ object.Args) vm.Value {
			return object.List(t, p.items, func(entry *wire.Entry) vm.Value { return p.listing.Item(p.target.Broker, t, entry) })
		}),
	object.Method("AdvanceToNextPageAsync", "()", "Fetches the next page, at the cost of another request. Fails on the last page.",
		func(p *pages, t *vm.Thread, _ object.Args) vm.Value {
			if p.query.Cursor == "" {
				panic(Raise(wire.NoPages.New()))
			}
			return p.fetch(t, vm.None)
		}),
}})

// CursorProperty is the member of the paged results that can be taken up again.
var CursorProperty = object.Property("Cursor", "string", "Where the next page starts, for a later listing; empty on the last page.",
	func(p *pages, _ *vm.Thread) vm.Value { return vm.String(p.query.Cursor) })

// List fetches the first page of a listing. The method returns its result.
func (target *Target) List(t *vm.Thread, listing *Listing, key string, query wire.Query) vm.Value {
	p := &pages{listing: listing, target: target, key: key, query: query}
	return p.fetch(t, p.Init(t.State(), listing.Class, p))
}

func (p *pages) fetch(t *vm.Thread, result vm.Value) vm.Value {
	c, query := p.target.Begin(t, p.listing.Method, p.listing.Op, p.key), p.query
	c.Request.Query = &query
	return c.Send(t, func(_ *Call, t *vm.Thread, reply *wire.Reply) vm.Value {
		t.Spend(100 * len(reply.Items))
		p.items, p.query.Cursor = slices.Clone(reply.Items), reply.Cursor
		return result
	})
}

var pairKeys = object.Keys("key", "value")

// Pair is the Item of a listing of keys with their values.
func Pair(b *Broker, t *vm.Thread, entry *wire.Entry) vm.Value {
	return object.Record(t, pairKeys, vm.String(entry.Key), b.Decode(t, entry.Value))
}
