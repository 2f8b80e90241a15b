package protocol

import (
	"path"
	"strings"

	"github.com/sandstore/sandstore/stores/wire"
)

// Program is the game that a server runs. The host keeps it, and never changes it.
type Program struct {
	ID   int // chosen by the caller, and never used twice in a host
	Root *Node
}

// Code reads or writes p.
func (p *Program) Code(c *wire.Codec) {
	c.Int(&p.ID)
	fresh(c, &p.Root).Code(c)
}

// Source is a script. Its Name is the File of events, and the prefix of its
// error messages.
type Source struct {
	Name string
	Text string // UTF-8 without a byte order mark
}

// Tree returns a game whose ServerScriptService holds the scripts, which start in order.
func Tree(scripts ...Source) *Node {
	service := &Node{ID: 2, Name: "ServerScriptService", Class: "ServerScriptService"}
	for i, script := range scripts {
		name := path.Base(script.Name)
		service.Children = append(service.Children, &Node{
			ID: service.ID + 1 + i, Name: strings.TrimSuffix(strings.TrimSuffix(name, path.Ext(name)), ".server"), Class: "Script",
			File: script.Name, Source: script.Text, Start: i + 1,
		})
	}
	return &Node{ID: 1, Name: "Game", Class: "DataModel", Children: []*Node{service}}
}
