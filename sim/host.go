package sim

import (
	"fmt"

	"github.com/sandstore/sandstore/bindings"
	"github.com/sandstore/sandstore/bindings/protocol"
	"github.com/sandstore/sandstore/runtime/sandbox"
	"github.com/sandstore/sandstore/stores/wire"
)

// host holds the game servers of one run. After an error they are all gone.
type host interface {
	step(in *protocol.Input, out *protocol.Output) error
	close()
}

func newHost(pool *sandbox.Pool) (host, error) {
	if pool == nil {
		return nativeHost{bindings.NewHost()}, nil
	}
	instance, err := pool.Get()
	if err != nil {
		return nil, err
	}
	h := &guestHost{instance: instance}
	h.onPart = h.spill
	return h, nil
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
