package gopherlua_test

import (
	"context"
	"fmt"
	"log"

	lua "github.com/yuin/gopher-lua"

	"github.com/sandstore/sandstore/sim"
	"github.com/sandstore/sandstore/sim/gopherlua"
)

func ExampleMount() {
	L := lua.NewState()
	defer L.Close()
	session, err := sim.New(sim.DefaultConfig()).Open(context.Background())
	if err != nil {
		log.Fatal(err)
	}
	defer session.Close()
	server, err := session.Start(nil, sim.ServerOptions{})
	if err != nil {
		log.Fatal(err)
	}

	if err := gopherlua.Mount(L, server); err != nil {
		log.Fatal(err)
	}
	if err := L.DoString(`
		local saves = game:GetService("DataStoreService"):GetDataStore("Saves")
		saves:UpdateAsync("User_1", function(old) return { Coins = (old and old.Coins or 0) + 10 } end)
		print(pcall(saves.GetAsync, saves, ""))`); err != nil {
		log.Fatal(err)
	}
	fmt.Println(session.Peek("Saves", "User_1"))
	// Output:
	// false	101: Key name can't be empty.
	// {"Coins":10}
}
