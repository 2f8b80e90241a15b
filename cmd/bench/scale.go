//go:build unix

package main

import (
	"context"
	"fmt"
	"log"
	"math"
	"runtime"
	"time"

	"github.com/sandstore/sandstore/bindings/protocol"
	"github.com/sandstore/sandstore/sim"
)

// scaleScript fills a structure, and then prints before and after each batch of an operation.
const scaleScript = `
local Data, Memory = game:GetService("DataStoreService"), game:GetService("MemoryStoreService")
local size, batch, it = %d, %d, %s
local uncached = Instance.new("DataStoreGetOptions")
uncached.UseCache = false
local function write(key, score) %s end
local function anyKey() return "User_" .. math.random(size) end
local function anyScore() return math.random(1e9) end
for i = 1, size do
	write("User_" .. i, anyScore())
	if i %% 1000 == 0 then task.wait() end
end
local operations = { function() write(anyKey(), anyScore()) end, function() %s end, function() %s end }
for _, operation in operations do
	for _ = 1, %d do
		task.wait(5)
		print()
		for _ = 1, batch do operation() end
		print()
	end
end`

var structures = []struct{ name, open, write, read, page string }{
	{"data store", `Data:GetDataStore("s")`, `it:SetAsync(key, score)`, `local _ = it:GetAsync(anyKey(), uncached)`,
		`it:ListKeysAsync("User_" .. math.random(10, 99), 50):GetCurrentPage()`},
	{"ordered store", `Data:GetOrderedDataStore("s")`, `it:SetAsync(key, score)`, `local _ = it:GetAsync(anyKey(), uncached)`,
		`it:GetSortedAsync(true, 50, anyScore() // 2):GetCurrentPage()`},
	{"sorted map", `Memory:GetSortedMap("s")`, `it:SetAsync(key, score, 86400, score)`, `local _ = it:GetAsync(anyKey())`,
		`local _ = it:GetRangeAsync(Enum.SortDirection.Ascending, 50, { sortKey = anyScore() // 2 })`},
	{"queue", `Memory:GetQueue("s", 1)`, `it:AddAsync(key, 86400, score)`, `local _ = it:ReadAsync(1)`,
		`local _ = it:ReadAsync(50, false, 0)`},
}

// scale compares a script's calls on 1,000,000 keys with the same on 10,000, through the Go API.
func (b *bench) scale() {
	const batch, batches = 150, 41
	for _, s := range structures {
		var costs [2][]float64
		for i, size := range []int{10_000, 1_000_000 - batch*batches} {
			costs[i] = batchTimes(fmt.Sprintf(scaleScript, size, batch, s.open, s.write, s.read, s.page, batches))
		}
		for i, operation := range []string{"A write", "A read", "A page of 50"} {
			small, large := median(costs[0][i*batches:][:batches])/batch, median(costs[1][i*batches:][:batches])/batch
			row(operation+", 1,000,000 keys, "+s.name, "Go API", duration(large), "10,000 keys "+duration(small), times(large/small))
		}
	}
}

// batchTimes runs a script, and returns the seconds between each pair of its prints.
func batchTimes(source string) (seconds []float64) {
	config := sim.DefaultConfig()
	config.Latency, config.Limits.Off, config.Memory = 0, true, math.MaxInt32
	var began time.Time
	config.OnEvent = func(e *sim.Event) {
		switch {
		case e.Kind == sim.Error:
			log.Fatal("bench: ", e.Text)
		case e.Kind != sim.Print:
		case began.IsZero():
			if seconds == nil {
				runtime.GC() // of what filling the structure left
			}
			began = time.Now()
		default:
			seconds, began = append(seconds, time.Since(began).Seconds()), time.Time{}
		}
	}
	job := sim.Job{Root: protocol.Tree(sim.Source{Name: "scale.luau", Text: source}), Servers: 1, For: time.Hour}
	must(sim.New(config).Run(context.Background(), job))
	return seconds
}
