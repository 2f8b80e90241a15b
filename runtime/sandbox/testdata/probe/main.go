// Probe is a guest that does what its input names, for the sandbox's tests.
package main

import (
	"crypto/rand"
	"fmt"
	"os"
	"time"

	"github.com/sandstore/sandstore/cmd/guest/boundary"
)

var (
	hoard [][]byte
	calls int
)

func init() { boundary.Handle(answer) }

func main() {}

func answer(input []byte) []byte {
	calls++
	switch string(input) {
	case "count":
		return fmt.Append(nil, calls)
	case "parts":
		boundary.Emit([]byte("one"))
		boundary.Emit([]byte("two"))
		return []byte("three")
	case "grants":
		_, err := os.ReadDir(".")
		return fmt.Append(nil, len(os.Environ()), len(os.Args), err != nil, time.Now().Year())
	case "random":
		return []byte(rand.Text())
	case "churn":
		for range 2000 {
			hoard = append(hoard[:0], make([]byte, 100<<10))
		}
	case "hoard":
		for {
			hoard = append(hoard, make([]byte, 100<<10))
		}
	case "panic":
		panic("on request")
	case "recurse":
		return fmt.Append(nil, recurse(0))
	}
	return input
}

func recurse(depth int) int { return recurse(depth+1) + 1 }
