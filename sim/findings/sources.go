package findings

import (
	"regexp"
	"slices"
	"strings"

	"github.com/sandstore/sandstore/bindings/protocol"
)

// libraryNames are the folders that package managers fill, and the libraries that
// games copy in, in lower case.
var libraryNames = []string{
	"packages", "serverpackages", "devpackages", "_index", "roblox_packages", "roblox_server_packages", "node_modules", "vendor",
	"profilestore", "profileservice", "lapis", "lyra", "datastore2", "documentservice",
}

// source is a file of the program.
type source struct {
	text     string
	library  bool
	comments *comments // read when the file first calls a store
}

// AddProgram tells the checker of code that servers will run.
func (c *Checker) AddProgram(root *protocol.Node) {
	if root != nil {
		c.addSources(root, false)
	}
}

func (c *Checker) addSources(n *protocol.Node, library bool) {
	library = library || n.Class != "Script" && slices.Contains(libraryNames, strings.ToLower(n.Name))
	if n.File != "" {
		c.sources[n.File] = &source{text: n.Source, library: library && n.Class != "Script"}
	}
	for _, child := range n.Children {
		c.addSources(child, library)
	}
}

// inSource reports whether a string literal may hold text.
func (c *Checker) inSource(text string) bool {
	return c.searchSources(`(?m)^(?:[^-\n]|-[^-\n])*["'` + "`" + `][^"'\s]*` + regexp.QuoteMeta(strings.ToValidUTF8(text, "?")) + `\D`)
}

// prefixInSource reports whether the program may put a number straight after text.
// A call with no other argument, as in IsA("Player"), does not.
func (c *Checker) prefixInSource(text string) bool {
	return c.searchSources(regexp.QuoteMeta(strings.ToValidUTF8(text, "?")) + `(?:[{%]|["']\s*(?:[^)\s]|$))`)
}

// searchSources looks in the game's own code. It keeps its answers, and once they
// are many it says yes, which raises nothing.
func (c *Checker) searchSources(pattern string) bool {
	const maxSearches = 1024
	found, known := c.searches[pattern]
	if known || len(c.searches) == maxSearches {
		return found || !known
	}
	re := regexp.MustCompile(pattern)
	for _, s := range c.sources {
		found = found || !s.library && re.MatchString(s.text)
	}
	c.searches[pattern] = found
	return found
}
