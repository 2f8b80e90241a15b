package services

import (
	"errors"
	"fmt"

	"github.com/sandstore/sandstore/bindings/internal/codec"
	"github.com/sandstore/sandstore/bindings/internal/datatypes"
	"github.com/sandstore/sandstore/bindings/internal/instance"
	"github.com/sandstore/sandstore/bindings/internal/object"
	"github.com/sandstore/sandstore/runtime/luau/vm"
)

// maxJSON has room for the largest buffer that Roblox encodes.
const maxJSON = 80 << 20

// httpService has the methods that need no network.
type httpService struct {
	instance.Instance
	codec codec.Codec
}

func newHTTPService(s *vm.State) *instance.Instance {
	h := new(httpService)
	h.Init(s, httpServiceClass, h)
	return &h.Instance
}

var httpServiceClass = object.Define(object.Class{Name: "HttpService", Super: instance.Class, Members: []object.Member{
	object.Method("JSONEncode", "(input: any): string", "The JSON that a store would keep for a value.", (*httpService).encode),
	object.Method("JSONDecode", "(input: string): any", "The value of a JSON text.",
		func(h *httpService, t *vm.Thread, args object.Args) vm.Value {
			value, ok := h.codec.Decode(t, args.String(0))
			if !ok {
				panic(object.Errorf("Can't parse JSON"))
			}
			return value
		}),
	object.Method("GenerateGUID", "(wrapInCurlyBraces: boolean?): string", "A random version 4 UUID, in braces by default.", generateGUID),
	object.Method("UrlEncode", "(input: string): string", "Percent-encodes all but letters and digits.", urlEncode),
	instance.Constant("HttpEnabled", "boolean", "False, since nothing reaches a network.", vm.False),
	offline("GetAsync"), offline("PostAsync"), offline("RequestAsync"),
}})

// offline fails as it does in a game without HTTP requests, which callers are ready for.
func offline(name string) object.Member {
	return object.Method(name, "(...any): any", "Fails, since nothing reaches a network.", func(_ *httpService, t *vm.Thread, _ object.Args) vm.Value {
		panic(object.Errorf("%s: Http requests are not enabled", object.NotEmulated(t, "HttpService."+name)))
	})
}

func (h *httpService) encode(t *vm.Thread, args object.Args) vm.Value {
	json, err := h.codec.Encode(t, args.At(0), codec.Lenient, maxJSON)
	switch {
	case err == nil:
		return vm.String(json)
	case errors.Is(err, codec.ErrCyclic), errors.Is(err, codec.ErrKeyType):
		panic(object.Errorf("%s", err))
	case errors.Is(err, codec.ErrTooLarge):
		panic(object.Errorf("Can't convert to JSON: the text would exceed %d MB, or a buffer 50 MB", maxJSON>>20))
	}
	panic(object.Errorf("Can't convert to JSON"))
}

func generateGUID(_ *httpService, t *vm.Thread, args object.Args) vm.Value {
	t.Spend(300)
	entropy := datatypes.Entropy(t.State())
	high, low := entropy.Uint64(), entropy.Uint64()
	guid := fmt.Sprintf("{%08X-%04X-4%03X-%04X-%012X}", high>>32, high>>16&0xFFFF, high&0xFFF, 0x8000|low>>50, low&(1<<48-1))
	if !object.Optional(args, 0, object.Args.Bool, true) {
		guid = guid[1 : len(guid)-1]
	}
	return vm.String(guid)
}

func urlEncode(_ *httpService, t *vm.Thread, args object.Args) vm.Value {
	const hex = "0123456789ABCDEF"
	text := args.String(0)
	if len(text) > vm.MaxStringLen/3 {
		panic(t.Errorf("resulting string too large"))
	}
	t.Reserve(3 * len(text))
	t.Spend(2 * len(text))
	out := make([]byte, 0, len(text))
	for _, c := range []byte(text) {
		if c|0x20-'a' < 26 || c-'0' < 10 {
			out = append(out, c)
		} else {
			out = append(out, '%', hex[c>>4], hex[c&15])
		}
	}
	return vm.OwnedString(out)
}
