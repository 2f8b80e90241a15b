package classes

import (
	"slices"
	"strings"

	"github.com/sandstore/sandstore/bindings/internal/catalog"
	"github.com/sandstore/sandstore/bindings/internal/instance"
	"github.com/sandstore/sandstore/bindings/internal/object"
	"github.com/sandstore/sandstore/bindings/internal/scheduler"
	"github.com/sandstore/sandstore/runtime/luau/vm"
)

// standIns are what games use beside their save code, and that save code can do without.
var standIns = strings.Fields(`RemoteEvent UnreliableRemoteEvent RemoteFunction Tween Team
	AnalyticsService AssetService AvatarEditorService BadgeService Chat ContentProvider ContextActionService
	GamePassService GroupService GuiService InsertService Lighting LocalizationService LogService MaterialService
	PathfindingService PhysicsService PolicyService ProximityPromptService ScriptContext SocialService SoundService
	StarterGui StarterPlayer Stats Teams TextChatService TextService TweenService UserInputService UserService
	VoiceChatService VRService`)

func standInMembers(name string) (members []object.Member) {
	notice := name + " is not emulated: it is a stand-in whose methods do nothing, and whose events never fire"
	for class := catalog.ClassNamed(name); class.Name != instance.Class.Name; class = class.Super {
		for _, m := range class.Members {
			members = append(members, inert(name, m, notice))
		}
	}
	return members
}

// Inert declares members of one of Roblox's classes that do nothing, and say so once.
func Inert(class string, names ...string) (members []object.Member) {
	for _, m := range catalog.ClassNamed(class).Members {
		if slices.Contains(names, m.Name) {
			effect := "does nothing"
			if m.Kind == catalog.Event {
				effect = "never fires"
			}
			members = append(members, inert(class, m, class+"."+m.Name+" is not emulated: it is a stand-in that "+effect))
		}
	}
	return members
}

// inert gives false, 0, "" or {} for a result. Where only a made-up object would
// do, it raises an error, since nil would fail further on and say less.
func inert(class string, m catalog.Member, notice string) object.Member {
	const help = "A stand-in that does nothing."
	var member object.Member
	switch m.Kind {
	case catalog.Event:
		member = instance.NamedEvent(m.Name, "(...any)", help)
	case catalog.Callback:
		member = instance.Stored(m.Name, "function", help, instance.Always(vm.Nil))
	case catalog.Property:
		member = instance.Stored(m.Name, m.Type, help, func(t *vm.Thread) vm.Value { return zero(t, m.Type) })
	default:
		member = instance.Method(m.Name, "(...any): any", help, func(_ *instance.Instance, t *vm.Thread, _ object.Args) vm.Value {
			if m.Type == "Tween" {
				return New(t.State(), m.Type).Value()
			}
			result := zero(t, m.Type)
			if result.IsNil() || result == vm.None && m.Type != "" {
				panic(object.NotEmulated(t, class+"."+m.Name))
			}
			return result
		})
	}
	return object.After(member, func(t *vm.Thread) { scheduler.Of(t).Notice(t, notice) })
}
