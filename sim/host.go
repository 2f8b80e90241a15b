package sim

import (
	"fmt"

	"github.com/sandstore/sandstore/bindings"
	"github.com/sandstore/sandstore/bindings/protocol"
	"github.com/sandstore/sandstore/runtime/sandbox"
	"github.com/sandstore/sandstore/stores/wire"
)

// Host holds game servers, and the games that have been compiled for them. It
// serves one session at a time. Sessions that share one must trust each other.
type Host struct {
	stepper
	pool     *sandbox.Pool
	programs map[*protocol.Node]int
	loads    int
	stored   func() int // the bytes in the present session's universe
}

// stepper runs servers. After an error they are all gone.
type stepper interface {
	step(in *protocol.Input, out *protocol.Output) error
	close()
}

// NewHost returns a host that runs scripts in a guest from pool or, with nil, in this process.
func NewHost(pool *sandbox.Pool) *Host { return &Host{pool: pool, programs: map[*protocol.Node]int{}} }

func (h *Host) start() error {
	switch {
	case h.stepper != nil:
	case h.pool == nil:
		servers := bindings.NewHost()
		// The universe shares the heap, where its indexes may double its weight.
		servers.Discount(func() int64 { return 2 * int64(h.stored()) })
		h.stepper = nativeHost{servers}
	default:
		instance, err := h.pool.Get()
		if err != nil {
			return err
		}
		guest := &guestHost{instance: instance}
		guest.onPart, h.stepper = guest.spill, guest
	}
	return nil
}

// Close releases all that the host holds. A later session starts it afresh.
func (h *Host) Close() {
	if h.stepper != nil {
		h.close()
	}
	h.stepper = nil
	clear(h.programs)
}

// nativeHost runs servers in this process.
type nativeHost struct{ *bindings.Host }

func (h nativeHost) step(in *protocol.Input, out *protocol.Output) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("the game server crashed, which is a bug in Sandstore: %v", cause)
		}
	}()
	h.Step(in, out)
	return nil
}

func (nativeHost) close() {}

// guestHost runs them in the WebAssembly guest, whose side is cmd/guest.
type guestHost struct {
	instance       *sandbox.Instance
	writer, reader wire.Codec
	out            *protocol.Output // of the step under way
	onPart         func([]byte)     // spill, bound once
	err            error
}

func (h *guestHost) step(in *protocol.Input, out *protocol.Output) error {
	h.writer = *wire.NewWriter(h.writer.Bytes()[:0])
	in.Code(&h.writer)
	h.out = out
	answer, err := h.instance.Call(h.writer.Bytes(), h.onPart)
	if err != nil {
		return err
	}
	h.read(answer)
	return h.err
}

func (h *guestHost) spill(part []byte) {
	if h.read(part); h.err == nil {
		h.out.Spill(h.out.Events)
	}
}

func (h *guestHost) read(message []byte) {
	h.reader = *wire.NewReader(message)
	if h.out.Code(&h.reader); h.reader.Err() != nil {
		h.err = fmt.Errorf("the sandbox sent a %w", h.reader.Err())
	}
}

func (h *guestHost) close() { h.instance.Close() }
