package sim_test

import (
	"context"
	"fmt"
	"log"
	"time"

	"github.com/sandstore/sandstore/sim"
	"github.com/sandstore/sandstore/sim/faults"
	"github.com/sandstore/sandstore/sim/project"
)

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

// Make a universe, run a script on a game server, and read what it saved.
func ExampleServer_Run() {
	session := must(sim.New(sim.DefaultConfig()).Open(context.Background()))
	defer session.Close()
	server := must(session.Start(nil, sim.ServerOptions{}))

	must(server.Run(`game:GetService("DataStoreService"):GetDataStore("Saves"):SetAsync(...)`, "User_1", map[string]int{"Coins": 10}))
	fmt.Println(session.Peek("Saves", "User_1"))
	// Output: {"Coins":10}
}

// Move the clock past an item's expiry.
func ExampleSession_Advance() {
	session := must(sim.New(sim.DefaultConfig()).Open(context.Background()))
	defer session.Close()
	server := must(session.Start(nil, sim.ServerOptions{}))

	const locks = `local locks = game:GetService("MemoryStoreService"):GetHashMap("Locks") `
	fmt.Println(server.Run(locks + `locks:SetAsync("User_1", "mine", 3600) return locks:GetAsync("User_1")`))
	session.Advance(time.Hour)
	fmt.Println(server.Run(locks + `return locks:GetAsync("User_1")`))
	// Output:
	// [mine] <nil>
	// [<nil>] <nil>
}

// A write that lands and then reports failure makes a plain retry count twice.
func ExampleSession_Inject() {
	session := must(sim.New(sim.DefaultConfig()).Open(context.Background()))
	defer session.Close()
	server := must(session.Start(nil, sim.ServerOptions{}))

	if err := session.Inject(faults.Fault{Kind: faults.CommitThenFail, Op: "IncrementAsync", Times: 1}); err != nil {
		log.Fatal(err)
	}
	must(server.Run(`
		local coins = game:GetService("DataStoreService"):GetDataStore("Coins")
		repeat until pcall(coins.IncrementAsync, coins, "User_1", 100)`))
	fmt.Println(session.Peek("Coins", "User_1"))
	// Output: 200
}

// Give a script an old save to start from.
func ExampleSession_Poke() {
	session := must(sim.New(sim.DefaultConfig()).Open(context.Background()))
	defer session.Close()
	server := must(session.Start(nil, sim.ServerOptions{}))

	if err := session.Poke("Saves", "User_1", map[string]any{"Pets": []string{"cat", "owl"}}); err != nil {
		log.Fatal(err)
	}
	fmt.Println(server.Run(`return #game:GetService("DataStoreService"):GetDataStore("Saves"):GetAsync("User_1").Pets`))
	// Output: [2] <nil>
}

// Run a whole game as "sandstore run" does. project.Load reads one from the disk.
func ExampleWorld_Run() {
	game := must(project.InMemory(map[string]string{"visits.luau": `
		local visits = game:GetService("DataStoreService"):GetDataStore("Visits")
		game:GetService("Players").PlayerAdded:Connect(function()
			visits:IncrementAsync("Total")
		end)
		print("ready")`,
	}).Load("visits.luau"))

	config := sim.DefaultConfig()
	config.OnEvent = func(e *sim.Event) {
		if e.Kind == sim.Print || e.Kind == sim.Error {
			fmt.Println("server", e.Server, e.Text)
		}
	}
	world := sim.New(config)
	summary := must(world.Run(context.Background(), sim.Job{Root: game.Root, Servers: 2, Players: 3, For: time.Hour}))
	fmt.Println(summary.Requests, "requests, and a total of", world.Peek("Visits", "Total"))
	// Output:
	// server 1 ready
	// server 2 ready
	// 6 requests, and a total of 6
}
