package services

import (
	"github.com/sandstore/sandstore/bindings/internal/instance"
	"github.com/sandstore/sandstore/bindings/internal/object"
	"github.com/sandstore/sandstore/bindings/internal/scheduler"
	"github.com/sandstore/sandstore/runtime/luau/vm"
)

// The events of a frame, in their order.
const (
	preAnimation = iota
	stepped
	preSimulation
	postSimulation
	heartbeat
	frameEvents
)

// runService is the scheduler's Frames, from when a script first reads one of its events.
type runService struct {
	instance.Instance
	tasks  *scheduler.Scheduler
	events [frameEvents]instance.Signal
	delta  []vm.Value
}

func newRunService(tasks *scheduler.Scheduler) *instance.Instance {
	r := &runService{tasks: tasks}
	r.Init(tasks.State, runServiceClass, r)
	r.SetName("Run Service")
	return &r.Instance
}

var runServiceClass = object.Define(object.Class{Name: "RunService", Super: instance.Class, Members: []object.Member{
	object.Method("IsStudio", "(): boolean", "Whether this is Studio rather than a live server.",
		func(r *runService, _ *vm.Thread, _ object.Args) vm.Value { return vm.Bool(r.tasks.Settings.Studio) }),
	always("IsServer", "True, since scripts run on a server.", true),
	always("IsClient", "False, since scripts run on a server.", false),
	always("IsRunning", "True, since the game is never paused.", true),
	always("IsRunMode", "False, since the game has players.", false),
	frameEvent("PreAnimation", "(delta: number)", preAnimation),
	frameEvent("Stepped", "(time: number, delta: number)", stepped),
	frameEvent("PreSimulation", "(delta: number)", preSimulation),
	frameEvent("PostSimulation", "(delta: number)", postSimulation),
	frameEvent("Heartbeat", "(delta: number)", heartbeat),
	instance.NamedEvent("PreRender", "(delta: number)", "Never fires, since a server draws nothing."),
	instance.NamedEvent("RenderStepped", "(delta: number)", "Never fires, since a server draws nothing."),
}})

func always(name, help string, answer bool) object.Member {
	return object.Method(name, "(): boolean", help, func(instance.Any, *vm.Thread, object.Args) vm.Value { return vm.Bool(answer) })
}

func frameEvent(name, signature string, index int) object.Member {
	return instance.Event(name, signature, "Fires 60 times a second. A connection keeps the run going.", func(r *runService) *instance.Signal {
		r.tasks.Frames = r
		return &r.events[index]
	})
}

func (r *runService) Wanted() bool {
	for i := heartbeat; i >= 0; i-- {
		if r.events[i].Listeners() > 0 {
			return true
		}
	}
	return false
}

func (r *runService) Tick(seconds float64) {
	if r.delta == nil {
		r.delta = []vm.Value{vm.Number(seconds)}
	}
	for i := range r.events {
		event, args := &r.events[i], r.delta
		if event.Listeners() == 0 {
			continue
		}
		if i == stepped {
			args = []vm.Value{vm.Number(r.tasks.Uptime()), args[0]}
		}
		event.Fire(r.tasks, args...)
		r.tasks.RunDeferred()
	}
}
