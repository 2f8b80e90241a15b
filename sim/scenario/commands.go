package scenario

import (
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/sandstore/sandstore/sim"
)

// call is a command that is being carried out.
type call struct {
	*trial
	command *sim.Command
	args    arguments
	server  *sim.Server // whose method it is
	later   bool        // it will be answered when its work is done
}

// A handler returns the results of a command, for json.Marshal.
type handler func(c *call) ([]any, error)

// queries change nothing, so invariants may still make them when the test has returned.
var queries = map[string]handler{
	"peek": (*call).peek, "entries": (*call).entries, "versions": (*call).versions, "usage": (*call).usage,
	"receipts": (*call).receipts, "serverOf": (*call).serverOf, "servers": (*call).servers,
	"server:players": (*call).players, "server:output": (*call).printed, "fault:hits": (*call).faultHits,
	"server:state": func(c *call) ([]any, error) { return []any{c.server.State().String()}, nil },
}

var actions = map[string]handler{
	"test": (*call).declare, "start": (*call).start, "allowErrors": (*call).allowErrors,
	"poke": (*call).poke, "publish": (*call).publish,
	"move": (*call).move, "purchase": (*call).purchase, "buyGamePass": (*call).buyGamePass,
	"fault": (*call).fault, "outage": (*call).outage, "fault:remove": (*call).removeFault,
	"server:join": (*call).join, "server:leave": (*call).leave, "server:move": (*call).move, "server:purchase": (*call).purchase,
	"server:eval": (*call).eval, "server:shutdown": (*call).shutDown,
	"server:crash": func(c *call) ([]any, error) { c.server.Crash(); return nil, nil },
	"clearFaults":  func(c *call) ([]any, error) { c.session.Faults().Clear(); return nil, nil },
	"snapshot":     func(c *call) ([]any, error) { return []any{c.session.Snapshot()}, nil },
	"flush":        func(c *call) ([]any, error) { return []any{c.session.Flush()}, nil },
}

// serve carries out a command. Once the test has ended, threads that it left
// behind get no answer, and so cannot fail it.
func (t *trial) serve(command sim.Command) {
	carryOut := queries[command.Name]
	if carryOut == nil && !t.ended {
		carryOut = actions[command.Name]
	}
	if carryOut == nil || t.failure != nil {
		return
	}
	c := &call{trial: t, command: &command}
	results, err := c.dispatch(carryOut)
	var text []byte
	if err == nil && results != nil {
		text, err = json.Marshal(results)
	}
	if err != nil {
		err = fmt.Errorf("%s: %w", command.Name[strings.IndexByte(command.Name, ':')+1:], err)
	}
	if !c.later {
		command.Answer(string(text), err)
	}
}

func (c *call) dispatch(carryOut handler) (results []any, err error) {
	if err := json.Unmarshal([]byte(c.command.Arguments), &c.args); err != nil {
		return nil, err
	}
	if strings.HasPrefix(c.command.Name, "server:") {
		var self handle
		if err := c.args.unpack("self", &self); err != nil {
			return nil, err
		}
		if c.server, err = c.find(self); err != nil {
			return nil, err
		}
		c.args = c.args[1:]
	}
	return carryOut(c)
}

// postpone returns the function that answers a command which takes time.
func (c *call) postpone() func(results string, err error) {
	c.later, c.waits = true, append(c.waits, c.command)
	asked := c.session.Now()
	return func(results string, err error) {
		c.waits = slices.DeleteFunc(c.waits, func(other *sim.Command) bool { return other == c.command })
		if c.session.Now() > asked {
			c.answers++
		}
		if !c.ended {
			c.command.Answer(results, err)
		}
	}
}

func (t *trial) find(h handle) (*sim.Server, error) {
	if server := t.session.Server(int(h)); server != nil {
		return server, nil
	}
	return nil, fmt.Errorf("there is no server %d", h)
}

func describe(server *sim.Server) any {
	if server == nil {
		return nil
	}
	return map[string]any{"id": server.ID(), "jobId": server.JobID()}
}

func (c *call) declare() ([]any, error) {
	var test string
	if err := c.args.unpack("the name", &test); err != nil {
		return nil, err
	}
	if test == "" || c.begun {
		return nil, errors.New("a test needs a name, and cannot be declared inside another")
	}
	c.declared = append(c.declared, test)
	return nil, nil
}

func (c *call) allowErrors() ([]any, error) {
	var part string
	err := c.args.unpack("the text?", &part)
	c.allowed = append(c.allowed, part)
	return nil, err
}

func (c *call) start() ([]any, error) {
	var game paths
	var options struct {
		PlaceID   int64
		Studio    bool
		NoScripts bool
	}
	if err := c.args.unpack("the path?", &game, "options?", &options); err != nil {
		return nil, err
	}
	for i, path := range game {
		if !filepath.IsAbs(path) {
			game[i] = filepath.Join(filepath.Dir(c.command.File), path)
		}
	}
	root, err := c.File.game(game)
	if err != nil {
		return nil, err
	}
	if root != nil && !slices.Contains(c.roots, root) {
		c.roots = append(c.roots, root)
		c.checker.AddProgram(root)
	}
	server, err := c.session.Start(root, sim.ServerOptions(options))
	return []any{describe(server)}, err
}

func (c *call) servers() ([]any, error) {
	open := []any{}
	for _, server := range c.session.Servers() {
		if server.State() != sim.Closed {
			open = append(open, describe(server))
		}
	}
	return []any{open}, nil
}

func (c *call) eval() ([]any, error) {
	var source string
	if err := c.args.unpack("the source", &source); err != nil {
		return nil, err
	}
	arguments, err := json.Marshal(c.args[1:])
	if err == nil {
		c.server.Eval(source, string(arguments), c.postpone())
	}
	return nil, err
}

func (c *call) shutDown() ([]any, error) {
	answer := c.postpone()
	c.server.Shutdown()
	c.server.WhenClosed(func() { answer("", nil) })
	return nil, nil
}

func (c *call) printed() ([]any, error) {
	lines := []string{}
	for _, l := range c.output {
		if l.server == c.server.ID() {
			lines = append(lines, l.text)
		}
	}
	return []any{lines}, nil
}

func (c *call) publish() ([]any, error) {
	var topic name
	var message json.RawMessage
	if err := c.args.unpack("the topic", &topic, "the message?", &message); err != nil {
		return nil, err
	}
	return nil, c.session.Publish(string(topic), string(message))
}
