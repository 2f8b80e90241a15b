package instance

import (
	"cmp"
	"maps"
	"slices"

	"github.com/sandstore/sandstore/bindings/internal/object"
	"github.com/sandstore/sandstore/runtime/luau/vm"
)

// tag knows the instances in the game that have it.
type tag struct {
	holders        map[*Instance]uint64 // with the order in which they came
	added, removed Signal
}

func (tree *Tree) tag(name string) *tag {
	if tree.tags == nil {
		tree.tags = map[string]*tag{}
	}
	if tree.tags[name] == nil {
		tree.tags[name] = &tag{holders: map[*Instance]uint64{}}
	}
	return tree.tags[name]
}

func (g *tag) update(in *Instance, holds bool) {
	tree, signal := TreeOf(in.State()), &g.removed
	if delete(g.holders, in); holds {
		tree.arrivals++
		g.holders[in], signal = tree.arrivals, &g.added
	}
	tree.visits += 5 * (1 + signal.Listeners())
	signal.Fire(in.tasks(), in.Value())
}

// Tagged returns the instances in the game that have a tag.
func (tree *Tree) Tagged(name string) []*Instance {
	holders := tree.tag(name).holders
	tree.visits += 20 * len(holders)
	return slices.SortedFunc(maps.Keys(holders), func(a, b *Instance) int { return cmp.Compare(holders[a], holders[b]) })
}

// TagsInUse returns the tags that instances in the game have, sorted.
func (tree *Tree) TagsInUse() []string {
	tree.visits += 20 * len(tree.tags)
	return slices.DeleteFunc(slices.Sorted(maps.Keys(tree.tags)), func(name string) bool { return len(tree.tags[name].holders) == 0 })
}

// TagSignals returns the events for an instance with a tag entering and leaving the game.
func (tree *Tree) TagSignals(name string) (added, removed *Signal) {
	return &tree.tag(name).added, &tree.tag(name).removed
}

func (in *Instance) hasTag(name string) bool {
	return in.place().tags != nil && in.node.tags.Get(vm.String(name)).Truthy()
}

// Tags returns the instance's tags, sorted.
func (in *Instance) Tags() (names []string) {
	if in.place().tags != nil {
		for name := range in.node.tags.All {
			names = append(names, name.String())
		}
		TreeOf(in.State()).visits += 10 * len(names)
		slices.Sort(names)
	}
	return names
}

// SetTag adds or removes a tag.
func (in *Instance) SetTag(name string, has bool) {
	if in.hasTag(name) == has {
		return
	}
	if in.node.tags == nil {
		in.node.tags = in.State().NewTable(0, 0)
	}
	if in.node.tags.Set(vm.String(name), vm.Nil); has {
		in.node.tags.Set(vm.String(name), vm.True)
	}
	if in.node.inGame {
		TreeOf(in.State()).tag(name).update(in, has)
	}
}

// TagMethods declares the methods for tags. target picks the instance that they
// act on, and the arguments that are left; first is the parameters that it takes.
func TagMethods(first string, target func(self Any, args object.Args) (*Instance, object.Args)) []object.Member {
	declare := func(name, signature, help string, call func(in *Instance, t *vm.Thread, args object.Args) vm.Value) object.Member {
		return object.Method(name, signature, help, func(self Any, t *vm.Thread, args object.Args) vm.Value {
			in, args := target(self, args)
			result := call(in, t, args)
			Settle(t)
			return result
		})
	}
	set := func(has bool) func(*Instance, *vm.Thread, object.Args) vm.Value {
		return func(in *Instance, _ *vm.Thread, args object.Args) vm.Value {
			in.SetTag(args.String(0), has)
			return vm.None
		}
	}
	withTag := "(tag: string)"
	if first != "" {
		withTag = "(" + first + ", tag: string)"
	}
	return []object.Member{
		declare("AddTag", withTag, "Gives the instance a tag.", set(true)),
		declare("RemoveTag", withTag, "Takes a tag from the instance.", set(false)),
		declare("HasTag", withTag+": boolean", "Whether the instance has a tag.",
			func(in *Instance, _ *vm.Thread, args object.Args) vm.Value { return vm.Bool(in.hasTag(args.String(0))) }),
		declare("GetTags", "("+first+"): {string}", "The instance's tags.", func(in *Instance, t *vm.Thread, _ object.Args) vm.Value {
			return object.List(t, in.Tags(), func(name *string) vm.Value { return vm.String(*name) })
		}),
	}
}
