// Package messaging is MessagingService. The world keeps its limits and carries
// its messages; a server only knows which of its callbacks listen to a topic.
package messaging

import (
	"errors"
	"slices"

	"github.com/sandstore/sandstore/bindings/internal/codec"
	"github.com/sandstore/sandstore/bindings/internal/errands"
	"github.com/sandstore/sandstore/bindings/internal/instance"
	"github.com/sandstore/sandstore/bindings/internal/object"
	"github.com/sandstore/sandstore/bindings/internal/scheduler"
	"github.com/sandstore/sandstore/bindings/protocol"
	"github.com/sandstore/sandstore/runtime/luau/vm"
	"github.com/sandstore/sandstore/stores/wire"
)

type service struct {
	instance.Instance
	topics []*topic
}

// topic is one that the world has been asked to send here.
type topic struct {
	name   string
	signal instance.Signal
}

// New returns a server's MessagingService.
func New(s *vm.State) *instance.Instance {
	m := vm.Local[service](s)
	m.Init(s, class, m)
	return &m.Instance
}

var class = object.Define(object.Class{Name: "MessagingService", Super: instance.Class, Members: []object.Member{
	object.Method("PublishAsync", "(topic: string, message: any)", "Sends a message to every server that listens to the topic. It may never arrive.", (*service).publish),
	object.Method("SubscribeAsync", "(topic: string, callback: ({Data: any, Sent: number}) -> ()): RBXScriptConnection",
		"Calls the callback with each message on the topic, this server's too.", (*service).subscribe),
}})

func (*service) publish(t *vm.Thread, args object.Args) vm.Value {
	desk, name := errands.Of(t.State()), args.String(0)
	message, err := desk.Encode(t, args.At(1))
	if errors.Is(err, codec.ErrTooLarge) {
		panic(object.Errorf("%s", wire.MessageTooLarge.New()))
	} else if err != nil {
		panic(object.Errorf("%s", wire.MessageInvalid.New()))
	}
	return desk.Ask(t, protocol.Errand{Kind: protocol.Publish, Name: name, Data: message}, errands.NoResults)
}

func (m *service) subscribe(t *vm.Thread, args object.Args) vm.Value {
	desk, name, callback := errands.Of(t.State()), args.String(0), args.Function(1)
	t.Spend(10 * len(m.topics))
	m.dropUnheard(desk)
	to := m.find(name)
	if to == nil {
		to = &topic{name: name}
		m.topics = append(m.topics, to)
	}
	return desk.Ask(t, protocol.Errand{Kind: protocol.Subscribe, Name: name},
		func(t *vm.Thread, _ *protocol.Errand) vm.Value { return to.signal.Connect(t, callback) })
}

func (m *service) find(name string) *topic {
	if at := slices.IndexFunc(m.topics, func(to *topic) bool { return to.name == name }); at >= 0 {
		return m.topics[at]
	}
	return nil
}

// dropUnheard gives up the topics whose connections have all been disconnected.
func (m *service) dropUnheard(desk *errands.Desk) {
	m.topics = slices.DeleteFunc(m.topics, func(to *topic) bool {
		if to.signal.Listeners() > 0 || desk.Awaits(protocol.Subscribe, to.name) {
			return false
		}
		desk.Tell(scheduler.Site{}, protocol.Errand{Kind: protocol.Unsubscribe, Name: to.name})
		return true
	})
}

var messageKeys = object.Keys("Data", "Sent")

// Receive hands a message to the callbacks of its topic.
func Receive(s *vm.State, message *protocol.Errand) {
	m, desk := vm.Local[service](s), errands.Of(s)
	to := m.find(message.Name)
	if to == nil || to.signal.Listeners() == 0 {
		m.dropUnheard(desk)
		return
	}
	desk.Do(func(t *vm.Thread) {
		to.signal.Fire(desk.Tasks, object.Record(t, messageKeys, desk.Decode(t, message.Data), vm.Number(float64(message.Number))))
	})
}
