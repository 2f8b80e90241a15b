// Package examples embeds the course, and the scripts that the playground offers
// in its menu.
//
// Each script is also a test: NAME.out holds what NAME.luau prints in an empty universe.
// A script's first line is a comment with its title.
package examples

import (
	"embed"
	"io/fs"
	"strings"
)

//go:embed welcome.luau recipes/*.luau lessons
var files embed.FS

// Example is a script that stands alone.
type Example struct {
	Path   string // within this folder
	Title  string
	Source string
}

// Welcome returns the script that a newcomer sees first.
func Welcome() Example { return read("welcome.luau") }

// Recipes returns one script for each technique, by path.
func Recipes() []Example {
	paths, _ := fs.Glob(files, "recipes/*.luau") // the pattern is well formed
	recipes := make([]Example, len(paths))
	for i, path := range paths {
		recipes[i] = read(path)
	}
	return recipes
}

func read(path string) Example {
	source, _ := files.ReadFile(path) // the compiler has checked that it is there
	first, _, _ := strings.Cut(string(source), "\n")
	return Example{Path: path, Title: strings.TrimSpace(strings.TrimPrefix(first, "--")), Source: string(source)}
}

// Lessons returns the folders of the course, for course.Load.
func Lessons() fs.FS {
	lessons, _ := fs.Sub(files, "lessons") // the name is well formed
	return lessons
}
