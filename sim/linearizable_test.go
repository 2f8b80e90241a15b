package sim_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/anishathalye/porcupine"

	"github.com/sandstore/sandstore/bindings/protocol"
	"github.com/sandstore/sandstore/sim"
	"github.com/sandstore/sandstore/sim/faults"
)

// clients prints each call as it begins and as it ends, so that the history is
// what scripts saw. No key holds 0, which stands for nil.
const clients = `
local store = game:GetService("DataStoreService"):GetDataStore("S")
local map = game:GetService("MemoryStoreService"):GetHashMap("M")
local options = Instance.new("DataStoreGetOptions")
options.UseCache = USE_CACHE
local function add(n) return function(old) return (old or 0) + n end end
local calls = {
	{ "store", "get", function() return store:GetAsync("k", options) end },
	{ "store", "set", function(n) store:SetAsync("k", n) end },
	{ "store", "add", function(n) return store:IncrementAsync("k", n) end },
	{ "store", "add", function(n) return store:UpdateAsync("k", add(n)) end },
	{ "store", "remove", function() return store:RemoveAsync("k") end },
	{ "map", "get", function() return map:GetAsync("k") end },
	{ "map", "set", function(n) map:SetAsync("k", n, 3600) end },
	{ "map", "add", function(n) return map:UpdateAsync("k", add(n), 3600) end },
}
for client = 1, 2 do
	task.spawn(function()
		for _ = 1, 30 do
			local call, n = calls[math.random(#calls)], math.random(1e6)
			print(client, "begin", call[1], call[2], n)
			local ok, result = pcall(call[3], n)
			print(client, "end", ok, if ok then result or 0 else 0)
		end
	end)
end`

type invocation struct {
	place, op string
	n         int
}

type response struct {
	ok bool
	n  int
}

// registers is one number in each place. A call that failed may have taken effect.
var registers = porcupine.NondeterministicModel{
	Partition: func(history []porcupine.Operation) [][]porcupine.Operation {
		parts := make([][]porcupine.Operation, 2)
		for _, op := range history {
			part := strings.Count(op.Input.(invocation).place, "map")
			parts[part] = append(parts[part], op)
		}
		return parts
	},
	Init: func() []any { return []any{0} },
	Step: func(state, input, output any) []any {
		before, in, out := state.(int), input.(invocation), output.(response)
		after := map[string]int{"get": before, "set": in.n, "add": before + in.n, "remove": 0}[in.op]
		switch result := map[string]int{"get": before, "add": after, "remove": before}[in.op]; {
		case !out.ok:
			return []any{before, after}
		case out.n == result:
			return []any{after}
		}
		return nil
	},
	Equal: func(a, b any) bool { return a == b },
}

func linearizable(t *testing.T, seed uint64, useCache bool) (ok bool, injected int) {
	var history []porcupine.Operation
	var clock int64
	open := map[[2]int]porcupine.Operation{}
	config := sim.DefaultConfig()
	config.Seed, config.Faults = seed, faults.Chaos
	config.OnEvent = func(e *sim.Event) {
		if e.Kind != sim.Print {
			return
		}
		var client int
		var in invocation
		var out response
		clock++
		if _, err := fmt.Sscanf(e.Text, "%d begin %s %s %d", &client, &in.place, &in.op, &in.n); err == nil {
			open[[2]int{e.Server, client}] = porcupine.Operation{Input: in, Call: clock}
		} else if _, err := fmt.Sscanf(e.Text, "%d end %t %d", &client, &out.ok, &out.n); err == nil {
			op := open[[2]int{e.Server, client}]
			op.Output, op.Return = out, clock
			history = append(history, op)
		}
	}
	source := sim.Source{Name: "clients", Text: strings.Replace(clients, "USE_CACHE", fmt.Sprint(useCache), 1)}
	summary, err := sim.New(config).Run(t.Context(), sim.Job{Root: protocol.Tree(source), Servers: 3, Players: 1, For: time.Hour})
	if err != nil || len(history) != 3*2*30 {
		t.Fatalf("seed %d: %d calls, %v", seed, len(history), err)
	}
	return porcupine.CheckOperations(registers.ToModel(), history), summary.Faults
}

func TestUncachedCallsAreLinearizableUnderChaos(t *testing.T) {
	total := 0
	for seed := range uint64(50) {
		ok, injected := linearizable(t, seed, false)
		if total += injected; !ok {
			t.Errorf("seed %d is not linearizable", seed)
		}
	}
	if total < 1000 {
		t.Errorf("only %d faults were injected", total)
	}
}

func TestCachedReadsAreNotLinearizable(t *testing.T) {
	if ok, _ := linearizable(t, 1, true); ok {
		t.Error("the check did not notice the cache")
	}
}
