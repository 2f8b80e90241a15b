//go:build unix

package main

import (
	_ "embed"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// peerHost is as much of Roblox as MockDataStoreService needs to run on the reference interpreter.
//
//go:embed peer.luau
var peerHost string

func (b *bench) stores() {
	luau, peer := b.reference(), b.outside("MOCK_DATA_STORE", "the peer, buildthomas/MockDataStoreService")
	for _, path := range slices.Concat(workloads("store_*"), workloads("memory_*"), workloads("task_*")) {
		unlimited := []string{"--limits", "off", "--latency", "0", path}
		native := b.run(unlimited...)
		if luau != "" && peer != "" && strings.HasPrefix(stem(path), "store_") {
			compare(stem(path), "run", native, b.time(luau, b.withPeer(peer, path)), "MockDataStoreService")
		} else {
			row(stem(path), "run", native.String(), "", "")
		}
		compare(stem(path), "run --sandbox", b.run(append(unlimited, "--sandbox")...), native, "run")
	}
}

// withPeer returns one file that holds the peer's modules, their host and a workload.
func (b *bench) withPeer(checkout, workload string) string {
	var program strings.Builder
	program.WriteString(peerHost)
	for _, path := range must(filepath.Glob(checkout + "/lib/MockDataStoreService/*.lua")) {
		fmt.Fprintf(&program, "modules[%q] = function()\n%s\nend\n", stem(path), must(os.ReadFile(path)))
	}
	program.Write(must(os.ReadFile(workload)))
	return b.write("peer.luau", program.String())
}
