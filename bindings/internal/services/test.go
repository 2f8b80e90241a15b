package services

import (
	"github.com/sandstore/sandstore/bindings/internal/instance"
	"github.com/sandstore/sandstore/bindings/internal/object"
	"github.com/sandstore/sandstore/bindings/internal/scheduler"
	"github.com/sandstore/sandstore/bindings/protocol"
	"github.com/sandstore/sandstore/runtime/luau/vm"
)

// TestService's red lines are Error events, so that they fail the run. None stops its thread.
var testServiceClass = object.Define(object.Class{Name: "TestService", Super: instance.Class, Members: []object.Member{
	testLine("Message", "Prints the text.", protocol.Print, "TestService: "),
	testLine("Checkpoint", "Prints the text.", protocol.Print, "Test checkpoint: "),
	testLine("Error", "Prints the text, and fails the run.", protocol.Error, "TestService: "),
	testLine("Fail", "Prints the text, and fails the run.", protocol.Error, "TestService: "),
	testCheck("Check", "Fails the run unless the condition holds.", "Check passed: ", protocol.Error, "Check failed: "),
	testCheck("Require", "Fails the run unless the condition holds.", "Require passed: ", protocol.Error, "Require failed. Test ended: "),
	testCheck("Warn", "Warns unless the condition holds.", "Warning passed: ", protocol.Warn, "Warning: "),
	instance.Method("Done", "()", "Prints that testing is done.", func(in *instance.Instance, t *vm.Thread, _ object.Args) vm.Value {
		return reportTest(in, t, protocol.Print, "Testing Done")
	}),
	instance.Stored("TestCount", "integer", "How many conditions have been checked.", instance.Always(vm.Int(0))),
	instance.Stored("ErrorCount", "integer", "How many failures have been reported.", instance.Always(vm.Int(0))),
	instance.Stored("WarnCount", "integer", "How many warnings have been reported.", instance.Always(vm.Int(0))),
}})

func testLine(name, help string, kind protocol.EventKind, prefix string) object.Member {
	return instance.Method(name, "(text: string)", help, func(in *instance.Instance, t *vm.Thread, args object.Args) vm.Value {
		return reportTest(in, t, kind, prefix+args.String(0))
	})
}

func testCheck(name, help, passed string, kind protocol.EventKind, failed string) object.Member {
	return instance.Method(name, "(condition: boolean, description: string)", help, func(in *instance.Instance, t *vm.Thread, args object.Args) vm.Value {
		count(in, "TestCount")
		if args.At(0).Truthy() {
			return reportTest(in, t, protocol.Print, passed+args.String(1))
		}
		return reportTest(in, t, kind, failed+args.String(1))
	})
}

func reportTest(service *instance.Instance, t *vm.Thread, kind protocol.EventKind, text string) vm.Value {
	switch kind {
	case protocol.Error:
		count(service, "ErrorCount")
	case protocol.Warn:
		count(service, "WarnCount")
	}
	scheduler.Of(t).Write(t, kind, scheduler.SiteOf(t), text)
	return vm.None
}

func count(in *instance.Instance, property string) {
	n, _ := in.Get(property, vm.Int(0)).AsNumber()
	in.Set(property, vm.Number(n+1))
}
