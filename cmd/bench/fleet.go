//go:build unix

package main

import (
	_ "embed"
	"fmt"
	"strconv"
)

//go:embed fleet.luau
var fleetGame string

func (b *bench) fleet() {
	checkout := b.outside("PROFILE_STORE", "the fleet on MadStudioRoblox/ProfileStore")
	if checkout == "" {
		return
	}
	game := b.write("fleet.luau", fleetGame)
	for _, servers := range []string{"10", "100"} {
		hour := b.run(checkout, game, "--servers", servers, "--players", "30")
		row("One hour, "+servers+" servers × 30 players on ProfileStore", "run", hour.String(), "Real time", fmt.Sprintf("1/%.0f", 3600/hour.seconds))
	}
}

// longRun shows whether memory stays flat while the same keys are written again and again.
func (b *bench) longRun() {
	game := b.write("autosave.luau", `
		local store = game:GetService("DataStoreService"):GetDataStore("PlayerData")
		game:GetService("Players").PlayerAdded:Connect(function(player)
			while task.wait(30 + math.random(60)) do
				pcall(store.IncrementAsync, store, "User_" .. player.UserId)
			end
		end)`)
	for _, days := range []string{"3d", "30d"} {
		row("30 players who save each minute, for "+days, "run", b.run(game, "--players", "30", "--for", days).String(), "", "")
	}
}

func (b *bench) seeds() {
	const work = "Seeds of a two-server hand-over"
	search := func(cores string, seeds int, more ...string) float64 {
		command := []string{"env", "GOMAXPROCS=" + cores, b.binary, "test", "examples/bugs/server-hop", "--seeds", strconv.Itoa(seeds)}
		return float64(seeds) / b.time(append(command, more...)...).seconds
	}
	one, two := search("1", 3000), search("2", 3000)
	row(work+", 1 core", "test", perSecond(one), "", "")
	row(work+", 2 cores", "test", perSecond(two), "1 core", times(two/one))
	row(work+", 2 cores", "test --sandbox", perSecond(search("2", 500, "--sandbox")), "", "")
}

func perSecond(rate float64) string { return fmt.Sprintf("%.0f a second", rate) }
