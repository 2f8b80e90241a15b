package scripts

import (
	"github.com/sandstore/sandstore/bindings/internal/scheduler"
	"github.com/sandstore/sandstore/bindings/internal/services"
	"github.com/sandstore/sandstore/bindings/protocol"
	"github.com/sandstore/sandstore/runtime/luau/vm"
)

// Runner runs the scripts of one server.
type Runner struct {
	program  *Program
	tasks    *scheduler.Scheduler
	game     *services.Game
	globals  *vm.Table
	provided map[string]vm.Value
}

// NewRunner fills game with the program's Instances. globals is the frozen table
// behind each script's environment.
func NewRunner(program *Program, tasks *scheduler.Scheduler, game *services.Game, globals *vm.Table) *Runner {
	r := &Runner{program: program, tasks: tasks, game: game, globals: globals, provided: map[string]vm.Value{}}
	tasks.Env = r.NewEnv()
	return r
}

// Provide makes require(path) return value, for a path such as "@sandstore".
func (r *Runner) Provide(path string, value vm.Value) { r.provided[path] = value }

var scriptKey, requireKey = vm.Name("script"), vm.Name("require")

// NewEnv returns an environment for code that is in no file. It requires as a
// script in ServerScriptService would.
func (r *Runner) NewEnv() *vm.Table {
	env := r.tasks.State.NewEnv(r.globals)
	env.Set(requireKey, r.tasks.State.NewNative("require", func(t *vm.Thread, args vm.Args) vm.Value {
		if value, ok := r.provided[t.CheckString(args, 0)]; ok {
			return value
		}
		panic(t.Errorf("Attempted to call require with invalid argument(s)."))
	}).Value())
	return env
}

// StartAll runs each script that starts by itself, until it first yields.
func (r *Runner) StartAll() {
	for _, n := range r.program.starting {
		r.Start(n.ID)
	}
	r.tasks.RunDeferred()
}

// Start runs the Script or ModuleScript with this node's ID until it first yields.
func (r *Runner) Start(id int) {
	r.program.root.Walk(func(n *protocol.Node) {
		if n.ID != id {
			return
		}
		code, err := r.program.code(n)
		if err != nil {
			describeSyntaxError(r.tasks.Emit(protocol.Error, scheduler.Site{}), n, err)
			return
		}
		env := r.NewEnv()
		env.Set(scriptKey, r.game.AddScript(n.Name))
		r.tasks.Resume(r.tasks.State.NewThread(r.tasks.State.Load(code, env).Value(), env))
	})
}
