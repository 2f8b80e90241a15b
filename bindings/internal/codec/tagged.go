package codec

import (
	"encoding/base64"
	"math"
	"sync"

	"github.com/klauspost/compress/zstd"

	"github.com/sandstore/sandstore/runtime/luau/vm"
)

// A tagged object has three members: a null "m", which no table can give, a type and a payload.
const (
	numericPrefix = `{"m":null,"t":"numeric","v":"`
	bufferPrefix  = `{"m":null,"t":"buffer","base64":"`
	taggedSuffix  = `"}`

	// maxBuffer is the size of the largest buffer that Roblox encodes.
	maxBuffer = 50 << 20
)

func (e *encoder) buffer(b, data []byte) []byte {
	size := base64.StdEncoding.EncodedLen(len(data))
	if len(data) > maxBuffer {
		e.err = ErrTooLarge
	}
	if !e.fits(len(b) + size) {
		return b
	}
	e.t.Spend(size)
	return append(base64.StdEncoding.AppendEncode(append(b, bufferPrefix...), data), taggedSuffix...)
}

var unzstd = sync.OnceValues(func() (*zstd.Decoder, error) {
	return zstd.NewReader(nil, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxMemory(maxBuffer))
})

// untag returns the value that an object stands for, given its three keys and values in turn.
func untag(t *vm.Thread, members []vm.Value) (vm.Value, bool) {
	var marked bool
	var kind, field, payload string
	for i := 0; i < len(members); i += 2 {
		key, _ := members[i].AsString()
		text, _ := members[i+1].AsString()
		switch key {
		case "m":
			marked = members[i+1].IsNil()
		case "t":
			kind = text
		default:
			field, payload = key, text
		}
	}
	switch {
	case !marked:
	case kind == "numeric" && field == "v":
		f, ok := specialNumbers[payload]
		return vm.Number(f), ok
	case kind == "buffer" && (field == "base64" || field == "zbase64"):
		data, err := base64.StdEncoding.DecodeString(payload)
		if err == nil && field == "zbase64" {
			data, err = decompress(data)
		}
		t.Reserve(len(data))
		return t.State().NewBuffer(data).Value(), err == nil
	}
	return vm.Nil, false
}

var specialNumbers = map[string]float64{"nan": math.NaN(), "inf": math.Inf(1), "-inf": math.Inf(-1)}

func decompress(data []byte) ([]byte, error) {
	decoder, err := unzstd()
	if err != nil {
		return nil, err
	}
	return decoder.DecodeAll(data, nil)
}
