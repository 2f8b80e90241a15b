// Command luau runs plain Luau files, as the reference's command line does, so that the two can be compared.
package main

import (
	"fmt"
	"os"

	"github.com/sandstore/sandstore/runtime/luau/internal/plain"
)

func main() {
	for _, path := range os.Args[1:] {
		source, err := os.ReadFile(path)
		if err == nil {
			_, err = plain.New(os.Stdout).Run(path, string(source))
		}
		if err != nil {
			fmt.Fprintln(os.Stderr, err)
			os.Exit(1)
		}
	}
}
