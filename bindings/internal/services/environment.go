package services

import (
	"github.com/sandstore/sandstore/bindings/internal/instance"
	"github.com/sandstore/sandstore/bindings/internal/object"
	"github.com/sandstore/sandstore/bindings/internal/scheduler"
	"github.com/sandstore/sandstore/runtime/luau/vm"
)

var (
	scriptClass        = object.Define(object.Class{Name: "Script", Super: instance.Class})
	scriptServiceClass = object.Define(object.Class{Name: "ServerScriptService", Super: instance.Class})

	workspaceClass = object.Define(object.Class{Name: "Workspace", Super: instance.Class, Members: []object.Member{
		object.Method("GetServerTimeNow", "(): number", "Seconds since 1970 began, with their fraction.",
			func(_ instance.Any, t *vm.Thread, _ object.Args) vm.Value {
				return vm.Number(scheduler.Of(t).Now.Seconds())
			}),
	}})

	runServiceClass = object.Define(object.Class{Name: "RunService", Super: instance.Class, Members: []object.Member{
		object.Method("IsStudio", "(): boolean", "Whether this is Studio rather than a live server.",
			func(_ instance.Any, t *vm.Thread, _ object.Args) vm.Value {
				return vm.Bool(scheduler.Of(t).Settings.Studio)
			}),
		always("IsServer", "True, since scripts run on a server.", true),
		always("IsClient", "False, since scripts run on a server.", false),
		always("IsRunning", "True, since the game is never paused.", true),
	}})
)

func always(name, help string, answer bool) object.Member {
	return object.Method(name, "(): boolean", help, func(instance.Any, *vm.Thread, object.Args) vm.Value { return vm.Bool(answer) })
}
