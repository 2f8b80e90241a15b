package sandbox

import (
	"context"
	_ "embed"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"sync"

	"github.com/klauspost/compress/zstd"
	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"
	"github.com/tetratelabs/wazero/experimental"
	"github.com/tetratelabs/wazero/imports/wasi_snapshot_preview1"
)

//go:embed guest.wasm.zst
var compressedGuest []byte

// program is a guest compiled to machine code, shared by all its instances.
type program struct {
	runtime       wazero.Runtime
	compiled      wazero.CompiledModule
	initialMemory int64
}

var embedded = sync.OnceValues(func() (*program, error) {
	decoder, err := zstd.NewReader(nil, zstd.WithDecoderConcurrency(1))
	if err != nil {
		return nil, err
	}
	defer decoder.Close()
	wasm, err := decoder.DecodeAll(compressedGuest, nil)
	if err != nil {
		return nil, fmt.Errorf("the embedded sandbox is damaged: %w", err)
	}
	if dir, err := os.UserCacheDir(); err == nil {
		return compileCached(wasm, filepath.Join(dir, "sandstore", "sandbox"))
	}
	return compile(wasm, wazero.NewCompilationCache())
})

// compileCached treats the cache folder as a speed-up only: one that is
// read-only, full or damaged must not stop a run.
func compileCached(wasm []byte, dir string) (*program, error) {
	if cache, err := wazero.NewCompilationCacheWithDir(dir); err == nil {
		if p, err := compile(wasm, cache); err == nil {
			return p, nil
		}
		_ = os.RemoveAll(dir) // so that the next run can fill it afresh
	}
	return compile(wasm, wazero.NewCompilationCache())
}

func compile(wasm []byte, cache wazero.CompilationCache) (*program, error) {
	ctx := experimental.WithCompilationWorkers(context.Background(), runtime.GOMAXPROCS(0))
	r := wazero.NewRuntimeWithConfig(ctx, wazero.NewRuntimeConfig().WithCompilationCache(cache).WithDebugInfoEnabled(false))
	p := &program{runtime: r}
	if err := p.link(ctx, wasm); err != nil {
		_ = r.Close(ctx) // the first error is the one to report
		return nil, fmt.Errorf("cannot compile the sandbox: %w", err)
	}
	return p, nil
}

func (p *program) link(ctx context.Context, wasm []byte) (err error) {
	if p.compiled, err = p.runtime.CompileModule(ctx, wasm); err != nil {
		return err
	}
	const pageSize = 64 << 10
	p.initialMemory = int64(p.compiled.ExportedMemories()["memory"].Min()) * pageSize
	if _, err = wasi_snapshot_preview1.Instantiate(ctx, p.runtime); err != nil {
		return err
	}
	_, err = p.runtime.NewHostModuleBuilder("sandbox").NewFunctionBuilder().
		WithGoModuleFunction(api.GoModuleFunc(emitImport), []api.ValueType{api.ValueTypeI32, api.ValueTypeI32}, nil).
		Export("emit").Instantiate(ctx)
	return err
}
